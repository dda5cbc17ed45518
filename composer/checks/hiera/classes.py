"""Keys of a class that no service of the role includes."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_key
from composer.checks.hiera.keys import named_in_own_values
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.puppet import TAKEN

CLASS_NOT_INCLUDED = Rule(
    "class-not-included",
    "warning",
    """Puppet reads a hiera key only where a service includes its class. The key is lost if it is
    given to a role without that service, or if no service of TripleO includes the class. It is a
    note where the service is off, or its roles get the key too.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeExtraConfig:
    +   ControllerExtraConfig:
          nova::scheduler::filter::ram_weight_multiplier: 2
    """,
)


@checks(CLASS_NOT_INCLUDED)
def keys_of_absent_classes(overcloud: Overcloud) -> Iterator[Problem]:
    staffed = [role for role in overcloud.roles if role.count > 0 or not role.count_is_known]
    problems = [
        problem._replace(key=key)
        for name, role in overcloud.hiera_maps.items()
        if staffed and (role is None or role in staffed)
        for key, value in overcloud.parameter(name).entries()
        if not value.stock
        if (problem := _judge(overcloud, [role] if role else staffed, staffed, key, value))
    ]
    if problems and overcloud.deployment.complete:
        looked_up = named_in_own_values(overcloud)
        for problem in problems:
            if not looked_up & {problem.key, problem.key.rpartition("::")[0]}:
                yield problem


def _judge(
    overcloud: Overcloud, getting: list[Role], staffed: list[Role], key: str, value: Value
) -> Problem | None:
    puppet, owner = overcloud.puppet, key.rpartition("::")[0]
    module = puppet.modules.of(key)
    if not module or module.mark(key) != TAKEN or module.is_looked_up(key):
        return None
    usage = puppet.usage(key)
    if not usage or any(puppet.may_include(role, owner) for role in getting):
        return None
    if not usage.may_include(owner):
        message = f"No service of {overcloud.release.label} includes {owner}, so {key} is lost."
        raw = f"{module.name}::config::{module.name}_config"
        fix = f"Set the option through {raw}." if module.mark(raw) == TAKEN else "Remove it."
        return at_key(value, message, fix)
    homes = [role for role in staffed if puppet.may_include(role, owner)]
    homes = [role for role in homes if puppet.services_including(role, owner)] or homes
    if not homes:
        message = f"{key} has no effect, as no service that is deployed includes {owner}."
        return at_key(value, message, "Turn its service on, or remove it.", "note")
    message = f"No service of {getting[0].name} includes {owner}, so {key} is lost there."
    if any(key in role.hiera for role in homes):
        return at_key(value, message, "Remove it.", "note")
    maps = listed((f"{role.name}ExtraConfig" for role in homes), "or", most=3)
    return at_key(value, message, f"Move it to {maps}.")

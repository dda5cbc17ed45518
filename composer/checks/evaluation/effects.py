"""Settings that evaluation shows to have no effect."""

import contextlib
from collections.abc import Iterator
from typing import Any

from composer.base.rule import Rule
from composer.base.schema import dotted
from composer.base.wording import listed
from composer.checks.blame import at_key
from composer.checks.evaluation.causes import is_users
from composer.checks.rule import Problem, checks
from composer.command.model import file_and_line
from composer.deployment.layer import DEFAULTS
from composer.deployment.supplied import READ_BY_CLIENT, is_generated
from composer.hot.failure import MisuseError, NotDecidedError
from composer.hot.nodes import chosen_branch
from composer.hot.stack import NestedStack
from composer.hot.syntax import calls_in, literal_name
from composer.hot.tracing import Spot
from composer.overcloud.evaluated import EvaluatedRole
from composer.overcloud.evaluated_hiera import SERVICES_LEVEL, part_used
from composer.overcloud.evaluated_templates import evaluates_stock
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

INERT_SETTING = Rule(
    "inert-setting",
    "warning",
    """A template in use declares the parameter, but nothing that the deploy produces depends on it,
    most often because a switch is off. It is a note when no other setting would change that. It
    needs a tree, and --quick skips it.""",
    """
      $ compose-env check --templates 11.6.0 -e site.yaml
      # site.yaml
      parameter_defaults:
        GlanceImagePrefetcherInterval: 600
    +   GlanceCacheEnabled: true
    """,
)
OVERRIDDEN_SETTING = Rule(
    "overridden-setting",
    "warning",
    """A parameter gives its value to a hiera key, and ExtraConfig sets that key to something else
    on every role that has it. Puppet takes the value from ExtraConfig. It is a note when the
    parameter still decides other keys. It needs a tree, and --quick skips it.""",
    """
      $ compose-env check --templates 11.6.0 -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaReservedHostMemory: 8192
    -   ComputeExtraConfig: {nova::compute::reserved_host_memory: 2048}
    """,
)


def _is_exact(overcloud: Overcloud) -> bool:
    if not evaluates_stock(overcloud):
        return False
    evaluation = overcloud.evaluated.evaluation
    return not evaluation.stopped and not evaluation.recorded


@checks(INERT_SETTING)
def inert_settings(overcloud: Overcloud) -> Iterator[Problem]:
    if not _is_exact(overcloud):
        return
    deployment, evaluation = overcloud.deployment, overcloud.evaluated.evaluation
    made = {
        stack.template.location: stack
        for stack in evaluation.stacks[::-1]
        if not stack.is_written_by_heat
    }
    for name in deployment.merged[DEFAULTS].values:
        if name in evaluation.parameters_read or name in READ_BY_CLIENT or is_generated(name):
            continue
        setting, declared = overcloud.parameter(name), deployment.stack.declarations.get(name, ())
        # A template of a role without nodes may come to read it. Other rules speak of the rest.
        if not declared or not all(at in made and not each.deprecated for at, each in declared):
            continue
        if is_users(setting) and all(setting.value != each.default for _, each in declared):
            yield _inert(overcloud, setting, [made[at] for at, _ in declared])


def _inert(overcloud: Overcloud, setting: Value, stacks: list[NestedStack]) -> Problem:
    tracer = overcloud.evaluated.tracer
    gates = (gate for stack in stacks for gate in _gates(stack, setting.name))
    uses = (use for gate in gates for use in tracer.parameters_deciding(gate))
    switches = [name for name in dict.fromkeys(use.name for use in uses) if name != setting.name]
    if not switches:
        message = f"No output of this deployment depends on {setting.name}."
        return at_key(setting, message, "Remove it.", "note")
    message = (
        f"{setting.name} has no effect: the templates read it only under a condition that "
        f"{listed(switches, most=4)} {'decides' if len(switches) == 1 else 'decide'}."
    )
    return at_key(setting, message, f"Change {listed(switches[:2], 'or')}, or remove it.")


def _gates(stack: NestedStack, name: str) -> Iterator[Spot]:
    """The calls of `if` that keep the template from reading the parameter."""

    def reads(node: Any) -> bool:
        return any(
            call[0] == "get_param" and literal_name(call) == name for _, call in calls_in(node)
        )

    for start, top in stack.template.parts():
        for path, call in calls_in(top, start) if reads(top) else ():
            with contextlib.suppress(MisuseError, NotDecidedError):
                if call[0] == "if" and any(map(reads, call[1][1][1:])):
                    chosen = call[1][1][chosen_branch(stack, call) :][:1]
                    if not any(map(reads, chosen)):
                        yield Spot(stack, call, path[:-1])


@checks(OVERRIDDEN_SETTING)
def overridden_settings(overcloud: Overcloud) -> Iterator[Problem]:
    if not any(role.hiera for role in overcloud.roles) or not _is_exact(overcloud):
        return
    roles = [role for role in overcloud.evaluated.roles.values() if role.hosts]
    overriding = {role.name: role.hiera for role in overcloud.roles}
    suspects = {
        (_identity(setting), key): (setting, winner)
        for role in roles
        for key, winner in overriding[role.name].items()
        if _is_overridden(role, key)
        for setting in _settings_behind(role, key)
    }
    for (identity, key), (setting, winner) in suspects.items():
        if not all(_is_overridden(role, key) for role in roles if _feeds(role, key, identity)):
            continue
        subject = dotted((setting.name, *setting.inside[:1]))
        others = (
            other
            for role in roles
            for other in _from_services(role)
            if not _is_overridden(role, other) and _feeds(role, other, identity)
        )
        entry = file_and_line(winner.locate(value=False))
        message = f"{subject} sets the hiera key {key}, but the entry at {entry} overrides it."
        if other := next(others, None):
            yield at_key(setting, f"{message} It still decides {other}.", "Keep one.", "note")
        else:
            yield at_key(setting, message, "Remove one of the two.")


def _from_services(role: EvaluatedRole) -> Any:
    return next((x.values for x in role.hiera.levels if x.name == SERVICES_LEVEL), {})


def _is_overridden(role: EvaluatedRole, key: str) -> bool:
    given = _from_services(role)
    return key in given and str(given[key]).lower() != str(role.hiera.values[key]).lower()


def _settings_behind(role: EvaluatedRole, key: str) -> Iterator[Value]:
    evaluated = role.evaluated
    for level in role.hiera.levels:
        if level.name == SERVICES_LEVEL and key in level.values:
            for use in evaluated.tracer.parameters_behind(level.spot(key)):
                if not use.in_condition and is_users(
                    setting := part_used(evaluated.overcloud, use)
                ):
                    yield setting


def _identity(setting: Value) -> tuple[Any, ...]:
    return (setting.name, *setting.inside[:1])


def _feeds(role: EvaluatedRole, key: str, identity: tuple[Any, ...]) -> bool:
    return identity in map(_identity, _settings_behind(role, key))

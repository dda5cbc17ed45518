"""Parameters that have no default, and that nothing sets."""

from collections.abc import Iterator

from composer.base.findings import Position, Severity
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS
from composer.deployment.stack import ROOT
from composer.deployment.supplied import is_generated
from composer.deployment.usage import DORMANT, SURE, Nesting, file_name
from composer.overcloud.overcloud import Overcloud

# The environments that provisioning writes hold these.
_PROVISIONED = ("DeployedNetworkEnvironment", "DeployedServerPortMap", "NodePortMap", "VipPortMap")


MISSING_PARAMETER = Rule(
    "missing-parameter",
    "error",
    """A template in use has a parameter with no default, which no environment sets and the deploy
    does not generate. Up to Victoria, a key with no value also takes the place of a default. Heat
    refuses the stack. It is a warning when the template is used only under a condition.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
    + parameter_defaults: {Motd: Welcome}
      # firstboot.yaml
      heat_template_version: queens
      parameters:
        Motd: {type: string}
    """,
)


@checks(MISSING_PARAMETER, even_in_stock=True)
def missing_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    usage = overcloud.deployment.usage
    reported: set[str] = set()
    by_cause: dict[tuple[Position, Location, bool], list[str]] = {}
    for nesting in usage.nestings:
        location = nesting.resolution.location
        if location is None or nesting.certainty == DORMANT:
            continue
        for name in _unset(overcloud, nesting, location):
            if name not in reported and not _is_excused(overcloud, name):
                reported.add(name)
                cause = (usage.blame(nesting), location, nesting.certainty == SURE)
                by_cause.setdefault(cause, []).append(name)
    for (position, location, sure), names in by_cause.items():
        message = f"{file_name(location)} needs {listed(sorted(names))}, which nothing sets."
        fix = f"Set {'it' if len(names) == 1 else 'them'} under parameter_defaults."
        yield Problem(position, min(names), message, fix, None if sure else "warning")


@checks(MISSING_PARAMETER, even_in_stock=True)
def nulled_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    """A null takes the place of a nested template's default, and leaves it with none."""
    deployment = overcloud.deployment
    merged = deployment.merged[DEFAULTS]
    for name in (name for name, value in merged.values.items() if value is None):
        setting = merged.winner(name)
        uses = [
            use
            for location, parameter in deployment.stack.declarations.get(name, ())
            for use in deployment.usage.uses.get(location, ())
            if location != ROOT and not parameter.required
            if name not in use.properties and use.certainty < DORMANT
        ]
        if setting and uses and not deployment.may_override(setting.layer):
            message = f"{name} is empty, which Heat takes for a value that is missing."
            fix = "Give it a value, or remove the line to get the default."
            is_sure = any(use.certainty == SURE for use in uses)
            is_withheld = deployment.may_be_withheld(name)
            severity: Severity = "note" if is_withheld else "error" if is_sure else "warning"
            yield Problem(setting.position, name, message, fix, severity)


def _unset(overcloud: Overcloud, nesting: Nesting, location: Location) -> Iterator[str]:
    deployment = overcloud.deployment
    template = deployment.files.template(location)
    defaults = deployment.merged[DEFAULTS].values
    for name, parameter in template.parameters.items() if template else ():
        if parameter.required and name not in nesting.properties:
            value = deployment.value(name) if location == ROOT else defaults.get(name)
            if value is None and not is_generated(name):
                yield name


def _is_excused(overcloud: Overcloud, name: str) -> bool:
    """Whether it may be set where we cannot see, or another finding is about its setting."""
    deployment = overcloud.deployment
    if not deployment.usage.whole or deployment.may_be_withheld(name):
        return True
    if name in _PROVISIONED and deployment.awaits_ports:
        return True
    names = overcloud.parameter_names
    strays = (names.unused(s.key, s.value) for s in names.settings() if not s.layer.stock)
    return any(stray and stray.slip_for == name for stray in strays)

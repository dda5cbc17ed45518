"""Parameters that have no default, and that nothing sets."""

from __future__ import annotations

from collections.abc import Iterator

from composer.base.findings import Position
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
    does not generate. Heat refuses the stack. It is a warning when the template is used only under
    a condition.""",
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

"""Rules about networks, addresses, host names and endpoints."""

from collections.abc import Iterator

from composer.checks.rule import unmentioned
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY
from composer.overcloud.overcloud import Overcloud

# Each module has work only where one of the user's settings has one of these in its name.
_SUBJECTS = {
    "drivers": "Neutron OVNCMS",
    "placement": "SchedulerHints RemovalPolicies",
    "port_templates": "IPs ::Ports:: ::Network::",
    "resolvers": "Dns Domain Ntp",
    "vlans": "NeutronNetwork",
}


def idle_modules(overcloud: Overcloud) -> list[str]:
    return unmentioned(_SUBJECTS, _own_names(overcloud))


def _own_names(overcloud: Overcloud) -> Iterator[object]:
    for layer in (each for each in overcloud.deployment.layers if not each.stock):
        for section in (REGISTRY, DEFAULTS, PARAMETERS):
            for key, value in layer.section(section).items():
                is_map = key in overcloud.role_parameter_maps and isinstance(value, dict)
                yield list(value) if is_map else key
    for role in (each for each in overcloud.roles if not each.definition.stock):
        yield from (key for key, _ in role.definition.part("RoleParametersDefault").entries())

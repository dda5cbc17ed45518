"""Ironic's interfaces, against its hardware types and defaults."""

from collections.abc import Iterator

from composer.base.wording import listed
from composer.checks.blame import at_value, bare, blamed
from composer.checks.features.agreements import SETTINGS_DISAGREE
from composer.checks.features.reading import in_use
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud

_IDRAC = "idrac idrac-wsman idrac-redfish"
# What each hardware type supports in any release, from ironic/drivers. The usual one is first.
_SUPPORTED = {
    "Power": {
        "idrac": _IDRAC,
        "ilo": "ilo",
        "ilo5": "ilo",
        "ipmi": "ipmitool",
        "irmc": "irmc ipmitool",
        "manual-management": "fake agent",
        "redfish": "redfish",
        "snmp": "snmp",
    },
    "Management": {
        "idrac": _IDRAC,
        "ilo": "ilo",
        "ilo5": "ilo5",
        "ipmi": "ipmitool noop",
        "irmc": "irmc",
        "manual-management": "noop fake",
        "redfish": "redfish noop",
        "snmp": "noop fake",
    },
}


@checks(SETTINGS_DISAGREE)
def unfit_interfaces(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.deployment.complete and not overcloud.has_hiera("ironic::", "interface"):
        yield from _defaults(overcloud)
        yield from _hardware_types(overcloud)


def _defaults(overcloud: Overcloud) -> Iterator[Problem]:
    for kind in ("Boot", "Deploy", "Inspect", "Network", "Rescue"):
        match in_use(overcloud, f"IronicDefault{kind}Interface", f"IronicEnabled{kind}Interfaces"):
            case [one, many] if one.value and one.value not in [w.value for w in many.words()]:
                message = f"{many.name} lacks {bare(str(one.value))}, the {one.name}."
                yield at_value(blamed(many, one), message, "Add it, or Ironic does not start.")


def _hardware_types(overcloud: Overcloud) -> Iterator[Problem]:
    for kind, supported in _SUPPORTED.items():
        match in_use(overcloud, "IronicEnabledHardwareTypes", f"IronicEnabled{kind}Interfaces"):
            case [types, interfaces]:
                enabled = {word.value for word in interfaces.words()}
                for word in types.words():
                    fitting = supported.get(word.value, "").split()
                    if fitting and enabled.isdisjoint(fitting):
                        message = (
                            f"{interfaces.name} has nothing for the hardware type {word.value}."
                        )
                        fix = f"Add {listed(fitting, 'or')}, or the conductor does not start."
                        yield at_value(blamed(interfaces, word), message, fix)

"""From values that are wrong to the problem: whose place it has, and how grave it is."""

from composer.base.findings import Severity
from composer.base.secrets import shown
from composer.checks.rule import Problem
lazy from composer.overcloud.networks import Network
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.overcloud.roles import Role
lazy from composer.overcloud.value import Value

_MILDEST_FIRST: tuple[Severity, ...] = ("note", "warning", "error")


def at_value(value: Value, message: str, fix: str, severity: Severity | None = None) -> Problem:
    return Problem(value.locate(), value.name, message, fix, severity)


def at_key(value: Value, message: str, fix: str, severity: Severity | None = None) -> Problem:
    return Problem(value.locate(value=False), value.name, message, fix, severity)


def blamed(*involved: Value) -> Value:
    """Of values that disagree, the first that the user wrote."""
    return next((value for value in involved if not value.stock), involved[0])


def bare(name: str) -> str:
    """A name from inside a value, as a message may quote it."""
    return shown("name", name).strip('"')


def mildest(*severities: Severity) -> Severity:
    return min(severities, key=_MILDEST_FIRST.index)


def gravest_for_clash(overcloud: Overcloud, *involved: Value) -> Severity:
    return "error" if overcloud.is_certain(*involved) else "note"


def gravest_on_network(overcloud: Overcloud, network: Network, *involved: Value) -> Severity:
    """Without network isolation all traffic stays on ctlplane, and the values are not used."""
    unused: Severity = "note" if any(value.stock for value in involved) else "warning"
    return mildest(gravest_for_clash(overcloud, *involved), "error" if network.isolated else unused)


def gravest_on_role(role: Role) -> Severity:
    """What is wrong with a role does no harm until it has nodes."""
    if role.count > 0:
        return "error"
    return "note" if role.is_meant_to_be_empty else "warning"

"""Addresses and ranges against the control plane that undercloud.conf describes."""

from collections.abc import Iterator

from composer.base.addresses import Address
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_value, bare, gravest_on_network
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import order
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME
lazy from composer.deployment.control_plane import ControlPlane, Span

CONTROL_PLANE_CLASH = Rule(
    "control-plane-clash",
    "error",
    """With `--undercloud-conf`: a fixed ctlplane address lies outside the undercloud's subnets or
    is the undercloud's own, a network overlaps one of them, a role names a subnet that the
    undercloud lacks, or `ControlPlaneDefaultRoute` or `ControlPlaneSubnetCidr` disagrees with it.
    An address in the range for DHCP or for inspection is a warning.""",
    """
      $ compose-env check --release train --undercloud-conf undercloud.conf -e site.yaml
      # undercloud.conf
      [ctlplane-subnet]
      cidr = 192.168.24.0/24
      # site.yaml
      parameter_defaults:
    -   ControlFixedIPs: [{ip_address: 192.168.42.50}]
    +   ControlFixedIPs: [{ip_address: 192.168.24.50}]
    """,
)


@checks(CONTROL_PLANE_CLASH)
def control_plane_clashes(overcloud: Overcloud) -> Iterator[Problem]:
    undercloud = overcloud.deployment.control_plane
    if undercloud is None:
        return
    fixed = [vip.address for vip in overcloud.vips if vip.owner == CONTROL_PLANE_NAME]
    fixed += filter(None, (node.addresses.get(CONTROL_PLANE) for node in overcloud.nodes))
    pooled: dict[str, Problem] = {}
    for value in fixed:
        if value.address and (problem := _refused(undercloud, value, value.address)):
            yield problem
        elif value.address and (option := _range_holding(undercloud, value.address)):
            message = f"{value.address} lies in the undercloud's {option}, and may be handed out."
            pooled.setdefault(option, at_value(value, message, "Take one outside it.", "warning"))
    yield from pooled.values()
    yield from _overlaps(overcloud, undercloud)
    yield from _subnet_settings(overcloud, undercloud)


def _refused(undercloud: ControlPlane, value: Value, address: Address) -> Problem | None:
    subnets = undercloud.subnets.values()
    if not any(address in subnet.cidr for subnet in subnets):
        message = f"{address} lies outside the control plane's {listed(s.cidr for s in subnets)}."
        return at_value(value, message, "Correct it, or the undercloud's subnets.")
    taken = {subnet.gateway: "gateway" for subnet in subnets}
    taken.update((each.address, each.option) for each in undercloud.own_addresses)
    if address in taken:
        return at_value(value, f"{address} is the undercloud's {taken[address]}.", "Take another.")
    return None


def _range_holding(undercloud: ControlPlane, address: Address) -> str | None:
    def holds(span: Span | None) -> bool:
        return span is not None and order(span[0]) <= order(address) <= order(span[1])

    for subnet in undercloud.subnets.values():
        if holds(subnet.inspection_range):
            return "inspection_iprange"
        if any(map(holds, subnet.dhcp_ranges)) and not any(map(holds, subnet.excluded)):
            return "DHCP range"
    return None


def _overlaps(overcloud: Overcloud, undercloud: ControlPlane) -> Iterator[Problem]:
    for subnet in overcloud.subnets:
        for other in undercloud.subnets.values():
            same_version = subnet.range and subnet.range.version == other.cidr.version
            if subnet.range and same_version and subnet.range.overlaps(other.cidr):
                message = f"The range of {subnet} overlaps the undercloud's {other.cidr}."
                severity = gravest_on_network(overcloud, subnet.network, subnet.cidr)
                problem = at_value(subnet.cidr, message, "Give each its own.", severity)
                yield problem._replace(even_in_stock=subnet.network.isolated)


def _subnet_settings(overcloud: Overcloud, undercloud: ControlPlane) -> Iterator[Problem]:
    used = []
    for role in (role for role in overcloud.roles if role.count > 0):
        named = overcloud.parameter(f"{role.name}ControlPlaneSubnet")
        if named.value in undercloud.subnets:
            used.append(undercloud.subnets[named.value])
        elif isinstance(named.value, str) and not named.stock:
            known = undercloud.subnets
            message = f"The undercloud has no subnet {bare(named.value)}."
            yield at_value(
                named, message, did_you_mean(named.value, known, f"It has {listed(known)}.")
            )
    used = used or list(undercloud.subnets.values())
    route = overcloud.parameter("ControlPlaneDefaultRoute").if_set
    if route.address and (lost := next((s for s in used if route.address not in s.cidr), None)):
        message = f"{route.address} lies outside the control plane's {lost.cidr}."
        yield at_value(route, message, f"Write {lost.gateway or 'its router'}, or leave it unset.")
    prefix = overcloud.parameter("ControlPlaneSubnetCidr").if_set
    if prefix.value and (
        lost := next((s for s in used if str(s.cidr.prefixlen) != str(prefix.value)), None)
    ):
        message = f"The control plane is {lost.cidr}, but {prefix.name} is {prefix.shown}."
        yield at_value(prefix, message, f"Write {lost.cidr.prefixlen}.")

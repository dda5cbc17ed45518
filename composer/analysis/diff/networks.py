"""Differences in networks, with the parameters that override network data folded in."""

from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import Change, stated
from composer.analysis.diff.roles import shared_order
from composer.analysis.diff.sides import Sides
from composer.overcloud.networks import Network, Subnet
from composer.templates.names import SUBNET_KEYS

_USUAL = {
    "admin_state_up": False,
    "allocation_pools": [],
    "enable_dhcp": False,
    "enabled": True,
    "ipv6": False,
    "ipv6_allocation_pools": [],
    "routes": [],
    "routes_ipv6": [],
    "shared": False,
    "subnets": {},
    "vip": False,
}


def network_changes(sides: Sides) -> Iterator[Change]:
    was, now = ({each.name: _entry(each) for each in side.overcloud.networks} for side in sides)
    for name in sorted({*was, *now}):
        yield from sides.between("network", None, (name,), was.get(name), now.get(name))
    orders = shared_order(list(was), list(now))
    if orders[0] != orders[1]:
        yield Change("network", None, ("order of networks",), *orders)


def _entry(network: Network) -> dict[str, Any]:
    entry = {**network.definition.value, "name_lower": network.lower, "mtu": network.mtu}
    del entry["name"]
    parts = {
        name: stated(part.value, _USUAL) if isinstance(part.value, dict) else part.value
        for name, part in network.definition.part("subnets").entries()
    }
    for subnet in () if network.version_2 else network.subnets:
        if isinstance(parts.get(subnet.name), dict):
            parts[subnet.name] = _in_effect(parts[subnet.name], subnet)
        else:
            entry = _in_effect(entry, subnet)
    return stated({**entry, "subnets": parts}, _USUAL)


def _in_effect(written: dict[str, Any], subnet: Subnet) -> dict[str, Any]:
    """Version 1 uses the keys of one IP version. Some releases read `routes` for both."""
    version = subnet.range.version if subnet.range else 4
    unused = {key for keys in SUBNET_KEYS.values() for key in keys} - {"routes"}
    values = (subnet.cidr, subnet.gateway, subnet.routes, subnet.written_pools)
    entry = {key: value for key, value in written.items() if key not in unused}
    entry.update(zip(SUBNET_KEYS[version], (each.value or None for each in values)))
    return stated({**entry, "vlan": subnet.vlan.value}, _USUAL)

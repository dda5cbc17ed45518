"""Network data of both versions, and the keys by which roles data refers to it."""

from collections.abc import Iterable, Mapping
from typing import Any

from composer.base.yaml_writer import Inline, Noted
from composer.site.records import SiteNetwork, SiteSubnet
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME, SUBNET_KEYS

_IPV6_KEYS = dict(zip(SUBNET_KEYS[4], SUBNET_KEYS[6]))


def network_data(networks: Iterable[SiteNetwork], *, version_2: bool) -> list[dict[str, Any]]:
    return [_network(network, version_2) for network in networks]


def role_network_keys(
    subnets: Mapping[str, str], default_route: Iterable[str], *, with_subnets: bool
) -> dict[str, Any]:
    """For a role's entry in roles data. `subnets` are subnet names by network name."""
    isolated = {name: {"subnet": subnets[name]} for name in subnets if name != CONTROL_PLANE}
    return {
        "networks": isolated if with_subnets else list(isolated),
        "default_route_networks": [
            CONTROL_PLANE_NAME if name == CONTROL_PLANE else name for name in default_route
        ],
    }


def stated(entries: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that have no value."""
    return {key: value for key, value in entries.items() if value not in (None, [], {})}


def _network(network: SiteNetwork, version_2: bool) -> dict[str, Any]:
    base, *leaves = network.subnets
    entry = {
        "name": network.name,
        "name_lower": network.name_lower,
        "service_net_map_replace": network.replaces,
        "vip": network.vip is not None,
        "mtu": network.mtu,
        "ipv6": base.is_ipv6 or None,
    }
    if version_2:
        entry["dns_domain"] = network.dns_domain
    else:
        entry.update(_subnet(base, version_2))
    listed = network.subnets if version_2 else leaves
    return stated({**entry, "subnets": {each.name: _subnet(each, version_2) for each in listed}})


def _subnet(subnet: SiteSubnet, version_2: bool) -> dict[str, Any]:
    entry = stated(
        {
            "vlan": subnet.vlan,
            "ip_subnet": subnet.cidr,
            "gateway_ip": subnet.gateway,
            "allocation_pools": [Inline({"start": a, "end": b}) for a, b in subnet.pools],
            "routes": [Inline(route._asdict()) for route in subnet.routes],
        }
    )
    if not subnet.is_ipv6:
        return entry
    entry = {_IPV6_KEYS.get(key, key): value for key, value in entry.items()}
    if subnet.routes and not version_2:
        remark = "These templates read no routes_ipv6."
        entry["routes"] = Noted(entry.pop("routes_ipv6"), remark)
    return entry

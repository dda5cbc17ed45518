"""Ranges, and what must lie within them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from composer.base.addresses import Range
from composer.base.findings import Severity
from composer.base.schema import load_schema
from composer.checks.given import Given, blamed, definitions, mildest
from composer.checks.networks.plan import (
    Network,
    Subnet,
    address_of,
    networks_of,
    order,
    range_of,
    role_networks,
    subnets_of,
)
from composer.checks.rule import Problem

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

_SUBNET_KEYS = (
    "vlan",
    "allocation_pools",
    "gateway_ip",
    "routes",
    "ipv6_allocation_pools",
    "gateway_ipv6",
    "routes_ipv6",
)
_PARTS = {"pool": ("start", "end"), "route": ("destination", "nexthop")}


def malformed(deployment: Deployment) -> Iterator[Problem]:
    for subnet in subnets_of(deployment):
        pools, routes = subnet.written_pools.items(), subnet.routes.items()
        ranges = [subnet.cidr, *(route.part("destination") for route in routes)]
        addresses = [subnet.gateway, *(route.part("nexthop") for route in routes)]
        addresses += [pool.part(end) for pool in pools for end in _PARTS["pool"]]
        for given in ranges:
            if _is_text(given) and range_of(given) is None:
                message = f"{given.shown} is not an address range."
                fix = "Write it like 172.16.2.0/24."
                yield given.problem(message, fix, subnet.network.limit(given))
        for given in addresses:
            if _is_text(given) and address_of(given) is None:
                message = f"{given.shown} is not an IP address."
                fix = "Write it like 172.16.2.4, with no prefix length."
                yield given.problem(message, fix, subnet.network.limit(given))
        yield from _wrong_keys(subnet.network, "pool", pools)
        yield from _wrong_keys(subnet.network, "route", routes)


def mixed_versions(deployment: Deployment) -> Iterator[Problem]:
    for network in networks_of(deployment):
        given = network.given
        if network.version_2:
            for key, value in given.entries():
                if key in _SUBNET_KEYS:
                    message = f"In version 2 of the network data, {key} belongs to a subnet."
                    fix = f"Move it under {next(iter(network.subnet_names), 'subnets')}."
                    yield value.problem(message, fix, network.limit(value), key=True)
        elif network.created and network.subnets and _lacks_range(deployment, network):
            fix = f"Give it ip_subnet, or set {network.name}NetCidr."
            if given.part("subnets").value:
                fix += " Version 2 of the format needs Wallaby, and must be used throughout."
            message = f"{network.name} has no range of its own, so Heat cannot create its subnet."
            yield given.problem(
                message, fix, network.limit(given) if deployment.complete else "note"
            )


def _lacks_range(deployment: Deployment, network: Network) -> bool:
    if network.subnets[0].cidr.value:
        return False
    # networks-shape reports a misspelt ip_subnet.
    known = load_schema("networks")["items"]["properties"]
    keys = network.given.value.keys()
    elsewhere = "external_resource_subnet_id" in keys or deployment.value("ManageNetworks") is False
    return not elsewhere and keys <= known.keys()


def _is_text(given: Given) -> bool:
    return isinstance(given.value, str) and bool(given.value)


def _wrong_keys(network: Network, noun: str, items: list[Given]) -> Iterator[Problem]:
    """In parameters. The schema covers the network data."""
    for item in items:
        keys = {key for key, _ in item.entries()}
        if item.name != network.name and keys != set(_PARTS[noun]):
            message = f"A {noun} in {item.name} has other keys than Heat takes."
            fix = "Give it {} and {}.".format(*_PARTS[noun])
            yield item.problem(message, fix, network.limit(item))


def outside_subnet(deployment: Deployment) -> Iterator[Problem]:
    for subnet in subnets_of(deployment):
        if subnet.range is not None:
            yield from _outside(subnet, subnet.range)


def _outside(subnet: Subnet, within: Range) -> Iterator[Problem]:
    strays: list[tuple[str, Given, Severity]] = [
        (f"the pool {pool}", pool.given, "error")
        for pool in subnet.pools
        if pool.start not in within or pool.end not in within
    ]
    # Neutron takes these, and the nodes then cannot reach them.
    routers = [("gateway", subnet.gateway)]
    routers += [("next hop", route.part("nexthop")) for route in subnet.routes.items()]
    for noun, given in routers:
        address = address_of(given)
        if address and address not in within and not address.is_link_local:
            strays.append((f"the {noun} {address}", given, "warning"))
    # When everything lies elsewhere, it is the range that is wrong.
    if len(strays) > 1 and len(strays) == len(subnet.pools) + sum(
        bool(g.value) for _, g in routers
    ):
        what = " nor ".join(text for text, _, _ in strays[:2])
        message = f"The range of {subnet}, {within}, holds neither {what}."
        limit = subnet.network.limit(subnet.cidr, strays[0][1])
        culprit = blamed(subnet.cidr, *(given for _, given, _ in strays))
        yield culprit.problem(message, "Change them together.", mildest(strays[0][2], limit))
        return
    for text, given, severity in strays:
        message = f"The range of {subnet}, {within}, does not hold {text}."
        fix = "Set that too: it is still the default." if given.stock else "Correct one of them."
        limit = subnet.network.limit(given, subnet.cidr)
        yield blamed(given, subnet.cidr).problem(message, fix, mildest(severity, limit))


def overlapping(deployment: Deployment) -> Iterator[Problem]:
    roles = definitions(deployment.roles_data)
    joined = {name for role in roles for name, _ in role_networks(role)}
    ranges = [(subnet.range, subnet) for subnet in subnets_of(deployment) if subnet.range]
    ranges.sort(key=lambda pair: (order(pair[0][0]), pair[0].prefixlen))
    outer: tuple[Range, Subnet] | None = None
    for inner in ranges:
        # Two ranges are nested or apart, so the widest one so far holds any that overlaps.
        if outer is None or inner[0][0] not in outer[0]:
            outer = inner
            continue
        one, other = inner[1], outer[1]
        shared = any(other.pool_holding(pool.start) for pool in one.pools) or any(
            one.pool_holding(pool.start) for pool in other.pools[:1]
        )
        in_use = {one.network.name, other.network.name} <= joined
        severity = mildest(
            "error" if shared or one.network is other.network else "warning",
            "error" if in_use else "note",
            *(subnet.network.limit(one.cidr, other.cidr) for subnet in (one, other)),
        )
        message = f"The range of {one}, {inner[0]}, overlaps that of {other}, {outer[0]}."
        yield blamed(one.cidr, other.cidr).problem(message, "Give each its own.", severity)

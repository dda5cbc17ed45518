"""Ranges, and what must lie within them."""

from collections.abc import Iterator

from composer.base.addresses import Range, parse_range
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import load_schema
from composer.checks.blame import (
    at_key,
    at_value,
    blamed,
    gravest_on_network,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network, Subnet, order
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import SUBNET_KEYS

_SUBNET_KEYS = {"vlan", *(key for keys in SUBNET_KEYS.values() for key in keys if key != keys.cidr)}
_PARTS = {"pool": ("start", "end"), "route": ("destination", "nexthop")}


INVALID_ADDRESS = Rule(
    "invalid-address",
    "error",
    """A range, pool, gateway or route cannot be read, or a range is not of its network's IP
    version. This rule and those below it see each value as the deploy does: the network data,
    overridden by parameters such as `InternalApiNetCidr`. For a network that the deployment does
    not isolate, their errors are warnings.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   InternalApiNetCidr: 172.16.2.0/33
    +   InternalApiNetCidr: 172.16.2.0/24
    """,
)


@checks(INVALID_ADDRESS)
def malformed(overcloud: Overcloud) -> Iterator[Problem]:
    for subnet in overcloud.subnets:
        pools, routes = subnet.written_pools.items(), subnet.routes.items()
        ranges = [subnet.cidr, *(route.part("destination") for route in routes)]
        addresses = [subnet.gateway, *(route.part("nexthop") for route in routes)]
        addresses += [pool.part(end) for pool in pools for end in _PARTS["pool"]]
        for given in ranges:
            if _is_text(given) and given.range is None:
                message = f"{given.shown} is not an address range."
                fix = "Write it like 172.16.2.0/24."
                yield at_value(
                    given, message, fix, gravest_on_network(overcloud, subnet.network, given)
                )
        for given in ranges[1:]:
            if given.range and not parse_range(given.value):
                message = (
                    f"{given.shown} is an address within a range, and no route can lead there."
                )
                severity = gravest_on_network(overcloud, subnet.network, given)
                yield at_value(given, message, f"Write {given.range}.", severity)
        for given in addresses:
            if _is_text(given) and given.address is None:
                message = f"{given.shown} is not an IP address."
                fix = "Write it like 172.16.2.4, with no prefix length."
                yield at_value(
                    given, message, fix, gravest_on_network(overcloud, subnet.network, given)
                )
        yield from _wrong_keys(overcloud, subnet.network, "pool", pools)
        yield from _wrong_keys(overcloud, subnet.network, "route", routes)


NETWORK_DATA_VERSION = Rule(
    "network-data-version",
    "error",
    """Versions 1 and 2 of the network data are mixed up: `vlan` or a pool stands beside `subnets`
    in version 2, which network provisioning refuses, or a network that Heat creates has no range,
    as when version 2 is used before Wallaby.""",
    """
      $ compose-env check --release wallaby -n networks.yaml
      # networks.yaml
      - name: Storage
        vip: true
    -   vlan: 30
        subnets:
          storage_subnet:
            ip_subnet: 172.16.1.0/24
    +       vlan: 30
    """,
)


@checks(NETWORK_DATA_VERSION)
def mixed_versions(overcloud: Overcloud) -> Iterator[Problem]:
    for network in overcloud.networks:
        given = network.definition
        if network.version_2:
            for key, value in given.entries():
                if key in _SUBNET_KEYS:
                    message = f"In version 2 of the network data, {key} belongs to a subnet."
                    fix = f"Move it under {next(iter(network.subnet_names), 'subnets')}."
                    yield at_key(value, message, fix, gravest_on_network(overcloud, network, value))
        elif network.created and network.subnets and _lacks_range(overcloud, network):
            fix = f"Give it ip_subnet, or set {network.name}NetCidr."
            if given.part("subnets").value:
                fix += " Version 2 of the format needs Wallaby, and must be used throughout."
            message = f"{network.name} has no range of its own, so Heat cannot create its subnet."
            yield at_value(
                given,
                message,
                fix,
                gravest_on_network(overcloud, network, given)
                if overcloud.deployment.complete
                else "note",
            )


def _lacks_range(overcloud: Overcloud, network: Network) -> bool:
    if network.subnets[0].cidr.value:
        return False
    # networks-shape reports a misspelt ip_subnet.
    known = load_schema("networks")["items"]["properties"]
    keys = network.definition.value.keys()
    elsewhere = (
        "external_resource_subnet_id" in keys
        or overcloud.parameter("ManageNetworks").value is False
    )
    return not elsewhere and keys <= known.keys()


def _is_text(given: Value) -> bool:
    return isinstance(given.value, str) and bool(given.value)


def _wrong_keys(
    overcloud: Overcloud, network: Network, noun: str, items: list[Value]
) -> Iterator[Problem]:
    """In parameters. The schema covers the network data."""
    for item in items:
        keys = {key for key, _ in item.entries()}
        if item.name != network.name and keys != set(_PARTS[noun]):
            message = f"A {noun} in {item.name} has other keys than Heat takes."
            fix = "Give it {} and {}.".format(*_PARTS[noun])
            yield at_value(item, message, fix, gravest_on_network(overcloud, network, item))


OUTSIDE_SUBNET = Rule(
    "outside-subnet",
    "error",
    """An allocation pool is not within its subnet, and Neutron refuses the subnet. Often the range
    was changed and the pool left at its default. A gateway or next hop outside the subnet is a
    warning.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        StorageNetCidr: 10.0.30.0/24
    +   StorageAllocationPools: [{start: 10.0.30.10, end: 10.0.30.200}]
    """,
)


@checks(OUTSIDE_SUBNET)
def outside_subnet(overcloud: Overcloud) -> Iterator[Problem]:
    for subnet in overcloud.subnets:
        if subnet.range is not None:
            yield from _outside(overcloud, subnet, subnet.range)


def _outside(overcloud: Overcloud, subnet: Subnet, within: Range) -> Iterator[Problem]:
    strays: list[tuple[str, Value, Severity]] = [
        (f"the pool {pool}", pool.written, "error")
        for pool in subnet.pools
        if pool.start not in within or pool.end not in within
    ]
    # Neutron takes these, and the nodes then cannot reach them.
    routers = [("gateway", subnet.gateway)]
    routers += [("next hop", route.part("nexthop")) for route in subnet.routes.items()]
    for noun, given in routers:
        address = given.address
        if address and address not in within and not address.is_link_local:
            strays.append((f"the {noun} {address}", given, "warning"))
    # When everything lies elsewhere, it is the range that is wrong.
    if len(strays) > 1 and len(strays) == len(subnet.pools) + sum(
        bool(g.value) for _, g in routers
    ):
        what = " nor ".join(text for text, _, _ in strays[:2])
        message = f"The range of {subnet}, {within}, holds neither {what}."
        limit = gravest_on_network(overcloud, subnet.network, subnet.cidr, strays[0][1])
        culprit = blamed(subnet.cidr, *(given for _, given, _ in strays))
        yield at_value(culprit, message, "Change them together.", mildest(strays[0][2], limit))
        return
    for text, given, severity in strays:
        message = f"The range of {subnet}, {within}, does not hold {text}."
        fix = "Set that too: it is still the default." if given.stock else "Correct one of them."
        limit = gravest_on_network(overcloud, subnet.network, given, subnet.cidr)
        yield at_value(blamed(given, subnet.cidr), message, fix, mildest(severity, limit))


OVERLAPPING_RANGES = Rule(
    "overlapping-ranges",
    "error",
    """Two subnets share addresses. It is a warning if they are of different networks and their
    pools are apart, and a note if no role is on one of the networks.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   StorageNetCidr: 172.16.2.0/24
    -   StorageAllocationPools: [{start: 172.16.2.10, end: 172.16.2.99}]
    +   StorageNetCidr: 172.16.5.0/24
    +   StorageAllocationPools: [{start: 172.16.5.10, end: 172.16.5.99}]
    """,
)


@checks(OVERLAPPING_RANGES)
def overlapping(overcloud: Overcloud) -> Iterator[Problem]:
    joined = {name for role in overcloud.roles for name, _ in role.network_names()}
    ranges = [(subnet.range, subnet) for subnet in overcloud.subnets if subnet.range]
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
            *(
                gravest_on_network(overcloud, subnet.network, one.cidr, other.cidr)
                for subnet in (one, other)
            ),
        )
        message = f"The range of {one}, {inner[0]}, overlaps that of {other}, {outer[0]}."
        yield at_value(blamed(one.cidr, other.cidr), message, "Give each its own.", severity)


@checks(INVALID_ADDRESS, even_in_stock=True)
def ranges_of_another_version(overcloud: Overcloud) -> Iterator[Problem]:
    is_made = overcloud.parameter("ManageNetworks").value is not False
    for subnet in overcloud.subnets if is_made and overcloud.ports_are_known else ():
        network, within = subnet.network, subnet.range
        if (
            network.created
            and not network.version_2
            and within
            and within.version != network.ip_version
        ):
            message = (
                f"Heat makes {subnet} as IPv{network.ip_version}, so Neutron refuses {within}."
            )
            fix = "Make ipv6, the range and the choice of network-isolation file agree."
            yield at_value(
                subnet.cidr, message, fix, gravest_on_network(overcloud, network, subnet.cidr)
            )

"""Fixed addresses of nodes and virtual IPs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from composer.base.addresses import Address
from composer.base.findings import Severity
from composer.base.wording import counted
from composer.checks.given import Given, blamed, ceiling, counts_are_known, mildest, parameter
from composer.checks.networks.plan import Network, Pool, Subnet, address_of, networks_of, subnets_of
from composer.checks.rule import Problem
from composer.deployment.files import Location

if TYPE_CHECKING:
    from composer.deployment.deployment import DeployedRole, Deployment

_VIP_PORT = "OS::TripleO::Network::Ports::{}VipPort"


class Fixed(NamedTuple):
    given: Given
    # Completes "the address of ...".
    owner: str
    # None for ctlplane, which the undercloud defines, and for unknown networks.
    network: Network | None
    # The registry key of its port.
    port: str
    # False for a spare address, past the role's count.
    assigned: bool = True


def address_maps(deployment: Deployment, role: DeployedRole) -> list[Given]:
    names = (f"{role.name}IPs", role.definition.get("deprecated_param_ips"))
    maps = (parameter(deployment, name) for name in dict.fromkeys(names) if name)
    return [given for given in maps if given.value]


def by_lower_name(deployment: Deployment, networks: list[Network]) -> dict[str, Network]:
    """By the names that <Role>IPs and ServiceNetMap use."""
    renamed = {str(deployment.value(f"{n.name}NetName", n.lower)): n for n in networks}
    return {**{network.lower: network for network in networks}, **renamed}


def _fixed(deployment: Deployment) -> Iterator[Fixed]:
    networks = networks_of(deployment)
    named = by_lower_name(deployment, networks)
    yield from _virtual(deployment, networks, named)
    for role in deployment.roles if deployment.roles_data.readable else ():
        seen = set()
        for addresses in address_maps(deployment, role):
            for name, listed in addresses.entries():
                network = named.get(name)
                port = f"OS::TripleO::{role.name}::Ports::{network.name if network else name}Port"
                for index, given in enumerate(() if name in seen else listed.items()):
                    owner = f"{role.name} node {index}"
                    yield Fixed(given, owner, network, port, index < role.nodes)
                seen.add(name)


def _virtual(
    deployment: Deployment, networks: list[Network], named: Mapping[str, Network]
) -> Iterator[Fixed]:
    vips: list[tuple[str, str, Network | None]] = [("ControlFixedIPs", "ControlPlane", None)]
    for network in networks:
        prefix = "Public" if network.name == "External" else network.name
        vips.append((f"{prefix}VirtualFixedIPs", network.name, network))
    for service, key in (("Redis", "RedisNetwork"), ("OVNDBs", "OvnDbsNetwork")):
        name = parameter(deployment, "ServiceNetMap").part(key).value or "internal_api"
        vips.append((f"{service}VirtualFixedIPs", service, named.get(str(name))))
    for name, owner, home in {vip[0]: vip for vip in vips}.values():
        for item in parameter(deployment, name).items():
            port = _VIP_PORT.format(owner)
            yield Fixed(item.part("ip_address"), f"the {owner} virtual IP", home, port)


def misplaced(deployment: Deployment) -> Iterator[Problem]:
    for fixed in _fixed(deployment):
        given, network = fixed.given, fixed.network
        address = address_of(given)
        most: Severity = "error" if fixed.assigned else "warning"
        # Words such as DELETED hold the place of a node that was removed.
        if address is None and isinstance(given.value, str) and re.search(r"\d[.:]", given.value):
            message = f"{given.shown} is not an IP address."
            fix = "Write it like 172.16.2.4, with no prefix length."
            yield given.problem(message, fix, "note" if given.stock else most)
        if address is None or network is None or not network.ranges_are_known:
            continue
        if network.subnet_holding(address) is None:
            first = network.subnets[0]
            others = " and its other subnets" if len(network.subnets) > 1 else ""
            message = (
                f"{address}, the address of {fixed.owner}, "
                f"lies outside {network.name}'s {first.range}{others}."
            )
            severity = mildest(most, network.limit(given, first.cidr))
            yield blamed(given, first.cidr).problem(message, "Correct one of them.", severity)


def in_pool(deployment: Deployment) -> Iterator[Problem]:
    inside: dict[Subnet, list[tuple[Fixed, Address, Pool]]] = {}
    for fixed in _fixed(deployment):
        address = address_of(fixed.given)
        subnet = fixed.network.subnet_holding(address) if address and fixed.network else None
        if address and subnet and (pool := subnet.pool_holding(address)):
            inside.setdefault(subnet, []).append((fixed, address, pool))
    # One pool that is too wide is one mistake, however many addresses it takes in.
    for subnet, ((fixed, address, pool), *more) in inside.items():
        others = f" The same goes for {len(more)} more." if more else ""
        yield blamed(fixed.given, pool.given).problem(
            f"{address}, the address of {fixed.owner}, lies in the pool {pool} of {subnet}, "
            f"so Neutron may give it to another port first.{others}",
            "Narrow the pool, or take an address outside it.",
            mildest("warning", subnet.network.limit(fixed.given, pool.given)),
        )


def repeated(deployment: Deployment) -> Iterator[Problem]:
    holders: dict[Address, Fixed] = {}
    for subnet in subnets_of(deployment):
        if gateway := address_of(subnet.gateway):
            holders[gateway] = Fixed(subnet.gateway, f"the {subnet} gateway", subnet.network, "")
    for fixed in sorted(_fixed(deployment), key=lambda fixed: not fixed.assigned):
        address = address_of(fixed.given)
        first = holders.setdefault(address, fixed) if address else fixed
        # A network that is not isolated has the addresses of ctlplane.
        homes = {fixed.network, first.network}
        if first is fixed or (len(homes) > 1 and any(n and not n.isolated for n in homes)):
            continue
        pair = fixed.given, first.given
        limit = fixed.network.limit(*pair) if fixed.network else ceiling(deployment, pair)
        yield blamed(*pair).problem(
            f"{address} is the address of both {first.owner} and {fixed.owner}.",
            "Give each its own.",
            mildest(limit, "error" if fixed.assigned and first.assigned else "warning"),
        )


def too_few(deployment: Deployment) -> Iterator[Problem]:
    if not counts_are_known(deployment):
        return
    named = by_lower_name(deployment, networks_of(deployment))
    for role in deployment.roles:
        for name, listed in (e for m in address_maps(deployment, role)[:1] for e in m.entries()):
            if name not in named or not isinstance(listed.value, list):
                continue
            port = f"OS::TripleO::{role.name}::Ports::{named[name].name}Port"
            template = deployment.registry.resolve(port).location
            if len(listed.value) < role.nodes and template and "_from_pool" in template.path:
                yield listed.problem(
                    f"{role.name} has {counted(role.nodes, 'node')}, but {listed.name} has "
                    f"{name} addresses for only {len(listed.value)}.",
                    "List one for each node.",
                    "error",
                    key=True,
                )


def wrong_ip_version(deployment: Deployment) -> Iterator[Problem]:
    said = set()
    for fixed in _fixed(deployment):
        address = address_of(fixed.given)
        resolution = deployment.registry.resolve(fixed.port)
        if not address or address.version == 4 or not resolution.location or fixed.port in said:
            continue
        said.add(fixed.port)
        sibling = Location(resolution.location.path.removesuffix(".yaml") + "_v6.yaml", True)
        if deployment.release.major < 11 and deployment.files.exists(sibling):
            yield Problem(
                resolution.chain[-1].locate(value=True),
                fixed.port,
                f"{address}, the address of {fixed.owner}, is IPv6, but this port template "
                "writes it into URLs without brackets.",
                f"Map it to {sibling.path}.",
            )

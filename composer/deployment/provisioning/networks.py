"""The networks that Neutron holds after provisioning, and a port on one of them."""

from typing import Any

from composer.base.addresses import parse_address, parse_range
from composer.base.document import Source
from composer.base.unknown import unknown
from composer.deployment.place import Placed
from composer.deployment.provisioning.records import Port, ProvisionedNetwork, ProvisionedSubnet
from composer.templates.names import CONTROL_PLANE, DEFAULT_MTU, SUBNET_KEYS
from composer.templates.releases.client import ClientFacts
lazy from composer.deployment.control_plane import ControlPlane


def version_1_entry(network_data: Source) -> Placed | None:
    """The first range that a network holds itself. One is enough to make the file version 1."""
    ranges = (
        entry.part(keys.cidr)
        for entry in Placed.whole(network_data).items()
        for keys in SUBNET_KEYS.values()
        if keys.cidr in entry.entries()
    )
    return next(ranges, None)


def control_plane_network(conf: ControlPlane | None) -> ProvisionedNetwork:
    if conf is None:
        return ProvisionedNetwork(
            CONTROL_PLANE, CONTROL_PLANE, DEFAULT_MTU, _dns_domain(CONTROL_PLANE, conf), {}, False
        )
    subnets = {
        name: ProvisionedSubnet(
            name,
            subnet.cidr,
            str(subnet.gateway) if subnet.gateway else None,
            routes=subnet.routes,
            pools=[{"start": str(start), "end": str(end)} for start, end in subnet.dhcp_ranges],
        )
        for name, subnet in conf.subnets.items()
    }
    domain = _dns_domain(CONTROL_PLANE, conf)
    return ProvisionedNetwork(CONTROL_PLANE, CONTROL_PLANE, conf.mtu, domain, subnets, True)


def read_networks(
    network_data: Source, conf: ControlPlane | None, client: ClientFacts
) -> dict[str, ProvisionedNetwork]:
    """Those of version 1 were made by an earlier deploy, so only their names are taken."""
    networks = {}
    described = version_1_entry(network_data) is None
    for entry in Placed.whole(network_data).items():
        if not (name := entry.text("name")):
            continue
        written = entry.part("subnets").entries() if described else {}
        read = (_subnet(key, subnet, entry, client) for key, subnet in written.items())
        subnets = {subnet.name: subnet for subnet in read if subnet}
        lower = entry.text("name_lower") or name.lower()
        networks[lower] = ProvisionedNetwork(
            name,
            lower,
            _number(entry.part("mtu").value, DEFAULT_MTU),
            entry.text("dns_domain") or _dns_domain(name, conf),
            subnets,
            0 < len(subnets) == len(written),
            entry,
        )
    return networks


def port_on(
    network: ProvisionedNetwork | None, entry: Placed, address_key: str, owner: str
) -> Port:
    """Neutron takes a fixed address first, then the named subnet, then the only one."""
    name = entry.value["network"]
    subnets = network.subnets if network else {}
    if address := parse_address(entry.text(address_key) or ""):
        holding = (subnet for subnet in subnets.values() if address in subnet.cidr)
        return Port(name, str(address), True, next(holding, None), entry)
    only = next(iter(subnets)) if len(subnets) == 1 else ""
    subnet = subnets.get(entry.text("subnet") or only)
    return Port(name, unknown(f"{name} address of {owner}"), False, subnet, entry)


def _subnet(
    name: str, entry: Placed, network: Placed, client: ClientFacts
) -> ProvisionedSubnet | None:
    version = 6 if network.part("ipv6").value is True else 4
    if not client.picks_subnet_family and not entry.text(SUBNET_KEYS[version].cidr):
        version = 4 if version == 6 else 6
    cidr_key, gateway, routes, pools = SUBNET_KEYS[version]
    cidr = parse_range(entry.text(cidr_key) or "", strict=False)
    if cidr is None:
        return None
    return ProvisionedSubnet(
        name,
        cidr,
        entry.text(gateway),
        _number(entry.part("vlan").value, 1),
        [route.value for route in entry.part(routes).items() if route.entries()],
        [pool.value for pool in entry.part(pools).items() if pool.entries()],
        entry.place,
    )


def _number(value: Any, otherwise: int) -> int:
    return value if type(value) is int else otherwise


def _dns_domain(name: str, conf: ControlPlane | None) -> str:
    domain = conf.domain.rstrip(".") if conf else unknown("overcloud_domain_name")
    return f"{name.lower()}.{domain}."

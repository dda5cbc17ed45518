"""A node's place on each of its networks: what a NIC layout is filled in with."""

from collections.abc import Iterator
from typing import Any

from composer.base.addresses import Range, parse_address
from composer.base.record import Record
from composer.base.unknown import unknown
from composer.overcloud.networks import Network, Subnet
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME
lazy from composer.deployment.provisioning.records import ProvisionedNode
lazy from composer.overcloud.nodes import Node
lazy from composer.overcloud.overcloud import Overcloud

CONTROL_PLANE_MTU = unknown("MTU of ctlplane")


class Attachment(Record):
    """What the files do not give is an unknown."""

    # ControlPlane, or the name in the network data.
    name: str
    lower: str
    address: str
    prefix: str
    gateway: str | None
    # Maps with a destination and a nexthop, without the default route.
    routes: list[Any]
    has_default_route: bool
    mtu: int | str
    vlan: int = 1
    range: Range | None = None
    # None on the control plane.
    subnet: Subnet | None = None
    # False where the node has no port on the network, and gets its ctlplane address there.
    has_port: bool = True
    name_servers: tuple[str, ...] = ()

    def is_address(self, written: Value) -> bool:
        """Whether an ip_netmask is the node's address here, or one typed in its place."""
        text = str(written.value).partition("/")[0].strip()
        typed = parse_address(text)
        return text == self.address or bool(typed and self.range and typed in self.range)


def at_deploy(overcloud: Overcloud, node: Node) -> dict[str, Attachment]:
    """By the roles data."""
    role = node.role
    routed = role.default_route_networks
    control = _control_plane(
        overcloud, node, role.control_plane_subnet, CONTROL_PLANE_NAME in routed
    )
    found = {CONTROL_PLANE: control}
    for network, subnet in role.subnets.items():
        own = _on_subnet(node, network, subnet, network.name in routed)
        if not role.has_port(network):
            own = own._replace(address=control.address, has_port=False)
        found[network.lower] = own
    return found


def at_provisioning(
    overcloud: Overcloud, node: Node, provisioned: ProvisionedNode
) -> dict[str, Attachment]:
    """By the baremetal file."""
    written = provisioned.network_config.get("default_route_network")
    routed = (
        written.value if written and isinstance(written.value, (list, str)) else [CONTROL_PLANE]
    )
    found = {}
    for lower, port in provisioned.ports.items():
        name = port.subnet.name if port.subnet else None
        if lower == CONTROL_PLANE:
            found[lower] = _control_plane(overcloud, node, name, lower in routed)
        elif network := overcloud.networks_by_lower.get(lower):
            found[lower] = _on_subnet(node, network, network.subnet(name), lower in routed)
    return found


def _address(node: Node, lower: str) -> str:
    fixed = node.addresses.get(lower)
    return str(fixed.value) if fixed else unknown(f"address of {node.hostname} on {lower}")


def _on_subnet(node: Node, network: Network, subnet: Subnet | None, default: bool) -> Attachment:
    within = subnet.range if subnet else None
    return Attachment(
        network.name,
        network.lower,
        _address(node, network.lower),
        str(within.prefixlen) if within else unknown(f"prefix length of {network.lower}"),
        subnet.gateway.value or None if subnet else unknown(f"gateway of {network.lower}"),
        list(_routes(subnet)) if subnet else [],
        default,
        network.mtu,
        1 if subnet is None or subnet.vlan.number is None else subnet.vlan.number,
        within,
        subnet,
    )


def _routes(subnet: Subnet) -> Iterator[Any]:
    """Neutron routes the leaves of a network to each other through their gateways."""
    yield from (route.value for route in subnet.routes.items())
    stated = {route.part("destination").range for route in subnet.routes.items()}
    gateway = subnet.gateway.address
    for other in subnet.network.subnets if gateway else ():
        reachable = gateway and other.range and other.range.version == gateway.version
        if reachable and other.name != subnet.name and other.range not in stated:
            yield {"destination": str(other.range), "nexthop": str(gateway)}


def _control_plane(overcloud: Overcloud, node: Node, name: str | None, default: bool) -> Attachment:
    undercloud = overcloud.deployment.control_plane
    subnets = undercloud.subnets if undercloud else {}
    subnet = subnets.get(name or "") or (
        next(iter(subnets.values())) if len(subnets) == 1 else None
    )
    within = subnet.cidr if subnet else None
    return Attachment(
        CONTROL_PLANE_NAME,
        CONTROL_PLANE,
        _address(node, CONTROL_PLANE),
        str(within.prefixlen) if within else unknown("prefix length of ctlplane"),
        str(subnet.gateway) if subnet and subnet.gateway else unknown("gateway of ctlplane"),
        [dict(route) for route in subnet.routes] if subnet else [],
        default,
        undercloud.mtu if undercloud else CONTROL_PLANE_MTU,
        range=within,
        name_servers=tuple(subnet.nameservers) if subnet else (unknown("name server of ctlplane"),),
    )

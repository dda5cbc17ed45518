"""The three environments that provisioning writes, in the shapes that the templates read."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from composer.base.findings import Position
from composer.base.unknown import unknown
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY, Layer
from composer.deployment.place import GeneratedSource, Place
from composer.deployment.provisioning.records import (
    NODE_PORT,
    OUTPUTS,
    VIP_PORT,
    Port,
    ProvisionedNetwork,
    ProvisionedRole,
    ProvisionedSubnet,
    Provisioning,
)
from composer.templates.names import CONTROL_PLANE, DEFAULT_MTU, node_port_type, vip_port_type
from composer.templates.releases.client import ClientFacts


def provisioning_layers(
    provisioning: Provisioning, client: ClientFacts, flag: Position, only: Container[str] = OUTPUTS
) -> Iterator[Layer]:
    if provisioning.makes_networks and "networks" in only:
        yield _networks(provisioning).layer("networks-deployed.yaml", flag)
    if provisioning.makes_networks and "vips" in only:
        yield _vips(provisioning).layer("virtual-ips-deployed.yaml", flag)
    if provisioning.baremetal and "nodes" in only:
        nodes = _nodes(provisioning, with_ports=client.provisions == "all")
        yield nodes.layer("baremetal-deployed.yaml", flag)


def subnet_attributes(subnet: ProvisionedSubnet) -> dict[str, Any]:
    return {
        "name": subnet.name,
        "cidr": str(subnet.cidr),
        "gateway_ip": subnet.gateway,
        "host_routes": list(subnet.routes),
        "dns_nameservers": [],
        "ip_version": subnet.cidr.version,
    }


def prefix_length(network: str) -> str:
    """Of a subnet that no file describes."""
    return unknown(f"{network} prefix length")


def control_plane_ranges(network: ProvisionedNetwork | None) -> list[str]:
    ranges = [str(subnet.cidr) for subnet in network.subnets.values()] if network else []
    return ranges or [f"{unknown('ctlplane network')}/{prefix_length(CONTROL_PLANE)}"]


def ip_version(port: Port) -> int:
    return port.subnet.cidr.version if port.subnet else 6 if ":" in port.address else 4


class _Environment:
    def __init__(self) -> None:
        self._data: dict[str, Any] = {REGISTRY: {}, DEFAULTS: {}}
        self._causes: dict[tuple[Any, ...], Place] = {}

    def put(self, path: tuple[str, ...], value: Any, cause: Place | None = None) -> None:
        """`path` starts at a parameter."""
        holder = self._data[DEFAULTS]
        for step in path[:-1]:
            holder = holder.setdefault(step, {})
        holder[path[-1]] = value
        if cause:
            self._causes[(DEFAULTS, *path)] = cause

    def map(self, key: str, path_in_tree: str, cause: Place | None = None) -> None:
        if key not in self._data[REGISTRY]:
            self._data[REGISTRY][key] = f"../{path_in_tree}"
            if cause:
                self._causes[REGISTRY, key] = cause

    def layer(self, name: str, flag: Position) -> Layer:
        location = Location(f"user-environments/{name}", True)
        source = GeneratedSource(self._data, flag, self._causes)
        return Layer(source, location, flag, "provisioning")


def _networks(provisioning: Provisioning) -> _Environment:
    made, name = _Environment(), "DeployedNetworkEnvironment"
    made.map("OS::TripleO::Network", "network/deployed_networks.yaml")
    made.put((name,), {"net_attributes_map": {}, "net_cidr_map": {}, "net_ip_version_map": {}})
    for index, (lower, network) in enumerate(provisioning.networks.items()):
        place = network.entry.place if network.entry else None
        subnets = network.subnets.values()
        versions = {subnet.cidr.version for subnet in subnets}
        prefers_6 = network.entry and network.entry.part("ipv6").value is True
        version = (max if prefers_6 else min)(versions, default=4)
        cidrs = [str(subnet.cidr) for subnet in subnets if subnet.cidr.version == version]
        made.put((name, "net_ip_version_map", lower), version, place)
        made.put((name, "net_cidr_map", lower), cidrs, place)
        own = {"name": lower, "mtu": network.mtu, "dns_domain": network.dns_domain}
        attributes = {"network": {**own, "tags": _tags(network, index)}, "subnets": {}}
        made.put((name, "net_attributes_map", lower), attributes, place)
        for subnet in subnets:
            value = {**subnet_attributes(subnet), "tags": [f"tripleo_vlan_id={subnet.vlan}"]}
            path = (name, "net_attributes_map", lower, "subnets", subnet.name)
            made.put(path, value, subnet.place)
    return made


def _tags(network: ProvisionedNetwork, index: int) -> list[str]:
    tags = [f"tripleo_net_idx={index}", f"tripleo_network_name={network.name}"]
    if network.entry and (replaced := network.entry.text("service_net_map_replace")):
        tags.append(f"tripleo_service_net_map_replace={replaced}")
    if network.entry and network.entry.part("vip").value:
        tags.append("tripleo_vip=true")
    return tags


def _vips(provisioning: Provisioning) -> _Environment:
    made = _Environment()
    made.put(("VipPortMap",), {})
    made.put(("ControlPlaneVipData",), {})
    for lower, vip in provisioning.vips.items():
        template = f"network/ports/deployed_vip_{lower}.yaml"
        if lower == CONTROL_PLANE:
            made.map(VIP_PORT, template, vip.place)
            data = {
                "network": {"tags": control_plane_ranges(provisioning.control_plane)},
                "subnets": [{"ip_version": ip_version(vip)}],
                "name": vip.entry.text("name") or "control_virtual_ip",
            }
            made.put(("ControlPlaneVipData",), data, vip.place)
            made.put(("ControlPlaneVipData", "fixed_ips"), _fixed_ips(vip), vip.address_place)
        elif network := provisioning.networks.get(lower):
            made.map(vip_port_type(network.name), template, vip.place)
            made.put(("VipPortMap", lower), _addresses(vip), vip.address_place)
    return made


def _nodes(provisioning: Provisioning, *, with_ports: bool) -> _Environment:
    made = _Environment()
    made.map(NODE_PORT, "deployed-server/deployed-neutron-port.yaml")
    for name in ("HostnameMap", "DeployedServerPortMap", *["NodePortMap"] * with_ports):
        made.put((name,), {})
    for role in provisioning.roles:
        _put_role(made, role)
        for node in role.nodes:
            host, port = node.hostname.lower(), node.ports[CONTROL_PLANE]
            value = {"fixed_ips": _fixed_ips(port)}
            if not with_ports:
                value |= _subnet_of(port, provisioning.control_plane)
            made.put(
                ("DeployedServerPortMap", f"{host}-{CONTROL_PLANE}"), value, port.address_place
            )
            if with_ports:
                made.put(("NodePortMap", host), {}, node.hostname_place)
                _put_ports(made, role, host, node.ports, provisioning.networks)
    return made


def _put_role(made: _Environment, role: ProvisionedRole) -> None:
    place = role.place
    made.put((f"{role.name}Count",), role.count, place.inside("count"))
    made.put((f"{role.name}HostnameFormat",), role.hostname_format, place.inside("hostname_format"))
    for node in (*role.removed, *role.nodes):
        made.put(("HostnameMap", node.generated_name), node.hostname, node.hostname_place)
    if role.removed:
        policies = [{"resource_list": [node.index for node in role.removed]}]
        made.put((f"{role.name}RemovalPolicies",), policies, role.removed[0].place)


def _put_ports(
    made: _Environment,
    role: ProvisionedRole,
    host: str,
    ports: Mapping[str, Port],
    networks: Mapping[str, ProvisionedNetwork],
) -> None:
    for lower, port in ports.items():
        made.put(("NodePortMap", host, lower), _addresses(port), port.address_place)
        if network := networks.get(lower):
            key = node_port_type(role.name, network.name)
            made.map(key, f"network/ports/deployed_{lower}.yaml", port.place)


def _subnet_of(port: Port, network: ProvisionedNetwork | None) -> dict[str, Any]:
    """What releases without CtlplaneNetworkAttributes in each role read from the port."""
    ranges = control_plane_ranges(network)
    known = port.subnet
    subnet = {
        "cidr": str(known.cidr) if known else control_plane_ranges(None)[0],
        "gateway_ip": known.gateway if known else unknown("ctlplane gateway"),
        "host_routes": list(known.routes) if known else [],
        "dns_nameservers": [unknown("ctlplane name server")],
    }
    return {
        "network": {"mtu": network.mtu if network else DEFAULT_MTU, "tags": ranges},
        "subnets": [subnet],
    }


def _fixed_ips(port: Port) -> Any:
    return [{"ip_address": port.address}]


def _addresses(port: Port) -> dict[str, str]:
    length = port.subnet.cidr.prefixlen if port.subnet else prefix_length(port.network)
    return {
        "ip_address": port.address,
        "ip_address_uri": f"[{port.address}]" if ip_version(port) == 6 else port.address,
        "ip_subnet": f"{port.address}/{length}",
    }

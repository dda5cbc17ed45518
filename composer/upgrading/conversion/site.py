"""Today's networks, virtual IPs and nodes, as the writers of provisioning files take them."""

from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.findings import Finding
from composer.overcloud.networks import Network, Subnet
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.site.network_data import stated
from composer.site.records import (
    Site,
    SiteHost,
    SiteNetwork,
    SiteRole,
    SiteRoute,
    SiteSubnet,
    SiteVip,
)
from composer.templates.names import (
    CONTROL_PLANE,
    CONTROL_PLANE_NAME,
    CONTROL_SUBNET,
    DEFAULT_MTU,
    INDEX,
)
from composer.upgrading.conversion.rules import INEXACT_CONVERSION

# Keys of the baremetal file's network_config, and the parameters that say the same to a deploy.
_LAYOUT_SETTINGS = {
    "physical_bridge_name": "NeutronPhysicalBridge",
    "public_interface_name": "NeutronPublicInterface",
    "bond_interface_ovs_options": "BondInterfaceOvsOptions",
    "net_config_data_lookup": "NetConfigDataLookup",
}
_NOT_FOLDED = ("NetName", "SubnetName", "NetValueSpecs", "NetShared", "NetAdminStateUp")


def site_of(overcloud: Overcloud) -> Site:
    subnet = overcloud.parameter("VipSubnetMap").part(CONTROL_PLANE).value or CONTROL_SUBNET
    fixed = {vip.owner: vip.address for vip in overcloud.vips if vip.address.address}
    port = overcloud.parameter("DeployedServerPortMap").part("control_virtual_ip")
    for first in port.part("fixed_ips").items()[:1]:
        if first.part("ip_address").address:
            fixed[CONTROL_PLANE_NAME] = first.part("ip_address")
    address = str(fixed[CONTROL_PLANE_NAME].value) if CONTROL_PLANE_NAME in fixed else None
    control = SiteNetwork(
        CONTROL_PLANE, CONTROL_PLANE, (SiteSubnet(CONTROL_SUBNET),), vip=SiteVip(subnet, address)
    )
    networks = {CONTROL_PLANE: control}
    for network in _isolated(overcloud):
        networks[network.name] = _network(overcloud, network, fixed.get(network.name))
    deployment = overcloud.deployment
    found_running = overcloud.has_deployed_servers or bool(
        deployment.value("DeployedServerPortMap")
    )
    roles = tuple(_role(overcloud, role, networks) for role in overcloud.roles)
    return Site(networks, roles, found_running and not deployment.provisioning.runs)


def unfolded(overcloud: Overcloud) -> Iterator[Finding]:
    """What a network has today, and its new entry does not say."""
    for network in _isolated(overcloud):
        settings = [overcloud.parameter(network.name + word).if_set for word in _NOT_FOLDED]
        parts = [network.definition, *(s for _, s in network.definition.part("subnets").entries())]
        settings += (
            each._replace(name=key)
            for part in parts
            for key, each in part.entries()
            if key.startswith("external_resource_")
        )
        yield from _without_a_port(overcloud, network)
        for setting in (each for each in settings if each.value):
            message = f"The new network data for {network.name} does not hold {setting.name}."
            fix = "Take the network data that the undercloud's upgrade exports, with --exports."
            yield INEXACT_CONVERSION.finding(
                setting.locate(value=False), setting.name, message, fix
            )


def _without_a_port(overcloud: Overcloud, network: Network) -> Iterator[Finding]:
    """As behind a load balancer of the site's own."""
    deployment, key = overcloud.deployment, f"OS::TripleO::Network::Ports::{network.name}VipPort"
    port = deployment.registry.resolve(key).location
    if network.definition.part("vip").value and port and port.path.endswith("/noop.yaml"):
        message = (
            f"{network.name} has no virtual IP of its own today, and the new files give it one."
        )
        fix = "If it must have none, take it out of the VIP file and set vip: false."
        yield INEXACT_CONVERSION.finding(deployment.command.position, key, message, fix)


def _isolated(overcloud: Overcloud) -> list[Network]:
    return [network for network in overcloud.networks if network.isolated and network.subnets]


def _network(overcloud: Overcloud, network: Network, fixed: Value | None) -> SiteNetwork:
    vip = None
    if network.definition.part("vip").value:
        holder = network.subnet_holding(fixed.address) if fixed and fixed.address else None
        named = overcloud.parameter("VipSubnetMap").part(network.name).value
        subnet = holder or network.subnet(named) or network.subnets[0]
        vip = SiteVip(subnet.name, str(fixed.value) if fixed else None)
    domain = overcloud.parameter("CloudDomain").value or "localdomain"
    return SiteNetwork(
        network.name,
        network.lower,
        tuple(map(_subnet, network.subnets)),
        None if network.mtu == DEFAULT_MTU else network.mtu,
        vip,
        network.definition.part("service_net_map_replace").value,
        f"{network.name.lower().replace('_', '-')}.{domain}.",
    )


def _subnet(subnet: Subnet) -> SiteSubnet:
    routes = (
        SiteRoute(str(each.part("destination").value), str(each.part("nexthop").value))
        for each in subnet.routes.items()
    )
    return SiteSubnet(
        subnet.name,
        subnet.cidr.value,
        subnet.gateway.value or None,
        subnet.vlan.number or None,
        tuple((str(pool.start), str(pool.end)) for pool in subnet.pools),
        tuple(routes),
    )


def _role(overcloud: Overcloud, role: Role, networks: Mapping[str, SiteNetwork]) -> SiteRole:
    subnets = {CONTROL_PLANE: role.control_plane_subnet}
    for network, subnet in role.subnets.items():
        if subnet and network.name in networks and role.has_port(network):
            subnets[network.name] = subnet.name
    lower = {name: networks[name].name_lower for name in subnets}
    provisioned = reversed(overcloud.deployment.provisioning.nodes)
    machines = {each.hostname: each.name for each in provisioned}
    by_index = {node.number: _host(overcloud, node, lower, machines) for node in role.nodes}
    pattern = role.hostname_format.value
    names = (pattern.replace(INDEX, str(n)) for n in range(max(by_index, default=-1) + 1))
    hosts = (by_index.get(n) or SiteHost(name, name, retired=True) for n, name in enumerate(names))
    routed = (CONTROL_PLANE if n == CONTROL_PLANE_NAME else n for n in role.default_route_networks)
    settings = {key: overcloud.parameter(name).if_set for key, name in _LAYOUT_SETTINGS.items()}
    network_config = {key: each.value or None for key, each in settings.items()}
    # Provisioning takes one text here, and no list. A converted layout holds the whole list.
    domains = overcloud.parameter("DnsSearchDomains").if_set.words()
    network_config["dns_search_domains"] = domains[0].value if len(domains) == 1 else None
    return SiteRole(
        role.name,
        tuple(hosts),
        pattern,
        subnets,
        tuple(name for name in routed if name in subnets),
        baremetal={"network_config": stated(network_config)},
    )


def _host(
    overcloud: Overcloud, node: Node, lower: Mapping[str, str], machines: Mapping[str, str | None]
) -> SiteHost:
    fixed = {name: node.addresses.get(key) for name, key in lower.items()}
    addresses = {name: str(each.value) for name, each in fixed.items() if each and each.address}
    machine = machines.get(node.hostname)
    choice = {"name": machine} if machine else _capabilities(overcloud, node)
    return SiteHost(node.hostname, node.generated_name, addresses, False, choice)


def _capabilities(overcloud: Overcloud, node: Node) -> dict[str, Any]:
    """What ties a host to its machine where no baremetal file names that."""
    capabilities = {
        key.removeprefix("capabilities:"): str(each.value).replace(INDEX, str(node.number))
        for key, each in overcloud.parameter(f"{node.role.name}SchedulerHints").entries()
        if key.startswith("capabilities:")
    }
    return stated({"capabilities": capabilities})

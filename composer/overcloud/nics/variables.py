"""The variables that Ansible has when it renders a node's layout."""

from collections.abc import Mapping
from typing import Any

from composer.base.unknown import unknown
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nodes import Node
from composer.templates.names import CONTROL_PLANE
lazy from composer.deployment.provisioning.records import ProvisionedNode
lazy from composer.overcloud.overcloud import Overcloud

# Keys of the baremetal file's network_config: their variables, and their defaults.
_FROM_BAREMETAL_FILE: Mapping[str, tuple[str, Any]] = {
    "physical_bridge_name": ("neutron_physical_bridge_name", "br-ex"),
    "public_interface_name": ("neutron_public_interface_name", "nic1"),
    "bond_interface_ovs_options": ("bond_interface_ovs_options", "bond_mode=active-backup"),
    "default_route_network": ("default_route_network", [CONTROL_PLANE]),
    "dns_search_domains": ("dns_search_domains", []),
    "networks_skip_config": ("networks_skip_config", []),
    "num_dpdk_interface_rx_queues": ("num_dpdk_interface_rx_queues", 1),
    "role_tags": ("role_tags", []),
}
FROM_PARAMETERS = {
    "neutron_physical_bridge_name": "NeutronPhysicalBridge",
    "neutron_public_interface_name": "NeutronPublicInterface",
    "bond_interface_ovs_options": "BondInterfaceOvsOptions",
    "dns_search_domains": "DnsSearchDomains",
    "tripleo_stack_name": "RootStackName",
    "cloud_domain": "CloudDomain",
}
HOST_VARIABLES = ("inventory_hostname", "inventory_hostname_short", "ansible_hostname")


def at_provisioning(
    overcloud: Overcloud, node: Node, on: Mapping[str, Attachment], provisioned: ProvisionedNode
) -> dict[str, Any]:
    variables = _of_networks(overcloud, node, on, "nexthop")
    variables["networks_lower"][CONTROL_PLANE] = CONTROL_PLANE
    for key, (name, default) in _FROM_BAREMETAL_FILE.items():
        written = provisioned.network_config.get(key)
        variables[name] = written.value if written else default
    return variables


def at_deploy(overcloud: Overcloud, node: Node, on: Mapping[str, Attachment]) -> dict[str, Any]:
    role = node.role
    variables = _of_networks(overcloud, node, on, "next_hop")
    variables.update(
        (name, overcloud.parameter(key).value) for name, key in FROM_PARAMETERS.items()
    )
    if servers := overcloud.parameter("DnsServers").value:
        variables["ctlplane_dns_nameservers"] = servers
    if role.name == "ComputeOvsDpdk":
        queues = overcloud.parameter("NumDpdkInterfaceRxQueues")
        variables["num_dpdk_interface_rx_queues"] = queues.value
    variables.update(
        local_mtu=overcloud.parameter(f"{role.name}LocalMtu").value,
        network_cidrs={f"{a.name}_cidr": a.prefix for a in on.values() if a.lower != CONTROL_PLANE},
        default_route_networks=role.default_route_networks,
        networks_skip_config=role.definition.part("networks_skip_config").value or [],
        role_tags=list(role.tags),
        **{f"fqdn_{lower}": variables[f"{lower}_hostname"] for lower in on},
    )
    extra = overcloud.parameter(f"{role.name}ExtraGroupVars").entries()
    extra += overcloud.parameter("ExtraAnsibleHostVars").part(node.hostname).entries()
    return {**variables, **{name: each.value for name, each in extra}}


def host_routes(attachment: Attachment, next_hop_key: str) -> list[Any]:
    default = {"default": True, next_hop_key: attachment.gateway}
    return [*attachment.routes, default] if attachment.has_default_route else attachment.routes


def _of_networks(
    overcloud: Overcloud, node: Node, on: Mapping[str, Attachment], next_hop_key: str
) -> dict[str, Any]:
    networks = [network for network in overcloud.networks if network.enabled]
    variables: dict[str, Any] = {f"{network.lower}_mtu": network.mtu for network in networks}
    for lower, each in on.items():
        facts = {
            "ip": each.address,
            "hostname": unknown(f"name of {node.hostname} on {lower}"),
            "cidr": each.prefix,
            "gateway_ip": each.gateway,
            "host_routes": host_routes(each, next_hop_key),
            "dns_nameservers": list(each.name_servers),
            "mtu": each.mtu,
            "vlan_id": each.vlan,
        }
        variables.update((f"{lower}_{name}", value) for name, value in facts.items())
    return {
        **variables,
        **dict.fromkeys(HOST_VARIABLES, node.hostname),
        "ctlplane_subnet_cidr": variables.get("ctlplane_cidr"),
        "tripleo_role_name": node.role.name,
        "tripleo_role_networks": list(on),
        "role_networks": [each.name for lower, each in on.items() if lower != CONTROL_PLANE],
        "networks_all": [network.name for network in networks],
        "networks_lower": {network.name: network.lower for network in networks},
    }

"""The Neutron resources that all hosts share."""

from collections.abc import Sequence
from typing import Any

from composer.cluster.model import ClusterNode
from composer.cluster.openstack.plan import ClusterStack
from composer.cluster.openstack.security import BALANCER, EVERY_HOST, SecurityGroupRule
from composer.cluster.openstack.subnets import StackSubnet
from composer.emit.heat_stack.hot import Resources, address_of, parameter, reference, resource


def network(stack: ClusterStack) -> Resources:
    gateway = {"network": parameter("external_network")}
    resources = {
        "network": resource("Neutron::Net"),
        "router": resource("Neutron::Router", external_gateway_info=gateway),
    }
    for subnet in stack.subnets:
        name = _subnet_name(subnet)
        resources[name] = _subnet(subnet)
        resources[f"{name}_route"] = resource(
            "Neutron::RouterInterface", router=reference("router"), subnet=reference(name)
        )
    return resources


def routes(stack: ClusterStack) -> list[str]:
    """What must exist before anything can leave the network."""
    return [f"{_subnet_name(subnet)}_route" for subnet in stack.subnets]


def _subnet_name(subnet: StackSubnet) -> str:
    return f"subnet_ipv{subnet.cidr.version}"


def _subnet(subnet: StackSubnet) -> dict[str, Any]:
    # Under SLAAC an address comes from the port's MAC address, and cannot be chosen.
    mode = "dhcpv6-stateful" if subnet.cidr.version == 6 else None
    return resource(
        "Neutron::Subnet",
        network=reference("network"),
        ip_version=subnet.cidr.version,
        cidr=str(subnet.cidr),
        gateway_ip=str(subnet.gateway),
        allocation_pools=[{"start": str(first), "end": str(last)} for first, last in subnet.pools],
        dns_nameservers=[str(server) for server in subnet.dns_servers],
        ipv6_address_mode=mode,
        ipv6_ra_mode=mode,
    )


def security(stack: ClusterStack) -> Resources:
    """Rules are resources of their own, so that two groups can admit each other."""
    resources = {f"group_{name}": resource("Neutron::SecurityGroup") for name in stack.groups}
    for rule, flows in stack.rules.items():
        # Not a description: Heat would replace a rule to change that, and Neutron refuse the twin.
        resources[_rule_name(rule)] = {**_rule(stack, rule), "metadata": {"for": ", ".join(flows)}}
    return resources


def _rule_name(rule: SecurityGroupRule) -> str:
    """Made of all that the rule does and nothing else, so that an update leaves it alone."""
    peer = rule.peer
    source = f"host_{peer.name}" if isinstance(peer, ClusterNode) else str(peer).replace("/", "_")
    ports = f"_{rule.ports}" if rule.ports else ""
    return f"allow_ipv{rule.family}_{rule.protocol}{ports}_to_{rule.group}_from_{source}"


def _rule(stack: ClusterStack, rule: SecurityGroupRule) -> dict[str, Any]:
    peer = rule.peer
    remote: dict[str, Any] = {"remote_ip_prefix": str(peer)}
    if isinstance(peer, str):
        remote = {"remote_group": reference(f"group_{peer}")}
    elif isinstance(peer, ClusterNode):
        whole = "32" if rule.family == 4 else "128"
        address = address_of(stack, peer, rule.family)
        remote = {"remote_ip_prefix": {"list_join": ["/", [address, whole]]}}
    return resource(
        "Neutron::SecurityGroupRule",
        security_group=reference(f"group_{rule.group}"),
        ethertype=f"IPv{rule.family}",
        protocol=rule.protocol,
        port_range_min=rule.ports and rule.ports.first,
        port_range_max=rule.ports and rule.ports.last,
        **remote,
    )


def reserved_ports(stack: ClusterStack) -> Resources:
    resources = {}
    for each in stack.reserved:
        groups = [EVERY_HOST, BALANCER] if each.is_vacant else [EVERY_HOST]
        resources[f"port_{each.address}"] = port(stack.subnets[:1], each.address, groups)
        if each.floating:
            resources[f"floating_{each.address}"] = floating(stack, each.address)
    return resources


def port(
    subnets: Sequence[StackSubnet],
    address: str | None,
    groups: list[str],
    pairs: tuple[str, ...] = (),
) -> dict[str, Any]:
    fixed: list[dict[str, Any]] = [{"subnet": reference(_subnet_name(each))} for each in subnets]
    if address:
        fixed[0]["ip_address"] = address
    return resource(
        "Neutron::Port",
        network=reference("network"),
        fixed_ips=fixed,
        security_groups=[reference(f"group_{name}") for name in groups],
        allowed_address_pairs=[{"ip_address": pair} for pair in pairs],
    )


def floating(stack: ClusterStack, owner: str) -> dict[str, Any]:
    made = resource(
        "Neutron::FloatingIP",
        floating_network=parameter("external_network"),
        port_id=reference(f"port_{owner}"),
    )
    return {**made, "depends_on": routes(stack)}

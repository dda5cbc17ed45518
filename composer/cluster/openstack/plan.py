"""From a cluster to all that its stack holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from composer.base.errors import refuse_errors
from composer.base.record import Record
from composer.cluster.model import Cluster, ClusterNode
from composer.cluster.openstack.section import OpenStackSection
from composer.cluster.openstack.security import SecurityGroupRule, SecurityGroups
from composer.cluster.openstack.servers import (
    ReservedAddress,
    RoleServers,
    plan_entry,
    plan_reserved,
    plan_servers,
    read_extra_addresses,
)
from composer.cluster.openstack.subnets import StackSubnet, plan_subnets


class ClusterStack(Record):
    settings: Mapping[str, Any]
    # The hosts' own subnet first.
    subnets: Sequence[StackSubnet]
    servers: Sequence[RoleServers]
    reserved: Sequence[ReservedAddress]
    jump: ClusterNode
    floating: Sequence[ClusterNode]
    # The roles in each security group.
    groups: Mapping[str, tuple[str, ...]]
    # Each rule, and the flows that need it.
    rules: Mapping[SecurityGroupRule, Sequence[str]]


def plan_stack(cluster: Cluster) -> ClusterStack:
    """Raises InputError if the cluster, which must have a platform, cannot be built."""
    section = OpenStackSection(cluster)
    section.check()
    extra = read_extra_addresses(cluster, section)
    servers = plan_servers(cluster, section, extra)
    subnets = plan_subnets(cluster, section, (each for ranges in extra.values() for each in ranges))
    if not subnets:
        refuse_errors(section.faults.findings)
    reserved = plan_reserved(cluster, subnets[0].cidr, extra)
    jump, floating = plan_entry(cluster, section, subnets[0].cidr)
    security = SecurityGroups(cluster, section, [subnet.cidr for subnet in subnets])
    security.admit_operators(jump)
    security.admit_flows()
    security.admit_pods()
    security.admit_clients(reserved)
    refuse_errors(section.faults.findings)
    return ClusterStack(
        section.values, subnets, servers, reserved, jump, floating, security.groups, security.rules
    )

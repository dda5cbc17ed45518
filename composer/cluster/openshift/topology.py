"""Which roles make which groups, and whether they make a cluster."""

from composer.base.wording import listed
from composer.cluster import groups
from composer.cluster.faults import Faults
from composer.cluster.groups import CLUSTER_NETWORK, CLUSTER_TOPOLOGY
from composer.cluster.model import Cluster, HostGroup
from composer.spec.openshift import BALANCER, ETCD, INFRA, MASTER, WORKER, OpenShiftRoles


def running(roles: OpenShiftRoles, name: str, *services: str) -> HostGroup:
    return HostGroup(
        name, tuple(role for role, jobs in roles.jobs.items() if jobs.keys() & services)
    )


def find_groups(roles: OpenShiftRoles) -> dict[str, HostGroup]:
    masters, etcd = running(roles, "masters", MASTER), running(roles, "etcd", ETCD)
    found = (
        masters,
        etcd._replace(roles=etcd.roles or masters.roles),
        running(roles, "infra", INFRA),
        running(roles, "workers", WORKER),
        running(roles, "nodes", MASTER, INFRA, WORKER),
        running(roles, "lb", BALANCER),
    )
    return {group.name: group for group in found}


def check_groups(cluster: Cluster, roles: OpenShiftRoles, faults: Faults) -> None:
    groups.require_members(cluster, "masters", MASTER, faults)
    groups.require_members(cluster, "workers", WORKER, faults)
    groups.check_etcd(cluster, None if running(roles, "", ETCD).roles else ETCD, faults)
    groups.check_default_names(cluster, faults)
    for role in groups.member_roles(cluster):
        jobs = roles.jobs[role.name]
        clashes = [service for service in (MASTER, INFRA) if service in jobs]
        if BALANCER in jobs and clashes:
            message = f"{BALANCER} needs the ports that {listed(clashes)} would use on {role.name}."
            fix = "Give the load balancer a role of its own."
            faults.error(CLUSTER_TOPOLOGY, ("roles", role.name), message, fix, at_key=True)
        node = next((n for n in cluster.nodes[role.name] if ":" in (n.address or "")), None)
        if node:
            message = f"{node.name} has an IPv6 address, and OpenShift 3 runs on IPv4 only."
            faults.error(CLUSTER_NETWORK, (*node.path, "address"), message, "Use IPv4.")

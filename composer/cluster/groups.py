"""What any platform asks of its groups of roles."""

from collections.abc import Iterable

from composer.base.addresses import is_dns_name
from composer.base.rule import Rule
from composer.base.wording import counted, listed
from composer.cluster.faults import Faults
from composer.cluster.hosts import HOST_NAME
from composer.cluster.model import Cluster, HostGroup
from composer.spec.model import SpecRole

CLUSTER_TOPOLOGY = Rule(
    "cluster-topology",
    "error",
    "The cluster has no master, no worker, or an even number of etcd members.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      roles:
    -   Controller: {count: 2}
    +   Controller: {count: 3}
    """,
)
CLUSTER_NETWORK = Rule(
    "cluster-network",
    "error",
    "The nodes cannot all reach each other on the chosen network or IP version.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   network: ctrlplane
    +   network: ctlplane
    """,
)


def require_members(cluster: Cluster, name: str, service: str, faults: Faults) -> None:
    group = cluster.groups[name]
    if not cluster.members(group):
        message = f"The cluster has no {name}: no node runs {service}."
        if group.roles:
            fix = f"Give {group.roles[0]} at least one node."
            faults.error(CLUSTER_TOPOLOGY, size_path(cluster, group), message, fix, True)
        else:
            faults.error(CLUSTER_TOPOLOGY, ("roles",), message, "Add it to a role.", True)


def check_etcd(cluster: Cluster, unused_service: str | None, faults: Faults) -> None:
    """`unused_service` would take etcd off the masters."""
    etcd = cluster.groups["etcd"]
    size = len(cluster.members(etcd))
    if size % 2 == 0 and (size or etcd.roles != cluster.groups["masters"].roles):
        message = f"etcd would have {counted(size, 'member')}, and needs an odd number."
        fix = f"Give {listed(etcd.roles)} 1, 3 or 5 nodes in all"
        if unused_service:
            fix += f", or run {unused_service} on a role of its own"
        faults.error(CLUSTER_TOPOLOGY, size_path(cluster, etcd), message, f"{fix}.", True)


def size_path(cluster: Cluster, group: HostGroup) -> tuple[str, ...]:
    role = group.roles[-1]
    written = cluster.spec.source.data["roles"].get(role) or {}
    return ("roles", role, "count" if "count" in written else "hosts")


def member_roles(cluster: Cluster) -> list[SpecRole]:
    """The roles that have nodes in any group."""
    names = {role for group in cluster.groups.values() for role in group.roles}
    return [role for role in cluster.spec.roles if role.name in names and role.nodes]


def check_default_names(cluster: Cluster, faults: Faults) -> None:
    for role in (role for role in member_roles(cluster) if not role.hosts):
        bad = next((n.name for n in cluster.nodes[role.name] if not is_dns_name(n.name)), None)
        if bad is not None:
            message = f"TripleO would name a node {bad}, which Kubernetes refuses."
            fix = "List the role's hosts, with lower-case DNS names."
            faults.error(HOST_NAME, ("roles", role.name), message, fix, at_key=True)


def is_listed(cluster: Cluster, network: str) -> bool:
    """A network that no role lists is ctlplane, or goes by another name in the roles data."""
    return len(off_network(cluster.spec.roles, network)) < len(cluster.spec.roles)


def off_network(roles: Iterable[SpecRole], network: str) -> list[str]:
    """The roles that do not list the network. They write internal_api as InternalApi."""
    wanted = network.replace("_", "")
    return [
        role.name
        for role in roles
        if all(str(name).lower() != wanted for name in role.definition.get("networks") or ())
    ]

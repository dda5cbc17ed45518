"""Which roles are masters, workers and etcd members, and whether they make a cluster."""

from __future__ import annotations

from composer.base.wording import counted, did_you_mean, listed
from composer.cluster.addresses import is_dns_name
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.variables import SECTION, Variables
from composer.cluster.model import Cluster, Group
from composer.spec.model import ResolvedSpec, Role

SERVICES = {
    "masters": "Kubernetes::Master",
    "workers": "Kubernetes::Worker",
    "etcd": "Kubernetes::Etcd",
}


def find_groups(spec: ResolvedSpec) -> dict[str, Group]:
    def running(*services: str) -> tuple[str, ...]:
        return tuple(role.name for role in spec.roles if role.enabled.intersection(services))

    roles = {name: running(service) for name, service in SERVICES.items()}
    roles["etcd"] = roles["etcd"] or roles["masters"]
    roles["nodes"] = running(SERVICES["masters"], SERVICES["workers"])
    return {name: Group(name, members) for name, members in roles.items()}


def check_groups(cluster: Cluster, faults: Faults) -> None:
    for name in ("masters", "workers"):
        group = cluster.groups[name]
        if not cluster.members(group):
            message = f"The cluster has no {name}: no node runs {SERVICES[name]}."
            if group.roles:
                fix = f"Give {group.roles[0]} at least one node."
                faults.error("cluster-topology", _size_path(cluster, group), message, fix, True)
            else:
                faults.error("cluster-topology", ("roles",), message, "Add it to a role.", True)
    etcd = cluster.groups["etcd"]
    size = len(cluster.members(etcd))
    if size % 2 == 0 and (size or etcd.roles != cluster.groups["masters"].roles):
        message = f"etcd would have {counted(size, 'member')}, and needs an odd number."
        fix = f"Give {listed(etcd.roles)} 1, 3 or 5 nodes in all"
        if not any(SERVICES["etcd"] in role.enabled for role in cluster.spec.roles):
            fix += f", or run {SERVICES['etcd']} on a role of its own"
        faults.error("cluster-topology", _size_path(cluster, etcd), message, f"{fix}.", True)


def _size_path(cluster: Cluster, group: Group) -> tuple[str, ...]:
    role = group.roles[-1]
    written = cluster.spec.source.data["roles"].get(role) or {}
    return ("roles", role, "count" if "count" in written else "hosts")


def _member_roles(cluster: Cluster) -> list[Role]:
    names = {*cluster.groups["nodes"].roles, *cluster.groups["etcd"].roles}
    return [role for role in cluster.spec.roles if role.name in names and role.nodes]


def check_default_names(cluster: Cluster, faults: Faults) -> None:
    for role in (role for role in _member_roles(cluster) if not role.hosts):
        bad = next((n.name for n in cluster.nodes[role.name] if not is_dns_name(n.name)), None)
        if bad is not None:
            message = f"TripleO would name a node {bad}, which Kubernetes refuses."
            fix = "List the role's hosts, with lower-case DNS names."
            faults.error("host-name", ("roles", role.name), message, fix, at_key=True)


def check_network(cluster: Cluster, faults: Faults) -> None:
    known, path = cluster.spec.networks, (SECTION, "network")
    if cluster.network not in known:
        fix = did_you_mean(cluster.network, known, f"Name {listed(known, 'or')}.")
        faults.error("cluster-network", path, f"The deploy has no network {cluster.network}.", fix)
        return
    # Roles name networks as InternalApi; a network whose name_lower is unlike that goes unchecked.
    wanted = cluster.network.replace("_", "")
    attached = {
        role.name
        for role in cluster.spec.roles
        if any(str(name).lower() == wanted for name in role.definition.get("networks") or ())
    }
    missing = [role.name for role in _member_roles(cluster) if role.name not in attached]
    if attached and missing:
        message = f"{listed(missing)} would have no address on {cluster.network}."
        faults.error("cluster-network", path, message, "Name a network that all these roles join.")


def settle_family(cluster: Cluster, variables: Variables, faults: Faults) -> None:
    """Makes the cluster IPv6 if its hosts are, and refuses hosts of the other IP version."""
    nodes = [n for role in _member_roles(cluster) for n in cluster.nodes[role.name] if n.address]
    families = [6 if ":" in str(node.address) else 4 for node in nodes]
    if families[:1] == [6]:
        if "ipv6_stack" not in variables.version.defaults:
            message = f"Kubespray {variables.version.tag} cannot deploy on IPv6 addresses."
            fix = "Set kubernetes.kubespray to v2.31.0, or use IPv4."
            faults.error("cluster-network", (*nodes[0].path, "address"), message, fix)
            return
        variables.given.setdefault("ipv4_stack", False)
        variables.given.setdefault("ipv6_stack", True)
    if not variables.families:
        message = "The cluster has neither IPv4 nor IPv6."
        path = variables.path("ipv6_stack", "ipv4_stack")
        faults.error("cluster-network", path, message, "Set ipv6_stack to true.")
        return
    for node, family in zip(nodes, families):
        if family != variables.families[0]:
            message = (
                f"{node.name} has an IPv{family} address, but the nodes would reach each other "
                f"over IPv{variables.families[0]}."
            )
            fix = "Give all hosts IPv4 addresses, or all IPv6 ones with ipv4_stack unset or false."
            faults.error("cluster-network", (*node.path, "address"), message, fix)
            return

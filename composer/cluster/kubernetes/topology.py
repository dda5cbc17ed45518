"""Which roles are masters, workers and etcd members, and whether they make a cluster."""

from composer.base.wording import did_you_mean, listed
from composer.cluster.faults import Faults
from composer.cluster.groups import (
    CLUSTER_NETWORK,
    check_default_names,
    check_etcd,
    is_listed,
    member_roles,
    off_network,
    require_members,
)
from composer.cluster.kubernetes.variables import KubesprayVariables
from composer.cluster.kubernetes.versions import SECTION
from composer.cluster.model import Cluster, HostGroup
from composer.spec.model import ResolvedSpec

SERVICES = {
    "masters": "Kubernetes::Master",
    "workers": "Kubernetes::Worker",
    "etcd": "Kubernetes::Etcd",
}


def find_groups(spec: ResolvedSpec) -> dict[str, HostGroup]:
    def running(*services: str) -> tuple[str, ...]:
        return tuple(role.name for role in spec.roles if role.enabled.intersection(services))

    roles = {name: running(service) for name, service in SERVICES.items()}
    roles["etcd"] = roles["etcd"] or roles["masters"]
    roles["nodes"] = running(SERVICES["masters"], SERVICES["workers"])
    return {name: HostGroup(name, members) for name, members in roles.items()}


def check_groups(cluster: Cluster, faults: Faults) -> None:
    for name in ("masters", "workers"):
        require_members(cluster, name, SERVICES[name], faults)
    apart = any(SERVICES["etcd"] in role.enabled for role in cluster.spec.roles)
    check_etcd(cluster, None if apart else SERVICES["etcd"], faults)
    check_default_names(cluster, faults)


def check_network(cluster: Cluster, faults: Faults) -> None:
    known, path = cluster.spec.networks, (SECTION, "network")
    if cluster.network not in known:
        fix = did_you_mean(cluster.network, known, f"Name {listed(known, 'or')}.")
        faults.error(CLUSTER_NETWORK, path, f"The deploy has no network {cluster.network}.", fix)
        return
    missing = off_network(member_roles(cluster), cluster.network)
    if missing and is_listed(cluster, cluster.network):
        message = f"{listed(missing)} would have no address on {cluster.network}."
        faults.error(CLUSTER_NETWORK, path, message, "Name a network that all these roles join.")


def settle_family(cluster: Cluster, variables: KubesprayVariables, faults: Faults) -> None:
    """Makes the cluster IPv6 if its hosts are, and refuses hosts of the other IP version."""
    nodes = [n for role in member_roles(cluster) for n in cluster.nodes[role.name] if n.address]
    families = [6 if ":" in str(node.address) else 4 for node in nodes]
    if families[:1] == [6]:
        if "ipv6_stack" not in variables.version.defaults:
            message = f"Kubespray {variables.version.tag} cannot deploy on IPv6 addresses."
            fix = "Use IPv4, or nodes that Kubespray v2.31.0 supports."
            faults.error(CLUSTER_NETWORK, (*nodes[0].path, "address"), message, fix)
            return
        variables.given.setdefault("ipv4_stack", False)
        variables.given.setdefault("ipv6_stack", True)
    if not variables.families:
        message = "The cluster has neither IPv4 nor IPv6."
        path = variables.path("ipv6_stack", "ipv4_stack")
        faults.error(CLUSTER_NETWORK, path, message, "Set ipv6_stack to true.")
        return
    for node, family in zip(nodes, families):
        if family != variables.families[0]:
            message = (
                f"{node.name} has an IPv{family} address, but the nodes would reach each other "
                f"over IPv{variables.families[0]}."
            )
            fix = "Give all hosts IPv4 addresses, or all IPv6 ones with ipv4_stack unset or false."
            faults.error(CLUSTER_NETWORK, (*node.path, "address"), message, fix)
            return

"""Every flow of a Kubernetes cluster."""

from collections.abc import Iterator

from composer.cluster.faults import Faults
from composer.cluster.kubernetes.plugins import NodeTraffic, plugin_traffic, plugin_uses_etcd
from composer.cluster.kubernetes.ranges import InnerRanges
from composer.cluster.kubernetes.variables import KUBESPRAY_VARIABLE, KubesprayVariables
from composer.cluster.model import Cidr, Cluster, Flow, HostGroup, PortRange, single_ports
from composer.cluster.site_flows import parse_ports

_NODE_PORTS = "kube_apiserver_node_port_range"
_KUBELET = 10250
_KUBELET_READ_ONLY = 10255


def kubernetes_flows(
    cluster: Cluster, variables: KubesprayVariables, ranges: list[InnerRanges], faults: Faults
) -> tuple[Flow, ...]:
    return (
        *_control_flows(cluster, variables, ranges),
        *_etcd_flows(cluster, variables, ranges),
        *_node_flows(cluster, variables, ranges),
        *_node_port_flows(cluster, variables, faults),
    )


def private_flows(cluster: Cluster, variables: KubesprayVariables) -> list[Flow]:
    """What no rule may open to the world."""
    kubelet = single_ports(_KUBELET, _KUBELET_READ_ONLY)
    return [
        *_etcd_flows(cluster, variables, []),
        Flow("kubelet", cluster.groups["nodes"], "tcp", kubelet),
    ]


def _control_flows(
    cluster: Cluster, variables: KubesprayVariables, ranges: list[InnerRanges]
) -> Iterator[Flow]:
    masters, nodes = cluster.groups["masters"], cluster.groups["nodes"]
    port = variables["kube_apiserver_port"]
    yield Flow(
        "api", masters, "tcp", single_ports(port), path=variables.path("kube_apiserver_port")
    )
    if variables.version.control_ports:
        ports = single_ports(*variables.version.control_ports)
        yield Flow("control plane", masters, "tcp", ports, (nodes, *(r.pods for r in ranges)))
    for balancer in (balancer for balancer in cluster.balancers if balancer.address):
        for group in (masters, cluster.groups["workers"], cluster.groups["etcd"]):
            if any(node.address == balancer.address for node in cluster.members(group)):
                path = variables.path("loadbalancer_apiserver")
                yield Flow(
                    "api load balancer", group, "tcp", single_ports(balancer.port), path=path
                )
                break


def _etcd_flows(
    cluster: Cluster, variables: KubesprayVariables, ranges: list[InnerRanges]
) -> Iterator[Flow]:
    etcd, nodes = cluster.groups["etcd"], cluster.groups["nodes"]
    client_ports, peer_ports = [2379], [2380]
    if variables["etcd_events_cluster_enabled"] and variables.version.events_port:
        client_ports.append(variables.version.events_port)
        peer_ports.append(2382)
    clients = nodes if plugin_uses_etcd(variables) else cluster.groups["masters"]
    sources = (clients,) if set(etcd.roles) <= set(clients.roles) else (clients, etcd)
    yield Flow("etcd clients", etcd, "tcp", single_ports(*client_ports), sources)
    yield Flow("etcd peers", etcd, "tcp", single_ports(*peer_ports), (etcd,))
    if variables["etcd_metrics_port"]:
        ports = single_ports(variables["etcd_metrics_port"])
        yield Flow("etcd metrics", etcd, "tcp", ports, (nodes, *(r.pods for r in ranges)))


def _node_flows(
    cluster: Cluster, variables: KubesprayVariables, ranges: list[InnerRanges]
) -> Iterator[Flow]:
    nodes = cluster.groups["nodes"]
    # A pod keeps its own address when it talks to the node that it runs on.
    pods = tuple(family.pods for family in ranges)
    traffic = [
        NodeTraffic("kubelet", "tcp", (_KUBELET,), from_pods=True),
        *plugin_traffic(variables),
    ]
    if variables["metallb_enabled"]:
        port = variables["metallb_memberlist_port"]
        traffic += [NodeTraffic(f"metallb {kind}", kind, (port,)) for kind in ("tcp", "udp")]
    for name, protocol, ports, from_pods, untracked in traffic:
        sources: tuple[HostGroup | Cidr, ...] = (nodes, *pods) if from_pods else (nodes,)
        yield Flow(name, nodes, protocol, single_ports(*ports), sources, untracked=untracked)
    if variables["enable_nodelocaldns"] and pods:
        for protocol in ("tcp", "udp"):
            yield Flow(
                f"dns cache {protocol}", nodes, protocol, single_ports(53), pods, untracked=True
            )
    if variables["kube_proxy_mode"] == "ipvs":
        # IPVS makes service addresses local, so packets for them pass the node's input filter.
        for family, (pod_range, service_range) in zip(variables.families, ranges):
            for protocol in ("tcp", "udp"):
                name = f"ipv{family} services {protocol}"
                every_port = (PortRange(1, 65535),)
                yield Flow(name, nodes, protocol, every_port, (pod_range,), service_range)


def _node_port_flows(
    cluster: Cluster, variables: KubesprayVariables, faults: Faults
) -> Iterator[Flow]:
    ports, path = parse_ports(variables[_NODE_PORTS]), variables.path(_NODE_PORTS)
    if ports is None:
        message = f"{variables[_NODE_PORTS]} is not a range of ports."
        faults.error(KUBESPRAY_VARIABLE, path, message, "Write a rising range up to 65535.")
        return
    for protocol in ("tcp", "udp"):
        yield Flow(f"node ports {protocol}", cluster.groups["nodes"], protocol, (ports,), path=path)

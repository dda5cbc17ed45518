"""Every flow of an OpenShift cluster. Only those into the API and the routers are public."""

from collections.abc import Iterator

from composer.cluster.exposure import PLUGIN_PORTS
from composer.cluster.faults import Faults
from composer.cluster.model import Cidr, Cluster, Flow, HostGroup, PortRange, single_ports
from composer.cluster.openshift.front import ROUTER_PORTS, ApiFrontend
from composer.cluster.openshift.section import OPENSHIFT_VARIABLE, OpenShiftSection
from composer.cluster.openshift.storage import APPLICATIONS, REGISTRY
from composer.cluster.site_flows import parse_ports

STORAGE_NETWORK = "storage"

_SDN = "openshift_use_openshift_sdn"
_NODE_PORTS = "openshift_node_port_range"
_VXLAN = 4789


def has_known_ports(section: OpenShiftSection) -> bool:
    return bool(section.value(_SDN))


def entrance_flows(
    cluster: Cluster, section: OpenShiftSection, front: ApiFrontend
) -> Iterator[Flow]:
    groups, path = cluster.groups, section.path("openshift_master_api_port")
    api, routers = single_ports(front.port), single_ports(*ROUTER_PORTS.values())
    behind = (groups["lb"], *_inside(cluster))
    if front.hosts:
        yield Flow("balanced api", groups["lb"], "tcp", api, path=path)
        yield Flow("balanced routers", groups["lb"], "tcp", routers)
    yield Flow("api", groups["masters"], "tcp", api, behind if front.hosts else (), path=path)
    yield Flow("routers", groups["infra"], "tcp", routers, behind if front.takes_routers else ())


def private_flows(
    cluster: Cluster, section: OpenShiftSection, front: ApiFrontend
) -> Iterator[Flow]:
    """What no rule may open to the world."""
    masters, etcd, nodes = (cluster.groups[name] for name in ("masters", "etcd", "nodes"))
    inside = _inside(cluster)
    # Other network plugins keep their data in the cluster's etcd.
    readers = masters if has_known_ports(section) else nodes
    clients = (readers,) if set(etcd.roles) <= set(readers.roles) else (readers, etcd)
    yield Flow("etcd clients", etcd, "tcp", single_ports(2379), clients)
    yield Flow("etcd peers", etcd, "tcp", single_ports(2380), (etcd,))
    controllers = single_ports(section.value("openshift_master_controllers_port"))
    yield Flow("controllers", masters, "tcp", controllers, inside)
    dns = single_ports(section.value("openshift_master_dns_port"))
    for protocol in ("tcp", "udp"):
        yield Flow(f"dns {protocol}", masters, protocol, dns, inside)
    yield Flow("kubelet", nodes, "tcp", single_ports(10250), inside)
    if has_known_ports(section):
        vxlan = single_ports(section.value("openshift_sdn_vxlan_port") or _VXLAN)
        yield Flow("vxlan", nodes, "udp", vxlan, (nodes,))
    if front.pacemaker:
        yield Flow("pcsd", masters, "tcp", single_ports(2224), (masters,))
        yield Flow("corosync", masters, "udp", (PortRange(5404, 5405),), (masters,))
    bricks = PortRange(49152, section.version.last_brick_port)
    ports = (*single_ports(111, 2222, 3260, 24007, 24008, 24010), bricks)
    also_on = tuple(name for name in cluster.spec.networks if name == STORAGE_NETWORK)
    for name in (name for name in (APPLICATIONS, REGISTRY) if name in cluster.groups):
        yield Flow(name, cluster.groups[name], "tcp", ports, inside, also_on=also_on)


def node_flows(cluster: Cluster, section: OpenShiftSection, faults: Faults) -> Iterator[Flow]:
    """What only the cluster needs, but a site may open further."""
    version, nodes, inside = section.version, cluster.groups["nodes"], _inside(cluster)
    # Pods ask the dnsmasq of the node that they run on.
    for protocol in ("tcp", "udp") if cluster.inner_ranges else ():
        yield Flow(f"pod dns {protocol}", nodes, protocol, single_ports(53), inside[1:])
    if version.node_monitoring:
        ports = tuple(PortRange(*span) for span in version.node_monitoring)
        yield Flow("node metrics", nodes, "tcp", ports, inside)
    if version.router_monitoring:
        ports = single_ports(*version.router_monitoring)
        yield Flow("router metrics", cluster.groups["infra"], "tcp", ports, inside)
    if section.value("openshift_use_crio"):
        yield Flow("cri-o streams", nodes, "tcp", single_ports(10010), (nodes,))
    if not has_known_ports(section):
        message = "compose-env opens no ports for a pod network other than OpenShift's own."
        faults.warn(PLUGIN_PORTS, section.path(_SDN), message, "Open them under firewall.")
    if (text := section.value(_NODE_PORTS)) is None:
        return
    if span := parse_ports(text):
        for protocol in ("tcp", "udp"):
            yield Flow(f"node ports {protocol}", nodes, protocol, (span,), inside)
    else:
        message, fix = f"{text} is not a range of ports.", "Write a rising range up to 65535."
        faults.error(OPENSHIFT_VARIABLE, section.path(_NODE_PORTS), message, fix)


def _inside(cluster: Cluster) -> tuple[HostGroup | Cidr, ...]:
    # A pod keeps its own address when it talks to the node that it runs on.
    return (cluster.groups["nodes"], *cluster.inner_ranges[:1])

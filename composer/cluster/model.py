"""A resolved spec as hosts and the traffic between them, whatever platform runs on them."""

from collections.abc import Mapping
from typing import Any, Literal

from composer.base.findings import Finding
from composer.base.record import Record
from composer.spec.model import ResolvedSpec
from composer.templates.names import CONTROL_PLANE
lazy from composer.cluster.openshift.model import OpenShiftCluster


class ClusterNode(Record):
    name: str
    address: str | None
    role: str
    # Where the spec gives it: its entry in `hosts`, else its role.
    path: tuple[Any, ...]


class HostGroup(Record):
    """The roles that do one job, such as `masters`."""

    name: str
    roles: tuple[str, ...]


class Cidr(Record):
    cidr: str
    # What the range is, such as `pods`; empty if the spec just wrote it.
    label: str = ""


class DeployNetwork(Record):
    """A network of the deployment. Only the deploy knows its ranges."""

    name_lower: str


class PortRange(Record):
    first: int
    last: int

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


def single_ports(*numbers: int) -> tuple[PortRange, ...]:
    return tuple(PortRange(number, number) for number in numbers)


class Flow(Record):
    """Traffic that a group must accept."""

    name: str
    target: HostGroup
    # A name from protocols.NAMES, else the protocol's number.
    protocol: str
    ports: tuple[PortRange, ...]
    # None at all means anywhere.
    sources: tuple[HostGroup | Cidr | DeployNetwork, ...] = ()
    # Only for packets addressed to this range.
    destination: Cidr | None = None
    # The setting that decides the ports.
    path: tuple[Any, ...] = ()
    # Deploy networks besides the cluster's own over which the source groups connect.
    also_on: tuple[str, ...] = ()
    # Whether the platform keeps these packets from connection tracking, so that none is "new".
    untracked: bool = False

    @property
    def public(self) -> bool:
        ranges = (source.cidr for source in self.sources if isinstance(source, Cidr))
        return not self.sources or any(cidr.endswith("/0") for cidr in ranges)

    def opens(self, protocol: str, port: int) -> bool:
        return protocol == self.protocol and any(a <= port <= b for a, b in self.ports)


class LoadBalancer(Record):
    """A TCP load balancer in front of some nodes."""

    name: str
    # None means every address of its host.
    address: str | None
    port: int
    servers: tuple[ClusterNode, ...]
    server_port: int
    # Answers 200 over TLS without credentials; if there is none, a connection is the check.
    health_path: str | None
    algorithm: Literal["leastconn", "source"] = "leastconn"


class VirtualAddress(Record):
    """An address that moves between the hosts of a group."""

    address: str
    holders: HostGroup
    # Whether clients outside the cluster connect to it.
    public: bool
    path: tuple[Any, ...]


class GlusterDisks(Record):
    """The empty devices that each host of a role must have."""

    devices: tuple[str, ...]
    path: tuple[Any, ...]


class ApiAccess(Record):
    """How some nodes reach the platform's API."""

    who: str
    nodes: tuple[ClusterNode, ...]
    url: str
    how: str


class KubesprayRun(Record):
    """What a run of Kubespray is given."""

    version: str
    variables: Mapping[str, Any]
    # Our group names, and Kubespray's.
    group_names: Mapping[str, str]
    # The host variable that takes a node's address.
    address_variable: str
    # By role name: the variables of its hosts alone.
    role_variables: Mapping[str, Mapping[str, Any]]
    # TripleO's own parameters, set so that a deploy does not undo Kubespray's work.
    parameters: Mapping[str, Any]
    # Whether a password is written out among the variables.
    holds_secret: bool

    @property
    def all_variables(self) -> list[Mapping[str, Any]]:
        return [self.variables, *self.role_variables.values()]


class Cluster(Record):
    spec: ResolvedSpec
    # By role name, in the spec's order.
    nodes: Mapping[str, tuple[ClusterNode, ...]]
    # The spec's own `firewall` rules.
    site_flows: tuple[Flow, ...]
    # The rest is filled in by a platform.
    platform: str = ""
    # What a reader of the summary should know about it.
    remarks: tuple[str, ...] = ()
    groups: Mapping[str, HostGroup] = {}
    # The deploy network on which the groups reach each other.
    network: str = CONTROL_PLANE
    platform_flows: tuple[Flow, ...] = ()
    balancers: tuple[LoadBalancer, ...] = ()
    access: tuple[ApiAccess, ...] = ()
    kubespray: KubesprayRun | None = None
    openshift: OpenShiftCluster | None = None
    # Why TripleO cannot deploy it. The outputs that stand alone are not affected.
    undeployable: tuple[Finding, ...] = ()
    # The groups to whose own addresses outside clients connect. None stands for the masters,
    # unless there is a balancer.
    entrances: tuple[HostGroup, ...] | None = None
    virtual_addresses: tuple[VirtualAddress, ...] = ()
    # By role name.
    disks: Mapping[str, GlusterDisks] = {}
    # The ranges of pods and services, which the hosts' network must keep clear of.
    inner_ranges: tuple[Cidr, ...] = ()
    # The pod ranges whose packets travel between the `nodes` with no tunnel around them.
    routed_ranges: tuple[Cidr, ...] = ()

    @property
    def flows(self) -> tuple[Flow, ...]:
        return self.platform_flows + self.site_flows

    @property
    def all_nodes(self) -> tuple[ClusterNode, ...]:
        return tuple(node for nodes in self.nodes.values() for node in nodes)

    def members(self, group: HostGroup) -> tuple[ClusterNode, ...]:
        return tuple(node for role in group.roles for node in self.nodes[role])

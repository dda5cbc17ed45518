"""A cluster's flows as Neutron security groups.

There is a group for each job and not for each role, since a project may have only ten by default.
"""

import ipaddress
import zlib
from collections.abc import Iterable, Iterator, Sequence

from composer.base.addresses import Range
from composer.base.record import Record
from composer.cluster.model import (
    Cidr,
    Cluster,
    ClusterNode,
    DeployNetwork,
    Flow,
    HostGroup,
    PortRange,
    single_ports,
)
from composer.cluster.openstack.section import SECTION, OpenStackSection
from composer.cluster.openstack.servers import ReservedAddress
from composer.cluster.openstack.subnets import balancer_addresses
from composer.site.pools import gaps

EVERY_HOST = "cluster"
BALANCER = "balancer"

_ANYWHERE = (ipaddress.ip_network("0.0.0.0/0"), ipaddress.ip_network("::/0"))
_ICMP6 = "ipv6-icmp"
# Neutron refuses these in a rule for IPv4.
_IPV6_ONLY = ("41", "43", "44", _ICMP6, "59", "60")
_LAST_PORT = 65535

# A security group's name, a range, or one host.
type Peer = str | Range | ClusterNode


class SecurityGroupRule(Record):
    group: str
    family: int
    protocol: str
    ports: PortRange | None
    peer: Peer


class SecurityGroups:
    def __init__(
        self, cluster: Cluster, section: OpenStackSection, subnets: Sequence[Range]
    ) -> None:
        self._cluster, self._section, self._subnets = cluster, section, subnets
        self._routed = [ipaddress.ip_network(pods.cidr) for pods in cluster.routed_ranges]
        self._clients = self._read_clients()
        # The roles in each security group.
        self.groups: dict[str, tuple[str, ...]] = {EVERY_HOST: self._manned(cluster.nodes)}
        # Each rule, and the flows that need it. Neutron refuses the same rule twice.
        self.rules: dict[SecurityGroupRule, list[str]] = {}

    def admit_operators(self, jump: ClusterNode) -> None:
        sources = self._section.ranges("ssh_sources")
        family = self._subnets[0].version
        if sources and not any(source.version == family for source in sources):
            message = f"The hosts are reached over IPv{family}, and none of these sources is."
            self._section.refuse((SECTION, "ssh_sources"), message, "Add one that is.")
        self._allow("ssh", EVERY_HOST, "tcp", single_ports(22), [*sources, jump])
        self._allow("ping", EVERY_HOST, "icmp", (), [*sources, *self._subnets])

    def admit_flows(self) -> None:
        # A flow with a destination is for packets that stay on their host, and Neutron, which
        # cannot match a destination, would open its ports to all of them.
        for flow in (flow for flow in self._cluster.flows if not flow.destination):
            if self._manned(flow.target.roles):
                group = self._group(flow.target)
                self._allow(flow.name, group, flow.protocol, flow.ports, list(self._peers(flow)))

    def admit_clients(self, reserved: Iterable[ReservedAddress]) -> None:
        for each in (each for each in reserved if each.ports):
            group = self._group(HostGroup(BALANCER if each.is_vacant else "", each.holders))
            self._allow("load balancer", group, "tcp", single_ports(*each.ports), self._clients)

    def admit_pods(self) -> None:
        """Without a tunnel, whatever is sent to a pod passes the security groups of its node."""
        if not self._routed:
            return
        nodes = self._cluster.groups["nodes"]
        peers: list[Peer] = [self._group(nodes), *self._routed]
        private = [flow for flow in self._cluster.platform_flows if self._shuts_out_pods(flow)]
        by_shut: dict[tuple[Flow, ...], list[str]] = {}
        for role in self._manned(nodes.roles):
            shut = tuple(flow for flow in private if role in flow.target.roles)
            by_shut.setdefault(shut, []).append(role)
        for shut, roles in by_shut.items():
            group = self._group(HostGroup("", tuple(roles)))
            for protocol in ("tcp", "udp", "sctp"):
                held = [ports for flow in shut if flow.protocol == protocol for ports in flow.ports]
                self._allow("pods", group, protocol, tuple(_all_but(held)), peers)
            self._allow("pods", group, "icmp", (), peers)

    def _shuts_out_pods(self, flow: Flow) -> bool:
        only_hosts = all(isinstance(source, HostGroup) for source in flow.sources)
        return only_hosts and not flow.public and flow.target != self._cluster.groups["nodes"]

    def _read_clients(self) -> list[Range]:
        """What stands for anywhere."""
        stated = self._section.ranges("public_sources")
        if not stated:
            return list(_ANYWHERE)
        balancers = map(ipaddress.ip_network, balancer_addresses(self._cluster))
        outside = [each for each in balancers if not any(each[0] in own for own in self._subnets)]
        return [*stated, *self._subnets, *self._routed, *outside]

    def _peers(self, flow: Flow) -> Iterator[Peer]:
        if not flow.sources:
            yield from self._clients
        for source in flow.sources:
            if isinstance(source, Cidr):
                yield ipaddress.ip_network(source.cidr)
            elif isinstance(source, DeployNetwork):
                # The stack's one network does the work of all those of a deploy.
                yield from self._subnets
            elif self._routed and self._shuts_out_pods(flow):
                # To Neutron a group includes its ports' address pairs, and so every pod.
                yield from self._cluster.members(source)
            elif self._manned(source.roles):
                yield self._group(source)

    def _manned(self, roles: Iterable[str]) -> tuple[str, ...]:
        return tuple(role for role in roles if self._cluster.nodes[role])

    def _group(self, group: HostGroup) -> str:
        """The name of the security group for these roles, which is made if there is none."""
        roles = self._manned(group.roles)
        name = group.name.replace(" ", "-")
        if not name or self.groups.get(name, roles) != roles:
            alike = (known for known, members in self.groups.items() if members == roles)
            more = f"-{zlib.crc32(' '.join(roles).encode()):08x}" if len(roles) > 1 else ""
            name = next(alike, f"role-{roles[0]}{more}")
        self.groups[name] = roles
        return name

    def _allow(
        self,
        flow: str,
        group: str,
        protocol: str,
        ports: Sequence[PortRange],
        peers: Sequence[Peer],
    ) -> None:
        # No range and the full range are the same rule to Neutron.
        spans = [None if span == (1, _LAST_PORT) else span for span in ports] or [None]
        for family in (subnet.version for subnet in self._subnets):
            name = _ICMP6 if protocol == "58" or (protocol, family) == ("icmp", 6) else protocol
            if family == 4 and name in _IPV6_ONLY:
                continue
            for peer in filter(None, (self._in_family(peer, family) for peer in peers)):
                for span in spans:
                    flows = self.rules.setdefault(
                        SecurityGroupRule(group, family, name, span, peer), []
                    )
                    flows += [] if flow in flows else [flow]

    def _in_family(self, peer: Peer, family: int) -> Peer | None:
        if isinstance(peer, ClusterNode):
            fixed = peer.address if family == self._subnets[0].version else None
            return ipaddress.ip_network(fixed) if fixed else peer
        return peer if isinstance(peer, str) or peer.version == family else None


def _all_but(held: list[PortRange]) -> Iterator[PortRange]:
    taken = (range(first, last + 1) for first, last in held)
    return (PortRange(gap[0], gap[-1]) for gap in gaps(range(1, _LAST_PORT + 1), taken))

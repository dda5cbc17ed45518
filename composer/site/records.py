"""What the writers of network data, provisioning files and NIC layouts take."""

from collections.abc import Mapping
from typing import Any, Literal

from composer.base.record import Record
from composer.templates.names import CONTROL_PLANE


class SiteRoute(Record):
    destination: str
    nexthop: str


class SiteSubnet(Record):
    # Neutron's name for it.
    name: str
    # None if only the undercloud, or another file, knows it.
    cidr: str | None = None
    gateway: str | None = None
    vlan: int | None = None
    # First and last addresses.
    pools: tuple[tuple[str, str], ...] = ()
    routes: tuple[SiteRoute, ...] = ()
    leaf: str | None = None
    name_servers: tuple[str, ...] = ()

    @property
    def is_ipv6(self) -> bool:
        return ":" in (self.cidr or "")


class SiteVip(Record):
    subnet: str
    # None leaves it to the pool.
    address: str | None = None
    # More keys for its entry in the VIP file.
    port: Mapping[str, str] = {}


class SiteNetwork(Record):
    name: str
    name_lower: str
    # The first is the one that a role has unless it lies in a leaf.
    subnets: tuple[SiteSubnet, ...]
    mtu: int | None = None
    vip: SiteVip | None = None
    # The stock network whose services it carries under another `name_lower`.
    replaces: str | None = None
    dns_domain: str | None = None

    def subnet(self, name: str) -> SiteSubnet:
        return next(subnet for subnet in self.subnets if subnet.name == name)


class SiteNic(Record):
    """One or more NICs that act as one, and the networks that they carry."""

    kind: Literal["interface", "linux_bond", "ovs_bond", "dpdk", "sriov"]
    devices: tuple[str, ...]
    # By name. All but `untagged` are VLANs.
    networks: tuple[str, ...] = ()
    untagged: str | None = None
    bridge: str | None = None
    # A bond's name and options.
    name: str | None = None
    options: str | None = None
    # Neutron's name for the physical network behind the bridge or the virtual functions.
    physnet: str | None = None
    mtu: int | None = None
    virtual_functions: int | None = None
    rx_queues: int | None = None


class SiteHost(Record):
    name: str
    # The name that the templates give its index.
    default_name: str
    # Fixed ones, by network name.
    addresses: Mapping[str, str] = {}
    # It keeps its index, so that the hosts after it keep theirs.
    retired: bool = False
    # More keys for its instance in the baremetal file.
    baremetal: Mapping[str, Any] = {}


class SiteRole(Record):
    name: str
    # One for each index.
    hosts: tuple[SiteHost, ...]
    hostname_format: str
    # Subnet names by network name, the control plane first.
    subnets: Mapping[str, str]
    # Network names.
    default_route: tuple[str, ...] = (CONTROL_PLANE,)
    nics: tuple[SiteNic, ...] = ()
    # More keys for its defaults in the baremetal file, and its `ansible_playbooks`.
    baremetal: Mapping[str, Any] = {}

    @property
    def live_hosts(self) -> list[SiteHost]:
        return [host for host in self.hosts if not host.retired]


class Site(Record):
    # By name, the control plane first.
    networks: Mapping[str, SiteNetwork]
    roles: tuple[SiteRole, ...]
    preprovisioned: bool = False

    @property
    def control_plane(self) -> SiteNetwork:
        return self.networks[CONTROL_PLANE]

    @property
    def isolated(self) -> list[SiteNetwork]:
        return [network for name, network in self.networks.items() if name != CONTROL_PLANE]

    def subnet_of(self, role: SiteRole, network: str) -> SiteSubnet:
        return self.networks[network].subnet(role.subnets[network])

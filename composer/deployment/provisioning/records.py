"""What provisioning makes: networks, virtual IPs, nodes and their ports."""

from collections.abc import Mapping, Sequence

from composer.base.document import Source
from composer.base.record import Record
from composer.deployment.place import Place, Placed
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME, vip_port_type
lazy from composer.base.addresses import Range

BAREMETAL_FLAG = "--baremetal-deployment"
# What each of the three environments holds, in the client's order.
OUTPUTS = ("networks", "vips", "nodes")
UNPROTECTED_FLAG = "--disable-protected-resource-types"
NODE_PORT = "OS::TripleO::DeployedServer::ControlPlanePort"
VIP_PORT = vip_port_type(CONTROL_PLANE_NAME)


class ProvisionedSubnet(Record):
    name: str
    cidr: Range
    gateway: str | None = None
    vlan: int = 1
    # Maps with a destination and a nexthop, and maps with a start and an end.
    routes: Sequence[Mapping[str, str]] = ()
    pools: Sequence[Mapping[str, str]] = ()
    # None on the control plane, whose subnets come from undercloud.conf.
    place: Place | None = None


class ProvisionedNetwork(Record):
    name: str
    name_lower: str
    mtu: int
    dns_domain: str
    subnets: Mapping[str, ProvisionedSubnet]
    # False if it may have subnets that were not read.
    whole: bool
    # None for the control plane.
    entry: Placed | None = None


class Port(Record):
    """A node's or a virtual IP's place on one network."""

    # The network's lower name.
    network: str
    # The fixed address, or an unknown for one from a pool.
    address: str
    fixed: bool
    # None if it cannot be told, or there is none that fits.
    subnet: ProvisionedSubnet | None
    # As written: under the instance, under the role's defaults, or in the VIP file.
    entry: Placed

    @property
    def place(self) -> Place:
        return self.entry.place

    @property
    def address_place(self) -> Place:
        written = self.entry.entries()
        return self.place.inside("fixed_ip" if "fixed_ip" in written else "ip_address")

    @property
    def vif(self) -> bool:
        """Whether Ironic attaches it."""
        return bool(self.entry.part("vif").value)


class ProvisionedNode(Record):
    hostname: str
    # What the role's format gives at `index`, its place in the role's resource group.
    generated_name: str
    index: int  # type: ignore[assignment]
    role: str
    ports: Mapping[str, Port]
    # Each key of the instance and of its network_config, with the role's defaults filled in.
    settings: Mapping[str, Placed]
    network_config: Mapping[str, Placed]
    # Its entry under `instances`, or else the role's count.
    place: Place

    @property
    def name(self) -> str | None:
        """The Ironic node that it asks for."""
        name = self.settings.get("name")
        return name.value if name and isinstance(name.value, str) else None

    @property
    def managed(self) -> bool:
        return "managed" not in self.settings or self.settings["managed"].value is not False

    @property
    def hostname_place(self) -> Place:
        written = self.settings.get("hostname") or self.settings.get("name")
        return written.place if written else self.place


class ProvisionedRole(Record):
    name: str
    hostname_format: str
    nodes: Sequence[ProvisionedNode]
    # Those with `provisioned: false`.
    removed: Sequence[ProvisionedNode]
    entry: Placed

    @property
    def count(self) -> int:  # type: ignore[override]
        return len(self.nodes)

    @property
    def count_is_known(self) -> bool:
        """False if it is malformed, and the nodes are only a guess."""
        return "count" not in self.entry.entries() or is_count(self.entry.part("count").value)

    @property
    def place(self) -> Place:
        return self.entry.place


def is_count(value: object) -> bool:
    return type(value) is int and value >= 0


class Provisioning(Record):
    # Whether the command provisions: only -b makes it, whatever else it names.
    runs: bool = False
    baremetal: Source | None = None
    vip_data: Source | None = None
    roles: Sequence[ProvisionedRole] = ()
    vips: Mapping[str, Port] = {}
    # By lower name, without the control plane.
    networks: Mapping[str, ProvisionedNetwork] = {}
    control_plane: ProvisionedNetwork | None = None
    # Whether the network data is in version 2, without which only nodes are provisioned.
    makes_networks: bool = False
    # False if a file that it needs could not be read.
    readable: bool = True
    # Those of OUTPUTS that an earlier run wrote, and that the command passes as absent files.
    earlier: tuple[str, ...] = ()

    @property
    def nodes(self) -> list[ProvisionedNode]:
        return [node for role in self.roles for node in role.nodes]

    def gives(self, output: str) -> bool:
        """Whether the deploy gets that one of OUTPUTS, from this run or from an earlier one."""
        return self.runs or output in self.earlier

    def network(self, name: str) -> ProvisionedNetwork | None:
        return self.control_plane if name == CONTROL_PLANE else self.networks.get(name)

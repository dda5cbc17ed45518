"""A NIC layout and its devices, whether it came from a Heat template or from Jinja."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from composer.base.findings import Position
from composer.base.record import Record
from composer.base.scalars import TRUE_WORDS
from composer.base.unknown import unknown
from composer.base.yaml_builder import RepeatedKey
from composer.overcloud.value import Value
lazy from composer.overcloud.nics.attachments import Attachment
lazy from composer.overcloud.nics.stock import StockLayout
lazy from composer.overcloud.nodes import Node

# At provisioning the values come from Neutron, and at deploy time from Heat.
type Phase = Literal["provisioning", "deploy"]
BRIDGES = ("ovs_bridge", "ovs_user_bridge", "linux_bridge")
NICS = ("interface", "sriov_pf", "sriov_vf", "ib_interface")
BONDS = ("linux_bond", "linux_team", "ovs_bond", "ovs_dpdk_bond")
# Stands for the Jinja that a Heat layout leaves in its result.
LEFT_TO_ANSIBLE = unknown("what Ansible renders here")


class Device:
    """An entry of network_config, or of an entry's members."""

    def __init__(self, entry: Value, parent: Device | None) -> None:
        self.entry = entry
        self.parent = parent
        self.type = str(entry.part("type").value)
        self.members = devices_in(entry.part("members"), self)

    def __getitem__(self, key: str) -> Value:
        return self.entry.part(key)

    def __str__(self) -> str:
        return self.name

    @functools.cached_property
    def name(self) -> str:
        if self.type == "vlan":
            return f"vlan{self['vlan_id'].value}"
        if self.type == "sriov_vf":
            return f"{self['device'].value}_{self['vfid'].value}"
        return str(self["name"].value or self.type)

    def number(self, key: str) -> int | None:
        return self[key].number

    @property
    def addresses(self) -> list[Value]:
        return [each.part("ip_netmask") for each in self["addresses"].items()]

    def walk(self) -> Iterator[Device]:
        yield self
        for member in self.members:
            yield from member.walk()


def devices_in(entries: Value, parent: Device | None = None) -> list[Device]:
    return [Device(entry, parent) for entry in entries.items() if isinstance(entry.value, dict)]


def is_true(value: Value) -> bool:
    return str(value.value).lower() in TRUE_WORDS


class Obstacle(Record):
    """Why a layout could not be worked out."""

    # broken: the deploy fails on it. undecided: it needs what only the deploy knows.
    # doubtful: it fails unless Ansible has a variable that no file here gives.
    kind: Literal["missing", "broken", "doubtful", "undecided"]
    position: Position
    message: str
    fix: str
    # The variable that is undefined, if that is the cause.
    variable: str = ""


class Content(Record):
    """What came of reading a layout. With neither entries nor an obstacle, it sets nothing up."""

    entries: Value | None = None
    obstacle: Obstacle | None = None
    repeated_keys: Sequence[RepeatedKey] = ()
    # The settings whose texts it took in, so that a fault in such a text lies at its setting.
    settings: Sequence[Value] = ()
    # Whether it asks which node it is on, so that a role's nodes cannot share it.
    by_node: bool = False
    # Where a Jinja layout lies here.
    file: str | None = None
    # What would come of it once the obstacle is mended, so that one run tells of the next fault.
    mended: Content | None = None

    def with_mended(self) -> list[Content]:
        return [self, *(self.mended.with_mended() if self.mended else ())]


class NicLayout:
    def __init__(
        self,
        node: Node,
        phase: Phase,
        named_by: Value,
        attachments: Mapping[str, Attachment],
        content: Content,
        stock: StockLayout | None,
        variables: Mapping[str, Any],
    ) -> None:
        self.node = node
        self.role = node.role
        self.phase = phase
        # The parameter, mapping or key of the baremetal file that names it.
        self.named_by = named_by
        self.name = str(named_by.value)
        # The node's place on each of its networks, by the network's lower-case name.
        self.attachments = attachments
        self.content = content
        # What is known of it, if it is one of TripleO's own.
        self.stock = stock
        self.file = content.file
        self.physical_bridge = str(variables.get("neutron_physical_bridge_name") or "br-ex")
        self.skipped_networks = variables.get("networks_skip_config") or ()
        # False for one that the parameters name, on a node that provisioning has set up already.
        self.is_applied = True

    @functools.cached_property
    def devices(self) -> list[Device]:
        """All of them, members too. None if the layout could not be read."""
        entries = self.content.entries
        return [each for top in (devices_in(entries) if entries else ()) for each in top.walk()]

    @functools.cached_property
    def by_name(self) -> Mapping[str, Device]:
        return {device.name: device for device in reversed(self.devices)}

    @functools.cached_property
    def is_whole(self) -> bool:
        """Whether all its devices and their addresses could be read."""
        entries = self.content.entries
        if entries is None or not isinstance(entries.value, list):
            return False
        lists = [entries, *(d[key] for d in self.devices for key in ("members", "addresses"))]
        return all(
            isinstance(each.value or [], list)
            and all(isinstance(item.value, dict) for item in each.items())
            for each in lists
        ) and all(address.value for device in self.devices for address in device.addresses)

    @property
    def uses_dhcp(self) -> bool:
        return any(is_true(d[key]) for d in self.devices for key in ("use_dhcp", "use_dhcpv6"))

    @property
    def shown(self) -> Any:
        """The list under network_config, with unknowns."""
        return self.content.entries.value if self.content.entries else None

    def carriers(self, attachment: Attachment) -> list[tuple[Device, Value]]:
        """Each device that has the node's address on a network, with that address as written."""
        return [
            (device, address)
            for device in self.devices
            for address in device.addresses
            if attachment.is_address(address)
        ]

    def blame(self, value: Value) -> Value | None:
        """The user's setting that a value of the layout was taken from, if there is one."""
        return self.blame_part(value.value)

    def blame_part(self, text: object) -> Value | None:
        settings = (each for each in self.content.settings if not each.stock)
        return next((each for each in settings if str(each.value) == str(text)), None)

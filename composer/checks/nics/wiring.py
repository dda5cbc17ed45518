"""Devices that cannot be joined as the layout says."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import bare
from composer.checks.rule import Problem, checks
from composer.overcloud.nics.layout import BONDS, BRIDGES, NICS, Device, NicLayout, is_true
from composer.overcloud.overcloud import Overcloud

NIC_WIRING = Rule(
    "nic-wiring",
    "error",
    """The devices cannot be built as written: a NIC is used twice, a bond or bridge has two primary
    members or a member of a kind that it cannot hold, a name is too long for Linux, a VLAN is out
    of range or has no device under it, or a virtual function is beyond its card's count.
    os-net-config refuses some of these, and leaves the node cut off by the others. What may work
    but hardly as meant is a warning, such as a bridge with addresses and no NIC.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - type: interface
        name: nic1
        use_dhcp: true
      - type: ovs_bridge
        name: br-ex
        members:
    -   - {type: interface, name: nic1}
    +   - {type: interface, name: nic2}
    """,
)

_LONGEST_NAME = 15
_OVS_BRIDGES = ("ovs_bridge", "ovs_user_bridge")
# Devices that exist only inside certain others.
_HOLDERS = {
    "ovs_bond": _OVS_BRIDGES,
    "ovs_dpdk_bond": ("ovs_user_bridge",),
    "ovs_dpdk_port": ("ovs_user_bridge", "ovs_dpdk_bond"),
}
_MEMBERS = {"ovs_dpdk_bond": ("ovs_dpdk_port",), "ovs_dpdk_port": ("interface", "sriov_vf")}
_RESERVED_TABLES = {"0": "unspec", "253": "default", "254": "main", "255": "local"}

# The device, its key at fault, the cause and the fix.
type _Fault = tuple[Device, str, str, str]


@checks(NIC_WIRING)
def wiring_faults(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        faults = list(_used_twice(layout))
        for device in layout.devices:
            for find in (_name, _place, _members, _vlan, _virtual_function, _route_table):
                faults += find(layout, device)
        for device, key, message, fix in faults:
            yield Problem(device[key].locate(value=False), device.name, message, fix)


def _used_twice(layout: NicLayout) -> Iterator[_Fault]:
    seen: dict[tuple[str, str], Device] = {}
    for device in layout.devices:
        is_named = device["name"].value or device["vlan_id"].value or device.type == "sriov_vf"
        if not is_named or not device["name"].known or device.type == "route_table":
            continue
        first = seen.setdefault(("vlan" if device.type == "vlan" else "", device.name), device)
        # A card's entry of its own sets it up for the bond or bridge that also holds it.
        prepares = (
            first.type == "sriov_pf" != device.type or device.type == "sriov_pf" != first.type
        )
        if first is device or prepares:
            continue
        if device.type in NICS and any(not d.parent and _is_bare(d) for d in (first, device)):
            continue
        key = "vlan_id" if device.type == "vlan" else "name"
        line = first[key].locate().line
        message = f"{device} is also set up on line {line}, and only one of the two takes effect."
        fix = "Give each its own VLAN." if device.type == "vlan" else "Give each its own."
        yield device, key, message, fix


def _is_bare(device: Device) -> bool:
    return not device.addresses and not is_true(device["use_dhcp"])


def _name(_: NicLayout, device: Device) -> Iterator[_Fault]:
    is_kernel_device = device.type in (*BRIDGES, "linux_bond", "linux_team")
    if is_kernel_device and device["name"].known and len(device.name) > _LONGEST_NAME:
        message = f"{device} is longer than the {_LONGEST_NAME} characters that Linux allows."
        yield device, "name", message, "Shorten it."
    elif device.type in NICS and re.fullmatch(r"nic(0\d*|[6-9]\d|\d{3,})", device.name):
        yield device, "name", f"No NIC is numbered {device.name[3:]}.", "They count from nic1."
    elif (is_kernel_device or device.type in NICS) and _is_no_name(device):
        message = f"No device can be found or made under the name {bare(device.name)}."
        yield device, "name", message, "Write one name, such as nic2 or ens1f0."


def _is_no_name(device: Device) -> bool:
    """Linux takes no space or slash, and os-net-config numbers NICs in one spelling."""
    unfit = r"\S[\s/]|^(?!nic\d)(?i:nic)[-_]?\d+$"
    return device["name"].known and re.search(unfit, device.name.strip()) is not None


def _place(_: NicLayout, device: Device) -> Iterator[_Fault]:
    parent, holders = device.parent, _HOLDERS.get(device.type)
    if holders and (parent is None or parent.type not in holders):
        message = f"The {device.type} {device} works only inside {listed(holders, 'or')}."
        yield device, "type", message, "Move it there, or use another type."
    elif parent and device.type not in _MEMBERS.get(parent.type, (device.type,)):
        message = f"The {parent.type} {parent} holds only {listed(_MEMBERS[parent.type], 'or')}."
        yield device, "type", message, "Correct the type."
    elif parent and device.type in BRIDGES:
        message = f"The bridge {device} cannot be a member of {parent}."
        yield device, "type", message, "Correct its indentation."


def _members(_: NicLayout, device: Device) -> Iterator[_Fault]:
    primaries = [member for member in device.members if is_true(member["primary"])]
    if len(primaries) > 1:
        message = f"{device} has more than one primary member: {listed(primaries)}."
        yield primaries[1], "primary", message, "Keep one."
    count, is_readable = len(device.members), device["members"].known
    if device.type == "ovs_dpdk_port" and count != 1 and is_readable:
        yield device, "members", f"The DPDK port {device} must have one member.", "Give it one NIC."
    elif device.type in BONDS and not device["members"].value:
        yield device, "members", f"The bond {device} has no members.", "List its NICs."
    elif device.type in ("ovs_bond", "ovs_dpdk_bond") and count == 1:
        message = f"Open vSwitch refuses the bond {device}, which has only one member."
        yield device, "members", message, "Add a second, or put the NIC in the bridge itself."


def _vlan(layout: NicLayout, device: Device) -> Iterator[_Fault]:
    number = device.number("vlan_id")
    if number is not None and (number > 4094 or (number == 0 and device.type == "vlan")):
        yield device, "vlan_id", f"{number} is no VLAN ID.", "Write one from 1 to 4094."
    if device.type != "vlan" or (device.parent and device.parent.type in _OVS_BRIDGES):
        return
    written = device["device"]
    under = layout.by_name.get(str(written.value))
    if not written.value:
        yield (
            device,
            "type",
            f"{device} is on no device.",
            "Add device, or put it in an OVS bridge.",
        )
    elif under and under.type in ("ovs_bond", "ovs_dpdk_bond", "ovs_dpdk_port"):
        message = f"{device} is on {under}, which is no device of the kernel's."
        yield device, "device", message, "Make the VLAN a member of the bridge, without device."
    elif not under and written.known and re.search(r"bond|^br-|^team", str(written.value)):
        bonds = [each.name for each in layout.devices if each.type in (*BONDS, *BRIDGES)]
        meant = nearest(str(written.value), bonds, 0.5)
        message = f"{device} is on {written.value}, which the layout does not make."
        yield device, "device", message, f"Did you mean {meant}?" if meant else "Add that device."


def _virtual_function(layout: NicLayout, device: Device) -> Iterator[_Fault]:
    offloads = device["link_mode"].value == "switchdev" and device.number("numvfs")
    if device.type == "sriov_pf" and is_true(device["vdpa"]) and not offloads:
        message = f"vDPA on {device} needs link_mode: switchdev, and numvfs above 0."
        yield device, "vdpa", message, "Set both."
    if device.type != "sriov_vf":
        return
    name, index = str(device["device"].value), device.number("vfid")
    cards = {each.name: each for each in layout.devices if each.type == "sriov_pf"}
    # A card may be named once as nic3, and once by its real name.
    comparable = {each.startswith("nic") for each in (*cards, name)} != {True, False}
    if name not in cards and comparable and device["device"].value:
        message = f"No sriov_pf makes virtual functions on {name}."
        yield device, "device", message, "Add one, with numvfs."
    elif name in cards and index is not None and cards[name].number("numvfs") in range(index + 1):
        message = f"{name} has no virtual function {index}: they count from 0."
        yield device, "vfid", message, "Lower vfid, or raise numvfs."
    if device.number("qos") and not device.number("vlan_id"):
        yield device, "qos", f"{device} has qos but no VLAN.", "Add vlan_id."
    if 0 < (device.number("max_tx_rate") or 0) < (device.number("min_tx_rate") or 0):
        yield device, "min_tx_rate", f"{device}'s least rate is above its most.", "Swap them."


def _route_table(_: NicLayout, device: Device) -> Iterator[_Fault]:
    if device.type != "route_table":
        return
    if (
        str(device["table_id"].value) in _RESERVED_TABLES
        or device.name in _RESERVED_TABLES.values()
    ):
        message = f"The route table {device} has a name or number that Linux reserves."
        yield device, "table_id", message, "Use a name of your own, and a number from 1 to 252."

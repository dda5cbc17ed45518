"""Devices that can be built, but hardly do what was meant."""

from collections.abc import Iterator

from composer.base.wording import listed
from composer.checks.nics.wiring import NIC_WIRING
from composer.checks.rule import Problem, checks
from composer.overcloud.nics.layout import BONDS, BRIDGES, NICS, Device, NicLayout, is_true
from composer.overcloud.overcloud import Overcloud

# What run-os-net-config.sh replaces, and the variables that a Jinja layout has in their place.
_HEAT_PLACEHOLDERS = {
    "bridge_name": "neutron_physical_bridge_name",
    "interface_name": "neutron_public_interface_name",
}


@checks(NIC_WIRING)
def doubtful_devices(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        for device in layout.devices:
            yield from _doubtful(device)
            yield from _doubtful_name(layout, device)
            yield from _without_uplink(layout, device)
            yield from _beside_its_bridge(layout, device)


def _doubtful(device: Device) -> Iterator[Problem]:
    uplinks = [member for member in device.members if member.type in (*NICS, *BONDS)]
    if device.type in BRIDGES and len(uplinks) > 1:
        message = f"{device} bridges {listed(uplinks)}, which makes a loop if they share a network."
        yield Problem(uplinks[1].entry.locate(), device.name, message, "Bond them.", "warning")
    is_port = device.parent and device.type in (*NICS, *BONDS)
    if is_port and device.addresses:
        message = f"{device} is a member of {device.parent}, so an address on it gets no traffic."
        position = device["addresses"].locate(value=False)
        yield Problem(position, device.name, message, f"Move it to {device.parent}.", "warning")
    elif (
        is_port
        and is_true(device["use_dhcp"])
        and not any(is_true(d["use_dhcp"]) for d in _holders(device))
    ):
        message = f"{device} is a member of {device.parent}, so DHCP gets no answer on it."
        position = device["use_dhcp"].locate(value=False)
        yield Problem(position, device.name, message, f"Move it to {device.parent}.", "warning")
    elif (
        device.addresses
        and is_true(device["use_dhcp"])
        and not any(":" in str(a.value) or not a.value for a in device.addresses)
    ):
        message = f"{device} has both use_dhcp and addresses, and only one of them takes effect."
        position = device["use_dhcp"].locate(value=False)
        yield Problem(position, device.name, message, "Keep one.", "warning")


def _holders(device: Device) -> Iterator[Device]:
    if device.parent:
        yield device.parent
        yield from _holders(device.parent)


def _doubtful_name(layout: NicLayout, device: Device) -> Iterator[Problem]:
    if device.type in BRIDGES and device.name in ("br-int", "br-tun"):
        message, fix = f"Neutron takes {device} for itself, and clears its flows.", "Rename it."
    elif layout.file and device.name in _HEAT_PLACEHOLDERS:
        message = f"{device} is filled in only in a Heat layout, and here stays as it is."
        fix = f"Write {{{{ {_HEAT_PLACEHOLDERS[device.name]} }}}}."
    else:
        return
    yield Problem(device["name"].locate(value=False), device.name, message, fix, "warning")


def _without_uplink(layout: NicLayout, device: Device) -> Iterator[Problem]:
    if device.type not in BRIDGES or not layout.is_whole:
        return
    inside = list(device.walk())
    if any(each.type != "vlan" or each["device"].value for each in inside[1:]):
        return
    if device["ovs_extra"].value:
        return
    names = [
        attachment.name
        for attachment in layout.attachments.values()
        if attachment.has_port and any(each in inside for each, _ in layout.carriers(attachment))
    ]
    if names:
        message = f"{device} carries {listed(names)}, but has no NIC, so nothing leaves the node."
        fix = "Make a NIC or a bond its member."
        yield Problem(device["name"].locate(value=False), device.name, message, fix, "warning")


def _beside_its_bridge(layout: NicLayout, device: Device) -> Iterator[Problem]:
    """The kernel hands tagged frames to a VLAN device before the bridge can see them."""
    if device.type != "vlan" or device.parent:
        return
    under = layout.by_name.get(str(device["device"].value))
    holder = under.parent if under and under.type in ("interface", "linux_bond") else None
    if holder and holder.type == "ovs_bridge":
        message = f"{device} is on {under}, a port of {holder}, and bypasses that bridge."
        fix = f"Make it a member of {holder}."
    elif holder and holder.type in BONDS:
        message = f"{device} is on {under}, a member of {holder}, and bypasses that bond."
        fix = f"Put it on {holder}." if holder.type == "linux_bond" else "Put it in the bridge."
    else:
        return
    yield Problem(device["device"].locate(value=False), device.name, message, fix, "warning")

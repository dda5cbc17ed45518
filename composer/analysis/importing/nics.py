"""A role's NIC layout as a spec's `nics`. Composing them shows whether they are right."""

from collections.abc import Iterator
from typing import Any

from composer.analysis.importing.keys import SiteKeys
from composer.base.yaml_writer import Inline
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nics.layout import Device, NicLayout
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.site.network_data import stated
from composer.templates.names import CONTROL_PLANE, jinja_layout_parameter

_CARRIERS = ("interface", "linux_bond", "ovs_bond", "sriov_pf", "ovs_dpdk_port", "ovs_dpdk_bond")
# What composing puts after a bond's mode.
_AFTER_MODE = {"mode": ["miimon=100"], "bond_mode=balance-tcp": ["lacp=active"]}


def nic_keys(overcloud: Overcloud, role: Role) -> SiteKeys | None:
    """None for a stock layout, and for one that is not made of the links that `nics` has."""
    layout = overcloud.nic_layouts.applied(role.nodes[0]) if role.nodes else None
    if layout is None or layout.stock or not layout.is_whole or layout.content.by_node:
        return None
    tops = [device for device in layout.devices if device.parent is None]
    nics = [_nic(layout, top, tops) for top in tops if top.type != "vlan"]
    if not nics or None in nics:
        return None
    replaced = frozenset([role.heat_layout_type, jinja_layout_parameter(role.name)])
    return SiteKeys({}, {role.name: {"nics": [Inline(nic) for nic in nics]}}, replaced)


def _nic(layout: NicLayout, top: Device, tops: list[Device]) -> dict[str, Any] | None:
    is_bridge = top.type in ("ovs_bridge", "ovs_user_bridge")
    carriers = [each for each in top.members if each.type != "vlan"] if is_bridge else [top]
    if len(carriers) != 1 or carriers[0].type not in _CARRIERS:
        return None
    (carrier,) = carriers
    vlans = top.members if is_bridge else [x for x in tops if x["device"].value == top.name]
    own = list(_networks(layout, top))
    networks = own + [each for x in vlans if x.type == "vlan" for each in _networks(layout, x)]
    is_tagged = top.type == "ovs_user_bridge" and bool(top["ovs_extra"].value)
    has_vlan = own and own[0].subnet and own[0].subnet.vlan.value is not None
    isolated = [each.mtu for each in networks if each.lower != CONTROL_PLANE]
    mtu = carrier.number("mtu")
    entry = {
        **_link(carrier),
        "bridge": top.name if is_bridge else None,
        "mtu": None if isolated and mtu == max(map(int, isolated)) else mtu,
        "networks": [_name(each) for each in networks],
        "untagged": _name(own[0]) if has_vlan and not is_tagged else None,
    }
    return stated(entry)


def _link(carrier: Device) -> dict[str, Any]:
    devices = [each.name for each in carrier.walk() if each.type == "interface"]
    if carrier.type == "interface":
        return {"interface": carrier.name}
    if carrier.type == "sriov_pf":
        return {"sriov": carrier.name, "vfs": carrier.number("numvfs")}
    if carrier.type == "ovs_dpdk_port":
        return {"dpdk": next(iter(devices), None), "rx_queues": carrier.number("rx_queue")}
    is_dpdk = carrier.type == "ovs_dpdk_bond"
    return {
        "dpdk" if is_dpdk else "bond": devices,
        "name": carrier.name,
        "type": "ovs" if carrier.type == "ovs_bond" else None,
        **_mode(str(carrier["bonding_options"].value or carrier["ovs_options"].value or "")),
        "rx_queues": carrier.number("rx_queue"),
    }


def _mode(options: str) -> dict[str, str | None]:
    first, *rest = options.split() or [""]
    key, _, mode = first.partition("=")
    if key not in ("mode", "bond_mode"):
        return {"options": options or None}
    usual = _AFTER_MODE.get(key) or _AFTER_MODE.get(first, [])
    return {
        "mode": mode,
        "options": " ".join(rest[len(usual) :] if rest[: len(usual)] == usual else rest) or None,
    }


def _networks(layout: NicLayout, device: Device) -> Iterator[Attachment]:
    for address in device.addresses:
        yield from (each for each in layout.attachments.values() if each.is_address(address))


def _name(attachment: Attachment) -> str:
    return CONTROL_PLANE if attachment.lower == CONTROL_PLANE else attachment.name

"""MTUs that do not fit the devices under them, or their networks."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.checks.blame import at_value
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Subnet
from composer.overcloud.nics.layout import BONDS, Device, NicLayout
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import DEFAULT_MTU

NIC_MTU = Rule(
    "nic-mtu",
    "error",
    """A device has a larger MTU than the one that carries it. The kernel refuses such a VLAN, and a
    bridge drops the large frames: small packets pass, so the deploy hangs far from the cause. It is
    a warning if a device under a bridge states no MTU, or an address lies on a device with another
    MTU than its network's, than other roles have there, or than Neutron's tunnels need.""",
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
    -   mtu: 1500
    +   mtu: 9000
      - {type: vlan, device: nic1, vlan_id: 30, mtu: 9000}
    """,
)


@checks(NIC_MTU)
def mtu_faults(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        narrow: dict[Device, Problem] = {}
        for device in layout.devices:
            mtu = device.number("mtu")
            if mtu is not None and not 68 <= mtu <= 65536:
                message = f"{mtu} is no MTU that {device} can have."
                yield Problem(device["mtu"].locate(), "mtu", message, "Write one such as 1500.")
            elif mtu:
                for carrier in _carriers(layout, device):
                    if carrier["mtu"].known and _mtu_of(carrier) < mtu:
                        narrow.setdefault(carrier, _too_narrow(carrier, device))
        yield from narrow.values()
        yield from _unlike_their_networks(layout)


def _carriers(layout: NicLayout, device: Device) -> Iterator[Device]:
    """The devices that its frames must pass."""
    if device.type == "vlan":
        in_ovs = device.parent and device.parent.type.startswith("ovs")
        under = device.parent if in_ovs else layout.by_name.get(str(device["device"].value))
        if under and not in_ovs:
            yield under
        if under:
            yield from _uplinks(under)
    else:
        yield from _uplinks(device)


def _uplinks(holder: Device) -> Iterator[Device]:
    for member in (member for member in holder.members if member.type != "vlan"):
        # A Linux bond and a DPDK port give their members their own MTU.
        inherits = holder.type in ("linux_bond", "linux_team", "ovs_dpdk_port", "ovs_dpdk_bond")
        is_mere_group = member.type == "ovs_bond" or member.type.startswith(
            ("ovs_patch", "ovs_tun")
        )
        if (
            not is_mere_group
            and (member["mtu"].value or not inherits)
            and holder.type != "ovs_dpdk_port"
        ):
            yield member
        yield from _uplinks(member)


def _mtu_of(device: Device) -> int:
    """A bridge follows its ports, and a DPDK bond may leave it to them."""
    if device.number("mtu") or (device.type in BONDS[:2] or not device.members):
        return device.number("mtu") or DEFAULT_MTU
    return max(map(_mtu_of, device.members))


def _too_narrow(carrier: Device, device: Device) -> Problem:
    stated = carrier["mtu"].value
    has = f"an MTU of {_mtu_of(carrier)}" if stated else f"no MTU, and so {DEFAULT_MTU}"
    message = f"{carrier} has {has}, but carries {device} with {device.number('mtu')}."
    is_sure = stated or device["device"].value == carrier.name
    position = carrier["mtu" if stated else "type"].locate(value=False)
    fix = f"Give {carrier} an MTU of {device.number('mtu')}."
    return Problem(position, "mtu", message, fix, None if is_sure else "warning")


def _unlike_their_networks(layout: NicLayout) -> Iterator[Problem]:
    for attachment in layout.attachments.values():
        if not attachment.subnet or not attachment.has_port or attachment.mtu == DEFAULT_MTU:
            continue
        for device, address in layout.carriers(attachment)[:1]:
            if (mtu := _mtu_under(layout, device)) and mtu < int(attachment.mtu):
                message = (
                    f"{attachment.name} has an MTU of {attachment.mtu}, but {device} has {mtu}."
                )
                fix = "Give the device its network's MTU."
                yield Problem(address.locate(value=False), "mtu", message, fix, "warning")


def _mtu_under(layout: NicLayout, device: Device) -> int | None:
    """That of the device with an address. A VLAN of the kernel's takes its device's."""
    under = layout.by_name.get(str(device["device"].value))
    holder = under if under and not device["mtu"].value else device
    return _mtu_of(holder) if holder["mtu"].known else None


@checks(NIC_MTU)
def mtus_between_roles(overcloud: Overcloud) -> Iterator[Problem]:
    ends: dict[Subnet, list[tuple[int, NicLayout, Value]]] = {}
    for layout in (each for each in overcloud.nic_layouts.own if each.is_applied):
        for attachment in (each for each in layout.attachments.values() if each.has_port):
            for device, address in layout.carriers(attachment)[:1]:
                mtu = _mtu_under(layout, device)
                # One below its network's has a finding of its own.
                if attachment.subnet and mtu and mtu >= int(attachment.mtu):
                    ends.setdefault(attachment.subnet, []).append((mtu, layout, address))
    for subnet, found in ends.items():
        found.sort(key=lambda end: end[0])
        (least, narrow, address), (most, wide, _) = found[0], found[-1]
        if least < most:
            message = (
                f"{subnet} has an MTU of {least} on {narrow.role.name}, "
                f"but of {most} on {wide.role.name}, so large packets are lost."
            )
            fix = "Give it one MTU on all roles."
            yield Problem(address.locate(value=False), "mtu", message, fix, "warning")
        elif subnet.network.lower == overcloud.service_networks.home("NeutronTenantNetwork"):
            yield from _beyond_the_tunnels(overcloud, subnet, least)


def _beyond_the_tunnels(overcloud: Overcloud, subnet: Subnet, mtu: int) -> Iterator[Problem]:
    given = overcloud.parameter("NeutronGlobalPhysnetMtu")
    kinds = [word.value for word in overcloud.parameter("NeutronNetworkType").words()]
    has_limit = any(key.endswith("::path_mtu") for role in overcloud.roles for key in role.hiera)
    if (given.number or 0) > mtu and kinds[:1] not in (["vlan"], ["flat"]) and not has_limit:
        message = f"Neutron counts on {given.number}, but its tunnels run on {subnet} with {mtu}."
        yield at_value(given, message, "Raise that network's MTU, or lower this.", "warning")

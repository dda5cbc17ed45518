"""A layout against its role's networks."""

from collections.abc import Iterator

from composer.base.findings import Position
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_key
from composer.checks.rule import Problem, checks
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.overcloud.networks import Subnet
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nics.layout import Device, NicLayout
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE

NETWORK_NOT_ON_NIC = Rule(
    "network-not-on-nic",
    "error",
    """A role is on a network, but its layout puts the node's address there on no device, or on two.
    The services that bind to that address fail to start. Often the role has no layout of its own,
    because the one that was meant for it names another role. Pre-provisioned nodes may have their
    control plane set up by their owner, so there it is a warning.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=. -n networks.yaml
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # networks.yaml
      - name: InternalApi
        name_lower: internal_api
        vip: true
        subnets: {internal_api_subnet: {ip_subnet: 172.16.2.0/24}}
      # compute.j2
      network_config:
      - {type: interface, name: nic1, use_dhcp: true}
    + - type: interface
    +   name: nic2
    +   addresses: [{ip_netmask: '{{ internal_api_ip }}/{{ internal_api_cidr }}'}]
    """,
)


@checks(NETWORK_NOT_ON_NIC, even_in_stock=True)
def networks_without_devices(overcloud: Overcloud) -> Iterator[Problem]:
    layouts = [layout for layout in overcloud.nic_layouts.distinct if layout.is_applied]
    some_are_chosen = any(not layout.named_by.stock for layout in layouts)
    for layout in layouts if overcloud.networks_are_known else ():
        needed = [each for each in layout.attachments.values() if _needs_device(layout, each)]
        if layout.stock and not layout.stock.carries_networks:
            if overcloud.deployment.command.deploys or some_are_chosen:
                yield from _plain_layout(overcloud, layout, needed)
        elif layout.is_whole and not layout.stock:
            yield from _own_layout(overcloud, layout, needed)


def _needs_device(layout: NicLayout, attachment: Attachment) -> bool:
    return attachment.has_port and attachment.name not in layout.skipped_networks


def _plain_layout(
    overcloud: Overcloud, layout: NicLayout, needed: list[Attachment]
) -> Iterator[Problem]:
    names = [each.name for each in needed if each.lower != CONTROL_PLANE]
    if not names or not overcloud.counts_are_known:
        return
    which = "none of them" if names[1:] else "no such network"
    role, is_chosen = layout.role.name, not layout.named_by.stock and not layout.named_by.is_default
    message = f"{role} is on {listed(names)}, but its NIC layout, {layout.name}, sets up {which}."
    setting = layout.named_by.name
    if layout.phase == "provisioning":
        setting = "network_config.template"
    position = layout.named_by.locate() if is_chosen else layout.role.locate_networks()
    # Nodes that an earlier `node provision` or their owner set up keep what they have.
    may_be_set_up = overcloud.has_deployed_servers and layout.phase == "deploy"
    if not may_be_set_up or overcloud.deployment.provisioning.runs:
        problem = Problem(position, role, message, f"Give it a layout with {setting}.")
        if not is_chosen and (stray := _layout_of_another_role(overcloud, layout)):
            other, position = stray
            message += f" This one is for {other}, which has no nodes."
            problem = Problem(position, other, message, f"Did you mean {setting}?")
        yield problem._replace(severity="warning" if may_be_set_up else None)


def _layout_of_another_role(overcloud: Overcloud, layout: NicLayout) -> tuple[str, Position] | None:
    """Of the user's layouts for roles with no nodes, the one whose role is most like this one."""
    start, _, end = layout.named_by.name.partition(layout.role.name)
    staffed = {role.name for role in overcloud.roles if role.count > 0}
    places = {
        setting.key[len(start) : -len(end)]: setting.position
        for layer in overcloud.deployment.named_layers
        for section in (() if layer.stock else (REGISTRY, DEFAULTS))
        for setting in layer.settings(section)
        if end and setting.key.startswith(start) and setting.key.endswith(end)
    }
    other = nearest(layout.role.name, places.keys() - staffed, 0.6)
    return (other, places[other]) if other else None


def _own_layout(
    overcloud: Overcloud, layout: NicLayout, needed: list[Attachment]
) -> Iterator[Problem]:
    entries, role = layout.content.entries, layout.role.name
    for attachment in needed if entries else ():
        carriers = layout.carriers(attachment)
        own = [pair for pair in carriers if str(pair[1].value).startswith(f"{attachment.address}/")]
        if len(own) > 1 and own[0][0] is not own[1][0]:
            message = (
                f"The {attachment.name} address of {role} is on both {own[0][0]} and {own[1][0]}."
            )
            yield Problem(
                own[1][1].locate(), attachment.name, message, "Give each its own network's."
            )
        elif entries and not carriers and not _may_be_set_otherwise(layout, attachment):
            message = f"{role} is on {attachment.name}, but no device here has its address there."
            fix = f"Add a device for {attachment.name}, or take the role off that network."
            is_used = attachment.lower == CONTROL_PLANE or layout.role.uses(attachment.lower)
            if attachment.lower == CONTROL_PLANE and overcloud.is_set_up_by_owner(layout.role):
                # os-net-config leaves a device alone that the layout does not name.
                is_used, fix = False, "Add its device, unless the nodes have it set up already."
            position = entries.locate(value=False)
            yield Problem(position, attachment.name, message, fix, None if is_used else "warning")


def _may_be_set_otherwise(layout: NicLayout, attachment: Attachment) -> bool:
    """By DHCP, or by an address whose network cannot be told."""
    on = layout.attachments.values()
    addresses = (address for device in layout.devices for address in device.addresses)
    strays = [each for each in addresses if not any(a.is_address(each) for a in on)]
    if attachment.lower == CONTROL_PLANE:
        return layout.uses_dhcp or bool(strays and attachment.range is None)
    return any(not each.known for each in strays)


SHARED_NIC_ADDRESS = Rule(
    "shared-nic-address",
    "error",
    """A layout has an address typed into it, and several nodes get that layout. They all claim the
    same address, and none has the one that its services bind to. For a single node it is a
    warning.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=. -n networks.yaml
      # site.yaml
      parameter_defaults:
        ComputeCount: 2
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # networks.yaml
      - name: Storage
        vip: true
        subnets: {storage_subnet: {ip_subnet: 172.16.1.0/24}}
      # compute.j2
      network_config:
      - {type: interface, name: nic1, use_dhcp: true}
      - type: interface
        name: nic2
    -   addresses: [{ip_netmask: 172.16.1.20/24}]
    +   addresses: [{ip_netmask: '{{ storage_ip }}/24'}]
    """,
)


@checks(SHARED_NIC_ADDRESS)
def typed_addresses(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in (each for each in overcloud.nic_layouts.own if each.is_applied):
        for attachment in layout.attachments.values():
            for _, address in layout.carriers(attachment):
                typed = str(address.value).partition("/")[0].strip()
                if typed == attachment.address:
                    continue
                name, fix = (
                    layout.node.hostname,
                    f"Take each node's own address on {attachment.name}.",
                )
                if twin := _also_on(overcloud, layout, address):
                    message = f"{name} and {twin} both get the address {typed}."
                    yield Problem(address.locate(), attachment.name, message, fix)
                elif _lacks_its_own(layout, attachment):
                    message = (
                        f"{name} gets {typed}, but its services bind to the address of its port."
                    )
                    yield Problem(address.locate(), attachment.name, message, fix, "warning")


def _lacks_its_own(layout: NicLayout, attachment: Attachment) -> bool:
    typed = (str(each.value).partition("/")[0].strip() for _, each in layout.carriers(attachment))
    return bool(attachment.subnet and attachment.has_port) and attachment.address not in typed


def _also_on(overcloud: Overcloud, layout: NicLayout, address: Value) -> str | None:
    """The role's next node, if its layout has the same address."""
    node = next((each for each in layout.role.nodes if each.number > layout.node.number), None)
    other = node and overcloud.nic_layouts.applied(node)
    devices = other.devices if other else ()
    is_shared = any(each.value == address.value for d in devices for each in d.addresses)
    return node.hostname if node and is_shared else None


NIC_NETWORK_MISMATCH = Rule(
    "nic-network-mismatch",
    "error",
    """A node's address on a network lies on another network's VLAN, on another VLAN than the same
    subnet has on other roles, or has another prefix length than its subnet. The nodes then cannot
    reach each other. It is a warning if all roles agree, and only the network data differs. So is
    a layout that uses a network on which its role has no port, and gets the ctlplane address.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=. -n networks.yaml
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # networks.yaml
      - name: Storage
        vip: true
        subnets: {storage_subnet: {ip_subnet: 172.16.1.0/24, vlan: 30}}
      # compute.j2
      network_config:
      - {type: interface, name: nic1, use_dhcp: true}
      - type: vlan
        device: nic1
        vlan_id: {{ storage_vlan_id }}
    -   addresses: [{ip_netmask: '{{ storage_ip }}/16'}]
    +   addresses: [{ip_netmask: '{{ storage_ip }}/{{ storage_cidr }}'}]
    """,
)


@checks(NIC_NETWORK_MISMATCH)
def mismatches(overcloud: Overcloud) -> Iterator[Problem]:
    tagged: dict[Subnet, list[tuple[NicLayout, Device, int]]] = {}
    for layout in overcloud.nic_layouts.own:
        for attachment in (each for each in layout.attachments.values() if each.has_port):
            for device, address in layout.carriers(attachment)[:1]:
                prefix = str(address.value).partition("/")[2]
                if (
                    prefix.isdecimal()
                    and attachment.prefix.isdecimal()
                    and prefix != attachment.prefix
                ):
                    message = (
                        f"{attachment.name} is a /{attachment.prefix}, but {device} has /{prefix}."
                    )
                    position = (layout.blame_part(prefix) or address).locate()
                    yield Problem(
                        position, attachment.name, message, "Use its subnet's prefix length."
                    )
                vlan = device.number("vlan_id")
                if attachment.subnet and vlan and device.type == "vlan":
                    tagged.setdefault(attachment.subnet, []).append((layout, device, vlan))
        yield from _without_ports(overcloud, layout)
    for subnet, uses in tagged.items():
        yield from _vlan_faults(overcloud, subnet, uses)


def _vlan_faults(
    overcloud: Overcloud, subnet: Subnet, uses: list[tuple[NicLayout, Device, int]]
) -> Iterator[Problem]:
    used = [vlan for _, _, vlan in uses]
    stated = str(subnet.vlan.value)
    right = int(stated) if stated in map(str, used) else max(used, key=used.count)
    for layout, device, vlan in uses:
        written, name = device["vlan_id"], subnet.network.name
        if vlan != right:
            other = next(each.role.name for each, _, number in uses if number == right)
            message = (
                f"{subnet} is on VLAN {vlan} on {layout.role.name}, but on {right} on {other}."
            )
            yield Problem(written.locate(), name, message, "Take the VLAN from the network data.")
        elif str(vlan) != stated and subnet.vlan.value and not subnet.vlan.stock:
            owner = next((s for s in overcloud.subnets if str(s.vlan.value) == str(vlan)), None)
            whose = f", which is that of {owner}" if owner else ""
            message = f"{subnet} has VLAN {stated}, but its address is on VLAN {vlan}{whose}."
            yield Problem(written.locate(), name, message, "Correct one of them.", "warning")
        elif vlan == 1 and not subnet.vlan.value:
            message = f"{subnet} has no vlan, so this device gets VLAN 1."
            yield Problem(written.locate(), name, message, "Give the subnet its vlan.", "warning")


def _without_ports(overcloud: Overcloud, layout: NicLayout) -> Iterator[Problem]:
    control = layout.attachments.get(CONTROL_PLANE)
    portless = [each.name for each in layout.attachments.values() if not each.has_port]
    if not control or not portless or not overcloud.ports_are_known:
        return
    own = [p for p in layout.carriers(control) if str(p[1].value).startswith(f"{control.address}/")]
    if len(own) > 1:
        message = (
            f"{layout.role.name} has no port on {listed(portless)}, "
            f"so its layout puts the ctlplane address on {listed(device for device, _ in own)}."
        )
        yield at_key(
            layout.named_by, message, "Add the environment that isolates the networks.", "warning"
        )

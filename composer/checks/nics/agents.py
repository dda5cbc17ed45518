"""The bridges and cards that a role's Neutron agents are told to use."""

import math
import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import bare
from composer.checks.nics import applies
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import CpuPlan
from composer.overcloud.nics.layout import NicLayout
from composer.overcloud.nics.stock import PHYSICAL_BRIDGE
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import BRIDGE_AGENTS
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

# As in tripleo-common's derivation of OvsDpdkSocketMemory.
_BUFFER_OVERHEAD, _SPARE_MEGABYTES = 800, 512

MISSING_BRIDGE = Rule(
    "missing-bridge",
    "error",
    """`NeutronBridgeMappings` maps a physical network to a bridge that the role's layout does not
    make, or makes as a Linux bridge. Puppet then makes an empty one, the deploy succeeds, and no
    traffic of that network leaves the node. It is an error where the layout has another bridge, to
    which nothing is mapped. With distributed routing, each compute node needs the external
    bridge.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
        ComputeParameters: {NeutronBridgeMappings: 'datacentre:br-provider'}
      # compute.j2
      network_config:
      - type: ovs_bridge
    -   name: br-data
    +   name: br-provider
        use_dhcp: true
        members: [{type: interface, name: nic1}]
    """,
)


@checks(MISSING_BRIDGE)
def missing_bridges(overcloud: Overcloud) -> Iterator[Problem]:
    if not applies(overcloud):
        return
    layouts = [each for each in overcloud.nic_layouts.distinct if each.is_applied]
    made = {layout: _bridges(overcloud, layout) for layout in layouts}
    anywhere = {name for names in made.values() for name in names or ()}
    all_are_known = None not in made.values()
    lacking: dict[tuple[str, str, bool], tuple[Value, list[NicLayout]]] = {}
    for layout, names in made.items():
        role = layout.role
        if names is None or not BRIDGE_AGENTS & role.running.keys():
            continue
        mappings = role.parameter("NeutronBridgeMappings")
        for word in mappings.words():
            network, _, bridge = str(word.value).strip("'\"").partition(":")
            is_own = mappings.inside != ()
            if bridge and bridge not in names and _matters(role, word, bridge in anywhere):
                sure = (is_own or (all_are_known and bridge not in anywhere)) and not word.stock
                lacking.setdefault((network, bridge, sure), (word, []))[1].append(layout)
    for (network, bridge, sure), (word, where) in lacking.items():
        roles = listed(dict.fromkeys(layout.role.name for layout in where))
        message = (
            f"{bare(network)} is mapped to {bare(bridge)}, "
            f"which is no OVS bridge in the NIC layout of {roles}."
        )
        mapped = {
            str(each.value).partition(":")[2] for each in where[0].role.parameter(word.name).words()
        }
        # With no spare bridge, the site may well make this one by other means.
        spare = (made[where[0]] or set()) - mapped
        if where[0].stock and len(where[0].stock.bridges) > 1:
            # The others are made only for some roles.
            spare &= {where[0].physical_bridge}
        meant = nearest(bridge, spare, 0.4)
        fix = "Add it to the layout, or give the role mappings of its own."
        if meant:
            fix = f"Its bridge is {meant}: use one name in both."
        position = where[0].named_by.locate() if word.stock else word.locate()
        yield Problem(position, bare(bridge), message, fix, None if sure and meant else "warning")


def _matters(role: Role, word: Value, made_elsewhere: bool) -> bool:
    """Compute nodes do without the default external bridge, unless they route themselves."""
    routes = "NovaCompute" not in role.running or role.parameter("NeutronEnableDVR").if_set.value
    if not word.stock:
        return bool(routes or word.value != "datacentre:br-ex" or not made_elsewhere)
    is_gateway = "NeutronL3Agent" in role.running or "external_bridge" in role.tags
    return bool(routes and (is_gateway or "NovaCompute" in role.running))


def _bridges(overcloud: Overcloud, layout: NicLayout) -> set[str] | None:
    """None where the layout is not known, or is only the default."""
    if layout.stock is None:
        is_known = layout.is_whole and all(device["name"].known for device in layout.devices)
        return (
            {
                d.name
                for d in layout.devices
                if d.type.startswith("ovs_") and d.type.endswith("bridge")
            }
            if is_known
            else None
        )
    if not layout.stock.carries_networks:
        return None
    names = set(layout.stock.bridges)
    on_external = any(each.name == "External" for each in layout.attachments.values())
    has_physical = on_external or "external_bridge" in layout.role.tags
    if PHYSICAL_BRIDGE in names and (has_physical or not layout.stock.only_on_external):
        names.add(layout.physical_bridge)
    return names - {PHYSICAL_BRIDGE}


NIC_DEVICE_MISMATCH = Rule(
    "nic-device-mismatch",
    "error",
    """The layout and the role's NFV settings disagree. A DPDK port on a role that does not turn
    DPDK on is never attached. It is a warning where DPDK is on and the layout has no such port,
    where the socket memory is too small for a port's MTU, or where a card that SR-IOV maps gets no
    virtual functions.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - {type: interface, name: nic1, use_dhcp: true}
    - - type: ovs_user_bridge
    -   name: br-link0
    -   members:
    -   - {type: ovs_dpdk_port, name: dpdk0, members: [{type: interface, name: nic2}]}
    """,
)


@checks(NIC_DEVICE_MISMATCH)
def device_mismatches(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in (each for each in overcloud.nic_layouts.own if each.is_applied and each.is_whole):
        role = layout.role
        ports = [device for device in layout.devices if device.type == "ovs_dpdk_port"]
        user_bridges = [device for device in layout.devices if device.type == "ovs_user_bridge"]
        has_dpdk = role.runs_dpdk
        if ports and not has_dpdk and overcloud.deployment.complete:
            message = f"{ports[0]} is a DPDK port, but no service of {role.name} turns DPDK on."
            fix = "Use a DPDK role with its environment, or an ordinary bridge."
            yield Problem(ports[0]["type"].locate(), ports[0].name, message, fix)
        elif user_bridges and not has_dpdk and overcloud.deployment.complete:
            bridge = user_bridges[0]
            message = f"{bridge} is a bridge for DPDK, which no service of {role.name} turns on."
            fix = "Write ovs_bridge, or use a DPDK role with its environment."
            yield Problem(bridge["type"].locate(), bridge.name, message, fix, "warning")
        elif has_dpdk and not ports and role.parameter("OvsPmdCoreList").if_set.value:
            message = f"{role.name} runs DPDK, but its NIC layout has no ovs_dpdk_port."
            fix = "Put one in an ovs_user_bridge."
            yield Problem(layout.named_by.locate(), role.name, message, fix, "warning")
        yield from _buffers(overcloud, layout)
        yield from _cards(overcloud, layout)


def _buffers(overcloud: Overcloud, layout: NicLayout) -> Iterator[Problem]:
    """Open vSwitch asks for one pool of 2**18 buffers for each MTU on a port's NUMA node."""
    ports = (each for each in layout.devices if each.type in ("ovs_dpdk_port", "ovs_dpdk_bond"))
    mtu = max((port.number("mtu") or 0 for port in ports), default=0)
    if not mtu or not layout.role.runs_dpdk:
        return
    given = CpuPlan(overcloud, layout.role).socket_memory
    most = max(map(int, re.findall(r"[0-9]{1,9}", str(given.value))), default=0)
    needed = (math.ceil(mtu / 1024) * 1024 + _BUFFER_OVERHEAD) // 4
    if 0 < most < needed:
        message = (
            f"{given.name} gives a NUMA node at most {most} MB, but the buffers of a DPDK port "
            f"with an MTU of {mtu} take {needed} MB."
        )
        fix = f"Give that port's node {math.ceil((needed + _SPARE_MEGABYTES) / 1024) * 1024}."
        yield Problem(given.locate(), given.name, message, fix, "warning")


def _cards(overcloud: Overcloud, layout: NicLayout) -> Iterator[Problem]:
    role = layout.role
    if not any("Sriov" in service for service in role.running):
        return
    cards = {device.name: device for device in layout.devices if device.type == "sriov_pf"}
    # Which card a number stands for is decided on the node.
    if (
        any(name.startswith("nic") for name in cards)
        or role.parameter("NeutronSriovNumVFs").if_set.value
    ):
        return
    named = [
        (word, str(word.value).partition(":")[2])
        for word in role.parameter("NeutronPhysicalDevMappings").words()
        # The rule stringified-value speaks for an entry that YAML made a map.
        if not str(word.value).startswith("{")
    ]
    named += [
        (each, each.value)
        for item in role.parameter("NovaPCIPassthrough").items()
        for each in [item.part("devname")]
    ]
    for written, name in {
        name: (written, name) for written, name in reversed(named) if isinstance(name, str)
    }.values():
        if name and name not in cards and not written.stock:
            meant = nearest(name, cards, 0.5)
            message = (
                f"SR-IOV maps {bare(name)}, which is no sriov_pf in the NIC layout of {role.name}."
            )
            fix = f"Did you mean {meant}?" if meant else "Add it there, with numvfs."
            yield Problem(written.locate(), bare(name), message, fix, "warning")

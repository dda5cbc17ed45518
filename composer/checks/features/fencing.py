"""FencingConfig, as puppet-tripleo reads it. No message quotes a device's login."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_key, at_value, bare, blamed
from composer.checks.features.reading import is_all_read, misspelt_keys
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

# Those of tripleo::fencing. Vendors' builds may have more.
_AGENTS = [
    "fence_cisco_ucs", "fence_ipmilan", "fence_ironic", "fence_kdump", "fence_kubevirt",
    "fence_redfish", "fence_rhevm", "fence_watchdog", "fence_xvm",
]  # fmt: skip
_BY_ADDRESS = ("fence_ipmilan", "fence_redfish")
_OPTIONS = ("ipaddr", "ipport", "login", "passwd", "password", "lanplus", "pcmk_host_list")
_WHICH_MACHINE = ("ipaddr", "ip", "ipport", "port", "plug", "systems_uri", "target")

FENCE_DEVICE = Rule(
    "fence-device",
    "warning",
    """A device of `FencingConfig` fences nothing: its agent is misspelt, its `host_mac` is missing
    or no MAC address, its BMC's address is missing or another node's, or its `pcmk_host_list` is
    not the name that Pacemaker knows the node by. Or devices and `EnableFencing` come without each
    other. The deploy passes, and the cluster hangs when a node fails. Two devices of one agent and
    level for one `host_mac` stop Puppet, which is an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        HostnameMap: {overcloud-controller-0: control0}
        EnableFencing: true
        FencingConfig:
          devices:
          - agent: fence_ipmilan
            host_mac: '52:54:00:aa:bb:cc'
    -       params: {ipaddr: 192.0.2.7, pcmk_host_list: overcloud-controller-0}
    +       params: {ipaddr: 192.0.2.7, pcmk_host_list: control0}
    """,
)


@checks(FENCE_DEVICE)
def idle_devices(overcloud: Overcloud) -> Iterator[Problem]:
    written = overcloud.parameter("FencingConfig").part("devices")
    levels = [each.items() for _, each in written.entries()] or [written.items()]
    if is_all_read(overcloud):
        yield from _switch(overcloud, has_devices=any(levels))
    if overcloud.parameter("EnableFencing").value is not True:
        return
    for devices in levels:
        yield from _unmatched(devices)
        yield from _options(devices)
    if overcloud.counts_are_known:
        yield from _misnamed(overcloud, [device for devices in levels for device in devices])


def _switch(overcloud: Overcloud, *, has_devices: bool) -> Iterator[Problem]:
    switch, config = map(overcloud.parameter, ("EnableFencing", "FencingConfig"))
    in_hiera = overcloud.has_hiera("fenc")
    if "Pacemaker" not in overcloud.running or in_hiera or not is_literal(config):
        return
    if switch.value is True and not has_devices:
        message = "Fencing is on, but FencingConfig has no list of devices."
        yield at_key(blamed(config, switch), message, "List one for each node under devices.")
    elif switch.stock and has_devices:
        message = "These fence devices are not set up, as EnableFencing is off."
        yield at_key(config, message, "Set it to true.")


def _options(devices: list[Value]) -> Iterator[Problem]:
    seen = set()
    for device in (each for each in devices if each.part("agent").value in _BY_ADDRESS):
        options = device.part("params")
        if slips := [*misspelt_keys(device, ["params"]), *misspelt_keys(options, _OPTIONS)]:
            yield from slips
            continue
        address = options.part("ip" if options.part("ip").value else "ipaddr")
        place = tuple(str(options.part(key).value) for key in _WHICH_MACHINE)
        if not address.value:
            yield at_value(device, "This fence device has no ipaddr under params.", "Add it there.")
        elif place in seen and is_literal(options):
            message = "Another node's fence device has this address, so the wrong one is fenced."
            yield at_value(address, message, "Give the address of each node's own BMC.")
        seen.add(place)


def _unmatched(devices: list[Value]) -> Iterator[Problem]:
    seen = set()
    for device in filter(is_literal, devices):
        agent, mac = device.part("agent"), device.part("host_mac")
        name = str(agent.value)
        if name not in _AGENTS:
            if meant := nearest(name, _AGENTS, 0.85) or nearest(f"fence_{name}", _AGENTS, 1):
                message = f"Puppet makes no fence device for the agent {bare(name)}."
                yield at_value(agent, message, f"Did you mean {meant}?")
        elif not re.fullmatch(r"([0-9a-f]{2}:){5,}[0-9a-f]{2}", str(mac.value).lower()):
            message = "No node takes this fence device, as its host_mac is no MAC address."
            yield at_value(mac, message, "Give that of one of the node's NICs, in quotes.")
        elif (name, mac.value) in seen:
            message = f"Puppet refuses a second {name} device for one host_mac."
            yield at_value(mac, message, "Give each node's own address.", "error")
        else:
            seen.add((name, mac.value))


def _misnamed(overcloud: Overcloud, devices: list[Value]) -> Iterator[Problem]:
    real = {
        name.lower(): node.hostname.lower().partition(".")[0]
        for node in overcloud.nodes
        for name in (node.generated_name, node.hostname.partition(".")[0])
    }
    names = [
        (target, name)
        for options in (device.part("params") for device in devices)
        if not options.part("pcmk_host_map").value
        for target in filter(is_literal, options.part("pcmk_host_list").words())
        for name in re.split(r"[\s;]+", target.value.lower())
    ]
    # A list may be ahead of the nodes, so a stranger counts only where all are strangers.
    if names and real and not any(name.partition(".")[0] in real for _, name in names):
        fix = f"The nodes are called {listed(map(bare, dict.fromkeys(real.values())), most=3)}."
        yield at_value(names[0][0], "No pcmk_host_list names a node of this overcloud.", fix)
    whole = {node.hostname.lower() for node in overcloud.nodes} | set(real.values())
    for target, name in names:
        meant = real.get(name.partition(".")[0])
        if meant and name not in whole and not name.startswith(f"{meant}."):
            message = f"pcmk_host_list names {bare(name)}, which HostnameMap renames."
            yield at_value(target, message, f"Write {bare(meant)}.")

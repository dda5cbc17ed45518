"""FencingConfig, as puppet-tripleo reads it. No message quotes a device's login."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_value, bare
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

# Those of tripleo::fencing. Vendors' builds may have more.
_AGENTS = [
    "fence_cisco_ucs", "fence_ipmilan", "fence_ironic", "fence_kdump", "fence_kubevirt",
    "fence_redfish", "fence_rhevm", "fence_watchdog", "fence_xvm",
]  # fmt: skip

FENCE_DEVICE = Rule(
    "fence-device",
    "warning",
    """A device of `FencingConfig` fences nothing: its agent is misspelt, its `host_mac` is missing
    or no MAC address, or its `pcmk_host_list` is not the name that Pacemaker knows the node by. The
    deploy passes, and the cluster hangs when a node fails. Two devices of one agent and level for
    one `host_mac` stop Puppet, which is an error.""",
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
    if overcloud.parameter("EnableFencing").value is not True:
        return
    written = overcloud.parameter("FencingConfig").part("devices")
    levels = [each.items() for _, each in written.entries()] or [written.items()]
    for devices in levels:
        yield from _unmatched(devices)
    if overcloud.counts_are_known:
        yield from _misnamed(overcloud, [device for devices in levels for device in devices])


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

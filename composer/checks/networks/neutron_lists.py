"""Lists that Heat passes on as text, and Neutron parses when it starts."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.checks.blame import at_value, bare
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import OVS_AGENTS

# The type drivers that read each, and their highest ID.
_TUNNEL_RANGES = {
    "NeutronVniRanges": ({"geneve", "vxlan"}, 2**24 - 1),
    "NeutronTunnelIdRanges": ({"gre"}, 2**32 - 1),
}

NEUTRON_LIST = Rule(
    "neutron-list",
    "error",
    """A range of tunnel IDs is malformed, or two physical networks share a bridge of the Open
    vSwitch agent. The server or the agent does not start. A mapping in `NeutronFlatNetworks`, which
    takes only names, is a warning.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NeutronVniRanges: 1-4094
    +   NeutronVniRanges: 1:4094
    """,
)


@checks(NEUTRON_LIST)
def shared_bridges(overcloud: Overcloud) -> Iterator[Problem]:
    agents = (r for r in overcloud.roles if r.count > 0 and r.running.keys() & OVS_AGENTS)
    for mappings in {
        m.locate(): m for m in (r.parameter("NeutronBridgeMappings") for r in agents)
    }.values():
        owners: dict[str, str] = {}
        for word in mappings.words():
            name, _, bridge = word.value.partition(":")
            if bridge and owners.setdefault(bridge, name) != name:
                message = f"The Open vSwitch agent refuses two networks on {bare(bridge)}."
                yield at_value(word, message, "Give each physical network its own bridge.")


@checks(NEUTRON_LIST)
def malformed_lists(overcloud: Overcloud) -> Iterator[Problem]:
    for word in overcloud.parameter("NeutronFlatNetworks").words():
        if ":" in word.value and word.known:
            message = f"{word.shown} is taken whole for the name of a physical network."
            yield at_value(word, message, "List only the names here.", "warning")
    types = {word.value for word in overcloud.parameter("NeutronTypeDrivers").words()}
    for name, (drivers, most) in _TUNNEL_RANGES.items():
        for word in overcloud.parameter(name).words() if types & drivers else ():
            text = word.value.strip("'\"")
            ends = re.fullmatch(r"([0-9]{1,10}) *: *([0-9]{1,10})", text)
            if text and word.known and not (ends and 1 <= int(ends[1]) <= int(ends[2]) <= most):
                message = f"{word.shown} is not a range of tunnel IDs, so Neutron does not start."
                yield at_value(word, message, f"Write it like 1:4094, with IDs up to {most}.")

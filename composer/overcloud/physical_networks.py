"""The physical networks that Neutron's lists of bridges, cards and VLAN ranges name."""

import re

from composer.base.record import Record
from composer.overcloud.value import Value

OVS_AGENTS = frozenset({"NeutronOvsAgent", "ComputeNeutronOvsAgent", "ComputeNeutronOvsDpdk"})
# Those that plug provider networks into a bridge.
BRIDGE_AGENTS = OVS_AGENTS | {"OVNController"}

# What Neutron takes as an entry of each list.
ENTRY_FORMS = {
    "NeutronBridgeMappings": r"[^:]+:[^:]+",
    "NeutronFlatNetworks": r"[^:]*",
    "NeutronML2PhysicalNetworkMtus": r"[^:]+: ?\d+",
    "NeutronNetworkVLANRanges": r"[^:]+(?::([0-9]{1,9}):([0-9]{1,9}))?",
}


class VlanRange(Record):
    network: str
    ids: range
    written: Value


def physical_networks(*lists: Value) -> dict[str, Value]:
    """Each with the last entry that names it, such as datacentre:br-ex."""
    words = (word for each in lists for word in each.words())
    return {word.value.partition(":")[0].strip("'\""): word for word in words}


def well_formed(name: str, entry: Value) -> re.Match[str] | None:
    """None if the entry of the list `name` is malformed, so that its network is only a guess."""
    return re.fullmatch(ENTRY_FORMS[name], entry.value)


def vlan_ranges(given: Value) -> list[VlanRange]:
    """The well-formed entries, such as datacentre:1:1000."""
    found = ((well_formed("NeutronNetworkVLANRanges", word), word) for word in given.words())
    return [
        VlanRange(word.value.partition(":")[0], range(int(ends[1]), int(ends[2]) + 1), word)
        for ends, word in found
        # Longer numbers are far beyond any VLAN.
        if ends and ends[1] and max(len(ends[1]), len(ends[2])) <= 4
    ]

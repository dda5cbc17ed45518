"""The physical networks that Neutron's lists of bridges, cards and VLAN ranges name."""

import re

from composer.base.record import Record
from composer.overcloud.value import Value

OVS_AGENTS = frozenset({"NeutronOvsAgent", "ComputeNeutronOvsAgent", "ComputeNeutronOvsDpdk"})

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
    found = (
        (re.fullmatch(r"([^:]+):([0-9]{1,4}):([0-9]{1,4})", w.value), w) for w in given.words()
    )
    return [VlanRange(m[1], range(int(m[2]), int(m[3]) + 1), word) for m, word in found if m]

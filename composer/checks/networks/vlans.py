"""Neutron's VLAN ranges, against each other and the VLANs of the nodes."""

import itertools
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_value, bare, blamed
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import physical_networks, vlan_ranges

VLAN_OVERLAP = Rule(
    "vlan-overlap",
    "warning",
    """Two ranges of one physical network in `NeutronNetworkVLANRanges` overlap. Neutron joins them,
    so one was most likely meant for another network. Or tenants get VLANs from a range that holds
    the VLAN of one of the overcloud's own networks on the same bridge, and one will land on it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NeutronNetworkVLANRanges: datacentre:100:200,datacentre:150:300
    +   NeutronNetworkVLANRanges: datacentre:100:300
    """,
)


@checks(VLAN_OVERLAP)
def overlapping_vlans(overcloud: Overcloud) -> Iterator[Problem]:
    ranges = vlan_ranges(overcloud.parameter("NeutronNetworkVLANRanges"))
    ranges.sort(key=lambda each: (each.network, each.ids.start))
    for one, other in itertools.pairwise(ranges):
        if one.network == other.network and other.ids.start in one.ids:
            message = f"{other.written.shown} overlaps {one.written.shown}."
            yield at_value(other.written, message, "Join them, or name the network that was meant.")


@checks(VLAN_OVERLAP)
def tenants_on_own_vlans(overcloud: Overcloud) -> Iterator[Problem]:
    types = overcloud.parameter("NeutronNetworkType")
    if [word.value for word in types.words()[:1]] != [
        "vlan"
    ] or "NeutronApi" not in overcloud.running:
        return
    for each in vlan_ranges(overcloud.parameter("NeutronNetworkVLANRanges")):
        if taken := sorted({n for n in _vlans_beside(overcloud, each.network) if n in each.ids}):
            message = (
                f"Tenants may be given VLAN {listed(taken, 'or', most=4)} of {bare(each.network)}, "
                "where the nodes have addresses of their own."
            )
            yield at_value(blamed(each.written, types), message, "Leave those out of the range.")


def _vlans_beside(overcloud: Overcloud, network: str) -> Iterator[int]:
    """Those of the private networks that share a bridge with the physical network."""
    for layout in (each for each in overcloud.nic_layouts.distinct if each.is_applied):
        mapping = physical_networks(layout.role.parameter("NeutronBridgeMappings")).get(network)
        bridge = mapping.value.partition(":")[2] if mapping else None
        # Floating IPs often share External's VLAN, which the provider network then holds.
        private = (each for each in layout.attachments.values() if each.name != "External")
        for device, _ in (pair for each in private for pair in layout.carriers(each)):
            if (
                device.parent
                and device.parent.name == bridge
                and (vlan := device.number("vlan_id"))
            ):
                yield vlan

"""Rules on ExtraConfig, as hiera and the Puppet modules would read it."""

from __future__ import annotations

from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value


def own_entries(overcloud: Overcloud) -> list[tuple[str, Value]]:
    maps = [overcloud.parameter(name) for name in overcloud.hiera_maps]
    maps += [node for _, node in overcloud.parameter("NodeDataLookup").entries()]
    return [(key, value) for each in maps for key, value in each.entries() if not value.stock]


def applies(overcloud: Overcloud) -> bool:
    """The firewall's rules have checks of their own."""
    return any(not key.endswith("firewall_rules") for key, _ in own_entries(overcloud))

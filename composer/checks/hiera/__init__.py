"""Rules on the keys of ExtraConfig, against the Puppet modules that would read them."""

from composer.overcloud.overcloud import Overcloud


def applies(overcloud: Overcloud) -> bool:
    """The firewall's rules have checks of their own."""
    maps = (overcloud.parameter(name) for name in (*overcloud.hiera_maps, "NodeDataLookup"))
    keys = (key for each in maps if not each.stock for key, _ in each.entries())
    return any(not key.endswith("firewall_rules") for key in keys)

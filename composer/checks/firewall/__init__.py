"""Rules about a site's own firewall rules."""

from composer.overcloud.overcloud import Overcloud


def applies(overcloud: Overcloud) -> bool:
    readers = (overcloud.parameter, *(role.parameter for role in overcloud.roles))
    if any(read("ExtraFirewallRules").value for read in readers):
        return True
    keys = (key for name in overcloud.hiera_maps for key, _ in overcloud.parameter(name).entries())
    return any(key.endswith("firewall_rules") for key in keys)

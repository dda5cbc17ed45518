"""The physical networks that Neutron's lists of bridges, cards and VLAN ranges name."""

from composer.overcloud.value import Value


def physical_networks(*lists: Value) -> dict[str, Value]:
    """Each with the last entry that names it, such as datacentre:br-ex."""
    words = (word for each in lists for word in each.words())
    return {word.value.partition(":")[0].strip("'\""): word for word in words}

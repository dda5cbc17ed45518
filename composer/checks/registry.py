"""Every rule, by family and by id."""

from __future__ import annotations

from composer.checks import (
    cluster,
    command,
    data_files,
    firewall,
    mappings,
    networks,
    order,
    parameters,
    services,
    shape,
    spec,
    upgrade,
)

FAMILIES = {
    "Deploy commands": command.RULES,
    "Files": shape.RULES,
    "Roles data and network data": data_files.RULES,
    "The resource registry": mappings.RULES,
    "Services": services.RULES,
    "Parameters": parameters.RULES,
    "Order of files": order.RULES,
    "Networks": networks.RULES,
    "Firewall": firewall.RULES,
    "Role specs": spec.RULES,
    "Clusters": cluster.RULES,
    "Upgrades": upgrade.RULES,
}
RULES = {rule.id: rule for family in FAMILIES.values() for rule in family}

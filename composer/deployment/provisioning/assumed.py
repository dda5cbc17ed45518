"""Provisioning that fits files which are checked without their baremetal and VIP files."""

from typing import Any

from composer.base.nested import as_map
from composer.deployment.layer import Layer
from composer.deployment.place import GeneratedSource
from composer.deployment.provisioning.environments import provisioning_layers
from composer.deployment.provisioning.nodes import MAX_PROVISIONED_NODES
from composer.deployment.provisioning.read import read_provisioning
from composer.deployment.provisioning.records import OUTPUTS, Provisioning
from composer.templates.names import default_hostname_format, generated_hostname
from composer.templates.render import lower_name
lazy from composer.deployment.deployment import DeployedRole, Deployment


def assumed_layers(deployment: Deployment) -> list[Layer]:
    """Each node has a pooled address on each network of its role, and each network its VIP."""
    command, client = deployment.command, deployment.release.client
    networks = [each for each in deployment.network_data.entries if each.get("enabled", True)]
    lower = {network["name"]: lower_name(network) for network in networks}
    roles = [_role(deployment, role, lower) for role in deployment.roles]
    given = Provisioning(baremetal=GeneratedSource(roles, command.position), earlier=OUTPUTS)
    source = deployment.network_data.source
    provisioning = read_provisioning(command, client, source, deployment.control_plane, given)
    return list(
        provisioning_layers(provisioning._replace(makes_networks=True), client, command.position)
    )


def _role(deployment: Deployment, role: DeployedRole, lower: dict[str, str]) -> dict[str, Any]:
    default = role.definition.get("HostnameFormatDefault")
    written = str(deployment.value(f"{role.name}HostnameFormat", default) or "")
    chosen = as_map(deployment.value("HostnameMap"))
    count = max(0, min(role.nodes, MAX_PROVISIONED_NODES // len(deployment.roles)))
    stem = written or default_hostname_format(role.name)
    stack = deployment.command.stack
    names = (generated_hostname(stem, stack, n) for n in range(count))
    return {
        "name": role.name,
        "count": count,
        "hostname_format": stem,
        "defaults": {
            "networks": [
                {"network": lower[name]}
                for name in map(str, role.definition.get("networks", ()))
                if name in lower
            ]
        },
        "instances": [{"hostname": chosen.get(name, name)} for name in names],
    }

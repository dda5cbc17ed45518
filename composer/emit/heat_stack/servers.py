"""The resources of one role's hosts.

Each host is written out. A ResourceGroup could give its members their own names and addresses
only through a second file, and would renumber them when one in the middle is removed.
"""

import json
import posixpath
from typing import Any

from composer.cluster.model import ClusterNode
from composer.cluster.openstack.plan import ClusterStack
from composer.cluster.openstack.servers import RoleServers
from composer.emit.heat_stack.hot import Resources, parameter, reference, resource
from composer.emit.heat_stack.network import floating, port, routes

_VOLUME_GIB = 100


def key_pair(stack: ClusterStack) -> Resources:
    if "key_name" in stack.settings:
        return {}
    name, key = parameter("OS::stack_name"), parameter("public_key")
    return {"key_pair": resource("Nova::KeyPair", name=name, public_key=key)}


def role_servers(stack: ClusterStack, servers: RoleServers) -> Resources:
    resources = {}
    if "placement" in servers.settings:
        policies = [servers.settings["placement"]]
        resources[f"placement_{servers.role}"] = resource("Nova::ServerGroup", policies=policies)
    groups = [name for name, roles in stack.groups.items() if servers.role in roles]
    reached = {node.name for node in stack.floating}
    for node in servers.nodes:
        pairs = servers.address_pairs
        resources[f"port_{node.name}"] = port(stack.subnets, node.address, groups, pairs)
        resources[f"server_{node.name}"] = _server(stack, servers, node)
        if node.name in reached:
            resources[f"floating_{node.name}"] = floating(stack, node.name)
        resources.update(_volumes(servers, node))
    return resources


def _server(stack: ClusterStack, servers: RoleServers, node: ClusterNode) -> dict[str, Any]:
    settings = servers.settings
    image = parameter(f"{servers.role}_image")
    root: dict[str, Any] = {"image": image}
    if "boot_volume_size" in settings:
        volume = {"volume_size": int(settings["boot_volume_size"]), "delete_on_termination": True}
        root = {"block_device_mapping_v2": [{"image": image, "boot_index": 0, **volume}]}
    placed = "placement" in settings
    # Left to Nova, the host would be called NAME.novalocal, and lose any dots in its name.
    names = json.dumps({"hostname": node.name, "fqdn": node.name})
    server = resource(
        "Nova::Server",
        name=node.name,
        **root,
        flavor=parameter(f"{servers.role}_flavor"),
        key_name=parameter("key_name") if "key_name" in settings else reference("key_pair"),
        availability_zone=settings.get("availability_zone"),
        scheduler_hints=placed and {"group": reference(f"placement_{servers.role}")},
        networks=[{"port": reference(f"port_{node.name}")}],
        metadata={"role": servers.role},
        # Older clouds serve metadata over IPv4 alone.
        config_drive=stack.subnets[0].cidr.version == 6,
        user_data_format="RAW",
        user_data=f"#cloud-config\n{names}\n",
    )
    return {**server, "depends_on": routes(stack)}


def _volumes(servers: RoleServers, node: ClusterNode) -> Resources:
    settings = servers.settings
    resources = {}
    earlier: dict[str, str] = {}
    for device in servers.devices:
        name = f"{node.name}_{posixpath.basename(device)}"
        volume = resource(
            "Cinder::Volume",
            size=int(settings.get("volume_size", _VOLUME_GIB)),
            volume_type=settings.get("volume_type"),
        )
        policy = "Delete" if settings.get("delete_volumes") else "Retain"
        resources[f"volume_{name}"] = {**volume, "deletion_policy": policy}
        attachment = resource(
            "Cinder::VolumeAttachment",
            instance_uuid=reference(f"server_{node.name}"),
            volume_id=reference(f"volume_{name}"),
        )
        # One after the other, since their order decides their names.
        resources[f"attachment_{name}"] = {**attachment, **earlier}
        earlier = {"depends_on": f"attachment_{name}"}
    return resources

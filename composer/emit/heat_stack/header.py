"""How to create the stack, and what the cloud must allow for it."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from composer.base.wording import counted, listed
from composer.cluster.model import Cluster
from composer.cluster.openstack.plan import ClusterStack
from composer.cluster.openstack.subnets import balancer_addresses

# Heat's defaults.
_LIMITS = {
    "max_resources_per_stack": 1000,
    "max_template_size": 524_288,
    "max_json_body_size": 1_048_576,
}
# For the stack's name and parameters, which travel with the template.
_REQUEST_BYTES = 10_000
# Neutron gives each new security group two rules that let everything out.
_EGRESS_RULES = 2


def header(cluster: Cluster, stack: ClusterStack, template: dict[str, Any]) -> Iterator[str]:
    has_key = {"key_name", "public_key"} & set(stack.settings)
    key = "" if has_key else ' --parameter "public_key=$(cat ~/.ssh/id_ed25519.pub)"'
    yield f"Servers for {cluster.spec.name}: {cluster.platform}."
    yield f"  openstack stack create --wait -t THIS_FILE{key} NAME"
    yield "  openstack stack output show -f value -c output_value NAME ssh_config > ssh_config"
    yield f"  ssh -F ssh_config {cluster.all_nodes[-1].name}"
    yield f"The project's quota must allow {_quota(template)}."
    if needed := _limits_passed(template):
        yield f"The stack is past Heat's default limits. It needs {listed(needed)} in heat.conf."
    subnet = stack.subnets[0].cidr
    if stack.jump not in stack.floating:
        yield f"{stack.jump.name} has no floating address: you need a route to {subnet}."
    for address in balancer_addresses(cluster):
        if address not in subnet:
            yield f"The load balancer {address} is not in the stack: it needs a route to {subnet}."
    for each in stack.reserved:
        if each.is_vacant:
            yield f"Start the load balancer {each.address} yourself, on its port in reserved_ports."


def _quota(template: dict[str, Any]) -> str:
    kinds = Counter(each["type"].rpartition(":")[2] for each in template["resources"].values())
    booted = sum(
        "block_device_mapping_v2" in each.get("properties", ())
        for each in template["resources"].values()
    )
    counts = {
        "server": kinds["Server"],
        "volume": kinds["Volume"] + booted,
        "floating IP": kinds["FloatingIP"],
        "security group": kinds["SecurityGroup"],
        "rule": kinds["SecurityGroupRule"] + _EGRESS_RULES * kinds["SecurityGroup"],
    }
    return listed(counted(count, noun) for noun, count in counts.items() if count)


def _limits_passed(template: dict[str, Any]) -> list[str]:
    # As heat-api measures them: the file's own size does not count.
    sizes = (
        len(template["resources"]),
        len(str(template)),
        len(json.dumps(template)) + _REQUEST_BYTES,
    )
    return [
        f"{option} = {size}"
        for (option, default), size in zip(_LIMITS.items(), sizes)
        if size > default
    ]

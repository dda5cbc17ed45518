"""Pieces of Heat's template language."""

from typing import Any

from composer.cluster.model import ClusterNode
from composer.cluster.openstack.plan import ClusterStack

type Resources = dict[str, dict[str, Any]]


def resource(kind: str, /, **properties: Any) -> dict[str, Any]:
    """Empty properties are left out."""
    given = {name: value for name, value in properties.items() if value}
    return {"type": f"OS::{kind}", **({"properties": given} if given else {})}


def reference(name: str) -> dict[str, str]:
    return {"get_resource": name}


def parameter(name: str) -> dict[str, str]:
    return {"get_param": name}


def floating_address(owner: str) -> dict[str, Any]:
    return {"get_attr": [f"floating_{owner}", "floating_ip_address"]}


def address_of(stack: ClusterStack, node: ClusterNode, family: int | None = None) -> Any:
    """By default, the address in the hosts' own subnet."""
    families = [subnet.cidr.version for subnet in stack.subnets]
    family = family or families[0]
    if node.address and family == families[0]:
        return node.address
    fixed = [f"port_{node.name}", "fixed_ips"]
    if len(families) == 1:
        return {"get_attr": [*fixed, 0, "ip_address"]}
    # Neutron lists a port's addresses in no set order. Heat may ask before there are any.
    sign = "." if family == 4 else ":"
    expression = f"coalesce($.data, []).ip_address.where('{sign}' in $).first('')"
    return {"yaql": {"expression": expression, "data": {"get_attr": fixed}}}

"""Differences in roles: their nodes, services, ports and entries in the roles data."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import Change, stated
from composer.analysis.diff.sides import Side, Sides
from composer.base.nested import as_map
from composer.overcloud.roles import Role
from composer.templates.names import base_subnet, short_name

_COMPARED_ELSEWHERE = ("name", "description", "CountDefault", "ServicesDefault")


def role_changes(sides: Sides, name: str) -> Iterator[Change]:
    """A role without nodes counts too: its services still add settings and tasks to the others."""
    old, new = (side.roles.get(name) for side in sides)
    counts = [role.count if role else 0 for role in (old, new)]
    if counts[0] != counts[1]:
        yield Change("nodes", name, (), *counts)
    if not (old and new):
        yield Change("role", name, (), old and name, new and name)
    if (old and new) or any(counts):
        yield from _service_changes(sides, name, old, new)
    closed, opened = (
        ports.of(role) if role and side.may_have_nodes(role) else set()
        for side, ports, role in zip(sides, sides.ports, (old, new))
    )
    for port in sorted(closed ^ opened, key=lambda text: (len(text.partition("/")[0]), text)):
        yield Change("port", name, (port,), port in closed or None, port in opened or None)
    if old and new:
        was, now = _definition(sides.old, old), _definition(sides.new, new)
        yield from sides.between("role", name, (), was, now)


def role_order_changes(sides: Sides) -> Iterator[Change]:
    """The primary role, and the order of hosts and tasks, go by it."""
    was, now = shared_order(list(sides.old.roles), list(sides.new.roles))
    if was != now:
        yield Change("stack", None, ("order of roles",), was, now)


def shared_order(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    both = set(old) & set(new)
    return [name for name in old if name in both], [name for name in new if name in both]


def _service_changes(
    sides: Sides, name: str, old: Role | None, new: Role | None
) -> Iterator[Change]:
    was, now = sides.old.services(old), sides.new.services(new)
    for service in sorted({*was, *now}):
        targets = was.get(service), now.get(service)
        yield from sides.retargeted("service", name, short_name(service), *targets)
    both = was.keys() & now.keys()
    if not both:
        return
    orders = [[each for each in role.services if each in both] for role in (old, new) if role]
    # Each listing is a nested stack of its own, and adds its name and Puppet's tasks again.
    before, after = map(Counter, orders)
    for service in sorted(each for each in both if before[each] != after[each]):
        path = (f"listings of {short_name(service)}",)
        yield Change("role", name, path, before[service], after[service])
    if before != after:
        orders = [list(dict.fromkeys(order)) for order in orders]
    # A later service's settings win over an earlier one's, and its tasks run later.
    moved = next((pair for pair in zip(*orders) if pair[0] != pair[1]), None)
    if moved:
        one, other = map(short_name, moved)
        yield Change("role", name, ("order of services",), [one, other], [other, one])


def _definition(side: Side, role: Role) -> dict[str, Any]:
    definition = {k: x for k, x in role.definition.value.items() if k not in _COMPARED_ELSEWHERE}
    definition["tags"] = sorted(role.tags, key=str)
    definition["default_route_networks"] = role.default_route_networks
    written = dict(role.network_names())
    definition["networks"] = {
        network.name: {"subnet": base_subnet(network.lower), **as_map(written[network.name].value)}
        for network in side.overcloud.networks
        if network.name in written
    }
    return stated(definition)

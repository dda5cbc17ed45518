"""The shortest way for a spec to give a role its services."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from composer.deployment.deployment import DeployedRole, Deployment
from composer.deployment.values import coerced
from composer.templates.names import full_name, short_name


def role_entry(deployment: Deployment, role: DeployedRole) -> dict[str, Any]:
    """Services that are off are never named, since a spec turns on what it names."""
    wanted = _not_off(deployment, role.services)
    ways = [_changed(deployment, role.definition.get("ServicesDefault") or (), wanted)]
    if ways[0]:
        ways += [{"services": wanted}, *_from_stock_roles(deployment, role.name, wanted)]
    return {"count": _count(deployment, role), **min(ways, key=_length)}


def inherited(deployment: Deployment, role: DeployedRole, entry: dict[str, Any]) -> list[str]:
    """The services that `entry` starts from, some of which a mapping must keep off."""
    if "from" in entry:
        return [*map(full_name, deployment.catalog.tree.stock_services[entry["from"]])]
    return [] if "services" in entry else [*map(str, role.definition.get("ServicesDefault") or ())]


def _count(deployment: Deployment, role: DeployedRole) -> Any:
    """What is no whole number stays as it is, so that the spec is refused."""
    written = deployment.value(f"{role.name}Count", role.nodes)
    try:
        return role.nodes if coerced("number", written) == role.nodes else written
    except ValueError:
        return written


def _from_stock_roles(
    deployment: Deployment, role: str, wanted: list[str]
) -> Iterator[dict[str, Any]]:
    """Only from its kin: any other role that happened to fit would mislead the reader."""
    for name, services in sorted(deployment.catalog.tree.stock_services.items()):
        # In the spec, a deployed role's name means the spec's own entry.
        if name not in deployment.roles_data.indexes and (role in name or name in role):
            yield {
                "from": name,
                **_changed(deployment, [*map(full_name, sorted(services))], wanted),
            }


def _changed(deployment: Deployment, start: Collection[str], wanted: list[str]) -> dict[str, Any]:
    running = _not_off(deployment, start)
    lists = {"add": _without(wanted, running), "remove": _without(running, wanted)}
    return {key: names for key, names in lists.items() if names}


def _without(names: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [name for name in names if name not in unwanted]


def _not_off(deployment: Deployment, services: Collection[str]) -> list[str]:
    resolve = deployment.registry.resolve
    names = dict.fromkeys(map(str, services))
    return [short_name(name) for name in names if resolve(name).outcome != "off"]


def _length(way: dict[str, Any]) -> int:
    """In lines."""
    return sum(1 + (len(value) if isinstance(value, list) else 0) for value in way.values())

"""The shortest way for a spec to give a role exactly its list of services."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import short_name

# Of the stock roles whose services are nearest, so many are read.
_MOST_STOCK_ROLES = 6
# What `from` does not take, and what the spec states by other keys.
_NOT_TAKEN = (
    "CountDefault",
    "HostnameFormatDefault",
    "ServicesDefault",
    "default_route_networks",
    "deprecated_",
    "description",
    "disable_constraints",
    "name",
    "networks",
    "tags",
    "uses_deprecated_params",
)


def role_entry(overcloud: Overcloud, role: Role, *, by_file: bool) -> dict[str, Any]:
    """`by_file` says whether the deployment's roles data will be there to start from."""
    wanted = [] if role.emptied else list(role.listed)
    origin, definition = (None, role.definition.value) if by_file else _stock_role(overcloud, role)
    start = _names(definition.get("ServicesDefault") or ())
    if origin in overcloud.deployment.roles_data.indexes:
        # In the spec, a deployed role's name means the spec's own entry.
        start = next(list(each.listed) for each in overcloud.roles if each.name == origin)
    ways = [*(_changed(start, wanted) if definition else ()), {"services": wanted}]
    shortest = min(ways, key=lambda way: sum(1 + len(names) for names in way.values()))
    return {"count": _count(role), **({"from": origin} if origin else {}), **shortest}


def _count(role: Role) -> Any:
    """What is no whole number stays as it is, so that the spec is refused."""
    written = role.parameter(f"{role.name}Count").if_set.value
    return role.count if written is None or written == role.count else written


def _stock_role(overcloud: Overcloud, role: Role) -> tuple[str | None, Mapping[str, Any]]:
    """The one of its name; else the nearest that is defined as it is, and that name."""
    tree = overcloud.deployment.catalog.tree
    defaults = {each["name"]: each for each in tree.default_roles.data}
    if role.name in defaults or role.name in tree.stock_role_names():
        return None, defaults.get(role.name) or tree.stock_role(role.name)
    services = tree.stock_services
    nearest = sorted(services, key=lambda name: (len(services[name] ^ set(role.listed)), name))
    kin = (name for name in services if role.name.startswith(name))
    for name in (*sorted(kin, key=len, reverse=True), *nearest[:_MOST_STOCK_ROLES]):
        definition = defaults.get(name) or tree.stock_role(name)
        if _essence(definition) == _essence(role.definition.value):
            return name, definition
    return None, {}


def _essence(definition: Mapping[str, Any]) -> dict[str, Any]:
    essence = {key: value for key, value in definition.items() if not key.startswith(_NOT_TAKEN)}
    return {**essence, "tags": set(map(str, definition.get("tags") or ())) - {"primary"}}


def _changed(start: list[str], wanted: list[str]) -> Iterator[dict[str, list[str]]]:
    """Nothing where `add`, which appends, would give another order."""
    staying, had = set(wanted), set(start)
    lists = {
        "add": [name for name in wanted if name not in had],
        "remove": [name for name in start if name not in staying],
    }
    if [*(name for name in start if name in staying), *lists["add"]] == wanted:
        yield {key: names for key, names in lists.items() if names}


def _names(services: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(short_name(str(service)) for service in services))

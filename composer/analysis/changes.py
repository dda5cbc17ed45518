"""What differs in effect between two deployments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from composer.analysis import parameters
from composer.analysis.parameters import same
from composer.analysis.ports import holds_rules, open_ports
from composer.analysis.site_templates import Fingerprints
from composer.base.secrets import MASK, masked
from composer.deployment.deployment import DeployedRole, Deployment
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY
from composer.deployment.usage import DORMANT, file_name
from composer.templates.names import NONE, short_name

Kind = Literal[
    "stack", "nodes", "service", "port", "role", "network", "mapping", "parameter", "flag"
]
# With these the client adds to the stack in ways that no file here shows.
_SHAPING_FLAGS = (
    "--baremetal-deployment",
    "--deployed-server",
    "--network-config",
    "--plan-environment-file",
    "--rhel-reg",
    "--vip-file",
)
_NOT_OF_THE_ROLE = ("name", "description", "CountDefault", "ServicesDefault")


class Change(NamedTuple):
    """`old` and `new` are None on the side that lacks the thing. Secrets are masked."""

    kind: Kind
    role: str | None
    # The name, and then the keys that lead into its value.
    path: tuple[Any, ...]
    old: Any
    new: Any


class _Target(NamedTuple):
    fingerprint: str
    name: str


class _Side:
    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self.roles = {role.name: role for role in deployment.roles}
        self._usage = deployment.usage
        self._fingerprints = Fingerprints(deployment.files)

    def may_have_nodes(self, name: str) -> bool:
        """A role in the user's own file is there to get nodes, perhaps from another file."""
        deployment = self.deployment
        provisioned = "--baremetal-deployment" in deployment.command.flags
        if name not in self.roles:
            return False
        uncounted = not deployment.roles_data.stock and deployment.setting(f"{name}Count") is None
        return self.roles[name].nodes > 0 or provisioned or uncounted

    def target(self, name: str) -> _Target:
        registry = self.deployment.registry
        resolution = registry.resolve(name)
        if resolution.location is None:
            return _Target(resolution.type, resolution.type)
        if registry.is_remote(resolution.chain[-1]):
            return _Target(resolution.chain[-1].value, resolution.chain[-1].value)
        return _Target(self._fingerprints.of(resolution.location), file_name(resolution.location))

    def services(self, role: DeployedRole | None) -> dict[str, _Target]:
        targets = {service: self.target(service) for service in (role.services if role else ())}
        return {service: to for service, to in targets.items() if to.name != NONE}

    def types(self) -> set[str]:
        """Those that templates nest, as opposed to those that roles list."""
        idle = not all(map(self.may_have_nodes, self.roles))
        return {
            nesting.type
            for nesting in self._usage.nestings
            if nesting.parent and "::" in nesting.type
            if not (idle and nesting.certainty == DORMANT and self._is_of_idle_role(nesting.type))
        }

    def _is_of_idle_role(self, name: str) -> bool:
        role = name.removeprefix("OS::TripleO::").partition("::")[0]
        return role in self.roles and not self.may_have_nodes(role)


def changes(old: Deployment, new: Deployment) -> list[Change]:
    # The usage of the side that was read last is still at hand.
    after, before = _Side(new), _Side(old)
    found = list(_within("stack", None, ("name",), old.command.stack, new.command.stack))
    for name in sorted({*before.roles, *after.roles}):
        if before.may_have_nodes(name) or after.may_have_nodes(name):
            found += _role_changes(before, after, name)
    was, now = ({n["name"]: dict(n) for n in each.network_data.entries} for each in (old, new))
    found += _within("network", None, (), was, now)
    for name in sorted(before.types() & after.types()):
        found += _retargeted("mapping", None, name, before.target(name), after.target(name))
    found += _within("mapping", None, (), _hooks(old), _hooks(new))
    found += _parameter_changes(old, new)
    return found


def flag_changes(old: Deployment, new: Deployment) -> list[Change]:
    """Between two deploy commands: a spec or an environment file has no flags."""
    was, now = (
        {
            flag: value or True
            for flag, value in side.command.flags.items()
            if flag in _SHAPING_FLAGS
        }
        for side in (old, new)
    )
    return list(_within("flag", None, (), was, now))


def changed_to_no_effect(old: Deployment, new: Deployment) -> list[str]:
    """Parameters that differ, but that neither side reads."""
    of_roles = _of_roles(old, new)
    return [
        name
        for name in _names_set(old, new)
        if not any(parameters.is_read(side, name) for side in (old, new))
        if name not in of_roles and not same(old.value(name), new.value(name))
    ]


def _role_changes(before: _Side, after: _Side, name: str) -> Iterator[Change]:
    old, new = before.roles.get(name), after.roles.get(name)
    if any(role and role.nodes > 0 for role in (old, new)):
        # Beside a role with nodes, one without runs nothing.
        old, new = (role if role and role.nodes > 0 else None for role in (old, new))
    yield from _within("nodes", name, (), old.nodes if old else 0, new.nodes if new else 0)
    was, now = before.services(old), after.services(new)
    for service in sorted({*was, *now}):
        yield from _retargeted(
            "service", name, short_name(service), was.get(service), now.get(service)
        )
    closed = open_ports(before.deployment, old) if old else set()
    opened = open_ports(after.deployment, new) if new else set()
    for port in sorted(closed ^ opened, key=lambda text: (len(text.partition("/")[0]), text)):
        yield Change("port", name, (port,), port in closed or None, port in opened or None)
    if old and new:
        yield from _within("role", name, (), _definition(old), _definition(new))


def _definition(role: DeployedRole) -> dict[str, Any]:
    definition = {k: v for k, v in role.definition.items() if k not in _NOT_OF_THE_ROLE}
    for key in ("tags", "networks"):
        if isinstance(definition.get(key), list):
            definition[key] = sorted(definition[key], key=str)
    return definition


def _retargeted(
    kind: Kind, role: str | None, name: str, old: _Target | None, new: _Target | None
) -> Iterator[Change]:
    if (old and old.fingerprint) != (new and new.fingerprint):
        names = (masked("", to.name) if to else None for to in (old, new))
        yield Change(kind, role, (name,), *names)


def _hooks(deployment: Deployment) -> dict[str, Any]:
    """What is said of single resources."""
    entries = (layer.section(REGISTRY).get("resources") for layer in deployment.layers)
    maps = [entry for entry in entries if isinstance(entry, dict)]
    return {f"resources.{name}": value for entry in maps for name, value in entry.items()}


def _names_set(*sides: Deployment) -> list[str]:
    sections = (side.merged[section] for side in sides for section in (DEFAULTS, PARAMETERS))
    return sorted({name for section in sections for name in section.values})


def _of_roles(*sides: Deployment) -> set[str]:
    roles = (role.name for side in sides for role in side.roles)
    return {role + ending for role in roles for ending in ("Count", "Services")}


def _parameter_changes(old: Deployment, new: Deployment) -> Iterator[Change]:
    sides, of_roles = (old, new), _of_roles(old, new)
    for name in _names_set(old, new):
        read = any(parameters.is_read(side, name) for side in sides)
        if not read or name in of_roles or holds_rules(new, name):
            continue
        was, now = (_in_effect(side, other, name) for side, other in (sides, sides[::-1]))
        if not same(was, now):
            shown = [parameters.concealed(sides, name, value) for value in (was, now)]
            yield from _within("parameter", None, (name,), was, now, _looking_in(shown))


def _in_effect(side: Deployment, other: Deployment, name: str) -> Any:
    declarations = parameters.declared(side, name) or parameters.declared(other, name)
    value = parameters.as_received(declarations, side.value(name))
    value = parameters.shared_default(declarations) if value is None else value
    if not isinstance(value, dict):
        return value
    entries = parameters.without_unread(side, name, value).items()
    by_role = name in parameters.role_maps(side)
    return {k: v for k, v in entries if not (holds_rules(side, k) and (by_role or "_" in str(k)))}


_Show = Callable[[tuple[Any, ...], Any, int], Any]


def _looking_in(shown: list[Any]) -> _Show:
    """Takes each part from the masked copy of the whole, so a secret map hides all its parts."""

    def show(path: tuple[Any, ...], value: Any, side: int) -> Any:
        part = shown[side]
        for step in path[1:]:
            part = part.get(step) if isinstance(part, Mapping) else part
        return None if value is None else part

    return show


def _by_last_key(path: tuple[Any, ...], value: Any, _side: int) -> Any:
    return None if value is None else masked(path[-1] if path else "", value)


def _within(
    kind: Kind,
    role: str | None,
    path: tuple[Any, ...],
    old: Any,
    new: Any,
    show: _Show = _by_last_key,
) -> Iterator[Change]:
    if same(old, new):
        return
    was, now = show(path, old, 0), show(path, new, 1)
    # The keys of a secret map may be secrets too.
    if isinstance(old, dict) and isinstance(new, dict) and MASK not in (was, now):
        for key in sorted({*old, *new}, key=str):
            yield from _within(kind, role, (*path, key), old.get(key), new.get(key), show)
    else:
        yield Change(kind, role, path, was, now)

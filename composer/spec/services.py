"""A list of services as a spec writes it: short names, groups, and names of other releases."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import Document, KeyPath
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.spec.builtin import builtin_groups
from composer.spec.rules import SPEC_CYCLE
from composer.spec.source import Spec
from composer.templates.names import full_name, short_name
from composer.templates.releases import Release


class RoleService(Record):
    """A service of a role."""

    # Without the prefix that services share.
    name: str
    position: Position
    # False if it comes from a stock role, and so stays on or off as the templates leave it.
    named: bool = True
    # The name that the spec wrote, where the release has another service in its place.
    instead_of: str | None = None


class ServiceLists:
    def __init__(self, spec: Spec, release: Release, findings: list[Finding]) -> None:
        self._spec = spec
        self._release = release
        self._findings = findings
        self._own_groups: Mapping[str, Any] = spec.data.get("groups", {})
        self._mapped = spec.mapped_types
        self._expanded: dict[str, list[RoleService]] = {}

    @functools.cached_property
    def group_names(self) -> list[str]:
        return [*self._own_groups, *builtin_groups()]

    def expand(
        self, names: list[str], path: KeyPath, within: tuple[str, ...] = ()
    ) -> list[RoleService]:
        """The services that `names`, written at `path`, stand for; each once."""
        services: dict[str, RoleService] = {}
        for index, name in enumerate(names):
            for service in self._services(name, self._spec.locate((*path, index)), within):
                services.setdefault(service.name, service)
        return list(services.values())

    def _services(
        self, name: str, position: Position, within: tuple[str, ...]
    ) -> list[RoleService]:
        if name in within:
            message = f"The group {name} holds itself."
            self._findings.append(SPEC_CYCLE.finding(position, name, message, "Remove this entry."))
            return []
        if name in self._own_groups:
            if name not in self._expanded:
                members = self._own_groups[name]
                self._expanded[name] = self.expand(members, ("groups", name), (*within, name))
            return self._expanded[name]
        builtin = _builtin_groups()
        members = builtin[name]["services"] if name in builtin else [name]
        return [self._for_release(short_name(member), position) for member in members]

    def _for_release(self, name: str, position: Position) -> RoleService:
        replacement = self._release.composing.replacements.get(name)
        if replacement is None or full_name(name) in self._mapped:
            return RoleService(name, position)
        return RoleService(replacement, position, instead_of=name)


@functools.cache
def _builtin_groups() -> Mapping[str, Any]:
    return {name: Document.read(path).data for name, path in builtin_groups().items()}


def group_environments(spec: Spec) -> Iterator[tuple[str, KeyPath]]:
    """The stock environments that the built-in groups in use bring, and where each is used."""
    own, builtin = spec.data.get("groups", {}), _builtin_groups()
    pending: list[tuple[KeyPath, list[str]]] = [
        (("roles", name, key), role[key])
        for name, role in spec.data["roles"].items()
        for key in ("services", "add")
        if key in role
    ]
    seen = set()
    for path, names in pending:
        for index, name in enumerate(names):
            if name in own and name not in seen:
                seen.add(name)
                pending.append((("groups", name), own[name]))
            elif name in builtin and name not in own:
                for file in builtin[name].get("environments", ()):
                    yield file, (*path, index)

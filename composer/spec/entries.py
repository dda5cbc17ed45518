"""The composed environment before it is written: entries that remember their place in the spec."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from composer.base.document import KeyPath
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.yaml_writer import plain
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import Layer
from composer.spec.source import Spec

COMPOSED_FILE = "env.yaml"
# Where the composed files lie while they are checked, before it is known where they will go.
COMPOSED_FOLDER = "/compose-env"


class ComposedEntry(Record):
    section: str
    key: str
    # A file is a Location.
    value: Any
    # A run of entries with one heading is written as a group.
    heading: str
    # A place, or the path in the spec whose value this is.
    origin: Position | KeyPath
    # The same for items or keys of the value, or pairs of them, that come from elsewhere.
    parts: Mapping[Any, Position | KeyPath] = {}
    # Lines to write above this entry alone.
    remarks: tuple[str, ...] = ()


class ComposedSource:
    """Entries as the rules see a file, except that each place is one in the spec."""

    def __init__(self, spec: Spec, entries: Iterable[ComposedEntry], data: Any) -> None:
        self._spec = spec
        self._entries = {(entry.section, entry.key): entry for entry in entries}
        self.data = data

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        origin = self._origin(path)
        return origin if isinstance(origin, Position) else self._spec.locate(origin, value=value)

    def unquoted(self, path: KeyPath) -> str | None:
        origin = self._origin(path)
        return None if isinstance(origin, Position) else self._spec.unquoted(origin)

    def _origin(self, path: KeyPath) -> Position | KeyPath:
        entry = self._entries.get((path[0], path[1])) if len(path) > 1 else None
        if entry is None:
            return self._spec.locate(())
        origin, rest = entry.origin, path[2:]
        if tuple(rest[:2]) in entry.parts:
            origin, rest = entry.parts[tuple(rest[:2])], rest[2:]
        elif rest and rest[0] in entry.parts:
            origin, rest = entry.parts[rest[0]], rest[1:]
        return origin if isinstance(origin, Position) else (*origin, *rest)


def with_entries(deployment: Deployment, spec: Spec, entries: list[ComposedEntry]) -> Deployment:
    """The deployment with the entries as its last environment."""
    data: dict[str, dict[str, Any]] = {}
    for section, key, value, *_ in entries:
        is_file = isinstance(value, Location)
        data.setdefault(section, {})[key] = (
            deployment.files.absolute(value) if is_file else plain(value)
        )
    location = Location(os.path.abspath(COMPOSED_FILE), False)
    layer = Layer(ComposedSource(spec, entries, data), location, spec.locate(()))
    return deployment.with_layers(layer)

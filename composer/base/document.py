"""A YAML file as plain values, with the place of each."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from composer.base.files import read_file
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.yaml_builder import Builder
from composer.base.yaml_loader import MAX_VALUES, parse

type KeyPath = Sequence[Any]


class Source(Protocol):
    """Values that know where they were written."""

    @property
    def data(self) -> Any: ...

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        """The place of the key or list item at `path`, or of its value; else of the nearest."""


class Unplaced(Record):
    """Values of a file, with no places within it."""

    file: str
    data: Any

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return Position(self.file)


class Document:
    """One parsed file. Raises InputError if it is not YAML or is past a limit."""

    def __init__(self, file: str, content: bytes | str, most_values: int = MAX_VALUES) -> None:
        def build(parser: Any) -> Builder:
            builder = Builder(file, most_values)
            builder.read(parser)
            return builder

        built = parse(content, file, build)
        self.file = file
        self.data: Any = next(iter(built.nodes.values), None)
        self.repeated_keys = sorted(built.repeated_keys, key=lambda repeat: repeat.last)
        # Secrets that a comma cut short. In `data` the rest of each is masked.
        self.cut_values = built.cut_values
        self._nodes = built.nodes
        self._entries: dict[int, dict[Any, tuple[int, int]]] = {}

    @classmethod
    def read(cls, path: str, named_at: Position | None = None) -> Document:
        return cls(path, read_file(path, named_at))

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        if not self._nodes.values:
            return Position(self.file)
        steps = [(0, 0), *self._follow(path)]
        return self._nodes.position(steps[-1][1 if value and len(steps) > len(path) else 0])

    def holds(self, path: KeyPath) -> bool:
        return sum(1 for _ in self._follow(path)) == len(path)

    def unquoted(self, path: KeyPath) -> str | None:
        """The scalar at `path` as it was typed, if it was typed without quotes."""
        nodes = [0, *(value for _, value in self._follow(path))]
        is_there = self._nodes.values and len(nodes) > len(path)
        return self._nodes.unquoted[nodes[-1]] if is_there else None

    def _follow(self, path: KeyPath) -> Iterator[tuple[int, int]]:
        node = 0
        for step in path if self._nodes.values else ():
            if node not in self._entries:
                self._entries[node] = self._nodes.entries(node)
            entry = self._entries[node].get(step)
            if entry is None:
                return
            yield entry
            node = entry[1]


def leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each scalar inside `value`, with its path."""
    if isinstance(value, (dict, list)):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, (*path, step))
    else:
        yield path, value

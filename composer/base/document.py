"""A YAML file as plain values, with the place of each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from composer.base.cut_values import hide_cut_values
from composer.base.files import read_file
from composer.base.findings import Finding, Position
from composer.base.yaml_loader import (
    MAX_DEPTH,
    MAX_VALUES,
    TAG,
    construct,
    parse_nodes,
    past_limit,
    position_of,
)

KeyPath = Sequence[Any]


class Source(Protocol):
    """Values that know where they were written."""

    @property
    def data(self) -> Any: ...

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        """The place of the key or list item at `path`, or of its value; else of the nearest."""


class RepeatedKey(NamedTuple):
    path: tuple[Any, ...]
    first: Position
    last: Position
    same_value: bool


class Document:
    """One parsed file. Raises InputError if it is not YAML or is past a limit."""

    def __init__(self, file: str, content: bytes | str) -> None:
        self.file = file
        self.repeated_keys: list[RepeatedKey] = []
        # Secrets that a comma cut short. In `data` the rest of each is masked.
        self.cut_values: list[Finding] = []
        self._entries: dict[Node, dict[Any, tuple[Node, Node]]] = {}
        self._root = parse_nodes(content, file)
        self.data: Any = None
        if self._root is not None:
            repeats: list[tuple[tuple[Any, ...], tuple[Node, Node], tuple[Node, Node]]] = []
            self._measure(self._root, (), {}, repeats)
            self.data = construct(self._root, file)
            self.repeated_keys = [
                RepeatedKey(
                    path,
                    self._at(first[0]),
                    self._at(last[0]),
                    construct(first[1], file) == construct(last[1], file),
                )
                for path, first, last in repeats
            ]

    @classmethod
    def read(cls, path: str, named_at: Position | None = None) -> Document:
        return cls(path, read_file(path, named_at))

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        if self._root is None:
            return Position(self.file)
        steps = [(self._root, self._root), *self._follow(path)]
        return self._at(steps[-1][1 if value and len(steps) > len(path) else 0])

    def holds(self, path: KeyPath) -> bool:
        return sum(1 for _ in self._follow(path)) == len(path)

    def unquoted(self, path: KeyPath) -> str | None:
        """The scalar at `path` as it was typed, if it was typed without quotes."""
        nodes = [self._root, *(value for _, value in self._follow(path))]
        node = nodes[-1] if len(nodes) > len(path) else None
        return node.value if isinstance(node, ScalarNode) and not node.style else None

    def _at(self, node: Node) -> Position:
        return position_of(node.start_mark, self.file)

    def _follow(self, path: KeyPath) -> Iterator[tuple[Node, Node]]:
        node = self._root
        for step in path:
            entry = self._children(node).get(step) if node else None
            if entry is None:
                return
            yield entry
            node = entry[1]

    def _children(self, node: Node) -> dict[Any, tuple[Node, Node]]:
        if node not in self._entries:
            entries: dict[Any, tuple[Node, Node]] = {}
            if isinstance(node, SequenceNode):
                entries = {index: (item, item) for index, item in enumerate(node.value)}
            elif isinstance(node, MappingNode):
                entries = {self._key(key): (key, item) for key, item in node.value}
            self._entries[node] = entries
        return self._entries[node]

    def _key(self, node: Node) -> Any:
        return node.value if node.tag == TAG + "str" else construct(node, self.file)

    def _measure(
        self,
        node: Node,
        path: tuple[Any, ...],
        sizes: dict[Node, tuple[int, int]],
        repeats: list[Any],
    ) -> tuple[int, int]:
        """The values and levels in a node with its aliases expanded; notes repeated keys.

        Runs before construction, which folds merge keys in and would make them look repeated.
        """
        if isinstance(node, ScalarNode):
            # A long text counts as many values: each alias of it is written out in full.
            return 1 + len(node.value) // 100, 0
        if node not in sizes:
            if len(path) > MAX_DEPTH:
                raise past_limit(self._at(node), len(path))
            if isinstance(node, MappingNode) and node.flow_style:
                self.cut_values += hide_cut_values(node, self.file)
            size, height = 1, 0
            for step, child in _steps(node, path, repeats):
                child_size, child_height = self._measure(child, (*path, step), sizes, repeats)
                size, height = size + child_size, max(height, child_height + 1)
            if size > MAX_VALUES or height > MAX_DEPTH:
                raise past_limit(self._at(node), height)
            sizes[node] = size, height
        return sizes[node]


def _steps(node: Node, path: tuple[Any, ...], repeats: list[Any]) -> Iterator[tuple[Any, Node]]:
    if isinstance(node, SequenceNode):
        yield from enumerate(node.value)
        return
    seen: dict[tuple[str, str], tuple[Node, Node]] = {}
    for key, child in node.value:
        if not isinstance(key, ScalarNode):
            yield "?", key
        elif key.tag != TAG + "merge":
            if (key.tag, key.value) in seen:
                repeats.append(((*path, key.value), seen[key.tag, key.value], (key, child)))
            seen[key.tag, key.value] = key, child
        yield key.value, child


def leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each scalar inside `value`, with its path."""
    if isinstance(value, (dict, list)):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, (*path, step))
    else:
        yield path, value

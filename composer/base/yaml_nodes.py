"""The values of a YAML file, each with its place.

PyYAML's own tree takes some 500 bytes for a value. Here a place is a few numbers in arrays.
"""

from array import array
from collections.abc import Iterator
from typing import Any

from composer.base.findings import Position

# The value of the key `<<`.
MERGE = sentinel("MERGE")


class Nodes:
    """Each scalar, map, list and alias is a node, numbered in the order of the text."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.values: list[Any] = []
        # A scalar as it was typed, if it has no quotes.
        self.unquoted: list[str | None] = []
        # From 0.
        self.lines, self.columns = array("I"), array("I")
        # The node that follows each one's last descendant.
        self.ends = array("I")
        # For an alias, the node of its anchor.
        self.anchors: dict[int, int] = {}

    def position(self, node: int) -> Position:
        return Position(self.file, self.lines[node] + 1, self.columns[node] + 1)

    def children(self, node: int) -> Iterator[int]:
        """A map's keys and values take turns. An alias stands for its anchor's node."""
        child = node + 1
        while child < self.ends[node]:
            yield self.anchors.get(child, child)
            child = self.ends[child]

    def pairs(self, node: int) -> Iterator[tuple[int, int]]:
        children = self.children(node)
        return zip(children, children)

    def entries(self, node: int) -> dict[Any, tuple[int, int]]:
        """For each key or index in a node, the nodes of that key and of its value."""
        if isinstance(self.values[node], list):
            return {index: (child, child) for index, child in enumerate(self.children(node))}
        merged: dict[Any, tuple[int, int]] = {}
        own = {}
        for key, value in self.pairs(node):
            if self.values[key] is MERGE:
                for part in self.merged_by(value):
                    merged.update(self.entries(part))
            else:
                own[self.values[key]] = key, value
        return {**merged, **own}

    def merged_by(self, value: int) -> list[int]:
        """What a `<<` with this value merges, weakest first."""
        return list(self.children(value))[::-1] if isinstance(self.values[value], list) else [value]

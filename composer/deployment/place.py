"""A part of a user's file, and values that the client makes from such parts."""

from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import KeyPath, Source
from composer.base.findings import Position
from composer.base.record import Record


class Place(Record):
    """A path in a file. Where nothing is written at it, its position is that of the nearest."""

    source: Source
    path: tuple[Any, ...] = ()

    @property
    def position(self) -> Position:
        return self.source.locate(self.path)

    @property
    def value_position(self) -> Position:
        return self.source.locate(self.path, value=True)

    def inside(self, *steps: Any) -> Place:
        return Place(self.source, (*self.path, *steps))


class Placed(Record):
    """A value that may have any shape. Its parts of the wrong shape read as absent."""

    value: Any
    place: Place

    @classmethod
    def whole(cls, source: Source) -> Placed:
        return cls(source.data, Place(source))

    def part(self, key: Any) -> Placed:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Placed(value, self.place.inside(key))

    def text(self, key: str) -> str | None:
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return value if isinstance(value, str) and value else None

    def items(self) -> Iterator[Placed]:
        for index, item in enumerate(self.value if isinstance(self.value, list) else ()):
            yield Placed(item, self.place.inside(index))

    def entries(self) -> dict[str, Placed]:
        keys = self.value if isinstance(self.value, dict) else ()
        return {key: self.part(key) for key in keys if isinstance(key, str)}


class GeneratedSource(Record):
    """Data that lies in no file. Each value is placed at what caused it."""

    data: Any
    # The flag or command that brings it about.
    position: Position
    # A Placed was copied as it stands, so its parts keep their own places.
    causes: Mapping[tuple[Any, ...], Placed | Place | Position] = {}

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        for length in range(len(path), 0, -1):
            cause = self.causes.get(tuple(path[:length]))
            if isinstance(cause, Placed):
                cause = cause.place.inside(*path[length:])
            if isinstance(cause, Place):
                return cause.value_position if value else cause.position
            if cause:
                return cause
        return self.position

"""A value of the overcloud, which knows who wrote each part of it."""

from typing import Any

from composer.base.addresses import Address, Range, parse_address, parse_range
from composer.base.document import KeyPath, Source
from composer.base.findings import Position
from composer.base.nested import parts_of, value_at
from composer.base.record import Record
from composer.base.scalars import whole_number
from composer.base.secrets import shown
from composer.base.unknown import holds_unknown

_FEW = 4


class Origin(Record):
    source: Source
    path: KeyPath
    # Whether it is one of the tree's own files.
    stock: bool
    # Whether the client writes it, from flags or provisioning files.
    generated: bool = False


class Value(Record):
    """Any shape is safe: a part that is not there holds None."""

    # The parameter, hiera key, role or network.
    name: str
    value: Any
    # The files that had a say in it, strongest first.
    origins: tuple[Origin, ...]
    inside: tuple[Any, ...] = ()
    # Whether it is a template's default, which no environment replaces.
    is_default: bool = False

    def part(self, step: Any) -> Value:
        return self._part(step, self.value.get(step) if isinstance(self.value, dict) else None)

    def entries(self) -> list[tuple[str, Value]]:
        items = self.value.items() if isinstance(self.value, dict) else ()
        parts = [(str(key), self._part(key, item)) for key, item in items]
        return self._with_own_origins(parts) if parts and len(self.origins) > _FEW else parts

    def items(self) -> list[Value]:
        items = self.value if isinstance(self.value, list) else ()
        return [self._part(index, item) for index, item in enumerate(items)]

    def words(self) -> list[Value]:
        """The texts of a list, or of a text with commas."""
        return [
            item._replace(value=word.strip())
            for item in self.items() or [self]
            if isinstance(item.value, str)
            for word in item.value.split(",")
            if word.strip()
        ]

    @property
    def if_set(self) -> Value:
        """Holds None in place of a template's default."""
        return self._replace(value=None) if self.is_default else self

    @property
    def known(self) -> bool:
        """False if only the deploy will decide it, or a part of it."""
        return not holds_unknown(self.value)

    @property
    def number(self) -> int | None:
        return whole_number(self.value)

    @property
    def address(self) -> Address | None:
        return parse_address(self.value) if isinstance(self.value, str) else None

    @property
    def range(self) -> Range | None:
        written = isinstance(self.value, str) and "/" in self.value
        return parse_range(self.value, strict=False) if written else None

    @property
    def stock(self) -> bool:
        return self._written[0].stock

    @property
    def generated(self) -> bool:
        return self._written[0].generated

    @property
    def shown(self) -> str:
        return shown(self.name, self.value)

    def locate(self, *, value: bool = True) -> Position:
        """The place of the value, or else of its key."""
        origin, path, whole = self._written
        # An item of `a,b`, or of JSON text, has no place but that of the text.
        in_text = not whole and isinstance(value_at(origin.source.data, path), str)
        return origin.source.locate(path, value=(value and whole) or in_text)

    def _with_own_origins(self, parts: list[tuple[str, Value]]) -> list[tuple[str, Value]]:
        """So that no entry of a map that many files add to has to search them all."""
        holders: dict[Any, list[Origin]] = {}
        for origin in self.origins[1:]:
            for key, _ in parts_of(value_at(origin.source.data, (*origin.path, *self.inside))):
                holders.setdefault(key, []).append(origin)
        return [
            (key, part._replace(origins=(self.origins[0], *holders.get(part.inside[-1], ()))))
            for key, part in parts
        ]

    def _part(self, step: Any, value: Any) -> Value:
        return Value(self.name, value, self.origins, (*self.inside, step), self.is_default)

    @property
    def _written(self) -> tuple[Origin, KeyPath, bool]:
        """The strongest file that holds this part; else as much of it as the strongest holds."""
        for origin in self.origins:
            path = (*origin.path, *self.inside)
            if _depth(origin.source.data, path) == len(path):
                return origin, path, True
        origin = self.origins[0]
        path = (*origin.path, *self.inside)
        return origin, path[: _depth(origin.source.data, path)], False


def _depth(data: Any, path: KeyPath) -> int:
    for depth, step in enumerate(path):
        in_list = isinstance(data, list) and isinstance(step, int) and 0 <= step < len(data)
        if not in_list and not (isinstance(data, dict) and step in data):
            return depth
        data = data[step]
    return len(path)

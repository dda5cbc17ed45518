"""The library's kinds of value, told apart without copying the input.

A plain list or dict is part of the input, where the library has a tuple or a frozen map.
"""

from collections.abc import Iterator
from typing import Any


class UnsureError(Exception):
    """The library must decide this one."""


class MadeTuple(list):  # type: ignore[type-arg]
    __slots__ = ()


class MadeFrozenMap(dict):  # type: ignore[type-arg]
    __slots__ = ()


class MadeList(list):  # type: ignore[type-arg]
    """The library's list: it equals no tuple, and cannot be hashed."""

    __slots__ = ()


class MadeMap(dict):  # type: ignore[type-arg]
    """The library's dict, which cannot be hashed."""

    __slots__ = ()


class View:
    """A map's keys, values or items: no sequence, and no iterator either."""

    __slots__ = ("is_set", "items")

    def __init__(self, items: list[Any], *, is_set: bool) -> None:
        self.items, self.is_set = items, is_set

    def __iter__(self) -> Iterator[Any]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


SCALARS = frozenset({str, int, float, bool, type(None)})
TUPLES = frozenset({list, MadeTuple})


def sure(condition: object) -> None:
    if not condition:
        raise UnsureError


def scalar(value: Any) -> Any:
    sure(type(value) in SCALARS)
    return value


def text(value: Any) -> str:
    sure(type(value) is str)
    return value  # type: ignore[no-any-return]


def whole(value: Any) -> int:
    sure(type(value) is int)
    return value  # type: ignore[no-any-return]


def mapping(value: Any) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise UnsureError
    return value


def is_collection(value: Any) -> bool:
    return isinstance(value, (list, View)) or hasattr(value, "__next__")

"""Going through the maps and lists that YAML gives, whatever their shape."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any


def as_map(value: Any) -> dict[Any, Any]:
    """Empty for what is no map."""
    return value if isinstance(value, dict) else {}


def parts_of(value: Any) -> Iterable[tuple[Any, Any]]:
    """A map's entries, or a list's items with their indexes."""
    if isinstance(value, dict):
        return value.items()
    return enumerate(value) if isinstance(value, list) else ()


def map_leaves(change: Callable[[Any], Any], value: Any) -> Any:
    """A copy of `value` with each scalar changed. Keys stay as they are."""
    if isinstance(value, dict):
        return {key: map_leaves(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [map_leaves(change, item) for item in value]
    return change(value)


def value_at(data: Any, path: Iterable[Any]) -> Any:
    """None if there is nothing."""
    try:
        for step in path:
            data = None if isinstance(data, str) else data[step]
    except LookupError, TypeError:
        return None
    return data


def last_key(path: Sequence[Any]) -> str:
    """The last step that is no index. Empty if there is none."""
    return next((step for step in reversed(path) if isinstance(step, str)), "")


def distinct[T](values: Iterable[T]) -> list[T]:
    """Each once, in order. They need not be hashable, and 1 is not true."""
    return list({repr(value): value for value in values}.values())


def same(one: Any, other: Any) -> bool:
    """Equal as a template would print them: true is not 1, and neither is 1.0."""
    if one is other:
        return True
    if type(one) is str:
        return bool(one == other)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if any(isinstance(one, kind) != isinstance(other, kind) for kind in (bool, float)):
        return False
    # NaN is the one value that differs from itself.
    return bool(one == other or (one != one and other != other))


def replaced_at(
    value: Any, parts: Mapping[tuple[Any, ...], Any], path: tuple[Any, ...] = ()
) -> Any:
    """A copy of `value` that holds each of `parts` at its path."""
    if path in parts:
        return parts[path]
    if isinstance(value, dict):
        return {key: replaced_at(item, parts, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [replaced_at(item, parts, (*path, index)) for index, item in enumerate(value)]
    return value

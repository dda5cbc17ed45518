"""Going through the maps and lists that YAML gives, whatever their shape."""

from collections.abc import Callable, Iterable, Sequence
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

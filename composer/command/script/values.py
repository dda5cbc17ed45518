"""Shell values that remember where they were written, and may be partly unknown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from composer.base.findings import Position
from composer.command.flags import DECIDING_FLAGS, HOLE, OptionReader, Word


class Piece(NamedTuple):
    text: str
    position: Position
    # For a HOLE: what it stands for.
    depends_on: str = ""


Value = tuple[Piece, ...]
# Every variable is an array, as in bash; a plain one has one item.
Items = tuple[Value, ...]


def text_of(value: Value) -> str:
    return "".join(piece.text for piece in value)


def cause_of(values: Iterable[Value]) -> str:
    """What the first unknown part depends on; empty if all is known."""
    holes = (piece for value in values for piece in value if HOLE in piece.text)
    return next((hole.depends_on or "a value" for hole in holes), "")


def known(text: str, position: Position) -> Value:
    return (Piece(text, position),)


def unknown(cause: str, position: Position) -> Value:
    return (Piece(HOLE, position, cause),)


def derived(text: str, origin: Value, position: Position) -> Value:
    """`text`, computed from `origin` and so no better known than it."""
    cause = cause_of([origin])
    return unknown(cause, position) if cause else known(text, position)


def joined(items: Sequence[Value], position: Position) -> Value:
    return tuple(piece for item in items for piece in (Piece(" ", position), *item))[1:]


def as_word(value: Value) -> Word:
    return Word(text_of(value), value[0].position, cause_of([value]))


def either(first: Items, second: Items, doubt: Value) -> Items:
    """What two branches agree on at the start, with `doubt` for the rest."""
    if list(map(text_of, first)) == list(map(text_of, second)):
        return first
    if len(first) == len(second) == 1:
        return (_either_value(first[0], second[0], doubt),)
    agreed = _agreed(first, second)
    if all(_decide_nothing(joined(items[agreed:], doubt[0].position)) for items in (first, second)):
        return max(first, second, key=len)
    return (*first[:agreed], doubt)


def _decide_nothing(value: Value) -> bool:
    """Whether these are whole flags, such as --debug, that make no difference to a check."""
    texts = text_of(value).split()
    if not texts or not texts[0].startswith("-") or len(texts) > 20:
        return not texts
    reader = OptionReader([Word(text, value[0].position) for text in texts])
    deciding = any(option.flag in DECIDING_FLAGS for option in reader.options)
    return not (deciding or reader.findings or reader.unknown)


def _agreed(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second))
    return next((n for n, (one, other) in pairs if one != other), min(len(first), len(second)))


def _either_value(first: Value, second: Value, doubt: Value) -> Value:
    agreed = _agreed(first, second)
    new_word = not any(text_of(value[agreed:])[:1].strip() for value in (first, second))
    if (new_word or not agreed) and all(_decide_nothing(each[agreed:]) for each in (first, second)):
        return max(first, second, key=len)
    gap = known(" ", doubt[0].position) if new_word and agreed else ()
    return (*first[:agreed], *gap, *doubt)

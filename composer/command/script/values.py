"""Shell values that remember where they were written, and may be partly unknown."""

from collections.abc import Iterable, Sequence

from composer.base.findings import Position
from composer.base.record import Record
from composer.command.gaps import HOLE, Gap, Word


class Piece(Record):
    """Known text, or one HOLE and what it stands for."""

    text: str
    position: Position
    gap: Gap | None = None


type ShellText = tuple[Piece, ...]
# Every variable is an array, as in bash; a plain one has one item.
type Items = tuple[ShellText, ...]

EXPRESSION = Gap("an expression")


def text_of(value: ShellText) -> str:
    return "".join(piece.text for piece in value)


def gap_in(values: Iterable[ShellText]) -> Gap | None:
    """The gap that is best asked about: one that trying each case may settle comes first."""
    gaps = [piece.gap for value in values for piece in value if piece.gap]
    return min(gaps, key=lambda gap: gap.choice is None, default=None)


def uncounted(items: Iterable[ShellText]) -> Gap | None:
    """A gap for which it is not known how many items there are."""
    return gap_in(
        [tuple(piece for item in items for piece in item if piece.gap and piece.gap.many)]
    )


def known(text: str, position: Position) -> ShellText:
    return (Piece(text, position),)


def hole(gap: Gap, position: Position) -> ShellText:
    return (Piece(HOLE, position, gap),)


def blurred(gap: Gap, many: bool = False) -> Gap:
    """The gap in some other text that is made from this one."""
    return gap._replace(origin=None, one_word=False, many=many)


def derived(text: str, origin: ShellText, position: Position) -> ShellText:
    """`text`, computed from `origin` and so no better known than it."""
    gap = gap_in([origin])
    return hole(blurred(gap), position) if gap else known(text, position)


def joined(items: Sequence[ShellText], position: Position, between: str = " ") -> ShellText:
    return tuple(piece for item in items for piece in (Piece(between, position), *item))[1:]


def without_start(value: ShellText, length: int) -> ShellText:
    pieces = []
    for piece in value:
        pieces += [piece._replace(text=piece.text[length:])] if len(piece.text) > length else []
        length = max(length - len(piece.text), 0)
    return tuple(pieces)


def as_word(value: ShellText) -> Word:
    return Word(text_of(value), value[0].position, tuple(piece.gap for piece in value if piece.gap))


def same(first: Items | None, second: Items | None) -> bool:
    if first is second or first is None or second is None:
        return first is second
    return list(map(_content, first)) == list(map(_content, second))


def _content(value: ShellText) -> tuple[str, list[Gap]]:
    return text_of(value), [piece.gap for piece in value if piece.gap]


def either(first: Items, second: Items, gap: Gap, position: Position) -> Items:
    """What two states of a variable agree on at the start, with `gap` for the rest.

    Nothing is added to a start that ends in that gap, so that a loop's values come to rest.
    """
    if len(first) == len(second) == 1 and not uncounted((*first, *second)):
        return (_either_text(first[0], second[0], hole(blurred(gap), position)),)
    agreed, rest = first[: _agreed(first, second)], hole(blurred(gap, many=True), position)
    return agreed if agreed[-1:] == (rest,) else (*agreed, rest)


def _agreed(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second))
    return next((n for n, (one, other) in pairs if one != other), min(len(first), len(second)))


def _either_text(first: ShellText, second: ShellText, rest: ShellText) -> ShellText:
    count = _agreed(first, second)
    if first[:count][-1:] == rest:
        return first[:count]
    # Flags that both sides have stay readable if the rest starts a new word.
    new_word = not any(text_of(value[count:])[:1].strip() for value in (first, second))
    blank = known(" ", rest[0].position) if new_word and count else ()
    return (*first[:count], *blank, *rest)

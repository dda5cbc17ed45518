"""Pieces of messages: near misses, lists, and text that is safe to print."""

from collections.abc import Iterable, Sequence

lazy from rapidfuzz import fuzz, process


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The known word most like `word`, whatever its case, if any is close enough."""
    # Lengths alone rule out most words, and often spare the import.
    near = (k for k in known if 2 * min(len(k), len(word)) >= cutoff * (len(k) + len(word)) - 1e-6)
    if not (choices := sorted(near)):
        return None
    if word in choices:
        return word
    match = process.extractOne(
        word, choices, scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff * 100
    )
    return match[0] if match else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    match = nearest(word, known)
    return f"Did you mean {match}?" if match else otherwise


def listed(items: Iterable[object], conjunction: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most` items."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """One line with no control characters, so that it cannot leave a comment or a report."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Its lines, with the columns aligned."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

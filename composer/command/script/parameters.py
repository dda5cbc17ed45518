"""The operators of `${name...}` that work on text."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from composer.command.script.limits import Budget

# The shell reads a number with a leading zero as octal.
NUMBER = "0|-?[1-9][0-9]{0,8}"


def is_plain_pattern(pattern: str) -> bool:
    """Whether it is free of what `matches` does not know: named classes, and escapes."""
    return not re.search(r"\[[:=.].*[:=.]\]|\\", pattern, re.DOTALL)


def matches(text: str, pattern: str, budget: Budget) -> bool:
    budget.spend(1 + len(pattern) // 4, len(text) * (1 + pattern.count("*")))
    return fnmatchcase(text, pattern.replace("[^", "[!"))


def sliced(size: int, operand: str) -> slice | None:
    """The slice that `OFFSET[:LENGTH]` takes of `size` things, if both are plain numbers."""
    match = re.fullmatch(f" *({NUMBER}) *(?:: *({NUMBER}) *)?", operand)
    if not match:
        return None
    start = int(match[1]) + (size if int(match[1]) < 0 else 0)
    length = int(match[2]) if match[2] else size
    if length < 0 and size + length < start:
        return None
    return slice(0) if start < 0 else slice(start, length if length < 0 else start + length)


def transformed(
    text: str, operator: str, pattern: str, replacement: str, budget: Budget
) -> str | None:
    """None for an operator that is not understood."""
    # From bash 5.2 on, & in a replacement stands for what was matched.
    if not is_plain_pattern(pattern) or re.search(r"[&\\]", replacement):
        return None
    if operator in ("^", "^^", ",", ",,") and not pattern:
        end = len(text) if len(operator) == 2 else 1
        return (text[:end].upper() if "^" in operator else text[:end].lower()) + text[end:]
    if operator in ("#", "##", "/#"):
        ends = _cuts(text, downward=operator != "#")
        cut = next((n for n in ends if matches(text[:n], pattern, budget)), None)
        return text if cut is None else replacement + text[cut:]
    if operator in ("%", "%%", "/%"):
        starts = _cuts(text, downward=operator == "%")
        cut = next((n for n in starts if matches(text[n:], pattern, budget)), None)
        return text if cut is None else text[:cut] + replacement
    if operator in ("/", "//"):
        return "".join(_replaced(text, pattern, replacement, operator == "//", budget))
    return None


def _cuts(text: str, downward: bool) -> range:
    return range(len(text) + 1)[:: -1 if downward else 1]


def _replaced(
    text: str, pattern: str, replacement: str, every: bool, budget: Budget
) -> Iterator[str]:
    start = 0
    if not text and pattern and matches("", pattern, budget):
        yield replacement
    while start < len(text):
        longest = len(text) if "*" in pattern else min(len(text), start + len(pattern))
        ends = range(longest, start, -1)
        end = next((n for n in ends if matches(text[start:n], pattern, budget)), None)
        budget.spend(1, len(replacement))
        yield text[start] if end is None else replacement
        start = end or start + 1
        if end and not every:
            break
    yield text[start:]

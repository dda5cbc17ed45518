"""Braces and globs: one word that stands for many."""

import os
import re
from collections.abc import Iterator

from composer.base.findings import Position
from composer.command.gaps import Gap
from composer.command.model import short_path
from composer.command.script.limits import Budget
from composer.command.script.parameters import is_plain_pattern, matches
from composer.command.script.state import Doubt, Shell
from composer.command.script.syntax import Expansion, Plain, Unevaluated, WordPart

MAGIC = re.compile(r"[*?]|\[.*\]", re.DOTALL)
_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")
_OTHER_RANGE = re.compile(r"[-+]?\w+\.\.[-+]?\w+(\.\.[-+]?\w+)?")

type _Parts = tuple[WordPart, ...]


def expand_braces(parts: _Parts, budget: Budget) -> Iterator[_Parts]:
    """`a{b,c}` and `{1..3}`. The scanner gives each brace a part of its own."""
    for start in (index for index, part in enumerate(parts) if _bare(part) == "{"):
        choices, end = _choices(parts, start, budget)
        if not choices:
            continue
        for choice in choices:
            with budget.nested():
                budget.spend(len(parts))
                whole = _glued(_glued(parts[:start], choice), parts[end + 1 :])
                words = list(expand_braces(whole, budget))
            yield from words
        return
    yield parts


def _bare(part: WordPart) -> str:
    return part.text if isinstance(part, Plain) and not part.quoted else ""


def _glued(before: _Parts, after: _Parts) -> _Parts:
    """Braces are expanded first, so `$a{b,c}` reads the variables ab and ac."""
    last = before[-1] if before else None
    bare = isinstance(last, Expansion) and not last.braced and not last.quoted
    if last and bare and after and re.match(r"\w", _bare(after[0])):
        return (*before[:-1], Unevaluated(last.offset, False), *after)
    return before + after


def _choices(parts: _Parts, start: int, budget: Budget) -> tuple[list[_Parts], int]:
    """Those of the brace that opens at `start`, if it has any, and where it closes."""
    choices: list[list[WordPart]] = [[]]
    depth = 0
    for end, part in enumerate(parts[start + 1 :], start + 1):
        budget.spend()
        depth += {"{": 1, "}": -1}.get(_bare(part), 0)
        if depth < 0:
            several = list(map(tuple, choices))
            return several if several[1:] else _sequence(several[0], budget), end
        if depth or "," not in _bare(part):
            choices[-1].append(part)
            continue
        offset = part.offset
        for index, text in enumerate(_bare(part).split(",")):
            choices += [[]] if index else []
            choices[-1] += [Plain(offset, text, False)] if text else []
            offset += len(text) + 1
    return [], start


def _sequence(parts: _Parts, budget: Budget) -> list[_Parts]:
    text = _bare(parts[0]) if len(parts) == 1 else ""
    numbers = _RANGE.fullmatch(text)
    if not numbers:
        return [(Unevaluated(parts[0].offset, False),)] if _OTHER_RANGE.fullmatch(text) else []
    first, last = int(numbers[1]), int(numbers[2])
    budget.spend(abs(last - first))
    padded = any(re.match("0.", end) for end in numbers.groups())
    width = max(map(len, numbers.groups())) if padded else 0
    step = 1 if first <= last else -1
    texts = (str(number).zfill(width) for number in range(first, last + step, step))
    return [(Plain(parts[0].offset, text, False),) for text in texts]


def expand_glob(pattern: str, shell: Shell, at: Position) -> list[str] | Gap:
    """The matches as the script would see them, or why they are not known."""
    names = pattern.split("/")
    fixed = next((index for index, name in enumerate(names) if MAGIC.search(name)), None)
    if fixed is None or not is_plain_pattern(pattern) or shell.text("GLOBIGNORE"):
        return Gap("a pattern")
    paths = ["".join(f"{name}/" for name in names[:fixed])]
    top = shell.local_path(paths[0])
    if top is None:
        return shell.value("PWD", at)[0].gap or Gap("the working folder")
    if not os.path.isdir(top):
        return Gap(short_path(top), path=short_path(top))
    for index, name in enumerate(names[fixed:], fixed + 1):
        found: list[str] = []
        for path in paths:
            folder = shell.local_path(path) or ""
            entries = _entries(folder, name, shell)
            if any(os.path.join(folder, entry) in shell.touched for entry in entries):
                return Gap("files that the script makes or removes")
            if index < len(names):
                entries = [f"{x}/" for x in entries if os.path.isdir(os.path.join(folder, x))]
            found += (path + entry for entry in entries)
        paths = found
    return in_locale_order(paths, shell, at)


def _entries(folder: str, pattern: str, shell: Shell) -> list[str]:
    shell.budget.spend(1, len(shell.touched))
    names = {
        os.path.basename(x) for x in (*shell.touched, *shell.absent) if os.path.dirname(x) == folder
    }
    if not MAGIC.search(pattern):
        return (
            [pattern] if pattern in names or os.path.lexists(os.path.join(folder, pattern)) else []
        )
    try:
        names.update(os.listdir(folder))
    except OSError:
        return []
    shown = (name for name in names if pattern.startswith(".") or not name.startswith("."))
    return [name for name in shown if matches(name, pattern, shell.budget)]


def in_locale_order(paths: list[str], shell: Shell, at: Position) -> list[str] | Gap:
    """The C locale puts capitals first, and the others do not."""
    plain, folded = sorted(paths), sorted(paths, key=lambda path: (path.lower(), path.swapcase()))
    locale = shell.text("LC_ALL") or shell.text("LC_COLLATE") or shell.text("LANG")
    if plain == folded or re.fullmatch(r"POSIX|C(\..*)?", locale):
        return plain
    is_c = not locale and shell.decide(Gap("the locale's order", "LC_ALL"), at, "C locale")
    return is_c.gap if isinstance(is_c, Doubt) else plain if is_c else folded

"""Braces and globs: one word that stands for many."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from composer.command.script.limits import Budget
from composer.command.script.parameters import matches
from composer.command.script.state import Shell
from composer.command.script.words import Literal, Part

_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")
_MAGIC = re.compile(r"[*?[]")


def expand_braces(parts: tuple[Part, ...], budget: Budget) -> Iterator[tuple[Part, ...]]:
    """`a{b,c}` and `{1..3}`. The scanner gives each brace a part of its own."""
    opened: list[int] = []
    for end, part in enumerate(parts):
        if _bare(part) == "{":
            opened.append(end)
        elif _bare(part) == "}" and opened:
            start = opened.pop()
            choices = _choices(parts[start + 1 : end], budget)
            if len(choices) > 1:
                seen = set()
                for choice in choices:
                    with budget.nested():
                        budget.spend(len(parts))
                        words = list(
                            expand_braces(parts[:start] + choice + parts[end + 1 :], budget)
                        )
                    # Inner braces go first, so what lies beside them comes round again.
                    yield from (word for word in words if word not in seen)
                    seen.update(words)
                return
    yield parts


def _bare(part: Part) -> str:
    return part.text if isinstance(part, Literal) and not part.quoted else ""


def _choices(parts: tuple[Part, ...], budget: Budget) -> list[tuple[Part, ...]]:
    budget.spend(len(parts))
    numbers = _RANGE.fullmatch(_bare(parts[0])) if len(parts) == 1 else None
    if numbers:
        first, last = int(numbers[1]), int(numbers[2])
        budget.spend(abs(last - first))
        width = max(len(end) if end.startswith("0") else 0 for end in numbers.groups())
        step = 1 if first <= last else -1
        texts = (str(number).zfill(width) for number in range(first, last + step, step))
        return [(Literal(parts[0].offset, text, False),) for text in texts]
    choices: list[list[Part]] = [[]]
    for part in parts:
        if "," not in _bare(part):
            choices[-1].append(part)
            continue
        offset = part.offset
        for index, text in enumerate(_bare(part).split(",")):
            choices += [[]] if index else []
            choices[-1] += [Literal(offset, text, False)] if text else []
            offset += len(text) + 1
    return list(map(tuple, choices))


def expand_glob(pattern: str, shell: Shell) -> list[str] | None:
    """The matches as the script would see them; None if the folder is not here to look in."""
    names = pattern.split("/")
    fixed = next(index for index, name in enumerate(names) if _MAGIC.search(name))
    paths = ["".join(f"{name}/" for name in names[:fixed])]
    if not os.path.isdir(shell.local_path(paths[0]) or ""):
        return None
    for index, name in enumerate(names[fixed:], fixed + 1):
        slash = "/" if index < len(names) else ""
        paths = [path + entry + slash for path in paths for entry in _entries(path, name, shell)]
    return sorted(paths)


def _entries(folder: str, pattern: str, shell: Shell) -> list[str]:
    local = shell.local_path(folder) or ""
    if not _MAGIC.search(pattern):
        return [pattern] if os.path.lexists(os.path.join(local, pattern)) else []
    try:
        names = os.listdir(local)
    except OSError:
        return []
    shown = (name for name in names if pattern.startswith(".") or not name.startswith("."))
    return [name for name in shown if matches(name, pattern, shell.budget)]

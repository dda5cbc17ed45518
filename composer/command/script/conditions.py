"""`test`, `[` and `[[`, as far as the script's own values and the files here decide them."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Sequence

from composer.command.flags import HOLE
from composer.command.script.expansion import Expander
from composer.command.script.parameters import matches
from composer.command.script.state import Doubt, Shell
from composer.command.script.values import cause_of, text_of
from composer.command.script.words import Scanner

_FILE_TESTS: dict[str, Callable[[str], bool]] = {
    "-d": os.path.isdir,
    "-e": os.path.exists,
    "-f": os.path.isfile,
    "-r": os.path.exists,
    "-s": lambda path: os.path.exists(path) and os.path.getsize(path) > 0,
}
_COMPARISONS = {
    f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


def double_brackets(expander: Expander, start: int) -> bool | Doubt:
    """The test that opens with `[[` at `start`."""
    shell, source = expander.shell, expander.source
    doubt = Doubt(source.locate(start))
    words: list[str] = []
    causes, offset = [], start + 2
    while True:
        line = Scanner(source.text, offset, shell.budget).line()
        for token in line.words:
            value = expander.value(token.parts)
            is_pattern = words[-1:] in (["="], ["=="], ["!="])
            words.append(expander.pattern(token.parts) if is_pattern else text_of(value))
            causes.append(cause_of([value]))
        offset = line.end + 2
        joiner = source.text[line.end : offset]
        if "]]" in words[-1:] or joiner not in ("&&", "||"):
            break
        words.append(joiner)
    plain = words[-1:] == ["]]"] and not set("<>") & set(source.text[start : line.end])
    result = holds(words[:-1], shell, patterns=True) if plain else None
    return doubt._replace(cause=max(causes, default="")) if result is None else result


def holds(words: Sequence[str], shell: Shell, *, patterns: bool) -> bool | None:
    """None if only running the script would tell. `patterns` is true inside `[[`."""
    for joiners, decisive in ((("-o", "||"), True), (("-a", "&&"), False)):
        groups: list[list[str]] = [[]]
        for word in words:
            if word in joiners:
                groups.append([])
            else:
                groups[-1].append(word)
        if len(groups) > 1:
            results = [holds(group, shell, patterns=patterns) for group in groups]
            return decisive if decisive in results else None if None in results else not decisive
    negated = len(words) > 1 and words[0] == "!"
    result = _simple(words[1:] if negated else words, shell, patterns)
    return None if result is None else result != negated


def _simple(words: Sequence[str], shell: Shell, patterns: bool) -> bool | None:
    if any(HOLE in word for word in words):
        return None
    if len(words) < 2:
        return any(words)
    if len(words) == 2 and words[0] in ("-z", "-n"):
        return bool(words[1]) == (words[0] == "-n")
    if len(words) == 2 and words[0] in _FILE_TESTS:
        path = shell.local_path(words[1])
        if path is None or (path in shell.written and not os.path.exists(path)):
            return None
        return bool(words[1]) and _FILE_TESTS[words[0]](path)
    return _compared(words[0], words[1], words[2], shell, patterns) if len(words) == 3 else None


def _compared(left: str, test: str, right: str, shell: Shell, patterns: bool) -> bool | None:
    if test in ("=", "==", "!="):
        same = matches(left, right, shell.budget) if patterns else left == right
        return same == (test != "!=")
    if test in _COMPARISONS and all(re.fullmatch("-?[0-9]{1,18}", side) for side in (left, right)):
        return bool(_COMPARISONS[test](int(left), int(right)))
    return None

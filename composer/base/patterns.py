"""How long a user's regular expression would take, counted before `re` is given it.

`re` cannot be interrupted, and `(a*)*b` keeps it busy for years. This tries the same choices in
the same order, on the tree that `re` itself parses, and stops when its steps are spent.
"""

import functools
import re
import warnings
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

MOST_STEPS = 500_000
# `re` passes over a run of like characters this much faster than it makes a choice.
_CHARACTERS_A_STEP = 100
_ONE_CHARACTER = ("LITERAL", "NOT_LITERAL", "ANY", "IN", "CATEGORY")
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")

# What is left to match: an operation, its argument, and the rest.
type _Rest = tuple[str, Any, _Rest] | None
# Where each group starts and ends, by twice its number and the next.
type _Marks = dict[int, int]


_GLOBAL_FLAGS = re.compile(r"(?<!\\)\(\?[aimsux]+\)")


class TooSlowError(Exception):
    pass


def compiled(pattern: str) -> re.Pattern[str]:
    """As an undercloud's Python reads it, which takes a flag such as `(?i)` anywhere."""
    # `[[:alpha:]]` draws a warning that is meant for programmers.
    with warnings.catch_warnings(action="ignore"):
        try:
            return re.compile(pattern)
        except re.error:
            flags = "".join(_GLOBAL_FLAGS.findall(pattern))
            return re.compile(flags + _GLOBAL_FLAGS.sub("", pattern))


@functools.lru_cache(1024)
def steps_to_match(pattern: str, text: str) -> int:
    """For `match`. It is over MOST_STEPS if that would not end, and 0 for a malformed pattern."""
    try:
        trial = Trial(compiled(pattern), text)
        trial.end_of_match(0)
    except re.error, OverflowError, RecursionError:
        return 0
    except TooSlowError:
        return MOST_STEPS + 1
    return trial.steps


def steps_to_scan(pattern: re.Pattern[str], text: str, *, once: bool = False) -> int:
    """For `finditer` and its kin, or with `once` for `search`. Raises TooSlowError."""
    trial, start, may_be_empty = Trial(pattern, text), 0, True
    while start <= len(text):
        end = trial.end_of_match(start, may_be_empty=may_be_empty)
        if once and end is not None:
            break
        start, may_be_empty = start + 1 if end is None else end, end != start
    return trial.steps


class Trial:
    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self._program, self._text = _program(pattern), text
        self.steps = 0

    def end_of_match(self, start: int, *, may_be_empty: bool = True) -> int | None:
        try:
            found = self._first(self._program, start, {}, -1 if may_be_empty else start)
        except RecursionError:
            raise TooSlowError from None
        return found[0] if found else None

    def _first(
        self, items: list[Any], start: int, marks: _Marks, not_at: int = -1
    ) -> tuple[int, _Marks] | None:
        choices = [(("ALL", (items, 0), None), start, marks)]
        while choices:
            self.steps += 1
            if self.steps > MOST_STEPS:
                raise TooSlowError
            rest, at, marks = choices.pop()
            if rest is not None:
                choices += reversed(self._ways(rest, at, marks))
            elif at != not_at:
                return at, marks
        return None

    def _ways(self, todo: tuple[str, Any, _Rest], at: int, marks: _Marks) -> list[Any]:
        """The ways to go on, with the one that `re` tries first at the front."""
        operation, argument, rest = todo
        match operation, argument:
            case "ALL", (items, index) if index < len(items):
                return [((*items[index], ("ALL", (items, index + 1), rest)), at, marks)]
            case "ALL", _:
                return [(rest, at, marks)]
            case "TEST", test:
                return [(rest, found.end(), marks)] if (found := test(self._text, at)) else []
            case "RUN", (test, least, greedy):
                end = test(self._text, at).end()
                self.steps += (end - at) // _CHARACTERS_A_STEP
                ends = range(at + least, end + 1)
                return [(("ENDS", ends[::-1] if greedy else ends, rest), at, marks)]
            case "ENDS", ends if ends:
                return [(rest, ends[0], marks), (("ENDS", ends[1:], rest), at, marks)]
            case "BRANCH", branches:
                self.steps += len(branches)
                return [(("ALL", (each, 0), rest), at, marks) for each in branches]
            case "MARK", number:
                self.steps += len(marks) // 4
                return [(rest, at, {**marks, number: at})]
            case "REPEAT", (items, least, most, greedy, last):
                # A turn that takes nothing is the last.
                further = (items, least - 1, most - 1, greedy, -1 if least > 0 else at)
                again = (("ALL", (items, 0), ("REPEAT", further, rest)), at, marks)
                ways = [again] * (most > 0 and at != last) + [(rest, at, marks)] * (least <= 0)
                return ways if greedy else ways[::-1]
        return self._ways_by_look(todo, at, marks)

    def _ways_by_look(self, todo: tuple[str, Any, _Rest], at: int, marks: _Marks) -> list[Any]:
        """For what a match of its own, or an earlier group, decides."""
        operation, argument, rest = todo
        match operation, argument:
            case "ATOMIC", items:
                return [(rest, *first)] if (first := self._first(items, at, marks)) else []
            case "LOOK", (items, back, wanted):
                seen = self._first(items, at - back, marks) if at >= back else None
                return [(rest, at, seen[1] if seen else marks)] if bool(seen) is wanted else []
            case "AGAIN", (group, fold) if 2 * group + 1 in marks:
                taken = self._text[marks[2 * group] : marks[2 * group + 1]]
                self.steps += len(taken) // _CHARACTERS_A_STEP
                end = at + len(taken)
                return [(rest, end, marks)] if fold(self._text[at:end]) == fold(taken) else []
            case "IF", (group, yes, no):
                return [(("ALL", (yes if 2 * group + 1 in marks else no, 0), rest), at, marks)]
        return []


@functools.lru_cache
def _program(pattern: re.Pattern[str]) -> list[Any]:
    with warnings.catch_warnings(action="ignore"):
        return _operations(_parser.parse(pattern.pattern, pattern.flags), pattern.flags)


def _operations(items: Any, flags: int) -> list[Any]:
    return [each for item in items or () for each in _translated(item, flags)]


def _translated(item: Any, flags: int) -> list[Any]:
    match item[0].name, item[1]:
        case "SUBPATTERN", (group, added, removed, items):
            inner = _operations(items, _compiler._combine_flags(flags, added, removed))
            return [("MARK", 2 * group), *inner, ("MARK", 2 * group + 1)] if group else inner
        case name, (least, most, items) if name in _REPEATS:
            greedy = name != "MIN_REPEAT"
            if len(items) == 1 and items[0][0].name in _ONE_CHARACTER:
                longest = _test((_parser.MAX_REPEAT, (0, most, items)), flags)
                repeat: Any = "RUN", (longest, least, greedy)
            else:
                repeat = "REPEAT", (_operations(items, flags), least, most, greedy, -1)
            return [("ATOMIC", [repeat]) if name == "POSSESSIVE_REPEAT" else repeat]
        case "BRANCH", (_, branches):
            return [("BRANCH", [_operations(each, flags) for each in branches])]
        case "ATOMIC_GROUP", items:
            return [("ATOMIC", _operations(items, flags))]
        case ("ASSERT" | "ASSERT_NOT") as name, (direction, items):
            back = items.getwidth()[0] if direction < 0 else 0
            return [("LOOK", (_operations(items, flags), back, name == "ASSERT"))]
        case "GROUPREF", group:
            return [("AGAIN", (group, str.lower if flags & re.IGNORECASE else str))]
        case "GROUPREF_EXISTS", (group, yes, no):
            return [("IF", (group, _operations(yes, flags), _operations(no, flags)))]
    return [("TEST", _test(item, flags))]


def _test(item: Any, flags: int) -> Any:
    """What leaves no choice is left to `re`."""
    return _compiler.compile(_parser.SubPattern(_parser.State(), [item]), flags).match

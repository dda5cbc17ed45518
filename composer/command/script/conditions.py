"""`test`, `[`, `[[` and `case`, as far as the script's values and the files here decide them."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Sequence

from composer.command.gaps import HOLE, Gap
from composer.command.model import path_within, short_path
from composer.command.script.expansion import Expander
from composer.command.script.parameters import NUMBER, is_plain_pattern, matches
from composer.command.script.patterns import MAGIC
from composer.command.script.state import Doubt, Equality, Shell, Status
from composer.command.script.syntax import DoubleBrackets
from composer.command.script.values import ShellText, blurred, gap_in, text_of
from composer.templates.releases import INSTALLED_TREE

# Files that set credentials or a search path, not flags. They are taken to be there, unopened.
NO_FLAGS_IN = re.compile(r"(stack|cloud|open|bash)rc(\.v3|\.sh)?$|profile$|/activate$")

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
_EQUALS = ("=", "==", "!=")
_UNFOLLOWED = Gap("a condition")


def negated(status: Status) -> Status:
    return not status if isinstance(status, bool) else status


def any_holds(results: Iterable[Status]) -> Status:
    statuses = list(results)
    doubts = (status for status in statuses if isinstance(status, Doubt))
    return True in statuses or next(doubts, False)


def double_brackets(test: DoubleBrackets, expander: Expander) -> Status:
    shell, words = expander.shell, test.words
    values = [expander.value(word.parts) for word in words[:2]]
    operation = text_of(values[-1]) if values else ""
    if len(words) == 3 and operation in _EQUALS:
        status = matching(values[0], expander.pattern(words[2].parts), shell)
        return negated(status) if operation == "!=" else status
    if operation == "=~":
        shell.forget("BASH_REMATCH", Gap("a regular expression"))
        return _undecided(values, shell)
    values += (expander.value(word.parts) for word in words[2:])
    result = _simple(values, shell)
    return _undecided(values, shell) if result is None else result


def single_brackets(values: Sequence[ShellText], shell: Shell) -> Status:
    result = _joined(values, shell)
    return _undecided(values, shell) if result is None else result


def matching(subject: ShellText, pattern: ShellText, shell: Shell) -> Status:
    wanted = text_of(pattern)
    if wanted == "*":
        return True
    if not MAGIC.search(wanted) and is_plain_pattern(wanted) and not gap_in([pattern]):
        return _equal(subject, pattern, shell)
    if gap_in([pattern]) or not is_plain_pattern(wanted):
        return _undecided([subject, pattern], shell)
    if gap := gap_in([subject]):
        exact = gap.origin is not None and text_of(subject) == HOLE
        return shell.decide(gap, shell.budget.position, exact and (gap.origin, "matches", wanted))
    return matches(text_of(subject), wanted, shell.budget)


def _undecided(values: Sequence[ShellText], shell: Shell) -> Status:
    return shell.decide(gap_in(values) or _UNFOLLOWED, shell.budget.position)


def _joined(values: Sequence[ShellText], shell: Shell) -> Status | None:
    """None for a form that is not followed."""
    texts = list(map(text_of, values))
    if len(values) == 3 and texts[1] in (*_EQUALS, *_COMPARISONS):
        return _simple(values, shell)
    for joiner in ("-o", "-a"):
        cuts = [n for n, text in enumerate(texts) if text == joiner]
        if cuts and len(values) > 2:
            if len(values) == 4 and texts[0] == "!":
                break
            spans = zip([-1, *cuts], [*cuts, len(values)])
            groups = [values[start + 1 : end] for start, end in spans]
            results = [_joined(group, shell) if group else None for group in groups]
            sure = [result for result in results if result is not None]
            if len(sure) < len(results):
                return None
            return any_holds(sure) if joiner == "-o" else negated(any_holds(map(negated, sure)))
    if len(values) > 1 and texts[0] == "!":
        result = _joined(values[1:], shell)
        return None if result is None else negated(result)
    return _simple(values, shell)


def _simple(values: Sequence[ShellText], shell: Shell) -> Status | None:
    texts = list(map(text_of, values))
    if len(values) < 2:
        return bool(values) and negated(_equal(values[0], (), shell))
    if len(values) == 2 and texts[0] in ("-z", "-n"):
        empty = _equal(values[1], (), shell)
        return empty if texts[0] == "-z" else negated(empty)
    if len(values) == 2:
        return _file_test(texts[0], values[1], shell) if texts[0] in _FILE_TESTS else None
    if len(values) == 3 and texts[1] in _EQUALS:
        status = _equal(values[0], values[2], shell)
        return negated(status) if texts[1] == "!=" else status
    if len(values) == 3 and texts[1] == "-ef":
        return _same_file(texts[0], texts[2], shell)
    if len(values) == 3 and all(re.fullmatch(NUMBER, side) for side in texts[::2]):
        compare = _COMPARISONS.get(texts[1])
        return bool(compare(int(texts[0]), int(texts[2]))) if compare else None
    return None


def _equal(left: ShellText, right: ShellText, shell: Shell) -> Status:
    left, right = (right, left) if gap_in([right]) else (left, right)
    gap, text, other = gap_in([left]), text_of(left), text_of(right)
    if gap is None:
        return text == other
    # As in `[ "x$A" = xyes ]`.
    start, _, end = text.partition(HOLE)
    inner = other[len(start) : len(other) - len(end)]
    if gap.origin is None or HOLE in end + other:
        return _undecided([left, right], shell)
    if start + inner + end != other:
        return False
    if not inner and _gets_default(gap, shell):
        return True
    return shell.decide(gap, shell.budget.position, Equality(gap.origin, inner))


def _gets_default(gap: Gap, shell: Shell) -> bool:
    """`[ -z "$A" ] && A=x` gives a default, as `${A:=x}` does."""
    for name in shell.defaulting:
        held = gap_in(shell.variables.get(name, ()))
        if gap.origin in (name, held and held.origin):
            return shell.takes_as_unset(gap.origin)
    return False


def _file_test(test: str, value: ShellText, shell: Shell) -> Status | None:
    path, at = shell.local_path(text_of(value)), shell.budget.position
    if not text_of(value):
        return False
    if path is None:
        return shell.decide(blurred(gap_in([value, shell.value("PWD", at)]) or _UNFOLLOWED), at)
    shell.files_tested += 1
    if path in shell.absent or NO_FLAGS_IN.search(path):
        return test != "-d"
    if path in shell.touched:
        return shell.decide(Gap("files that the script makes or removes"), at)
    inside, installed = path_within(INSTALLED_TREE, path), shell.start.installed_tree
    if installed and inside and inside.endswith(".yaml"):
        return test != "-d" and installed().has(inside)
    if os.path.exists(path) and not path.startswith(("/etc/", "/run/", "/var/")):
        return _FILE_TESTS[test](path)
    if shell.in_checkout(path) and not shell.assumptions.lenient:
        return _FILE_TESTS[test](path)
    return shell.decide(Gap(short_path(path), path=short_path(path)), at, ("exists", path))


def _same_file(first: str, second: str, shell: Shell) -> bool | None:
    paths = [shell.local_path(first) or "", shell.local_path(second) or ""]
    if all(map(os.path.exists, paths)) and not shell.touched.intersection(paths):
        return os.path.samefile(*paths)
    return None

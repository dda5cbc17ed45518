"""The comments of a YAML file, told from text that only looks like one."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import yaml

from composer.base.record import Record

# YAML's own line breaks, by which its marks count.
LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class Comment(Record):
    # Of the #, from 1.
    line: int
    column: int
    # After the #.
    text: str


def comments_in(text: str) -> Iterator[Comment]:
    """A # is a comment wherever no scalar covers it. Text that cannot be scanned has none."""
    scalars = _scalars_with_hash(text) if "#" in text else None
    if scalars is None:
        return iter(())
    lines = LINE_BREAK.split(text)
    covered: dict[int, list[range]] = {}
    for scalar in scalars:
        start, end = scalar.start_mark, scalar.end_mark
        # A block's header may have a comment after it.
        first = start.line + (scalar.style in ("|", ">"))
        for line in range(first, min(end.line + 1, len(lines))):
            left = start.column if line == start.line else 0
            right = end.column if line == end.line else len(lines[line])
            covered.setdefault(line, []).append(range(left, right))
    return _uncovered(lines, covered)


def _scalars_with_hash(text: str) -> list[Any] | None:
    for loader in (yaml.CSafeLoader, yaml.SafeLoader):
        with contextlib.suppress(yaml.YAMLError, ValueError, OverflowError):
            tokens = yaml.scan(text, loader)
            return [t for t in tokens if isinstance(t, yaml.ScalarToken) and "#" in t.value]
    return None


def _uncovered(lines: list[str], covered: dict[int, list[range]]) -> Iterator[Comment]:
    for index, line in enumerate(lines):
        column = line.find("#")
        for span in covered.get(index, ()):
            if column in span:
                column = line.find("#", span.stop)
        if column >= 0:
            yield Comment(index + 1, column + 1, line[column + 1 :])

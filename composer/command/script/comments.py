"""A script's real comments, and those among them that declare a file to be kept out of git."""

import re
from collections.abc import Iterable

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.wording import listed
from composer.command.model import DECLARABLE_KINDS
from composer.command.script.limits import Budget
from composer.command.script.parser import parse
from composer.command.script.source import INVALID_SCRIPT, read_source
from composer.command.script.syntax import ScriptComment

# The start of a comment that says what --absent does.
ABSENT_COMMENT = re.compile(r"#[ \t]*compose-env:[ \t]*(?:--)?absent\b")
_DECLARATION = re.compile(r"[ \t]+(\S+)=(\w+)(?:\s.*)?")


class AbsentFile(Record):
    # As the script would write it, with `~` and variables.
    path: str
    kind: str
    position: Position


def script_comments(path: str) -> list[ScriptComment]:
    """None is found in a string or a here-document, or after code that cannot be parsed."""
    comments: list[ScriptComment] = []
    parse(read_source(path)[0], Budget(Position(path)), comments)
    return comments


def absent_files(comments: Iterable[ScriptComment]) -> tuple[list[AbsentFile], list[Finding]]:
    files, faults = [], []
    for position, text in comments:
        start = ABSENT_COMMENT.match(text)
        said = _DECLARATION.fullmatch(text, start.end()) if start else None
        if said and said[2] in DECLARABLE_KINDS:
            files.append(AbsentFile(said[1], said[2], position))
        elif start:
            message = "This comment declares no file as absent."
            kinds = listed(DECLARABLE_KINDS, "or", most=len(DECLARABLE_KINDS))
            fix = f"Write # compose-env: absent PATH=KIND, with {kinds}."
            faults.append(INVALID_SCRIPT.finding(position, "absent", message, fix))
    return files, faults

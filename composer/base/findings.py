"""What is wrong, where, and how to fix it."""

from collections.abc import Iterable
from typing import Literal

from composer.base.record import Record

type Severity = Literal["error", "warning", "note"]


class Position(Record):
    """A place in a file; lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Finding(Record):
    """One mistake. `message` gives the cause and `fix` the remedy, as whole sentences."""

    rule: str
    severity: Severity
    position: Position
    key: str
    message: str
    fix: str

    def __str__(self) -> str:
        return f"{self.position}: {self.severity}: {self.message} {self.fix} [{self.rule}]"


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once, by file and line."""
    return sorted(set(findings), key=lambda finding: (finding.position, finding))

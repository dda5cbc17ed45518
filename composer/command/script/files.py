"""The files of a script, each parsed once for all the readings of it."""

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.command.script.comments import AbsentFile, absent_files
from composer.command.script.limits import Budget
from composer.command.script.parser import parse
from composer.command.script.source import ShellSource, read_source
from composer.command.script.syntax import Block, ScriptComment


class ParsedScript(Record):
    source: ShellSource
    body: Block
    absent: list[AbsentFile]
    findings: list[Finding]


class ScriptFiles:
    def __init__(self) -> None:
        self._parsed: dict[str, ParsedScript] = {}

    def parsed(self, path: str, named_at: Position | None = None) -> ParsedScript:
        if path not in self._parsed:
            source, findings = read_source(path, named_at)
            comments: list[ScriptComment] = []
            body = parse(source, Budget(Position(path)), comments)
            absent, faults = absent_files(comments)
            self._parsed[path] = ParsedScript(source, body, absent, findings + faults)
        return self._parsed[path]

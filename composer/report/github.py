"""Findings as GitHub Actions annotations."""

from collections.abc import Sequence

from composer.base.findings import Finding
from composer.command.model import COMMAND_LINE
from composer.report.lines import inert
from composer.report.text import summary

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


def github_report(findings: Sequence[Finding], *, notes: bool) -> str:
    rows = [_annotation(finding) for finding in findings if notes or finding.severity != "note"]
    return "\n".join([*rows, summary(findings, notes)]) + "\n"


def _annotation(finding: Finding) -> str:
    file, line, column = finding.position
    place = "" if file == COMMAND_LINE else f"file={_property(file)},line={line},col={column},"
    text = _data(f"{finding.message} {finding.fix}")
    return f"::{_LEVELS[finding.severity]} {place}title={_property(finding.rule)}::{text}"


def _data(text: str) -> str:
    return inert(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")

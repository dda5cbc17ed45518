"""Findings in each output format."""

import json
import os
import re
from collections.abc import Iterable
from typing import Any

from composer.base.findings import Finding
from composer.command.model import short_path
from composer.report.concealment import without_secrets
from composer.report.coverage import Coverage
lazy from composer.report.github import github_report
lazy from composer.report.junit import junit_report
lazy from composer.report.sarif import sarif_log
lazy from composer.report.text import text_report


def render(
    findings: Iterable[Finding],
    style: str = "text",
    *,
    colour: bool = False,
    notes: bool = False,
    strict: bool = False,
    coverage: Coverage | None = None,
) -> str:
    """`notes` lists the notes in the formats that would only count them: text and github."""
    shown = presentable(findings)
    footer = coverage.text() if coverage else ""
    if style == "json":
        more = {"coverage": coverage.record()} if coverage else {}
        return _json({"findings": [_record(finding) for finding in shown], **more})
    if style == "sarif":
        return _json(sarif_log(shown, coverage.lines() if coverage else ()))
    if style == "junit":
        return junit_report(shown, footer, strict=strict)
    if style == "github":
        return github_report(shown, notes=notes) + footer
    return text_report(shown, colour=colour, notes=notes) + footer


def presentable(findings: Iterable[Finding]) -> list[Finding]:
    return with_short_paths(map(without_secrets, findings))


def with_short_paths(findings: Iterable[Finding]) -> list[Finding]:
    """Files inside the working folder are named relative to it."""
    here = rf"(?<![\w/.-]){re.escape(os.getcwd())}/"
    return [
        finding._replace(
            position=finding.position._replace(file=short_path(finding.position.file)),
            key=re.sub(here, "", finding.key),
            message=re.sub(here, "", finding.message),
            # A path that the user is told to write must stay whole; a place need not.
            fix=re.sub(here + r"(?=\S+:\d)", "", finding.fix),
        )
        for finding in findings
    ]


def _record(finding: Finding) -> dict[str, Any]:
    rule, severity, position, key, message, fix = finding
    where = position._asdict()
    return {"rule": rule, "severity": severity, **where, "key": key, "message": message, "fix": fix}


def _json(value: Any) -> str:
    return json.dumps(value, indent=2) + "\n"

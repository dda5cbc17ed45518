"""Findings as SARIF 2.1.0, for code scanning."""

import os
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from composer.base.findings import Finding, Position
from composer.base.rule import rule_named
from composer.base.wording import printable
from composer.command.model import COMMAND_LINE


def sarif_log(findings: Sequence[Finding], footer: Sequence[str]) -> dict[str, Any]:
    ids = sorted({finding.rule for finding in findings})
    run: dict[str, Any] = {
        "tool": {"driver": {"name": "compose-env", "rules": [_rule(name) for name in ids]}},
        "columnKind": "unicodeCodePoints",
        "results": [
            {
                "ruleId": finding.rule,
                "ruleIndex": ids.index(finding.rule),
                "level": finding.severity,
                "message": {"text": _plain(f"{finding.message} {finding.fix}")},
                "locations": [_location(finding.position)],
            }
            for finding in findings
        ],
    }
    if footer:
        notes = [{"level": "note", "message": {"text": _plain(line)}} for line in footer]
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": notes}]
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return {"$schema": schema, "version": "2.1.0", "runs": [run]}


def _rule(name: str) -> dict[str, Any]:
    if (rule := rule_named(name)) is None:
        return {"id": name}
    return {
        "id": name,
        "shortDescription": {"text": name.replace("-", " ").capitalize()},
        "fullDescription": {"text": rule.explanation},
        "defaultConfiguration": {"level": rule.severity},
    }


def _plain(text: str) -> str:
    """SARIF reads `[text](target)` in a message as a link."""
    return printable(text).replace("](", "] (")


def _location(position: Position) -> dict[str, Any]:
    # Code scanning refuses a result without a file, so the command line gets a name too.
    path = "command-line" if position.file == COMMAND_LINE else quote(os.fsencode(position.file))
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": f"file://{path}" if os.path.isabs(path) else path},
            "region": {"startLine": position.line, "startColumn": position.column},
        }
    }

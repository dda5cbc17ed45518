"""Which findings fail a check."""

from composer.base.files import ReadingRule
from composer.base.findings import Finding
from composer.base.rule import rule_named


def fails(finding: Finding, strict: bool) -> bool:
    return finding.severity == "error" or (strict and finding.severity == "warning")


def says_unread(finding: Finding) -> bool:
    """Such a finding always fails: accepting it would pass all that lies behind it."""
    return finding.severity == "error" and isinstance(rule_named(finding.rule), ReadingRule)

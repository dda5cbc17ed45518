"""Which findings fail a check."""

from __future__ import annotations

from composer.base.findings import Finding


def fails(finding: Finding, strict: bool) -> bool:
    return finding.severity == "error" or (strict and finding.severity == "warning")

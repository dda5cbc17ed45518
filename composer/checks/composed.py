"""The rules as they apply to a composed environment."""

from __future__ import annotations

from collections.abc import Iterable

from composer.base.findings import Finding, Severity
from composer.base.schema import load_schema
from composer.checks.engine import run_rules
from composer.deployment.deployment import Deployment

# In a spec, nothing is written that the templates will not act on.
_SEVERITY_IN_SPECS: dict[str, Severity] = {
    "unknown-parameter": "error",
    "inactive-parameter": "warning",
}


def composed_findings(deployment: Deployment, known: Iterable[Finding]) -> list[Finding]:
    """Errors and warnings, apart from those at the places of `known` ones."""
    taken = {finding.position for finding in known}
    site_files = {layer.source.locate(()).file for layer in deployment.layers[:-1]}
    named_at = {x.source.locate(()).file: x.named_at for x in deployment.layers[1:-1] if x.stock}
    findings = []
    for finding in run_rules(deployment):
        file = finding.position.file
        if file not in site_files:
            finding = _in_spec(finding)
        elif file in named_at:
            if finding.severity != "error":
                continue
            # The user can change only the line that brings the stock file in.
            message = f"In {file}: {finding.message}"
            finding = finding._replace(position=named_at[file], message=message)
        if finding.severity != "note" and finding.position not in taken:
            findings.append(finding)
    return findings


def _in_spec(finding: Finding) -> Finding:
    if finding.rule not in _SEVERITY_IN_SPECS:
        return finding
    finding = finding._replace(severity=_SEVERITY_IN_SPECS[finding.rule])
    if finding.key in load_schema("kubernetes")["properties"]:
        return finding._replace(fix="Move it under kubernetes.")
    return finding

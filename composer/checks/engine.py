"""Runs the rules over a deployment."""

from __future__ import annotations

from composer.base.findings import Finding, in_order
from composer.checks.registry import RULES
from composer.deployment.deployment import Deployment


def run_rules(deployment: Deployment) -> list[Finding]:
    findings = list(deployment.findings)
    for rule in RULES.values():
        for position, key, message, fix, severity in rule.find(deployment) if rule.find else ():
            findings.append(
                Finding(rule.id, severity or rule.severity, position, key, message, fix)
            )
    findings += (fault for faults in deployment.files.faults.values() for fault in faults)
    deployment.catalog.save()
    return in_order(findings)

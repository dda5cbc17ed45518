"""Runs the rules over a deployment."""

from __future__ import annotations

import os
from collections.abc import Container, Iterator

from composer.base.errors import InputError
from composer.base.findings import Finding, in_order
from composer.base.rule import import_all
from composer.checks.rule import CHECKS, Check
from composer.deployment.deployment import Deployment
from composer.overcloud.overcloud import Overcloud

RULE_CRASHED = "rule-crashed"

# An error of one of these rules means that the entry does nothing as it stands, so whatever else
# is said of that entry only follows from it. The earlier in this list, the more basic.
_ROOT_CAUSES = (
    "wrong-section",
    "environment-shape",
    "unknown-parameter",
    "unused-mapping",
    "refused-mapping",
    "dangling-path",
    "not-a-template",
    "broken-alias",
    "invalid-value",
)


def run_rules(
    deployment: Deployment, only: Container[str] | None = None, *, quick: bool = False
) -> list[Finding]:
    """What went wrong while reading, and what the rules with the ids in `only` find."""
    findings = list(deployment.findings)
    overcloud = Overcloud(deployment, quick=quick)
    import_all("composer.checks")
    for check in CHECKS:
        if only is None or check.rule.id in only:
            findings += _apply(check, overcloud)
    findings += _unreadable_templates(deployment)
    deployment.catalog.save()
    return in_order(_without_consequences(findings))


def _apply(check: Check, overcloud: Overcloud) -> Iterator[Finding]:
    rule, deployment = check.rule, overcloud.deployment
    stock = {layer.source.locate(()).file for layer in deployment.layers if layer.stock}
    try:
        for position, key, message, fix, severity, counts in check.find(overcloud):
            blemish = position.file in stock and not (counts or check.even_in_stock)
            yield rule.finding(position, key, message, fix, "note" if blemish else severity)
    except InputError as error:
        yield from error.findings
    except Exception as error:
        import traceback

        # The exception's own text may quote a value.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} at {os.path.basename(frame.filename)}:{frame.lineno}"
        message = f"The rule {rule.id} stopped with {cause}, so it may have missed faults."
        fix = "Report this as a fault in compose-env."
        yield Finding(RULE_CRASHED, "error", deployment.command.position, rule.id, message, fix)


def _unreadable_templates(deployment: Deployment) -> Iterator[Finding]:
    """Heat parses a mapped file only when a resource needs it."""
    for location, faults in list(deployment.files.faults.items()):
        if location in deployment.usage.needed:
            yield from faults
        else:
            yield from (
                f._replace(severity="note" if location.in_tree else "warning") for f in faults
            )


def _without_consequences(findings: list[Finding]) -> Iterator[Finding]:
    def entry(finding: Finding) -> tuple[str, int, str]:
        return finding.position.file, finding.position.line, finding.key

    causes = [f for f in findings if f.severity == "error" and f.rule in _ROOT_CAUSES]
    causes.sort(key=lambda finding: -_ROOT_CAUSES.index(finding.rule))
    deciding = {entry(finding): finding.rule for finding in causes}
    return (f for f in findings if deciding.get(entry(f), f.rule) == f.rule)

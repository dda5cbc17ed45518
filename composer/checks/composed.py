"""The rules as they apply to a composed environment."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from composer.base.findings import Finding, Position
from composer.base.schema import load_schema
from composer.checks.engine import run_rules
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.deployment.values import refusal
from composer.spec.builtin import is_builtin


def composed_findings(deployment: Deployment, known: Iterable[Finding]) -> list[Finding]:
    """Errors and warnings, apart from those at the places of `known` ones."""
    taken = {finding.position for finding in known}
    earlier = {layer.source.locate(()).file: layer for layer in deployment.layers[:-1]}
    findings = list(_values_that_heat_skips(deployment))
    refused = {(finding.key, finding.position.line) for finding in findings}
    for finding in run_rules(deployment):
        file = finding.position.file
        if file not in earlier:
            finding = _in_spec(finding)
        elif earlier[file].stock and finding.severity != "error":
            continue
        elif earlier[file].stock:
            # The user can change only the line that brings the stock file in.
            message = f"In {file}: {finding.message}"
            finding = finding._replace(position=earlier[file].named_at, message=message)
        repeats = finding.position in taken or (finding.key, finding.position.line) in refused
        if finding.severity != "note" and not repeats:
            findings.append(finding)
    return findings


def _in_spec(finding: Finding) -> Finding:
    """A spec is held to more: nothing is written that the templates will not act on."""
    if finding.rule == "unknown-parameter":
        fix = re.sub(r"^Write (\w+)\.$", r"Did you mean \1?", finding.fix)
        for section in ("openshift", "kubernetes"):
            if finding.key in load_schema(section)["properties"]:
                fix = f"Move it under {section}."
        return finding._replace(severity="error", fix=fix)
    if finding.rule == "changed-scalar":
        # The output would hold the changed value, and no longer show what was typed.
        return finding._replace(severity="error")
    if finding.rule == "inactive-parameter" and not is_builtin(finding.position.file):
        return finding._replace(severity="warning")
    return finding


def _values_that_heat_skips(deployment: Deployment) -> Iterator[Finding]:
    """Heat tests neither a role's own parameters nor those of templates that are not in use."""
    by_role = {f"{role.name}Parameters" for role in deployment.roles}
    for setting in deployment.layers[-1].settings(DEFAULTS):
        if setting.key in by_role and isinstance(setting.value, dict):
            for name, value in setting.value.items():
                yield from _refused(deployment, str(name), value, setting.locate(name, value=True))
        elif setting.key not in deployment.stack.declarations:
            yield from _refused(deployment, setting.key, setting.value, setting.locate(value=True))


def _refused(deployment: Deployment, name: str, value: Any, at: Position) -> Iterator[Finding]:
    """A finding if each template that declares the parameter refuses the value."""
    declarations = deployment.stack.declarations.get(name) or deployment.catalog.declarations(name)
    why = None
    for _, parameter in () if value is None else declarations:
        if not (why := refusal(parameter, value)):
            return
    if why:
        message = f"{name} must be {why.wanted}."
        yield Finding("invalid-value", "error", at, name, message, "Correct the value.")

"""Runs the rules over a deployment."""

import importlib
import os
from collections.abc import Container, Iterator
from types import ModuleType
lazy import traceback

from composer import checks
from composer.base.cut_values import CUT_VALUE
from composer.base.errors import InputError
from composer.base.findings import Finding, errors_in, in_order
from composer.base.progress import as_step
from composer.base.rule import Rule
from composer.base.unknown import with_placeholders
from composer.checks.mappings.aliases import BROKEN_ALIAS
from composer.checks.mappings.keys import UNUSED_MAPPING
from composer.checks.mappings.paths import DANGLING_PATH, NOT_A_TEMPLATE
from composer.checks.parameters.names import UNKNOWN_PARAMETER
from composer.checks.parameters.values import INVALID_VALUE
from composer.checks.rule import CHECKS, Check
from composer.checks.shape.environments import ENVIRONMENT_SHAPE, WRONG_SECTION
from composer.deployment.deployment import Deployment
from composer.overcloud.overcloud import Overcloud

RULE_CRASHED = Rule(
    "rule-crashed",
    "error",
    """One of these rules failed, which is a fault in compose-env. It counts as an error so that a
    gate does not pass what it has not checked. No input is known to cause it.""",
    "",
)

# An error of one of these rules means that the entry does nothing as it stands, so whatever else
# is said of that entry only follows from it. The earlier in this list, the more basic.
_ROOT_CAUSES = (
    CUT_VALUE,
    WRONG_SECTION,
    ENVIRONMENT_SHAPE,
    UNKNOWN_PARAMETER,
    UNUSED_MAPPING,
    DANGLING_PATH,
    NOT_A_TEMPLATE,
    BROKEN_ALIAS,
    INVALID_VALUE,
)


def run_rules(
    deployment: Deployment,
    only: Container[str] | None = None,
    *,
    quick: bool = False,
    notes: bool = True,
) -> list[Finding]:
    """What went wrong while reading, and what the rules with the ids in `only` find.

    Without `notes`, rules may spare themselves the work that could give nothing graver.
    """
    return findings_in(Overcloud(deployment, quick=quick, notes=notes), only)


@as_step("Applying the rules")
def findings_in(overcloud: Overcloud, only: Container[str] | None = None) -> list[Finding]:
    """As `run_rules`, for a caller that reads the model too, and would else work it out twice."""
    deployment = overcloud.deployment
    stock, applicable = _stock_files(deployment), _checks_for(overcloud)
    findings = list(deployment.findings)
    for check in sorted(applicable, key=lambda check: check.last_resort):
        if check.last_resort and errors_in([*findings, *_unreadable_templates(deployment)]):
            break
        if only is None or check.rule.id in only:
            findings += _apply(check, overcloud, stock)
    findings += _unreadable_templates(deployment)
    deployment.catalog.save()
    return in_order(_without_consequences(findings, applicable))


def _checks_for(overcloud: Overcloud) -> list[Check]:
    """Importing is most of a short run, so a family says which of its rules can find nothing."""
    idle: set[str] = set()
    for name in _members(checks):
        family = importlib.import_module(name)
        if hasattr(family, "applies") and not family.applies(overcloud):
            idle.add(name)
        elif hasattr(family, "__path__"):
            if hasattr(family, "idle_modules"):
                idle.update(f"{name}.{module}" for module in family.idle_modules(overcloud))
            for member in _members(family):
                if member not in idle:
                    importlib.import_module(member)
    # What an earlier run imported has no say, so the API finds just what the command does.
    homes = ((check, check.find.__module__) for check in CHECKS)
    return [check for check, home in homes if not idle & {home, home.rpartition(".")[0]}]


def _members(package: ModuleType) -> Iterator[str]:
    """pkgutil does the same in several times as long."""
    folder = package.__path__[0]
    for name in sorted(os.listdir(folder)):
        is_module = name.endswith(".py") or os.path.isfile(f"{folder}/{name}/__init__.py")
        if is_module and name[0].isalpha():
            yield f"{package.__name__}.{name.removesuffix('.py')}"


def _stock_files(deployment: Deployment) -> set[str]:
    data_files = (deployment.roles_data, deployment.network_data)
    sources = [layer.source for layer in deployment.layers if layer.stock]
    sources += (data.source for data in data_files if data.stock)
    return {source.locate(()).file for source in sources}


def _apply(check: Check, overcloud: Overcloud, stock: set[str]) -> Iterator[Finding]:
    rule = check.rule
    try:
        for position, key, message, fix, severity, even_in_stock in check.find(overcloud):
            is_blemish = position.file in stock and not (even_in_stock or check.even_in_stock)
            key, message, fix = with_placeholders([key, message, fix])
            yield rule.finding(position, key, message, fix, "note" if is_blemish else severity)
    except InputError as error:
        yield from error.findings
    except Exception as error:
        # The exception's own text may quote a value.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} at {os.path.basename(frame.filename)}:{frame.lineno}"
        message = f"The rule {rule.id} stopped with {cause}, so it may have missed faults."
        fix = "Report this as a fault in compose-env."
        yield RULE_CRASHED.finding(overcloud.deployment.command.position, rule.id, message, fix)


def _unreadable_templates(deployment: Deployment) -> Iterator[Finding]:
    """Heat parses a mapped file only when a resource needs it."""
    for location, faults in list(deployment.files.faults.items()):
        if location in deployment.usage.needed:
            yield from faults
        else:
            yield from (
                f._replace(severity="note" if location.in_tree else "warning") for f in faults
            )


def _without_consequences(findings: list[Finding], applied: list[Check]) -> Iterator[Finding]:
    def entry(finding: Finding) -> tuple[str, int, str]:
        return finding.position.file, finding.position.line, finding.key

    errors = [finding for finding in findings if finding.severity == "error"]
    deciding = {entry(f): rule.id for rule in _ROOT_CAUSES[::-1] for f in filter(rule.made, errors)}
    superseded = {
        (check.supersedes.id, error.position)
        for check in applied
        if check.supersedes
        for error in filter(check.rule.made, errors)
    }
    return (
        f
        for f in findings
        if deciding.get(entry(f), f.rule) == f.rule
        if f.severity == "error" or (f.rule, f.position) not in superseded
    )

"""What in a deployment breaks or goes dead on a later release."""

from __future__ import annotations

from collections.abc import Iterator

from composer.base.findings import Finding
from composer.checks.engine import run_rules
from composer.command.model import path_within
from composer.deployment.deployment import Deployment
from composer.templates.catalog import Tree
from composer.upgrading.move import Break, Move
from composer.upgrading.services import service_breaks
from composer.upgrading.settings import mapping_breaks, merge_breaks, parameter_breaks
from composer.upgrading.stock_files import file_breaks

# Rules of `check` whose ground the comparison of the two trees covers, with better words.
_COVERED = (
    "absent-role",
    "idle-file",
    "inactive-parameter",
    "service-in-no-role",
    "service-left-out",
    "unknown-parameter",
    "unmapped-service",
    "unused-mapping",
)


def breaks(deployment: Deployment, tree: Tree) -> list[Break]:
    move = Move(deployment, tree)
    families = (file_breaks, service_breaks, parameter_breaks, mapping_breaks, merge_breaks)
    found = [each for family in families for each in family(move)]
    found += map(Break, _newly_refused(move, found))
    deployment.catalog.save()
    return found


def _newly_refused(move: Move, known: list[Break]) -> Iterator[Finding]:
    """What `check` says on the later release, and does not say today."""
    taken = {each.finding.position[:2] for each in known if each.finding.severity != "note"}
    merged = {each.finding.key for each in known if each.finding.rule == "changed-merge"}
    findings = [
        finding
        for finding in run_rules(move.new)
        if finding.severity != "note" and finding.rule not in _COVERED
        if finding.position[:2] not in taken and finding not in move.new.findings
        if not (finding.rule == "wiped-map" and finding.key in merged)
    ]
    today = run_rules(move.old, {finding.rule for finding in findings})
    said = {_identity(move.old, finding) for finding in today if finding.severity != "note"}
    return (finding for finding in findings if _identity(move.new, finding) not in said)


def _identity(deployment: Deployment, finding: Finding) -> tuple[object, ...]:
    """Lines of stock files move from one tree to the next."""
    in_tree = path_within(deployment.catalog.tree.root, finding.position.file)
    return finding.rule, finding.key, in_tree or finding.position

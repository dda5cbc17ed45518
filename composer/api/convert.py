"""The part of `upgrade -o` that converts a whole site, and checks what it wrote."""

import os
from collections.abc import Container, Iterator, Sequence

from composer.base.findings import Finding, errors_in
from composer.base.folder import File
from composer.base.record import Record
from composer.checks.engine import findings_in, run_rules
from composer.checks.features.images import IMAGE_RELEASE
from composer.report.formats import presentable
from composer.upgrading.conversion.checklist import Remainder, checklist
from composer.upgrading.conversion.exports import Exports
from composer.upgrading.conversion.folder import Conversion
from composer.upgrading.conversion.proof import Proof
from composer.upgrading.hiera import REMOVED_HIERA_KEY
from composer.upgrading.move import Break, Move
from composer.upgrading.settings import REMOVED_PARAMETER
from composer.upgrading.stock_files import REMOVED_FILE

_LOSSES = (REMOVED_FILE, REMOVED_HIERA_KEY, REMOVED_PARAMETER)


class ConvertedSite(Record):
    files: dict[str, File]
    secret_files: list[str]
    findings: list[Finding]
    fixed: list[Finding]
    checklist: str


def convert(
    move: Move, found: Sequence[Break], by_check: Container[Finding], folder: str, exports: Exports
) -> ConvertedSite:
    """`by_check` are those of `found` that `check` gives for today's files on the later release."""
    conversion = Conversion(move, found, folder, exports)
    with conversion.read_back() as (converted, scratch):
        proof = Proof(move.old, converted, conversion.layouts, bool(exports.nodes))
        checked = [f for f in run_rules(converted, quick=True, notes=False) if f.severity != "note"]
        left = [_in_folder(finding, scratch, folder) for finding in checked]
    still = {_kind(finding) for finding in left}
    fixed, open_breaks = [], []
    for each in found:
        if each.finding in by_check and _kind(each.finding) in still:
            open_breaks.append(each)
        elif conversion.replaces(each):
            fixed.append(Break(each.finding._replace(severity="note")))
        elif each.finding in by_check or conversion.takes_over(each.finding):
            fixed.append(each._replace(finding=each.finding._replace(severity="note")))
        elif each.edit in conversion.copies.made or _is_left_out(conversion, each):
            fixed.append(_settled(each))
        else:
            open_breaks.append(each)
    new = [*conversion.findings, *proof.findings, *_unsaid(move, left, open_breaks)]
    open_breaks += map(Break, presentable(new))
    everything = [*fixed, *open_breaks]
    # The checklist has a step of its own for the images.
    to_list = [each for each in everything if not IMAGE_RELEASE.made(each.finding)]
    text = checklist(Remainder(move, to_list, conversion, proof.unchanged))
    return ConvertedSite(
        {**conversion.files, conversion.checklist: File(text.encode(), conversion.mode)},
        conversion.secret_files,
        [each.finding for each in everything],
        [each.finding for each in fixed],
        conversion.checklist,
    )


def _kind(finding: Finding) -> tuple[str, str, str]:
    return finding.rule, finding.key, finding.severity


def _is_left_out(conversion: Conversion, each: Break) -> bool:
    """Whether it is of a stock environment that the new command no longer names so."""
    return REMOVED_FILE.made(each.finding) and each.finding.key in conversion.unnamed_stock_files


def _settled(each: Break) -> Break:
    """What the site loses by it stays a warning."""
    finding, is_removal = each.finding, not each.edit or each.edit.action == "remove"
    is_loss = is_removal and any(rule.made(finding) for rule in _LOSSES)
    costs = each.stops or (is_loss and finding.severity != "note")
    return each._replace(finding=finding._replace(severity="warning" if costs else "note"))


def _in_folder(finding: Finding, scratch: str, folder: str) -> Finding:
    file, message, fix = (
        text.replace(scratch, folder.rstrip(os.sep))
        for text in (finding.position.file, finding.message, finding.fix)
    )
    return finding._replace(position=finding.position._replace(file=file), message=message, fix=fix)


def _unsaid(move: Move, findings: Sequence[Finding], said: Sequence[Break]) -> Iterator[Finding]:
    """Without what was reported of the originals, and what `check` says of the site today."""
    today = findings_in(move.today, {finding.rule for finding in findings})
    known = {(finding.rule, finding.key) for finding in errors_in(today)}
    known |= {(each.finding.rule, each.finding.key) for each in said}
    # A warning on an address has another key once the address has moved to another file.
    warned = {finding.rule for finding in today if finding.severity == "warning"}
    keys = {each.finding.key for each in said if each.finding.severity == "error"}
    for finding in findings:
        is_old = finding.severity == "warning" and finding.rule in warned
        if not is_old and (finding.rule, finding.key) not in known and finding.key not in keys:
            yield finding

"""`upgrade`: what breaks or goes dead on a later release, and the files for that release."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Unpack

from composer.api.inputs import DeploymentOptions, Inputs, PathLike, read_inputs
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding, errors_in, in_order
from composer.base.folder import write_folder
from composer.base.record import Record
from composer.checks.engine import findings_in
from composer.checks.mappings.keys import UNUSED_MAPPING
from composer.checks.order import WIPED_MAP
from composer.checks.parameters.names import (
    ABSENT_ROLE,
    IDLE_FILE,
    INACTIVE_PARAMETER,
    UNKNOWN_PARAMETER,
)
from composer.checks.services.left_out import SERVICE_LEFT_OUT
from composer.checks.services.listing import UNMAPPED_SERVICE
from composer.checks.services.unlisted import SERVICE_IN_NO_ROLE
from composer.command.model import path_within, short_path
from composer.deployment.deployment import Deployment
from composer.deployment.named_files import beside_baremetal_file, named_by_baremetal_file
from composer.report.coverage import Coverage, coverage_of
from composer.report.formats import presentable
from composer.report.suppression import apply_suppressions
from composer.templates.catalog import Tree
from composer.templates.published import is_version
from composer.templates.releases import RED_HAT_NUMBERS, RELEASES
from composer.templates.select import whole_tree
from composer.upgrading.breaks import breaks
from composer.upgrading.conversion.exports import Exports, read_exports
from composer.upgrading.conversion.folder import needs_conversion
from composer.upgrading.copies import Copies, ignoring
from composer.upgrading.move import Break, Move
from composer.upgrading.settings import CHANGED_MERGE
lazy from composer.api.convert import convert
lazy from composer.templates.folder import is_tree

# Rules of `check` whose ground the comparison of the two trees covers, with better words.
_COVERED = (
    ABSENT_ROLE,
    IDLE_FILE,
    INACTIVE_PARAMETER,
    SERVICE_IN_NO_ROLE,
    SERVICE_LEFT_OUT,
    UNKNOWN_PARAMETER,
    UNMAPPED_SERVICE,
    UNUSED_MAPPING,
)
_EXPORTS_UNUSED = "--exports serves only -o, for a whole site that goes to Wallaby (17) or later."


class Upgrade(Record):
    # They point into the originals, but for those about a file that was written anew.
    findings: list[Finding]
    # With `output`: the paths within it, and the findings that the copies no longer have.
    written: Sequence[str] = ()
    fixed: Sequence[Finding] = ()
    # Those of `written` that hold secrets.
    secret_files: Sequence[str] = ()
    coverage: Coverage = Coverage()
    # The one of `written` that says what remains, if the site was converted.
    checklist: str | None = None


def upgrade(
    arguments: Sequence[PathLike] = (),
    *,
    to: PathLike,
    output: PathLike | None = None,
    exports: PathLike | None = None,
    **options: Unpack[DeploymentOptions],
) -> Upgrade:
    """`to` is a release, a version or a template tree. The deployment is named as for `check`.

    `output` is a folder for copies of the user's files, with the safe fixes made. A site that goes
    to provisioning is converted whole. `exports` is the folder of what the undercloud's upgrade
    exported of it.
    """
    if output == "":
        raise CannotRunError("-o is empty. Name a folder for the copies.")
    if exports is not None and output is None:
        raise CannotRunError(_EXPORTS_UNUSED)
    tree = _later_tree(os.fspath(to))
    try:
        inputs = read_inputs(arguments, **options)
        olds = [_not_later(inputs.load(command), tree) for command in inputs.commands]
        converts = output is not None and any(needs_conversion(x, tree.release) for x in olds)
        if converts:
            command = inputs.only_command()
            olds = [old for old in olds if old.command is command]
        moves = [Move(old, tree, keeps_networks=converts) for old in olds]
    except InputError as error:
        nothing = Coverage().lacking("anything, as the deployment could not be read")
        return Upgrade(presentable(error.findings), coverage=nothing)
    compared = [breaks(move) for move in moves]
    refused = [f for move, known in zip(moves, compared) for f in _newly_refused(move, known)]
    unread = (finding for move in moves for finding in _unread(move.old))
    found = _unsuppressed([*chain(*compared), *map(Break, (*unread, *refused))], inputs, moves)
    coverage = coverage_of([d for move in moves for d in (move.old, move.new)], evaluates=False)
    result = Upgrade(in_order({each.finding for each in found}), coverage=coverage)
    if output is None:
        return result
    folder = os.fspath(output)
    protected = [*inputs.scripts, *(file for old in olds for file in old.input_files)]
    if converts and needs_conversion(olds[0], tree.release):
        (move,) = moves
        stack = move.old.command.stack
        try:
            given = Exports() if exports is None else read_exports(os.fspath(exports), stack)
        except InputError as error:
            return Upgrade(presentable(error.findings), coverage=coverage)
        protected += given.paths
        files, secret, findings, fixed, checklist = convert(
            move, found, {*presentable(refused)}, folder, given
        )
        coverage = coverage_of([move.old], evaluates=False).joined(
            Coverage((tree.description,), ("the running cloud, which its files may not describe",))
        )
        result = Upgrade(in_order({*findings}), coverage=coverage, checklist=checklist)
    elif exports is not None:
        raise CannotRunError(_EXPORTS_UNUSED)
    else:
        named = [*inputs.scripts, *(file for old in olds for file in _named_files(old))]
        edits = [each.edit for each in found if each.edit]
        copies = Copies(olds, named, edits, required=True)
        files, secret = copies.files, copies.secret_files
        fixed = [each.finding for each in found if each.edit in copies.made]
    files = {**files, **ignoring(secret)}
    if files:
        write_folder(folder, files, protected)
    return result._replace(written=sorted(files), fixed=in_order({*fixed}), secret_files=secret)


def _later_tree(to: str) -> Tree:
    """A release's name comes first: write ./wallaby for a folder of that name."""
    if not to:
        raise CannotRunError("--to is empty. Name a release or a template tree.")
    if to not in (*RELEASES, *RED_HAT_NUMBERS) and (os.sep in to or os.path.isdir(to)):
        if not is_tree(to):
            raise CannotRunError(
                f"{to} is not a TripleO template tree: it has no overcloud.j2.yaml. Correct --to."
            )
        return whole_tree(to, None)
    return whole_tree(to, None) if is_version(to) else whole_tree(None, to)


def _not_later(deployment: Deployment, tree: Tree) -> Deployment:
    order = list(RELEASES).index
    if order(tree.release.name) < order(deployment.release.name):
        raise CannotRunError(
            f"{tree.release.label} is earlier than {deployment.release.label}. "
            "Give today's release with --release or --templates, and the later one with --to."
        )
    return deployment


def _unread(deployment: Deployment) -> Sequence[Finding]:
    """What could not be read was not compared, and must not pass in silence."""
    return errors_in(deployment.findings) if deployment.complete else deployment.findings


def _newly_refused(move: Move, known: list[Break]) -> Iterator[Finding]:
    """What `check` says on the later release, and does not say today."""
    taken = {each.finding.position[:2] for each in known if each.finding.severity != "note"}
    taken.discard(move.old.command.position[:2])
    merged = {each.finding.key for each in known if CHANGED_MERGE.made(each.finding)}
    findings = [
        finding
        for finding in findings_in(move.later)
        if finding.severity != "note" and not any(rule.made(finding) for rule in _COVERED)
        if finding.position[:2] not in taken and finding not in move.new.findings
        if not (WIPED_MAP.made(finding) and finding.key in merged)
    ]
    today = findings_in(move.today, {finding.rule for finding in findings})
    said = {_identity(move.old, finding) for finding in today if finding.severity != "note"}
    refused = {_identity(move.old, finding) for finding in errors_in(today)}
    for finding in findings:
        if _identity(move.new, finding) not in (refused if finding.severity == "error" else said):
            yield finding


def _identity(deployment: Deployment, finding: Finding) -> tuple[object, ...]:
    """Lines of stock files move from one tree to the next."""
    in_tree = path_within(deployment.catalog.tree.root, finding.position.file)
    return finding.rule, finding.key, in_tree or finding.position


def _unsuppressed(found: Sequence[Break], inputs: Inputs, moves: Sequence[Move]) -> list[Break]:
    """Faults in the comments themselves are for `check` to report."""
    scripts = {*map(short_path, inputs.scripts)}
    commented = scripts | {short_path(file) for move in moves for file in move.old.user_files}
    shown = presentable(each.finding for each in found)
    kept = {*apply_suppressions(shown, sorted(commented), False, scripts=scripts)}
    return [each._replace(finding=said) for each, said in zip(found, shown) if said in kept]


def _named_files(deployment: Deployment) -> list[str]:
    """The user's own files that the command names, and those that hold their names."""
    command, templates = deployment.command, {at.path for at in deployment.files.user_templates}
    paths = [path for path in deployment.user_files if path not in templates]
    paths += (name for each in command.environments for name in (each.path, each.position.file))
    # The baremetal file's copy looks for these beside itself.
    relative = (path for path in named_by_baremetal_file(deployment) if not os.path.isabs(path))
    paths += (beside_baremetal_file(deployment, path) for path in relative)
    return [path for path in paths if not deployment.files.locate(path).in_tree]

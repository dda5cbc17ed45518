"""`upgrade`: what breaks or goes dead on a later release."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from composer.api.inputs import DeploymentOptions, PathLike, read_inputs
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding, errors_in, in_order
from composer.command.model import short_path
from composer.deployment.deployment import Deployment
from composer.report.formats import with_short_paths
from composer.report.suppression import apply_suppressions
from composer.templates.catalog import Tree
from composer.templates.releases import RELEASES
from composer.templates.select import whole_tree
from composer.upgrading import breaks
from composer.upgrading.move import Break

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Upgrade(NamedTuple):
    # They point into the originals.
    findings: list[Finding]
    # With `output`: the paths within it, and the findings that the copies no longer have.
    written: Sequence[str] = ()
    fixed: Sequence[Finding] = ()
    # Those of `written` that are environments with secrets.
    secret_files: Sequence[str] = ()


def upgrade(
    arguments: Sequence[PathLike] = (),
    *,
    to: PathLike,
    output: PathLike | None = None,
    **options: Unpack[DeploymentOptions],
) -> Upgrade:
    """`to` is a release or a template tree. The other arguments name the deployment as for `check`.

    `output` is a folder for copies of the user's files, with the safe fixes made.
    """
    if output == "":
        raise CannotRunError("-o is empty. Name a folder for the copies.")
    tree = _later_tree(os.fspath(to))
    try:
        inputs = read_inputs(arguments, **options)
        deployments = [inputs.load(command) for command in inputs.commands]
    except InputError as error:
        return Upgrade(with_short_paths(error.findings))
    found = [each for deployment in deployments for each in _breaks(deployment, tree)]
    commented = {*inputs.scripts, *(file for each in deployments for file in each.user_files)}
    shown = with_short_paths(each.finding for each in found)
    # Faults in the comments themselves are for `check` to report.
    wanted = {*shown} & {*apply_suppressions(shown, sorted(map(short_path, commented)), False)}
    if output is None:
        return Upgrade(in_order(wanted))

    from composer.upgrading.copies import files_of, secret_files_of, write_copies

    edits = {said: each.edit for said, each in zip(shown, found) if said in wanted and each.edit}
    copies, made = write_copies(
        os.fspath(output),
        [*inputs.scripts, *(file for each in deployments for file in files_of(each))],
        edits.values(),
    )
    fixed = (finding for finding, edit in edits.items() if edit in made)
    secret = {copies[file] for each in deployments for file in secret_files_of(each)}
    return Upgrade(in_order(wanted), sorted(copies.values()), in_order(fixed), sorted(secret))


def _later_tree(to: str) -> Tree:
    """A release's name comes first: write ./wallaby for a folder of that name."""
    is_folder = to not in RELEASES and (os.sep in to or os.path.isdir(to))
    if not to:
        raise CannotRunError("--to is empty. Name a release or a template tree.")
    if is_folder:
        from composer.templates.folder import is_tree

        if not is_tree(to):
            raise CannotRunError(
                f"{to} is not a TripleO template tree: it has no overcloud.j2.yaml. Correct --to."
            )
    return whole_tree(to, None) if is_folder else whole_tree(None, to)


def _breaks(deployment: Deployment, tree: Tree) -> list[Break]:
    if tree.release.major < deployment.release.major:
        raise CannotRunError(
            f"{tree.release.title} is earlier than {deployment.release.title}. "
            "Give today's release with --release or --templates, and the later one with --to."
        )
    # What could not be read was not compared, and must not pass in silence.
    unread = errors_in(deployment.findings) if deployment.complete else deployment.findings
    return [*map(Break, unread), *breaks(deployment, tree)]

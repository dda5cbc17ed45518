"""`import`: from a deployment to a role spec."""

import os
from collections.abc import Sequence
from typing import Unpack

from composer.analysis.importing import Importer
from composer.analysis.importing.overlay import Dropped
from composer.analysis.importing.writing import UNSAVED_NAME
from composer.api.compose import Draft, draft_text
from composer.api.inputs import DeploymentOptions, PathLike, read_inputs
from composer.api.refusal import errors_of, require_whole
from composer.base.errors import CannotRunError
from composer.base.files import replace_file
from composer.base.record import Record
from composer.command.model import DeployCommand
from composer.overcloud.overcloud import Overcloud
from composer.report.coverage import Coverage, coverage_of


class Imported(Record):
    text: str
    # The files that stay as -e files because of their secrets.
    secret_files: list[str]
    dropped: list[Dropped]
    coverage: Coverage


def import_deployment(
    arguments: Sequence[PathLike] = (),
    *,
    output: PathLike | None = None,
    show_secrets: bool = False,
    **options: Unpack[DeploymentOptions],
) -> Imported:
    """A spec that composes to the same effect. It holds no secret, unless `show_secrets`.

    With `output`, a file that does not exist yet, the spec is saved there and its paths are
    relative. The other arguments are those of `check`. Raises InputError or CannotRunError.
    """
    file = None if output is None else os.fspath(output)
    if file == "":
        raise CannotRunError("-o is empty. Name a new file for the spec.")
    if file is not None and os.path.lexists(file):
        raise CannotRunError(f"{file} exists already. Remove it, or name another file.")
    inputs = read_inputs(arguments, **options)
    deployment = inputs.load(inputs.only_command())
    require_whole(deployment)

    def composed(text: str, given: DeployCommand) -> Draft:
        return draft_text(text, file or UNSAVED_NAME, deployment.catalog.tree, given)

    importer = Importer(
        Overcloud(deployment, quick=True), composed, file, show_secrets=show_secrets
    )
    spec = importer.imported(lambda: errors_of(deployment))
    deployment.catalog.save()
    if file is not None:
        protected = [*inputs.scripts, *deployment.input_files]
        try:
            replace_file(file, spec.text, protected, 0o600 if show_secrets else 0o666)
        except OSError as error:
            raise CannotRunError(f"Cannot write {file}: {error.strerror}.") from None
    return Imported(*spec, coverage_of([deployment], evaluates=False))

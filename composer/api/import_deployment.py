"""`import`: from a deployment to a role spec."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from composer.analysis.importing import Imported, as_spec
from composer.api.inputs import DeploymentOptions, PathLike, load_one_deployment
from composer.base.errors import CannotRunError
from composer.base.files import replace_file

if TYPE_CHECKING:
    from typing_extensions import Unpack


def import_deployment(
    arguments: Sequence[PathLike] = (),
    *,
    output: PathLike | None = None,
    **options: Unpack[DeploymentOptions],
) -> Imported:
    """A spec that composes to the same effect, and holds no secret.

    With `output`, a file that does not exist yet, the spec is saved there and its paths are
    relative. The other arguments are those of `check`. Raises InputError or CannotRunError.
    """
    file = None if output is None else os.fspath(output)
    if file == "":
        raise CannotRunError("-o is empty. Name a new file for the spec.")
    if file is not None and os.path.lexists(file):
        raise CannotRunError(f"{file} exists already. Remove it, or name another file.")
    deployment = load_one_deployment(arguments, **options)
    imported = as_spec(deployment, file)
    deployment.catalog.save()
    if file is not None:
        try:
            replace_file(file, imported.text)
        except OSError as error:
            raise CannotRunError(f"Cannot write {file}: {error.strerror}.") from None
    return imported

"""`import`: from a deployment to a role spec."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from composer.analysis.importing import Imported, as_spec
from composer.api.inputs import PathLike, load_one_deployment
from composer.base.errors import CannotRunError
from composer.base.files import replace_file


def import_deployment(
    arguments: Sequence[PathLike] = (),
    *,
    script: PathLike | None = None,
    release: str | None = None,
    templates: PathLike | None = None,
    path_map: Mapping[str, PathLike] | None = None,
    output: PathLike | None = None,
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
    deployment = load_one_deployment(
        arguments, script=script, release=release, templates=templates, path_map=path_map
    )
    imported = as_spec(deployment, file)
    deployment.catalog.save()
    if file is not None:
        try:
            replace_file(file, imported.text)
        except OSError as error:
            raise CannotRunError(f"Cannot write {file}: {error.strerror}.") from None
    return imported

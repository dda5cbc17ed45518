"""Copies of a user's files, laid out as the originals are, with the safe fixes made."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from composer.analysis.parameters import holds_secret
from composer.analysis.site_templates import references
from composer.base.errors import CannotRunError
from composer.base.files import read_file
from composer.base.folder import File, write_folder
from composer.command.model import path_within
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.upgrading.edits import Edit, edited


def files_of(deployment: Deployment) -> Iterator[str]:
    """Those outside the tree that the command names, and all that they name in turn."""
    files, registry = deployment.files, deployment.registry
    arguments = deployment.command.environments
    paths = [
        *deployment.user_files,
        *(name for a in arguments for name in (a.path, a.position.file)),
    ]
    locations = [
        *map(files.locate, paths),
        *(registry.target(s) for settings in registry.history.values() for s in settings),
        *(named for at in deployment.usage.user_templates for _, named in references(files, at)),
    ]
    return (at.path for at in locations if at and not at.in_tree and os.path.isfile(at.path))


def secret_files_of(deployment: Deployment) -> Iterator[str]:
    for layer in deployment.layers:
        settings = (*layer.settings(DEFAULTS), *layer.settings(PARAMETERS))
        if not layer.location.in_tree and any(
            holds_secret(deployment, s.key, s.value) for s in settings
        ):
            yield layer.location.path


def write_copies(
    folder: str, files: Iterable[str], edits: Iterable[Edit]
) -> tuple[dict[str, str], set[Edit]]:
    """The path of each file's copy within `folder`, and the edits made.

    Only the owner may read a copy: any script, comment or key file may hold a secret.
    """
    sources = sorted({os.path.abspath(file) for file in files})
    by_file: dict[str, list[Edit]] = {}
    for edit in dict.fromkeys(edits):
        by_file.setdefault(os.path.abspath(edit.position.file), []).append(edit)
    root = os.getcwd()
    if not all(path_within(root, source) for source in sources):
        root = os.path.commonpath([os.path.dirname(source) for source in sources])
    names = {source: os.path.relpath(source, root) for source in sources}
    copies, made = {}, set()
    for source in sources:
        content, done = edited(read_file(source), by_file.get(source, ()))
        made.update(done)
        copies[names[source]] = File(content, os.stat(source).st_mode & 0o100 | 0o600)
    originals = {os.path.realpath(source) for source in sources}
    if any(os.path.realpath(os.path.join(folder, name)) in originals for name in copies):
        raise CannotRunError(f"{folder} holds the originals. Name another folder for the copies.")
    write_folder(folder, copies)
    return names, made

"""`diff`: what changes in effect between two specs, environments or deploy scripts."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from composer.analysis.changes import Change, changed_to_no_effect, changes, flag_changes
from composer.analysis.checkouts import own_checkout
from composer.analysis.reading import require_whole, with_flags
from composer.api.inputs import PathLike, load_one_deployment, read_inputs, read_path_map
from composer.base.document import Document
from composer.base.errors import CannotRunError, InputError
from composer.base.wording import did_you_mean
from composer.deployment.deployment import DataFile, Deployment
from composer.deployment.layer import SECTIONS
from composer.spec.builtin import builtin_specs
from composer.templates.select import named_tree, whole_tree

_Form = Literal["script", "spec", "environment"]
# The side that says most about the templates and roles is read first, and lends them to the other.
_MOST_TELLING_FIRST: tuple[_Form, ...] = ("script", "spec", "environment")


class Difference(NamedTuple):
    changes: list[Change]
    # Parameters that differ, but that no template in use reads.
    without_effect: list[str]


class _Context(NamedTuple):
    release: str | None
    templates: str | None
    roles_file: str | None
    networks_file: str | None
    path_map: Mapping[str, PathLike] | None
    stack: str | None
    environments: Sequence[str]


def diff(
    old: PathLike,
    new: PathLike,
    *,
    release: str | None = None,
    templates: PathLike | None = None,
    roles_file: PathLike | None = None,
    networks_file: PathLike | None = None,
    path_map: Mapping[str, PathLike] | None = None,
    stack: str | None = None,
    environments: Sequence[PathLike] = (),
) -> Difference:
    """Each side is a spec, an environment file or a deploy script, which is never run.

    `environments` go before a side that is an environment file. Raises InputError if a side
    cannot be read in full, or CannotRunError.
    """
    paths = (os.fspath(path) if path else None for path in (templates, roles_file, networks_file))
    tree, roles, networks = paths
    given = _Context(
        release, tree, roles, networks, path_map, stack, [os.fspath(e) for e in environments]
    )
    names = [os.fspath(old), os.fspath(new)]
    forms = [_form_of(name) for name in names]
    if forms == ["script", "script"]:
        before, after = (
            _load(a, "script", _in_checkout(a, b, given)) for a, b in (names, names[::-1])
        )
        found = [*changes(before, after), *flag_changes(before, after)]
    else:
        first, second = sorted((0, 1), key=lambda side: _MOST_TELLING_FIRST.index(forms[side]))
        loaded = {first: _load(names[first], forms[first], given)}
        lent = given if forms[first] == forms[second] else _lent(given, loaded[first])
        loaded[second] = _load(names[second], forms[second], lent)
        before, after = loaded[0], loaded[1]
        found = changes(before, after)
    difference = Difference(found, changed_to_no_effect(before, after))
    for deployment in (before, after):
        deployment.catalog.save()
    return difference


def _in_checkout(script: str, other: str, given: _Context) -> _Context:
    """A namesake in another folder is no checkout unless it has its own copy of some file."""
    folders = read_path_map(given.path_map or {}).folders
    moved = own_checkout(script, other, folders)
    if moved is None:
        return given
    copies = _named_files(script, moved) - _named_files(script, folders)
    return given._replace(path_map=moved) if any(map(os.path.exists, copies)) else given


def _named_files(script: str, folders: Mapping[str, str]) -> set[str]:
    commands = read_inputs(script=script, path_map=folders).commands
    return {path for command in commands for path in command.named_files}


def _form_of(name: str) -> _Form:
    if name in builtin_specs():
        return "spec"
    if not os.path.exists(name):
        fix = did_you_mean(name, builtin_specs(), "Correct the path.")
        raise CannotRunError(f"{name} is neither a built-in spec nor a file. {fix}")
    if not os.path.isfile(name):
        raise CannotRunError(f"{name} is no plain file. Name a spec, an environment or a script.")
    is_yaml = name.endswith((".yaml", ".yml", ".json"))
    try:
        data = Document.read(name).data
    except InputError:
        if is_yaml:
            raise
        return "script"
    keys = data.keys() if isinstance(data, dict) else set()
    if keys & {"roles", "extends"}:
        return "spec"
    return "environment" if is_yaml or keys & SECTIONS.keys() else "script"


def _lent(given: _Context, other: Deployment) -> _Context:
    def file_of(data: DataFile) -> str | None:
        return None if data.stock else data.source.locate(()).file

    return given._replace(
        release=other.release.name,
        templates=other.catalog.tree.root,
        roles_file=given.roles_file or file_of(other.roles_data),
        networks_file=given.networks_file or file_of(other.network_data),
        stack=other.command.stack,
    )


def _load(name: str, form: _Form, context: _Context) -> Deployment:
    if form == "spec":
        return _composed(name, context)
    flags = {"-r": context.roles_file, "-n": context.networks_file, "--stack": context.stack}
    words = [word for flag, value in flags.items() if value for word in (flag, value)]
    if form == "environment":
        words += (word for path in (*context.environments, name) for word in ("-e", path))
    deployment = load_one_deployment(
        words,
        script=name if form == "script" else None,
        release=context.release,
        templates=context.templates,
        path_map=context.path_map,
    )
    deployment = with_flags(deployment)
    require_whole(deployment)
    return deployment


def _composed(name: str, context: _Context) -> Deployment:
    from composer.api.compose import compose
    from composer.spec.load import load_spec

    release = context.release
    if named_tree(context.templates, release) is None:
        release = load_spec(name)[0].data.get("release")
    # A built-in catalog would do for composing, but has no defaults to compare with.
    tree = whole_tree(context.templates, release)
    return compose(
        name,
        release=tree.release.name,
        templates=tree.root,
        roles_file=context.roles_file,
        networks_file=context.networks_file,
        path_map=context.path_map,
    ).deployment

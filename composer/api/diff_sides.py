"""The two sides of `diff`, each read from a script, a spec or an environment file."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from typing import Literal

from composer.analysis.diff.checkouts import own_checkout
from composer.analysis.diff.lending import borrowed, without_files_of
from composer.api.inputs import (
    DeploymentOptions,
    PathLike,
    load_one_deployment,
    read_inputs,
    read_path_map,
)
from composer.api.refusal import require_whole
from composer.base.document import Document
from composer.base.errors import CannotRunError, InputError
from composer.base.files import as_text, read_file
from composer.base.wording import did_you_mean, listed
from composer.command.model import DEFAULT_STACK, DeployCommand
from composer.deployment.data_files import DataFinder
from composer.deployment.deployment import Deployment
from composer.deployment.layer import SECTIONS
from composer.deployment.load import Assembly
from composer.spec.builtin import builtin_specs
from composer.templates.select import named_tree, whole_tree
lazy from composer.api.compose import draft_text
lazy from composer.spec.load import load_spec

type _Form = Literal["script", "spec", "environment"]
# The side that says most about the templates and roles is read first, and lends them to the other.
_MOST_TELLING_FIRST: tuple[_Form, ...] = ("script", "spec", "environment")
_DATA_FILES = ("roles_file", "networks_file", "baremetal_file", "vip_file")


class SideReader:
    """`words` are flags for both sides. `lent` gains what one side took from the other."""

    def __init__(
        self, words: Sequence[str], environments: Sequence[PathLike], options: DeploymentOptions
    ) -> None:
        self._words = words
        self._environments = [os.fspath(path) for path in environments]
        self._options = options
        self.lent: list[str] = []

    def both(self, *names: str) -> list[Deployment]:
        forms = [_form_of(name) for name in names]
        if forms == ["script", "script"]:
            return [self._script(a, self._in_checkout(a, b)) for a, b in (names, names[::-1])]
        first, second = sorted((0, 1), key=lambda side: _MOST_TELLING_FIRST.index(forms[side]))
        loaded = {first: self._load(names[first], forms[first], None)}
        lender = None if forms[first] == forms[second] else loaded[first]
        loaded[second] = self._load(names[second], forms[second], lender)
        return [loaded[0], loaded[1]]

    def _load(self, name: str, form: _Form, lender: Deployment | None) -> Deployment:
        if form == "script":
            return self._script(name, self._options)
        return (self._spec if form == "spec" else self._environment)(name, lender)

    def _script(self, name: str, options: DeploymentOptions) -> Deployment:
        deployment = load_one_deployment(self._words, **options | DeploymentOptions(script=name))
        require_whole(deployment)
        return deployment

    def _in_checkout(self, script: str, other: str) -> DeploymentOptions:
        def named_files(folders: Mapping[str, str]) -> set[str]:
            with contextlib.suppress(InputError, CannotRunError):
                inputs = read_inputs(
                    **self._options | DeploymentOptions(script=script, path_map=folders)
                )
                trees = (each.templates.path for each in inputs.commands if each.templates)
                named = (path for each in inputs.commands for path in each.named_files)
                return set(map(os.path.abspath, (*inputs.scripts, *trees, *named)))
            return set()

        folders = read_path_map(self._options.get("path_map") or {}).folders
        return {**self._options, "path_map": own_checkout(script, other, folders, named_files)}

    def _environment(self, name: str, lender: Deployment | None) -> Deployment:
        words = [*self._words, *(w for path in (*self._environments, name) for w in ("-e", path))]
        if lender is None:
            deployment = load_one_deployment(words, **self._options)
        else:
            (own,) = read_inputs(words, **self._options).commands
            command = borrowed(lender.command)._replace(environments=own.environments)
            finder = DataFinder(command, lender.catalog.tree, command.tree_aliases)
            provisioning = lender.provisioning
            deployment = Assembly(command, lender.files, finder, own.findings).deployment(
                lender.roles_data,
                lender.network_data,
                provisioning.baremetal,
                provisioning.vip_data,
            )
            self._note_lent(command, name)
        require_whole(deployment)
        return deployment

    def _spec(self, name: str, lender: Deployment | None) -> Deployment:
        spec = load_spec(name)[0].data
        inputs = read_inputs(self._words, **self._options)
        if lender is None:
            given, release = inputs.commands[0], inputs.release
            if named_tree(inputs.templates, release) is None and spec.get("release"):
                release = str(spec["release"])
            tree = whole_tree(inputs.templates, release)
        else:
            given, tree = without_files_of(spec, borrowed(lender.command)), lender.catalog.tree
            self._note_lent(given, name)
        deploys = not self._options.get("files_only")
        given = given._replace(environments=(), stack=DEFAULT_STACK, deploys=deploys)
        file = builtin_specs().get(name, name)
        return draft_text(as_text(read_file(file)), file, tree, given).checked().deployment

    def _note_lent(self, command: DeployCommand, name: str) -> None:
        files = filter(None, (getattr(command, field) for field in _DATA_FILES))
        if lent := [os.path.basename(file.path) for file in files if file.path not in self._words]:
            self.lent.append(f"{listed(lent)}, which {name} takes from the other side")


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

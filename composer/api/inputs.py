"""From what a user gives to name a deployment, to loaded deployments."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from typing import TypedDict, Unpack

from composer.base.errors import CannotRunError
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.wording import listed
from composer.command.model import (
    COMMAND_LINE,
    DECLARABLE_KINDS,
    DEPLOY,
    UNDERCLOUD_HOME,
    DeployCommand,
    PathArgument,
    PathMap,
    path_within,
    short_path,
)
from composer.deployment.deployment import Deployment
from composer.deployment.load import load_deployment
from composer.templates.releases import INSTALLED_TREE
lazy from composer.command.arguments import read_arguments
lazy from composer.command.script.reader import read_script
lazy from composer.templates.select import whole_tree

type PathLike = str | os.PathLike[str]


class DeploymentOptions(TypedDict, total=False):
    """What names a deployment beside the deploy's own flags: the keywords of `read_inputs`."""

    script: PathLike | None
    release: str | None
    templates: PathLike | None
    path_map: Mapping[str, PathLike] | None
    variables: Mapping[str, str] | None
    absent: Mapping[str, str] | None
    undercloud_conf: PathLike | None
    files_only: bool


class Inputs(Record):
    commands: list[DeployCommand]
    # The script and the files that it sources.
    scripts: list[str]
    # The tree that stands in for each command's own.
    templates: str | None
    release: str | None

    def load(self, command: DeployCommand) -> Deployment:
        return load_deployment(command, templates=self.templates, release=self.release)

    def only_command(self) -> DeployCommand:
        """A script's updates and upgrades count only if it has no plain deploy."""
        commands = [each for each in self.commands if each.action == DEPLOY] or self.commands
        if len(commands) == 1:
            return commands[0]
        if len({(each.stack, each.position) for each in commands}) > 1:
            places = listed(dict.fromkeys(f"{each.stack} at {each.position}" for each in commands))
            raise CannotRunError(
                f"The script runs several deploy commands: {places}. "
                "Pick one with --stack NAME, or give its flags without --script."
            )
        causes = listed(dict.fromkeys(cause for each in commands for cause in each.assumes))
        raise CannotRunError(
            f"The deploy command at {commands[0].position} has {len(commands)} forms"
            f"{causes and f', which depend on {causes}'}. "
            "Pick one with --var NAME=VALUE, or give its flags without --script."
        )


def read_inputs(
    arguments: Sequence[PathLike] = (),
    *,
    script: PathLike | None = None,
    release: str | None = None,
    templates: PathLike | None = None,
    path_map: Mapping[str, PathLike] | None = None,
    variables: Mapping[str, str] | None = None,
    absent: Mapping[str, str] | None = None,
    undercloud_conf: PathLike | None = None,
    files_only: bool = False,
) -> Inputs:
    """The deploy commands meant. Beside a script, `arguments` are added to each of its commands.

    `variables` are those that the script takes from outside. `absent` says what each file that is
    kept out of git holds, such as "secrets". With `files_only`, the files are judged on their
    own, not as a whole deploy.
    """
    if isinstance(arguments, str):
        raise TypeError("arguments is a list of words, such as ['-e', 'site.yaml'].")
    words = [os.fspath(argument) for argument in arguments]
    folders = read_path_map(path_map or {})
    tree = None if templates is None else os.fspath(templates)
    declared = _absent_files(absent or {}, folders)
    typed = read_arguments(words, folders, declared)
    commands, files = [typed], list[str]()
    if script is not None:
        tree = tree or (typed.templates and typed.templates.path)
        installed = None
        if release or (tree and tree != INSTALLED_TREE):
            named = None if tree == INSTALLED_TREE else tree
            installed = functools.cache(functools.partial(whole_tree, named, release))
        commands, files = read_script(
            os.fspath(script), folders, words, _checked(variables or {}), declared, installed
        )
    conf = None
    if undercloud_conf is not None:
        conf = PathArgument(short_path(_local(undercloud_conf, folders)), Position(COMMAND_LINE))
    commands = [
        command._replace(
            undercloud_conf=conf,
            deploys=command.deploys and not files_only,
            names_a_site=not files_only and _names_several_files(command),
        )
        for command in commands
    ]
    return Inputs(commands, files, tree, release)


def _names_several_files(command: DeployCommand) -> bool:
    return len(command.environments) + bool(command.roles_file) > 1


def _checked(variables: Mapping[str, str]) -> Mapping[str, str]:
    for name, text in variables.items():
        if not re.fullmatch(r"[A-Za-z_]\w*|[1-9][0-9]?", name, re.ASCII) or "\0" in text:
            raise CannotRunError(
                f"--var cannot set {name}. Give a name without its $, or an argument's number."
            )
    return variables


def _absent_files(given: Mapping[str, str], folders: PathMap) -> dict[str, str]:
    for path, kind in given.items():
        if kind not in DECLARABLE_KINDS:
            kinds = listed(DECLARABLE_KINDS, "or", most=len(DECLARABLE_KINDS))
            raise CannotRunError(f"--absent says that {path} holds {kind}. Write {kinds}.")
    return {_local(path, folders): kind for path, kind in given.items()}


def _local(path: PathLike, folders: PathMap) -> str:
    """A path of this machine or of the undercloud, as an absolute one here."""
    return folders.local(os.path.abspath(_with_home(os.fspath(path), folders.home)))


def _with_home(path: str, home: str) -> str:
    return home + path[1:] if path.split("/")[0] == "~" else path


def load_one_deployment(
    arguments: Sequence[PathLike] = (),
    **options: Unpack[DeploymentOptions],
) -> Deployment:
    """For work that makes sense on one deployment only. `--stack` picks one of a script's."""
    inputs = read_inputs(arguments, **options)
    return inputs.load(inputs.only_command())


def read_path_map(given: Mapping[str, PathLike]) -> PathMap:
    folders = {}
    for there, here in given.items():
        if not os.path.exists(os.path.expanduser(here)):
            raise CannotRunError(f"--map leads to {here}, which does not exist. Correct the path.")
        folder = _with_home(there, UNDERCLOUD_HOME)
        folders[os.path.abspath(folder)] = os.path.abspath(os.path.expanduser(here))
    # A checkout that itself lies in a mapped folder must not be redirected a second time.
    inside = {to: to for to in folders.values() for at in folders if path_within(at, to)}
    return PathMap({**inside, **folders})

"""The deploy commands of a script."""

import os
from collections.abc import Callable, Mapping, Sequence

from composer.base.errors import InputError
from composer.base.files import INPUT_LIMIT
from composer.base.findings import Finding, Position, in_order
from composer.base.record import Record
from composer.command.arguments import read_invocation
from composer.command.gaps import UNKNOWN_ARGUMENT
from composer.command.invocation import typed_invocation
from composer.command.model import DeployCommand, PathMap, short_path
from composer.command.path_maps import with_map_advice
from composer.command.script.cases import CaseReader, Reading
from composer.command.script.client_calls import FoundDeploy
from composer.command.script.files import ScriptFiles
from composer.command.script.limits import MAX_COMMANDS
from composer.command.script.source import INVALID_SCRIPT
from composer.command.script.state import ScriptStart, Unread
from composer.templates.catalog import Tree


class Script(Record):
    commands: list[DeployCommand]
    # The script and the files that it sources.
    files: list[str]


def read_script(
    path: str,
    path_map: PathMap | None = None,
    arguments: Sequence[str] = (),
    variables: Mapping[str, str] = {},
    absent: Mapping[str, str] = {},
    installed_tree: Callable[[], Tree] | None = None,
) -> Script:
    """Each distinct deploy command, followed by `arguments`. Raises InputError if there is none.

    A script does not say where it is started: here, or else in its own folder if as many of its
    files are found from there, and not the same ones.
    """
    path, files = short_path(path), ScriptFiles()
    scripts, refusals = [], []
    for folder in dict.fromkeys([os.getcwd(), os.path.dirname(os.path.abspath(path))]):
        start = ScriptStart(path, folder, path_map or PathMap(), variables, absent, installed_tree)
        try:
            scripts.append(_read_from(start, files, arguments))
        except InputError as error:
            if any(map(INPUT_LIMIT.made, error.findings)):
                raise
            refusals.append(error)
    if not scripts:
        raise refusals[0]
    here, there = _found(scripts[0]), _found(scripts[-1])
    script = scripts[-1 if len(there) >= len(here) and there != here else 0]
    return script._replace(commands=list(map(with_map_advice, script.commands)))


def _found(script: Script) -> set[str]:
    named = (path for command in script.commands for path in command.named_files)
    return {os.path.abspath(path) for path in (*script.files, *named) if os.path.exists(path)}


def _read_from(start: ScriptStart, files: ScriptFiles, arguments: Sequence[str]) -> Script:
    reader, top = CaseReader(start, files), Position(start.path)
    readings = reader.readings()
    opened = sorted({file for reading in readings for file in reading.files})
    # Whatever may be a deploy command of its own is reported with each one that was found.
    unread = list(dict.fromkeys(each for reading in readings for each in reading.unread))
    common = [finding for file in opened for finding in files.parsed(file).findings]
    if reader.gave_up:
        message = (
            f"The script's conditions give more than the {MAX_COMMANDS} cases that are checked."
        )
        fix = "Settle some of them with --var NAME=VALUE."
        unread.append(Unread(UNKNOWN_ARGUMENT.finding(top, "", message, fix)))
    found = [(deploy, reading) for reading in readings for deploy in reading.deploys]
    if not found:
        raise _no_deploy(start, [*unread, *readings[0].blind], common)
    commands: list[DeployCommand] = []
    for deploy, reading in _chosen(found, arguments, start.path_map):
        added = typed_invocation(arguments, start.path_map).words
        invocation = deploy.invocation._replace(words=deploy.invocation.words + added)
        command = read_invocation(invocation, start.path_map)
        command = _with_findings(command, [*deploy.blind, *unread], [*deploy.cuts, *common])
        command = command._replace(complete=command.complete and not deploy.blind)
        if all(command != other._replace(assumes=()) for other in commands):
            assumes = (f"{doubt.gap.cause} at {doubt.position}" for doubt in reading.assumes)
            commands.append(command._replace(assumes=tuple(assumes)))
    return Script(commands, opened)


def _with_findings(
    command: DeployCommand, unread: Sequence[Unread], others: Sequence[Finding]
) -> DeployCommand:
    findings = in_order([*command.findings, *(each.finding for each in unread), *others])
    paths = (each.gap.path for each in unread if each.gap and each.gap.path)
    return command._replace(findings=tuple(findings), not_found=(*command.not_found, *paths))


def _no_deploy(start: ScriptStart, unread: Sequence[Unread], others: list[Finding]) -> InputError:
    top = Position(start.path)
    if not unread:
        message = f"{start.path} runs no openstack overcloud deploy."
        fix = "Name the script that does, or give the flags without --script."
        others = [INVALID_SCRIPT.finding(top, start.path, message, fix), *others]
    nothing = DeployCommand(top, path_map=start.path_map)
    return InputError(list(with_map_advice(_with_findings(nothing, unread, others)).findings))


def _chosen(
    found: list[tuple[FoundDeploy, Reading]], arguments: Sequence[str], path_map: PathMap
) -> list[tuple[FoundDeploy, Reading]]:
    """With `--stack NAME` or a command's name among the arguments, those that match, if any do."""
    typed = typed_invocation(arguments, path_map)
    wanted = read_invocation(typed, path_map)
    found = [each for each in found if each[0].invocation.action == typed.action] or found
    if "--stack" not in wanted.flag_positions:
        return found
    stacks = [read_invocation(deploy.invocation, path_map).stack for deploy, _ in found]
    return [each for each, stack in zip(found, stacks) if stack == wanted.stack] or found

"""The deploy commands of a script."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from composer.base.errors import InputError
from composer.base.findings import Finding, Position, in_order
from composer.command.arguments import (
    DIRECTORY_VARIABLE,
    command_line_words,
    home_folder,
    inherited_directory,
    read_invocation,
)
from composer.command.flags import OptionReader
from composer.command.model import DeployCommand, PathMap, short_path
from composer.command.script.commands import Found, Jump
from composer.command.script.limits import Budget
from composer.command.script.source import SYNTAX_FIX
from composer.command.script.state import ARGUMENTS
from composer.command.script.statements import Interpreter


class Script(NamedTuple):
    commands: list[DeployCommand]
    # The script and the files that it sources.
    files: list[str]


def read_script(
    path: str,
    path_map: PathMap | None = None,
    arguments: Sequence[str] = (),
    variables: Mapping[str, str] | None = None,
) -> Script:
    """Each distinct deploy command, followed by `arguments`. Raises InputError if there is none.

    A script does not say where it is started: here, or else in its own folder if as many of its
    files are found from there, and not the same ones.
    """
    path, path_map = short_path(path), path_map or PathMap()
    scripts, refusals = [], []
    for folder in dict.fromkeys([os.getcwd(), os.path.dirname(os.path.abspath(path))]):
        try:
            scripts.append(_read_from(folder, path, path_map, arguments, variables or {}))
        except InputError as error:
            if any(finding.rule == "input-limit" for finding in error.findings):
                raise
            refusals.append(error)
    if not scripts:
        raise refusals[0]
    here, there = _found(scripts[0]), _found(scripts[-1])
    return scripts[-1 if len(there) >= len(here) and there != here else 0]


def _found(script: Script) -> set[str]:
    named = (path for command in script.commands for path in command.named_files)
    return {os.path.abspath(path) for path in (*script.files, *named) if os.path.exists(path)}


def _read_from(
    folder: str,
    path: str,
    path_map: PathMap,
    arguments: Sequence[str],
    variables: Mapping[str, str],
) -> Script:
    budget = Budget(Position(path))
    run = _follow(folder, path, Interpreter(path_map, budget), variables)
    if not run.invocations:
        # The command may stand behind a condition that holds on the undercloud and not here.
        run = _follow(folder, path, Interpreter(path_map, budget, doubt_all=True), variables)
    added = command_line_words(arguments)
    faults = [_fault(position) for position in run.faults[:1]]
    if not run.invocations:
        message = f"{path} runs no openstack overcloud deploy."
        fix = "Name the script that does, or give the flags without --script."
        missing = Finding("invalid-script", "error", Position(path), path, message, fix)
        raise InputError([missing, *faults])
    commands: list[DeployCommand] = []
    for invocation, cuts in _chosen(run.invocations, arguments, path_map):
        words = invocation.words + added
        command = read_invocation(invocation._replace(words=words), path_map)
        findings = tuple(in_order([*command.findings, *cuts, *run.findings, *faults]))
        command = command._replace(findings=findings, complete=command.complete and not faults)
        if command not in commands:
            commands.append(command)
    return Script(commands, sorted(set(run.files)))


def _chosen(found: list[Found], arguments: Sequence[str], path_map: PathMap) -> list[Found]:
    """With `--stack NAME` among the arguments, the commands for that stack if there are any."""
    options = OptionReader(command_line_words(arguments)).options
    stacks = [value.text for flag, _, value in options if flag == "--stack" and value][-1:]
    chosen = [
        each for each in found if stacks and read_invocation(each[0], path_map).stack in stacks
    ]
    return chosen or found


def _follow(folder: str, path: str, run: Interpreter, variables: Mapping[str, str]) -> Interpreter:
    shell, directory = run.shell, inherited_directory()
    shell.variables[ARGUMENTS] = ()
    shell.set_text("0", os.path.abspath(path))
    shell.set_text("PWD", folder)
    shell.set_text("HOME", home_folder(shell.path_map))
    if directory:
        shell.set_text(DIRECTORY_VARIABLE, directory.text)
    for name, text in variables.items():
        shell.set_text(name, text)
    with suppress(Jump):
        run.run_file(path, None)
    for name in list(run.functions) if run.doubt_all and not run.invocations else []:
        # The script's first argument may name the function to run.
        with suppress(Jump):
            run.call(name, [])
    return run


def _fault(position: Position) -> Finding:
    message = "The shell code that starts here cannot be parsed, so it may be misread."
    return Finding("invalid-script", "warning", position, "", message, SYNTAX_FIX)

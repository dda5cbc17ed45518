"""The effect of the few commands that scripts use to work out paths and flags."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from composer.base.errors import InputError
from composer.base.findings import Position
from composer.command.flags import HOLE
from composer.command.script.source import Source
from composer.command.script.state import ARGUMENTS, FOLDER_STACK, NULLGLOB, Shell
from composer.command.script.values import (
    Value,
    cause_of,
    derived,
    joined,
    known,
    text_of,
    unknown,
)

# Each gives its success, or None if neither that nor its output is known.
Builtin = Callable[[Shell, list[Value], Position], "bool | None"]


def _flags(arguments: list[Value]) -> list[str]:
    return [text for text in map(text_of, arguments) if text.startswith("-") and text != "--"]


def _operands(arguments: list[Value]) -> list[Value]:
    return [value for value in arguments if not text_of(value).startswith("-")]


def _print(shell: Shell, value: Value, at: Position) -> bool:
    shell.output.append(value + known("\n", at))
    return True


def _cd(shell: Shell, arguments: list[Value], at: Position) -> bool:
    back = list(map(text_of, arguments)) == ["-"]
    target = [*_operands(arguments), shell.value("OLDPWD" if back else "HOME", at)][0]
    folder = derived(shell.absolute(text_of(target)), target, at)
    shell.variables["OLDPWD"] = (shell.value("PWD", at),)
    shell.variables["PWD"] = (folder,)
    return True


def _pushd(shell: Shell, arguments: list[Value], at: Position) -> bool:
    stack = shell.variables.get(FOLDER_STACK, ())
    shell.budget.spend(1, len(stack))
    shell.variables[FOLDER_STACK] = (*stack, shell.value("PWD", at))
    return _cd(shell, arguments, at)


def _popd(shell: Shell, _arguments: list[Value], _at: Position) -> bool:
    stack = shell.variables.get(FOLDER_STACK, ())
    shell.budget.spend(1, len(stack))
    if stack:
        shell.variables.update({"PWD": stack[-1:], FOLDER_STACK: stack[:-1]})
    return bool(stack)


def _set(shell: Shell, arguments: list[Value], _at: Position) -> bool:
    texts = list(map(text_of, arguments))
    if "--" in texts:
        shell.variables[ARGUMENTS] = tuple(arguments[texts.index("--") + 1 :])
    elif texts and not texts[0].startswith(("-", "+")):
        shell.variables[ARGUMENTS] = tuple(arguments)
    return True


def _shopt(shell: Shell, arguments: list[Value], _at: Position) -> bool:
    if "nullglob" in map(text_of, arguments):
        shell.variables[NULLGLOB] = tuple(arguments) if "-s" in _flags(arguments) else ()
    return True


def _shift(shell: Shell, arguments: list[Value], _at: Position) -> bool:
    count = text_of(arguments[0]) if arguments else "1"
    shell.budget.spend(1, len(shell.variables[ARGUMENTS]))
    if re.fullmatch("[0-9]{1,9}", count):
        shell.variables[ARGUMENTS] = shell.variables[ARGUMENTS][int(count) :]
    return True


def _unset(shell: Shell, arguments: list[Value], _at: Position) -> bool:
    shell.variables.update(dict.fromkeys(_names(arguments), ()))
    return True


def _names(arguments: list[Value]) -> list[str]:
    return [text for text in map(text_of, arguments) if text.isidentifier()]


def _read(shell: Shell, arguments: list[Value], at: Position) -> None:
    for name in _names(arguments):
        shell.variables[name] = (unknown("what the script reads", at),)


def _getopts(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    shell.variables["OPTIND"] = (known("1", at),)
    _read(shell, [*arguments[1:2], known("OPTARG", at)], at)
    return None if shell.variables[ARGUMENTS] else False


def _echo(shell: Shell, arguments: list[Value], at: Position) -> bool:
    while arguments and re.fullmatch("-[neE]+", text_of(arguments[0])):
        if "n" in text_of(arguments[0]):
            shell.output.append(joined(arguments[1:], at))
            return True
        arguments = arguments[1:]
    return _print(shell, joined(arguments, at), at)


def _printf(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    if arguments and text_of(arguments[0]) == "-v":
        _read(shell, arguments[1:2], at)
        return None
    arguments = arguments[1:] if arguments and text_of(arguments[0]) == "--" else arguments
    texts = text_of(arguments[0]).replace("\\n", "\n").split("%s") if arguments else ["%"]
    if len(texts) > 2 or re.search(r"[%\\]", "".join(texts)):
        return None
    for item in (arguments[1:] if len(texts) == 2 else []) or [()]:
        shell.budget.spend(1, len(texts[0]) + len(texts[-1]))
        shell.output.append(known(texts[0], at) + item + known("".join(texts[1:]), at))
    return True


def _on_path(function: Callable[[Shell, str], str]) -> Builtin:
    def run(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
        paths = _operands(arguments)
        if len(paths) != 1 or set(_flags(arguments)) - {"-e", "-f", "-m", "-s"}:
            return None
        path = text_of(paths[0])
        result = function(shell, path.rstrip("/") or path)
        return _print(shell, derived(result, paths[0], at), at)

    return run


def _basename(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    if len(arguments) not in (1, 2) or _flags(arguments):
        return None
    name = os.path.basename(text_of(arguments[0]).rstrip("/"))
    name = name.removesuffix(text_of(arguments[1]) if arguments[1:] else "")
    return _print(shell, derived(name, joined(arguments, at), at), at)


def _ls(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    paths = sorted(_operands(arguments), key=text_of)
    files = all(os.path.isfile(shell.local_path(text_of(path)) or "") for path in paths)
    if not paths or not files or set(_flags(arguments)) - {"-1"}:
        return None
    return all(_print(shell, path, at) for path in paths)


def _cat(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    """Only a list of flags or files is taken in: any other file may be a password."""
    path = shell.local_path(text_of(arguments[0])) if len(arguments) == 1 else None
    if path is None or path in shell.written or not os.path.isfile(path):
        return None
    try:
        source = Source.read(path, at)
    except InputError:
        return None
    shell.budget.spend(len(source.text) // 4)
    words = re.finditer(r"\s+|\S+", source.text)
    if not re.search(r"\.ya?ml(\s|$)", source.text):
        return None
    shell.output += [known(word[0], source.locate(word.start())) for word in words]
    return True


def _git(shell: Shell, arguments: list[Value], at: Position) -> bool | None:
    if list(map(text_of, arguments)) != ["rev-parse", "--show-toplevel"]:
        return None
    folder = shell.text("PWD")
    while HOLE not in folder and folder != os.path.dirname(folder):
        if os.path.exists(shell.local_path(os.path.join(folder, ".git")) or ""):
            return _print(shell, known(folder, at), at)
        folder = os.path.dirname(folder)
    return None


def note_written_files(shell: Shell, command: list[Value]) -> None:
    """Remembers the files that a program is told to write, so that none is called missing."""
    texts = [text_of(value) for value in command if not cause_of([value])]
    paths = [
        text.partition("=")[2] or following
        for text, following in zip(texts, [*texts[1:], ""])
        if re.match(r"-[oO]$|--output", text)
    ]
    if texts and texts[0] in ("cp", "mv", "ln", "scp", "install", "rsync"):
        paths += texts[-1:]
        paths += [os.path.join(texts[-1], os.path.basename(text)) for text in texts[1:-1]]
    elif texts and texts[0] in ("tee", "touch"):
        paths += texts[1:]
    shell.written.update(filter(None, map(shell.local_path, filter(None, paths))))


BUILTINS: dict[str, Builtin] = {
    ":": lambda *_: True,
    "basename": _basename,
    "cat": _cat,
    "cd": _cd,
    "dirname": _on_path(lambda _, path: os.path.dirname(path) or "."),
    "echo": _echo,
    "false": lambda *_: False,
    "getopts": _getopts,
    "git": _git,
    "ls": _ls,
    "mapfile": _read,
    "popd": _popd,
    "printf": _printf,
    "pushd": _pushd,
    "pwd": lambda shell, _, at: _print(shell, shell.value("PWD", at), at),
    "read": _read,
    "readarray": _read,
    "readlink": _on_path(Shell.absolute),
    "realpath": _on_path(Shell.absolute),
    "set": _set,
    "shift": _shift,
    "shopt": _shopt,
    "true": lambda *_: True,
    "unset": _unset,
}

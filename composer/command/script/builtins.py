"""The effect of the few commands that scripts use to work out paths and flags.

Each knows some forms of its command. For any other it gives None, and says what it may change.
"""

import os
import re
from collections.abc import Callable

from composer.base.errors import InputError
from composer.base.findings import Position
from composer.command.gaps import HOLE, Gap
from composer.command.model import short_path
from composer.command.script.assignments import Assignment, assign
from composer.command.script.expansion import calculate
from composer.command.script.patterns import in_locale_order
from composer.command.script.source import read_source
from composer.command.script.state import (
    ALL_EXPORT,
    ARGUMENTS,
    EXPORTED,
    FOLDER_STACK,
    FUNCTION,
    NULLGLOB,
    READ_ONLY,
    SHIFTED,
    Shell,
)
from composer.command.script.values import (
    EXPRESSION,
    ShellText,
    blurred,
    derived,
    gap_in,
    hole,
    joined,
    known,
    text_of,
    uncounted,
)

# Each gives its success, or None if neither that nor its output is known.
type Builtin = Callable[[Shell, list[ShellText], Position], bool | None]

# Options of `set` and `shopt` that change how words are read.
_UNFOLLOWED_OPTIONS = re.compile(
    r"-[a-zA-Z]*[fkP].*|\+[a-zA-Z]*B.*|noglob|keyword|physical|braceexpand"
    r"|dotglob|globstar|nocase\w+|lastpipe|expand_aliases|xpg_echo|cdable_vars|localvar_\w+"
)


def _flags(arguments: list[ShellText]) -> list[str]:
    return [text for text in map(text_of, arguments) if text.startswith("-") and text != "--"]


def _operands(arguments: list[ShellText]) -> list[ShellText]:
    return [value for value in arguments if not text_of(value).startswith("-")]


def _print(shell: Shell, value: ShellText, at: Position) -> bool:
    shell.output.append(value + known("\n", at))
    return True


def _cd(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    back = list(map(text_of, arguments)) == ["-"]
    target = [*_operands(arguments), shell.value("OLDPWD" if back else "HOME", at)][0]
    before, path = shell.value("PWD", at), shell.local_path(text_of(target))
    gap = gap_in([target, *arguments, before][: None if path is None else 1])
    if len(_operands(arguments)) > 1 or "-P" in _flags(arguments) or shell.text("CDPATH"):
        gap = gap or Gap("this cd")
    elif path and not os.path.isdir(path) and shell.in_checkout(path) and path not in shell.touched:
        # Without the folder, the script stays where it is.
        gap = Gap(short_path(path), path=short_path(path))
    folder = hole(blurred(gap), at) if gap else known(shell.absolute(text_of(target)), at)
    shell.variables.update({"OLDPWD": (folder if gap else before,), "PWD": (folder,)})
    if gap:
        return None
    return _print(shell, folder, at) if back else True


def _pushd(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    stack, before = shell.variables.get(FOLDER_STACK, ()), shell.value("PWD", at)
    shell.budget.spend(1, len(stack))
    plain = len(arguments) == 1 and text_of(arguments[0])[:1] not in "+-"
    status = _cd(shell, arguments if plain else [hole(Gap("this pushd"), at)], at)
    shell.variables[FOLDER_STACK] = (*stack, before if status else shell.value("PWD", at))
    return status and _print(shell, hole(Gap("the output of pushd"), at), at)


def _popd(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    stack = shell.variables.get(FOLDER_STACK, ())
    shell.budget.spend(1, len(stack))
    if gap := gap_in(stack) or (Gap("this popd") if arguments else None):
        shell.forget(FOLDER_STACK, gap)
        return _cd(shell, [hole(gap, at)], at)
    if stack:
        here = (shell.value("PWD", at),)
        shell.variables.update({"OLDPWD": here, "PWD": stack[-1:], FOLDER_STACK: stack[:-1]})
    return bool(stack) and _print(shell, hole(Gap("the output of popd"), at), at)


def _set(shell: Shell, arguments: list[ShellText], _at: Position) -> bool | None:
    texts, index = list(map(text_of, arguments)), 0
    while index < len(texts) and re.fullmatch(r"[-+][a-zA-Z]+", texts[index]):
        words = texts[index : index + 1 + texts[index].endswith("o")]
        if any(_UNFOLLOWED_OPTIONS.fullmatch(word) or HOLE in word for word in words):
            shell.cannot_follow(f"set {' '.join(words)}".replace(HOLE, "..."))
        if "a" in words[0] or "allexport" in words:
            shell.variables[ALL_EXPORT] = ((),) if words[0][0] == "-" else ()
        index += len(words)
    if index < len(texts):
        shell.variables[ARGUMENTS] = tuple(arguments[index + (texts[index] in ("-", "--")) :])
        shell.variables.pop(SHIFTED, None)
    return bool(texts) or None


def _shopt(shell: Shell, arguments: list[ShellText], _at: Position) -> bool | None:
    flags = "".join(_flags(arguments))
    for name in map(text_of, _operands(arguments)) if set("su") & set(flags) else ():
        if name == "nullglob":
            shell.variables[NULLGLOB] = ((),) if "s" in flags else ()
        elif "s" in flags and (_UNFOLLOWED_OPTIONS.fullmatch(name) or HOLE in name):
            shell.cannot_follow(f"shopt -s {name}".replace(HOLE, "..."))
    return bool(set("su") & set(flags)) or None


def _shift(shell: Shell, arguments: list[ShellText], _at: Position) -> bool | None:
    count, items = text_of(arguments[0]) if arguments else "1", shell.variables[ARGUMENTS]
    shell.budget.spend(1, len(items))
    number = int(count) if re.fullmatch("[0-9]{1,2}", count) else None
    if number is None or uncounted(items[:number]):
        shell.forget(ARGUMENTS, gap_in([*arguments, *items]) or EXPRESSION)
        shell.variables.pop(SHIFTED, None)
        return None
    if SHIFTED in shell.variables:
        shell.variables[SHIFTED] += ((),) * number
        return None
    shell.variables[ARGUMENTS] = items[number:] if number <= len(items) else items
    return number <= len(items)


def _unset(shell: Shell, arguments: list[ShellText], _at: Position) -> bool:
    for value in _operands(arguments):
        name, indexed, _ = text_of(value).partition("[")
        if HOLE in name or shell.variables.get(READ_ONLY + name):
            shell.cannot_follow("This unset", gap_in([value]))
        elif "-f" in _flags(arguments):
            shell.variables.pop(FUNCTION + name, None)
        elif indexed or shell.is_local(name, below=1):
            shell.forget(name, Gap("an array index" if indexed else "this unset"))
        elif name.isidentifier():
            shell.variables.update({name: (), EXPORTED + name: ()})
    return True


def _reader(*own_names: str, as_array: bool = False) -> Builtin:
    """Any word that is a name may be one that the command fills."""

    def run(shell: Shell, arguments: list[ShellText], at: Position) -> None:
        many = as_array or any(flag.endswith("a") for flag in _flags(arguments))
        texts = list(map(text_of, arguments))
        for before, value in zip(["", *texts], arguments):
            if HOLE in text_of(value) and not re.fullmatch(r"-\w*[dinNptu]", before):
                shell.cannot_follow("This command", gap_in([value]))
        names = (text.partition("[")[0] for text in texts)
        for name in (*filter(str.isidentifier, names), *own_names):
            origin = shell.here() and not many and (shell.here(), name)
            gap = Gap("what the script reads", many=many, origin=origin or None)
            assign(Assignment(name, None, False, (shell.unknown(gap, at),), many), shell)

    return run


def _getopts(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    if shell.variables[ARGUMENTS] or (
        SHIFTED in shell.variables and not shell.takes_as_unset(ARGUMENTS)
    ):
        return _reader("OPTARG", "OPTIND")(shell, arguments[1:2], at)
    _reader("OPTARG")(shell, arguments[1:2], at)
    shell.set_text("OPTIND", "1")
    return None if arguments[2:] else False


def _let(shell: Shell, arguments: list[ShellText], at: Position) -> None:
    calculate(text_of(joined(arguments, at)), shell)


def _echo(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    options = ""
    while arguments and re.fullmatch("-[neE]+", text_of(arguments[0])):
        options, arguments = options + text_of(arguments[0]), arguments[1:]
    text = joined(arguments, at)
    if "e" in options and "\\" in text_of(text):
        return None
    shell.output.append(text if "n" in options else text + known("\n", at))
    return True


def _printf(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    if arguments and text_of(arguments[0]) == "-v":
        return _reader()(shell, arguments[1:2], at)
    dashes = bool(arguments) and text_of(arguments[0]) == "--"
    arguments = arguments[dashes:]
    texts = text_of(arguments[0]).replace("\\n", "\n").split("%s") if arguments else ["%"]
    if len(texts) > 2 or re.search(r"[%\\\0]", "".join(texts)) or uncounted(arguments):
        return None
    if texts[0].startswith("-") and not dashes:
        return None
    for item in (arguments[1:] if len(texts) == 2 else []) or [()]:
        shell.budget.spend(1, len(texts[0]) + len(texts[-1]))
        shell.output.append(known(texts[0], at) + item + known("".join(texts[1:]), at))
    return True


def _dirname(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    paths = _operands(arguments)
    if len(paths) != 1 or _flags(arguments):
        return None
    path = text_of(paths[0])
    return _print(
        shell, derived(os.path.dirname(path.rstrip("/") or path) or ".", paths[0], at), at
    )


def _resolver(needs_flag: bool) -> Builtin:
    def run(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
        paths, flags = _operands(arguments), set(_flags(arguments))
        if len(paths) != 1 or flags - {"-e", "-f", "-m", "-s"} or (needs_flag and not flags):
            return None
        whole = shell.absolute(text_of(paths[0]))
        if whole == HOLE or not text_of(paths[0]):
            return None
        if whole == shell.local_path(whole) and "-s" not in flags:
            whole = os.path.realpath(whole)
        return _print(shell, known(whole, at), at)

    return run


def _basename(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    paths = _operands(arguments)
    if len(paths) not in (1, 2) or _flags(arguments) or not text_of(paths[0]).strip("/"):
        return None
    name = os.path.basename(text_of(paths[0]).rstrip("/"))
    name = name.removesuffix(text_of(paths[1]) if paths[1:] else "") or name
    return _print(shell, derived(name, joined(paths, at), at), at)


def _ls(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    paths = list(map(text_of, _operands(arguments)))
    files = all(os.path.isfile(shell.local_path(path) or "") for path in paths)
    if not paths or not files or set(_flags(arguments)) - {"-1"}:
        return None
    ordered = in_locale_order(paths, shell, at)
    if isinstance(ordered, Gap):
        return _print(shell, hole(blurred(ordered), at), at)
    return all(_print(shell, known(path, at), at) for path in ordered)


def _cat(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    """Only a list of flags or files is taken in: any other file may be a password."""
    path = shell.local_path(text_of(arguments[0])) if len(arguments) == 1 else None
    if path is None or path in shell.touched or _flags(arguments):
        return None
    if not os.path.exists(path) and path not in shell.absent:
        return _print(shell, hole(Gap(short_path(path), path=short_path(path)), at), at)
    try:
        source = read_source(short_path(path), at)[0] if os.path.isfile(path) else None
    except InputError:
        return None
    if source is None or not re.search(r"\.ya?ml\b|overcloud\s+deploy", source.text):
        return None
    shell.budget.spend(len(source.text) // 4)
    words = re.finditer(r"\s+|\S+", source.text)
    shell.output += [known(word[0], source.locate(word.start())) for word in words]
    return True


def _git(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    if list(map(text_of, arguments)) != ["rev-parse", "--show-toplevel"]:
        return None
    folder = shell.text("PWD")
    while HOLE not in folder and folder != os.path.dirname(folder):
        if os.path.exists(shell.local_path(os.path.join(folder, ".git")) or ""):
            return _print(shell, known(folder, at), at)
        folder = os.path.dirname(folder)
    return None


def _pwd(shell: Shell, arguments: list[ShellText], at: Position) -> bool | None:
    if "-P" in _flags(arguments):
        return _resolver(needs_flag=False)(shell, [known(".", at)], at)
    return _print(shell, shell.value("PWD", at), at)


BUILTINS: dict[str, Builtin] = {
    ":": lambda *_: True,
    "basename": _basename,
    "cat": _cat,
    "cd": _cd,
    "dirname": _dirname,
    "echo": _echo,
    "enable": lambda shell, *_: shell.cannot_follow("enable"),
    "false": lambda *_: False,
    "getopts": _getopts,
    "git": _git,
    "let": _let,
    "ls": _ls,
    "mapfile": _reader("MAPFILE", as_array=True),
    "popd": _popd,
    "printf": _printf,
    "pushd": _pushd,
    "pwd": _pwd,
    "read": _reader("REPLY"),
    "readarray": _reader("MAPFILE", as_array=True),
    "readlink": _resolver(needs_flag=True),
    "realpath": _resolver(needs_flag=False),
    "set": _set,
    "shift": _shift,
    "shopt": _shopt,
    "true": lambda *_: True,
    "unset": _unset,
}

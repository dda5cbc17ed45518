"""NAME=VALUE, alone or after `export`, `local` and the like."""

import re
from collections.abc import Sequence

from composer.base.record import Record
from composer.command.gaps import Gap
from composer.command.script.expansion import Expander, calculate
from composer.command.script.parser import appends_to_itself
from composer.command.script.state import (
    ALL_EXPORT,
    EXPORTED,
    FUNCTION,
    READ_ONLY,
    UNFOLLOWED,
    Shell,
)
from composer.command.script.syntax import ShellWord
from composer.command.script.values import (
    Items,
    ShellText,
    blurred,
    gap_in,
    hole,
    known,
    text_of,
    uncounted,
    without_start,
)

_HEAD = re.compile(r"([A-Za-z_]\w*)(?:\[(.*?)\])?(\+?)=", re.ASCII)
_INDEX = Gap("an array index")


class Assignment(Record):
    name: str
    subscript: str | None
    appends: bool
    items: Items
    is_array: bool = False
    # Whether the value is built on the variable's earlier one.
    builds_on_itself: bool = False


type Argument = Assignment | ShellText


def expanded(word: ShellWord, expander: Expander) -> Assignment:
    head = _HEAD.fullmatch(word.assigns)
    assert head, "the scanner has matched it"
    name, shell = head[1], expander.shell
    if itself := appends_to_itself(word):
        shell.variables.setdefault(name, ())
    if word.items is None:
        items: Items = (expander.value(word.parts),)
    elif any(expander.source.text.startswith("[", item.offset) for item in word.items):
        items = (hole(blurred(_INDEX, many=True), expander.source.locate(word.offset)),)
    else:
        items = tuple(expander.fields(word.items))
    return Assignment(name, head[2], bool(head[3]), items, word.items is not None, itself)


def from_text(value: ShellText) -> Assignment | None:
    head = _HEAD.match(text_of(value))
    if not head or uncounted([value]):
        return None
    return Assignment(head[1], head[2], bool(head[3]), (without_start(value, head.end()),))


def assign(assignment: Assignment, shell: Shell) -> None:
    name, at = assignment.name, shell.budget.position
    earlier = shell.variables.get(name, ())
    shell.budget.spend(1, len(earlier) + len(earlier[0] if earlier else ()))
    if shell.variables.get(READ_ONLY + name):
        shell.cannot_follow(f"An assignment to the read-only {name}")
        return
    items = _supplied(assignment, shell)
    if shell.variables.get(UNFOLLOWED + name):
        items = (hole(Gap(f"the attributes of ${name}", many=True), at),)
    elif assignment.is_array:
        items = (*earlier, *items) if assignment.appends else items
    else:
        items = _with_item(earlier, assignment, items[0], shell)
    shell.variables[name] = items
    if mark := shell.variables.get(ALL_EXPORT):
        shell.variables[EXPORTED + name] = mark


def _supplied(assignment: Assignment, shell: Shell) -> Items:
    """`--var` also stands in for what only a program could give to a variable."""
    name, items = assignment.name, assignment.items
    gap = gap_in(items)
    whole = not (assignment.appends or assignment.builds_on_itself or assignment.subscript)
    if not gap or gap.variable or gap.path or gap.choice is not None or not whole:
        return items
    if name in shell.asked:
        return items
    text = shell.start.supplied.get(name)
    if text is not None:
        texts = text.split() if assignment.is_array else [text]
        return tuple(known(each, shell.budget.position) for each in texts)
    # Text around the gap would be replaced with it, which a message could not make clear.
    if any(piece.text and not piece.gap for item in items for piece in item):
        return items
    named = gap._replace(variable=name)
    return tuple(tuple(x._replace(gap=x.gap and named) for x in item) for item in items)


def _with_item(earlier: Items, assignment: Assignment, value: ShellText, shell: Shell) -> Items:
    subscript = assignment.subscript or "0"
    index = len(earlier) if subscript == f"${{#{assignment.name}[@]}}" else None
    if re.fullmatch("0|[1-9][0-9]{0,8}", subscript) and int(subscript) <= len(earlier):
        index = int(subscript)
    gap = uncounted(earlier[: None if index is None else index + 1])
    if index is None or (gap and (index or assignment.appends)):
        calculate(subscript, shell)
        return (hole(blurred(gap or _INDEX, many=True), shell.budget.position),)
    if assignment.appends and index < len(earlier):
        value = earlier[index] + value
    return (*earlier[:index], value, *earlier[index + (not gap) :])


def declare(command: str, arguments: Sequence[Argument], shell: Shell) -> None:
    """Every argument is expanded before the first is assigned."""
    options = ""
    for argument in arguments:
        assignment = argument if isinstance(argument, Assignment) else from_text(argument)
        text = "" if isinstance(argument, Assignment) else text_of(argument)
        if assignment or text.isidentifier() or ("f" in options and text[:1] != "-"):
            _declare_one(
                command, options, assignment.name if assignment else text, assignment, shell
            )
        elif re.fullmatch("-[aAfFgilnprux-]*", text):
            options += text
        elif not isinstance(argument, Assignment) and re.search(r"^[-+]|\0", text):
            shell.cannot_follow(f"This {command}", gap_in([argument]))


def _declare_one(
    command: str, options: str, name: str, assignment: Assignment | None, shell: Shell
) -> None:
    exports = command == "export" or "x" in options
    if set("fFp") & set(options):
        if exports:
            shell.mark(EXPORTED + FUNCTION + name)
        return
    if "n" in options:
        shell.cannot_follow(f"{command} -n")
    if shell.function_depth and command not in ("export", "readonly") and "g" not in options:
        _make_local(name, shell)
    elif command == "local" or ("g" in options and shell.is_local(name)):
        shell.cannot_follow(f"This {command}")
        return
    if set("Ailu") & set(options):
        shell.mark(UNFOLLOWED + name)
    if assignment:
        assign(assignment, shell)
    elif set("aA") & set(options):
        shell.variables.setdefault(name, ())
    marks = {EXPORTED: exports, READ_ONLY: command == "readonly" or "r" in options}
    for attribute in filter(marks.get, marks):
        shell.mark(attribute + name)


def _make_local(name: str, shell: Shell) -> None:
    if shell.make_local(name):
        shell.variables[name] = ()
        for attribute in (EXPORTED, READ_ONLY, UNFOLLOWED):
            shell.make_local(attribute + name)
        shell.variables.pop(UNFOLLOWED + name, None)

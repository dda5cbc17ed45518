"""NAME=VALUE, alone or after `export`, `local` and the like."""

from __future__ import annotations

import re
from collections.abc import Sequence

from composer.command.script.expansion import Expander
from composer.command.script.values import Items, text_of, unknown
from composer.command.script.words import Token

DECLARATIONS = ("declare", "export", "local", "readonly", "typeset")


def assign(token: Token, expander: Expander) -> None:
    shell = expander.shell
    name, _, subscript = token.assigns.rstrip("+=]").partition("[")
    appends = token.assigns.endswith("+=")
    items: Items = shell.variables.get(name, ())
    shell.budget.spend(1, len(items) + len(items[0] if items else ()))
    doubt = unknown("an array index", expander.source.locate(token.offset))
    if any(expander.source.text.startswith("[", item.offset) for item in token.items or ()):
        shell.variables[name] = (doubt,)
        return
    if token.items is not None:
        shell.variables[name] = (*(items if appends else ()), *expander.fields(token.items))
        return
    value = expander.value(token.parts)
    if subscript == f"${{#{name}[@]}}":
        index = len(items)
    elif re.fullmatch("[0-9]{0,9}", subscript) and int(subscript or 0) <= len(items):
        index = int(subscript or 0)
    else:
        index, value = len(items), doubt
    if appends and index < len(items):
        value = items[index] + value
    shell.variables[name] = (*items[:index], value, *items[index + 1 :])


def declare(command: str, tokens: Sequence[Token], expander: Expander) -> bool:
    shell = expander.shell
    is_local = bool(shell.hidden) and command in ("declare", "local", "typeset")
    for token in tokens:
        word = token.assigns or text_of(expander.value(token.parts))
        is_local = is_local and not re.match(r"-\w*g", word)
        name = re.split(r"\W", word)[0]
        if not name.isidentifier():
            continue
        fresh = is_local and name not in shell.hidden[-1]
        if fresh:
            shell.hidden[-1][name] = shell.variables.get(name)
        if token.assigns:
            assign(token, expander)
        elif "=" in word:
            value = expander.value(token.parts)
            head = value[0]._replace(text=word.partition("=")[2])
            shell.variables[name] = ((head,),)
        elif fresh or (command == "declare" and name not in shell.variables):
            shell.variables[name] = ()
    return True

"""What the shell would hold at one point of a script."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from composer.base.findings import Position
from composer.command.flags import HOLE
from composer.command.model import PathMap, short_path
from composer.command.script.limits import Budget
from composer.command.script.source import Source
from composer.command.script.values import Items, Value, either, known, text_of, unknown

# The positional parameters, the folders that pushd has left and an option are kept as variables.
ARGUMENTS = "@"
FOLDER_STACK = "<pushd>"
NULLGLOB = "<nullglob>"


class Doubt(NamedTuple):
    """The outcome of a command, when only running it would tell."""

    position: Position
    cause: str = ""

    def unknown(self, cause: str = "a condition") -> Value:
        return unknown(cause, self.position)


class Shell:
    def __init__(
        self, path_map: PathMap, budget: Budget, capture: Callable[[Source], Value]
    ) -> None:
        self.path_map = path_map
        self.budget = budget
        # Gives the standard output of commands.
        self.capture = capture
        # A name that is absent may come from outside the script; one that was unset has no items.
        self.variables: dict[str, Items] = {}
        # For each function being run, what its `local` variables hide.
        self.hidden: list[dict[str, Items | None]] = []
        self.output: list[Value] = []
        self.written: set[str] = set()

    def value(self, name: str, position: Position) -> Value:
        items = self.variables.get(name)
        if items is None:
            return unknown(f"${name}", position)
        return items[0] if items else ()

    def text(self, name: str) -> str:
        return text_of(self.value(name, self.budget.position))

    def set_text(self, name: str, text: str) -> None:
        self.variables[name] = (known(text, self.budget.position),)

    def absolute(self, path: str) -> str:
        whole = os.path.join(self.text("PWD"), path)
        return HOLE if HOLE in whole else os.path.normpath(whole)

    def local_path(self, path: str) -> str | None:
        """Where a path of the script lies on this machine, if it is known."""
        whole = self.absolute(path)
        self.budget.spend(5, len(whole))
        return None if whole == HOLE else short_path(self.path_map.local(whole))

    def snapshot(self) -> dict[str, Items]:
        self.budget.spend(1, len(self.variables))
        return dict(self.variables)

    def restore(self, saved: dict[str, Items | None]) -> None:
        for name, items in saved.items():
            self.variables.pop(name, None)
            if items is not None:
                self.variables[name] = items

    def merge(self, other: dict[str, Items], doubt: Doubt) -> None:
        """Keeps what holds both here and after another branch, which `doubt` chooses between."""
        self.budget.spend(1 + len(other) // 4)
        hole = doubt.unknown()
        for name in {**self.variables, **other}:
            ours, theirs = self.variables.get(name), other.get(name)
            if ours is theirs:
                continue
            self.budget.spend(sum(map(len, (*(ours or ()), *(theirs or ())))))
            if doubt.cause == f"${name}" and None in (ours, theirs):
                # `[ -z "$X" ] && X=a` gives a default, as ${X:=a} does.
                self.variables[name] = ours or theirs or ()
            else:
                self.variables[name] = either(ours or (), theirs or (), hole)

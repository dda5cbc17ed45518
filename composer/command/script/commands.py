"""What one simple command would do: assign, call, source, or deploy."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Union

from tree_sitter import Node

from composer.base.errors import InputError
from composer.base.findings import Finding, Position
from composer.command.arguments import DIRECTORY_VARIABLE, Invocation
from composer.command.flags import HOLE
from composer.command.model import PathMap
from composer.command.script.assignments import DECLARATIONS, assign, declare
from composer.command.script.builtins import BUILTINS, note_written_files
from composer.command.script.conditions import holds
from composer.command.script.continuation import read_as_meant
from composer.command.script.expansion import Expander
from composer.command.script.limits import MAX_COMMANDS, Budget, past_limit
from composer.command.script.source import Source
from composer.command.script.state import ARGUMENTS, Doubt, Shell
from composer.command.script.values import Value, as_word, cause_of, joined, text_of, unknown

Status = Union[bool, Doubt]
# A deploy command, and the broken continuations in it.
Found = tuple[Invocation, list[Finding]]

_PREFIXES = ("time", "exec", "command", "builtin", "nohup", "sudo")
_PRINTERS = ("logger", "grep", "pgrep", "pkill")
_SHELLS = ("bash", "sh")
# Programs that take a command as one quoted argument.
_RUNNERS = (*_SHELLS, "su", "runuser", "ssh", "tmux", "screen", "script")
# Files that set credentials or a search path, not flags; they are left unopened.
_NO_FLAGS_IN = re.compile(r"(stack|cloud|open|bash)rc(\.v3|\.sh)?$|profile$|/activate$|^/etc/")
_DEPLOYS = re.compile(r"overcloud[\s\\]+deploy\b")


class Jump(Exception):  # noqa: N818
    """`exit`, `return`, `break` or `continue`."""

    def __init__(self, kind: str, status: Status = True) -> None:
        self.kind = kind
        self.status = status


class CommandRunner(ABC):
    def __init__(self, path_map: PathMap, budget: Budget) -> None:
        self.budget = budget
        self.shell = Shell(path_map, budget, self.capture)
        self.functions: dict[str, tuple[Node, Source]] = {}
        self.invocations: list[Found] = []
        self.findings: list[Finding] = []
        self.files: list[str] = []
        # Broken continuations of the commands being run; they matter once one of them deploys.
        self._cuts: list[list[Finding]] = []

    @abstractmethod
    def run(self, node: Node, source: Source) -> Status: ...

    @abstractmethod
    def run_text(self, source: Source) -> Status: ...

    @abstractmethod
    def capture(self, source: Source) -> Value: ...

    def simple_command(self, node: Node, source: Source) -> Status:
        shell, expander = self.shell, Expander(self.shell, source)
        at = self.budget.position = source.locate(node.start_byte)
        line, cuts = read_as_meant(source, node.start_byte, self.budget)
        count = next((n for n, word in enumerate(line.words) if not word.assigns), len(line.words))
        settings, words = line.words[:count], line.words[count:]
        name = text_of(expander.value(words[0].parts[:1])) if words else ""
        if name in DECLARATIONS:
            return declare(name, words[1:], expander)
        fields = expander.fields(words)
        names = [re.split(r"\W", word.assigns)[0] for word in settings] if fields else []
        saved = {name: shell.variables.get(name) for name in names}
        for setting in settings:
            assign(setting, expander)
        printed = len(shell.output)
        self._cuts.append(cuts)
        try:
            status = self._dispatch(fields, at) if fields else True
        finally:
            self._cuts.pop()
            shell.restore(saved)
        for target in line.targets:
            del shell.output[printed:]
            shell.written.add(shell.local_path(text_of(expander.value(target.parts))) or "")
        return status

    def call(self, name: str, arguments: list[Value]) -> Status:
        shell = self.shell
        shell.hidden.append({ARGUMENTS: shell.variables[ARGUMENTS]})
        shell.variables[ARGUMENTS] = tuple(arguments)
        try:
            return self.run(*self.functions[name])
        except Jump as jump:
            if jump.kind == "exit":
                raise
            return jump.status
        finally:
            shell.restore(shell.hidden.pop())

    def run_file(
        self, path: str, named_at: Position | None, arguments: Sequence[Value] = ()
    ) -> Status:
        source = Source.read(path, named_at)
        self.files.append(path)
        saved = {"BASH_SOURCE": self.shell.variables.get("BASH_SOURCE")}
        if arguments:
            saved[ARGUMENTS] = self.shell.variables[ARGUMENTS]
            self.shell.variables[ARGUMENTS] = tuple(arguments)
        self.shell.set_text("BASH_SOURCE", os.path.abspath(path))
        try:
            return self.run_text(source)
        except Jump as jump:
            if jump.kind == "exit":
                raise
            return jump.status
        finally:
            self.shell.restore(saved)

    def _dispatch(self, fields: list[Value], at: Position) -> Status:
        texts = list(map(text_of, fields))
        start = next((n for n, text in enumerate(texts) if text not in _PREFIXES), 0)
        name, arguments = texts[start], fields[start + 1 :]
        status: Status | None = None
        if name in self.functions and "command" not in texts[:start]:
            return self.call(name, arguments)
        if name in ("exit", "return", "break", "continue"):
            code = text_of(arguments[0]) if arguments else HOLE
            raise Jump(name, Doubt(at) if HOLE in code else code == "0")
        if name == "eval":
            return self.run_text(_as_source(joined(arguments, at), at))
        if name in (".", "source") and arguments:
            return self._source(arguments[0], arguments[1:], at)
        if name in ("test", "["):
            status = holds(
                texts[start + 1 : -1 if name == "[" else None], self.shell, patterns=False
            )
        elif name in BUILTINS:
            status = BUILTINS[name](self.shell, arguments, at)
        elif name not in _PRINTERS:
            self._program(fields[start:], texts[start:], at)
        if status is None:
            self.shell.output.append(unknown("a command's output", at))
        return Doubt(at, cause_of(arguments)) if status is None else status

    def _program(self, fields: list[Value], texts: list[str], at: Position) -> None:
        """Any program may be a wrapper, such as timeout, that runs the rest of its arguments."""
        programs = list(map(os.path.basename, texts))
        pairs = enumerate(zip(texts, texts[1:]))
        verb = next((n for n, pair in pairs if pair == ("overcloud", "deploy")), 0)
        if verb and ("openstack" in programs[:verb] or cause_of(fields[:verb])):
            self._deploy(fields[:verb], fields[verb + 2 :])
            return
        note_written_files(self.shell, fields)
        for index, text in enumerate(texts):
            if _DEPLOYS.search(text) and any(name in _RUNNERS for name in programs[:index]):
                self.capture(_as_source(fields[index], at))
                return
        index = 1 if programs[0] in _SHELLS and texts[1:] else 0
        if texts[index].endswith(".sh"):
            self._other_script(fields[index], fields[index + 1 :], at)

    def _deploy(self, before: list[Value], arguments: list[Value]) -> None:
        shell, at = self.shell, before[0][0].position
        if {"-h", "--help"} & set(map(text_of, arguments)) or "help" in map(text_of, before):
            return
        if len(self.invocations) == MAX_COMMANDS:
            raise past_limit(at, f"runs more than {MAX_COMMANDS} deploy commands")
        value = shell.value(DIRECTORY_VARIABLE, at) if DIRECTORY_VARIABLE in shell.variables else ()
        directory = as_word(value) if text_of(value) else None
        for word in map(as_word, before):
            if word.text.startswith(f"{DIRECTORY_VARIABLE}="):
                directory = word._replace(text=word.text.partition("=")[2])
        words = tuple(map(as_word, arguments))
        home, written = shell.text("HOME"), frozenset(shell.written)
        invocation = Invocation(words, at, shell.text("PWD"), home, directory, written)
        self.invocations.append((invocation, [cut for cuts in self._cuts for cut in cuts]))

    def _source(self, name: Value, arguments: list[Value], at: Position) -> Status:
        path = self.shell.local_path(text_of(name))
        if _NO_FLAGS_IN.search(text_of(name)):
            return True
        if path and os.path.isfile(path):
            return self.run_file(path, at, arguments)
        what = f"{path} is not here" if path else "This file's name is known only at run time"
        message = f"{what}, so what it sets is not known."
        fix = "Commit the file, or say where it is with --map."
        self.findings.append(Finding("unknown-argument", "warning", at, path or "", message, fix))
        return True

    def _other_script(self, name: Value, arguments: list[Value], at: Position) -> None:
        path = self.shell.local_path(text_of(name))
        try:
            text = Source.read(path, at).text if path and os.path.isfile(path) else ""
        except InputError:
            return
        self.budget.spend(1, len(text))
        if path is None or not _DEPLOYS.search(text):
            return
        saved = self.shell.snapshot()
        self.shell.variables.update({"0": (name,), ARGUMENTS: tuple(arguments)})
        try:
            self.run_file(path, at)
        except Jump:
            pass
        finally:
            self.shell.variables = saved


def _as_source(value: Value, at: Position) -> Source:
    """Text that the script runs as commands, each part still placed where it was written."""
    ends = list(accumulate(len(piece.text) for piece in value))
    positions = [*(piece.position for piece in value), at]
    return Source(text_of(value), lambda offset: positions[bisect_right(ends, offset)])

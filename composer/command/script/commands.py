"""What one simple command would do: assign, call, source, or start a program."""

import os
import re
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from composer.base.findings import Finding, Position
from composer.command.gaps import HOLE, UNKNOWN_ARGUMENT, Gap
from composer.command.invocation import Writing
from composer.command.model import HELPER, short_path
from composer.command.script.assignments import (
    Argument,
    Assignment,
    assign,
    declare,
    expanded,
)
from composer.command.script.branches import JUMPS, Branches, Jump
from composer.command.script.builtins import BUILTINS
from composer.command.script.client_calls import FoundDeploy, note_writing
from composer.command.script.conditions import NO_FLAGS_IN, single_brackets
from composer.command.script.expansion import Expander
from composer.command.script.files import ScriptFiles
from composer.command.script.parser import DECLARATIONS, parse
from composer.command.script.patterns import expand_braces
from composer.command.script.programs import holds_deploy, is_packaged, output_gap
from composer.command.script.source import ShellSource
from composer.command.script.state import (
    ARGUMENTS,
    EXPORTED,
    FUNCTION,
    SHIFTED,
    Assumptions,
    Doubt,
    ScriptStart,
    Shell,
    Status,
    Unread,
)
from composer.command.script.syntax import Redirect, Simple, Statement, Substitution
from composer.command.script.values import (
    ShellText,
    blurred,
    gap_in,
    hole,
    joined,
    known,
    text_of,
)

_OWN_CONTROL = (*JUMPS, "eval", ".", "source", "test", "[", "command", "builtin", "exec", "trap")
# What these print only sets variables of their own.
_SAFE_TO_EVAL = ("ssh-agent", "dircolors")


class CommandRunner(ABC):
    def __init__(self, start: ScriptStart, assumptions: Assumptions, files: ScriptFiles) -> None:
        self.shell = Shell(start, assumptions, self.capture)
        self.budget = self.shell.budget
        self.branches = Branches(self.shell)
        self.files = files
        self.opened: dict[str, None] = {}
        self.deploys: list[FoundDeploy] = []
        # What may itself be a deploy command, or keeps bash from going on.
        self.unread: list[Unread] = []
        # Scripts that would be run and were not read. Any of them may deploy.
        self.unread_scripts: list[Unread] = []
        # Broken continuations of the commands being run; they matter once one of them deploys.
        self.cuts: list[Finding] = []
        # What the command being run is given to read, if that is known.
        self.input: ShellText | None = None
        # The roles that it prints, if it is `overcloud roles generate`.
        self.printed_roles: Writing | None = None
        self.functions: list[tuple[Statement, ShellSource]] = []
        # The kinds of jump that have somewhere to land.
        self.targets: tuple[str, ...] = ("exit",)

    @abstractmethod
    def run(self, statement: Statement, source: ShellSource) -> Status: ...

    @abstractmethod
    def capture(self, substitution: Substitution) -> ShellText: ...

    @abstractmethod
    def program(self, fields: list[ShellText]) -> Status: ...

    def simple_command(self, command: Simple, source: ShellSource) -> Status:
        shell, expander = self.shell, Expander(self.shell, source)
        at, given = source.locate(command.offset), self.input
        self.input, shell.last_substitution = None, True
        count = next((n for n, x in enumerate(command.words) if not x.assigns), len(command.words))
        settings, words = command.words[:count], command.words[count:]
        name = source.text[words[0].offset :][:9].split()[0] if words else ""
        if name in DECLARATIONS and FUNCTION + name not in shell.variables:
            arguments: list[Argument] = []
            for word in words[1:]:
                for parts in expand_braces(word.parts, self.budget) if word.assigns else ():
                    arguments.append(expanded(word._replace(parts=parts), expander))
                arguments += [] if word.assigns else expander.fields([word])
            self.budget.position = at
            return self._declare(name, arguments)
        fields = expander.fields(words)
        if command.cuts:
            fields += self._cut_off(command, fields, expander)
        names = [re.split(r"\W", word.assigns)[0] for word in settings] if fields else []
        keys = [key for name in names for key in (name, EXPORTED + name)]
        saved = {key: shell.variables.get(key) for key in keys}
        for setting in settings:
            assignment = expanded(setting, expander)
            self.budget.position = at
            assign(assignment, shell)
        for name in names:
            shell.mark(EXPORTED + name)
        passes_own = len(fields) == 1 and bool(words[1:])
        run = partial(self.dispatch, fields, passes_own)
        mark = len(self.cuts)
        self.cuts += command.cuts
        self.input = given
        try:
            return self.redirected(command.redirects, expander, at, run)
        finally:
            del self.cuts[mark:]
            self.input = None
            shell.restore(saved)

    def _cut_off(
        self, command: Simple, fields: list[ShellText], expander: Expander
    ) -> list[ShellText]:
        """The words that a command with a broken continuation is read with."""
        name = text_of(fields[0]) if fields else "set"
        if name == "set":
            self.shell.blind += map(Unread, command.cuts)
            return []
        if name in ("echo", "printf"):
            return [hole(Gap("a broken continuation", many=True), command.cuts[0].position)]
        return [] if name in BUILTINS else expander.fields(command.cut_off)

    def redirected(
        self,
        redirects: Sequence[Redirect],
        expander: Expander,
        at: Position,
        run: Callable[[], Status],
    ) -> Status:
        shell, given, written, silent = self.shell, self.input, [], False
        for stream, operator, target, document in redirects:
            name = expander.value(target.parts)
            if document:
                given = Expander(shell, document.source).value(document.parts)
            elif operator == "<<<":
                given = name + known("\n", at)
            elif operator == "<":
                given = self._content(name, at)
            elif operator[0] == ">" and text_of(name) not in ("1", "/dev/stdout"):
                silent = silent or stream in ("1", "&")
                written += [] if operator == ">&" else [(text_of(name), operator, stream)]
        outer, self.printed_roles = shell.output, None
        shell.output = [] if silent else outer
        self.budget.position, self.input = at, given
        try:
            return run()
        finally:
            printed = "".join(map(text_of, shell.output)) if silent else ""
            spelt_out = silent and not printed.startswith(HOLE)
            shell.output = outer
            for path, operator, stream in written:
                whole = (operator, stream) == (">", "1") and self.printed_roles
                writing = Writing(at, deploys=holds_deploy(printed), spelt_out=spelt_out)
                note_writing(path, whole or writing, shell)
            self.printed_roles = None

    def _content(self, name: ShellText, at: Position) -> ShellText:
        shell = self.shell
        outer, shell.output = shell.output, []
        read = BUILTINS["cat"](shell, [name], at)
        content, shell.output = tuple(piece for x in shell.output for piece in x), outer
        return content if read else hole(blurred(gap_in([name]) or Gap("the text of a file")), at)

    def dispatch(self, fields: list[ShellText], passes_own: bool = False) -> Status:
        """`passes_own` is for a function that is given "$@" while that is empty."""
        if not fields:
            return self.shell.last_substitution
        function = self.shell.variables.get(FUNCTION + text_of(fields[0]))
        if gap := gap_in(function or ()):
            self.may_deploy(gap, "This function")
            return self.unknown_outcome(fields)
        if function:
            return self._call(*self.functions[int(text_of(function[0]))], fields[1:], passes_own)
        return self.builtin_or_program(fields)

    def builtin_or_program(self, fields: list[ShellText]) -> Status:
        shell, at = self.shell, self.budget.position
        name, arguments = text_of(fields[0]), fields[1:]
        if name in _OWN_CONTROL:
            return self._control(name, arguments)
        if name in DECLARATIONS:
            return self._declare(name, arguments)
        if name == "cat" and not arguments and self.input is not None:
            shell.output.append(self.input)
            return True
        if name not in BUILTINS:
            return self.program(fields)
        status = BUILTINS[name](shell, arguments, at)
        return self.unknown_outcome(fields) if status is None else status

    def unknown_outcome(self, fields: list[ShellText]) -> Status:
        """For a command of which neither the output nor the success is known."""
        shell, at, gap = self.shell, self.budget.position, output_gap(fields)
        settled = gap_in(fields)
        if settled and settled.choice is not None and text_of(fields[0]) in BUILTINS:
            shell.output.append(hole(blurred(settled), at))
            return Doubt(at, settled)
        shell.output.append(shell.unknown(gap._replace(origin=shell.here()), at))
        return shell.decide(Gap(f"the success of {gap.program}"), at)

    def may_deploy(self, gap: Gap, subject: str) -> None:
        self.unread.append(Unread(gap.finding(self.budget.position, subject), gap))

    def note_unread_script(self, name: ShellText) -> None:
        """For a script that is run, unless it is here or is known to deploy nothing."""
        shell, at, path = self.shell, self.budget.position, self.shell.local_path(text_of(name))
        if is_packaged(text_of(name)) or NO_FLAGS_IN.search(text_of(name)):
            return
        if path is None:
            gap = gap_in([name, shell.value("PWD", at)]) or Gap("the working folder")
            self.unread_scripts.append(Unread(gap.finding(at, "This script"), gap))
            return
        writing, shown = shell.written.get(path), short_path(path)
        if os.path.exists(path) or path in shell.absent or (writing and writing.spelt_out):
            return
        state = "is written by the script" if writing else "is not here"
        message = f"{shown} {state}, and may run a deploy command."
        fix = f"Commit it, or if it deploys nothing, say so with --absent {shown}={HELPER}."
        finding = UNKNOWN_ARGUMENT.finding(at, shown, message, fix)
        self.unread_scripts.append(Unread(finding, Gap(shown, path=shown)))

    def not_followed(self, name: str) -> None:
        message = f"A deploy command is handed to {name}, which is not followed."
        fix = "Call openstack directly in the script, or give check its flags without --script."
        self.unread.append(
            Unread(UNKNOWN_ARGUMENT.finding(self.budget.position, name, message, fix))
        )

    def _declare(self, name: str, arguments: Sequence[Argument]) -> Status:
        declare(name, arguments, self.shell)
        flags = [text_of(x) for x in arguments if not isinstance(x, Assignment)]
        prints = not arguments or any(re.fullmatch("-.*[pfF].*", flag) for flag in flags)
        return self.unknown_outcome([known(name, self.budget.position)]) if prints else True

    def _control(self, name: str, arguments: list[ShellText]) -> Status:
        shell, at, texts = self.shell, self.budget.position, list(map(text_of, arguments))
        if name in JUMPS:
            return self._jump(name, arguments)
        if name in ("test", "["):
            closed = name == "test" or texts[-1:] == ["]"]
            return closed and single_brackets(arguments[: -1 if name == "[" else None], shell)
        if name == "eval":
            return self.evaluate(joined(arguments, at))
        if name in (".", "source"):
            return bool(arguments) and self._source(arguments[0], arguments[1:])
        if name == "trap":
            if any(map(holds_deploy, texts)) or {"DEBUG", "RETURN"} & set(texts):
                self.not_followed(name)
            self._trap(arguments)
            return True
        if not texts or (name == "command" and texts[0] in ("-v", "-V")):
            return not texts or self.unknown_outcome([known(name, at)])
        status = self.builtin_or_program(arguments[texts[0] in ("--", "-p") and bool(texts[1:]) :])
        if name == "exec":
            raise Jump("exit", status)
        return status

    def _trap(self, arguments: list[ShellText]) -> None:
        """Its code may call a function that deploys, which is then read as if called now."""
        code = arguments[0] if arguments else ()
        if not gap_in([code]) and not holds_deploy(text_of(code)):
            found, outer = len(self.deploys), self.shell.output
            self.shell.output = []
            files = dict(self.shell.written), set(self.shell.touched), list(self.unread)
            self.branches.apart(partial(self.evaluate, code))
            self.shell.written, self.shell.touched, self.unread = files
            self.shell.output = outer
            if len(self.deploys) > found:
                self.not_followed("trap")

    def _jump(self, kind: str, arguments: list[ShellText]) -> Status:
        code = text_of(arguments[0]) if arguments else HOLE
        in_loop = kind in ("break", "continue")
        if (
            kind not in self.targets
            or (in_loop and code not in (HOLE, "1"))
            or (in_loop and gap_in(arguments))
        ):
            self.shell.cannot_follow(f"This {kind}")
            return True
        if in_loop or re.fullmatch("[0-9]{1,9}", code):
            raise Jump(kind, in_loop or int(code) % 256 == 0)
        gap = gap_in(arguments) or Gap("the success of a command")
        raise Jump(kind, self.shell.decide(blurred(gap), self.budget.position))

    def _call(
        self, body: Statement, source: ShellSource, arguments: list[ShellText], passes_own: bool
    ) -> Status:
        shell = self.shell
        shell.function_depth += 1
        shell.make_local(ARGUMENTS)
        shell.make_local(SHIFTED)
        shell.variables[ARGUMENTS] = tuple(arguments)
        if not passes_own:
            shell.variables.pop(SHIFTED, None)
        try:
            return self.with_targets(("return",), partial(self.run, body, source), keep=False)
        finally:
            shell.drop_locals()
            shell.function_depth -= 1

    def with_targets(
        self, kinds: tuple[str, ...], run: Callable[[], Status], keep: bool = True
    ) -> Status:
        outer = self.targets
        self.targets = (*(outer if keep else ("exit",)), *kinds)
        try:
            return self.branches.landing(kinds, run)
        finally:
            self.targets = outer

    def evaluate(self, text: ShellText) -> Status:
        """Runs text as commands, each part still placed where it was written."""
        at = self.budget.position
        gaps = [piece.gap for piece in text if piece.gap and not piece.gap.one_word]
        if gaps and all(gap.program in _SAFE_TO_EVAL for gap in gaps):
            return True
        gap = gap_in([tuple(piece for piece in text if piece.gap in gaps)]) or gap_in([text])
        if gap and gaps:
            self.may_deploy(gap, "This code")
        ends = list(accumulate(len(piece.text) for piece in text))
        positions = [*(piece.position for piece in text), at]
        gap = gap and gap._replace(origin=None)
        source = ShellSource(
            text_of(text), lambda offset: positions[bisect_right(ends, offset)], gap
        )
        return self.run(parse(source, self.budget, []), source)

    def run_file(self, path: str, named_at: Position | None) -> Status:
        shell, parsed = self.shell, self.files.parsed(short_path(path), named_at)
        if short_path(path) not in self.opened:
            self.opened[short_path(path)] = None
            shell.declared_absent += parsed.absent
        saved = {"BASH_SOURCE": shell.variables.get("BASH_SOURCE")}
        try:
            shell.set_text("BASH_SOURCE", path)
            return self.run(parsed.body, parsed.source)
        finally:
            shell.restore(saved)

    def _cannot_source(self, name: ShellText, path: str | None) -> None:
        shell, at = self.shell, self.budget.position
        if path is None:
            shell.cannot_follow("This file", gap_in([name, shell.value("PWD", at)]))
            return
        if path in shell.written and shell.written[path].deploys:
            self.not_followed("a file that the script writes")
        shown = short_path(path)
        state = "is written by the script" if path in shell.touched else "is not here"
        message = f"{shown} {state}, so what it sets is not known."
        fix = f"Commit it, or if it sets only secrets, say so with --absent {shown}=secrets."
        finding = UNKNOWN_ARGUMENT.finding(at, shown, message, fix)
        shell.blind.append(Unread(finding, Gap(shown, path=shown)))

    def _source(self, name: ShellText, arguments: list[ShellText]) -> Status:
        shell, at, text = self.shell, self.budget.position, text_of(name)
        path, absent = shell.local_path(text), shell.absent
        if NO_FLAGS_IN.search(text) or text == "/dev/null" or path in absent:
            return True
        if text.startswith("/etc/") and path == text:
            return True
        if path is None or path in shell.touched or not os.path.isfile(path):
            self._cannot_source(name, path)
            self.note_unread_script(name)
            return self.unknown_outcome([known("source", at)])
        saved = {key: shell.variables.get(key) for key in (ARGUMENTS, SHIFTED) if arguments}
        if arguments:
            shell.restore({ARGUMENTS: tuple(arguments), SHIFTED: None})
        try:
            run = partial(self.run_file, path, at)
            return self.with_targets(("return",), run)
        finally:
            if arguments and shell.variables[ARGUMENTS] != tuple(arguments):
                shell.cannot_follow("Changing the arguments of a sourced file")
            shell.restore(saved)

"""Following a script's control flow."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from composer.command.gaps import Gap
from composer.command.script import syntax
from composer.command.script.assignments import Assignment, assign
from composer.command.script.branches import Branch, Jump
from composer.command.script.conditions import any_holds, double_brackets, matching, negated
from composer.command.script.expansion import Expander, calculate
from composer.command.script.processes import ProcessRunner
from composer.command.script.programs import holds_deploy
from composer.command.script.source import INVALID_SCRIPT, ShellSource
from composer.command.script.state import FUNCTION, Doubt, Status, Unread
from composer.command.script.syntax import Block, ShellWord, Statement
from composer.command.script.values import (
    EXPRESSION,
    ShellText,
    blurred,
    hole,
    known,
    text_of,
    uncounted,
)

# A `while` that is still going after so many is taken to go on for any number of rounds.
_MAX_ROUNDS = 40
_SYNTAX_FIX = "Correct it. bash -n shows where bash itself stops."


class Interpreter(ProcessRunner):
    def run(self, statement: Statement, source: ShellSource) -> Status:
        shell, kind = self.shell, type(statement)
        self.budget.position = source.locate(statement.offset)
        if not isinstance(statement, (syntax.Simple, syntax.Redirected)):
            if holds_deploy(text_of(self.input or ())):
                self.not_followed("the input of shell code")
            self.input = None
        with self.budget.nested(), self.branches.step((kind.__name__, statement.offset)):
            status = _HANDLERS[kind](self, statement, source)
        # A variable that only some branch sets is the script's own, and is empty after the others.
        for name in getattr(statement, "assigns", ()):
            if name not in shell.asked:
                shell.variables.setdefault(name, ())
        return status

    def capture(self, substitution: syntax.Substitution) -> ShellText:
        shell, at = self.shell, self.budget.position
        body, source = _with_cat(substitution.body), substitution.source
        with self.branches.step(substitution.offset):
            printed, shell.last_substitution = self._output_of(body, source)
        self.budget.position, pieces = at, list(printed)
        if substitution.as_file:
            if holds_deploy(text_of(printed)):
                self.not_followed("a process substitution")
            return hole(Gap("a process substitution", one_word=True), at)
        while pieces and pieces[-1].text[-1:] in "\n":
            last = pieces.pop()
            pieces += [last._replace(text=text)] if (text := last.text.rstrip("\n")) else []
        return tuple(pieces)

    def _output_of(self, statement: Statement, source: ShellSource) -> tuple[ShellText, Status]:
        shell = self.shell
        outer, shell.output = shell.output, []
        status = self._subshell(syntax.Subshell(statement.offset, statement), source)
        printed, shell.output = tuple(piece for text in shell.output for piece in text), outer
        return printed, status

    def _block(self, block: Block, source: ShellSource) -> Status:
        status: Status = True
        for statement in block.statements:
            status = self.run(statement, source)
        return status

    def _subshell(self, subshell: syntax.Subshell, source: ShellSource) -> Status:
        outer = self.targets
        self.targets = tuple(kind for kind in outer if kind in ("exit", "return"))
        status = self.branches.apart(partial(self.run, subshell.body, source))
        self.targets = outer
        if subshell.in_background and self.shell.output:
            self.shell.output.append(hole(Gap("a command in the background"), self.budget.position))
        return subshell.in_background or status

    def _redirected(self, statement: syntax.Redirected, source: ShellSource) -> Status:
        expander, run = Expander(self.shell, source), partial(self.run, statement.body, source)
        return self.redirected(statement.redirects, expander, self.budget.position, run)

    def _pipeline(self, pipeline: syntax.Pipeline, source: ShellSource) -> Status:
        at, printed = self.budget.position, None
        for stage in pipeline.stages:
            self.input = printed
            printed, _ = self._output_of(stage, source)
        self.shell.output += [printed] if printed else []
        return self.shell.decide(Gap("the success of a pipeline"), at)

    def _negated(self, statement: syntax.Negated, source: ShellSource) -> Status:
        return negated(self.run(statement.body, source))

    def _choose(self, status: Status, then: Branch, otherwise: Branch, files: int) -> Status:
        """`files` is how many had been tested before the condition."""
        guards = self.shell.files_tested > files or self.shell.assumptions.lenient
        if isinstance(status, Doubt) or not guards:
            return self.branches.choose(status, then, otherwise)
        taken, other = (then, otherwise) if status else (otherwise, then)
        return self.branches.unless_guard(taken, other, lambda: len(self.deploys))

    def _condition(self, test: Branch, assigns: frozenset[str]) -> Status:
        outer, self.shell.defaulting = self.shell.defaulting, assigns or self.shell.defaulting
        try:
            return test()
        finally:
            self.shell.defaulting = outer

    def _and_or(self, chain: syntax.AndOr, source: ShellSource) -> Status:
        files = self.shell.files_tested
        status = self._condition(partial(self.run, chain.first, source), chain.assigns)
        for on_success, statement in chain.rest:
            rest = partial(self.run, statement, source)
            if on_success:
                status = self._choose(status, rest, lambda: False, files)
            else:
                status = self._choose(status, lambda: True, rest, files)
        return status

    def _arms(
        self, arms: Sequence[tuple[Branch, Branch]], otherwise: Branch, assigns: frozenset[str]
    ) -> Status:
        for index, (test, body) in enumerate(arms):
            files = self.shell.files_tested
            status = self._condition(test, assigns)
            if status is False and files == self.shell.files_tested:
                continue
            with self.budget.nested():
                rest = partial(self._arms, arms[index + 1 :], otherwise, assigns)
                return self._choose(status, body, rest, files)
        return otherwise()

    def _if(self, statement: syntax.IfElse, source: ShellSource) -> Status:
        arms = [
            (partial(self.run, test, source), partial(self.run, body, source))
            for test, body in statement.arms
        ]
        return self._arms(
            arms, partial(self._block, statement.otherwise, source), statement.assigns
        )

    def _case(self, statement: syntax.CaseOf, source: ShellSource) -> Status:
        expander = Expander(self.shell, source)
        subject = expander.value(statement.subject.parts)

        def fits(pattern: ShellWord) -> Status:
            self.budget.position = source.locate(pattern.offset)
            with self.branches.step(pattern.offset):
                return matching(subject, expander.pattern(pattern.parts), self.shell)

        arms = [
            (partial(any_holds, map(fits, patterns)), partial(self._block, body, source))
            for patterns, body in statement.arms
        ]
        return self._arms(arms, lambda: True, statement.assigns)

    def _for(self, loop: syntax.ForLoop, source: ShellSource) -> Status:
        items, at = Expander(self.shell, source).fields(loop.words), self.budget.position

        def once(item: ShellText) -> Status:
            assign(Assignment(loop.name, None, False, (item,)), self.shell)
            return self.with_targets(("continue",), partial(self.run, loop.body, source))

        def rounds() -> Status:
            status: Status = True
            for index, item in enumerate(items):
                gap = uncounted([item])
                with self.branches.step(None if uncounted(items[:index]) else index):
                    if gap:
                        each = partial(once, hole(blurred(gap), item[0].position))
                        status = self.branches.repeat(Doubt(at, gap), each)
                    else:
                        status = once(item)
            return status

        return self.with_targets(("break",), rounds)

    def _while(self, loop: syntax.WhileLoop, source: ShellSource) -> Status:
        shell, at = self.shell, self.budget.position
        body = partial(self.with_targets, ("continue",), partial(self.run, loop.body, source))
        test = partial(self.run, loop.condition, source)

        def once() -> Status:
            body()
            test()
            return True

        def rounds() -> Status:
            status: Status = True
            for index in range(_MAX_ROUNDS + 1):
                with self.branches.step(index):
                    before, goes_on = shell.snapshot(), test()
                    if goes_on is False:
                        return status
                    if isinstance(goes_on, Doubt) or index == _MAX_ROUNDS:
                        break
                    departed, status = len(self.branches.departed), body()
                if shell.variables == before or len(self.branches.departed) > departed:
                    test()
                    break
            # Trying the condition both ways would only unroll one more round.
            gap = goes_on.gap if isinstance(goes_on, Doubt) else Gap("how often a loop runs")
            self.branches.repeat(Doubt(at, gap._replace(choice=None)), once)
            return shell.decide(Gap("the success of a loop"), at)

        return self.with_targets(("break",), rounds)

    def _double_brackets(self, test: syntax.DoubleBrackets, source: ShellSource) -> Status:
        return double_brackets(test, Expander(self.shell, source))

    def _arithmetic(self, statement: syntax.Arithmetic, _source: ShellSource) -> Status:
        calculate(statement.text, self.shell)
        return self.shell.decide(EXPRESSION, self.budget.position)

    def _define(self, definition: syntax.FunctionDefinition, source: ShellSource) -> Status:
        body = definition.body
        index = next((n for n, (other, _) in enumerate(self.functions) if other is body), None)
        if index is None:
            index = len(self.functions)
            self.functions.append((body, source))
        self.budget.spend(1, index)
        self.shell.variables[FUNCTION + definition.name] = (
            known(str(index), self.budget.position),
        )
        return True

    def _unparsed(self, fault: syntax.Unparsed, source: ShellSource) -> Status:
        if source.gap is None or source.gap.one_word:
            at = self.budget.position
            self.unread.append(
                Unread(INVALID_SCRIPT.finding(at, "", f"This {fault.what}.", _SYNTAX_FIX))
            )
        raise Jump("exit", False)


def _with_cat(body: Block) -> Block:
    """`$(< FILE)` is `$(cat < FILE)`."""
    only = body.statements[0] if len(body.statements) == 1 else None
    if not isinstance(only, syntax.Simple) or only.words:
        return body
    cat = ShellWord(only.offset, (syntax.Plain(only.offset, "cat", True),))
    return Block(body.offset, (only._replace(words=(cat,)),))


_HANDLERS: dict[type, Callable[[Interpreter, Any, ShellSource], Status]] = {
    syntax.AndOr: Interpreter._and_or,
    syntax.Arithmetic: Interpreter._arithmetic,
    syntax.Block: Interpreter._block,
    syntax.CaseOf: Interpreter._case,
    syntax.DoubleBrackets: Interpreter._double_brackets,
    syntax.ForLoop: Interpreter._for,
    syntax.FunctionDefinition: Interpreter._define,
    syntax.IfElse: Interpreter._if,
    syntax.Negated: Interpreter._negated,
    syntax.Pipeline: Interpreter._pipeline,
    syntax.Redirected: Interpreter._redirected,
    syntax.Simple: Interpreter.simple_command,
    syntax.Subshell: Interpreter._subshell,
    syntax.Unparsed: Interpreter._unparsed,
    syntax.WhileLoop: Interpreter._while,
}

"""Following a script's control flow. Where it cannot be known, every branch is followed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tree_sitter import Node

from composer.base.findings import Position
from composer.command.flags import HOLE
from composer.command.model import PathMap
from composer.command.script.commands import CommandRunner, Jump, Status
from composer.command.script.conditions import double_brackets
from composer.command.script.expansion import Expander
from composer.command.script.limits import Budget
from composer.command.script.parameters import matches
from composer.command.script.source import Source, first_fault
from composer.command.script.state import ARGUMENTS, Doubt
from composer.command.script.values import Value, text_of
from composer.command.script.words import Scanner, Token

Branch = Callable[[], Status]

_SIMPLE = ("command", "declaration_command", "unset_command", "variable_assignment")
# What ((...)) is, by the version of the grammar.
_ARITHMETIC = ("command", "compound_statement", "test_command")
_MAX_ROUNDS = 100


class Interpreter(CommandRunner):
    def __init__(self, path_map: PathMap, budget: Budget, *, doubt_all: bool = False) -> None:
        """With `doubt_all`, no condition is trusted to rule a branch out."""
        super().__init__(path_map, budget)
        self.doubt_all = doubt_all
        self.faults: list[Position] = []
        self._handlers: dict[str, Callable[[Node, Source], Status]] = {
            **dict.fromkeys((*_SIMPLE, "variable_assignments"), self.simple_command),
            "c_style_for_statement": self._while,
            "case_statement": self._case,
            "for_statement": self._for,
            "function_definition": self._define,
            "if_statement": self._if,
            "list": self._list,
            "negated_command": self._negated,
            "pipeline": self._pipeline,
            "redirected_statement": self._redirected,
            "subshell": lambda node, source: self._apart(partial(self._all, node.children, source)),
            "test_command": self._test,
            "while_statement": self._while,
        }

    def run(self, node: Node, source: Source) -> Status:
        with self.budget.nested():
            if node.type in _ARITHMETIC and source.text.startswith("((", node.start_byte):
                return self._arithmetic(node, source)
            handler = self._handlers.get(node.type)
            return handler(node, source) if handler else self._all(node.children, source)

    def run_text(self, source: Source) -> Status:
        self.budget.spend(20 + len(source.text) // 8)
        root = source.parse()
        fault = first_fault(root)
        if fault:
            self.faults.append(source.locate(min(fault.start_byte, len(source.text))))
        return self._all(root.children, source)

    def capture(self, source: Source) -> Value:
        outer, self.shell.output = self.shell.output, []
        if source.text.lstrip().startswith("<"):
            # $(< FILE) is $(cat FILE).
            locate, text = source.locate, "cat " + source.text.lstrip()[1:]
            source = Source(text, lambda _: locate(0))
        self._apart(partial(self.run_text, source))
        pieces = [piece for value in self.shell.output for piece in value]
        self.shell.output = outer
        while pieces and not pieces[-1].text.strip("\n"):
            pieces.pop()
        return tuple(pieces)

    def _all(self, nodes: Iterable[Node], source: Source) -> Status:
        status: Status = True
        for node in nodes:
            if node.is_named and node.type != "comment":
                status = self.run(node, source)
        return status

    def _apart(self, branch: Branch) -> Status:
        """Runs in a subshell, whose variables are lost."""
        saved = self.shell.snapshot()
        try:
            return branch()
        except Jump as jump:
            return jump.status
        finally:
            self.shell.variables = saved

    def _choose(self, status: Status, then: Branch, otherwise: Branch) -> Status:
        shell = self.shell
        if isinstance(status, bool) and not self.doubt_all:
            return self._unless_guard(*((then, otherwise) if status else (otherwise, then)))
        doubt = status if isinstance(status, Doubt) else Doubt(self.budget.position)
        before, printed = shell.snapshot(), len(shell.output)
        ends = []
        for branch in (then, otherwise):
            shell.variables = dict(before)
            try:
                branch()
            except Jump as jump:
                if jump.kind == "exit":
                    continue
            ends.append(shell.variables)
        shell.variables = ends[0] if ends else before
        if len(ends) == 2:
            shell.merge(ends[1], doubt)
        if len(shell.output) > printed:
            shell.output[printed:] = [doubt.unknown()]
        return doubt

    def _unless_guard(self, taken: Branch, other: Branch) -> Status:
        """A guard such as `[ -f ~/stackrc ] || exit` stops it here, not on the undercloud."""
        found = len(self.invocations)
        try:
            return taken()
        except Jump as jump:
            if jump.kind != "exit" or len(self.invocations) > found:
                raise
        return other()

    def _if(self, node: Node, source: Source) -> Status:
        arms = [child for child in node.children if child.type in ("elif_clause", "else_clause")]
        own = [child for child in node.children if child not in arms]
        return self._arms([own, *(arm.children for arm in arms)], source)

    def _arms(self, arms: Sequence[Sequence[Node]], source: Source) -> Status:
        if not arms:
            return True
        with self.budget.nested():
            split = next((n for n, child in enumerate(arms[0]) if child.type == "then"), 0)
            then = partial(self._all, arms[0][split:], source)
            if not split:
                return then()
            status = self._all(arms[0][:split], source)
            return self._choose(status, then, partial(self._arms, arms[1:], source))

    def _list(self, node: Node, source: Source) -> Status:
        # A chain of && and || nests to the left; a long one must not count as deep.
        links = []
        while node.type == "list" and node.child_count > 2:
            links.append((any(child.type == "&&" for child in node.children), node.children[-1]))
            node = node.children[0]
        status = self.run(node, source) if links else True
        for on_success, right in reversed(links):
            rest = partial(self.run, right, source)
            if on_success:
                status = self._choose(status, rest, lambda: False)
            else:
                status = self._choose(status, lambda: True, rest)
        return status

    def _arithmetic(self, node: Node, source: Source) -> Status:
        doubt = Doubt(source.locate(node.start_byte))
        for name in re.findall(r"[A-Za-z_]\w*", source.text[node.start_byte : node.end_byte]):
            self.shell.variables[name] = (doubt.unknown("an expression"),)
        return doubt

    def _negated(self, node: Node, source: Source) -> Status:
        status = self._all(node.children, source)
        return not status if isinstance(status, bool) else status

    def _pipeline(self, node: Node, source: Source) -> Status:
        printed, doubt = len(self.shell.output), Doubt(source.locate(node.start_byte))
        for child in node.named_children:
            self._apart(partial(self.run, child, source))
        self.shell.output[printed:] = [doubt.unknown("a command's output")]
        return doubt

    def _redirected(self, node: Node, source: Source) -> Status:
        body = node.child_by_field_name("body")
        return self.run(body, source) if body else self.simple_command(node, source)

    def _define(self, node: Node, source: Source) -> Status:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name and body:
            self.functions[source.text[name.start_byte : name.end_byte]] = body, source
        return True

    def _word(self, node: Node, source: Source) -> Token:
        return Scanner(source.text, node.start_byte, self.budget).word()

    def _test(self, node: Node, source: Source) -> Status:
        if not source.text.startswith("[[", node.start_byte):
            return self.simple_command(node, source)
        return double_brackets(Expander(self.shell, source), node.start_byte)

    def _case(self, node: Node, source: Source) -> Status:
        subject, expander = node.child_by_field_name("value"), Expander(self.shell, source)
        text = text_of(expander.value(self._word(subject, source).parts)) if subject else HOLE
        doubt = Doubt(source.locate(node.start_byte))
        ends, before = [], self.shell.snapshot()
        for item in (child for child in node.children if child.type == "case_item"):
            values = item.children_by_field_name("value")
            patterns = [expander.pattern(self._word(value, source).parts) for value in values]
            body = partial(self._all, [n for n in item.children if n not in values], source)
            if self.doubt_all or HOLE in text + "".join(patterns):
                # Each arm starts from the same state, and what they leave is merged at the end.
                self._choose(doubt, body, _leave)
                ends.append(self.shell.variables)
                self.shell.variables = dict(before)
            elif any(matches(text, pattern, self.budget) for pattern in patterns):
                return body()
        for end in ends:
            self.shell.merge(end, doubt)
        return doubt

    def _round(self, body: Node | None, source: Source) -> bool:
        """Runs a loop's body once; false if it breaks out."""
        try:
            self._all([body] if body else [], source)
        except Jump as jump:
            if jump.kind not in ("break", "continue"):
                raise
            return jump.kind == "continue"
        return True

    def _for(self, node: Node, source: Source) -> Status:
        variable, first = node.child_by_field_name("variable"), node.child_by_field_name("value")
        name = source.text[variable.start_byte : variable.end_byte] if variable else ""
        items: Sequence[Value] = self.shell.variables[ARGUMENTS]
        if first:
            words = Scanner(source.text, first.start_byte, self.budget).line().words
            items = Expander(self.shell, source).fields(words)
        for item in items:
            self.shell.variables[name] = (item,)
            if not self._round(node.child_by_field_name("body"), source):
                break
        return True

    def _while(self, node: Node, source: Source) -> Status:
        once = partial(self._round, node.child_by_field_name("body"), source)
        doubt = Doubt(source.locate(node.start_byte))
        for _ in range(_MAX_ROUNDS if node.type == "while_statement" else 0):
            before = self.shell.snapshot()
            status = self._all(node.children_by_field_name("condition"), source)
            if isinstance(status, Doubt):
                break
            if status == (node.children[0].type == "until"):
                return True
            if not once() or self.shell.variables == before:
                return True
        return self._choose(doubt, once, lambda: True)


def _leave() -> Status:
    raise Jump("exit")

"""Writes the outline of a YAML file, or of a Jinja source for any roles and networks.

A source is first laid flat, with each loop's body once and both sides of each `if`. What is no
fact is blanked in that text. The loops and conditions around the rest stay.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import jinja2
from jinja2 import nodes

from composer.templates.folder import FolderTree
from composer.templates.outline import CLOSE, OPEN
from composer.templates.render import takes_role_name
from tools.catalogs.expressions import changed_by, may_fail, names_in, written
from tools.catalogs.trimming import (
    Selection,
    of_interface,
    trimmed,
    without_bodies,
    without_comments,
)

_GAP = re.compile(r"GAP(\d+)GAP")
_COUNTING = "{% set loop = {'index': 0} %}{% set _ = loop.update({'index': loop.index + 1}) %}"


@dataclass
class _Text:
    start: int
    end: int


@dataclass
class _Statement:
    """`word` is for, if, set or need. `subject` stands between it and the expression."""

    word: str
    subject: str
    expression: nodes.Expr
    body: list[_Text | _Statement] = field(default_factory=list)
    otherwise: list[_Text | _Statement] = field(default_factory=list)


def plain_outline(text: str, select: Selection) -> list[str]:
    return _Writer(*trimmed(text, select), [], spaced=True).lines([_Text(0, len(text))])


def jinja_outline(tree: FolderTree, source: str) -> list[str]:
    flat = _Flattener(tree, source)
    items = flat.file(source)
    if re.search(r"(?m)^heat_template_version:", flat.text):
        writer = _Writer(*trimmed(without_bodies(flat.text), of_interface), flat.gaps, spaced=False)
    else:
        writer = _Writer(without_comments(flat.text), {}, flat.gaps, spaced=True)
    lines = writer.lines(items)
    by_name = takes_role_name(source, tree.text(source))
    return ["set role = role.name", *lines] if by_name else lines


class _Flattener:
    def __init__(self, tree: FolderTree, source: str) -> None:
        self._tree, self._folder = tree, os.path.dirname(source)
        self.text = ""
        self.gaps: list[nodes.Expr] = []

    def file(self, path: str) -> list[_Text | _Statement]:
        return self._body(jinja2.Environment().parse(self._tree.text(path)).body, path)

    def _body(self, body: list[nodes.Node], path: str) -> list[_Text | _Statement]:
        return [item for node in body for item in self._items(node, path)]

    def _items(self, node: nodes.Node, path: str) -> Iterator[_Text | _Statement]:
        if isinstance(node, nodes.Output):
            start = len(self.text)
            for part in node.nodes:
                if isinstance(part, nodes.TemplateData):
                    self.text += part.data
                elif isinstance(part, nodes.Const):
                    self.text += str(part.value)
                else:
                    yield from _need(part, path, part.lineno)
                    self.text += f"GAP{len(self.gaps)}GAP"
                    self.gaps.append(part)
            yield _Text(start, len(self.text))
        elif isinstance(node, nodes.For):
            yield from self._loop(node, path)
        elif isinstance(node, nodes.If):
            yield from self._choice([node, *node.elif_], node.else_, path)
        elif isinstance(node, nodes.Assign):
            yield from _need(node.node, path, node.lineno)
            yield _Statement("set", f"{node.target.name} = ", node.node)
        elif isinstance(node, nodes.Include):
            yield from self.file(os.path.join(self._folder, node.template.value))
        else:
            assert isinstance(node, nodes.Block), node
            yield from self._body(node.body, path)

    def _loop(self, node: nodes.For, path: str) -> Iterator[_Statement]:
        assert not node.else_
        yield from _need(nodes.Filter(node.iter, "iterated", [], [], None, None), path, node.lineno)
        body = self._body(node.body, path)
        if any("loop" in names_in(each) for each in node.body if isinstance(each, nodes.Output)):
            start, count = self._body(jinja2.Environment().parse(_COUNTING).body, path)
            yield start
            body.insert(0, count)
        if node.test:
            body = [*_need(node.test, path, node.lineno), _Statement("if", "", node.test, body)]
        targets = ", ".join(name.name for name in getattr(node.target, "items", [node.target]))
        yield _Statement("for", f"{targets} in ", node.iter, body)

    def _choice(
        self, cases: list[nodes.If], rest: list[nodes.Node], path: str
    ) -> Iterator[_Statement]:
        case, *others = cases
        yield from _need(case.test, path, case.lineno)
        body = self._body(case.body, path)
        otherwise = list(self._choice(others, rest, path)) if others else self._body(rest, path)
        yield _Statement("if", "", case.test, body, otherwise)


def _need(expression: nodes.Expr, path: str, line: int) -> Iterator[_Statement]:
    if may_fail(expression):
        yield _Statement("need", f"{path}:{line} ", expression)


class _Writer:
    """If `spaced`, the lines that are left out are counted, so that the rest keep their numbers."""

    def __init__(
        self, text: str, stand_ins: dict[int, str], gaps: list[nodes.Expr], *, spaced: bool
    ) -> None:
        self._text, self._stand_ins = text, stand_ins
        self._gaps, self._spaced = gaps, spaced
        self._read: set[str] = set()
        self._needs: set[tuple[str, ...]] = set()

    def lines(self, items: list[_Text | _Statement]) -> list[str]:
        """Writes until it is known which variables are read, and so which must be set."""
        while True:
            read, self._needs = set(self._read), set()
            # A text's first line is one down from the start.
            lines = self._block([_Text(-1, -1), *items], ())
            if read == self._read:
                while lines and re.fullmatch(r"\d*\|", lines[-1]):
                    lines.pop()
                return lines

    def _block(self, items: list[_Text | _Statement], within: tuple[_Statement, ...]) -> list[str]:
        lines: list[str] = []
        for item in items:
            new = self._pieces(item) if isinstance(item, _Text) else self._statement(item, within)
            for line in new:
                # Lines that hold nothing add to the gap before the next.
                empty, text = (
                    re.fullmatch(r"(\d*)\|", lines[-1] if lines else ""),
                    re.match(r"(\d*)\|", line),
                )
                if empty and text:
                    gap = int(empty[1] or 1) + int(text[1] or 1)
                    lines[-1] = _text_line(gap, line[text.end() :])
                else:
                    lines.append(line)
        return lines

    def _statement(self, item: _Statement, within: tuple[_Statement, ...]) -> list[str]:
        body = self._block(item.body, (*within, item))
        negated = _Statement("if", "not ", item.expression)
        otherwise = self._block(item.otherwise, (*within, negated))
        if item.word == "set":
            if not self._read & {item.subject.split()[0], changed_by(item.expression)}:
                return []
        elif item.word == "need":
            key = (
                *(repr((each.subject, each.expression)) for each in within),
                repr(item.expression),
            )
            if key in self._needs:
                return []
            self._needs.add(key)
        elif not body and not otherwise and changed_by(item.expression) not in self._read:
            return []
        head = f"{item.word} {item.subject}{self._written(item.expression)}"
        if item.word in ("set", "need"):
            return [head]
        return [head, *body, *(["else", *otherwise] if otherwise else ()), "end"]

    def _pieces(self, item: _Text) -> Iterator[str]:
        start = item.start
        if start < 0:
            yield from ["|"] if self._spaced else ()
            return
        for index, piece in enumerate(self._text[item.start : item.end].split("\n")):
            end = start + len(piece)
            stand_ins = [at for at in self._stand_ins if start <= at < end]
            for at in reversed(stand_ins):
                stand_in = self._stand_ins[at]
                piece = piece[: at - start] + stand_in + piece[at - start :].lstrip()
            if not self._text[end:].partition("\n")[0].strip():
                piece = piece.rstrip()
            piece = _GAP.sub(
                lambda gap: OPEN + self._written(self._gaps[int(gap[1])]) + CLOSE, piece
            )
            if self._spaced and (piece or index):
                yield _text_line(int(index > 0), piece)
            elif piece:
                yield _text_line(int(start == 0 or self._text[start - 1] == "\n"), piece)
            start = end + 1

    def _written(self, expression: nodes.Expr) -> str:
        self._read |= names_in(expression)
        return written(expression)


def _text_line(gap: int, text: str) -> str:
    return f"{'' if gap == 1 else gap}|{text}"

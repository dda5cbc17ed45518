"""From words as written to the arguments that a command gets."""

from __future__ import annotations

import glob
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from composer.base.findings import Position
from composer.command.flags import HOLE
from composer.command.script.parameters import sliced, transformed
from composer.command.script.patterns import expand_braces, expand_glob
from composer.command.script.source import Source
from composer.command.script.state import ARGUMENTS, NULLGLOB, Shell
from composer.command.script.values import (
    Items,
    Piece,
    Value,
    cause_of,
    derived,
    joined,
    known,
    text_of,
    unknown,
)
from composer.command.script.words import Literal, Parameter, Part, Substitution, Token


class _Chunk(NamedTuple):
    """Part of an expanded word. Without a piece, the end of an array's item."""

    piece: Piece | None
    quoted: bool = False


class Expander:
    def __init__(self, shell: Shell, source: Source) -> None:
        self.shell = shell
        self.source = source

    def fields(self, tokens: Iterable[Token]) -> list[Value]:
        """The arguments that the words become; none is an empty tuple."""
        fields: list[Value] = []
        for token in tokens:
            head = (Literal(token.offset, token.assigns, True),) if token.assigns else ()
            for parts in expand_braces((*head, *token.parts), self.shell.budget):
                for chunks in self._split(self._chunks(parts)):
                    fields += self._globbed(chunks)
        return fields

    def value(self, parts: Sequence[Part]) -> Value:
        """A word that is neither split nor globbed, as on the right of an assignment."""
        gap = Piece(" ", self.shell.budget.position)
        return tuple(chunk.piece or gap for chunk in self._chunks(parts))

    def pattern(self, parts: Sequence[Part]) -> str:
        return _pattern(self._chunks(parts))

    def _chunks(self, parts: Sequence[Part]) -> Iterator[_Chunk]:
        for index, part in enumerate(parts):
            position = self.source.locate(part.offset)
            if isinstance(part, Literal):
                chunks = self._literal(part, position, starts_word=index == 0)
            elif isinstance(part, Substitution):
                output = self.shell.capture(self.source.part(part.start, part.end))
                chunks = _items([_used_at(output, position)], part.quoted, position)
            else:
                chunks = self._parameter(part, position)
            size = sum(len(chunk.piece.text) for chunk in chunks if chunk.piece)
            self.shell.budget.spend(1 + len(chunks) // 4, size)
            yield from chunks

    def _literal(self, part: Literal, position: Position, starts_word: bool) -> list[_Chunk]:
        user, slash, rest = part.text.partition("/")
        if starts_word and not part.quoted and user in ("~", "~stack"):
            home = (
                self.shell.value("HOME", position)
                if user == "~"
                else known("/home/stack", position)
            )
            return _items(
                [_used_at(home, position) + known(slash + rest, position)], True, position
            )
        if not part.quoted or not re.search(r"\s", part.text):
            return [_Chunk(Piece(part.text, position), part.quoted)]
        # Each word of a quoted list of flags keeps its own place.
        return [
            _Chunk(Piece(match[0], self.source.locate(part.offset + match.start())), True)
            for match in re.finditer(r"\s+|\S+", part.text)
        ]

    def _parameter(self, part: Parameter, position: Position) -> list[_Chunk]:
        items = self._lookup(part, position)
        operator = part.operator
        empty = items is None or not (any(map(text_of, items)) if ":" in operator else items)
        if operator in ("-", ":-", "=", ":=") and empty:
            if "=" in operator:
                self.shell.variables[part.name] = (self.value(part.operand),)
                return self._parameter(part._replace(operator="", operand=()), position)
            return list(self._chunks(part.operand))
        if items is None:
            items = (unknown(f"${part.name}" if part.name else "an expression", position),)
        elif operator in ("+", ":+") and not cause_of(items[:1]):
            if not empty:
                return list(self._chunks(part.operand))
            items = ()
        elif part.prefix == "#":
            size = len(items) if _is_list(part) else len(text_of(joined(items, position)))
            items = (derived(str(size), joined(items, position), position),)
        elif operator[-1:] not in "-=?" or (part.operand and not operator):
            items = self._changed(items, part, position)
        if "@" not in (part.name, part.subscript):
            items = (_used_at(joined(items, position), position),)
        return _items(items, part.quoted, position)

    def _lookup(self, part: Parameter, position: Position) -> Items | None:
        """None for what the script never set."""
        variables, name = self.shell.variables, part.name
        arguments = variables[ARGUMENTS]
        if part.prefix == "!":
            return None if _is_list(part) else variables.get(self.shell.text(name))
        if name == "#":
            return (derived(str(len(arguments)), joined(arguments, position), position),)
        if name in ("@", "*"):
            return (*variables["0"], *arguments) if part.operator == ":" else arguments
        if name.isdigit() and name != "0":
            number = int(name[:9])
            return arguments[number - 1 : number] or (() if self.shell.hidden else None)
        items = variables.get(name)
        if items is None or _is_list(part):
            return items
        subscript = part.subscript or "0"
        subscript = subscript if subscript[-1].isdigit() else self.shell.text(subscript.strip("$"))
        chosen = sliced(len(items), f"{subscript}:1")
        return items[chosen] if chosen else (unknown("an array index", position),)

    def _changed(self, items: Items, part: Parameter, position: Position) -> Items:
        operands = self.value(part.operand), self.value(part.replacement)
        if part.operator == ":" and _is_list(part):
            chosen = sliced(len(items), text_of(operands[0]))
            return items[chosen] if chosen else (unknown("an expression", position),)
        pattern, changed = self.pattern(part.operand), []
        for item in items:
            text, place = text_of(item), item[0].position if item else position
            if part.operator == ":":
                chosen = sliced(len(text), pattern)
                result = text[chosen] if chosen else None
            else:
                replacement = text_of(operands[1])
                result = transformed(text, part.operator, pattern, replacement, self.shell.budget)
            cause = cause_of([item, *operands]) or ("an expression" if result is None else "")
            changed.append(unknown(cause, position) if cause else known(result or "", place))
        return tuple(changed)

    def _split(self, chunks: Iterable[_Chunk]) -> Iterator[list[_Chunk]]:
        custom = self.shell.variables.get("IFS")
        separators = self.shell.text("IFS").replace(HOLE, " ") if custom else " \t\n"
        field: list[_Chunk] = []
        for piece, quoted in chunks:
            if piece and (quoted or not separators):
                field += [_Chunk(piece, quoted)] if quoted or piece.text else []
                continue
            texts = re.split(f"[{re.escape(separators)}]", piece.text) if piece else ["", ""]
            self.shell.budget.spend(len(texts))
            for index, text in enumerate(texts):
                if index and field:
                    yield field
                    field = []
                if piece and text:
                    field.append(_Chunk(piece._replace(text=text)))
        if field:
            yield field

    def _globbed(self, chunks: list[_Chunk]) -> list[Value]:
        value = tuple(chunk.piece for chunk in chunks if chunk.piece)
        magic = any(
            re.search(r"[*?[]", piece.text) for piece, quoted in chunks if piece and not quoted
        )
        if not magic or cause_of([value]) or text_of(value) in ("[", "[["):
            return [value]
        paths = expand_glob(_pattern(chunks), self.shell)
        if paths is None:
            return [unknown("files that are not on this machine", value[0].position)]
        if paths or self.shell.variables.get(NULLGLOB):
            return [known(path, value[0].position) for path in paths]
        return [value]


def _is_list(part: Parameter) -> bool:
    return part.name in ("@", "*") or part.subscript in ("@", "*")


def _pattern(chunks: Iterable[_Chunk]) -> str:
    return "".join(
        glob.escape(piece.text) if quoted else piece.text for piece, quoted in chunks if piece
    )


def _used_at(value: Value, position: Position) -> Value:
    """One word is reported where it is used; a list of words where each was written."""
    if re.search(r"\s", text_of(value)):
        return value
    return (Piece(text_of(value), position, cause_of([value])),)


def _items(items: Sequence[Value], quoted: bool, position: Position) -> list[_Chunk]:
    chunks = []
    for item in items:
        chunks += [_Chunk(None), *(_Chunk(piece, quoted) for piece in item or known("", position))]
    return chunks[1:]

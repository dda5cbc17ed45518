"""The words of one simple command, as written: quotes, escapes and expansions."""

from __future__ import annotations

import re
from typing import NamedTuple, Union

from composer.command.script.limits import Budget


class Literal(NamedTuple):
    offset: int
    text: str
    quoted: bool


class Parameter(NamedTuple):
    """`${PREFIX NAME [INDEX] OPERATOR OPERAND / REPLACEMENT}`"""

    offset: int
    name: str
    quoted: bool
    prefix: str = ""
    subscript: str | None = None
    operator: str = ""
    operand: tuple[Part, ...] = ()
    replacement: tuple[Part, ...] = ()


class Substitution(NamedTuple):
    """The output of the commands from `start` to `end`."""

    offset: int
    start: int
    end: int
    quoted: bool


Part = Union[Literal, Parameter, Substitution]


class Token(NamedTuple):
    offset: int
    parts: tuple[Part, ...]
    # For NAME=VALUE, which holds its value in `parts`, or in `items` for an array.
    assigns: str = ""
    items: tuple[Token, ...] | None = None


class Line(NamedTuple):
    words: list[Token]
    # Where standard output is sent.
    targets: list[Token]
    end: int


_SPACE = re.compile(r"(?:[ \t]|\\\n|`#[^`\n]*`)*")
_SPACE_IN_ARRAY = re.compile(r"(?:\s|\\\n|#.*)*")
# A backslash that was meant to continue the line, and does not.
SPOILT_BACKSLASH = re.compile(r"\\(?:\\[ \t]*|[ \t]+(?:#.*)?)(?:\n|\Z)")
_REDIRECT = re.compile(r"(?![<>]\()(\d*|&)(>[>&|]?|<<[<-]?|<[&>]?)")
_ASSIGNS = re.compile(r"[A-Za-z_]\w*(?:\[[^\]\n]{0,80}\])?\+?=", re.ASCII)
_NAME = re.compile(r"[A-Za-z_]\w*|[\d@*#?$!-]", re.ASCII)
_BRACED = re.compile(
    r"([#!](?!\}))?([A-Za-z_]\w*|\d+|[@*#?$!-])?(?:\[([^\]\n]{0,80})\])?"
    r"(:?[-=?+]|##?|%%?|/[/#%]?|\^\^?|,,?|:|@)?",
    re.ASCII,
)
_ORDINARY = re.compile(r"[^\s\\$`\"'|&;<>(){}/]+(?:/[^\s\\$`\"'|&;<>(){}/]*)*|.", re.DOTALL)
_IN_PATTERN = re.compile(r"[^\\$`\"'}/]+|.", re.DOTALL)
_BACKTICKED = re.compile(r"(?:[^`\\]|\\.)*", re.DOTALL)
_ANSI_QUOTED = re.compile(r"(?:[^'\\]|\\.)*", re.DOTALL)
_WORD_ENDS = " \t\n|&;<>()"


class Scanner:
    def __init__(self, text: str, offset: int, budget: Budget) -> None:
        self.text = text
        self.offset = offset
        self.budget = budget

    def line(self) -> Line:
        """Reads up to the end of the simple command."""
        words, targets = [], []
        while True:
            self._match(_SPACE)
            redirect = _REDIRECT.match(self.text, self.offset)
            if redirect:
                self.offset = redirect.end()
                self._match(_SPACE)
                target = self.word()
                if redirect[1] in ("", "1", "&") and redirect[2].startswith(">"):
                    targets.append(target)
            elif self._at("<(", ">("):
                words.append(Token(self.offset, (Parameter(self.offset, "", True),)))
                self.offset += 2
                self._close_parenthesis()
            elif self._at("#", *_WORD_ENDS) or self._ended():
                return Line(words, targets, self.offset)
            else:
                words.append(self.word())

    def word(self) -> Token:
        start = self.offset
        assigns = self._match(_ASSIGNS)
        if not assigns or not self._at("("):
            return Token(start, self._parts(_WORD_ENDS), assigns)
        items = []
        self.offset += 1
        with self.budget.nested():
            while self._match(_SPACE_IN_ARRAY) or self.offset < len(self.text):
                before = self.offset
                if self._skip(")"):
                    break
                item = self.word()
                if self.offset == before:
                    self.offset += 1
                else:
                    items.append(item)
        return Token(start, (), assigns, tuple(items))

    def _at(self, *texts: str) -> bool:
        return self.text.startswith(texts, self.offset)

    def _skip(self, text: str) -> bool:
        found = self._at(text)
        self.offset += len(text) if found else 0
        return found

    def _match(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.offset)
        found = match[0] if match else ""
        self.budget.spend(1, len(found))
        self.offset += len(found)
        return found

    def _ended(self) -> bool:
        return self.offset >= len(self.text) or bool(SPOILT_BACKSLASH.match(self.text, self.offset))

    def _parts(self, ends: str, quoted: bool = False) -> tuple[Part, ...]:
        parts: list[Part] = []
        while self.offset < len(self.text) and self.text[self.offset] not in ends:
            start = self.offset
            if ends == _WORD_ENDS and self._ended():
                break
            if self._skip("\\"):
                parts += self._escaped(quoted)
            elif self._at("$", "`") and not (self._at('$"') and not quoted):
                with self.budget.nested():
                    parts.append(self._expansion(quoted))
            elif self._skip('"') or self._skip('$"'):
                parts += self._parts('"', quoted=True) or [Literal(start, "", True)]
                self._skip('"')
            elif not quoted and self._skip("'"):
                parts.append(Literal(self.offset, self._match(re.compile("[^']*")), True))
                self._skip("'")
            else:
                text = self._match(_IN_PATTERN if "/" in ends else _ORDINARY)
                parts.append(Literal(start, text, quoted))
        return tuple(parts)

    def _escaped(self, quoted: bool) -> list[Part]:
        start = self.offset - 1
        character = self._match(re.compile(".", re.DOTALL))
        if character == "\n":
            return []
        keeps_backslash = quoted and character not in '$`"\\'
        return [Literal(start, "\\" + character if keeps_backslash else character, True)]

    def _expansion(self, quoted: bool) -> Part:
        start = self.offset
        if self._skip("`"):
            end = start + 1 + len(self._match(_BACKTICKED))
            self._skip("`")
            return Substitution(start, start + 1, end, quoted)
        if self._skip("$("):
            arithmetic = self._at("(")
            self._close_parenthesis()
            if arithmetic:
                return Parameter(start, "", quoted)
            return Substitution(start, start + 2, self.offset - 1, quoted)
        if self._skip("${"):
            return self._braced(start, quoted)
        if not quoted and self._skip("$'"):
            text = self._match(_ANSI_QUOTED).replace("\\n", "\n").replace("\\t", "\t")
            self._skip("'")
            return Parameter(start, "", True) if "\\" in text else Literal(start, text, True)
        self.offset += 1
        name = self._match(_NAME)
        return Parameter(start, name, quoted) if name else Literal(start, "$", True)

    def _braced(self, start: int, quoted: bool) -> Parameter:
        head = _BRACED.match(self.text, self.offset)
        assert head, "every group is optional"
        self.offset = head.end()
        prefix, name, operator = head[1] or "", head[2] or "", head[4] or ""
        replaces = operator.startswith("/")
        # Quotes around the whole do not make a pattern literal.
        operand = self._parts("/}" if replaces else "}", quoted and operator[-1:] in "-=?+")
        replacement = self._parts("}") if replaces and self._skip("/") else ()
        self._skip("}")
        return Parameter(start, name, quoted, prefix, head[3], operator, operand, replacement)

    def _close_parenthesis(self) -> None:
        depth = 1
        while depth and self.offset < len(self.text):
            self._parts("()")
            depth += 1 if self._at("(") else -1
            self.offset = min(self.offset + 1, len(self.text))

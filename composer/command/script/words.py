"""Words as written: quotes, escapes and expansions."""

import re
from abc import ABC, abstractmethod

from composer.command.script.limits import Budget
from composer.command.script.source import ShellSource
from composer.command.script.syntax import (
    Block,
    Expansion,
    Plain,
    ScriptComment,
    ShellWord,
    Substitution,
    Unevaluated,
    WordPart,
)

WORD_ENDS = " \t\n|&;<>()"
BLANKS = re.compile(r"(?:[ \t]|\\\n)*")
# A backslash that was meant to continue the line, and does not.
SPOILT_BACKSLASH = re.compile(r"\\(?:\\[ \t]*|[ \t]+(?:#.*)?)(?:\n|\Z)")

_ASSIGNS = re.compile(r"[A-Za-z_]\w*(?:\[[^\]\n]{0,80}\])?\+?=", re.ASCII)
_NAME = re.compile(r"[A-Za-z_]\w*|[\d@*#?$!-]", re.ASCII)
_BRACED = re.compile(
    r"([#!](?=[\w@*]))?([A-Za-z_]\w*|\d+|[@*#?$!-])?(?:\[([^\]\n]{0,80})\])?"
    r"(:?[-=?+]|##?|%%?|/[/#%]?|\^\^?|,,?|:|@)?",
    re.ASCII,
)
_ORDINARY = re.compile(r"[^\s\\$`\"'|&;<>(){}\0]+|.", re.DOTALL)
_IN_PATTERN = re.compile(r"[^\\$`\"'}/\0]+|.", re.DOTALL)
_SINGLE_QUOTED = re.compile("[^']*")
_BACKTICKED = re.compile(r"(?:[^`\\]|\\.)*", re.DOTALL)
_ANSI_QUOTED = re.compile(r"(?:[^'\\]|\\.)*", re.DOTALL)
_ANY = re.compile(".", re.DOTALL)
_REST_OF_LINE = re.compile(".*")
_BRACKET = re.compile(r"[()]")
_ESCAPES = {"\\n": "\n", "\\t": "\t"}


class ShellSyntaxError(Exception):
    def __init__(self, offset: int, what: str) -> None:
        self.offset = offset
        self.what = what


class WordScanner(ABC):
    def __init__(self, source: ShellSource, budget: Budget, comments: list[ScriptComment]) -> None:
        self.source = source
        self.text = source.text
        self.offset = 0
        self.budget = budget
        self.comments = comments

    @abstractmethod
    def _commands_in_brackets(self, opened_at: int) -> Block:
        """Up to and over the closing bracket."""

    @abstractmethod
    def _commands_of(self, source: ShellSource) -> Block: ...

    def word(self, may_assign: bool = True) -> ShellWord:
        start = self.offset
        assigns = self._match(_ASSIGNS) if may_assign else ""
        if assigns and self._skip("("):
            with self.budget.nested():
                return ShellWord(start, (), assigns, self._items(start))
        parts = self._parts(WORD_ENDS)
        if self.offset == start:
            raise self._unexpected()
        return ShellWord(start, parts, assigns)

    def document_parts(self) -> tuple[WordPart, ...]:
        """All the text, as that of a here-document."""
        return self._parts("", quoted=True)

    def _items(self, start: int) -> tuple[ShellWord, ...]:
        items = []
        while self._blanks() or not self._skip(")"):
            if self.offset >= len(self.text):
                raise ShellSyntaxError(start, "array is never closed")
            if spoilt := SPOILT_BACKSLASH.match(self.text, self.offset):
                items.append(ShellWord(self.offset, (Plain(self.offset, " ", True),)))
                self.offset = spoilt.end()
            elif not self._skip("\n") and not self._at(")"):
                items.append(self.word(may_assign=False))
        return tuple(items)

    def _blanks(self) -> bool:
        """Skips them, and a comment after them."""
        start = self.offset
        self._match(BLANKS)
        if self._at("#"):
            position = self.source.locate(self.offset)
            self.comments.append(ScriptComment(position, self._match(_REST_OF_LINE)))
        return self.offset > start

    def _at(self, *texts: str) -> bool:
        return self.text.startswith(texts, self.offset)

    def _skip(self, text: str) -> bool:
        found = self._at(text)
        self.offset += len(text) if found else 0
        return found

    def _close(self, text: str, opened_at: int, what: str) -> None:
        if not self._skip(text):
            raise ShellSyntaxError(opened_at, f"{what} is never closed")

    def _match(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.offset)
        found = match[0] if match else ""
        self.budget.spend(0, 4 + len(found))
        self.offset += len(found)
        return found

    def _unexpected(self) -> ShellSyntaxError:
        if self.offset >= len(self.text):
            return ShellSyntaxError(max(len(self.text.rstrip()) - 1, 0), "command is unfinished")
        return ShellSyntaxError(self.offset, "is not what the shell expects here")

    def _parts(self, ends: str, quoted: bool = False) -> tuple[WordPart, ...]:
        parts: list[WordPart] = []
        while self.offset < len(self.text):
            start = self.offset
            self.budget.spend()
            if ends == WORD_ENDS and (special := self._bracketed(parts)):
                parts.append(special)
            elif self.text[start] in ends or (
                ends == WORD_ENDS and SPOILT_BACKSLASH.match(self.text, start)
            ):
                break
            elif self._skip("\\"):
                parts += self._escaped(quoted, "$`\\" + ('"' if ends else "") + ends)
            elif self._at("$", "`") and not (self._at('$"') and not quoted):
                with self.budget.nested():
                    parts.append(self._expansion(quoted))
            elif ends and (self._skip('"') or self._skip('$"')):
                parts += self._parts('"', quoted=True) or [Plain(start, "", True)]
                self._close('"', start, "quote")
            elif not quoted and self._skip("'"):
                parts.append(Plain(self.offset, self._match(_SINGLE_QUOTED), True))
                self._close("'", start, "quote")
            else:
                text = self._match(_IN_PATTERN if "/" in ends else _ORDINARY)
                parts.append(Plain(start, text, quoted))
        return tuple(parts)

    def _bracketed(self, before: list[WordPart]) -> WordPart | None:
        """A process substitution, or the rest of an extended glob."""
        start = self.offset
        if self._skip("<(") or self._skip(">("):
            with self.budget.nested():
                body = self._commands_in_brackets(start)
            return Substitution(start, body, self.source, quoted=True, as_file=True)
        if before and self._at("(") and self.text[start - 1] in "?*+@!":
            self.offset = self._after_brackets(start)
            return Unevaluated(start, False)
        return None

    def _escaped(self, quoted: bool, special: str) -> list[WordPart]:
        start = self.offset - 1
        character = self._match(_ANY)
        if character == "\n":
            return []
        keeps_backslash = not character or (quoted and character not in special)
        return [Plain(start, "\\" + character if keeps_backslash else character, True)]

    def _expansion(self, quoted: bool) -> WordPart:
        start = self.offset
        if self._skip("`"):
            escaped = r'\\([$`\\"])' if quoted else r"\\([$`\\])"
            inner = self.source.part(self.offset, re.sub(escaped, r"\1", self._match(_BACKTICKED)))
            self._close("`", start, "backtick")
            return Substitution(start, self._commands_of(inner), inner, quoted)
        self.offset += 1
        if arithmetic := self._arithmetic():
            return Unevaluated(start, quoted, arithmetic)
        if self._skip("("):
            return Substitution(start, self._commands_in_brackets(start), self.source, quoted)
        if self._skip("{"):
            return self._braced(start, quoted)
        if self._at("["):
            self.offset = self.text.find("]", start) + 1 or len(self.text)
            return Unevaluated(start, quoted, self.text[start : self.offset])
        if not quoted and self._skip("'"):
            text = re.sub(r"\\.", lambda m: _ESCAPES.get(m[0], m[0]), self._match(_ANSI_QUOTED))
            self._close("'", start, "quote")
            return Unevaluated(start, True) if "\\" in text else Plain(start, text, True)
        name = self._match(_NAME)
        if name and self._at("\\\n") and _NAME.match(self.text, self.offset + 2):
            # The shell joins the lines first, and so reads a longer name.
            return Unevaluated(start, quoted)
        return Expansion(start, name, quoted) if name else Plain(start, "$", True)

    def _arithmetic(self) -> str:
        """Reads `((...))`, unless it is a subshell in a subshell."""
        start = self.offset
        if not self._at("((") or not self.text.startswith(")", self._after_brackets(start + 1)):
            return ""
        self.offset = self._after_brackets(start)
        return self.text[start : self.offset]

    def _after_brackets(self, start: int) -> int:
        depth = 0
        for bracket in _BRACKET.finditer(self.text, start):
            self.budget.spend()
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                return bracket.end()
        raise ShellSyntaxError(start, "bracket is never closed")

    def _braced(self, start: int, quoted: bool) -> WordPart:
        head = _BRACED.match(self.text, self.offset)
        assert head, "every group is optional"
        self.offset = head.end()
        prefix, name, operator = head[1] or "", head[2] or "", head[4] or ""
        replaces = operator.startswith("/")
        # Quotes around the whole do not make a pattern literal.
        operand = self._parts("/}" if replaces else "}", quoted and operator[-1:] in "-=?+")
        replacement = self._parts("}") if replaces and self._skip("/") else ()
        self._close("}", start, "brace")
        if (
            not name
            or (operand and not operator)
            or (prefix and operator)
            or "[" in (head[3] or "")
        ):
            return Unevaluated(start, quoted)
        return Expansion(start, name, quoted, True, prefix, head[3], operator, operand, replacement)

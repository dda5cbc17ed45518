"""Reads the common part of yaql's grammar. Whatever it takes, the library reads the same way."""

import codecs
import re
from typing import Any

from composer.hot.yaql.values import UnsureError

# ("constant", value), ("word", text), ("variable", name), ("pair", key, value), ("group", inner),
# ("call", name, arguments), or ("operator", symbol, operands).
type Term = tuple[Any, ...]

_TOKEN = r"""[ \t\r\n]*(?:
    (?P<variable>\$\w*) | (?P<number>\d+\b(?!\.\d))
    | (?P<call>[a-zA-Z]\w*\() | (?P<word>[a-zA-Z]\w*)
    | (?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`)
    | (?P<symbol>=>|->|!=|>=|<=|=~|[-.+*/<>=()\[\]{},])
)"""
_ESCAPE = r"""\\[\\'"abfnrtv]|(\\[UuxN0-7])"""
_WORDS = {"true": True, "false": False, "null": None}
_COMPARISONS = (">", "<", ">=", "<=", "!=", "=", "in")
_BINDING = {
    ".": 9, "[": 8, "*": 5, "/": 5, "+": 4, "-": 4, **dict.fromkeys(_COMPARISONS, 3),
    "and": 1, "or": 0.5, "->": 0.25,
}  # fmt: skip
_NOT, _SIGN = 2, 7


def parse(expression: str) -> Term:
    reader = _Reader(expression)
    term = reader.term(0)
    reader.expect("end")
    return term


class _Reader:
    def __init__(self, expression: str) -> None:
        self._tokens: list[tuple[str, str]] = []
        pattern, place = re.compile(_TOKEN, re.VERBOSE | re.ASCII), 0
        text = expression.rstrip(" \t\r\n")
        while place < len(text):
            match = pattern.match(text, place)
            if match is None or match.lastgroup is None:
                raise UnsureError
            kind, word = match.lastgroup, match[match.lastgroup]
            is_operator = kind == "symbol" or word in ("and", "or", "not", "in", "mod")
            self._tokens.append((word if is_operator else kind, word))
            place = match.end()
        self._tokens = [("end", ""), *reversed(self._tokens)]

    def expect(self, kind: str) -> None:
        if not self._tokens or self._tokens.pop()[0] != kind:
            raise UnsureError

    def term(self, weakest: float) -> Term:
        left = self._start()
        while _BINDING.get(symbol := self._tokens[-1][0], 0) > weakest:
            self._tokens.pop()
            if symbol == "[":
                left = ("operator", "index", [left, *self._arguments("]")])
            else:
                binding = 0 if symbol == "->" else _BINDING[symbol]
                left = ("operator", symbol, [left, self.term(binding)])
        return left

    def _start(self) -> Term:
        kind, text = self._tokens.pop()
        if kind == "(":
            inner = self.term(0)
            self.expect(")")
            return ("group", inner)
        if kind in ("[", "{"):
            return ("call", kind, self._arguments("]" if kind == "[" else "}"))
        if kind == "call":
            return ("call", text[:-1], self._arguments(")"))
        if kind in ("not", "-"):
            operand = self.term(_NOT if kind == "not" else _SIGN)
            return ("operator", "not" if kind == "not" else "negate", [operand])
        if kind == "word":
            return ("constant", _WORDS[text]) if text in _WORDS else ("word", text)
        if kind == "variable":
            return (kind, text[1:] or "1")
        if kind not in ("number", "text") or (kind == "number" and len(text) > 18):
            raise UnsureError
        return ("constant", int(text) if kind == "number" else _unquoted(text))

    def _arguments(self, closing: str) -> list[Term]:
        arguments: list[Term] = []
        while self._tokens[-1][0] != closing:
            if arguments:
                self.expect(",")
            argument = self.term(0)
            if self._tokens[-1][0] == "=>":
                self._tokens.pop()
                argument = ("pair", argument, self.term(0))
            elif arguments and arguments[-1][0] == "pair":
                raise UnsureError
            arguments.append(argument)
        self._tokens.pop()
        return arguments


def _unquoted(text: str) -> str:
    def decoded(match: re.Match[str]) -> str:
        if match[1]:
            raise UnsureError
        return codecs.decode(match[0], "unicode-escape")

    inside = text[1:-1]
    return inside.replace("\\`", "`") if text[0] == "`" else re.sub(_ESCAPE, decoded, inside)

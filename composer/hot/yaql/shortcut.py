"""Turns an expression into Python functions that work on the input as it is."""

from collections.abc import Callable
from typing import Any

from composer.hot.budget import EvaluationBudget
from composer.hot.failure import RunawayError
from composer.hot.yaql.grammar import Term, parse
from composer.hot.yaql.methods import OPERATORS, SIGNATURES, Methods
from composer.hot.yaql.values import (
    MadeFrozenMap,
    UnsureError,
    View,
    is_collection,
    scalar,
    sure,
)

# Takes `$`, and the other variables by name.
type _Code = Callable[[Any, dict[str, Any]], Any]


class Shortcut:
    def __init__(self, most_items: int, most_bytes: int, budget: EvaluationBudget) -> None:
        self._methods = Methods(most_items, most_bytes, budget)
        # A text up to this long is neither too large for the library nor costly to work on.
        self._longest_plain = min(most_bytes // 10, 500)
        self._terms: dict[str, Term | None] = {}
        self._codes: dict[str, _Code] = {}
        # Parts of the input that hold nothing too long, kept so that their ids stay theirs.
        self._fitting: dict[int, Any] = {}

    def parses(self, expression: str) -> bool:
        if expression not in self._terms:
            self._methods.work(2 * len(expression))
            try:
                self._terms[expression] = parse(expression)
            except UnsureError, IndexError, RecursionError:
                self._terms[expression] = None
        return self._terms[expression] is not None

    def evaluate(self, expression: str, data: Any) -> Any:
        """Raises UnsureError unless the library would give the same."""
        self._methods.work(len(expression) / 10)
        try:
            if expression not in self._codes:
                term = self._terms[expression] if self.parses(expression) else None
                self._codes[expression] = self._code(term) if term else _unsure
            return self._plain(self._codes[expression]({"data": data}, {}))
        except RunawayError:
            raise
        except Exception as error:  # Only the library says whether and how it fails.
            raise UnsureError from error

    def _plain(self, value: Any) -> Any:
        kind = type(value)
        if kind is dict or kind is list:
            self._check_lengths(value)
            return value
        if isinstance(value, dict):
            self._methods.work(len(value) / 4)
            sure(len(value) <= self._methods.most_items)
            plain = self._plain
            return {key: x if type(x) is str else plain(x) for key, x in value.items()}
        if is_collection(value):
            sure(not (isinstance(value, View) and value.is_set))
            return [x if type(x) is str else self._plain(x) for x in self._methods.each(value)]
        return value if isinstance(value, str) else scalar(value)

    def _check_lengths(self, value: Any) -> None:
        if id(value) not in self._fitting:
            if len(value) > self._methods.most_items:
                raise UnsureError
            for part in value.values() if type(value) is dict else value:
                if type(part) is dict or type(part) is list:
                    self._check_lengths(part)
            self._fitting[id(value)] = value

    def _code(self, term: Term) -> _Code:
        kind, value = term[:2]
        if kind in ("constant", "word"):
            return lambda _it, _names: value
        if kind == "variable":
            return self._variable(value)
        if kind == "group":
            return self._code(value)
        if kind == "call":
            return self._call(value, term[2], "function")
        sure(kind == "operator")
        return self._operator(value, term[2])

    def _variable(self, name: str) -> _Code:
        small, longest = self._methods.small, self._longest_plain

        def read(it: Any, names: dict[str, Any]) -> Any:
            value = it if name == "1" else names.get(name)
            return small(value) if type(value) is str and len(value) > longest else value

        return read

    def _operator(self, symbol: str, operands: list[Term]) -> _Code:
        if symbol == "." and operands[1][0] == "call":
            return self._call(operands[1][1], [operands[0], *operands[1][2]], "method")
        if symbol == ".":
            sure(operands[1][0] == "word")
            return self._applied(self._methods.key_of, list(map(self._code, operands)))
        if symbol == "->":
            return self._let(*operands)
        codes = list(map(self._code, operands))
        if symbol == "and":
            return lambda it, names: codes[0](it, names) and codes[1](it, names)
        if symbol == "or":
            return lambda it, names: codes[0](it, names) or codes[1](it, names)
        if symbol in ("=", "!=") and operands[1] == ("constant", None):
            left, wanted = codes[0], symbol == "="
            return lambda it, names: (left(it, names) is None) is wanted
        return self._applied(getattr(self._methods, OPERATORS[symbol]), codes)

    def _let(self, left: Term, right: Term) -> _Code:
        sure(left[:2] == ("call", "let"))
        body, bound = self._code(right), {}
        for kind, key, value in left[2]:
            sure(kind == "pair" and key[0] == "word" and key[1] not in bound)
            bound[key[1]] = self._code(value)

        def run(it: Any, names: dict[str, Any]) -> Any:
            # An iterator with a name could be read from two places.
            values = {name: self._methods.frozen(code(it, names)) for name, code in bound.items()}
            return body(it, {**names, **values})

        return run

    def _call(self, name: str, arguments: list[Term], called_as: str) -> _Code:
        if called_as == "function" and (special := self._special(name, arguments)):
            return special
        signature = SIGNATURES[name]
        sure(signature.called_as in (called_as, "both"))
        codes = []
        for place, argument in enumerate(arguments):
            if argument[0] == "pair":
                sure(place and argument[1] == ("word", signature.keywords[place - 1]))
                argument = argument[2]
            code = self._code(argument)
            codes.append(
                self._as_lambda(code, _size(argument)) if place in signature.lambdas else code
            )
        return self._applied(getattr(self._methods, signature.method), codes)

    def _special(self, name: str, arguments: list[Term]) -> _Code | None:
        """The functions that take pairs, or evaluate only some of their arguments."""
        if name == "coalesce":
            codes = list(map(self._code, arguments))
            return lambda it, names: next(
                (value for code in codes if (value := code(it, names)) is not None), None
            )
        if name not in ("switch", "{", "dict") or any(term[0] != "pair" for term in arguments):
            return None
        pairs = [(self._code(key), self._code(value)) for _, key, value in arguments]
        if name == "switch":
            return lambda it, names: next(
                (value(it, names) for test, value in pairs if test(it, names)), None
            )
        return lambda it, names: MadeFrozenMap(
            (scalar(key(it, names)), value(it, names)) for key, value in pairs
        )

    def _applied(self, method: Callable[..., Any], codes: list[_Code]) -> _Code:
        small, longest = self._methods.small, self._longest_plain
        if len(codes) == 2:
            first, second = codes

            def apply_to_two(it: Any, names: dict[str, Any]) -> Any:
                value = method(first(it, names), second(it, names))
                return small(value) if type(value) is str and len(value) > longest else value

            return apply_to_two

        def apply(it: Any, names: dict[str, Any]) -> Any:
            value = method(*[code(it, names) for code in codes])
            return small(value) if type(value) is str and len(value) > longest else value

        return apply

    def _as_lambda(self, code: _Code, size: int) -> _Code:
        work, steps = self._methods.work, size / 4

        def bind(_it: Any, names: dict[str, Any]) -> Callable[..., Any]:
            def call(it: Any, *second: Any) -> Any:
                work(steps)
                return code(it, {**names, "2": second[0]} if second else names)

            return call

        return bind


def _size(term: Any) -> int:
    """The number of terms in it."""
    if not isinstance(term, (tuple, list)):
        return 0
    return isinstance(term, tuple) + sum(map(_size, term))


def _unsure(_it: Any, _names: dict[str, Any]) -> Any:
    raise UnsureError

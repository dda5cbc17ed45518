"""The conditions and values of an outline: a few forms of Python, with Jinja's meaning.

Importing Jinja and compiling with it would take longer than all else in composing.
"""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

type Variables = Mapping[str, Any]
type Expression = Callable[[Variables], Any]


class Absent:
    """A key that the data lacks. It is false and empty, and nothing can be read from it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def fail(self, *_: Any) -> NoReturn:
        raise LookupError(self.reason)

    __add__ = __radd__ = __call__ = fail

    def __len__(self) -> int:
        return 0

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __str__(self) -> str:
        return ""


METHODS = frozenset(
    {"append", "endswith", "get", "items", "keys", "lower", "pop", "split", "startswith", "update"}
)
FUNCTIONS: Mapping[str, Callable[..., Any]] = {
    "default": lambda value, otherwise: otherwise if isinstance(value, Absent) else value,
    "defined": lambda value: not isinstance(value, Absent),
    "joined": lambda *parts: "".join(map(str, parts)),
    "lower": lambda value: str(value).lower(),
    "mapping": lambda value: isinstance(value, dict),
    "iterated": iter,
    "range": range,
    "replace": lambda value, old, new: str(value).replace(old, new),
}
_OPERATORS: Mapping[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


def parse_expression(text: str) -> Expression:
    return _built(ast.parse(text, mode="eval").body)


def _built(node: ast.expr) -> Expression:
    match node:
        case ast.Constant(value):
            return lambda _: value
        case ast.Name(name):
            absent = Absent(f"'{name}' is undefined")
            return lambda variables: variables.get(name, absent)
        case ast.BoolOp():
            return _short_circuit(node)
        case ast.IfExp():
            test, then, otherwise = map(_built, (node.test, node.body, node.orelse))
            return lambda variables: (then if test(variables) else otherwise)(variables)
    function, operands = _applied(node)
    parts = [_built(operand) for operand in operands]
    return lambda variables: function(*[part(variables) for part in parts])


def _short_circuit(node: ast.BoolOp) -> Expression:
    parts, decisive = [_built(value) for value in node.values], isinstance(node.op, ast.Or)

    def evaluate(variables: Variables) -> Any:
        for part in parts:
            if bool(value := part(variables)) == decisive:
                break
        return value

    return evaluate


def _applied(node: ast.expr) -> tuple[Callable[..., Any], list[ast.expr]]:
    match node:
        case ast.Attribute(owner, name):
            return lambda value: _member(value, name), [owner]
        case ast.Subscript(owner, key):
            return _member, [owner, key]
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name], arguments
        case ast.Call(method, arguments):
            return lambda bound, *values: bound(*values), [method, *arguments]
        case ast.Compare(left, [sign], [right]) | ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)], [left, right]
        case ast.UnaryOp(_, operand):
            return operator.not_, [operand]
        case ast.Dict(keys, values):
            return lambda *all_: dict(zip(all_, all_[len(keys) :])), [*filter(None, keys), *values]
    assert isinstance(node, (ast.List, ast.Tuple))
    kind = list if isinstance(node, ast.List) else tuple
    return lambda *items: kind(items), node.elts


def _member(owner: Any, key: Any) -> Any:
    if isinstance(owner, Absent):
        owner.fail()
    if isinstance(key, str) and key in METHODS and hasattr(owner, key):
        return getattr(owner, key)
    try:
        return owner[key]
    except TypeError, LookupError:
        kind = "None" if owner is None else f"{type(owner).__name__} object"
        if isinstance(key, str):
            return Absent(f"{kind!r} has no attribute {key!r}")
        return Absent(f"{kind} has no element {key!r}")

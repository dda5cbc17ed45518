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
    if isinstance(node, ast.Constant):
        return lambda _: node.value
    if isinstance(node, ast.Name):
        absent = Absent(f"'{node.id}' is undefined")
        return lambda variables: variables.get(node.id, absent)
    if isinstance(node, ast.BoolOp):
        return _short_circuit(node)
    if isinstance(node, ast.IfExp):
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
    if isinstance(node, ast.Attribute):
        return lambda owner: _member(owner, node.attr), [node.value]
    if isinstance(node, ast.Subscript):
        return _member, [node.value, node.slice]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return FUNCTIONS[node.func.id], node.args
    if isinstance(node, ast.Call):
        return lambda method, *arguments: method(*arguments), [node.func, *node.args]
    if isinstance(node, ast.Compare):
        return _OPERATORS[type(node.ops[0])], [node.left, *node.comparators]
    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op)], [node.left, node.right]
    if isinstance(node, ast.UnaryOp):
        return operator.not_, [node.operand]
    if isinstance(node, ast.Dict):
        return lambda *all_: dict(zip(all_, all_[len(node.keys) :])), [
            *filter(None, node.keys),
            *node.values,
        ]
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

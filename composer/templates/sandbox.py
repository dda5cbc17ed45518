"""Jinja for files that we do not trust: they cannot reach Python, and their work is bounded.

Work is counted, not timed, so a file is refused on every machine or on none. Its unit is one
character made or one small step taken.
"""

import functools
import itertools
import os
import re
import traceback
from collections import UserDict
from collections.abc import (
    Callable,
    Collection,
    Iterable,
    Iterator,
    Mapping,
    MappingView,
    MutableMapping,
)
from inspect import isgenerator
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.utils import Namespace

from composer.base.findings import Position
from composer.templates.quick_jinja import LeanGenerator, remember_walk

USUAL_ALLOWANCE = 8_000_000
_MAX_TOKENS = 50_000
# What a loop's turn, a call and an item of a list or map cost.
_STEP = 8
# Filters and tests that do not look inside their value.
_SHALLOW = frozenset(
    {"attr", "count", "d", "default", "first", "last", "length"}
    | {"defined", "iterable", "mapping", "none", "sequence", "undefined"}
)
# Filters and methods whose result can be as large as their value times an argument.
_MULTIPLYING = frozenset(
    {"batch", "center", "indent", "join", "replace", "round", "slice", "tojson", "urlize"}
    | {"expandtabs", "ljust", "rjust", "to_bytes", "translate", "wordwrap", "zfill"}
)
# Filters that compare, or copy, each item for each other one.
_PAIRWISE = frozenset({"difference", "intersect", "sum"})
_PAIRS_A_STEP = 1_000
# Before the name of an include that is not there. Jinja must fail to load it, not to name it.
_NOWHERE = "\0"
_BODIES = (nodes.Template, nodes.For, nodes.Macro, nodes.CallBlock, nodes.Block)
# The width and precision in a `%` format and in a `{}` one. A `*` or `{` takes them from a value.
_WIDTH = re.compile(r"(?:%(?:\([^)]*\))?|:(?:.?[<>=^])?)[-+ #z]*(\d*)[,_]?\.?(\d*)([*{]?)")


class RenderError(Exception):
    """`reason` is Jinja's or Python's own. It names variables and types, and may quote a value."""

    def __init__(self, position: Position, reason: str, *, runaway: bool = False) -> None:
        super().__init__(reason)
        self.position = position
        self.reason = reason
        # Whether it was we who stopped it.
        self.runaway = runaway


class _OverspentError(Exception):
    pass


class _Meter:
    def __init__(self) -> None:
        self.left = 0

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise _OverspentError

    def weigh(self, value: Any) -> int:
        """Spends the value's size as text, in which a shared part counts each time."""
        before = self.left
        pending = [value]
        while pending:
            item = pending.pop()
            if isinstance(item, (str, bytes)):
                self.spend(len(item) + 1)
            elif isinstance(item, int):
                self.spend(item.bit_length() // 3 + 1)
            elif isinstance(item, Namespace):
                pending.append(item._Namespace__attrs)
            elif isinstance(item, (dict, list, tuple, set, range, MappingView)):
                self.spend(_STEP * (len(item) + 1))
                pending += item.items() if isinstance(item, dict) else item  # type: ignore[arg-type]
        return before - self.left

    def weighed(self, value: Any) -> Any:
        self.weigh(value)
        return value

    def searched(self, items: Any) -> Any:
        return items if isinstance(items, dict) else self.weighed(items)

    def turns(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.spend(_STEP)
            yield item

    def before_call(self, name: str, value: Any, arguments: Collection[Any]) -> None:
        size, sizes = self.weigh(value), [self.weigh(argument) for argument in arguments]
        if name in ("format", "format_map") and isinstance(value, str):
            self.before_format(value, arguments, sum(sizes))
        elif name in _PAIRWISE:
            self.spend(size * max([size, *sizes]) // _PAIRS_A_STEP)
        elif name in _MULTIPLYING:
            numbers = (abs(argument) for argument in arguments if isinstance(argument, int))
            self.afford(max(size, 1) * max([1, *sizes, *numbers]))

    def before_format(self, pattern: str, arguments: Iterable[Any], size: int) -> None:
        for field in _WIDTH.finditer(pattern):
            self.spend(sum(int(digits[:12] or 0) for digits in field.group(1, 2)))
            if field[3]:
                self.spend(sum(int(each[:12]) for each in re.findall(r"\d+", str(arguments))))
        self.afford((pattern.count("%") + pattern.count("{")) * size)

    def before_operator(self, operator: str, left: Any, right: Any) -> None:
        sizes = self.weigh(left), self.weigh(right)
        if operator == "%" and isinstance(left, str):
            self.before_format(left, [right], sizes[1])
        elif isinstance(left, int) and isinstance(right, int):
            digits = sizes[0] * abs(right) if operator == "**" else sum(sizes)
            # Long numbers cost the square of their length.
            self.spend(digits * digits // 100)
        elif operator == "*" and isinstance(left, int) != isinstance(right, int):
            self.spend(max(sizes[0] * right if isinstance(right, int) else sizes[1] * left, 0))

    def afford(self, amount: int) -> None:
        if amount > self.left:
            raise _OverspentError


class _MeteredTable(UserDict[str, Callable[..., Any]]):
    """Filters or tests. A file uses few, so each gets its meter when it is first asked for."""

    def __init__(self, meter: _Meter, plain: Mapping[str, Callable[..., Any]]) -> None:
        super().__init__()
        self._meter, self._plain = meter, plain

    def __contains__(self, name: object) -> bool:
        return name in self.data or name in self._plain

    def __missing__(self, name: str) -> Callable[..., Any]:
        function = self._plain[name]
        # Some take the context or the environment first.
        start = int(hasattr(function, "jinja_pass_arg"))

        @functools.wraps(function)
        def metered(*args: Any, **kwargs: Any) -> Any:
            # What a filter such as map yields is weighed only once it is a list.
            given = [list(self._meter.turns(a)) if isgenerator(a) else a for a in args]
            self._meter.before_call(name, given[start], [*given[start + 1 :], *kwargs.values()])
            return function(*given, **kwargs)

        self[name] = function if name in _SHALLOW else metered
        return self[name]


class _MeteredEnvironment(SandboxedEnvironment):
    intercepted_binops = frozenset({"+", "*", "**", "%", "//"})
    code_generator_class = LeanGenerator
    meter: _Meter
    find: Callable[[str], str]

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        method = getattr(function, "__wrapped__", function)
        name, owner = getattr(method, "__name__", ""), getattr(method, "__self__", None)
        self.meter.spend(_STEP)
        # Jinja passes the variables of the loop or block along with each call.
        named = (value for key, value in kwargs.items() if key not in ("_loop_vars", "_block_vars"))
        self.meter.before_call(name, None if name == "get" else owner, [*args, *named])
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        self.meter.before_operator(operator, left, right)
        return super().call_binop(context, operator, left, right)

    def join_path(self, template: str, parent: str) -> str:
        return self.find(template)


class Sandbox(jinja2.BaseLoader):
    """Renders files by their paths under `root`. `read` gives a file's text, or None.

    `options` are those of `jinja2.Environment`, such as `undefined` and `trim_blocks`. Give
    global functions among the variables.
    """

    def __init__(
        self,
        root: str,
        read: Callable[[str], str | None],
        *,
        filters: Mapping[str, Callable[..., Any]] | None = None,
        tests: Mapping[str, Callable[..., Any]] | None = None,
        finalize: Callable[[Any], Any] = lambda value: value,
        **options: Any,
    ) -> None:
        self._root, self._read = root, read
        self._folder = ""
        self._files: set[str] = set()
        meter = self._meter = _Meter()
        # Jinja works out constants while compiling, but not with what takes the context.
        weighed = jinja2.pass_context(lambda _, value: meter.weighed(value))
        shown = jinja2.pass_context(lambda _, value: finalize(meter.weighed(value)))
        jinja = _MeteredEnvironment(loader=self, optimized=False, finalize=shown, **options)
        jinja.meter, jinja.find = meter, self._find
        jinja.filters = _MeteredTable(meter, {**jinja.filters, **(filters or {})})  # type: ignore[assignment]
        jinja.tests = _MeteredTable(meter, {**jinja.tests, **(tests or {})})  # type: ignore[assignment, dict-item]
        jinja.filters["_weighed"] = weighed
        jinja.filters["_spend"] = jinja2.pass_context(lambda _, amount: meter.spend(amount))
        jinja.filters["_turns"] = jinja2.pass_context(lambda _, items: meter.turns(items))
        jinja.filters["_searched"] = jinja2.pass_context(lambda _, items: meter.searched(items))
        del jinja.globals["lipsum"]
        self._jinja = jinja

    def render(
        self, path: str, variables: Mapping[str, Any], allowance: int = USUAL_ALLOWANCE
    ) -> str:
        """Includes are looked for beside `path`, then under the root. Raises RenderError."""
        self._folder, self._meter.left = os.path.dirname(path), allowance
        try:
            return self._jinja.get_template(path).render(variables)
        except (_OverspentError, RecursionError, OverflowError) as error:
            reason = "it loops too often, or makes too much text"
            raise RenderError(self._place(error, path), reason, runaway=True) from None
        except jinja2.TemplateNotFound as error:
            reason = f"there is no {str(error.name).removeprefix(_NOWHERE)}"
            raise RenderError(self._place(error, path), reason) from None
        except Exception as error:  # A template's expressions can raise anything.
            reason = str(getattr(error, "message", error)).rstrip(".")
            raise RenderError(self._place(error, path), reason) from None

    @property
    def unspent(self) -> int:
        """What the last rendering left of its allowance."""
        return max(self._meter.left, 0)

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,  # noqa: A002
    ) -> jinja2.Template:
        source = None if name.startswith(_NOWHERE) else self._read(name)
        if source is None:
            raise jinja2.TemplateNotFound(name)
        file = os.path.join(self._root, name)
        self._files.add(file)
        if len(source) > _MAX_TOKENS:
            tokens = environment.lex(source, name, file)
            if next(itertools.islice(tokens, _MAX_TOKENS, None), None):
                raise _OverspentError
        parsed = environment.parse(source, name, file)
        every_node: list[nodes.Node] = []
        _add_meter(parsed, every_node)
        remember_walk(parsed, every_node)
        code = environment.compile(parsed, name, file)
        return environment.template_class.from_code(environment, code, globals or {})

    def _find(self, name: str) -> str:
        # Jinja's own loaders do not follow `..`, and read an absolute path as a relative one.
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if ".." not in parts:
            for folder in (self._folder, ""):
                if self._read(path := os.path.join(folder, *parts)) is not None:
                    return path
        return _NOWHERE + name

    def _place(self, error: BaseException, path: str) -> Position:
        frames = traceback.extract_tb(error.__traceback__)
        places = [Position(f.filename, f.lineno or 1) for f in frames if f.filename in self._files]
        return places[-1] if places else Position(os.path.join(self._root, path))


def _add_meter(node: nodes.Node, walked: list[nodes.Node]) -> int:
    """Makes each body pay as it starts. Gives what the node adds to the cost of its own."""
    walked.append(node)
    cost = sum([_add_meter(child, walked) for child in node.iter_child_nodes()])
    if isinstance(node, nodes.TemplateData):
        return len(node.data)
    if isinstance(node, nodes.For):
        node.iter = _filtered(node.iter, "_turns")
    elif isinstance(node, nodes.Concat):
        node.nodes = [_filtered(part, "_weighed") for part in node.nodes]
    elif isinstance(node, nodes.Operand) and node.op in ("in", "notin"):
        node.expr = _filtered(node.expr, "_searched")
    elif isinstance(node, (nodes.Compare, nodes.Operand)):
        node.expr = _filtered(node.expr, "_weighed")
    elif isinstance(node, nodes.Tuple) and node.ctx == "load":
        # Hashing a tuple walks all of it.
        node.items = [_filtered(item, "_weighed") for item in node.items]
    elif isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice):
        node.node = _filtered(node.node, "_weighed")
    if isinstance(node, _BODIES):
        amount = nodes.Const(cost + _STEP, lineno=node.lineno)
        node.body.insert(0, nodes.ExprStmt(_filtered(amount, "_spend"), lineno=node.lineno))
        return _STEP
    return cost + 1


def _filtered(value: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(value, name, [], [], None, None, lineno=value.lineno)

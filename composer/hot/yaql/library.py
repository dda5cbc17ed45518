"""The yaql library as Heat sets it up, with a bound on its work and errors that quote no value."""

import re
import string
from typing import Any

import yaql
from yaql.language import contexts, conventions, exceptions, specs, yaqltypes

from composer.hot.budget import EvaluationBudget, afford
from composer.hot.failure import MisuseError, RunawayError
from composer.hot.yaql.meter import STEPS_PER_CALL, Meter

_STEPS_PER_CHARACTER = 10


class _Formatter(string.Formatter):
    """Python's own lets a field reach any attribute, which is why yaql 3 dropped format()."""

    def __init__(self) -> None:
        self._made = 0

    def format_field(self, value: Any, format_spec: str) -> Any:
        afford(sum(int(width[:12]) for width in re.findall(r"[1-9]\d*", format_spec)))
        text = super().format_field(value, format_spec)
        self._made += len(text)
        afford(self._made)
        return text

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        if "." in field_name:
            raise KeyError(field_name)
        return super().get_field(field_name, args, kwargs)


def _format(text_: str, *args: Any, **kwargs: Any) -> str:
    return _Formatter().vformat(text_, args, kwargs)


class Library:
    def __init__(self, most_items: int, most_bytes: int, budget: EvaluationBudget) -> None:
        self._budget = budget
        self._limits = most_items, most_bytes
        options = {"yaql.limitIterators": most_items, "yaql.memoryQuota": most_bytes}
        self._engine = yaql.YaqlFactory().create(options)
        self._statements: dict[str, Any] = {}
        meter = self._meter = Meter(budget)

        class CountingContext(contexts.Context):  # type: ignore[misc]
            def collect_functions(self, *args: Any, **kwargs: Any) -> Any:
                meter.count(STEPS_PER_CALL)
                return super().collect_functions(*args, **kwargs)

            def create_child_context(self) -> Any:
                # A lambda gets one at each call, even if it calls no function.
                meter.count(STEPS_PER_CALL / 10)
                return super().create_child_context()

            @staticmethod
            def _import_function_definition(definition: Any) -> Any:
                definition = definition.clone()
                definition.payload = meter.metered(definition.name, definition.payload)
                return definition

        start = CountingContext(convention=conventions.CamelCaseConvention())
        self._context = yaql.create_context(context=start).create_child_context()
        # Every undercloud's yaql has it, and Train's templates use it.
        self._context.register_function(
            specs.parameter("text_", yaqltypes.String())(
                lambda text_, *a, **k: _format(text_, *a, **k)
            ),
            name="format",
            method=True,
            exclusive=True,
        )

    def parse(self, expression: str) -> Any:
        if expression not in self._statements:
            self._budget.work(_STEPS_PER_CHARACTER * len(expression))
            try:
                self._statements[expression] = self._engine(expression)
            except (exceptions.YaqlException, ValueError) as error:
                position = getattr(error, "position", None)
                where = "its end" if position is None else f"character {position + 1}"
                message = f"yaql cannot read this expression, at {where}."
                raise MisuseError(message, "Correct it.", "form") from None
        return self._statements[expression]

    def evaluate(self, expression: str, data: Any) -> Any:
        statement = self.parse(expression)
        self._meter.start_expression()
        # The library copies all its input.
        self._budget.work(self._budget.items_in(data) / 2)
        try:
            result = statement.evaluate({"data": data}, self._context.create_child_context())
            result = _as_json(result)
            self._budget.work(3 * self._budget.items_in(result))
        except RunawayError, RecursionError, MemoryError:
            raise
        except Exception as error:  # An expression can raise anything.
            raise MisuseError(f"The yaql expression {self._cause(error, expression)}.") from None
        return result

    def _cause(self, error: Exception, expression: str) -> str:
        """The library's own words may quote the data."""
        if isinstance(error, exceptions.CollectionTooLargeException):
            return f"passes the undercloud's limit of {self._limits[0]:,} items"
        if isinstance(error, exceptions.MemoryQuotaExceededException):
            return f"passes the undercloud's limit of {self._limits[1]:,} bytes"
        if isinstance(error, KeyError) and error.args and str(error.args[0]) in expression:
            return f"asks for {error.args[0]}, which its data lacks"
        if isinstance(error, (LookupError, StopIteration)):
            return "asks for an item that its data lacks"
        if isinstance(error, exceptions.ResolutionError):
            name = str(error).split('"')[1]
            if isinstance(error, exceptions.NoFunctionRegisteredException) and name[0] == "#":
                return f"asks for {name.rpartition('#')[2]} of something that is no map"
            name = name.removeprefix("#operator_").removeprefix("#")
            unknown = (
                exceptions.NoFunctionRegisteredException,
                exceptions.NoMethodRegisteredException,
            )
            if isinstance(error, unknown):
                return f"calls {name}, which yaql does not have"
            return f"applies {name} to a value of the wrong kind"
        if isinstance(error, TypeError) and "mergeWith" in expression:
            return "cannot merge a map or a list with another kind of value under the same key"
        return f"fails on its data with a {type(error).__name__}"


def _as_json(value: Any) -> Any:
    """Heat stores a set as a list, in no fixed order."""
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, (list, set)):
        items = [_as_json(item) for item in value]
        return items if isinstance(value, list) else sorted(items, key=repr)
    return value if value is None or isinstance(value, (str, int, float)) else str(value)

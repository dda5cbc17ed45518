"""Heat's yaql function.

The library decides every result. It is slow to start and copies all its input at each call, so
the expressions that templates are made of take a shortcut, which gives up wherever it might differ.
"""

import contextlib
import functools
from typing import Any

from composer.base.unknown import Undecided, holds_unknown
from composer.hot.budget import EvaluationBudget
from composer.hot.failure import MisuseError, NotDecidedError
from composer.hot.yaql.shortcut import Shortcut
from composer.hot.yaql.values import UnsureError
from composer.templates.releases.heat import HeatFacts
lazy from composer.hot.yaql.library import Library


class Yaql:
    def __init__(self, limits: HeatFacts, budget: EvaluationBudget) -> None:
        self._limits = limits
        self._budget = budget
        self._shortcut = Shortcut(limits.yaql_items, limits.yaql_bytes, budget)
        # By the expression and the identity of the data's parts, which the entry keeps alive.
        self._results: dict[Any, tuple[Any, Any]] = {}

    def check(self, expression: str) -> None:
        """Raises MisuseError if it is not yaql."""
        if not self._shortcut.parses(expression):
            self._library.parse(expression)

    def evaluate(self, expression: str, data: Any, *, wary: bool) -> Any:
        """`wary` is for the user's templates, whose data may be of any size and kind."""
        if wary:
            self._budget.spend(self._budget.size_of(data))
        _raise_if_undecided(data, deep=wary)
        key = (expression, _identity(data))
        if key not in self._results:
            self._results[key] = self._evaluate(expression, data), data
        return self._results[key][0]

    def _evaluate(self, expression: str, data: Any) -> Any:
        with contextlib.suppress(UnsureError):
            return self._shortcut.evaluate(expression, data)
        try:
            return self._library.evaluate(expression, data)
        except MisuseError as error:
            if error.kind == "value":
                _raise_if_undecided(data, deep=True)
                # The expression may have looked for something in text that is not known yet.
                if isinstance(data, str) and holds_unknown(data):
                    raise NotDecidedError(Undecided(data)) from None
            raise

    @functools.cached_property
    def _library(self) -> Library:
        return Library(self._limits.yaql_items, self._limits.yaql_bytes, self._budget)


def _identity(data: Any) -> Any:
    if type(data) is dict:
        return (dict, *data, *map(_own_identity, data.values()))
    return (list, *map(_own_identity, data)) if type(data) is list else _own_identity(data)


def _own_identity(value: Any) -> Any:
    return value if type(value) is str else id(value)


def _raise_if_undecided(data: Any, *, deep: bool) -> None:
    """Unless `deep`, it looks only where stock expressions do: at the data's lists and values."""
    if type(data) is Undecided:
        raise NotDecidedError(data)
    if isinstance(data, (dict, list)):
        for part in data.values() if type(data) is dict else data:
            if deep or type(part) is Undecided or (type(part) is list and type(data) is dict):
                _raise_if_undecided(part, deep=deep)

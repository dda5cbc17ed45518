"""Counts the work of the yaql library, in which one call could take any time or memory."""

import functools
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Set
from typing import Any

from composer.base import patterns
from composer.hot.budget import ITEM, STEPS_PER_PATTERN_STEP, EvaluationBudget, afford
from composer.hot.failure import RunawayError

MOST_BITS = 10_000
# The library looks through every function of a name for one that takes the arguments.
STEPS_PER_CALL = 80
_BYTES_READ_A_STEP = 2_000
_BYTES_WALKED_A_STEP = 100
# A number among their arguments sets how much these make.
_BY_NUMBER = ("pow_", "shift_bits_left", "round_", "list_by_int", "int_by_list")
# These only pick a part of what they are given.
_SHALLOW = ("#get_context_data", "#operator_.", "#operator_?.", "#indexer", "get", "containsKey")


class Meter:
    def __init__(self, budget: EvaluationBudget) -> None:
        self.count = budget.work
        # Holding the value keeps its id from being used again.
        self._sizes: dict[int, tuple[int, Any]] = {}

    def start_expression(self) -> None:
        self.count(STEPS_PER_CALL)
        self._sizes.clear()

    def metered(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """`function` is what the library calls `name`."""
        if name in _SHALLOW:
            return function
        before = {
            "strings": self._before_text,
            "regex": self._before_pattern,
        }.get(function.__module__.rpartition(".")[2])
        if function.__name__ in _BY_NUMBER:
            before = self._before_number

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            self.count(sum(map(self._size, (*args, *kwargs.values()))) / _BYTES_READ_A_STEP)
            if before:
                given = _signature(function).bind(*args, **kwargs)
                before(function.__name__, given.arguments)
                args, kwargs = given.args, given.kwargs
            result = function(*args, **kwargs)
            if isinstance(result, Iterator) and iter(result) is result:
                return self._walk(result)
            afford(self._size(result))
            return result

        return call

    def _before_number(self, name: str, given: dict[str, Any]) -> None:
        match name, given:
            case "pow_", {"a": int(base), "b": int(power)} if given.get("c") is None:
                _afford_bits((abs(base).bit_length() - 1) * power if base else 0)
            case "pow_", {"b": int(power), "c": int(modulus)}:
                self.count(power.bit_length() * modulus.bit_length() ** 2 // 10**5)
            case "shift_bits_left", {"bits_number": bits}:
                _afford_bits(bits)
            case "round_", {"number": int(), "ndigits": digits}:
                _afford_bits(-3 * digits)
            case _, {"left": int(times), "right": items} | {"left": items, "right": int(times)}:
                afford(times * len(items) * ITEM)

    def _before_text(self, name: str, given: dict[str, Any]) -> None:
        match name, given:
            case "replace", {"string": text, "old": old, "new": new}:
                afford(text.count(old) * len(new))
            case "replace_with_dict", {"string": text, "replacements": pairs}:
                for pair in pairs.items():
                    old, new = map(given["str_func"], pair)
                    self.count(len(text) / _BYTES_READ_A_STEP)
                    afford(len(text) + text.count(old) * len(new))
                    text = text.replace(old, new, given.get("count", -1))
            case "join" | "join_", {"separator": separator, "sequence": items}:
                given["sequence"] = list(items)
                afford(len(separator) * len(given["sequence"]))

    def _before_pattern(self, name: str, given: dict[str, Any]) -> None:
        if "string" not in given or name == "escape_regex":
            return
        pattern, text = re.compile(given.get("regexp", given.get("pattern", ""))), given["string"]
        self._try(pattern, text, once="matches" in name or name == "search")
        if isinstance(new := given.get("repl"), str):
            found = sum(1 for _ in pattern.finditer(text))
            afford(found * len(new) + new.count("\\") * len(text))

    def _try(self, pattern: re.Pattern[str], text: str, *, once: bool) -> None:
        try:
            self.count(patterns.steps_to_scan(pattern, text, once=once) * STEPS_PER_PATTERN_STEP)
        except patterns.TooSlowError:
            most = patterns.MOST_STEPS
            raise RunawayError(f"A regular expression takes more than {most:,} steps.") from None

    def _walk(self, items: Iterator[Any]) -> Iterator[Any]:
        for item in items:
            self.count(1 + self._size(item) / _BYTES_WALKED_A_STEP)
            yield item

    def _size(self, value: Any) -> int:
        """With each part counted as often as it is held, but visited once."""
        if isinstance(value, str):
            return ITEM + len(value)
        if isinstance(value, int):
            _afford_bits(value.bit_length())
        if not isinstance(value, (Mapping, list, tuple, Set)):
            return ITEM
        if id(value) not in self._sizes:
            parts = [*value, *value.values()] if isinstance(value, Mapping) else value
            self.count(len(parts))
            self._sizes[id(value)] = ITEM + sum(map(self._size, parts)), value
        return self._sizes[id(value)][0]


_signature = functools.cache(inspect.signature)


def _afford_bits(bits: int) -> None:
    if bits > MOST_BITS:
        raise RunawayError(f"A number grows past {MOST_BITS:,} bits here.")

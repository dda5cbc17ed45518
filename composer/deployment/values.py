"""Whether Heat takes a value for a parameter: its coercions and its constraints."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from composer.base import patterns
from composer.base.files import INPUT_LIMIT
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.scalars import FALSE_WORDS, TRUE_WORDS
from composer.base.wording import listed
from composer.templates.template import Parameter

TYPES = ("string", "number", "boolean", "json", "comma_delimited_list")
# For all the patterns of one deployment together.
MOST_PATTERN_STEPS = 1_500_000

# Gives the steps that a pattern takes on a text, and raises if they cannot be afforded.
type _Meter = Callable[[str, str], int]

_WANTED = {
    "number": "a number",
    "boolean": "true or false",
    "json": "a map, a list or JSON text",
    "comma_delimited_list": "a list, or text with commas",
}


class Refusal(Record):
    # What the value "must be".
    wanted: str
    choices: tuple[str, ...] = ()
    # Whether the value would do as text.
    needs_quotes: bool = False


def coerced(kind: str, value: Any) -> Any:
    """What `get_param` gives for `value`. Raises ValueError where Heat refuses it."""
    if kind == "number":
        return _number(value)
    if kind == "boolean":
        word = str(value).strip().lower()
        if word not in (*TRUE_WORDS, *FALSE_WORDS):
            raise ValueError(kind)
        return word in TRUE_WORDS
    if kind == "json":
        try:
            return json.loads(value) if isinstance(value, str) and value else value
        except RecursionError:
            raise ValueError(kind) from None
    if kind == "comma_delimited_list":
        if isinstance(value, list):
            return [str(item) for item in value]
        if not isinstance(value, str):
            raise ValueError(kind)
        return value.split(",") if value else []
    return str(value)


class ValueJudge:
    """Tests the values of one deployment, whose patterns share one allowance of steps."""

    def __init__(self) -> None:
        self._steps: dict[tuple[str, str], int] = {}
        self._taken = 0

    def refusal(
        self, name: str, parameter: Parameter, value: Any, locate: Callable[[], Position]
    ) -> Refusal | None:
        """Raises InputError at a pattern that is left untried, so that it does not pass."""

        def meter(pattern: str, text: str) -> int:
            if (pattern, text) not in self._steps:
                if self._taken > MOST_PATTERN_STEPS:
                    message = (
                        f"The templates' patterns take more than {MOST_PATTERN_STEPS:,} steps, "
                        f"so {name} and later values were not tested."
                    )
                    fix = "Simplify each allowed_pattern that repeats a repetition, as (a*)* does."
                    raise INPUT_LIMIT.refusal(locate(), name, message, fix)
                self._steps[pattern, text] = patterns.steps_to_match(pattern, text)
                self._taken += self._steps[pattern, text]
            return self._steps[pattern, text]

        return refusal(parameter, value, meter)


def refusal(parameter: Parameter, value: Any, meter: _Meter | None = None) -> Refusal | None:
    """Why Heat refuses `value`, if it does. Custom constraints need a cloud, and pass."""
    kind = parameter.type
    try:
        parsed = coerced(kind, value)
    except ValueError:
        scalar = not isinstance(value, (dict, list))
        return Refusal(_WANTED[kind], needs_quotes=scalar and kind == "comma_delimited_list")
    # Heat tests the constraints of the other types on the value as it was written.
    tested = parsed if kind in ("json", "comma_delimited_list") else value
    for constraint in parameter.constraints:
        for name, limit in constraint.items():
            if wanted := _unmet(name, limit, kind, tested, meter):
                choices = tuple(map(str, limit)) if name == "allowed_values" else ()
                unquoted = kind == "string" and isinstance(tested, (int, float))
                quotable = unquoted and not _unmet(name, limit, kind, str(tested), meter)
                return Refusal(wanted, choices, quotable)
    return None


def _number(value: Any) -> float:
    if isinstance(value, (int, float)):
        return value
    if not isinstance(value, str):
        raise ValueError("number")
    try:
        return int(value)
    except ValueError:
        return float(value)


def _unmet(name: str, limit: Any, kind: str, value: Any, meter: _Meter | None) -> str | None:
    """What the constraint asks for, if `value` fails it. A malformed constraint asks nothing."""
    if name == "allowed_values" and isinstance(limit, list):
        words = (json.dumps(choice, default=str) for choice in limit)
        return None if _is_allowed(limit, kind, value) else listed(words, "or")
    if name == "allowed_pattern" and isinstance(limit, str):
        return _unmet_pattern(limit, value, meter)
    if not isinstance(limit, dict):
        return None
    bounds = {key: bound for key, bound in limit.items() if isinstance(bound, (int, float))}
    if name == "length":
        fits = isinstance(value, (str, list, dict)) and _within(len(value), bounds)
        unit = "characters" if kind == "string" else "items"
        return None if fits else f"{_span(bounds)} {unit} long"
    if name == "range" and kind == "number":
        return None if _within(_number(value), bounds) else _span(bounds)
    if name == "modulo" and kind == "number" and bounds.get("step"):
        step, offset = bounds["step"], bounds.get("offset", 0)
        return None if _number(value) % step == offset else f"a multiple of {step}, plus {offset}"
    return None


def _is_allowed(choices: list[Any], kind: str, value: Any) -> bool:
    if isinstance(value, list):
        return all(item in choices for item in value)
    try:
        return coerced(kind, value) in [coerced(kind, choice) for choice in choices]
    except ValueError:
        return False


def _unmet_pattern(pattern: str, value: Any, meter: _Meter | None) -> str | None:
    wanted = f"text that matches {pattern.strip()}"
    if not isinstance(value, str):
        return wanted
    if (steps := (meter or patterns.steps_to_match)(pattern, value)) > patterns.MOST_STEPS:
        return f"{wanted} within {patterns.MOST_STEPS:,} steps"
    if not steps:
        return None
    match = patterns.compiled(pattern).match(value)
    # Not fullmatch, which would go back to try other alternatives.
    return None if match and match.end() == len(value) else wanted


def _within(number: float, bounds: Mapping[str, float]) -> bool:
    return not (number < bounds.get("min", number) or number > bounds.get("max", number))


def _span(bounds: Mapping[str, float]) -> str:
    low, high = bounds.get("min"), bounds.get("max")
    if low is None or high is None:
        return f"at most {high}" if low is None else f"at least {low}"
    return f"exactly {low}" if low == high else f"from {low} to {high}"

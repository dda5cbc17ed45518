"""What Heat makes of a resource's properties."""

from collections.abc import Mapping
from typing import Any

from composer.base.secrets import MASK, screen
from composer.base.unknown import OPEN, Undecided, holds_unknown
from composer.base.wording import did_you_mean, listed
from composer.deployment.heat_types import Property
from composer.deployment.values import coerced, refusal
from composer.hot.budget import STEPS_PER_PATTERN_STEP, EvaluationBudget
from composer.hot.failure import MisuseError, refuse
from composer.hot.template import HotTemplate
lazy from composer.base import patterns

_EMPTY: Mapping[str, Any] = {
    "string": "",
    "number": 0,
    "integer": 0,
    "boolean": False,
    "json": {},
    "comma_delimited_list": [],
}
_PLAIN: Mapping[str, tuple[Any, str]] = {
    "json": (dict, "a map"),
    "comma_delimited_list": (list, "a list"),
    "any": (object, ""),
}


def shown_key(key: object) -> str:
    """A key among the user's values may be the tail of a password that a comma cut."""
    return str(key) if screen().is_plain_key(key) else MASK


def converted(kind: str, value: Any, subject: str) -> Any:
    """Stricter than for a parameter: a map is never made text, nor text a list."""
    if value is None or type(value) is Undecided:
        return _EMPTY.get(kind) if value is None else value
    if kind in _PLAIN:
        return (
            value if isinstance(value, _PLAIN[kind][0]) else refuse(subject, _PLAIN[kind][1], value)
        )
    if kind == "string":
        return str(value) if isinstance(value, (str, int)) else refuse(subject, "text", value)
    if isinstance(value, str) and OPEN in value:
        return Undecided(value)
    if kind == "boolean":
        word = str(value).lower()
        return (
            word == "true" if word in ("true", "false") else refuse(subject, "true or false", value)
        )
    try:
        return int(value) if kind == "integer" else coerced(kind, value)
    except TypeError, ValueError, OverflowError:
        refuse(subject, "a whole number" if kind == "integer" else "a number", value)


def checked(schema: Mapping[str, Property], given: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """The properties of one of Heat's own types, or the keys of a map among them."""
    for name in given:
        if name not in schema:
            fix = did_you_mean(str(name), schema, f"It takes {listed(schema)}.")
            raise MisuseError(f"{owner} takes no {shown_key(name)}.", fix)
    for name, wanted in schema.items():
        if wanted.required and name not in given:
            raise MisuseError(f"{owner} lacks the property {name}.", "Add it.")
    result = {}
    for name, value in given.items():
        try:
            result[name] = checked_value(schema[name], value, f"{owner}.{name}")
        except MisuseError as error:
            error.inside = (name,)
            raise
    return result


def checked_value(wanted: Property, given: Any, subject: str) -> Any:
    value = converted(wanted.kind, given, subject)
    if given is None or type(value) is Undecided:
        return given
    if wanted.choices and value not in wanted.choices and not holds_unknown(value):
        raise MisuseError(f"{subject} must be {listed(wanted.choices, 'or')}.")
    if wanted.least is not None and value < wanted.least:
        raise MisuseError(f"{subject} must be at least {wanted.least}.")
    if wanted.keys:
        return checked(wanted.keys, value, subject)
    if wanted.items:
        return [checked_value(wanted.items, x, f"{subject}[{i}]") for i, x in enumerate(value)]
    return value


def passed(template: HotTemplate, name: str, value: Any, budget: EvaluationBudget) -> Any:
    """What a nested template's parameter becomes when it is given as a property."""
    kind, _, constraints = template.parameters[name]
    subject = f"The property {name}"
    if type(value) is Undecided:
        return value
    if kind == "comma_delimited_list":
        value = _through_commas(value, subject)
    elif kind != "json" or not isinstance(value, (str, list)):
        value = converted(kind, value, subject)
    if constraints or (kind == "json" and isinstance(value, str)):
        return parameter_value(template, name, value, subject, budget)
    return value


def parameter_value(
    template: HotTemplate, name: str, value: Any, subject: str, budget: EvaluationBudget
) -> Any:
    kind, _, constraints = template.parameters[name]
    if isinstance(value, str) and OPEN in value:
        return value if kind == "string" else _unknown_as(kind, value)
    try:
        if not constraints or holds_unknown(value):
            return coerced(kind, value)
    except ValueError:
        pass

    def meter(pattern: str, text: str) -> int:
        steps = patterns.steps_to_match(pattern, text)
        budget.work(STEPS_PER_PATTERN_STEP * steps)
        return steps

    if why := refusal(template.declared(name), value, meter):
        raise MisuseError(f"{subject} must be {why.wanted}.")
    return coerced(kind, value)


def _unknown_as(kind: str, text: str) -> Any:
    try:
        return text if type(text) is Undecided else coerced(kind, text)
    except ValueError:
        return Undecided(text)


def _through_commas(value: Any, subject: str) -> list[str]:
    """Heat hands a list on as one text with commas, and splits it again."""
    if not isinstance(value, str):
        items = converted("comma_delimited_list", value, subject)
        wanted = dict if items and type(items[0]) is dict else (str, type(None))
        for item in items:
            if not isinstance(item, wanted):
                refuse(f"Each item of {subject[0].lower()}{subject[1:]}", "text", item)
        if wanted is dict:
            items = [
                f".member.{i}.{k}={v}" for i, item in enumerate(items) for k, v in item.items()
            ]
        value = ",".join(item or "" for item in items)
    return value.split(",") if value else []

"""The functions whose result depends on nothing but their argument."""

import functools
import itertools
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any
lazy import hashlib
lazy from urllib import parse

from composer.base.unknown import CLOSE, OPEN, Undecided, unknown
from composer.base.wording import listed
from composer.hot import versions
from composer.hot.budget import ITEM, EvaluationBudget
from composer.hot.failure import MisuseError, NotDecidedError, decided, refuse

# Takes the evaluated argument, the date of the template's version, and the budget.
type Function = Callable[[Any, str, EvaluationBudget], Any]

_SEARCHED_A_STEP = 500
_UNKNOWN = f"({OPEN}[^{CLOSE}]*{CLOSE})"


def _as_map(value: Any, subject: str) -> dict[Any, Any]:
    if type(value) is dict:
        return value
    return {} if value is None else refuse(subject, "a map", value)


def _as_json(value: Any) -> str:
    """Escaped as Heat does it, but with the marks of unknowns left as they are."""
    try:
        text = json.dumps(value, sort_keys=True)
    except TypeError:
        raise MisuseError("A map whose keys are not all text cannot be made JSON text.") from None
    return text.replace("\\ufffe", OPEN).replace("\\uffff", CLOSE)


def list_join(argument: list[Any], date: str, budget: EvaluationBudget) -> str:
    separator, *lists = argument
    with_json = date >= versions.JSON_IN_TEXT
    items = []
    for part in lists:
        if type(part) is list:
            items += part
        elif part or not (with_json or part is None):
            refuse("What list_join joins", "a list", part)
    if not isinstance(separator, str):
        refuse("The separator of list_join", "text", separator)
    for index, item in enumerate(items):
        if item is None:
            items[index] = ""
        elif with_json and isinstance(item, (dict, list)):
            items[index] = _as_json(item)
        elif not isinstance(item, str):
            refuse("An item of list_join", "text", item)
    budget.spend(sum(map(len, items)) + len(separator) * len(items))
    return separator.join(items)


def str_replace(
    argument: Mapping[str, Any], date: str, budget: EvaluationBudget, name: str = "str_replace"
) -> str:
    template, params = decided(argument["template"]), argument["params"]
    if not isinstance(template, str):
        refuse(f"The template of {name}", "text", template)
    if type(params) is not dict:
        refuse(f"The params of {name}", "a map", params)
    if not all(key and isinstance(key, str) for key in params):
        raise MisuseError(f"A key among the params of {name} is empty, or is not text.")
    # What stands at the odd places is final.
    pieces = re.split(_UNKNOWN, template) if OPEN in template else [template]
    budget.work(len(template) * len(params) / _SEARCHED_A_STEP)
    unused = []
    for key in sorted(sorted(params), key=len, reverse=True):
        value, before = params[key], len(pieces)
        text = value if type(value) is str and value else _replacement(key, value, date, name)
        if key in template:
            budget.work(len(pieces) / 4)
            pieces = _cut(pieces, key, text)
        if len(pieces) == before:
            unused.append(key)
    if unused and name != "str_replace":
        raise MisuseError(f"The template of {name} does not hold {listed(unused)}.")
    budget.spend(sum(map(len, pieces)))
    return "".join(pieces)


def _replacement(key: str, value: Any, date: str, name: str) -> str:
    if name == "str_replace_vstrict" and value in (None, "", [], {}):
        raise MisuseError(f"{name} takes no empty value, but {key} has one.")
    if not isinstance(value, (dict, list)):
        return "" if value is None else str(value)
    if date < versions.JSON_IN_TEXT:
        refuse(f"In this template's version, the value of {key}", "text or a number", value)
    return _as_json(value)


def _cut(pieces: list[str], key: str, text: str) -> list[str]:
    result = []
    for index, piece in enumerate(pieces):
        if index % 2 or key not in piece:
            result.append(piece)
        else:
            parts = piece.split(key)
            joined = [text] * (2 * len(parts) - 1)
            joined[::2] = parts
            result += joined
    return result


def map_merge(argument: Any, _date: str, budget: EvaluationBudget) -> dict[Any, Any]:
    if type(argument) is not list and argument != "":
        refuse("The argument of map_merge", "a list of maps", argument)
    merged: dict[Any, Any] = {}
    for part in argument:
        merged.update(part if type(part) is dict else _as_map(part, "What map_merge merges"))
    budget.spend(len(merged) * ITEM)
    return merged


def map_replace(argument: Any, _date: str, _budget: EvaluationBudget) -> dict[Any, Any]:
    if type(decided(argument)) is not list or len(argument) != 2:
        raise MisuseError("map_replace takes a list of a map and its replacements.")
    source = _as_map(argument[0], "What map_replace changes")
    replacements = _as_map(argument[1], "The second argument of map_replace")
    if not replacements.keys() <= {"keys", "values"}:
        raise MisuseError("The replacements of map_replace may have only keys and values.")
    keys = _as_map(replacements.get("keys"), "The keys of map_replace")
    values = _as_map(replacements.get("values"), "The values of map_replace")
    result = {}
    for old, value in source.items():
        key = keys.get(old)
        if key is None:
            key = old
        elif isinstance(key, (dict, list)):
            refuse(f"The key that replaces {old}", "text", key)
        elif key in result or (key in source and key != old):
            raise MisuseError(f"map_replace renames {old} to a key that the map already has.")
        result[key] = value if isinstance(value, (dict, list)) else values.get(value, value)
    return result


def repeat(argument: Mapping[str, Any], date: str, budget: EvaluationBudget) -> list[Any]:
    loops, template = argument["for_each"], argument["template"]
    nested = argument.get("permutations", True) if date >= versions.PIKE else True
    if not isinstance(nested, bool):
        refuse("The permutations of repeat", "true or false", nested)
    if not loops or type(loops) is not dict:
        refuse("The for_each of repeat", "a map that is not empty", loops)
    kinds = (list, dict) if nested and date >= versions.NEWTON else (list,)
    for name, values in loops.items():
        if values is not None and not isinstance(values, kinds):
            refuse(f"What {name} runs through", "a list", values)
    if not nested and len({len(values) for values in loops.values() if values is not None}) > 1:
        raise MisuseError("Without permutations, the lists of repeat must be equally long.")
    lists = [values or () for values in loops.values()]
    count = math.prod(map(len, lists)) if nested else min(map(len, lists))
    budget.spend(count * budget.size_of(template))
    budget.work(count * len(loops) * (budget.items_in(template) + 1))
    rounds = itertools.product(*lists) if nested else zip(*lists)
    return [_filled(template, list(zip(loops, values)), budget) for values in rounds]


def _filled(template: Any, pairs: list[tuple[str, Any]], budget: EvaluationBudget) -> Any:
    if type(template) is dict:
        return {_filled(k, pairs, budget): _filled(v, pairs, budget) for k, v in template.items()}
    if type(template) is list:
        return [_filled(item, pairs, budget) for item in template]
    if type(template) is str:
        for name, value in pairs:
            if not isinstance(value, str):
                refuse(f"Each value of {name}", "text", value)
            if name in template:
                budget.spend(len(template) + template.count(name) * len(value))
                template = template.replace(name, value)
    return template


def digest(argument: Any, _date: str, _budget: EvaluationBudget) -> str:
    if type(decided(argument)) is not list or [isinstance(x, str) for x in argument] != [True] * 2:
        raise MisuseError("digest takes a list of two texts: an algorithm and a value.")
    algorithm, text = decided(argument[0]), argument[1]
    try:
        result = hashlib.new(algorithm, text.encode("utf-8" if OPEN in text else "latin-1"))
        return unknown(f"digest {result.hexdigest()[:8]}") if OPEN in text else result.hexdigest()
    except UnicodeEncodeError:
        raise MisuseError("digest takes only Latin-1 characters.") from None
    except ValueError, TypeError:
        raise MisuseError("digest does not know this algorithm.", "Use sha256.") from None


def str_split(argument: Any, _date: str, budget: EvaluationBudget) -> Any:
    if type(decided(argument)) is not list or len(argument) < 2:
        raise MisuseError("str_split takes a list of a separator and a text.")
    separator, text, *index = map(decided, argument)
    if text is None:
        return None
    if not isinstance(text, str):
        refuse("What str_split splits", "text", text)
    if separator is not None and not (separator and isinstance(separator, str)):
        refuse("The separator of str_split", "text that is not empty", separator)
    budget.spend(len(text) + ITEM * text.count(separator or " "))
    parts = text.split(separator)
    try:
        return parts[int(index[0])] if index else parts
    except ValueError, TypeError, OverflowError:
        refuse("The index of str_split", "a whole number", index[0])
    except IndexError:
        if OPEN in text:
            raise NotDecidedError(Undecided(text)) from None
        message = f"str_split is asked for part {index[0]}, but the text has only {len(parts)}."
        raise MisuseError(message) from None


def filter_(argument: list[Any], _date: str, budget: EvaluationBudget) -> Any:
    unwanted, items = argument
    if items and type(items) is not list:
        refuse("What filter filters", "a list", items)
    if not items or not unwanted:
        return items
    if type(unwanted) is not list:
        refuse("What filter removes", "a list", unwanted)
    keys = {_hashable(item) for item in unwanted}
    return [item for item in items if _hashable(item) not in keys]


def make_url(argument: Mapping[str, Any], _date: str, _budget: EvaluationBudget) -> str:
    def quoted(name: str, safe: str) -> str:
        text = argument.get(name, "")
        if not isinstance(text, str):
            refuse(f"The {name} of make_url", "text", text)
        if name == "host" and text[:1] + text[-1:] == "[]":
            text = text[1:-1]
        return _around_unknowns(text, lambda part: parse.quote(part, safe, errors="replace"))

    scheme, query = argument.get("scheme", ""), argument.get("query", {})
    if not isinstance(scheme, str) or ":" in scheme:
        refuse("The scheme of make_url", "text without a colon", scheme)
    if type(query) is not dict:
        refuse("The query of make_url", "a map", query)
    user, password, host = quoted("username", ""), quoted("password", ""), quoted("host", ":")
    location = f"[{host}]" if ":" in host else host
    if user or password:
        location = f"{user}:{password}@{location}" if password else f"{user}@{location}"
    if "port" in argument:
        location += f":{_port(argument['port'])}"
    pairs = (
        "=".join(_around_unknowns(str(x), lambda part: parse.quote_plus(part, "/")) for x in pair)
        for pair in query.items()
    )
    return _url(scheme, location, quoted("path", "/"), "&".join(pairs), quoted("fragment", "/"))


def _url(scheme: str, location: str, path: str, query: str, fragment: str) -> str:
    """As the undercloud's urlunsplit joins them. Without a host, Python's own now differs."""
    if location or (scheme and scheme in parse.uses_netloc and not path.startswith("//")):
        path = f"//{location}{path and '/' + path.removeprefix('/')}"
    return f"{scheme and scheme + ':'}{path}{query and '?' + query}{fragment and '#' + fragment}"


def _port(port: Any) -> Any:
    try:
        if (isinstance(port, str) and OPEN in port) or 0 < int(port) < 65536:
            return port
    except TypeError, ValueError, OverflowError:
        pass
    raise MisuseError("The port of make_url must be a number from 1 to 65535.")


def _around_unknowns(text: str, change: Callable[[str], str]) -> str:
    if OPEN not in text:
        return change(text)
    return "".join(p if i % 2 else change(p) for i, p in enumerate(re.split(_UNKNOWN, text)))


def list_concat(argument: Any, _date: str, budget: EvaluationBudget) -> list[Any]:
    if type(argument) is not list:
        refuse("The argument of list_concat", "a list of lists", argument)
    items = []
    for part in argument:
        if type(part) is list:
            budget.spend(len(part) * ITEM)
            items += part
        elif part is not None:
            refuse("What list_concat joins", "a list", part)
    return items


def list_concat_unique(argument: Any, date: str, budget: EvaluationBudget) -> list[Any]:
    return without_repeats(list_concat(argument, date, budget), budget)


def without_repeats(items: Iterable[Any], budget: EvaluationBudget) -> list[Any]:
    """The first of each run of equal values, which need not be hashable."""
    firsts: dict[Any, Any] = {}
    later, result = set(), []
    for item in items:
        outline = _outline(item, budget) if isinstance(item, (dict, list)) else item
        if outline not in firsts:
            firsts[outline] = item
            result.append(item)
        elif outline is not item and (first := firsts[outline]) is not item:
            budget.work(budget.items_in(item))
            if item != first and (key := _hashable(item)) not in later:
                later.add(key)
                result.append(item)
    return result


def _outline(value: dict[Any, Any] | list[Any], budget: EvaluationBudget) -> Any:
    """Equal for equal values, and seldom for others. Most items need no closer look."""
    budget.work(len(value) / 4)
    parts = value.values() if isinstance(value, dict) else value
    return frozenset(len(part) if isinstance(part, (dict, list)) else part for part in parts)


def _hashable(value: Any) -> Any:
    """Equal for equal values, and for no others."""
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def contains(argument: list[Any], _date: str, _budget: EvaluationBudget) -> bool:
    value, whole = map(decided, argument)
    if type(whole) is not list and not (isinstance(whole, str) and isinstance(value, str)):
        refuse("What contains searches", "a list", whole)
    return value in whole


def equals(argument: list[Any], _date: str, _budget: EvaluationBudget) -> bool:
    return bool(decided(argument[0]) == decided(argument[1]))


PURE_FUNCTIONS: Mapping[str, Function] = {
    "contains": contains,
    "digest": digest,
    "equals": equals,
    "filter": filter_,
    "list_concat": list_concat,
    "list_concat_unique": list_concat_unique,
    "list_join": list_join,
    "make_url": make_url,
    "map_merge": map_merge,
    "map_replace": map_replace,
    "repeat": repeat,
    "str_replace": str_replace,
    "str_replace_strict": functools.partial(str_replace, name="str_replace_strict"),
    "str_replace_vstrict": functools.partial(str_replace, name="str_replace_vstrict"),
    "str_split": str_split,
}

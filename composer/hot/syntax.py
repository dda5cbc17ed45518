"""Template text sorted into functions and data, in a form that JSON can keep.

A node is a scalar, or a list that starts with a tag:

    [DATA, value]              a map or list with no function in it, shared and never changed
    [MAP, {key: node}]
    [LIST, [node]]
    [name, node]               a function and its argument
    [WRONG, name, cause, fix]  a call that Heat refuses as it is written
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from composer.hot import versions

DATA, MAP, LIST, WRONG = "=", "{", "[", "!"
URL_PARTS = ("scheme", "username", "password", "host", "port", "path", "query", "fragment")
_MANY = float("inf")

# What a function takes as written, in words and as a test.
type _Form = tuple[str, Callable[[Any], bool]]


def _list_of(least: int, most: float, words: str) -> _Form:
    return words, lambda given: isinstance(given, list) and least <= len(given) <= most


def _map_with(words: str, needed: set[str], others: tuple[str, ...] | None = None) -> _Form:
    def fits(given: Any) -> bool:
        if not isinstance(given, dict) or not needed <= given.keys():
            return False
        return others is None or given.keys() <= {*needed, *others}

    return words, fits


_REPLACEMENT: _Form = (
    "a map with template and params",
    lambda given: (
        isinstance(given, dict) and "template" in given and isinstance(given.get("params"), dict)
    ),
)
_CONDITIONS = _list_of(2, _MANY, "a list of two conditions or more")
_FORMS: Mapping[str, _Form] = {
    "and": _CONDITIONS,
    "contains": _list_of(2, 2, "a list of a value and a list"),
    "equals": _list_of(2, 2, "a list of two values"),
    "filter": _list_of(2, 2, "a list of two lists"),
    "get_attr": _list_of(1, _MANY, "a list of a resource and its attribute"),
    "if": _list_of(2, 3, "a list of a condition and two values"),
    "list_join": _list_of(2, _MANY, "a list of a separator and lists"),
    "make_url": _map_with(f"a map with some of {', '.join(URL_PARTS)}", set(), URL_PARTS),
    "not": ("a condition", lambda given: given is not None),
    "or": _CONDITIONS,
    "repeat": (
        "a map with template and for_each",
        lambda given: (
            isinstance(given, dict)
            and "template" in given
            and isinstance(given.get("for_each"), dict)
        ),
    ),
    "resource_facade": (
        "metadata, deletion_policy or update_policy",
        lambda given: given in ("metadata", "deletion_policy", "update_policy"),
    ),
    "str_replace": _REPLACEMENT,
    "str_replace_strict": _REPLACEMENT,
    "str_replace_vstrict": _REPLACEMENT,
    "yaql": _map_with("a map with expression and data", {"expression"}, ("data",)),
}
_EARLIER_FORMS: Mapping[str, tuple[str, _Form]] = {
    "get_attr": (versions.JSON_IN_TEXT, _list_of(2, _MANY, _FORMS["get_attr"][0])),
    "if": (versions.WALLABY, _list_of(3, 3, _FORMS["if"][0])),
    "list_join": (versions.JSON_IN_TEXT, _list_of(2, 2, "a list of a separator and one list")),
}


class Syntax:
    """The language as of one version."""

    def __init__(self, date: str, *, in_condition: bool = False) -> None:
        self._date = date
        self._names = {name for name, since in versions.FUNCTIONS.items() if since <= date}
        self._refused = {
            name: f"This template's version has no function {name} any more."
            for name, since in versions.REMOVED.items()
            if since <= date
        }
        if in_condition:
            own = {name for name, since in versions.CONDITION_FUNCTIONS.items() if since <= date}
            self._refused.update({n: f"A condition cannot use {n}." for n in self._names - own})
            self._names = own
        self._names |= self._refused.keys()
        self.conditions: Syntax = self if in_condition else Syntax(date, in_condition=True)

    def node(self, value: Any) -> Any:
        kind = type(value)
        if kind is dict:
            if len(value) == 1 and (name := next(iter(value))) in self._names:
                return self._call(name, value[name])
            node = self.node
            entries = {k: v if type(v) is str else node(v) for k, v in value.items()}
            return [MAP, entries] if _calls_any(entries.values()) else [DATA, value]
        if kind is list:
            node = self.node
            items = [v if type(v) is str else node(v) for v in value]
            return [LIST, items] if _calls_any(items) else [DATA, value]
        return value

    def _call(self, name: str, argument: Any) -> list[Any]:
        if name in self._refused:
            return [WRONG, name, self._refused[name], "Write it without this function."]
        until, earlier = _EARLIER_FORMS.get(name, ("", None))
        form = earlier if self._date < until else _FORMS.get(name)
        if form and not form[1](argument):
            return [WRONG, name, f"{name} takes {form[0]}.", "Correct its arguments."]
        if name == "if":
            return [
                name,
                [LIST, [self.conditions.node(argument[0]), *map(self.node, argument[1:])]],
            ]
        return [name, self.node(argument)]


def _calls_any(nodes: Any) -> bool:
    for node in nodes:  # noqa: SIM110
        if type(node) is list and node[0] != DATA:
            return True
    return False


def is_call(node: Any) -> bool:
    return type(node) is list and node[0] not in (DATA, MAP, LIST)


def child(node: Any, step: Any) -> Any:
    """What is written under a key or at an index of a map or list. Raises LookupError."""
    if type(node) is not list or is_call(node):
        raise KeyError(step)
    try:
        part = node[1][step]
    except TypeError:
        raise KeyError(step) from None
    return [DATA, part] if node[0] == DATA and isinstance(part, (dict, list)) else part


def children(node: Any) -> Iterator[tuple[Any, Any]]:
    """The nodes in a node that may call a function, each with the key or index that leads to it."""
    if type(node) is not list or node[0] in (DATA, WRONG):
        return
    if node[0] == MAP:
        parts = node[1].items()
    else:
        parts = enumerate(node[1]) if node[0] == LIST else [(node[0], node[1])]
    yield from ((step, part) for step, part in parts if type(part) is list)


def calls_in(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], list[Any]]]:
    """Every call, in both branches of each `if`, with the path of the function's name."""
    if is_call(node):
        yield (*path, node[1] if node[0] == WRONG else node[0]), node
    for step, part in children(node):
        yield from calls_in(part, (*path, step))


def literal_name(call: list[Any]) -> str | None:
    """The parameter, resource or condition that a call names, unless a function gives the name."""
    argument = call[1]
    if type(argument) is list and argument[0] in (DATA, LIST) and isinstance(argument[1], list):
        argument = next(iter(argument[1]), None)
    return argument if type(argument) is str else None

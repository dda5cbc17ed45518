"""Heat's functions in the user's own templates: their arguments, and what they refer to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, nearest
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud

SECTIONS = (
    "heat_template_version",
    "description",
    "parameter_groups",
    "parameters",
    "conditions",
    "resources",
    "outputs",
)
_REFERENCES = {"get_param": "parameters", "get_resource": "resources", "get_attr": "resources"}
_PSEUDO_PARAMETERS = ("OS::stack_id", "OS::stack_name", "OS::project_id")

_Path = tuple[Any, ...]
# What a function takes, in words and as a test.
_Form = tuple[str, Callable[[Any], bool]]


def _list_of(least: int, most: float, words: str) -> _Form:
    return words, lambda given: isinstance(given, list) and least <= len(given) <= most


def _map_with(*keys: str) -> _Form:
    words = f"a map with {' and '.join(keys)}"
    return words, lambda given: isinstance(given, dict) and set(keys) <= given.keys()


def _is_replacement(given: Any) -> bool:
    if not isinstance(given, dict) or not isinstance(given.get("params"), dict):
        return False
    return isinstance(given.get("template"), str) or is_call(given.get("template"))


_MANY = float("inf")
_FORMS: Mapping[str, _Form] = {
    "get_attr": _list_of(1, _MANY, "a list of a resource and its attribute"),
    "get_file": ("a path", lambda given: isinstance(given, str)),
    "get_param": (
        "a name, or a list",
        lambda given: isinstance(given, (str, list)) and bool(given),
    ),
    "get_resource": ("a name", lambda given: isinstance(given, str)),
    "list_concat": _list_of(0, _MANY, "a list of lists"),
    "list_concat_unique": _list_of(0, _MANY, "a list of lists"),
    "list_join": _list_of(2, _MANY, "a list of a separator and lists"),
    "map_merge": _list_of(0, _MANY, "a list of maps"),
    "map_replace": _list_of(2, 2, "a list of a map and its replacements"),
    "str_replace": ("a map with template and params", _is_replacement),
    "str_replace_strict": ("a map with template and params", _is_replacement),
    "str_replace_vstrict": ("a map with template and params", _is_replacement),
    "str_split": _list_of(2, 3, "a list of a separator and a text"),
    "if": _list_of(2, 3, "a list of a condition and two values"),
    "repeat": _map_with("template", "for_each"),
    "yaql": _map_with("expression"),
}
_OTHER_FUNCTIONS = ("contains", "digest", "filter", "make_url", "resource_facade")


class _Call(NamedTuple):
    """A map with one key, which may be a function's name."""

    path: _Path
    name: str
    argument: Any
    # False under a condition.
    sure: bool


def is_call(value: Any) -> bool:
    if not isinstance(value, dict) or len(value) != 1:
        return False
    (name,) = value
    return name in _FORMS or name in _OTHER_FUNCTIONS or _misspelt(name) is not None


def section_of(data: Mapping[Any, Any], name: str) -> Mapping[Any, Any]:
    entries = data.get(name)
    return entries if isinstance(entries, dict) else {}


def malformed_calls(data: Mapping[Any, Any]) -> Iterator[tuple[_Path, str, str]]:
    for path, name, argument, sure in _calls(data):
        if meant := _misspelt(name):
            message = f"Heat has no function {name}, and takes this for plain data."
            yield path, message, f"Write {meant}."
        elif name in _FORMS and sure and not is_call(argument) and not _FORMS[name][1](argument):
            yield path, f"{name} takes {_FORMS[name][0]}.", "Correct its arguments."


UNDEFINED_REFERENCE = Rule(
    "undefined-reference",
    "error",
    """One of your own templates refers to a parameter, resource or condition that it does not have.
    Heat refuses the stack, or fails on reaching the reference. It is a warning under a
    condition.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      resources:
        userdata: {type: OS::Heat::CloudConfig}
      outputs:
    -   OS::stack_id: {value: {get_resource: user_data}}
    +   OS::stack_id: {value: {get_resource: userdata}}
    """,
)


@checks(UNDEFINED_REFERENCE, even_in_stock=True)
def undefined_references(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    usage = deployment.usage
    for location in usage.user_templates:
        document = deployment.files.user_templates[location]
        # With a misspelt section, which has its own finding, every reference would be undefined.
        if not document.data.keys() <= set(SECTIONS):
            continue
        seen = set()
        for path, name, section, sure in sorted(_references(document.data), key=lambda r: -r.sure):
            known = document.data.get(section) or {}
            if not isinstance(known, dict) or name in known or name in _PSEUDO_PARAMETERS:
                continue
            if (section, name) not in seen:
                seen.add((section, name))
                message = f"The template has no {section[:-1]} {name}."
                fix = did_you_mean(name, map(str, known), f"Add it under {section}.")
                position = document.locate(path, value=True)
                certain = sure and location in usage.needed
                yield Problem(position, name, message, fix, None if certain else "warning")


def _references(data: Mapping[Any, Any]) -> Iterator[_Call]:
    """Each name that the template refers to, with its section in place of an argument."""
    for path, function, argument, sure in _calls(data):
        name = argument[0] if isinstance(argument, list) and argument else argument
        if isinstance(name, str) and function in _REFERENCES:
            yield _Call(path, name, _REFERENCES[function], sure)
        elif isinstance(name, str) and function == "if" and isinstance(argument, list):
            yield _Call(path, name, "conditions", sure)
    for path, entry in _entries(data):
        if isinstance(entry.get("condition"), str):
            yield _Call((*path, "condition"), entry["condition"], "conditions", True)
        needs = entry.get("depends_on")
        for other in needs if isinstance(needs, list) else [needs]:
            if isinstance(other, str):
                yield _Call((*path, "depends_on"), other, "resources", "condition" not in entry)


def _entries(data: Mapping[Any, Any]) -> Iterator[tuple[_Path, Mapping[Any, Any]]]:
    for section in ("resources", "outputs"):
        for name, entry in section_of(data, section).items():
            if isinstance(entry, dict):
                yield (section, name), entry


def _calls(data: Mapping[Any, Any]) -> Iterator[_Call]:
    for path, entry in _entries(data):
        for key, value in entry.items():
            yield from _calls_in(value, (*path, key), "condition" not in entry)
    for name, condition in section_of(data, "conditions").items():
        yield from _calls_in(condition, ("conditions", name), True)


def _calls_in(value: Any, path: _Path, sure: bool) -> Iterator[_Call]:
    if isinstance(value, dict) and len(value) == 1:
        ((name, argument),) = value.items()
        yield _Call((*path, name), str(name), argument, sure)
        sure = sure and name != "if"
    if isinstance(value, (dict, list)):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _calls_in(child, (*path, step), sure)


def _misspelt(name: object) -> str | None:
    """Only the long names: `repeats` or `of` may well be data."""
    if not isinstance(name, str) or name in _FORMS:
        return None
    word = name.lower()
    alike = [
        function
        for function in _FORMS
        if "_" in function
        and abs(len(function) - len(word)) < 2
        and (function[:4] == word[:4] or function[-4:] == word[-4:])
    ]
    # Ansible's set_fact and get_url fall short of this.
    return nearest(word, alike, 0.87) if alike else None

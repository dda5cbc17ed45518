"""The sections and keys that Heat demands of a template."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from composer.base.nested import as_map
from composer.base.record import Record
from composer.base.schema import dotted, kind_of
from composer.base.wording import did_you_mean, listed
from composer.deployment.values import TYPES
from composer.hot import versions

# The first key of each is required.
_ENTRY_KEYS = {
    "parameters": "type label description default hidden constraints immutable tags schema",
    "resources": (
        "type properties metadata depends_on update_policy deletion_policy external_id condition "
        "description"
    ),
    "outputs": "value description condition",
}
_SECTIONS = ("heat_template_version", "description", "parameter_groups", "conditions", *_ENTRY_KEYS)
_CONSTRAINTS = "length range modulo allowed_values allowed_pattern custom_constraint description"
_LATER_KEYS = {
    **dict.fromkeys(("conditions", "condition", "external_id"), versions.NEWTON),
    "modulo": versions.OCATA,
    "tags": versions.QUEENS,
}
_RESOURCE_PARTS: Mapping[str, tuple[str, tuple[type, ...]]] = {
    "type": ("a name", (str,)),
    "properties": ("a map", (dict,)),
    "metadata": ("a map", (dict,)),
    "update_policy": ("a map", (dict,)),
    "depends_on": ("a name or a list of names", (str, list)),
}

type _Path = tuple[Any, ...]


class Flaw(Record):
    path: _Path
    message: str
    fix: str


def section_of(data: Mapping[Any, Any], name: str) -> Mapping[Any, Any]:
    return as_map(data.get(name))


def flaws_of(data: Mapping[Any, Any], newest: str) -> Iterator[Flaw]:
    """`newest` is the date of the last version that the release's Heat knows."""
    date = versions.date_of(data["heat_template_version"])
    if date is None or date > newest:
        message = "This release's Heat does not know this heat_template_version."
        fix = f"Write {versions.name_of(newest)}, or an earlier one."
        yield Flaw(("heat_template_version",), message, fix)
    date = date or newest
    yield from _unknown_keys(data, (), _SECTIONS, date)
    for section in (*_ENTRY_KEYS, "conditions"):
        if not isinstance(data.get(section) or {}, dict):
            yield _not_a((section,), "a map", data[section])
    for section, words in _ENTRY_KEYS.items():
        keys = words.split()
        for name, entry in section_of(data, section).items():
            yield from _entry(entry, (section, name), keys, date)
    yield from _groups(data.get("parameter_groups") or [], section_of(data, "parameters"))


def _groups(groups: Any, parameters: Mapping[Any, Any]) -> Iterator[Flaw]:
    if not isinstance(groups, list):
        yield _not_a(("parameter_groups",), "a list", groups)
        return
    grouped = set()
    for index, group in enumerate(groups):
        path = ("parameter_groups", index, "parameters")
        names = group.get("parameters") if isinstance(group, dict) else None
        if not isinstance(names, list):
            fix = "List some, or remove the group: in a role, remove uses_deprecated_params."
            yield Flaw(path, "A parameter group must have a list of parameters.", fix)
            continue
        for place, name in enumerate(map(str, names)):
            if name in grouped or name not in parameters:
                fault = "is in a group already" if name in grouped else "is not declared"
                yield Flaw((*path, place), f"The parameter {name} {fault}.", "Remove it here.")
            grouped.add(name)


def _entry(entry: Any, path: _Path, keys: list[str], date: str) -> Iterator[Flaw]:
    if not isinstance(entry, dict):
        yield _not_a(path, "a map", entry)
        return
    unknown = list(_unknown_keys(entry, path, keys, date))
    yield from unknown
    if keys[0] not in entry and not unknown:
        yield Flaw(path, f"{dotted(path)} lacks the key {keys[0]}.", "Add it.")
    elif path[0] == "parameters":
        yield from _parameter(entry, path, date)
    elif path[0] == "resources":
        for key, (words, kinds) in _RESOURCE_PARTS.items():
            if key in entry and not isinstance(entry[key], kinds):
                yield _not_a((*path, key), words, entry[key])


def _parameter(entry: Mapping[Any, Any], path: _Path, date: str) -> Iterator[Flaw]:
    if entry.get("type", TYPES[0]) not in TYPES:
        fix = did_you_mean(str(entry["type"]), TYPES, "Write one of them.")
        yield Flaw((*path, "type"), f"{dotted(path)}.type must be {listed(TYPES, 'or')}.", fix)
    constraints = entry.get("constraints") or []
    if not isinstance(constraints, list):
        yield _not_a((*path, "constraints"), "a list", constraints)
        return
    for index, constraint in enumerate(constraints):
        place = (*path, "constraints", index)
        if isinstance(constraint, dict):
            yield from _unknown_keys(constraint, place, _CONSTRAINTS.split(), date)
        else:
            yield _not_a(place, "a map", constraint)


def _unknown_keys(
    entry: Mapping[Any, Any], path: _Path, keys: Collection[str], date: str
) -> Iterator[Flaw]:
    for key in entry:
        if key not in keys:
            fix = f"Correct its indentation: the keys are {listed(keys)}."
            message = f"{dotted(path) or 'The template'} has an unknown key, {key}."
            yield Flaw((*path, key), message, did_you_mean(str(key), keys, fix))
        elif date < _LATER_KEYS.get(key, date):
            fix = f"Set heat_template_version to {versions.name_of(_LATER_KEYS[key])} or later."
            yield Flaw((*path, key), f"This template's version has no key {key}.", fix)


def _not_a(path: _Path, kind: str, value: Any) -> Flaw:
    return Flaw(path, f"{dotted(path)} must be {kind}, but is {kind_of(value)}.", "Correct it.")

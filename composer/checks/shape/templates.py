"""The shape of the user's own Heat templates, as far as Heat would refuse it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from composer.base.document import Document
from composer.base.findings import Severity
from composer.base.schema import dotted, kind_of
from composer.base.wording import did_you_mean, listed
from composer.checks.rule import Problem
from composer.checks.usage import usage_of
from composer.deployment.deployment import Deployment
from composer.deployment.values import TYPES, refusal
from composer.templates.template import Template

# Each version's date and name, and the first release whose Heat knows it (by major version).
_VERSIONS = {
    "2013-05-23 2014-10-16 2015-04-30 2015-10-15 2016-04-08 2016-10-14 newton": 0,
    "2017-02-24 ocata 2017-09-01 pike 2018-03-02 queens": 0,
    "2018-08-31 rocky": 9,
    "2021-04-16 wallaby": 14,
}
_SECTIONS = (
    "heat_template_version description parameter_groups parameters conditions resources outputs"
)
# The keys that an entry of each section may have. The first is required.
_ENTRY_KEYS = {
    "parameters": "type label description default hidden constraints immutable tags schema",
    "resources": (
        "type properties metadata depends_on update_policy deletion_policy external_id condition "
        "description"
    ),
    "outputs": "value description condition",
}
_CONSTRAINTS = "length range modulo allowed_values allowed_pattern custom_constraint description"
_REFERENCES = {"get_param": "parameters", "get_resource": "resources", "get_attr": "resources"}
_PSEUDO_PARAMETERS = ("OS::stack_id", "OS::stack_name", "OS::project_id")

_Path = tuple[Any, ...]
_Fault = tuple[_Path, str, str]


def malformed_templates(deployment: Deployment) -> Iterator[Problem]:
    usage = usage_of(deployment)
    for location, template in usage.user_templates.items():
        document = deployment.files.user_templates[location]
        faults = [*_shape(document.data, deployment.release.major), *_defaults(template)]
        is_service = any(use.parent is None for use in usage.uses.get(location, ()))
        if is_service and not faults and "role_data" not in _section(document.data, "outputs"):
            message = "A service's template must have the output role_data."
            faults.append((("outputs",), message, "Add it, with at least a service_name."))
        # On these releases Heat reads the parameters of every file that it is sent.
        merged_by_heat = deployment.release.merged_by == "heat"
        for path, message, fix in faults:
            read = path[0] in ("parameters", "heat_template_version") and "default" not in path
            refused = location in usage.needed or (merged_by_heat and read)
            severity: Severity | None = None if refused else "warning"
            yield Problem(document.locate(path), str(path[-1]), message, fix, severity)


def undefined_references(deployment: Deployment) -> Iterator[Problem]:
    usage = usage_of(deployment)
    for location in usage.user_templates:
        document = deployment.files.user_templates[location]
        seen = set()
        for path, section, name, sure in sorted(_references(document), key=lambda r: not r[3]):
            known = document.data.get(section) or {}
            # A section that is misspelt or no map has its own finding.
            if not isinstance(known, dict) or not set(document.data) <= set(_SECTIONS.split()):
                continue
            if name not in known and name not in _PSEUDO_PARAMETERS and (section, name) not in seen:
                seen.add((section, name))
                message = f"The template has no {section[:-1]} {name}."
                fix = did_you_mean(name, map(str, known), f"Add it under {section}.")
                position = document.locate(path, value=True)
                certain = sure and location in usage.needed
                yield Problem(position, name, message, fix, None if certain else "warning")


def _shape(data: Mapping[Any, Any], major: int) -> Iterator[_Fault]:
    versions = [v for names, since in _VERSIONS.items() if since <= major for v in names.split()]
    if data["heat_template_version"] not in versions:
        message = "This release's Heat does not know this heat_template_version."
        yield ("heat_template_version",), message, f"Write {versions[-1]}, or an earlier one."
    yield from _unknown_keys(data, (), _SECTIONS.split())
    for section, keys in _ENTRY_KEYS.items():
        if not isinstance(data.get(section) or {}, dict):
            yield _not_a((section,), "map", data[section])
        for name, entry in _section(data, section).items():
            yield from _entry(entry, (section, name), keys.split())


def _entry(entry: Any, path: _Path, keys: list[str]) -> Iterator[_Fault]:
    if not isinstance(entry, dict):
        yield _not_a(path, "map", entry)
        return
    unknown = list(_unknown_keys(entry, path, keys))
    yield from unknown
    if keys[0] not in entry and not unknown:
        yield path, f"{dotted(path)} lacks the key {keys[0]}.", "Add it."
    elif path[0] == "parameters":
        yield from _parameter(entry, path)
    elif path[0] == "resources":
        if not isinstance(entry.get("type", ""), str):
            yield _not_a((*path, "type"), "name", entry["type"])
        if not isinstance(entry.get("properties") or {}, dict):
            yield _not_a((*path, "properties"), "map", entry["properties"])


def _parameter(entry: Mapping[Any, Any], path: _Path) -> Iterator[_Fault]:
    if entry.get("type", TYPES[0]) not in TYPES:
        fix = did_you_mean(str(entry["type"]), TYPES, "Write one of them.")
        yield (*path, "type"), f"{dotted(path)}.type must be {listed(TYPES, 'or')}.", fix
    constraints = entry.get("constraints") or []
    if not isinstance(constraints, list):
        yield _not_a((*path, "constraints"), "list", constraints)
        return
    for index, constraint in enumerate(constraints):
        place = (*path, "constraints", index)
        if isinstance(constraint, dict):
            yield from _unknown_keys(constraint, place, _CONSTRAINTS.split())
        else:
            yield _not_a(place, "map", constraint)


def _defaults(template: Template) -> Iterator[_Fault]:
    for name, parameter in template.parameters.items():
        # Heat looks at other defaults only if they come to be used.
        tested = parameter.constraints or parameter.type == "comma_delimited_list"
        if (
            tested
            and parameter.default is not None
            and (why := refusal(parameter, parameter.default))
        ):
            message = f"The default of {name} must be {why.wanted}."
            yield ("parameters", name, "default"), message, "Correct it."


def _references(document: Document) -> Iterator[tuple[_Path, str, str, bool]]:
    """Each name that the template refers to, its section, and whether Heat surely looks it up."""
    for section in ("resources", "outputs"):
        for name, entry in _section(document.data, section).items():
            if not isinstance(entry, dict):
                continue
            sure = "condition" not in entry
            yield from _functions(entry, (section, name), sure)
            if isinstance(entry.get("condition"), str):
                yield (section, name, "condition"), "conditions", entry["condition"], True
            needs = entry.get("depends_on")
            for other in needs if isinstance(needs, list) else [needs]:
                if isinstance(other, str):
                    yield (section, name, "depends_on"), "resources", other, sure


def _functions(value: Any, path: _Path, sure: bool) -> Iterator[tuple[_Path, str, str, bool]]:
    if isinstance(value, dict) and len(value) == 1:
        ((function, argument),) = value.items()
        name = argument[0] if isinstance(argument, list) and argument else argument
        if isinstance(name, str) and function in _REFERENCES:
            yield (*path, function), _REFERENCES[function], name, sure
        elif isinstance(name, str) and function == "if" and isinstance(argument, list):
            yield (*path, function), "conditions", name, sure
        sure = sure and function != "if"
    if isinstance(value, (dict, list)):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _functions(child, (*path, step), sure)


def _unknown_keys(entry: Mapping[Any, Any], path: _Path, keys: Collection[str]) -> Iterator[_Fault]:
    for key in (key for key in entry if key not in keys):
        fix = did_you_mean(str(key), keys, f"Correct its indentation: the keys are {listed(keys)}.")
        yield (*path, key), f"{dotted(path) or 'The template'} has an unknown key, {key}.", fix


def _not_a(path: _Path, kind: str, value: Any) -> _Fault:
    return path, f"{dotted(path)} must be a {kind}, but is {kind_of(value)}.", "Correct it."


def _section(data: Mapping[Any, Any], name: str) -> Mapping[Any, Any]:
    entries = data.get(name)
    return entries if isinstance(entries, dict) else {}

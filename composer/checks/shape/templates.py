"""The shape of the user's own Heat templates, as far as Heat would refuse it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from composer.base.document import Source
from composer.base.rule import Rule
from composer.base.schema import dotted, kind_of
from composer.base.wording import did_you_mean, listed
from composer.checks.rule import Problem, checks
from composer.checks.shape.functions import SECTIONS, is_call, malformed_calls, section_of
from composer.deployment.heat_types import PROPERTIES, REQUIRED_PROPERTIES
from composer.deployment.layer import DEFAULTS
from composer.deployment.values import TYPES, refusal
from composer.overcloud.overcloud import Overcloud
from composer.templates.template import Template

# Each version's date, and its name if it has one.
_VERSIONS = {
    **dict.fromkeys(("2013-05-23", "2014-10-16", "2015-04-30", "2015-10-15", "2016-04-08")),
    "2016-10-14": "newton",
    "2017-02-24": "ocata",
    "2017-09-01": "pike",
    "2018-03-02": "queens",
    "2018-08-31": "rocky",
    "2021-04-16": "wallaby",
}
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
_ODD_OUTPUT_KEY = re.compile(rb"\n    (?!value:|description:|condition:)\w+:")

_Path = tuple[Any, ...]
_Fault = tuple[_Path, str, str]


TEMPLATE_SHAPE = Rule(
    "template-shape",
    "error",
    """One of your own templates has an unknown version, section or key, a parameter without a valid
    type, or a default that breaks its constraints; or a stock template that you turn on has
    malformed outputs. Heat refuses the stack. It is a warning while Heat has no need to read the
    template.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      parameters:
    -   Motd: {type: text, default: Welcome}
    +   Motd: {type: string, default: Welcome}
    """,
)


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def malformed_templates(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    usage = deployment.usage
    # On these releases Heat reads the parameters of every file that it is sent.
    reads_all = overcloud.release.client.merged_by == "heat"
    for location, template in usage.user_templates.items():
        document = deployment.files.user_templates[location]
        for fault in _shape(document.data, overcloud.release.heat.template_version):
            read = reads_all and fault[0][0] in ("parameters", "heat_template_version")
            yield _problem(document, fault, refused=read or location in usage.needed)
        for fault in _defaults(overcloud, template):
            yield _problem(document, fault, refused=location in usage.needed)


TEMPLATE_VALUE = Rule(
    "template-value",
    "error",
    """In one of your own templates a function is misspelt or has the wrong arguments, a property of
    one of Heat's types is missing or of the wrong kind, or a service has no role_data. The deploy
    fails, at the latest on reaching the template.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      outputs:
    -   OS::stack_id: {value: {get_parm: OS::stack_name}}
    +   OS::stack_id: {value: {get_param: OS::stack_name}}
    """,
)


@checks(TEMPLATE_VALUE, even_in_stock=True)
def malformed_values(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    usage = deployment.usage
    for location in usage.user_templates:
        document = deployment.files.user_templates[location]
        # Entries that are out of place would only be reported again.
        if any(_shape(document.data, overcloud.release.heat.template_version)):
            continue
        faults = [*_properties(overcloud, document.data), *malformed_calls(document.data)]
        is_service = any(use.parent is None for use in usage.uses.get(location, ()))
        if is_service and "role_data" not in section_of(document.data, "outputs"):
            message = "A service's template must have the output role_data."
            faults.append((("outputs",), message, "Add it, with at least a service_name."))
        yield from (_problem(document, f, refused=location in usage.needed) for f in faults)


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def malformed_stock_outputs(overcloud: Overcloud) -> Iterator[Problem]:
    """A stock template that no default deployment uses may never have met Heat."""
    deployment = overcloud.deployment
    catalog, usage = deployment.catalog, deployment.usage
    if not catalog.whole:
        return
    from composer.templates.folder import FolderCatalog

    for location, (use, *_) in usage.uses.items():
        chosen = use.cause and location.in_tree and location in usage.needed
        if chosen and isinstance(catalog, FolderCatalog) and deployment.files.template(location):
            # Parsing outputs is slow, so first look for a key that is out of place.
            outputs = catalog.content(location.path).partition(b"\noutputs:")[2]
            if _ODD_OUTPUT_KEY.search(outputs):
                document = catalog.environment(location.path)
                for name, output in section_of(document.data, "outputs").items():
                    keys = _ENTRY_KEYS["outputs"].split()
                    for fault in _entry(output, ("outputs", name), keys):
                        yield _problem(document, fault, refused=True)


def _problem(document: Source, fault: _Fault, *, refused: bool) -> Problem:
    path, message, fix = fault
    return Problem(
        document.locate(path), str(path[-1]), message, fix, None if refused else "warning"
    )


def _shape(data: Mapping[Any, Any], newest: str) -> Iterator[_Fault]:
    versions = [v for pair in _VERSIONS.items() if pair[0] <= newest for v in pair if v]
    if data["heat_template_version"] not in versions:
        message = "This release's Heat does not know this heat_template_version."
        yield ("heat_template_version",), message, f"Write {versions[-1]}, or an earlier one."
    yield from _unknown_keys(data, (), SECTIONS)
    for section, keys in _ENTRY_KEYS.items():
        if not isinstance(data.get(section) or {}, dict):
            yield _not_a((section,), "a map", data[section])
        for name, entry in section_of(data, section).items():
            yield from _entry(entry, (section, name), keys.split())


def _entry(entry: Any, path: _Path, keys: list[str]) -> Iterator[_Fault]:
    if not isinstance(entry, dict):
        yield _not_a(path, "a map", entry)
        return
    unknown = list(_unknown_keys(entry, path, keys))
    yield from unknown
    if keys[0] not in entry and not unknown:
        yield path, f"{dotted(path)} lacks the key {keys[0]}.", "Add it."
    elif path[0] == "parameters":
        yield from _parameter(entry, path)
    elif path[0] == "resources":
        if not isinstance(entry.get("type", ""), str):
            yield _not_a((*path, "type"), "a name", entry["type"])
        if not isinstance(entry.get("properties") or {}, dict):
            yield _not_a((*path, "properties"), "a map", entry["properties"])


def _parameter(entry: Mapping[Any, Any], path: _Path) -> Iterator[_Fault]:
    if entry.get("type", TYPES[0]) not in TYPES:
        fix = did_you_mean(str(entry["type"]), TYPES, "Write one of them.")
        yield (*path, "type"), f"{dotted(path)}.type must be {listed(TYPES, 'or')}.", fix
    constraints = entry.get("constraints") or []
    if not isinstance(constraints, list):
        yield _not_a((*path, "constraints"), "a list", constraints)
        return
    for index, constraint in enumerate(constraints):
        place = (*path, "constraints", index)
        if isinstance(constraint, dict):
            yield from _unknown_keys(constraint, place, _CONSTRAINTS.split())
        else:
            yield _not_a(place, "a map", constraint)


def _properties(overcloud: Overcloud, data: Mapping[Any, Any]) -> Iterator[_Fault]:
    """Of Heat's own types, unless the registry puts something else in their place."""
    for name, resource in section_of(data, "resources").items():
        kind, given = resource["type"], resource.get("properties") or {}
        if (
            kind not in PROPERTIES
            or overcloud.deployment.registry.resolve(kind).chain
            or is_call(given)
        ):
            continue
        path = ("resources", name)
        for key, wanted in PROPERTIES[kind].items():
            value = given.get(key)
            if value is None:
                # A stray property has its own finding, and may be this one, misspelt.
                if key in REQUIRED_PROPERTIES and given.keys() <= PROPERTIES[kind].keys():
                    yield path, f"{dotted(path)} lacks the property {key}.", "Add it."
            elif not is_call(value) and not isinstance(
                value, (str, int) if wanted is str else wanted
            ):
                yield _not_a((*path, "properties", key), kind_of(wanted()), value)


def _defaults(overcloud: Overcloud, template: Template) -> Iterator[_Fault]:
    deployment = overcloud.deployment
    overridden = deployment.merged[DEFAULTS].values
    for name, parameter in template.parameters.items():
        if parameter.default is None or name in overridden or not deployment.complete:
            continue
        # Heat looks at other defaults only if they come to be used.
        tested = parameter.constraints or parameter.type == "comma_delimited_list"
        if tested and (why := refusal(parameter, parameter.default)):
            message = f"The default of {name} must be {why.wanted}."
            yield ("parameters", name, "default"), message, "Correct it."


def _unknown_keys(entry: Mapping[Any, Any], path: _Path, keys: Collection[str]) -> Iterator[_Fault]:
    for key in (key for key in entry if key not in keys):
        fix = did_you_mean(str(key), keys, f"Correct its indentation: the keys are {listed(keys)}.")
        yield (*path, key), f"{dotted(path) or 'The template'} has an unknown key, {key}.", fix


def _not_a(path: _Path, kind: str, value: Any) -> _Fault:
    return path, f"{dotted(path)} must be {kind}, but is {kind_of(value)}.", "Correct it."

"""The shape of environment files: their sections, and what lies in which."""

from __future__ import annotations

from collections.abc import Iterator

from composer.base.document import Document
from composer.base.findings import Severity
from composer.base.schema import schema_findings
from composer.checks.parameters.lookup import lookup_of
from composer.checks.rule import Problem, unless_stock
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, SECTIONS, Layer
from composer.deployment.stack import ROOT
from composer.deployment.usage import file_name, is_no_mapping
from composer.templates.names import is_type
from composer.templates.template import is_template


def malformed_environments(deployment: Deployment) -> Iterator[Problem]:
    for layer in deployment.layers:
        data, start = layer.source.data, layer.source.locate(())
        if is_template(data):
            message = f"{file_name(layer.location)} is a Heat template, not an environment."
            yield Problem(start, "", message, "Map a type to it in resource_registry instead.")
        elif isinstance(data, list):
            message = f"{file_name(layer.location)} holds a list, but an environment is a map."
            yield Problem(start, "", message, "Pass roles data with -r, and network data with -n.")
        elif data is not None:
            for finding in schema_findings(layer.source, "environment", ""):
                empty = isinstance(data, dict) and finding.key in SECTIONS.keys() & data.keys()
                if not (empty and data[finding.key] is None):
                    yield Problem(finding.position, finding.key, finding.message, finding.fix)


def empty_files(deployment: Deployment) -> Iterator[Problem]:
    for layer in deployment.layers:
        if layer.source.data is None:
            message = f"{file_name(layer.location)} is empty, or holds only comments."
            fix = "Leave it out of the command, or restore its content."
            yield Problem(layer.source.locate(()), "", message, fix, unless_stock(layer))


def empty_sections(deployment: Deployment) -> Iterator[Problem]:
    for layer in deployment.layers:
        data = layer.source.data
        # In a file with stray keys, they are most likely this section's entries, unindented.
        if not isinstance(data, dict) or not data.keys() <= SECTIONS.keys():
            continue
        for name in (name for name, entries in data.items() if entries is None):
            refused = deployment.release.client.merged_by == "heat" or _stays_empty(
                deployment, name
            )
            message = f"The section {name} is empty{', which Heat refuses' if refused else ''}."
            severity: Severity | None = "error" if refused else unless_stock(layer)
            fix = "Remove it, or indent its entries under it."
            yield Problem(layer.source.locate((name,)), name, message, fix, severity)


def wrong_sections(deployment: Deployment) -> Iterator[Problem]:
    for layer in lookup_of(deployment).layers:
        data = layer.source.data
        if isinstance(data, dict) and not is_template(data):
            yield from _outside_sections(deployment, layer)
            yield from _among_parameters(deployment, layer)
            yield from _in_registry(deployment, layer)


def repeated_keys(deployment: Deployment) -> Iterator[Problem]:
    sources = [(layer.source, layer.stock, False) for layer in deployment.layers]
    own = deployment.usage.user_templates
    sources += [(deployment.files.user_templates[location], False, True) for location in own]
    for source, stock, template in sources:
        for path, first, last, same in source.repeated_keys if isinstance(source, Document) else ():
            key = str(path[-1])
            # Copies of the stock NIC layouts declare some parameters twice.
            harmless = same or stock or (template and path[-2:-1] == ("parameters",))
            outcome = "with the same value" if same else "and only this one counts"
            message = f"{key} is written on line {first.line} too, {outcome}."
            fix = "Remove one of them." if same else "Join the two, or remove one."
            usual: Severity | None = "warning" if template else None
            yield Problem(last, key, message, fix, "note" if harmless else usual)


def _outside_sections(deployment: Deployment, layer: Layer) -> Iterator[Problem]:
    for key in layer.source.data:
        if isinstance(key, str) and key not in SECTIONS and (home := _home(deployment, key)):
            message = f"{key} lies outside any section."
            yield Problem(layer.source.locate((key,)), key, message, f"Indent it under {home}.")


def _among_parameters(deployment: Deployment, layer: Layer) -> Iterator[Problem]:
    lookup = lookup_of(deployment)
    for setting in (*layer.settings(DEFAULTS), *layer.settings(PARAMETERS)):
        key, section = setting.key, setting.section
        severity = unless_stock(layer)
        if key in SECTIONS:
            message, fix = f"The section {key} lies inside {section}.", "Remove its indentation."
        elif key.startswith("OS::"):
            message, fix = f"{key} is a type, not a parameter.", f"Move it to {REGISTRY}."
        elif "::" in key and key not in lookup.active:
            message = f"{key} is a key of Puppet's data, not a parameter."
            fix = "Indent it under ExtraConfig or <Role>ExtraConfig."
        elif section == PARAMETERS and _is_nested_only(deployment, key):
            message = f"{PARAMETERS} is for the root template alone, which does not declare {key}."
            fix, severity = f"Move it to {DEFAULTS}.", None
        else:
            continue
        yield Problem(setting.position, key, message, fix, severity)


def _is_nested_only(deployment: Deployment, key: str) -> bool:
    lookup = lookup_of(deployment)
    if any(location == ROOT for location, _ in lookup.active.get(key, ())):
        return False
    stray = lookup.stray(key)
    return deployment.roles_data.readable and not (stray and stray.slip_for)


def _in_registry(deployment: Deployment, layer: Layer) -> Iterator[Problem]:
    for setting in layer.settings(REGISTRY):
        key = setting.key
        if key in SECTIONS:
            message, fix = f"The section {key} lies inside {REGISTRY}.", "Remove its indentation."
        elif not is_type(key) and _home(deployment, key) == DEFAULTS:
            message, fix = f"{key} is a parameter, not a type.", f"Move it to {DEFAULTS}."
        elif is_no_mapping(setting):
            message = f"{key} is not the name of a type, nor is it mapped to a template."
            fix = f"If it is a parameter, move it to {DEFAULTS}."
        else:
            continue
        yield Problem(setting.position, key, message, fix)


def _home(deployment: Deployment, key: str) -> str | None:
    if key.startswith("OS::"):
        return REGISTRY
    return DEFAULTS if key[:1].isupper() and lookup_of(deployment).declarer(key) else None


def _stays_empty(deployment: Deployment, name: str) -> bool:
    """The client's merge keeps a map over a null, and otherwise the last value."""
    files = (layer.source.data for layer in deployment.layers)
    values = [data[name] for data in files if isinstance(data, dict) and name in data]
    hidden = any(isinstance(value, dict) for value in values) or values[-1] is not None
    return deployment.complete and not hidden

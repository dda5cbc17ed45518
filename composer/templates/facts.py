"""The text form of the built-in catalogs: one fact on a line, shared between releases.

    == stein-train
    @ deployment/time/timezone-baremetal-ansible.yaml
    service timezone
    string TimeZone role_specific

`==` names the releases in which the lines below it hold. `@` names their file, and perhaps a
network that they need. Lines that name the stand-in role or network hold once for each real one.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from composer.base.secrets import masked
from composer.templates.names import NONE, SERVICE_PREFIX, short_name
from composer.templates.releases import RELEASES
from composer.templates.template import Parameter, Template, Use

CATALOG_FILE = "catalogs/facts.txt"
# Stand-ins with which the trees are rendered.
ANY_ROLE = "AnyRole"
ANY_NIC_FILE = "anyrole-nics.yaml"
ANY_NETWORK = "AnyNetwork"
ANY_NETWORK_LOWER = "any_network"
# After a network in a heading: the lines hold only for roles that are on it.
ATTACHED = "+role"
# In place of a network, before a tag: the lines hold only for roles that have it.
TAGGED = "+tag="
# Role keys whose values become names of parameters or files.
NAMING_KEYS = (
    "deprecated_param_extraconfig",
    "deprecated_param_flavor",
    "deprecated_param_image",
    "deprecated_param_ips",
    "deprecated_param_metadata",
    "deprecated_param_scheduler_hints",
)
# Headings that are not files.
SHARED_SERVICES = "(shared)"
NETWORKS = "(networks)"
DEFAULT_ROLE_NAMES = "(roles)"

_FLAGS = ("required", "hidden", "deprecated", "role_specific")
INTERFACE = "EndpointMap RoleName RoleParameters ServiceData ServiceNetMap"
_INTERFACE_LINES = {
    f"{'string' if name == 'RoleName' else 'json'} {name}" for name in INTERFACE.split()
}
_WORDS = {"comma_delimited_list": "list", NONE: "off"}
_MEANINGS = {word: meaning for meaning, word in _WORDS.items()}
_LONGEST_VALUE = 80
_START = "(start)"
_VALUE_SECTIONS = {
    "set": "parameter_defaults",
    "set-top": "parameters",
    "strategy": "parameter_merge_strategies",
}


def stand_in(key: str) -> str:
    return f"ANY_{key}"


def template_lines(template: Template) -> set[str]:
    lines = {"template" if template.service_name is None else f"service {template.service_name}"}
    for name, parameter in template.parameters.items():
        words = [_short(parameter.type), name, *(f for f in _FLAGS if getattr(parameter, f))]
        if parameter.constraints:
            words.append(_json(parameter.constraints))
        lines.add(" ".join(words))
    if lines >= _INTERFACE_LINES:
        lines = (lines - _INTERFACE_LINES) | {"interface"}
    for use in template.uses:
        verb = "may-use" if use.conditional else "use"
        passed = " ".join(use.properties).replace(INTERFACE, "(interface)")
        lines.add(f"{verb} {_short(use.type)} {passed}".rstrip())
    return lines


def parse_template(lines: Iterable[str]) -> Template | None:
    parameters: dict[str, Parameter] = {}
    # Each network adds to the properties that a template passes.
    passed: dict[tuple[str, bool], set[str]] = {}
    service_name, found = None, False
    for line in lines:
        verb, _, rest = line.partition(" ")
        if verb in ("template", "service"):
            service_name, found = rest or None, True
        elif verb == "interface":
            parameters.update(map(_parse_parameter, sorted(_INTERFACE_LINES)))
        elif verb in ("use", "may-use"):
            kind, *properties = rest.replace("(interface)", INTERFACE).split()
            passed.setdefault((_long(kind), verb == "may-use"), set()).update(properties)
        elif verb in ("string", "json", "list", "boolean", "number"):
            name, parameter = _parse_parameter(line)
            parameters[name] = parameter
    uses = (Use(kind, tuple(sorted(names)), maybe) for (kind, maybe), names in passed.items())
    return Template(parameters, tuple(sorted(uses)), service_name) if found else None


def environment_lines(sections: Mapping[str, Any], *, valued: bool) -> Iterator[str]:
    yield "environment"
    for key, target in sections.get("resource_registry", {}).items():
        if isinstance(target, str):
            yield f"map {_short(key)} {_short(target)}"
    for verb, section in _VALUE_SECTIONS.items():
        for key, value in sections.get(section, {}).items():
            kept = value if valued and _is_brief(key, value) else type(value)()
            yield f"{verb} {key} {_json(kept)}"


def parse_environment(lines: Iterable[str]) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = {}
    for line in lines:
        verb, _, rest = line.partition(" ")
        key, _, value = rest.partition(" ")
        if verb == "map":
            sections.setdefault("resource_registry", {})[_long(key)] = _long(value)
        elif verb in _VALUE_SECTIONS:
            sections.setdefault(_VALUE_SECTIONS[verb], {})[key] = json.loads(value)
    return sections


def role_lines(role: Mapping[str, Any]) -> Iterator[str]:
    """A service names the one before it only where the list is not in alphabetical order."""
    for key, value in role.items():
        if key not in ("description", "ServicesDefault"):
            yield f"key {key} {_json(value)}"
    services = list(dict.fromkeys(map(short_name, role.get("ServicesDefault", ()))))
    usual = _predecessors(sorted(services, key=str.lower))
    for service, before in _predecessors(services).items():
        yield service if before == usual[service] else f"{service} after {before}"


def parse_role(lines: Iterable[str]) -> dict[str, Any]:
    role: dict[str, Any] = {}
    stated: dict[str, str] = {}
    for line in lines:
        if line.startswith("key "):
            _, key, value = line.split(" ", 2)
            role[key] = json.loads(value)
        else:
            service, _, stated[service] = line.partition(" after ")
    usual = _predecessors(sorted(stated, key=str.lower))
    following = {stated[service] or usual[service]: service for service in stated}
    services = [_START]
    while services[-1] in following:
        services.append(following[services[-1]])
    return {**role, "ServicesDefault": [SERVICE_PREFIX + service for service in services[1:]]}


def span(releases: Sequence[str]) -> str:
    """`stein-train` for a run of releases, else the names with commas."""
    run = f"{releases[0]}-{releases[-1]}"
    return run if len(releases) > 1 and spanned(run) == list(releases) else ",".join(releases)


def spanned(text: str) -> list[str]:
    first, dash, last = text.partition("-")
    names = list(RELEASES)
    return names[names.index(first) : names.index(last) + 1] if dash else text.split(",")


def _predecessors(services: list[str]) -> dict[str, str]:
    return dict(zip(services, [_START, *services]))


def _parse_parameter(line: str) -> tuple[str, Parameter]:
    head, bracket, constraints = line.partition("[")
    kind, name, *flags = head.split()
    return name, Parameter(
        _MEANINGS.get(kind, kind),
        "required" in flags,
        "hidden" in flags,
        "deprecated" in flags,
        "role_specific" in flags,
        tuple(json.loads(bracket + constraints)) if bracket else (),
    )


def _is_brief(key: str, value: Any) -> bool:
    """Of long values and sample secrets, only the kind is kept."""
    return len(_json(value)) <= _LONGEST_VALUE and masked(key, value) == value


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _short(word: str) -> str:
    return _WORDS.get(word, word.replace(SERVICE_PREFIX, "::"))


def _long(word: str) -> str:
    return SERVICE_PREFIX + word[2:] if word.startswith("::") else _MEANINGS.get(word, word)

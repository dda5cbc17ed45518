"""The values that Heat takes for each parameter, as JSON Schema.

Editors read YAML 1.2, in which yes and 1_000 are text, so such text is let through as well.
"""

import contextlib
import os
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import Document
from composer.base.files import read_file
from composer.base.nested import distinct
from composer.base.resources import shipped
from composer.base.secrets import looks_secret
from composer.deployment.values import coerced
from composer.templates.catalog import Catalog
from composer.templates.facts import STOCK_TEXT
from composer.templates.template import Parameter, Template, index_template

type Schema = dict[str, Any]

_SWITCH = "[01TtFfYyNn]|[Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][NnFf][Ff]?"
_NUMBER = "[-+]?([0-9.][0-9_.:]*([eE][-+]?[0-9]+)?|0[xob][0-9a-fA-F_]+)"
# Null stands for the template's default.
DEFINITIONS: Mapping[str, Schema] = {
    "string": {},
    "number": {
        "type": ["number", "string", "boolean", "null"],
        "pattern": rf"^\s*({_NUMBER}|[Yy]es|[Nn]o|[Oo]n|[Oo]ff|inf|nan)\s*$",
        "patternErrorMessage": "Write a number.",
    },
    "boolean": {
        "anyOf": [
            {"type": ["boolean", "null"]},
            {"type": "integer", "minimum": 0, "maximum": 1},
            {"type": "string", "pattern": rf"^\s*({_SWITCH})\s*$"},
        ]
    },
    "json": {
        "pattern": rf'^\s*([\[{{"]|({_NUMBER}|{_SWITCH}|null|NaN|Infinity)?\s*$)',
        "patternErrorMessage": "Write a map, a list or JSON text.",
    },
    "comma_delimited_list": {"type": ["array", "string", "null"]},
}
_SPELLINGS = {"true": (True, "yes", "on"), "false": (False, "no", "off")}


class ParameterSchemas:
    """Of the tree's templates and of compose-env's own."""

    def __init__(self, catalog: Catalog) -> None:
        self._declared: dict[str, list[tuple[str, Parameter]]] = {}
        for path, template in (*catalog.templates_mentioning(""), *_own_templates()):
            for name, parameter in template.parameters.items():
                self._declared.setdefault(name, []).append((path, parameter))

    def all(self) -> Schema:
        return {name: _schema(name, self._declared[name]) for name in sorted(self._declared)}

    def by_role(self) -> Schema:
        """Heat does not check the values in <Role>Parameters, so these only complete names."""
        return {
            name: {"description": _description(declarations)}
            for name, declarations in sorted(self._declared.items())
            if any(parameter.role_specific for _, parameter in declarations)
        }


def _own_templates() -> Iterator[tuple[str, Template]]:
    folder = shipped("environments", "services")
    for name in sorted(name for name in os.listdir(folder) if name.endswith(".yaml")):
        content = read_file(os.path.join(folder, name))
        if template := index_template(Document(name, content), content.decode()):
            yield f"compose-env's {name}", template


def _schema(name: str, declarations: list[tuple[str, Parameter]]) -> Schema:
    """Where templates disagree, what any of them takes: only some are in use."""
    forms = distinct(_form(parameter) for _, parameter in declarations)
    schema = {"description": _description(declarations), "anyOf": forms}
    if any(parameter.deprecated for _, parameter in declarations):
        schema["description"] += " Deprecated."  # type: ignore[operator]
    default = declarations[0][1].default
    hidden = any(parameter.hidden for _, parameter in declarations) or looks_secret(name)
    agreed = all(parameter.default == default for _, parameter in declarations)
    if agreed and default is not None and not hidden and STOCK_TEXT not in str(default):
        schema["default"] = default
    return schema


def _description(declarations: list[tuple[str, Parameter]]) -> str:
    path, parameter = min(declarations, key=lambda declaration: declaration[0])
    return f"A {parameter.type} of {path}."


def _form(parameter: Parameter) -> Schema:
    kind = parameter.type
    form: Schema = {"$ref": f"#/definitions/{kind}"} if kind in DEFINITIONS else {}
    limits: Schema = {}
    for constraint in parameter.constraints:
        choices, span = constraint.get("allowed_values"), constraint.get("range")
        if isinstance(choices, list) and kind in ("string", "number"):
            limits["enum"] = [*_spellings(kind, choices), None]
        elif isinstance(choices, list) and kind == "comma_delimited_list":
            limits["items"] = {"enum": _spellings("string", choices)}
        elif isinstance(span, dict) and kind == "number":
            limits.update({f"{end}imum": span[end] for end in ("min", "max") if end in span})
    return {"allOf": [form], **limits} if limits else form


def _spellings(kind: str, choices: list[Any]) -> list[Any]:
    """Heat compares after converting, so 1 will do for "1" and an unquoted true for "True"."""
    found: list[Any] = []
    for choice in choices:
        found += [choice, str(choice)]
        with contextlib.suppress(ValueError):
            number = coerced("number", choice)
            found += [number] if str(number) == str(choice) else []
        if kind == "string" and str(choice) in ("True", "False"):
            found += _SPELLINGS[str(choice).lower()]
    return distinct(found)

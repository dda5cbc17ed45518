"""The schema of one file of a role spec, with every section's own schema inside it."""

import os
from collections.abc import Iterable
from typing import Any

from composer.analysis.schemas.environment import registry_keys
from composer.analysis.schemas.values import DEFINITIONS, ParameterSchemas, Schema
from composer.base.resources import shipped
from composer.base.schema import load_schema
from composer.cluster.kubernetes.editor_schema import variable_schemas
from composer.spec.builtin import builtin_groups, builtin_specs
from composer.templates.catalog import Catalog
from composer.templates.names import SERVICE_PREFIX, short_name

# These share a name with a key of the spec, but describe other files.
_OTHER_FILES = ("roles", "networks", "environment", "baremetal", "vips")


def spec_schema(catalog: Catalog | None) -> Schema:
    whole = load_schema("spec")
    sections = {key: _section(key, schema) for key, schema in whole["properties"].items()}
    schema = _partial(_resolved({**whole, "properties": {}}, whole) | {"properties": sections})
    keys = schema["properties"]
    role = keys["roles"]["additionalProperties"]["properties"]
    _offer(keys["extends"], builtin_specs())
    types = registry_keys(catalog) if catalog else []
    services = [short_name(key) for key in types if key.startswith(SERVICE_PREFIX)]
    schema["definitions"] = {"service": _offer({}, [*builtin_groups(), *services])}
    lists = (role["services"], role["add"], role["remove"], keys["groups"]["additionalProperties"])
    for names in lists:
        names["items"]["allOf"] = [{"$ref": "#/definitions/service"}]
    _add_kubespray_variables(schema)
    if catalog:
        parameters = ParameterSchemas(catalog)
        schema["definitions"].update(DEFINITIONS)
        keys["parameters"]["properties"] = parameters.all()
        role["parameters"]["properties"] = parameters.by_role()
        keys["registry"]["properties"] = dict.fromkeys(
            types, keys["registry"]["additionalProperties"]
        )
        _offer(role["from"], catalog.tree.stock_role_names())
        files = (path for path, _ in catalog.environments_mentioning(""))
        stock = sorted(f"$templates/{path}" for path in files if path.startswith("environments/"))
        _offer(keys["environments"]["items"], stock)
    return schema


def _add_kubespray_variables(schema: Schema) -> None:
    kubernetes = schema["properties"]["kubernetes"]["properties"]
    schema["definitions"]["kubesprayVariables"] = {"properties": variable_schemas()}
    for holder in (kubernetes["vars"], kubernetes["role_vars"]["additionalProperties"]):
        holder["allOf"] = [{"$ref": "#/definitions/kubesprayVariables"}]


def _offer(schema: Schema, names: Iterable[str]) -> Schema:
    """Editors complete these, and other names are let through."""
    schema["examples"] = list(names)
    return schema


def _section(key: str, schema: Schema) -> Any:
    if key in _OTHER_FILES or not os.path.isfile(shipped("schemas", f"{key}.json")):
        return _resolved(schema, load_schema("spec"))
    own = load_schema(key)
    return {name: part for name, part in _resolved(own, own).items() if name != "$schema"}


def _resolved(part: Any, whole: Schema) -> Any:
    """A copy with each reference replaced by what it names."""
    if isinstance(part, list):
        return [_resolved(item, whole) for item in part]
    if not isinstance(part, dict):
        return part
    if "$ref" in part:
        return _resolved(whole["definitions"][part["$ref"].rpartition("/")[2]], whole)
    skipped = "definitions" if "$schema" in part else None
    return {key: _resolved(item, whole) for key, item in part.items() if key != skipped}


def _partial(schema: Schema) -> Schema:
    """In any map, a key may come from the spec that is extended, and null removes it."""
    partial = {key: item for key, item in schema.items() if key != "required"}
    if "properties" in schema:
        partial["properties"] = {key: _or_null(each) for key, each in schema["properties"].items()}
    if isinstance(schema.get("additionalProperties"), dict):
        partial["additionalProperties"] = _or_null(schema["additionalProperties"])
    return partial


def _or_null(whole: Any) -> Any:
    if not isinstance(whole, dict):
        return whole
    schema = _partial(whole)
    if schema.keys() & {"anyOf", "oneOf", "allOf", "const", "not", "if"}:
        return {"anyOf": [schema, {"type": "null"}]}
    if "enum" in schema and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    kinds = schema.get("type", ["null"])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    return schema if "null" in kinds else {**schema, "type": [*kinds, "null"]}

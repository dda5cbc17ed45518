"""The schema of an environment file."""

import copy

from composer.analysis.schemas.values import DEFINITIONS, ParameterSchemas, Schema
from composer.base.schema import load_schema
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, SECTIONS
from composer.spec.mappings import OWN_TEMPLATES
from composer.templates.catalog import Catalog
from composer.templates.names import full_name


def environment_schema(catalog: Catalog | None) -> Schema:
    """Other names than the tree's are let through: a site's own templates declare them."""
    schema: Schema = copy.deepcopy(load_schema("environment"))
    # A file of nothing but comments is null.
    schema["type"] = ["object", "null"]
    if catalog is None:
        return schema
    release, sections = catalog.tree.release, schema["properties"]
    schema["description"] += f" For {release.label}."
    parameters = ParameterSchemas(catalog)
    known = parameters.all()
    roles = [name.removesuffix("Services") for name in known if name.endswith("Services")]
    for name in (f"{role}Parameters" for role in roles if f"{role}Parameters" in known):
        known[name]["allOf"] = [{"$ref": "#/definitions/roleParameters"}]
    schema["definitions"].update(
        DEFINITIONS,
        parameters={"properties": known},
        roleParameters={"properties": parameters.by_role()},
    )
    for name in (DEFAULTS, PARAMETERS):
        sections[name]["allOf"] = [{"$ref": "#/definitions/parameters"}]
    target = sections[REGISTRY]["additionalProperties"]
    sections[REGISTRY]["properties"].update(dict.fromkeys(registry_keys(catalog), target))
    for name in SECTIONS if release.client.merged_by == "client" else ():
        sections[name]["type"] = [sections[name]["type"], "null"]
    return schema


def registry_keys(catalog: Catalog) -> list[str]:
    registries = (sections.get(REGISTRY, {}) for _, sections in catalog.environments_mentioning(""))
    keys = {key for registry in registries for key in registry if key.startswith("OS::")}
    return sorted(keys.union(map(full_name, OWN_TEMPLATES)))

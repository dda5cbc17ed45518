"""The facts that one Heat template states."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import Document
from composer.base.nested import as_map
from composer.base.record import Record


class Parameter(Record):
    type: str
    required: bool = False
    hidden: bool = False
    deprecated: bool = False
    # Whether the template reads it from <Role>Parameters too.
    role_specific: bool = False
    # Heat's own maps, such as {"range": {"min": 1}}, without their descriptions.
    constraints: tuple[Mapping[str, Any], ...] = ()
    default: Any = None

    @property
    def is_tested_early(self) -> bool:
        """Whether Heat tests its default even where a property takes the place of that."""
        return bool(self.constraints) or self.type == "comma_delimited_list"


class Use(Record):
    """A type or file that a template nests, and the properties that it passes."""

    type: str
    properties: tuple[str, ...]
    conditional: bool = False


class Template(Record):
    parameters: Mapping[str, Parameter]
    uses: tuple[Use, ...]
    service_name: str | None
    # Whether an output may have a key that Heat refuses. `Catalog.environment` gives the keys.
    odd_outputs: bool = False

    @classmethod
    def from_json(cls, stored: Any) -> Template:
        parameters, uses, service_name, odd_outputs = stored
        return cls(
            {
                name: Parameter._make([*flags, tuple(constraints), default])
                for name, (*flags, constraints, default) in parameters.items()
            },
            tuple(Use(kind, tuple(properties), maybe) for kind, properties, maybe in uses),
            service_name,
            odd_outputs,
        )


_OUTPUTS = r"(?m)^outputs:.*\n(?:[ #\r\n].*\n?|\n)*"
_ROLE_ITEM = r"\n {6,}(?:- \w+|- get_attr: \[\w+, .*]|\w+: {get_param: \[role_data, .*})(?=\n)"
_SERVICE_NAME = r"(?m)^ +service_name: *['\"]?([\w-]+)['\"]? *\r?$"
_ODD_OUTPUT_KEY = r"\n    (?!value:|description:|condition:)\w+:"
_ROLE_LOOKUP = r"RoleParameters *,\s*['\"]?(\w+)"


def without_bulk(text: str) -> str:
    """Outputs and lists of all the roles are most of a template's text, and declare nothing."""
    head, heading, resources = re.sub(_OUTPUTS, "", text, count=1).partition("\nresources:\n")
    is_last = not re.search(r"\nparameter", resources)
    return head + heading + (re.sub(_ROLE_ITEM, "", resources) if is_last else resources)


def is_template(data: Any) -> bool:
    return isinstance(data, dict) and "heat_template_version" in data


def index_template(document: Document, text: str) -> Template | None:
    """The facts of a parsed template, whose whole source is `text`. None if it is no template."""
    return template_of(document.data, text)


def template_of(data: Any, text: str) -> Template | None:
    if not is_template(data):
        return None
    deprecated = {
        str(name)
        for group in _maps(data.get("parameter_groups"))
        if group.get("label") == "deprecated"
        for name in _items(group.get("parameters"))
    }
    by_role = {*re.findall(_ROLE_LOOKUP, text), *_replaced_by_role(data.get("resources"))}
    parameters = {
        str(name): Parameter(
            type=str(declared.get("type")),
            required=declared.get("default") is None,
            hidden=declared.get("hidden") is True,
            deprecated=name in deprecated,
            role_specific=name in by_role or "role_specific" in _items(declared.get("tags")),
            constraints=tuple(
                {kind: limit for kind, limit in constraint.items() if kind != "description"}
                for constraint in _maps(declared.get("constraints"))
            ),
            default=declared.get("default"),
        )
        for name, declared in as_map(data.get("parameters")).items()
        if isinstance(declared, dict)
    }
    uses = {use for resource in _maps(data.get("resources")) for use in _uses(resource)}
    # The role's own name is the least indented: others are Ansible variables and the like.
    names = sorted(re.finditer(_SERVICE_NAME, text), key=lambda match: match[0].index("s"))
    return Template(
        dict(sorted(parameters.items())),
        tuple(sorted(uses)),
        names[0][1] if names else None,
        bool(re.search(_ODD_OUTPUT_KEY, text.partition("\noutputs:")[2])),
    )


def _uses(resource: Mapping[str, Any]) -> Iterator[Use]:
    kind, properties = resource.get("type"), as_map(resource.get("properties"))
    conditional = "condition" in resource
    if kind == "OS::Heat::ResourceGroup":
        for use in _uses(as_map(properties.get("resource_def"))):
            yield use._replace(conditional=conditional)
    elif isinstance(kind, str) and kind != "OS::Heat::Value":
        yield Use(kind, tuple(sorted(map(str, properties))), conditional)


def _replaced_by_role(value: Any) -> Iterator[str]:
    """Names that `map_replace: [{key: Name}, {values: {get_param: RoleParameters}}]` looks up."""
    arguments = _items(value.get("map_replace")) if isinstance(value, dict) else []
    if len(arguments) == 2 and "RoleParameters" in str(as_map(arguments[1]).get("values")):
        yield from (name for name in as_map(arguments[0]).values() if isinstance(name, str))
    for child in _items(value):
        if isinstance(child, (dict, list)):
            yield from _replaced_by_role(child)


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _maps(value: Any) -> list[Mapping[Any, Any]]:
    return [item for item in _items(value) if isinstance(item, dict)]

"""Kubespray's variables as JSON Schema, so that an editor completes them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from composer.cluster.kubernetes.known_variables import KnownVariable, known_variables
from composer.cluster.kubernetes.versions import VERSIONS

# Any of them may be a map too: a reference to a secret, or an expression.
_TYPES = {
    "boolean": ["boolean"],
    "number": ["number", "string"],
    "list": ["array"],
    "map": [],
    "collection": ["array"],
}


def variable_schemas() -> dict[str, dict[str, Any]]:
    """By name, for all versions at once: the spec may choose any."""
    by_name: dict[str, dict[str, KnownVariable]] = defaultdict(dict)
    for tag in VERSIONS:
        for name, known in known_variables(tag).items():
            if known.kind not in ("removed", "constant"):
                by_name[name][tag] = known
    return {name: _schema(by_name[name]) for name in sorted(by_name)}


def _schema(by_tag: dict[str, KnownVariable]) -> dict[str, Any]:
    schema: dict[str, Any] = {"description": f"In Kubespray {', '.join(by_tag)}."}
    known = by_tag.values()
    if all(each.kind in _TYPES for each in known):
        schema["type"] = [*_once(_TYPES[each.kind] for each in known), "object", "null"]
    if choices := _once(each.choices for each in reversed(known)):
        schema["examples"] = choices
    return schema


def _once(groups: Iterable[Iterable[Any]]) -> list[Any]:
    return list(dict.fromkeys(item for group in groups for item in group))

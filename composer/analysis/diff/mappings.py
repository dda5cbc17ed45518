"""Differences in the resource registry, apart from the services that roles list."""

from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import Change
from composer.analysis.diff.layouts import LayoutComparison
from composer.analysis.diff.sides import Side, Sides
from composer.base.document import leaves
from composer.base.schema import dotted
from composer.deployment.files import TEMPLATE_SUFFIXES, is_url
from composer.deployment.layer import REGISTRY
from composer.deployment.usage import DORMANT
from composer.templates.names import is_type


def mapping_changes(sides: Sides, layouts: LayoutComparison) -> Iterator[Change]:
    """A type that only one side nests shows in the template or the role that nests it."""
    layout_types = {new.heat_layout_type: new.name for _, new in sides.shared_roles}
    (was, awake), (now, awoken) = map(_types, sides)
    for name in sorted(was & now & (awake | awoken)):
        changes = list(sides.retargeted("mapping", None, name, *(s.target(name) for s in sides)))
        if changes and not (name in layout_types and layouts.are_alike_in_heat(layout_types[name])):
            yield from changes
    (old, old_files), (new, new_files) = map(_of_single_resources, sides)
    yield from sides.between("mapping", None, (), old, new)
    for name in sorted(old_files.keys() & new_files.keys()):
        if old[name] == new[name] and old_files[name] != new_files[name]:
            yield Change(
                "mapping", None, (name,), *[sides.concealer.screen.masked("", new[name])] * 2
            )


def _types(side: Side) -> tuple[set[str], set[str]]:
    """Those that templates nest, and those of them that a role without nodes does not hold back."""
    deployment = side.deployment
    nestings = [each for each in deployment.usage.nestings if each.parent and is_type(each.type)]
    is_open = any(side.may_have_nodes(role) and role.count <= 0 for role in side.roles.values())
    awake = {each.type for each in nestings if each.certainty < DORMANT or is_open}
    listed = set(deployment.registry.mappings if side.readers.makes_any_type else ())
    return listed.union(each.type for each in nestings), listed | awake


def _of_single_resources(side: Side) -> tuple[dict[str, Any], dict[str, str]]:
    """Hooks and mappings under `resources`, and the fingerprints of the templates among them."""
    entries, fingerprints = {}, {}
    for layer in side.deployment.layers:
        for path, value in leaves(layer.section(REGISTRY).get("resources") or {}, ("resources",)):
            entries[dotted(path)] = value
            if isinstance(value, str) and value.endswith(TEMPLATE_SUFFIXES) and not is_url(value):
                location = side.deployment.files.locate(value, layer.sent_from)
                fingerprints[dotted(path)] = side.fingerprints.of_template(location)
    return entries, fingerprints

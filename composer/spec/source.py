"""A spec merged from its layers, which still knows where each value was written."""

import os
from collections.abc import Sequence
from typing import Any

from composer.base.document import Document, KeyPath
from composer.base.findings import Finding, Position, Severity
from composer.base.nested import as_map, last_key, value_at
from composer.base.rule import Rule
from composer.templates.names import CONTROL_PLANE, full_name
lazy from composer.spec.overrides import Override

type SpecLayer = Document | Override
type SpecPath = tuple[Any, ...]

PREPROVISIONED = "preprovisioned"
# Setting a role's key discards these inherited ones.
_SUPERSEDES = {
    "from": ("services", "add", "remove"),
    "services": ("add", "remove"),
    "hosts": ("count",),
    "nics": ("nic_config",),
    "nic_config": ("nics",),
}
# A layer that changes one of these outdates the description that it inherits.
_DESCRIBED = ("roles", "networks", "kubernetes", "openshift")


class Spec:
    """`layers` are weakest first: what is extended, the spec's own file, then each --set."""

    def __init__(self, name: str, layers: Sequence[SpecLayer]) -> None:
        self.name = name
        self.layers = layers
        self.data: dict[str, Any] = {}
        for layer in layers:
            if any(key in layer.data for key in _DESCRIBED):
                self.data.pop("description", None)
            self.data = _merge(self.data, layer.data, ())
        # Paths that were cut out of `data` for being of the wrong shape.
        self.discarded: list[KeyPath] = []

    @property
    def is_preprovisioned(self) -> bool:
        """Whether it says that its nodes already run."""
        return self.data.get("provisioning") == PREPROVISIONED

    @property
    def mapped_types(self) -> set[str]:
        """The keys of its `registry`, with services under their full names."""
        return set(map(full_name, self.data.get("registry", ())))

    def at(self, path: KeyPath) -> Any:
        """None if there is nothing."""
        return value_at(self.data, path)

    def fault(
        self,
        rule: Rule,
        path: KeyPath,
        message: str,
        fix: str,
        severity: Severity | None = None,
        *,
        at_key: bool = False,
    ) -> Finding:
        """A finding at the value that `path` leads to, or at its key."""
        position = self.locate(path, value=not at_key)
        return rule.finding(position, last_key(path), message, fix, severity)

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        layer, written = self._origin(path)
        return layer.locate(written, value=value)

    def unquoted(self, path: KeyPath) -> str | None:
        layer, written = self._origin(path)
        return layer.unquoted(written)

    def folder_of(self, path: KeyPath) -> str:
        """The folder that a file named at `path` is relative to."""
        return os.path.abspath(os.path.dirname(self.locate(path).file))

    def _origin(self, path: KeyPath) -> tuple[SpecLayer, KeyPath]:
        if len(path) == 4 and path[0] == "roles" and path[2] in ("add", "remove"):
            # These lists grow from layer to layer, so an item's index changes.
            item = value_at(self.data, path)
            for layer in reversed(self.layers):
                written = value_at(layer.data, path[:3])
                if isinstance(written, list) and item in written:
                    return layer, (*path[:3], written.index(item))
        for length in range(len(path), 0, -1):
            holders = [layer for layer in self.layers if layer.holds(path[:length])]
            # A map that a --set only passes through is better shown in its file.
            files = [x for x in holders if isinstance(x, Document) or len(x.path) <= length]
            if holders:
                return (files or holders)[-1], path
        return [layer for layer in self.layers if isinstance(layer, Document)][-1], path


def _merge(old: Any, new: Any, path: tuple[Any, ...]) -> Any:
    """Maps merge, lists replace, null removes."""
    if not isinstance(new, dict):
        return new
    merged = dict(as_map(old))
    if len(path) == 2 and path[0] == "roles":
        merged, new = _role_changes(merged, new)
    for key, value in new.items():
        if value is not None:
            merged[key] = _merge(merged.get(key), value, (*path, key))
        elif key in merged:
            del merged[key]
        elif path == ("roles",) or (path == ("networks",) and key != CONTROL_PLANE):
            merged[key] = {}
        elif _null_has_meaning(path, key):
            merged[key] = None
    return merged


def _null_has_meaning(path: tuple[Any, ...], key: Any) -> bool:
    """With nothing to remove, such a null is kept and checked. Elsewhere it is as if absent."""
    # Without these keys a firewall rule would be wider than was meant.
    narrows = path[:1] == ("firewall",) and key in ("roles", "sources")
    narrows = narrows or (path, key) == (("openstack",), "public_sources")
    if path[:2] == ("kubernetes", "role_vars") and len(path) > 2:
        return True
    return narrows or "parameters" in path or "vars" in path or path == ("registry",)


def _role_changes(
    old: dict[str, Any], new: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    given = {key: value for key, value in new.items() if value is not None}
    superseded = {name for key in given for name in _SUPERSEDES.get(key, ())}
    old = {key: value for key, value in old.items() if key not in superseded}
    lists = {key: given[key] for key in ("add", "remove") if isinstance(given.get(key), list)}
    if isinstance(old.get("remove"), list):
        old["remove"] = [name for name in old["remove"] if name not in lists.get("add", ())]
    grown = {key: old[key] + lists[key] for key in lists if isinstance(old.get(key), list)}
    return old, {**new, **grown}

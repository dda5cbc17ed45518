"""The files outside the tree that a composed environment leans on."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from composer.base.document import leaves
from composer.base.resources import shipped
from composer.base.secrets import masked
from composer.command.model import path_within
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import REGISTRY, Layer
from composer.spec.entries import Entry
from composer.templates.names import is_type

OWN_FOLDER = "services"
SITE_FOLDER = "site"
_YAML = (".yaml", ".yml", ".template")


def named_files(entries: Sequence[Entry]) -> list[str]:
    """Those that the environment names itself."""
    files = [e.value.path for e in entries if isinstance(e.value, Location) and not e.value.in_tree]
    files += [e.value for e in entries if _is_own_nic_layout(e)]
    return list(dict.fromkeys(files))


def copies(before: Deployment, entries: Sequence[Entry]) -> Mapping[str, str]:
    """Each file that goes into the portable folder, and its path there.

    A file goes with all that it names by a relative path, or not at all. It stays behind if it
    holds a secret, since the folder may be committed.
    """
    data_files = [data for data in (before.roles_data, before.network_data) if not data.stock]
    starts = [
        *(entry.value for entry in entries if isinstance(entry.value, Location)),
        *(layer.location for layer in before.layers),
        *(before.files.locate(data.source.locate(()).file) for data in data_files),
    ]
    layers = {layer.location: layer for layer in before.layers}
    own_folder = shipped("environments", OWN_FOLDER)
    own: dict[str, str] = {}
    site: list[str] = []
    for start in (location for location in starts if not location.in_tree):
        group = _with_references(before, layers, start)
        if path_within(own_folder, start.path):
            own.update((f.path, f"{OWN_FOLDER}/{os.path.basename(f.path)}") for f in group)
        elif not any(f.in_tree or _holds_secret(before, layers, f) for f in group):
            site += (location.path for location in group if os.path.isfile(location.path))
    root = os.path.commonpath([os.path.dirname(path) for path in site]) if site else ""
    return {**own, **{path: f"{SITE_FOLDER}/{os.path.relpath(path, root)}" for path in site}}


def _is_own_nic_layout(entry: Entry) -> bool:
    return entry.key.endswith("NetworkConfigTemplate") and os.path.isabs(str(entry.value))


def _with_references(
    before: Deployment, layers: Mapping[Location, Layer], start: Location
) -> list[Location]:
    found = [start]
    for location in found:
        if not location.in_tree:
            paths = (p for p in _references(before, layers, location) if not os.path.isabs(p))
            named = dict.fromkeys(before.files.locate(path, location) for path in paths)
            found += [other for other in named if other not in found]
    return found


def _references(
    before: Deployment, layers: Mapping[Location, Layer], location: Location
) -> Iterator[str]:
    paths: Iterable[Any]
    if location in layers:
        paths = layers[location].section(REGISTRY).values()
    else:
        template = before.files.template(location) if location.path.endswith(_YAML) else None
        data = before.files.user_templates[location].data if template else None
        paths = [use.type for use in template.uses] if template else []
        paths += [value for path, value in leaves(data) if path[-1:] == ("get_file",)]
    return (p for p in paths if isinstance(p, str) and not is_type(p) and "://" not in p)


def _holds_secret(before: Deployment, layers: Mapping[Location, Layer], file: Location) -> bool:
    if file not in layers:
        return False
    settings = (
        s for name in ("parameter_defaults", "parameters") for s in layers[file].settings(name)
    )
    return any(is_secret(before, setting.key, setting.value) for setting in settings)


def is_secret(deployment: Deployment, name: str, value: Any) -> bool:
    hidden = any(parameter.hidden for _, parameter in deployment.catalog.declarations(name))
    return bool(masked(name, value, hidden=hidden) != value)

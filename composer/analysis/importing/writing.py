"""The text of an imported spec."""

from __future__ import annotations

import itertools
import os
import shlex
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.importing.overlay import SECRET, STOCK, Overlay, secrets_in
from composer.analysis.reading import known_parameter_flags
from composer.base.wording import listed
from composer.base.yaml_writer import Inline, Noted, dump
from composer.command.model import path_within
from composer.deployment.files import Location
from composer.deployment.layer import Layer, Setting
from composer.emit.layout import DEFAULT_STACK
from composer.spec.mappings import OWN_TEMPLATES
from composer.spec.paths import TREE_VARIABLE
from composer.templates.names import NONE, full_name, is_type, short_name
from composer.templates.official import cache_folder
from composer.templates.releases import INSTALLED_TREE

UNSAVED_NAME = "spec.yaml"


class SpecWriter:
    """Paths are relative to `saved_as`. If that is not known they are absolute."""

    def __init__(self, overlay: Overlay, reasons: Mapping[Layer, str], saved_as: str | None):
        self._overlay = overlay
        self._deployment = overlay.deployment
        self._reasons = reasons
        self._saved_as = saved_as

    def text(self, parameters: Mapping[str, Any]) -> str:
        deployment, parameters = self._deployment, dict(parameters)
        mappings = self._overlay.mappings()
        roles = {name: dict(entry) for name, entry in self._overlay.roles.items()}
        for name, role in roles.items():
            parameters.pop(f"{name}Count", None)
            parameters.pop(f"{name}Services", None)
            role.update(self._nic_config(name, mappings))
            own = parameters.get(f"{name}Parameters")
            if own and isinstance(own, dict):
                role["parameters"] = parameters.pop(f"{name}Parameters")
        registry = {key: self._target(setting) for key, setting in mappings.items()}
        sections = {
            "environments": [self._path(layer.location) for layer in self._overlay.kept],
            "roles": {name: Inline(r) if len(r) == 1 else r for name, r in roles.items()},
            "parameters": parameters,
            "registry": {**registry, **self._pinned(roles)},
        }
        stack = deployment.command.stack
        spec = {
            "release": deployment.release.name,
            **({} if stack == DEFAULT_STACK else {"stack": stack}),
            **{key: Noted(section, "") for key, section in sections.items() if section},
        }
        return dump(spec, self._header())

    def _nic_config(self, role: str, mappings: dict[str, Setting]) -> dict[str, str]:
        key = f"OS::TripleO::{role}::Net::SoftwareConfig"
        multinode = self._deployment.release.composing.multinode_nics
        target = self._target(mappings[key]) if key in mappings else NONE
        # Where layouts are Ansible templates, the mapping is better left to speak for itself.
        if is_type(target) or multinode.endswith(".j2"):
            return {}
        del mappings[key]
        return {"nic_config": "multinode" if target == TREE_VARIABLE + multinode else target}

    def _pinned(self, roles: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
        """Services that composing would swap for others, unless the spec maps them."""
        deployment = self._deployment
        named = {
            n for r in roles.values() for k in ("services", "add", "remove") for n in r.get(k, ())
        }
        listed = {short_name(service) for role in deployment.roles for service in role.services}
        swapped = (named & deployment.release.composing.replacements.keys()) | (
            listed & OWN_TEMPLATES.keys()
        )
        mappings = deployment.registry.mappings
        keys = map(full_name, sorted(swapped))
        return {key: self._target(mappings[key]) for key in keys if key in mappings}

    def _target(self, mapping: Setting) -> str:
        location = self._deployment.registry.target(mapping)
        return self._path(location) if location else str(mapping.value)

    def _path(self, location: Location) -> str:
        if location.in_tree:
            return TREE_VARIABLE + location.path
        return self._local(location.path)

    def _local(self, path: str) -> str:
        if self._saved_as is None:
            return path
        folder = os.path.dirname(os.path.abspath(self._saved_as))
        if os.path.commonpath([folder, path]) == os.sep:
            return path
        relative = os.path.relpath(path, folder)
        return relative if relative.split(os.sep)[0] in (".", "..") else f"./{relative}"

    def _header(self) -> Iterator[str]:
        where = "In this folder" if self._saved_as else f"With this file saved as {UNSAVED_NAME}"
        yield f"Imported by compose-env. {where}, compose it with:"
        yield f"  {shlex.join(self._command())}"
        held = {"--config-download", *known_parameter_flags(self._deployment)}
        if flags := [flag for flag in self._deployment.command.flags if flag not in held]:
            yield f"A spec holds no flags of the deploy. Go on passing {' '.join(flags)}."
        kept = [layer for layer in self._overlay.kept if self._reasons[layer] != STOCK]
        if kept:
            yield from ("", "These stay as -e files, under environments:")
        for layer in kept:
            names = listed(secrets_in(self._deployment, layer), most=4)
            which = f" ({names})" if self._reasons[layer] == SECRET else ""
            yield f"  {self._path(layer.location)}: {self._reasons[layer]}{which}"
        dropped = list(self._overlay.dropped())
        if dropped:
            yield from ("", "Left out, since nothing in this deployment reads them:")
        for file, group in itertools.groupby(dropped, lambda each: each.position.file):
            yield f"  In {self._path(self._deployment.files.locate(file))}:"
            names = ", ".join(short_name(each.name) for each in group)
            yield from (f"    {line}" for line in textwrap.wrap(names, 90, break_long_words=False))

    def _command(self) -> Iterator[str]:
        deployment = self._deployment
        root, given = deployment.catalog.tree.root, deployment.command.templates
        yield from ("compose-env", "./" + os.path.basename(self._saved_as or UNSAVED_NAME))
        yield from ("--release", deployment.release.name)
        if path_within(cache_folder(), root) is None:
            yield from ("--templates", self._local(root))
        if given and os.path.abspath(given.path) not in (root, INSTALLED_TREE):
            yield from ("--templates-path", self._local(os.path.abspath(given.path)))
        for flag, data in (("-r", deployment.roles_data), ("-n", deployment.network_data)):
            if not data.stock:
                yield from (flag, self._local(data.source.locate(()).file))
        if any(not layer.stock for layer in self._overlay.kept) or deployment.files.user_templates:
            for there, here in deployment.command.path_map.folders.items():
                yield from ("--map", f"{there}={self._local(here)}") if there != here else ()

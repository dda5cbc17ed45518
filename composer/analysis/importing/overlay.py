"""Splits a deployment into the files that stay as they are, and what a spec must add to them."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from composer.analysis.importing.roles import inherited, role_entry
from composer.analysis.parameters import holds_secret, is_read, role_maps, same, without_unread
from composer.base.findings import Position
from composer.base.secrets import MASK, masked
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, Layer, Setting
from composer.templates.names import full_name

STOCK = "a stock environment"
SECRET = "holds secrets, which are not copied"
INEXPRESSIBLE = "holds what a spec cannot say"


class Dropped(NamedTuple):
    """A setting that nothing reads."""

    name: str
    position: Position


def files_to_keep(deployment: Deployment) -> dict[Layer, str]:
    """Each file that must stay an -e file whatever the others hold, and why."""
    reasons = {layer: _reason_to_keep(deployment, layer) for layer in deployment.layers[1:]}
    return {layer: reason for layer, reason in reasons.items() if reason}


def _reason_to_keep(deployment: Deployment, layer: Layer) -> str | None:
    if layer.stock and not layer.location.path.startswith("ci/"):
        return STOCK
    if secrets_in(deployment, layer):
        return SECRET
    sections = (layer.source.data or {}).items()
    other_sections = any(entries for name, entries in sections if name not in (REGISTRY, DEFAULTS))
    if other_sections or not all(_is_sayable(deployment, s) for s in layer.settings(REGISTRY)):
        return INEXPRESSIBLE
    return None


def secrets_in(deployment: Deployment, layer: Layer) -> list[str]:
    """The keys that have an effect and hold a secret. A mapping's URL may hold one."""
    settings = (*layer.settings(DEFAULTS), *layer.settings(PARAMETERS))
    values = ((s.key, without_unread(deployment, s.key, s.value)) for s in settings)
    return [
        *(
            k
            for k, value in values
            if is_read(deployment, k) and holds_secret(deployment, k, value)
        ),
        *(s.key for s in layer.settings(REGISTRY) if masked("", s.value) == MASK),
    ]


def _is_sayable(deployment: Deployment, mapping: Setting) -> bool:
    """A spec takes a key outside OS:: for a service's short name, and names no URLs."""
    is_plain = full_name(mapping.key) == mapping.key and isinstance(mapping.value, str)
    return is_plain and not deployment.registry.is_remote(mapping)


class Overlay:
    """What must come after the `kept` files to give the deployment again."""

    def __init__(self, deployment: Deployment, kept: Mapping[Layer, str]) -> None:
        self.deployment = deployment
        self.kept = [layer for layer in deployment.layers if layer in kept]
        self._absorbed = [layer for layer in deployment.layers[1:] if layer not in kept]
        parts = (deployment.files, deployment.roles_data, deployment.network_data)
        layers = [deployment.layers[0], *self.kept]
        self._below = Deployment(deployment.command, *parts, layers, (), True)
        self.roles = {role.name: role_entry(deployment, role) for role in deployment.roles}

    @functools.cached_property
    def _types_in_use(self) -> set[str]:
        deployment, registry = self.deployment, self.deployment.registry
        lists = (inherited(deployment, role, self.roles[role.name]) for role in deployment.roles)
        chains = (registry.resolve(service).chain for services in lists for service in services)
        on_the_way = (mapping.key for chain in chains for mapping in chain)
        return {*deployment.usage.types, *registry.wildcards, *on_the_way}

    def mappings(self) -> dict[str, Setting]:
        winners = self.deployment.registry.mappings
        keys = (s.key for layer in self._absorbed for s in layer.settings(REGISTRY))
        return {
            key: winners[key]
            for key in keys
            if key in self._types_in_use and winners[key].layer not in self.kept
        }

    def parameters(self) -> dict[str, Any]:
        deployment = self.deployment
        merged, below = deployment.merged[DEFAULTS], self._below.merged[DEFAULTS].values
        names = (s.key for layer in self._absorbed for s in layer.settings(DEFAULTS))
        values = {}
        for name in dict.fromkeys(names):
            wanted = without_unread(deployment, name, merged.values.get(name))
            given = without_unread(deployment, name, below.get(name))
            if is_read(deployment, name) and not same(wanted, given):
                strategy = merged.history[name][-1].strategy
                if deployment.release.client.merged_by == "client":
                    strategy = "deep_merge"
                values[name] = _added(given, wanted, strategy)
        return values

    def dropped(self) -> Iterator[Dropped]:
        deployment = self.deployment
        for layer in self._absorbed:
            for setting in layer.settings(REGISTRY):
                if setting.key not in self._types_in_use:
                    yield Dropped(setting.key, setting.position)
            for setting in layer.settings(DEFAULTS):
                if not is_read(deployment, setting.key):
                    yield Dropped(setting.key, setting.position)
                elif setting.key in role_maps(deployment) and isinstance(setting.value, dict):
                    unread = (key for key in setting.value if not is_read(deployment, key))
                    yield from (Dropped(f"{setting.key}.{k}", setting.locate(k)) for k in unread)


def _added(given: Any, wanted: Any, strategy: str) -> Any:
    """Where maps are merged, only what the kept files lack: the rest may be their secrets."""
    if strategy == "overwrite" or not (isinstance(given, dict) and isinstance(wanted, dict)):
        return wanted
    inner = strategy if strategy == "deep_merge" else "overwrite"
    return {
        key: _added(given.get(key), item, inner)
        for key, item in wanted.items()
        if key not in given or not same(given[key], item)
    }

"""Splits a deployment into the files that stay as they are, and what a spec must add to them."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.concealing import Concealer
from composer.analysis.parameters import Readers
from composer.analysis.reading import lacks_nodes, layers_after, named_locations
from composer.base.findings import Position
from composer.base.nested import same
from composer.base.record import Record
from composer.base.secrets import MASK
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, Layer, Setting
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import full_name

STOCK = "a stock environment"
SECRET = "holds secrets, which are not copied"
INEXPRESSIBLE = "holds what a spec cannot say"
MERGED_WITH_SECRET = "sets a value that is merged with secrets"
BEFORE_ABSENT = "sets what a later file, which is kept out of git, may set again"


class Dropped(Record):
    """A setting that nothing reads."""

    name: str
    position: Position


class FileJudge:
    """Which files must stay -e files whatever the others hold."""

    def __init__(self, overcloud: Overcloud, *, show_secrets: bool) -> None:
        self._deployment = overcloud.deployment
        self.readers = Readers(overcloud)
        self.concealer = Concealer([overcloud], show_secrets=show_secrets)

    def reasons_to_keep(self) -> dict[Layer, str]:
        reasons = {layer: self._reason(layer) for layer in self._deployment.named_layers}
        return {layer: reason for layer, reason in reasons.items() if reason}

    def secrets_in(self, layer: Layer) -> list[str]:
        """The keys that have an effect and hold a secret. A mapping's URL may hold one."""
        concealer, settings = (
            self.concealer,
            (*layer.settings(DEFAULTS), *layer.settings(PARAMETERS)),
        )
        return [
            *(
                s.key
                for s in settings
                if self.readers.may_read(s.key) and concealer.holds_secret(s.key, s.value)
            ),
            *(
                s.key
                for s in layer.settings(REGISTRY)
                if concealer.screen.holds_secret("", s.value)
            ),
        ]

    def _reason(self, layer: Layer) -> str | None:
        deployment = self._deployment
        if layer.stock and not layer.location.path.startswith("ci/"):
            return STOCK
        if self.secrets_in(layer):
            return SECRET
        sections = (layer.source.data or {}).items()
        others = any(entries for name, entries in sections if name not in (REGISTRY, DEFAULTS))
        is_plain = layer.section(REGISTRY).keys() == {s.key for s in layer.settings(REGISTRY)}
        if others or not is_plain or not all(map(self._is_sayable, layer.settings(REGISTRY))):
            return INEXPRESSIBLE
        may_lose = any(deployment.may_be_withheld(each.key) for each in layer.settings(DEFAULTS))
        for file in deployment.absent:
            is_at_stake = may_lose or (file.kind == "nodes" and lacks_nodes(deployment))
            if is_at_stake and layer not in layers_after(deployment, file.path):
                return BEFORE_ABSENT
        return None

    def _is_sayable(self, mapping: Setting) -> bool:
        """A spec takes a key outside OS:: for a service's short name, and names no URLs."""
        is_plain = full_name(mapping.key) == mapping.key and isinstance(mapping.value, str)
        return is_plain and not self._deployment.registry.is_remote(mapping)


class Overlay:
    """What must come after the `kept` files to give the deployment again."""

    def __init__(self, deployment: Deployment, kept: Mapping[Layer, str], readers: Readers) -> None:
        self.deployment = deployment
        self.kept = dict(kept)
        self._readers = readers
        self._absorbed = [
            layer
            for layer in deployment.layers
            if layer.added in (None, "parameters") and layer not in kept
        ]
        self._below = deployment.made_of([x for x in deployment.layers if x not in self._absorbed])

    @property
    def environments(self) -> list[Location]:
        staying = {layer.location.path for layer in self.kept}
        staying.update(file.path for file in self.deployment.absent)
        return [at for at in named_locations(self.deployment) if at.path in staying]

    @functools.cached_property
    def _types_in_use(self) -> set[str]:
        registry = self.deployment.registry
        listed = registry.history if self._readers.makes_any_type else ()
        return {*self.deployment.usage.types, *registry.wildcards, *listed}

    @functools.cached_property
    def mappings(self) -> Mapping[str, Setting]:
        winners = self.deployment.registry.mappings
        keys = (s.key for layer in self._absorbed for s in layer.settings(REGISTRY))
        return {
            key: winners[key]
            for key in keys
            if key in self._types_in_use and winners[key].layer in self._absorbed
        }

    @functools.cached_property
    def parameters(self) -> Mapping[str, Any]:
        deployment = self.deployment
        merged, below = deployment.merged[DEFAULTS], self._below.merged[DEFAULTS].values
        names = (s.key for layer in self._absorbed for s in layer.settings(DEFAULTS))
        values = {}
        for name in dict.fromkeys(names):
            alive = functools.partial(self._readers.without_dead_entries, name)
            wanted, given = alive(merged.values.get(name)), alive(below.get(name))
            if self._readers.may_read(name) and not same(wanted, given):
                by_client = deployment.merged_by == "client"
                strategy = "deep_merge" if by_client else merged.history[name][-1].strategy
                values[name] = _added(given, wanted, strategy)
        return values

    def dropped(self) -> Iterator[Dropped]:
        for layer in (layer for layer in self._absorbed if not layer.added):
            for setting in layer.settings(REGISTRY):
                if setting.key not in self._types_in_use:
                    yield Dropped(setting.key, setting.position)
            for setting in layer.settings(DEFAULTS):
                if not self._readers.may_read(setting.key):
                    name = setting.key if setting.key.isidentifier() else MASK
                    yield Dropped(name, setting.position)
                alive = self._readers.without_dead_entries(setting.key, setting.value)
                for key in setting.value if alive is not setting.value else ():
                    if key not in alive:
                        # A key that is no name may be a value that has run into one.
                        name = key if str(key).isidentifier() else MASK
                        yield Dropped(f"{setting.key}.{name}", setting.locate(key))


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

"""One environment file of a deployment, and one entry in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from composer.base.document import Source
from composer.base.findings import Position
from composer.deployment.files import Location
from composer.templates.catalog import is_stock_environment
from composer.templates.template import is_template

REGISTRY = "resource_registry"
DEFAULTS = "parameter_defaults"
PARAMETERS = "parameters"
STRATEGIES = "parameter_merge_strategies"
SECTIONS: Mapping[str, type] = {
    REGISTRY: dict,
    DEFAULTS: dict,
    PARAMETERS: dict,
    STRATEGIES: dict,
    "encrypted_param_names": list,
    "event_sinks": list,
}


class Layer:
    """An environment file. Its data may have any shape: `section` passes over what is no map."""

    def __init__(self, source: Source, location: Location, named_at: Position) -> None:
        self.source = source
        self.location = location
        self.named_at = named_at
        self.stock = location.in_tree and is_stock_environment(location.path)

    def section(self, name: str) -> Mapping[Any, Any]:
        data = self.source.data
        # A template given by mistake has `parameters` too, but they are no values.
        entries = data.get(name) if isinstance(data, dict) and not is_template(data) else None
        return entries if isinstance(entries, dict) else {}

    def settings(self, section: str) -> Iterator[Setting]:
        for key, value in self.section(section).items():
            if isinstance(key, str):
                yield Setting(self, section, key, value)


class Setting(NamedTuple):
    layer: Layer
    section: str
    key: str
    value: Any

    @property
    def position(self) -> Position:
        return self.locate()

    def locate(self, *inside: Any, value: bool = False) -> Position:
        """The place of the key, or of something inside its value."""
        return self.layer.source.locate((self.section, self.key, *inside), value=value)

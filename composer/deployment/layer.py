"""One environment file of a deployment, and one entry in it."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from composer.base.document import Source
from composer.base.findings import Position
from composer.base.nested import as_map
from composer.base.record import Record
from composer.deployment.files import Location
from composer.templates.catalog import is_stock_environment
from composer.templates.names import BASE_REGISTRY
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
BASE = Location(BASE_REGISTRY, True)

# plan: the base registry and the rest of the plan. parameters: the values of flags.
# servers: what the client adds for deployed servers. provisioning: the outputs of -b.
# action: what an update or upgrade adds among the user's files.
type Addition = Literal["plan", "parameters", "servers", "provisioning", "action"]


class Layer:
    """An environment file. Its data may have any shape: `section` passes over what is no map."""

    def __init__(
        self, source: Source, location: Location, named_at: Position, added: Addition | None = None
    ) -> None:
        self.source = source
        self.location = location
        self.named_at = named_at
        # Where its relative paths start.
        self.sent_from = location
        self.stock = location.in_tree and is_stock_environment(location.path)
        # Why the client sends a file that the command does not name.
        self.added: Addition | None = "plan" if location == BASE else added
        self._settings: dict[str, Sequence[Setting]] = {}

    @property
    def generated(self) -> bool:
        """Whether the client writes it. Its positions are those of what caused each value."""
        return self.added in ("parameters", "provisioning")

    @property
    def is_chosen(self) -> bool:
        """Whether somebody named it, or asked for the update or upgrade that brings it."""
        return self.added in (None, "action")

    @property
    def is_base(self) -> bool:
        return self.location == BASE

    def section(self, name: str) -> Mapping[Any, Any]:
        return self._sections.get(name) or {}

    @functools.cached_property
    def _sections(self) -> Mapping[Any, Mapping[Any, Any]]:
        # A template given by mistake has `parameters` too, but they are no values.
        data = {} if is_template(self.source.data) else as_map(self.source.data)
        return {name: entries for name, entries in data.items() if isinstance(entries, dict)}

    def settings(self, section: str) -> Sequence[Setting]:
        if section not in self._settings:
            entries = self.section(section).items()
            self._settings[section] = tuple(
                Setting(self, section, key, value) for key, value in entries if isinstance(key, str)
            )
        return self._settings[section]


class Setting(Record):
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

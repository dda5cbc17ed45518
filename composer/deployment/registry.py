"""The merged resource registry, resolved as Heat resolves it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from composer.deployment.files import Files, Location
from composer.deployment.layer import REGISTRY, Layer, Setting
from composer.templates.names import NONE, is_type

_NOT_MAPPINGS = ("resources", "base_url")
_LONGEST_CHAIN = 100


class Resolution(NamedTuple):
    """Where a type leads.

    `unmapped` also covers Heat's own types, such as OS::Nova::Server: see `type`.
    """

    outcome: Literal["file", "off", "unmapped", "loop"]
    # The last type on the way.
    type: str
    # The mappings followed, in order.
    chain: tuple[Setting, ...] = ()
    # The file, which may not exist.
    location: Location | None = None


class Registry:
    def __init__(self, layers: Iterable[Layer], files: Files) -> None:
        self._files = files
        self.history: dict[str, list[Setting]] = {}
        self.mappings: dict[str, Setting] = {}
        for layer in layers:
            for setting in layer.settings(REGISTRY):
                if setting.key not in _NOT_MAPPINGS:
                    self.history.setdefault(setting.key, []).append(setting)
                    if isinstance(setting.value, str):
                        self.mappings[setting.key] = setting
        # Heat takes a wildcard that maps to a file for an exact name.
        self._wildcards = [
            key for key, s in self.mappings.items() if key.endswith("*") and is_type(s.value)
        ]
        self._resolved: dict[str, Resolution] = {}

    def target(self, setting: Setting) -> Location | None:
        """The file that a mapping names, whether or not the mapping wins."""
        if not isinstance(setting.value, str) or is_type(setting.value):
            return None
        base = setting.layer.section(REGISTRY).get("base_url")
        beside = setting.layer.location
        if isinstance(base, str):
            # As in a URL, what follows the last slash is a file's name.
            beside = self._files.locate(f"{base}_", beside)
        return self._files.locate(setting.value, beside)

    def resolve(self, name: str) -> Resolution:
        if name not in self._resolved:
            self._resolved[name] = self._resolve(name)
        return self._resolved[name]

    def is_on(self, name: str) -> bool:
        return self.resolve(name).outcome == "file"

    def _resolve(self, name: str) -> Resolution:
        chain: dict[str, Setting] = {}
        while (setting := self._mapping_for(name)) is not None:
            # Wildcards can loop without repeating a name.
            if name in chain or len(chain) > _LONGEST_CHAIN:
                return Resolution("loop", name, tuple(chain.values()))
            chain[name] = setting
            if not is_type(setting.value):
                return Resolution("file", name, tuple(chain.values()), self.target(setting))
            if setting.key.endswith("*") and setting.value.endswith("*"):
                name = setting.value[:-1] + name[len(setting.key) - 1 :]
            else:
                name = setting.value
        return Resolution("off" if name == NONE else "unmapped", name, tuple(chain.values()))

    def _mapping_for(self, name: str) -> Setting | None:
        """Heat takes the first match in alphabetical order, so a wildcard beats an exact key."""
        matches = [
            key
            for key in self._wildcards
            if name.startswith(key[:-1]) and name != self.mappings[key].value
        ]
        return self.mappings.get(min([*matches, name]) if matches else name)

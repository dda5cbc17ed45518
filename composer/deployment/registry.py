"""The merged resource registry, resolved as Heat resolves it."""

from collections.abc import Iterable
from typing import Literal

from composer.base.record import Record
from composer.deployment.files import Files, Location, is_url
from composer.deployment.heat_types import is_heat_type
from composer.deployment.layer import REGISTRY, Layer, Setting
from composer.templates.names import NONE, is_type

_NOT_MAPPINGS = ("resources", "base_url")
_LONGEST_CHAIN = 100
_MOST_TRIES = 1000


class Resolution(Record):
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

    @property
    def is_dead_end(self) -> bool:
        """Whether it ends at a type that neither the registry nor Heat defines."""
        return self.outcome == "unmapped" and not is_heat_type(self.type)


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
        self.wildcards = [
            key for key, s in self.mappings.items() if key.endswith("*") and is_type(s.value)
        ]
        self._resolved: dict[str, Resolution] = {}

    def target(self, setting: Setting) -> Location | None:
        """The file that a mapping names, whether or not the mapping wins."""
        if not isinstance(setting.value, str) or is_type(setting.value):
            return None
        base = setting.layer.section(REGISTRY).get("base_url")
        beside = setting.layer.sent_from
        if isinstance(base, str):
            beside = self._files.locate(f"{base}/any-file", beside)
        return self._files.locate(setting.value, beside)

    def is_remote(self, setting: Setting) -> bool:
        """Whether the client fetches the mapping's file from a server."""
        base = setting.layer.section(REGISTRY).get("base_url")
        return is_url(setting.value) or (is_url(base) and "://" not in str(setting.value))

    def resolve(self, name: str) -> Resolution:
        if name not in self._resolved:
            self._resolved[name] = self._resolve(name, (), {})
        return self._resolved[name]

    def is_on(self, name: str) -> bool:
        return self.resolve(name).outcome == "file"

    def _resolve(self, name: str, chain: tuple[Setting, ...], seen: dict[str, bool]) -> Resolution:
        """Heat takes the first match, in alphabetical order, that leads somewhere.

        `seen` holds the names tried so far, and whether each is on the present chain.
        """
        # Wildcards can loop without repeating a name.
        if seen.get(name) or len(chain) > _LONGEST_CHAIN or len(seen) > _MOST_TRIES:
            return Resolution("loop", name, chain)
        matches = [] if name in seen else self._matches(name)
        seen[name] = True
        dead_end = None
        for setting in matches:
            followed = (*chain, setting)
            if not is_type(setting.value):
                return Resolution("file", name, followed, self.target(setting))
            resolution = self._resolve(_aliased(name, setting), followed, seen)
            if not resolution.is_dead_end:
                return resolution
            dead_end = dead_end or resolution
        seen[name] = False
        if dead_end and not is_heat_type(name):
            return dead_end
        return Resolution("off" if name == NONE else "unmapped", name, chain)

    def _matches(self, name: str) -> list[Setting]:
        """A `*` sorts before letters, so a wildcard beats an exact key."""
        keys = [
            key
            for key in self.wildcards
            if name.startswith(key[:-1]) and name not in (key, self.mappings[key].value)
        ]
        return [self.mappings[key] for key in sorted([*keys, name]) if key in self.mappings]


def _aliased(name: str, setting: Setting) -> str:
    target: str = setting.value
    if setting.key.endswith("*") and target.endswith("*"):
        return target[:-1] + name[len(setting.key) - 1 :]
    return target

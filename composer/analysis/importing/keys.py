"""Keys of a spec that take the place of parameters, mappings and data files."""

from collections.abc import Mapping
from typing import Any

from composer.base.record import Record


class LocalFile(Record):
    """A path that the spec writes relative to itself."""

    path: str


class SiteKeys(Record):
    top: Mapping[str, Any] = {}
    # By role name.
    roles: Mapping[str, Mapping[str, Any]] = {}
    # The parameters and mappings that composing makes from them, and the stock files that it adds.
    replaced: frozenset[str] = frozenset()
    # Parameters that must be stated beside them.
    parameters: Mapping[str, Any] = {}

    def joined(self, other: SiteKeys) -> SiteKeys:
        names = dict.fromkeys([*self.roles, *other.roles])
        return SiteKeys(
            {**self.top, **other.top},
            {name: {**self.roles.get(name, {}), **other.roles.get(name, {})} for name in names},
            self.replaced | other.replaced,
            {**self.parameters, **other.parameters},
        )

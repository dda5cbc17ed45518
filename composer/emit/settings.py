"""A group of settings that a platform adds to the composed environment."""

from collections.abc import Mapping
from typing import Any

from composer.base.findings import Position
from composer.base.record import Record


class Settings(Record):
    """Written together under `comment`. Values may use `Inline`; a fault is shown at `origin`."""

    comment: str
    origin: Position
    parameters: Mapping[str, Any]
    # Role name -> entries for its <Role>Parameters.
    role_parameters: Mapping[str, Mapping[str, Any]] = {}
    # The maps among `parameters` to which the spec's own parameters may add keys.
    shared: tuple[str, ...] = ()

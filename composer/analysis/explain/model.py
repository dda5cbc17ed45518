"""The answer to `explain`."""

from collections.abc import Mapping, Sequence
from typing import Any

from composer.base.record import Record


class Say(Record):
    """One place that has a say. A stock file is named by its path in the tree."""

    file: str
    line: int
    value: Any
    # What it does there, as the rest of a sentence.
    effect: str


class User(Record):
    """A service, or a template outside any service, and the roles that it serves."""

    name: str
    roles: list[str]


class Explanation(Record):
    """Secrets are masked."""

    # parameter, service, type, entry (a key inside a map), or hiera (one that was evaluated).
    kind: str
    key: str
    value: Any
    # Why that is the value, as a sentence.
    reason: str
    origins: list[Say]
    users: list[User]
    description: str = ""
    # From the templates that declare a parameter: each distinct one.
    types: Sequence[str] = ()
    defaults: Sequence[Any] = ()
    allowed: Sequence[Any] = ()
    remarks: Sequence[str] = ()
    # Of the roles that have a value of their own.
    role_values: Mapping[str, Any] = {}

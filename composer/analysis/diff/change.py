"""One difference, and how two values are taken apart into differences."""

from collections.abc import Iterator
from typing import Any, Literal

from composer.analysis.concealing import Concealer
from composer.base.nested import same
from composer.base.record import Record
from composer.base.unknown import with_placeholders

type Kind = Literal[
    "stack",
    "templates",
    "nodes",
    "service",
    "port",
    "role",
    "baremetal",
    "layout",
    "network",
    "vip",
    "mapping",
    "parameter",
    "file",
    "flag",
    "hiera",
]
# An entry that is there and holds null, which hiera tells from one that is not there.
NULL = "<null>"
# What is compared for it: this differs from every value, and from none at all.
_HELD_NULL = sentinel("_HELD_NULL")


class Change(Record):
    """`old` and `new` are None on the side that lacks the thing. Secrets are masked."""

    kind: Kind
    role: str | None
    # The name, and then the keys that lead into its value.
    path: tuple[Any, ...]
    old: Any
    new: Any


class Compared(Record):
    """A value, and its masked copy. A part of it is shown as that copy has it."""

    value: Any
    shown: Any

    def part(self, key: Any) -> Compared:
        if not isinstance(self.value, dict) or key not in self.value:
            return Compared(None, None)
        if self.value[key] is None:
            return Compared(_HELD_NULL, NULL)
        return Compared(self.value[key], self.shown[key])


def within(
    kind: Kind, role: str | None, path: tuple[Any, ...], old: Compared, new: Compared
) -> Iterator[Change]:
    if same(old.value, new.value):
        return
    # The keys of a masked map may be secrets too.
    if isinstance(old.shown, dict) and isinstance(new.shown, dict):
        for key in sorted({*old.value, *new.value}, key=str):
            step = with_placeholders(key)
            yield from within(kind, role, (*path, step), old.part(key), new.part(key))
    else:
        yield Change(kind, role, path, with_placeholders(old.shown), with_placeholders(new.shown))


def between(
    concealer: Concealer, kind: Kind, role: str | None, path: tuple[Any, ...], old: Any, new: Any
) -> Iterator[Change]:
    """For the data of roles, networks and nodes, whose values are judged by their own keys."""
    if not same(old, new):
        was, now = (Compared(each, concealer.screen.masked("", each)) for each in (old, new))
        yield from within(kind, role, path, was, now)


def stated(entries: dict[Any, Any], defaults: dict[str, Any] | None = None) -> dict[Any, Any]:
    """Without the entries that say nothing, or only what would hold without them."""
    usual = defaults or {}
    return {
        key: value
        for key, value in entries.items()
        if value is not None and not (key in usual and same(usual[key], value))
    }

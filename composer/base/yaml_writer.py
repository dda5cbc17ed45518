"""YAML with comments that every YAML 1.1 reader (Heat, Ansible, Zuul) reads back unchanged."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any


class Noted:
    """A map's value, with a comment to go above its key. A leading newline leaves a gap."""

    def __init__(self, value: Any, comment: str) -> None:
        self.value = value
        self.comment = comment


class Inline:
    """A map or list to be written on one line."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Unsafe(str):
    """Text that Ansible must not treat as a Jinja template."""


def printable(text: str) -> str:
    """One line with no control characters, so that it cannot leave a comment or a report."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def comment_block(lines: Iterable[str]) -> str:
    return "".join(f"# {printable(line)}".rstrip() + "\n" for line in lines)


def plain(value: Any) -> Any:
    """`value` as a reader of the written file gets it."""
    if isinstance(value, (Noted, Inline)):
        return plain(value.value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, (list, tuple)) else value


def dump(data: Any, header: Iterable[str] = ()) -> str:
    """`data` as a YAML file under the comment lines of `header`."""
    from composer.base.yaml_ruamel import as_text

    return comment_block(header) + as_text(data)

"""YAML with comments that every YAML 1.1 reader (Heat, Ansible, Zuul) reads back unchanged.

The structure is laid out here, since no library that writes comments is quick to load.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import yaml

from composer.base.wording import printable as printable
from composer.base.yaml_loader import TAG

_STEP = "  "
# Readers look this far for the colon after a key.
_LONGEST_KEY = 1000
_YAML_1_1 = yaml.resolver.Resolver()
# What YAML would take for syntax, and the numbers that only YAML 1.2 knows.
_NOT_PLAIN = re.compile(
    r"^[#,\[\]{}&*!|>'\"%@` ]|^[-?:](?: |$)|^(?:---|\.\.\.)|: | #|[: ]$"
    r"|^[-+]?(?:0o[0-7_]+|[\d_]*\.?[\d_]+(?:\.?[eE][-+]?\d+)?)$"
)
# The PyYAML of older underclouds stops at any colon in a one-line map or list.
_NOT_PLAIN_INLINE = re.compile(r"[:,?\[\]{}]")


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
    lines = _block(data, "") if _is_block(data) else _scalar_lines("", data, _STEP)
    return comment_block(header) + "".join(f"{line}\n" for line in lines)


def _is_block(value: Any) -> bool:
    return isinstance(value, (Mapping, list, tuple)) and bool(value)


def _block(value: Any, indent: str) -> Iterator[str]:
    if not isinstance(value, Mapping):
        for item in value:
            yield from _item(item, indent)
        return
    for number, (key, item) in enumerate(value.items()):
        if isinstance(item, Noted):
            lines = item.comment.split("\n")
            # A gap at the top of an inner map would part it from its key.
            lines = lines[1:] if indent and not number and not lines[0] else lines
            yield from (f"{indent}# {printable(line)}" if line else "" for line in lines)
            item = item.value
        name = _key(key)
        if len(name) > _LONGEST_KEY:
            yield f"{indent}? {name}"
            name = ""
        if _is_block(item):
            yield f"{indent}{name}:"
            yield from _block(item, indent + _STEP)
        else:
            yield from _scalar_lines(f"{indent}{name}: ", item, indent + _STEP)


def _item(item: Any, indent: str) -> Iterator[str]:
    inner = indent + _STEP
    if not _is_block(item):
        yield from _scalar_lines(f"{indent}- ", item, inner)
        return
    lines = _block(item, inner)
    for line in lines:
        is_comment = line.lstrip().startswith("#") or not line
        yield line.removeprefix(_STEP) if is_comment else f"{indent}- {line.removeprefix(inner)}"
        if not is_comment:
            yield from lines


def _scalar_lines(start: str, value: Any, indent: str) -> list[str]:
    if isinstance(value, str) and "\n" in value and not isinstance(value, Unsafe):
        lines = value.removesuffix("\n").split("\n")
        is_tidy = all(line.isprintable() and line == line.rstrip() for line in lines)
        if is_tidy and lines[0][:1].strip() and lines[-1]:
            header = "|" if value.endswith("\n") else "|-"
            return [start + header, *(line and indent + line for line in lines)]
    return [start + _one_line(value, inline=False)]


def _key(key: Any) -> str:
    return _one_line(key, inline=not isinstance(key, str))


def _one_line(value: Any, *, inline: bool) -> str:
    if isinstance(value, (Inline, Noted)):
        return _one_line(value.value, inline=True)
    if isinstance(value, str):
        return _text(value, inline=inline)
    if isinstance(value, Mapping):
        pairs = ((_one_line(k, inline=True), _one_line(v, inline=True)) for k, v in value.items())
        return "{" + ", ".join(f"{'? ' * (len(k) > _LONGEST_KEY)}{k}: {v}" for k, v in pairs) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(_one_line(item, inline=True) for item in value) + "]"
    return str(value) if type(value) is int else _by_library(value)


def _text(text: str, *, inline: bool) -> str:
    if isinstance(text, Unsafe):
        return "!unsafe " + _by_library(str(text), '"')
    if not text.isprintable():
        return _by_library(str(text), '"')
    is_misread = _YAML_1_1.resolve(yaml.ScalarNode, text, (True, False)) != TAG + "str"
    if not (is_misread or _NOT_PLAIN.search(text) or (inline and _NOT_PLAIN_INLINE.search(text))):
        return text
    return _by_library(str(text), '"') if "'" in text else f"'{text}'"


def _by_library(value: Any, style: str | None = None) -> str:
    """In a list, so that no mark of a document's end follows it."""
    options: Any = {"default_flow_style": True, "width": 2**30, "allow_unicode": True}
    text: str = yaml.safe_dump([value], default_style=style, **options)
    return text.strip()[1:-1]

"""Turns marked-up values into text with ruamel.yaml."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq, TaggedScalar
from ruamel.yaml.representer import SafeRepresenter
from ruamel.yaml.scalarstring import (
    DoubleQuotedScalarString,
    LiteralScalarString,
    SingleQuotedScalarString,
)

from composer.base.yaml_loader import TAG
from composer.base.yaml_writer import Inline, Noted, Unsafe, printable

_YAML_1_1 = yaml.resolver.Resolver()


def as_text(data: Any) -> str:
    writer = YAML(pure=True)
    writer.width = 2**20
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.representer.add_representer(type(None), SafeRepresenter.represent_none)
    writer.representer.add_representer(float, _represent_float)
    stream = io.StringIO()
    writer.dump(_styled(data, 2 if isinstance(data, list) else 0, inline=False), stream)
    body = stream.getvalue()
    if isinstance(data, list) and data:
        # ruamel indents a top-level list like a nested one.
        body = "\n".join(line.removeprefix("  ") for line in body.split("\n"))
    return body


def _represent_float(representer: Any, number: float) -> Any:
    # YAML 1.1 reads 1e+20 as text: it needs a point.
    text = yaml.representer.SafeRepresenter().represent_float(number).value
    return representer.represent_scalar(TAG + "float", text)


def _styled(value: Any, indent: int, *, inline: bool) -> Any:
    if isinstance(value, Inline):
        styled = _styled(value.value, indent, inline=True)
        styled.fa.set_flow_style()
        return styled
    if isinstance(value, Mapping):
        return _styled_map(value, indent, inline=inline)
    if isinstance(value, (list, tuple)):
        return CommentedSeq(_styled(item, indent + 2, inline=inline) for item in value)
    return _styled_text(value, inline=inline) if isinstance(value, str) else value


def _styled_map(entries: Mapping[Any, Any], indent: int, *, inline: bool) -> CommentedMap:
    styled = CommentedMap()
    for plain_key, value in entries.items():
        key = _styled(plain_key, indent, inline=True)
        noted = isinstance(value, Noted)
        styled[key] = _styled(value.value if noted else value, indent + 2, inline=inline)
        if noted:
            lines = value.comment.split("\n")
            if not lines[0] and len(styled) == 1 and indent:
                del lines[0]
            before = "".join(printable(line) + "\n" for line in lines)
            styled.yaml_set_comment_before_after_key(key, before=before, indent=indent)
    return styled


def _styled_text(text: str, *, inline: bool) -> Any:
    if isinstance(text, Unsafe):
        return TaggedScalar(str(text), style='"', tag="!unsafe")
    if not text.isprintable():
        lines = text.removesuffix("\n").split("\n")
        tidy = all(line.isprintable() and line == line.rstrip() for line in lines)
        if tidy and not inline and lines[0][:1].strip() and lines[-1]:
            return LiteralScalarString(text)
        return DoubleQuotedScalarString(text)
    # ruamel quotes by YAML 1.2, in which yes, 0644 and 52:54:00:12:34:56 are plain text.
    misread = _YAML_1_1.resolve(yaml.ScalarNode, text, (True, False)) != TAG + "str"
    if misread or (inline and ("?" in text or text.startswith(":"))):
        return SingleQuotedScalarString(text)
    return str(text)

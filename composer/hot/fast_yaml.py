"""A template as the JSON that Heat is sent, read several times faster than a Document."""

import itertools
import re
from typing import Any
lazy import json

import yaml
from yaml import AliasEvent, MappingStartEvent, ScalarEvent, ScalarNode, SequenceStartEvent

from composer.base.yaml_loader import MAX_DEPTH, TAG, Constructor
from composer.base.yaml_nodes import MERGE

# libyaml refuses `{get_attr:[a, b]}`, which Train's role templates have. The client accepts it.
_TIGHT_BRACKET = re.compile(rb"^( +\w+: \{get_attr:)\[", re.MULTILINE)
_MOST_ALIASED_VALUES = 100_000


class UnusualYamlError(Exception):
    """The file needs the full reader, which also says what is wrong with it."""


class FastReader:
    def __init__(self) -> None:
        # What each unquoted text means. Most come again and again.
        self._plain: dict[str, Any] = {"<<": MERGE}
        self._resolver = yaml.resolver.Resolver()
        self._constructor = Constructor()

    def read(self, content: bytes) -> Any:
        if b"get_attr:[" in content:
            content = _TIGHT_BRACKET.sub(rb"\1 [", content)
        parser = yaml.CBaseLoader(content)
        try:
            (document,) = self._documents(parser.get_event)
        except yaml.YAMLError, ValueError, LookupError, TypeError:
            raise UnusualYamlError from None
        return document

    def _documents(self, next_event: Any) -> list[Any]:  # noqa: C901
        plain, aliases = self._plain, 0
        anchors: dict[str, Any] = {}
        items: list[Any] = []
        # For each open map or list: its first event, and the items of the one around it.
        outer: list[tuple[Any, list[Any]]] = []
        while event := next_event():
            kind = type(event)
            if kind is ScalarEvent:
                value = event.value
                if event.implicit[0]:
                    value = plain[value] if value in plain else self._meaning(value)
            elif kind is MappingStartEvent or kind is SequenceStartEvent:
                outer.append((event, items))
                items = []
                if len(outer) > MAX_DEPTH:
                    raise UnusualYamlError
                continue
            elif kind is AliasEvent:
                items.append(anchors[event.anchor])
                aliases += _count(items[-1])
                if aliases > _MOST_ALIASED_VALUES:
                    raise UnusualYamlError
                continue
            elif outer:
                value = items
                event, items = outer.pop()
                if type(event) is MappingStartEvent:
                    value = _map_of(value)
            else:
                continue
            if event.tag:
                raise UnusualYamlError
            if event.anchor:
                anchors[event.anchor] = value
            items.append(value)
        return items

    def _meaning(self, text: str) -> Any:
        tag = self._resolver.resolve(ScalarNode, text, (True, False))
        is_text = tag == TAG + "str"
        value = text if is_text else self._constructor.construct_document(ScalarNode(tag, text))
        self._plain[text] = value
        return value


def _map_of(items: list[Any]) -> dict[str, Any]:
    pairs = iter(items)
    entries = dict(zip(pairs, pairs))
    for key in entries:
        if type(key) is not str:
            return _with_text_keys(items)
    return entries


def _with_text_keys(items: list[Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    own = {}
    for key, value in itertools.batched(items, 2, strict=True):
        if key is MERGE:
            for part in reversed(value) if type(value) is list else [value]:
                merged |= {**part}
        else:
            own[key if type(key) is str else json.dumps(key)] = value
    return {**merged, **own}


def _count(value: Any) -> int:
    if isinstance(value, (dict, list)):
        return 1 + sum(map(_count, value.values() if isinstance(value, dict) else value))
    return 1

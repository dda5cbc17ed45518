"""Builds a file's values from the parser's events, as Heat's loader would, within the limits."""

from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from composer.base.cut_values import hide_cut_values
from composer.base.errors import InputError
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.yaml_loader import (
    MAX_DEPTH,
    TAG,
    construct,
    not_yaml,
    position_of,
    too_deep,
    too_many,
)
from composer.base.yaml_nodes import MERGE, Nodes

# A plain `=`, which only a key may be.
_EQUALS = sentinel("_EQUALS")
_KEYS_ONLY = {TAG + "merge": MERGE, TAG + "value": _EQUALS}
_RESOLVER: Any = yaml.resolver.Resolver()


class RepeatedKey(Record):
    path: tuple[Any, ...]
    first: Position
    last: Position
    same_value: bool


class _Anchor(Record):
    node: int
    # With aliases expanded.
    size: int
    height: int


class _Unfinished:
    """A map or list whose end has not come yet."""

    __slots__ = ("height", "is_map", "items", "node", "size_before", "start")

    def __init__(self, node: int, start: Any, size_before: int) -> None:
        self.node = node
        self.start = start
        self.is_map = type(start) is MappingStartEvent
        self.size_before = size_before
        self.items: list[Any] = []
        self.height = 1


class Builder:
    def __init__(self, file: str, most_values: int) -> None:
        self.nodes = Nodes(file)
        self.repeated_keys: list[RepeatedKey] = []
        self.cut_values: list[Finding] = []
        self._most_values = most_values
        # None for one that is not finished.
        self._anchors: dict[str, _Anchor | None] = {}
        # The first holds the document.
        self._unfinished = [_Unfinished(-1, None, 0)]

    def read(self, parser: Any) -> None:  # noqa: C901
        """Every file passes through this loop, so the usual cases make no calls of their own."""
        nodes, unfinished = self.nodes, self._unfinished
        values, unquoted, ends = nodes.values, nodes.unquoted, nodes.ends
        lines, columns = nodes.lines, nodes.columns
        # Most plain scalars recur, and so are resolved and stored once.
        plain: dict[str, tuple[Any, str | None]] = {}
        size = 0
        for event in iter(parser.get_event, None):
            kind, node, typed, holder = type(event), len(values), None, unfinished[-1]
            if kind is ScalarEvent:
                value = text = event.value
                if event.tag:
                    value, typed = self._scalar(event), None if event.style else text
                elif not event.style:
                    known = plain.get(text)
                    value, typed = known or plain.setdefault(text, (self._scalar(event), text))
                # A long text counts as many values: each alias of it is written out in full.
                weight = 1 + len(text) // 100
                if event.anchor:
                    self._claim(event, _Anchor(node, weight, 0))
            elif kind is MappingEndEvent or kind is SequenceEndEvent:
                self._finish(size)
                continue
            elif kind is AliasEvent:
                nodes.anchors[node], weight, _ = self._follow(event)
                value = values[nodes.anchors[node]]
            elif isinstance(event, yaml.CollectionStartEvent):
                self._start(event, node, size)
                value, weight = None, 1
            elif kind is yaml.DocumentStartEvent and values:
                raise not_yaml("another document", self._at(event))
            else:
                continue
            if value is MERGE or value is _EQUALS:
                value = self._as_key(value, event)
            size += weight
            if size > self._most_values:
                raise too_many(self._at(event), self._most_values)
            values.append(value)
            unquoted.append(typed)
            ends.append(node + 1)
            mark = event.start_mark
            lines.append(mark.line)
            columns.append(mark.column)
            holder.items.append(value)

    def _at(self, event: Any) -> Position:
        return position_of(event.start_mark, self.nodes.file)

    def _scalar(self, event: Any) -> Any:
        tag = event.tag
        if tag in (None, "!"):
            tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit)
        if tag == TAG + "str":
            return event.value
        node = yaml.ScalarNode(tag, event.value, event.start_mark)
        return _KEYS_ONLY.get(tag) or construct(node, self.nodes.file)

    def _as_key(self, value: object, event: Any) -> Any:
        holder = self._unfinished[-1]
        if not holder.is_map or len(holder.items) % 2:
            raise not_yaml("", self._at(event))
        return "=" if value is _EQUALS else value

    def _claim(self, event: Any, anchor: _Anchor | None) -> None:
        if event.anchor in self._anchors:
            raise not_yaml("duplicate anchor", self._at(event))
        self._anchors[event.anchor] = anchor

    def _follow(self, alias: Any) -> _Anchor:
        if alias.anchor not in self._anchors:
            raise not_yaml("undefined alias", self._at(alias))
        anchor, holder = self._anchors[alias.anchor], self._unfinished[-1]
        if anchor is None or len(self._unfinished) - 1 + anchor.height > MAX_DEPTH:
            raise too_deep(self._at(alias))
        holder.height = max(holder.height, anchor.height + 1)
        return anchor

    def _start(self, event: Any, node: int, size: int) -> None:
        started = _Unfinished(node, event, size)
        if event.tag and event.tag not in ("!", TAG + ("map" if started.is_map else "seq")):
            raise not_yaml("constructor for the tag", self._at(event))
        if len(self._unfinished) > MAX_DEPTH:
            raise too_deep(self._at(event))
        if event.anchor:
            self._claim(event, None)
        self._unfinished.append(started)

    def _finish(self, size: int) -> None:
        done, nodes = self._unfinished.pop(), self.nodes
        holder = self._unfinished[-1]
        nodes.ends[done.node] = len(nodes.values)
        holder.items[-1] = nodes.values[done.node] = self._map(done) if done.is_map else done.items
        if done.height >= holder.height:
            holder.height = done.height + 1
        if done.start.anchor:
            anchor = _Anchor(done.node, size - done.size_before, done.height)
            self._anchors[done.start.anchor] = anchor

    def _map(self, done: _Unfinished) -> dict[Any, Any]:
        items = done.items
        may_be_cut = done.start.flow_style and len(items) > 2
        if may_be_cut and (cut := list(hide_cut_values(self.nodes, done.node))):
            self.cut_values += cut
            return self._unusual_map(done.node)
        try:
            entries = dict(zip(items[::2], items[1::2]))
        except TypeError:
            return self._unusual_map(done.node)
        is_usual = 2 * len(entries) == len(items) and MERGE not in entries
        return entries if is_usual else self._unusual_map(done.node)

    def _unusual_map(self, node: int) -> dict[Any, Any]:
        """One that merges others, repeats a key, or has a key that cannot be one."""
        nodes, values = self.nodes, self.nodes.values
        merged: dict[Any, Any] = {}
        own: dict[Any, tuple[int, int]] = {}
        for key, value in nodes.pairs(node):
            if values[key] is MERGE:
                for part in nodes.merged_by(value):
                    if not isinstance(values[part], dict):
                        raise self._refused("a mapping for merging", part)
                    merged.update(values[part])
                continue
            if isinstance(values[key], (dict, list)):
                raise self._refused("unhashable key", key)
            if earlier := own.get(values[key]):
                path = (*self._path(), nodes.unquoted[key] or values[key])
                places = nodes.position(earlier[0]), nodes.position(key)
                same = values[earlier[1]] == values[value]
                self.repeated_keys.append(RepeatedKey(path, *places, same))
            own[values[key]] = key, value
        return {**merged, **{name: values[value] for name, (_, value) in own.items()}}

    def _refused(self, words: str, node: int) -> InputError:
        return not_yaml(words, self.nodes.position(node))

    def _path(self) -> list[Any]:
        """Of the node that has just ended, which is its holder's last item."""
        steps: list[Any] = []
        for holder in self._unfinished[1:]:
            if not holder.is_map:
                steps.append(len(holder.items) - 1)
            elif len(holder.items) % 2:
                steps.append("?")
            else:
                steps.append("<<" if holder.items[-2] is MERGE else holder.items[-2])
        return steps

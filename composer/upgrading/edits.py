"""Small changes to a user's file that leave every other character as it is."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.findings import Position
from composer.base.nested import replaced_at, same
from composer.base.record import Record
from composer.deployment.layer import STRATEGIES

_BOM = "\ufeff"
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class Edit(Record):
    """`remove` and `rename` act on the key or list item `old` at `position`; `set` gives that key
    the text `new`; `merge` declares that strategy for it; `repath` changes the end of a path on
    that line, in any kind of file.
    """

    action: Literal["remove", "rename", "set", "merge", "repath"]
    position: Position
    old: str
    new: str = ""


class _Splice(Record):
    start: int
    end: int
    text: str


def edited(content: bytes, edits: Sequence[Edit]) -> tuple[bytes, list[Edit]]:
    """The new content, and the edits made.

    The result is read back. An edit that would change anything else, as through an anchor or a
    merge key, is not made.
    """
    encoding = _ENCODINGS.get(content[:2], "utf-8")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        return content, []
    mark, text = (_BOM, text[1:]) if text.startswith(_BOM) else ("", text)
    newline = "\r" if "\r" in text and "\n" not in text else "\n"
    text, made = _repathed(
        text.replace(newline, "\n"), [edit for edit in edits if edit.action == "repath"]
    )
    if others := [edit for edit in edits if edit.action != "repath"]:
        file = _YamlFile(text)
        others = [edit for edit in others if file.may_make(edit)]
        if (result := file.with_edits(others)) is None:
            others = _sound_halves(file, others)
            result = file.with_edits(others)
        if result is not None:
            text, made = result, [*made, *others]
    return (mark + text).replace("\n", newline).encode(encoding), made


def _sound_halves(file: _YamlFile, edits: list[Edit]) -> list[Edit]:
    """Of edits that fail together, those that can be made. Each try reads the whole file."""
    halves = (edits[: len(edits) // 2], edits[len(edits) // 2 :]) if len(edits) > 1 else ()
    return [
        edit
        for half in halves
        for edit in (_sound_halves(file, half) if file.with_edits(half) is None else half)
    ]


def _repathed(text: str, edits: Sequence[Edit]) -> tuple[str, list[Edit]]:
    lines, made = text.split("\n"), []
    for edit in edits:
        index = edit.position.line - 1
        if index < len(lines) and lines[index].count(edit.old) == 1:
            lines[index] = lines[index].replace(edit.old, edit.new)
            made.append(edit)
    return "\n".join(lines), made


class _YamlFile:
    def __init__(self, text: str) -> None:
        self._text = text
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._document = Document("", text)
        # Each key and list item by its line and column: its paths, its holder and its last node.
        self._places: dict[tuple[int, int], list[tuple[tuple[Any, ...], Node, Node, Node]]] = {}
        self._keys: dict[Node, Node] = {}
        self._uses: Counter[Node] = Counter()
        self._line_starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]
        try:
            self._root = yaml.compose(text, yaml.CSafeLoader)
        except yaml.YAMLError:
            self._root = None
        self._index(self._root, ())

    def _index(self, holder: Any, path: tuple[Any, ...]) -> None:
        entries: list[tuple[Any, Node, Node]] = []
        if isinstance(holder, MappingNode):
            entries = [(key.value, key, value) for key, value in holder.value]
        elif isinstance(holder, SequenceNode):
            entries = [(index, item, item) for index, item in enumerate(holder.value)]
        for step, first, last in entries:
            place = first.start_mark.line + 1, first.start_mark.column + 1
            self._places.setdefault(place, []).append(((*path, step), holder, first, last))
            self._keys.setdefault(last, first)
            self._uses[last] += 1
            self._index(last, (*path, step))

    def may_make(self, edit: Edit) -> bool:
        """False for what is sure to fail: an edit under a merge key, or of an anchor in use."""
        places = self._places_of(edit)
        return edit.action == "merge" or (
            bool(places)
            and not any("<<" in path for path, *_ in places)
            and (edit.action == "rename" or not self._is_shared(places[0][3], len(places)))
        )

    def _is_shared(self, node: Node, uses: int) -> bool:
        """Whether an alias outside `node` leads into it."""
        inside = Counter(_nodes_in(node))
        return any(self._uses[each] > count * uses for each, count in inside.items())

    def _places_of(self, edit: Edit) -> list[tuple[tuple[Any, ...], Node, Node, Node]]:
        return [
            each for each in self._places.get(edit.position[1:], ()) if each[2].value == edit.old
        ]

    def _offset(self, mark: Any) -> int:
        """A mark's own index may count bytes."""
        if mark.line >= len(self._line_starts):
            return len(self._text)
        return int(self._line_starts[mark.line] + mark.column)

    def with_edits(self, edits: Sequence[Edit]) -> str | None:
        """None unless the text then says exactly what is meant."""
        splices: set[_Splice] = set()
        meant: dict[tuple[Any, ...], str | None] = {}
        texts: dict[tuple[Any, ...], str] = {}
        removed: dict[Node, set[Node]] = {}
        for edit in (edit for edit in edits if edit.action != "merge"):
            places = self._places_of(edit)
            if not places:
                return None
            for path, holder, first, last in places:
                if edit.action == "set":
                    texts[path] = edit.new
                    span = self._offset(last.start_mark), self._offset(last.end_mark)
                    splices.add(_Splice(*span, _scalar(edit.new)))
                    continue
                meant[path] = edit.new or None
                if edit.new:
                    start = self._text.find(edit.old, self._offset(first.start_mark))
                    splices.add(_Splice(start, start + len(edit.old), edit.new))
                else:
                    removed.setdefault(holder, set()).add(first)
                    splices.update(self._removal(holder, first, last))
        splices.update(s for holder, gone in removed.items() for s in self._emptied(holder, gone))
        expected = _changed(replaced_at(self._document.data, texts), meant, ())
        if names := list(dict.fromkeys(edit.old for edit in edits if edit.action == "merge")):
            splices.add(self._strategies(names))
            declared = expected.get(STRATEGIES) or {}
            expected[STRATEGIES] = {**declared, **dict.fromkeys(names, "merge")}
        pieces, done = [], 0
        for start, end, replacement in sorted(splices):
            pieces += [self._text[done:start], replacement]
            done = max(done, end)
        text = "".join([*pieces, self._text[done:]])
        try:
            return text if same(Document("", text).data, expected) else None
        except InputError:
            return None

    def _removal(self, holder: Any, first: Node, last: Node) -> Iterator[_Splice]:
        """In a block, the lines are commented out, so that the value and its remarks stay."""
        text, start, end = (
            self._text,
            self._offset(first.start_mark),
            max(self._offset(_end(first)), self._offset(_end(last))),
        )
        if holder.flow_style:
            comma = re.compile(r"(\s*, *)?").match(text, end)
            yield _Splice(start, comma.end() if comma else end, "")
            return
        line_start = text.rfind("\n", 0, start) + 1
        indent = len(text[line_start:start]) - len(text[line_start:start].lstrip(" "))
        for line in re.compile(rf"^ {{0,{indent}}}(?=.*\S)", re.M).finditer(text, line_start, end):
            yield _Splice(line.end(), line.end(), "# ")

    def _emptied(self, holder: Any, gone: set[Node]) -> Iterator[_Splice]:
        """A block with nothing left in it would be null, which Heat refuses for a section."""
        if not holder.flow_style and len(gone) == len(holder.value) and holder in self._keys:
            after = self._text.find(":", self._offset(self._keys[holder].end_mark)) + 1
            yield _Splice(after, after, " {}" if isinstance(holder, MappingNode) else " []")

    def _strategies(self, names: list[str]) -> _Splice:
        entries = self._root.value if self._root else ()
        section = next((value for key, value in entries if key.value == STRATEGIES), None)
        if isinstance(section, MappingNode) and section.value:
            mark = section.value[0][0].start_mark
            gap = ", " if section.flow_style else self._newline + " " * mark.column
            return _Splice(
                self._offset(mark), self._offset(mark), "".join(f"{n}: merge{gap}" for n in names)
            )
        lines = [f"{STRATEGIES}:", *(f"  {name}: merge" for name in names), ""]
        # Before the first section, where it cannot become a part of a block of text.
        mark = entries[0][0].start_mark if entries else None
        gap = self._newline + " " * (mark.column if mark else 0)
        start = self._offset(mark) if mark else 0
        return _Splice(start, start, gap.join(lines))


def _nodes_in(node: Node) -> Iterator[Node]:
    yield node
    for item in () if isinstance(node, ScalarNode) else node.value:
        yield from _nodes_in(item[1] if isinstance(node, MappingNode) else item)


def _end(node: Any) -> Any:
    """A block's own end mark lies past the comments that follow it."""
    if isinstance(node, ScalarNode) or node.flow_style:
        return node.end_mark
    last = node.value[-1]
    ends = map(_end, last if isinstance(node, MappingNode) else [last])
    return max(ends, key=lambda mark: (mark.line, mark.column))


def _scalar(text: str) -> str:
    """Quoted where YAML would read something else, as it would 17.1."""
    return yaml.safe_dump([text], default_flow_style=True, width=10_000).strip()[1:-1]


def _changed(value: Any, meant: dict[tuple[Any, ...], str | None], path: tuple[Any, ...]) -> Any:
    """A copy of `value` in which each path of `meant` is renamed, or removed if None."""
    if isinstance(value, dict):
        return {
            meant.get((*path, key), key): _changed(item, meant, (*path, key))
            for key, item in value.items()
            if meant.get((*path, key), "") is not None
        }
    if isinstance(value, list):
        return [
            meant.get((*path, index)) or _changed(item, meant, (*path, index))
            for index, item in enumerate(value)
            if meant.get((*path, index), "") is not None
        ]
    return value

"""Blanks all of a YAML text but its facts, which stay in their places."""

import hashlib
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

import yaml

from composer.templates.facts import STOCK_TEXT

Verdict = Literal["keep", "key only", "drop"]
# Judges an entry of a map by its path. The place of a list's item is None.
Selection = Callable[[tuple[Any, ...]], Verdict]

_SECTION = r"(?m)^{}:.*\n(?:(?![a-z_]+:).*\n?)*"
_VALUE_RESOURCE = r"(?m)^  \w+:\s+type: OS::Heat::Value *\n(?:(?:    .*| *)\n)*"
_LONGEST_TEXT = 300
_SECRET_NAME = re.compile(r"password|passphrase|secret|token|key\d?$|_key|pin$", re.IGNORECASE)
_RANDOM = re.compile(r"(?!.*xxxxxx)(?=.*\d)(?=.*[A-Za-z])[A-Za-z0-9+/]{16,}=*")


def abridged(name: Any, value: Any) -> Any:
    """Scripts, certificates and sample keys are no facts. Their stand-ins differ where they do."""
    if isinstance(value, dict):
        return {key: abridged(key, item) for key, item in value.items()}
    if isinstance(value, list):
        return [abridged(name, item) for item in value]
    if not isinstance(value, str):
        return value
    mark = hashlib.sha256(value.encode()).hexdigest()[:6]
    lines = value.strip().count("\n")
    if (
        "-----BEGIN" in value
        or value.startswith("#!")
        or lines > 2
        or (len(value) > _LONGEST_TEXT and " " in value)
    ):
        return f"{STOCK_TEXT}{mark})"
    if _SECRET_NAME.search(str(name)) and _RANDOM.fullmatch(value):
        # Of the same shape, so that it meets the same constraints.
        return mark + re.sub("[^=]", "x", value[len(mark) :])
    return value


def without_comments(text: str) -> str:
    return re.sub(r"(?m)^ *#.*| #[^'\"\n]*$", _blank, text)


def without_bodies(template: str) -> str:
    """Blanks outputs and the values of resources, which need not be YAML when laid flat."""
    template = re.sub(_SECTION.format("outputs"), _blank, template)
    return re.sub(_SECTION.format("resources"), _interface_by_indentation, template)


def _interface_by_indentation(section: re.Match[str]) -> str:
    keys: dict[int, str] = {}
    lines = []
    for line in section[0].split("\n"):
        kept = ""
        if key := re.match(r"( *)([\w-]+):(?!\S)", line):
            keys = {at: name for at, name in keys.items() if at < len(key[1])}
            outer = tuple(keys.values())
            keys[len(key[1])] = key[2]
            if all(of_interface(outer[: depth + 1]) == "keep" for depth in range(len(outer))):
                kept = line if of_interface((*outer, key[2])) == "keep" else key[0]
        lines.append(kept.ljust(len(line)))
    return re.sub(_VALUE_RESOURCE, _blank, "\n".join(lines))


def _blank(match: re.Match[str]) -> str:
    return re.sub(".", " ", match[0])


def trimmed(text: str, select: Selection) -> tuple[str, dict[int, str]]:
    """The text with spaces for what is left out, and what to put in at some of its offsets."""
    starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]

    def offset(mark: Any) -> int:
        return min(starts[min(mark.line, len(starts) - 1)] + mark.column, len(text))

    kept = bytearray(len(text))
    for token in yaml.scan(text, yaml.CSafeLoader):
        start, end = offset(token.start_mark), offset(token.end_mark)
        kept[start:end] = b"\1" * (end - start)
    stand_ins = {}
    for first, last, stand_in in _left_out(yaml.parse(text, yaml.CSafeLoader), select):
        start, end = offset(first), offset(last)
        kept[start:end] = bytes(end - start)
        if stand_in:
            stand_ins[start] = stand_in
    return "".join(c if keep or c == "\n" else " " for c, keep in zip(text, kept)), stand_ins


def _left_out(events: Iterator[Any], select: Selection) -> list[tuple[Any, Any, str]]:
    spans: list[tuple[Any, Any, str]] = []

    def walk(event: Any, path: tuple[Any, ...] | None) -> Any:
        """Gives the node's end. Inside what is left out already, `path` is None."""
        if isinstance(event, yaml.ScalarEvent) and path:
            name = next((step for step in reversed(path) if step), "")
            if (brief := abridged(name, event.value)) != event.value:
                spans.append((event.start_mark, event.end_mark, f'"{brief}"'))
        if not isinstance(event, yaml.CollectionStartEvent):
            return event.end_mark
        end = event.end_mark
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            if isinstance(event, yaml.SequenceStartEvent):
                end = walk(inner, path if path is None else (*path, None))
                continue
            walk(inner, None)
            place = None if path is None else (*path, getattr(inner, "value", "?"))
            verdict = select(place) if place else "keep"
            value = next(events)
            end = walk(value, place if verdict == "keep" else None)
            if verdict != "keep":
                spans.append(((inner if verdict == "drop" else value).start_mark, end, ""))
        return inner.end_mark if event.flow_style else end

    for event in events:
        if isinstance(event, yaml.NodeEvent):
            walk(event, ())
    return spans


def of_data(path: tuple[Any, ...]) -> Verdict:
    """An environment, or data about roles, networks, nodes or the plan."""
    return "drop" if path in (("description",), (None, "description")) else "keep"


def of_interface(path: tuple[Any, ...]) -> Verdict:
    """What a template declares, and what it nests with which properties."""
    section = path[0]
    if section == "parameters":
        prose = len(path) > 2 and path[2] != "default" and path[-1] in ("description", "label")
        return "drop" if prose else "keep"
    if section == "parameter_groups":
        return "drop" if path[-1] == "description" else "keep"
    if section == "resources":
        inside = path[2:]
        if inside[:2] == ("properties", "resource_def"):
            inside = inside[2:]
        if inside in ((), ("type",), ("properties",)):
            return "keep"
        return "key only" if inside[0] in ("properties", "condition") else "drop"
    return "keep" if section == "heat_template_version" else "drop"


def of_version(path: tuple[Any, ...]) -> Verdict:
    return "keep" if path == ("heat_template_version",) else "drop"


def of_outputs(path: tuple[Any, ...]) -> Verdict:
    if path[0] == "outputs":
        return "keep" if len(path) < 3 else "key only"
    return of_version(path)

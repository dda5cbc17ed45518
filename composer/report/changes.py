"""The difference between two deployments, for people, for programs and for a merge request."""

import itertools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from composer.analysis.diff.change import NULL, Change
from composer.base.secrets import MASK
from composer.base.wording import counted, listed
from composer.report.coverage import Coverage
from composer.report.lines import inert
lazy from composer.analysis.diff.dangers import Danger
lazy from composer.analysis.diff.effects import Effect

_HEADINGS = {
    "stack": "Stack",
    "templates": "Templates",
    "network": "Networks",
    "vip": "Virtual IPs",
    "mapping": "Mappings",
    "parameter": "Parameters",
    "file": "Files",
    "flag": "Flags",
}
_NAMED_BY_KIND = ("nodes", "service", "port", "baremetal", "layout", "hiera")
type _Block = tuple[str, list[str]]


class ReportedDifference(Protocol):
    @property
    def changes(self) -> Sequence[Change]: ...

    @property
    def without_effect(self) -> Sequence[str]: ...

    @property
    def dangers(self) -> Sequence[Danger]: ...

    @property
    def effects(self) -> Sequence[Effect]: ...

    @property
    def coverage(self) -> Coverage: ...


def difference_as_json(difference: ReportedDifference) -> str:
    record = {
        "dangers": [danger._asdict() for danger in difference.dangers],
        "changes": [change._asdict() for change in difference.changes],
        "effects": [
            {**effect._asdict(), "hiera": [change._asdict() for change in effect.hiera]}
            for effect in difference.effects
        ],
        "without_effect": difference.without_effect,
        "coverage": difference.coverage.record(),
    }
    return json.dumps(record, indent=2, default=str) + "\n"


def difference_as_text(difference: ReportedDifference) -> str:
    """Nothing at all if there is none."""
    dangers = [f"! {danger.message}" for danger in difference.dangers]
    blocks = [*([("Dangers", dangers)] if dangers else ()), *_blocks(difference)]
    return "\n".join(
        "".join(f"{inert(line)}\n" for line in (heading, *(f"  {line}" for line in lines)))
        for heading, lines in blocks
    )


def difference_as_markdown(difference: ReportedDifference) -> str:
    dangers, blocks = difference.dangers, list(_blocks(difference))
    counts = f"{counted(len(difference.changes), 'change')}, {counted(len(dangers), 'danger')}"
    parts = [f"## compose-env diff: {counts if blocks else 'no change'}"]
    if dangers:
        parts += ["### Dangers", "\n".join(f"- {_escaped(each.message)}" for each in dangers)]
    for heading, lines in blocks:
        body = "\n".join(map(inert, lines))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        parts += [f"### {_escaped(heading)}", f"{fence}diff\n{body}\n{fence}"]
    parts += (_escaped(line) for line in footer_lines(difference))
    return "\n\n".join(parts) + "\n"


def footer_lines(difference: ReportedDifference) -> list[str]:
    names = inert(listed(difference.without_effect))
    left_out = [f"Left out, since no template in use reads them: {names}."] if names else []
    return [*left_out, *difference.coverage.lines()]


def value_text(value: Any) -> str:
    if value in (MASK, NULL):
        return MASK if value == MASK else "null"
    return json.dumps(value, ensure_ascii=False, default=str)


def _blocks(difference: ReportedDifference) -> Iterator[_Block]:
    groups = itertools.groupby(
        difference.changes, lambda change: _HEADINGS.get(change.kind) or f"Role {change.role}"
    )
    yield from ((heading, [_line(change) for change in group]) for heading, group in groups)
    # Roles on which it does the same are told together.
    by_lines: dict[tuple[str, ...], list[str]] = {}
    for effect in difference.effects:
        by_lines.setdefault(tuple(_effect_lines(effect)), []).append(effect.role)
    for lines, roles in by_lines.items():
        yield f"Effect on {listed(roles, most=len(roles))}", list(lines)


def _effect_lines(effect: Effect) -> Iterator[str]:
    yield from map(_line, effect.hiera)
    lists = {
        "+ containers": effect.containers_added,
        "- containers": effect.containers_removed,
        "~ containers redefined": effect.containers_redefined,
        "~ containers that will probably restart": effect.containers_restarting,
        "~ Ansible": effect.ansible,
    }
    yield from (f"{label}: {', '.join(names)}" for label, names in lists.items() if names)


def _line(change: Change) -> str:
    kind, role, path, old, new = change
    sign = "+" if old is None else "-" if new is None else "~"
    name = ".".join(map(str, path))
    subject = f"{kind} {name}".strip() if kind in _NAMED_BY_KIND else name or f"role {role}"
    is_switch = kind in ("flag", "baremetal") and (old is True or new is True)
    is_named = kind in ("service", "templates") or not path
    if kind == "port" or (sign != "~" and (is_named or (is_switch and len(path) == 1))):
        return f"{sign} {subject}"
    is_file = kind in ("service", "mapping", "file", "templates") or path[-1:] in (
        ("template",),
        ("playbook",),
    )
    text = str if is_file and isinstance(old or new, str) else value_text
    if sign != "~":
        return f"{sign} {subject}: {text(new if old is None else old)}"
    if old == new and is_file and old != MASK:
        return f"~ {subject}: " + (
            "its content differs" if old == name else f"the content of {old} differs"
        )
    return f"~ {subject}: {text(old)} -> {text(new)}"


def _escaped(text: str) -> str:
    """Users' text can neither format the page, nor link, nor mention anyone."""
    return re.sub(r"[\\`*_\[\]<>&|~#@!$]", r"\\\g<0>", inert(text))

"""The changes between two deployments, for people and for programs."""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from composer.base.secrets import MASK
from composer.report.lines import inert

if TYPE_CHECKING:
    from composer.analysis.changes import Change

_HEADINGS = {
    "stack": "Stack",
    "network": "Networks",
    "mapping": "Mappings",
    "parameter": "Parameters",
    "flag": "Flags",
}


def changes_as_json(changes: Sequence[Change]) -> str:
    return json.dumps({"changes": [change._asdict() for change in changes]}, indent=2) + "\n"


def changes_as_text(changes: Sequence[Change]) -> str:
    """Nothing at all if there are none."""
    groups = itertools.groupby(changes, lambda c: _HEADINGS.get(c.kind) or f"Role {c.role}")
    blocks = [[heading, *(f"  {_line(change)}" for change in group)] for heading, group in groups]
    return "\n".join("".join(f"{inert(line)}\n" for line in block) for block in blocks)


def value_text(value: Any) -> str:
    return MASK if value == MASK else json.dumps(value, ensure_ascii=False, default=str)


def _line(change: Change) -> str:
    kind, _, path, old, new = change
    sign = "+" if old is None else "-" if new is None else "~"
    name = ".".join(map(str, path))
    subject = f"{kind} {name}".strip() if kind in ("nodes", "service", "port") else name
    is_switch = kind == "service" or (kind == "flag" and True in (old, new))
    if kind == "port" or (is_switch and sign != "~"):
        return f"{sign} {subject}"
    text = str if kind in ("service", "mapping") else value_text
    if sign != "~":
        return f"{sign} {subject}: {text(new if old is None else old)}"
    if old == new and kind in ("service", "mapping"):
        return f"~ {subject}: the content of {old} differs"
    return f"~ {subject}: {text(old)} -> {text(new)}"

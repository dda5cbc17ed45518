"""Unquoted values that YAML 1.1 reads as something other than what they look like."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.secrets import MASK, looks_secret, shown
from composer.checks.parameters.lookup import Lookup, lookup_of
from composer.checks.rule import Problem, unless_stock
from composer.deployment.deployment import Deployment
from composer.deployment.layer import Setting

_OCTAL = re.compile(r"[-+]?0[0-7_]+")
_VERSION_NAME = re.compile(r"version|release|tag$", re.IGNORECASE)
_TEXT_TYPES = ("string", "comma_delimited_list")


def changed_scalars(deployment: Deployment) -> Iterator[Problem]:
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        unquoted = getattr(setting.layer.source, "unquoted", None)
        if unquoted is None or setting.key not in lookup.active:
            continue
        for inside, value in leaves(setting.value):
            if not isinstance(value, (int, float)):
                continue
            typed = unquoted((setting.section, setting.key, *inside))
            if typed and typed.lower() != str(value).lower():
                yield from _judge(lookup, setting, inside, typed, value)


def _judge(
    lookup: Lookup, setting: Setting, inside: tuple[Any, ...], typed: str, value: float
) -> Iterator[Problem]:
    names = [setting.key, *(step for step in inside if isinstance(step, str))]
    by_role = setting.key in lookup.by_role and len(names) == 2
    name = names[-1] if by_role else setting.key
    parameters = [p for _, p in lookup.active.get(name, ())] if by_role or len(names) == 1 else []
    textual = bool(parameters) and all(p.type in _TEXT_TYPES for p in parameters)
    if isinstance(value, bool):
        # A constraint refuses True or expects it.
        severity: Severity | None = "warning" if textual and not parameters[0].constraints else None
    else:
        severity = _severity(names[-1], typed, value, textual=textual)
    if severity is None:
        return
    hidden = lookup.is_hidden(name) or any(map(looks_secret, names))
    if shown(name, typed, hidden=hidden) is MASK:
        message = f"YAML reads this value of {name} as a number or a boolean, and changes it."
    else:
        message = f"YAML reads {typed[:60]} as {str(value)[:60]}, and that is what {name} gets."
    numeric = any(parameter.type == "number" for parameter in parameters)
    fix = "Write it in plain decimal digits." if numeric else "Put it in quotes."
    position = setting.locate(*inside, value=True)
    yield Problem(position, name, message, fix, unless_stock(setting.layer, severity))


def _severity(name: str, typed: str, value: float, *, textual: bool) -> Severity | None:
    if typed.count(":") > 1 or (textual and ":" in typed):
        return "error"
    # 0x1f and 0.50 are the same amounts however they are spelt, but not the same text.
    changes_amount = ":" in typed or (_OCTAL.fullmatch(typed) and abs(value) > 7)
    is_version = isinstance(value, float) and _VERSION_NAME.search(name)
    if textual:
        return "error" if _OCTAL.fullmatch(typed) or is_version else "warning"
    is_identifier = typed.startswith("0x") and name.endswith("_id")
    return "warning" if changes_amount or is_version or is_identifier else None

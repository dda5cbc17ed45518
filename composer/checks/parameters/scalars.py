"""Unquoted values that YAML 1.1 reads as something other than what they look like."""

import re
from collections.abc import Iterator
from typing import Any

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.secrets import MASK, looks_secret, shown
from composer.checks.rule import Problem, checks
from composer.deployment.layer import Setting
from composer.overcloud.overcloud import Overcloud

_OCTAL = re.compile(r"[-+]?0[0-7_]+")
_VERSION_NAME = re.compile(r"version|release|tag$", re.IGNORECASE)
_TEXT_TYPES = ("string", "comma_delimited_list")


CHANGED_SCALAR = Rule(
    "changed-scalar",
    "warning",
    """Heat reads YAML 1.1, in which an unquoted 0644 is 420, 1.10 is 1.1, yes is True and
    52:54:00:12:34:56 is 41135085296. It is an error where the parameter takes text and gets another
    number than was typed, and always in a role spec.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   CloudDomain: no
    +   CloudDomain: 'no'
    """,
)


@checks(CHANGED_SCALAR)
def changed_scalars(overcloud: Overcloud) -> Iterator[Problem]:
    names = overcloud.parameter_names
    for setting in names.settings():
        unquoted = getattr(setting.layer.source, "unquoted", None)
        if unquoted is None or setting.key not in names.active:
            continue
        for inside, value in leaves(setting.value):
            if not isinstance(value, (int, float)):
                continue
            typed = unquoted((setting.section, setting.key, *inside))
            if typed and typed.lower() != str(value).lower():
                yield from _judge(overcloud, setting, inside, typed, value)


def _judge(
    overcloud: Overcloud, setting: Setting, inside: tuple[Any, ...], typed: str, value: float
) -> Iterator[Problem]:
    keys = [setting.key, *(step for step in inside if isinstance(step, str))]
    by_role = setting.key in overcloud.role_parameter_maps and len(keys) == 2
    name = keys[-1] if by_role else setting.key
    parameters = (
        [p for _, p in overcloud.parameter_names.active.get(name, ())]
        if by_role or len(keys) == 1
        else []
    )
    textual = bool(parameters) and all(p.type in _TEXT_TYPES for p in parameters)
    if isinstance(value, bool):
        # A constraint refuses True or expects it.
        severity: Severity | None = "warning" if textual and not parameters[0].constraints else None
    else:
        severity = _severity(keys[-1], typed, value, textual=textual)
    if severity is None:
        return
    hidden = overcloud.parameter_names.is_hidden(name) or any(map(looks_secret, keys))
    if shown(keys[-1], typed, hidden=hidden, declared=parameters) is MASK:
        message = f"YAML reads this value of {name} as a number or a boolean, and changes it."
    else:
        message = f"YAML reads {typed[:60]} as {str(value)[:60]}, and that is what {name} gets."
    numeric = any(parameter.type == "number" for parameter in parameters)
    fix = "Write it in plain decimal digits." if numeric else "Put it in quotes."
    position = setting.locate(*inside, value=True)
    yield Problem(position, name, message, fix, severity)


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

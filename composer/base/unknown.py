"""Text that only a deploy will decide, such as a pooled address or a generated password.

An unknown is ordinary text between two marks, so it survives joins, replacements and JSON.
"""

from typing import Any

# Noncharacters: the YAML reader refuses them, so no file can pass for an unknown by accident.
OPEN, CLOSE = "\ufffe", "\uffff"
_BRACKETS = str.maketrans({OPEN: "<", CLOSE: ">"})


def unknown(what: str) -> str:
    """`what` names it for a person, and tells it from every other: equal unknowns are equal."""
    return f"{OPEN}{what}{CLOSE}"


class Undecided(str):
    """An unknown that may not be text at all. Whatever is worked out from it is undecided too."""

    __slots__ = ()


def undecided(what: str) -> Undecided:
    return Undecided(unknown(what))


def holds_unknown(value: Any) -> bool:
    if isinstance(value, str):
        return OPEN in value
    if isinstance(value, dict):
        return any(map(holds_unknown, value)) or any(map(holds_unknown, value.values()))
    return isinstance(value, (list, tuple)) and any(map(holds_unknown, value))


def with_placeholders(value: Any) -> Any:
    """`value` as it is shown: each unknown in angle brackets."""
    if isinstance(value, str):
        return value.translate(_BRACKETS)
    if isinstance(value, dict):
        return {with_placeholders(key): with_placeholders(item) for key, item in value.items()}
    return [with_placeholders(x) for x in value] if isinstance(value, (list, tuple)) else value

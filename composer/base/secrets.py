"""Which values must never be shown."""

from __future__ import annotations

import json
import re
from typing import Any

MASK = "<hidden>"

_SECRET_NAME = re.compile(
    r"pas+w|pass(phrase)?(?![a-z])|pwd|secret|token|credential|cookie|salt|hash_?suffix"
    r"|keys?\d*(?![a-z])|priv|keyring|kek|login|(?<![a-z])(pin|psk|otp|auth)(?![a-z])",
    re.IGNORECASE,
)
_SECRET_TEXT = re.compile(r"://[^/\s]*:[^/\s]*@|PRIVATE KEY|(password|secret|token)\W*[=:]", re.I)


def looks_secret(name: object) -> bool:
    """Whether a parameter, variable or map key is named like a password or key."""
    return bool(_SECRET_NAME.search(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name))))


def masked(name: object, value: Any, *, hidden: bool = False) -> Any:
    """`value` with each secret in it replaced. `hidden` is the template's own flag."""
    if hidden or (looks_secret(name) and not isinstance(value, bool)):
        return MASK
    if isinstance(value, dict):
        return {key: masked(key, item) for key, item in value.items()}
    if isinstance(value, list):
        return [masked("", item) for item in value]
    return MASK if isinstance(value, str) and _SECRET_TEXT.search(value) else value


def shown(name: object, value: Any, *, hidden: bool = False) -> str:
    """A value as a message may quote it: masked, on one line and short."""
    safe = masked(name, value, hidden=hidden)
    text = MASK if safe is MASK else json.dumps(safe, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."

"""Which values must never be shown."""

from __future__ import annotations

import json
import re
from typing import Any

MASK = "<hidden>"

# Compiled on first use, which most runs are spared.
_SECRET_NAME = (
    r"(?i)pas+w|pass(phrase)?(?![a-z])|pw(d|\b)|secret|token|credential|cookie|salt|hash_?suffix"
    r"|keys?\d*(?![a-z])|priv|keyring|kek|login|(?<![a-z])(pin|psk|otp|auth|community)(?![a-z])"
)
# Common settings that only sound like secrets.
_HARMLESS_NAME = (
    r"(?i)pin_?set$|key_size$|token_expiration$|^password_authentication$|^permit_root_login$"
)
_SECRET_TEXT = (
    # A user before a host, who may be a token, and the same without a scheme.
    r"(?i)://[^/\s]*@|://[^/\s:]*:(?!\d+/)\S{0,200}@|(?<!\S)[\w.-]+:[^\s/@]+@(?!sha256:)"
    r"|PRIVATE KEY|(pass(w(or)?d)?|secret|token|[_-]key|[?&](key|sig\w*))\W*[=:]"
    r"|--(\w+-)?(password|secret|token)\s|\b(Bearer|Basic) [\w+/=.-]{12}|chpasswd"
    # A password's hash, and a Ceph key.
    r"|\$(1|2[aby]|5|6|y)\$[\w./=]+\$|\bAQ[\w+/]{36}=="
)


def looks_secret(name: object) -> bool:
    """Whether a parameter, variable or map key is named like a password or key."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name))
    return bool(re.search(_SECRET_NAME, words)) and not re.search(_HARMLESS_NAME, words)


def masked(name: object, value: Any, *, hidden: bool = False) -> Any:
    """`value` with each secret in it replaced. `hidden` is the template's own flag."""
    if hidden or (looks_secret(name) and not isinstance(value, bool)):
        return MASK
    if isinstance(value, dict):
        if any(masked("", key) is MASK for key in value):
            return MASK
        # An entry may give its name as a value: {name: DB_PASSWORD, value: x}, or a policy.
        name = value.get("name", value.get("key")) if "value" in value else None
        if isinstance(name, str):
            names = {"key": "", "value": name}
            return {key: masked(names.get(key, key), item) for key, item in value.items()}
        return {key: masked(key, item) for key, item in value.items()}
    if isinstance(value, list):
        return [masked("", item) for item in value]
    return MASK if isinstance(value, str) and re.search(_SECRET_TEXT, value) else value


def shown(name: object, value: Any, *, hidden: bool = False) -> str:
    """A value as a message may quote it: masked, on one line and short."""
    safe = masked(name, value, hidden=hidden)
    text = MASK if safe is MASK else json.dumps(safe, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."

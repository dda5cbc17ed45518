"""Which text Ansible would run as a template."""

from __future__ import annotations

_MARKERS = ("{{", "{%", "{#")


def holds_jinja(value: object) -> bool:
    return isinstance(value, str) and any(marker in value for marker in _MARKERS)

"""Which text Ansible would run as a template."""

_MARKERS = ("{{", "{%", "{#")


def holds_jinja(value: object) -> bool:
    return isinstance(value, str) and any(marker in value for marker in _MARKERS)

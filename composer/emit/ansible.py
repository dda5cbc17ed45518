"""What the inventories share."""

from __future__ import annotations

from typing import Any

from composer.base.jinja import holds_jinja
from composer.base.yaml_writer import Unsafe

UNPLACED = "The spec gives no address for some hosts: their names must resolve."


def as_ansible_text(value: Any) -> Any:
    """`value` with every text in it kept from Ansible's templating."""
    if isinstance(value, dict):
        return {as_ansible_text(key): as_ansible_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_ansible_text(item) for item in value]
    return Unsafe(value) if holds_jinja(value) else value

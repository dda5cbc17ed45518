"""The roles file for `-r`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from composer.base.yaml_writer import comment_block, dump
from composer.emit.environment import title
from composer.spec.resolve import Plan

_FIRST_KEYS = ("name", "CountDefault", "tags", "networks")


def render(plan: Plan) -> str:
    """The spec's roles, and those of a user's own roles file that the spec leaves out."""
    roles = {draft.name: draft.definition for draft in plan.drafts}
    if plan.before.command.roles_file:
        roles = {**{role["name"]: role for role in plan.before.roles_data.entries}, **roles}
    texts = [dump([_ordered(role)]) for role in _one_primary(list(roles.values()))]
    return "\n".join([comment_block(title(plan)), *texts])


def _one_primary(roles: list[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """The templates take the last primary role, which would be the copy and not its original."""
    first = next((role for role in roles if "primary" in role.get("tags", ())), None)
    return [
        {**role, "tags": [tag for tag in role["tags"] if tag != "primary"]}
        if role is not first and "primary" in role.get("tags", ())
        else role
        for role in roles
    ]


def _ordered(role: Mapping[str, Any]) -> dict[str, Any]:
    keys = [*_FIRST_KEYS, *sorted(role.keys() - {"description", "ServicesDefault"})]
    return {key: role[key] for key in (*keys, "ServicesDefault") if key in role}

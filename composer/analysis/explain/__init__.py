"""Where a parameter's value or a type's mapping comes from, and what acts on it."""

from __future__ import annotations

from composer.analysis.explain.context import suggestion
from composer.analysis.explain.model import Explanation
from composer.analysis.explain.parameter import as_entry, as_parameter
from composer.analysis.explain.resource_type import as_type
from composer.base.errors import InputError
from composer.base.findings import Position
from composer.command.model import COMMAND_LINE
from composer.deployment.deployment import Deployment


def explanations(deployment: Deployment, key: str) -> list[Explanation]:
    """One for each meaning of `key`. Raises InputError if it has none."""
    found = [*as_parameter(deployment, key), *as_type(deployment, key)]
    found = found or [*as_entry(deployment, key)]
    holder, _, inner = key.partition(".")
    if not found and inner and deployment.setting(holder):
        # As `diff` names a part of a map.
        return explanations(deployment, inner)
    if not found:
        name = key or "An empty name"
        message = f"{name} is no parameter or service of this deployment or its templates."
        fix = suggestion(deployment, key) or "Give its name as the templates write it."
        raise InputError.at(Position(COMMAND_LINE), "unknown-parameter", message, fix, key)
    return found

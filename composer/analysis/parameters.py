"""What a deployment's parameters come to: which are read, their values, and which are secret."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

from composer.base.schema import load_schema
from composer.base.secrets import MASK, masked
from composer.deployment.deployment import Deployment
from composer.deployment.supplied import READ_BY_CLIENT
from composer.deployment.values import coerced, refusal
from composer.templates.template import Parameter

_KUBESPRAY_VARIABLES = "KubesprayVars"


def declared(deployment: Deployment, name: object) -> list[Parameter]:
    """The parameter as each template in use declares it."""
    return [parameter for _, parameter in deployment.stack.declarations.get(str(name), ())]


def is_read(deployment: Deployment, name: object) -> bool:
    return name in deployment.stack.declarations or name in READ_BY_CLIENT


def role_maps(deployment: Deployment) -> dict[str, str]:
    """Each `<Role>Parameters`, and its role."""
    return {f"{role.name}Parameters": role.name for role in deployment.roles}


def without_unread(deployment: Deployment, name: str, value: Any) -> Any:
    """`value`, less the entries of a `<Role>Parameters` that nothing reads."""
    if not isinstance(value, dict) or name not in role_maps(deployment):
        return value
    return {key: item for key, item in value.items() if is_read(deployment, key)}


def as_received(declarations: Sequence[Parameter], value: Any) -> Any:
    """What the templates get: 3 for "3", and a list for "a,b"."""
    kinds = {parameter.type for parameter in declarations}
    with contextlib.suppress(ValueError):
        # Templates that disagree on the type get different values, so the written one stands.
        if value is not None and len(kinds) == 1:
            return coerced(kinds.pop(), value)
    return value


def shared_default(declarations: Sequence[Parameter]) -> Any:
    """None if there is no default, or the templates disagree on it."""
    defaults = [as_received([parameter], parameter.default) for parameter in declarations]
    return defaults[0] if defaults and all(same(d, defaults[0]) for d in defaults) else None


def same(one: Any, other: Any) -> bool:
    """Equal as JSON, in which true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, bool) != isinstance(other, bool):
        return False
    # NaN is the one value that differs from itself.
    return bool(one == other or (one != one and other != other))


def concealed(deployments: Iterable[Deployment], name: str, value: Any) -> Any:
    """`value` with its secrets masked, by its name, its text and the templates' `hidden` flag."""
    deployments = list(deployments)
    if value in (None, "", [], {}):
        return value
    declarations = [parameter for each in deployments for parameter in declared(each, name)]
    if name == _KUBESPRAY_VARIABLES and isinstance(value, dict):
        # Hidden from Heat for the sake of variables that the spec's schema does not know.
        known = load_schema("kubernetes")["properties"]["vars"]["properties"]
        return {key: masked(key, item, hidden=key not in known) for key, item in value.items()}
    if any(parameter.hidden for parameter in declarations):
        return MASK
    if declarations and all(_holds_no_secret(parameter, value) for parameter in declarations):
        return value
    if isinstance(value, dict) and any(name in role_maps(each) for each in deployments):
        return {key: concealed(deployments, str(key), item) for key, item in value.items()}
    # A map may be given as JSON text.
    received = as_received(declarations, value)
    if isinstance(value, str) and not same(masked(name, received), received):
        return MASK
    return masked(name, value)


def holds_secret(deployment: Deployment, name: str, value: Any) -> bool:
    return not same(concealed([deployment], name, value), value)


def _holds_no_secret(parameter: Parameter, value: Any) -> bool:
    """TokenExpiration is a number, and KeystoneTokenProvider is one of a few words."""
    is_choice = any("allowed_values" in constraint for constraint in parameter.constraints)
    is_plain = is_choice or parameter.type in ("number", "boolean")
    return is_plain and refusal(parameter, value) is None

"""Explains a parameter, or a key inside one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from composer.analysis import parameters
from composer.analysis.explain.context import (
    description_of,
    origin_of,
    suggestion,
    users_of,
)
from composer.analysis.explain.model import Explanation, Origin
from composer.analysis.reading import FLAGS
from composer.base.secrets import MASK
from composer.base.wording import listed
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.deployment.merge import Step
from composer.deployment.usage import file_name
from composer.templates.template import Parameter

_EFFECTS = {
    "set": "sets it",
    "replaced": "comes later, so it replaces the value",
    "merged": "comes later, and is merged into the value",
    "ignored": "is null, which leaves the value as it was",
    "dropped": "is dropped by Heat, since no template declares it",
    "conflict": "is refused by Heat: its merge strategy differs from an earlier file's",
    "unmergeable": "cannot be merged into the value, so the deploy fails",
}
_OUTDONE = _WIPED, _SET_AGAIN = ", but a later file replaces that map", ", until a later file does"


def as_parameter(deployment: Deployment, name: str) -> Iterator[Explanation]:
    in_use = deployment.stack.declarations.get(name, [])
    declarations = in_use or _declared_elsewhere(deployment, name)
    steps = [
        s for at in (DEFAULTS, PARAMETERS) for s in deployment.merged[at].history.get(name, ())
    ]
    if not declarations and not steps:
        return
    declared = [parameter for _, parameter in declarations]
    read = parameters.is_read(deployment, name)
    # A name that nothing declares may be a misspelt password.
    hidden = any(parameter.hidden for parameter in declared) or not (declared or read)

    def shown(value: Any) -> Any:
        return MASK if hidden and value else parameters.concealed([deployment], name, value)

    value, by_role = deployment.value(name), _own_values(deployment, name)
    remarks = list(_parameter_remarks(deployment, name, declarations))
    if by_role:
        remarks.append("A role's own value comes first.")
    elif any(parameter.role_specific for parameter in declared):
        remarks.append("A role can have its own value, in <Role>Parameters.")
    yield Explanation(
        "parameter",
        name,
        shown(parameters.shared_default(declared) if value is None else value),
        _reason(deployment, name, steps, declared),
        [
            *(_step(step, shown(step.setting.value)) for step in steps),
            *_inside(deployment, name, hidden),
        ],
        users_of(deployment, {location for location, _ in in_use}),
        description_of(deployment, [location for location, _ in declarations], name),
        sorted({parameter.type for parameter in declared}),
        _distinct(shown(p.default) for p in declared if p.default is not None),
        _distinct(
            v for p in declared for c in p.constraints for v in c.get("allowed_values") or ()
        ),
        remarks,
        {role: shown(own) for role, own in by_role.items()},
    )


def as_entry(deployment: Deployment, key: str) -> Iterator[Explanation]:
    if origins := list(_inside(deployment, key)):
        reason = "It is no Heat parameter, but a key inside one."
        in_force = _distinct(each.value for each in origins if not each.effect.endswith(_OUTDONE))
        value = in_force[0] if len(in_force) == 1 else None
        yield Explanation("entry", key, value, reason, origins, [])


def _declared_elsewhere(deployment: Deployment, name: str) -> list[tuple[Location, Parameter]]:
    own = deployment.usage.user_templates.items()
    return [
        *((at, template.parameters[name]) for at, template in own if name in template.parameters),
        *((Location(path, True), each) for path, each in deployment.catalog.declarations(name)),
    ]


def _reason(deployment: Deployment, name: str, steps: list[Step], declared: list[Parameter]) -> str:
    winner = deployment.setting(name)
    if winner is None or deployment.value(name) is None:
        cause = "It is set to null" if winner else "No file sets it"
        cause += " for all roles" if _own_values(deployment, name) else ""
        if any(parameter.default is not None for parameter in declared):
            return f"{cause}, so each template takes its default."
        return f"{cause}, and it has no default."
    if winner.section == PARAMETERS:
        return "The section `parameters` comes before `parameter_defaults`, in the root template."
    last = next(step for step in reversed(steps) if step.setting.layer is winner.layer)
    title = deployment.release.title
    if last.effect == "merged":
        by_client = deployment.release.client.merged_by == "client"
        how = "the client merges maps" if by_client else f"its strategy is {last.strategy}"
        return f"Several files add to it: on {title}, {how}."
    if last.effect == "replaced":
        whole = isinstance(winner.value, dict) and deployment.release.client.merged_by == "heat"
        return "The last file wins" + (f": on {title}, even for a map." if whole else ".")
    return (
        "A flag of the deploy sets it." if winner.layer.location == FLAGS else "One file sets it."
    )


def _parameter_remarks(
    deployment: Deployment, name: str, declarations: list[tuple[Location, Parameter]]
) -> Iterator[str]:
    if name not in deployment.stack.declarations:
        files = listed((file_name(location) for location, _ in declarations), most=3)
        if parameters.is_read(deployment, name):
            yield "No template in use declares it, but the deploy command reads it."
        elif files:
            yield f"It has no effect: it is declared only in {files}, which nothing here uses."
        else:
            yield "It has no effect: no template declares it."
            yield from filter(None, [suggestion(deployment, name)])
    if any(parameter.deprecated for _, parameter in declarations):
        yield "It is deprecated."


def _own_values(deployment: Deployment, name: str) -> dict[str, Any]:
    """By role."""
    maps = ((role, deployment.value(key)) for key, role in parameters.role_maps(deployment).items())
    return {role: own[name] for role, own in maps if isinstance(own, dict) and name in own}


def _step(step: Step, value: Any) -> Origin:
    by_flag = step.setting.layer.location == FLAGS
    return origin_of(step.setting, value, "sets it by a flag" if by_flag else _EFFECTS[step.effect])


def _inside(deployment: Deployment, key: str, hidden: bool = False) -> Iterator[Origin]:
    """Where `key` is set within a map, such as <Role>Parameters or ExtraConfig."""
    merged, roles = deployment.merged[DEFAULTS], parameters.role_maps(deployment)
    for name, steps in merged.history.items():
        holders = [s.setting for s in steps if isinstance(s.setting.value, dict)]
        holders = [setting for setting in holders if key in setting.value]
        final = merged.values.get(name)
        for setting in holders:
            safe = parameters.concealed([deployment], name, setting.value)
            readable = isinstance(safe, dict) and parameters.is_read(deployment, name)
            value = safe[key] if readable and not hidden else MASK
            effect = (
                f"sets it for the role {roles[name]}" if name in roles else f"sets it in {name}"
            )
            if not isinstance(final, dict) or key not in final:
                effect += _WIPED
            elif setting is not holders[-1]:
                effect += _SET_AGAIN
            yield origin_of(setting, value, effect, key)


def _distinct(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())

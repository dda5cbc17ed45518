"""Explains a parameter, or a key inside one."""

from collections.abc import Callable, Iterator
from typing import Any

from composer.analysis import parameters
from composer.analysis.concealing import Concealer
from composer.analysis.explain.context import (
    description_of,
    origin_of,
    suggestion,
    users_of,
)
from composer.analysis.explain.model import Explanation, Say
from composer.base.nested import as_map, distinct
from composer.base.unknown import with_placeholders
from composer.base.wording import listed
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.deployment.merge import Step
from composer.deployment.usage import file_name
from composer.overcloud.overcloud import Overcloud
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
_BY_CLIENT = {"parameters": "sets it by a flag", "provisioning": "sets it through provisioning"}
_ONE_SOURCE = {
    "parameters": "A flag of the deploy sets it.",
    "provisioning": "Provisioning sets it, from the baremetal, VIP and network files.",
}


def as_parameter(overcloud: Overcloud, name: str, concealer: Concealer) -> Iterator[Explanation]:
    deployment = overcloud.deployment
    in_use = deployment.stack.declarations.get(name, [])
    declarations = in_use or _declared_elsewhere(deployment, name)
    steps = [
        s for at in (DEFAULTS, PARAMETERS) for s in deployment.merged[at].history.get(name, ())
    ]
    if not declarations and not steps:
        return
    declared = [parameter for _, parameter in declarations]
    # A name that nothing declares may be a misspelt password.
    hidden = not (declared or parameters.is_read(deployment, name))

    def shown(value: Any) -> Any:
        if in_use:
            return concealer.shown(name, value)
        return with_placeholders(
            concealer.screen.masked(name, value, hidden=hidden, declared=declared)
        )

    value = overcloud.parameter(name).if_set.value
    if value is None:
        defaults = distinct(parameter.default for parameter in declared)
        value = parameters.default_of(overcloud, name) if in_use else _only(defaults)
    own = ((role.name, role.parameter(name)) for role in overcloud.roles)
    by_role = {role: each.value for role, each in own if each.inside}
    remarks = list(_parameter_remarks(deployment, name, declarations))
    if by_role:
        remarks.append("A role's own value comes first.")
    elif any(parameter.role_specific for parameter in declared):
        remarks.append("A role can have its own value, in <Role>Parameters.")
    origins = [_step(step, shown(step.setting.value)) for step in steps]
    origins += (say for say, _ in _inside_maps(overcloud, name, concealer, shown))
    yield Explanation(
        "parameter",
        name,
        shown(value),
        _reason(deployment, name, steps, declared, by_role=bool(by_role)),
        origins,
        users_of(deployment, {location for location, _ in in_use}),
        description_of(deployment, [location for location, _ in declarations], name),
        sorted({parameter.type for parameter in declared}),
        distinct(shown(p.default) for p in declared if p.default is not None),
        distinct(v for p in declared for c in p.constraints for v in c.get("allowed_values") or ()),
        remarks,
        {role: shown(value) for role, value in by_role.items()},
    )


def as_entry(overcloud: Overcloud, key: str, concealer: Concealer) -> Iterator[Explanation]:
    if found := list(_inside_maps(overcloud, key, concealer)):
        origins = [say for say, _ in found]
        reason = "It is no Heat parameter, but a key inside one."
        in_force = distinct(say.value for say, holds in found if holds)
        hiera = {role.name: role.hiera[key] for role in overcloud.roles if key in role.hiera}
        by_role = {role: concealer.shown(key, each.value) for role, each in hiera.items()}
        is_even = len(in_force) == 1 and len(by_role) in (0, len(overcloud.roles))
        role_values = {} if is_even else by_role
        yield Explanation(
            "entry", key, _only(in_force), reason, origins, [], role_values=role_values
        )


def _declared_elsewhere(deployment: Deployment, name: str) -> list[tuple[Location, Parameter]]:
    own = deployment.usage.user_templates.items()
    return [
        *((at, template.parameters[name]) for at, template in own if name in template.parameters),
        *((Location(path, True), each) for path, each in deployment.catalog.declarations(name)),
    ]


def _reason(
    deployment: Deployment,
    name: str,
    steps: list[Step],
    declared: list[Parameter],
    *,
    by_role: bool,
) -> str:
    winner = deployment.setting(name)
    if winner is None or deployment.value(name) is None:
        cause = "It is set to null" if winner else "No file sets it"
        cause += " for all roles" if by_role else ""
        if any(parameter.default is not None for parameter in declared):
            return f"{cause}, so each template takes its default."
        return f"{cause}, and it has no default."
    if winner.section == PARAMETERS:
        return "The section `parameters` comes before `parameter_defaults`, in the root template."
    last = next(step for step in reversed(steps) if step.setting.layer is winner.layer)
    title = deployment.release.title
    if last.effect == "merged":
        by_client = deployment.merged_by == "client"
        how = "the client merges maps" if by_client else f"its strategy is {last.strategy}"
        return f"Several files add to it: on {title}, {how}."
    if last.effect == "replaced":
        whole = isinstance(winner.value, dict) and deployment.merged_by == "heat"
        return "The last file wins" + (f": on {title}, even for a map." if whole else ".")
    return _ONE_SOURCE.get(winner.layer.added or "", "One file sets it.")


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


def _step(step: Step, value: Any) -> Say:
    effect = _BY_CLIENT.get(step.setting.layer.added or "") if step.effect == "set" else None
    return origin_of(step.setting, value, effect or _EFFECTS[step.effect])


def _inside_maps(
    overcloud: Overcloud, key: str, concealer: Concealer, shown: Callable[[Any], Any] | None = None
) -> Iterator[tuple[Say, bool]]:
    """Where `key` is set within a map, such as ExtraConfig, and whether that setting holds."""
    deployment, roles = overcloud.deployment, overcloud.role_parameter_maps
    merged = deployment.merged[DEFAULTS]
    for name, steps in merged.history.items():
        holders = [s.setting for s in steps if isinstance(s.setting.value, dict)]
        holders = [setting for setting in holders if key in setting.value]
        final = merged.values.get(name)
        for setting in holders:
            safe = concealer.shown(name, {key: setting.value[key]})
            is_plain = isinstance(safe, dict) and parameters.is_read(deployment, name)
            value = (
                safe[key]
                if is_plain
                else concealer.screen.masked(key, setting.value[key], hidden=True)
            )
            effect = (
                f"sets it for the role {roles[name].name}"
                if name in roles
                else f"sets it in {name}"
            )
            if not isinstance(final, dict) or key not in final:
                effect += ", but a later file replaces that map"
            elif setting is not holders[-1]:
                effect += ", until a later file does"
            elif name in roles and not roles[name].parameter(key).inside and final[key] is not None:
                effect += ", but no template is known to read it by role"
            holds = key in as_map(final) and setting is holders[-1]
            yield origin_of(setting, shown(value) if shown else value, effect, key), holds


def _only(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else None

"""Values that Heat refuses, or takes and cannot use."""

import functools
from collections.abc import Iterator
from typing import Any

from composer.base.findings import Severity
from composer.base.nested import as_map, parts_of, value_at
from composer.base.rule import Rule
from composer.base.schema import kind_of
from composer.base.secrets import MASK, shown
from composer.base.wording import nearest
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, Setting
from composer.deployment.stack import ROOT
from composer.deployment.usage import file_name
from composer.deployment.values import Refusal, coerced, refusal
from composer.overcloud.nodes import MAX_NODES
from composer.overcloud.overcloud import Overcloud
from composer.templates.template import Parameter

type _Declaration = tuple[Location, Parameter]
_REMOVAL_MODES = ({"allowed_values": ["append", "update"]},)


INVALID_VALUE = Rule(
    "invalid-value",
    "error",
    """After Heat's own coercions, the merged value is not of the parameter's type or breaks one of
    its constraints. Heat refuses the stack, or fails on reaching the template. It is a warning for
    a number, a boolean or a choice in <Role>Parameters, which Heat does not check, and for a secret
    that a later, unread file may replace.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeCount: three
    +   ComputeCount: 3
    """,
)


@checks(INVALID_VALUE)
def invalid_values(overcloud: Overcloud) -> Iterator[Problem]:
    judge = overcloud.deployment.judge
    for setting, value, declarations in _values(overcloud):
        locate = functools.partial(setting.locate, value=True)
        refusals = ((at, judge.refusal(setting.key, p, value, locate)) for at, p in declarations)
        refused = [(at, why) for at, why in refusals if why]
        if not refused and (why := _unusable(overcloud, setting.key, value, declarations)):
            refused = [(ROOT, why)]
        if not refused:
            continue
        needed = overcloud.deployment.usage.needed
        at, why = next((each for each in refused if each[0] in needed), refused[0])
        text = shown(setting.key, value, declared=overcloud.parameters.declarations(setting.key))
        actual = kind_of(value) if isinstance(value, (dict, list)) and not why.choices else text
        if isinstance(value, str) and declarations[0][1].type == "json":
            # Most likely a map that lost a colon, and it may hold any key's secret.
            actual = "other text"
        # Where templates disagree on a parameter, say whose demand this is.
        whose = f" for {file_name(at)}" if at != ROOT and len(refused) < len(declarations) else ""
        message = f"{setting.key} must be {why.wanted}{whose}"
        message += "." if actual is MASK else f", but is {actual}."
        fix = _fix(why, None if text is MASK else value)
        severity: Severity | None = None if at in needed else "warning"
        if (text is MASK or value == "") and _may_be_overridden(overcloud, setting):
            severity = "note"
        yield Problem(locate(), setting.key, message, fix, severity, severity is None)


def _may_be_overridden(overcloud: Overcloud, setting: Setting) -> bool:
    """A secret is often a placeholder, and the real one lies in a file that is not committed."""
    deployment = overcloud.deployment
    return deployment.may_override(setting.layer) or deployment.may_be_withheld(setting.key)


STRINGIFIED_VALUE = Rule(
    "stringified-value",
    "warning",
    """A parameter of type string is given a list or a map. Heat accepts it and hands the template
    text such as ['a', 'b']. Or a space after a colon makes a map of an item in a list of texts.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   TimeZone: [Europe/Berlin]
    +   TimeZone: Europe/Berlin
    """,
)


@checks(STRINGIFIED_VALUE)
def stringified_values(overcloud: Overcloud) -> Iterator[Problem]:
    for setting, value, declarations in _values(overcloud):
        textual = all(parameter.type == "string" for _, parameter in declarations)
        if textual and isinstance(value, (dict, list)):
            message = (
                f"{setting.key} takes text, but is {kind_of(value)}. "
                "Heat passes it on in Python's notation, brackets and all."
            )
            fix = "Write the value as text."
            position = setting.locate(value=True)
            yield Problem(position, setting.key, message, fix)


@checks(STRINGIFIED_VALUE)
def maps_among_texts(overcloud: Overcloud) -> Iterator[Problem]:
    names, deployment = overcloud.parameter_names, overcloud.deployment
    for setting in (each for each in names.settings() if not each.layer.stock):
        by_role = setting.key in overcloud.role_parameter_maps
        for inside in [(key,) for key in as_map(setting.value)] if by_role else [()]:
            name, items = (setting.key, *inside)[-1], value_at(setting.value, inside)
            pairs = (at for at, item in parts_of(items) if len(as_map(item)) == 1)
            if not isinstance(items, list) or (index := next(pairs, None)) is None:
                continue
            kinds = {parameter.type for _, parameter in names.active.get(name, ())}
            wins = value_at(deployment.value(setting.key), inside) == items
            if kinds == {"comma_delimited_list"} and wins:
                message = f"{name} takes texts, but YAML reads this item as a map."
                fix = "Remove the space after the colon, or put the item in quotes."
                yield Problem(setting.locate(*inside, index, value=True), name, message, fix)


def _values(overcloud: Overcloud) -> Iterator[tuple[Setting, Any, list[_Declaration]]]:
    """Each merged value, with the setting that decided it and the templates that receive it."""
    names = overcloud.parameter_names
    layers = set(names.layers)
    for section in (DEFAULTS, PARAMETERS):
        merged = overcloud.deployment.merged[section]
        for name, value in merged.values.items():
            setting = merged.winner(name)
            if value is None or setting is None or setting.layer not in layers:
                continue
            declarations = [
                (at, parameter)
                for at, parameter in names.active.get(name, ())
                if (at == ROOT if section == PARAMETERS else _receives(overcloud, at, name))
            ]
            if declarations:
                yield setting, value, declarations


def _receives(overcloud: Overcloud, location: Location, name: str) -> bool:
    """Heat also tests a default that a parent's property hides, if it has to parse it."""
    deployment = overcloud.deployment
    template = deployment.files.template(location)
    parameter = template.parameters[name] if template else None
    if parameter and parameter.is_tested_early:
        return True
    uses = deployment.usage.uses.get(location, ())
    return any(name not in use.properties for use in uses)


def _unusable(
    overcloud: Overcloud, name: str, value: Any, declarations: list[_Declaration]
) -> Refusal | None:
    """What the templates need of a value, beyond the type that they declare."""
    kind = declarations[0][1].type
    if kind == "number" and any(name == f"{role.name}Count" for role in overcloud.roles):
        count = coerced(kind, value)
        whole = isinstance(count, int) and count >= 0
        if whole and count > MAX_NODES:
            return Refusal(
                f"at most {MAX_NODES:,}, the most nodes that compose-env reads in a role"
            )
        return None if whole else Refusal("a whole number of nodes")
    # The root template hands it to OS::Heat::ResourceGroup, which has the constraint.
    if name.endswith("RemovalPoliciesMode") and declarations[0][0] == ROOT:
        return refusal(declarations[0][1]._replace(constraints=_REMOVAL_MODES), value)
    if kind != "json" or (parsed := coerced(kind, value)) == "":
        return None
    defaults = {type(parameter.default) for _, parameter in declarations}
    if name in overcloud.hiera_maps or name in overcloud.role_parameter_maps:
        defaults = {dict}
    elif defaults not in ({dict}, {list}):
        return None
    elif isinstance(parsed, (dict, list)) and all(at != ROOT for at, _ in declarations):
        # Services often give {} as the default of what is really a list.
        return None
    (wanted,) = defaults
    return None if isinstance(parsed, wanted) or parsed in ([], {}) else Refusal(kind_of(wanted()))


def _fix(why: Refusal, value: Any) -> str:
    if why.needs_quotes:
        return "Put it in quotes."
    items = value if isinstance(value, list) else [value]
    wrong = next((item for item in items if item is not None and item not in why.choices), None)
    if wrong is not None and (meant := nearest(str(wrong), why.choices, 0.6)):
        return f"Did you mean {meant}?"
    return "Write one of them." if why.choices else "Correct the value."

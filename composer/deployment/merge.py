"""Parameters merged over several files, as the client or Heat merges them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, Optional

from composer.deployment.layer import DEFAULTS, PARAMETERS, STRATEGIES, Layer, Setting

STRATEGY_NAMES = ("overwrite", "merge", "deep_merge")

# set: the first value. replaced, merged: what it did to the value before it.
# ignored: a null that leaves the earlier value. dropped: Heat knows no such parameter.
# conflict: its strategy differs from the one in force. unmergeable: the strategy fails on it.
Effect = Literal["set", "replaced", "merged", "ignored", "dropped", "conflict", "unmergeable"]
# The type of a parameter in the templates that Heat is sent, if any declares it.
TypeLookup = Callable[[str], Optional[str]]


class Step(NamedTuple):
    setting: Setting
    effect: Effect
    # The parameter's value after this step.
    result: Any
    strategy: str = "overwrite"


class Merged:
    """One section over all files. No value is changed in place, so each step keeps its own."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.history: dict[str, list[Step]] = {}

    def record(self, step: Step) -> None:
        self.history.setdefault(step.setting.key, []).append(step)
        if step.effect in ("set", "replaced", "merged"):
            self.values[step.setting.key] = step.result

    def winner(self, key: str) -> Setting | None:
        """The last setting that changed the value."""
        steps = reversed(self.history.get(key, ()))
        return next((s.setting for s in steps if s.effect in ("set", "replaced", "merged")), None)


def merge_as_client(layers: Iterable[Layer]) -> Mapping[str, Merged]:
    sections = {DEFAULTS: Merged(), PARAMETERS: Merged()}
    for layer in layers:
        for name, merged in sections.items():
            for setting in layer.settings(name):
                old = merged.values.get(setting.key)
                effect: Effect = "replaced" if setting.key in merged.values else "set"
                if _keeps(old, setting.value):
                    effect = "ignored"
                elif isinstance(old, dict) and isinstance(setting.value, dict):
                    effect = "merged"
                try:
                    merged.record(Step(setting, effect, deep_update(old, setting.value)))
                except TypeError:
                    merged.record(Step(setting, "unmergeable", old))
    return sections


def deep_update(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: deep_update(old.get(key), item) for key, item in new.items()}}
    if _keeps(old, new):
        return old
    if isinstance(new, dict) and old is not None:
        raise TypeError("heatclient fails on a map that follows anything but a map")
    return new


def _keeps(old: Any, new: Any) -> bool:
    return (isinstance(old, dict) and new is None) or (new == {} and old is not None)


def merge_as_heat(layers: Iterable[Layer], type_of: TypeLookup) -> Mapping[str, Merged]:
    sections = {DEFAULTS: Merged(), PARAMETERS: Merged()}
    in_force: dict[str, str] = {}
    for layer in layers:
        for name, merged in sections.items():
            # Heat takes the first file that has the section as it stands.
            first = not merged.values
            for setting in layer.settings(name):
                step = _heat_step(setting, merged, type_of(setting.key), in_force)
                if first and step.effect != "conflict":
                    step = Step(setting, "set", setting.value, step.strategy)
                merged.record(step)
    for merged in sections.values():
        merged.history = {key: _each_once(steps) for key, steps in merged.history.items()}
    return sections


def _each_once(steps: list[Step]) -> list[Step]:
    """Of a file that is sent twice, the second step stands, with any failure of the first."""
    kept: dict[Layer, Step] = {}
    for step in steps:
        first = kept.pop(step.setting.layer, None)
        failed = first and first.effect in ("conflict", "unmergeable")
        kept[step.setting.layer] = first if first and failed else step
    once = list(kept.values())
    if once[0].effect in ("replaced", "merged"):
        once[0] = once[0]._replace(effect="set")
    return once


def _heat_step(
    setting: Setting, merged: Merged, kind: str | None, in_force: dict[str, str]
) -> Step:
    key, old = setting.key, merged.values.get(setting.key)
    if kind is None or setting.value is None:
        return Step(setting, "ignored" if kind else "dropped", old)
    declared = setting.layer.section(STRATEGIES)
    fallback = declared.get("default", "overwrite")
    strategy = declared.get(key, in_force.get(key, fallback))
    strategy = strategy if strategy in STRATEGY_NAMES else str(fallback)
    if in_force.setdefault(key, strategy) != strategy:
        return Step(setting, "conflict", old, strategy)
    if strategy not in ("merge", "deep_merge"):
        return Step(setting, "replaced" if key in merged.values else "set", setting.value)
    try:
        start = merged.values.get(key, {"string": "", "number": 0}.get(kind))
        result = _join(kind, start, setting.value, deep=strategy == "deep_merge")
    except (AttributeError, TypeError, ValueError):
        return Step(setting, "unmergeable", old, strategy)
    return Step(setting, "merged" if key in merged.values else "set", result, strategy)


def _join(kind: str, old: Any, new: Any, *, deep: bool) -> Any:
    """Raises where Heat does."""
    if kind == "json":
        return _join_maps(old, json.loads(new) if isinstance(new, str) and new else new, deep=deep)
    if not isinstance(new, (str, list)):
        raise TypeError(kind)
    if kind == "comma_delimited_list":
        return _join_lists(old, new)
    if kind == "number" or (kind == "string" and isinstance(new, str)):
        # Heat has refused a real number above, so no number is ever added to.
        return old + new
    raise TypeError(kind)


def _join_lists(old: Any, new: Any) -> Any:
    if not old:
        return new
    return old + new if isinstance(new, list) else ",".join([old, new])


def _join_maps(old: Any, new: Any, *, deep: bool) -> Any:
    if not old:
        return new
    changes = {key: item for key, item in new.items() if item is not None}
    if deep:
        changes = {key: _join_deeply(old.get(key, ""), item) for key, item in changes.items()}
    return {**old, **changes} if changes else old


def _join_deeply(old: Any, new: Any) -> Any:
    if isinstance(new, dict):
        return _join_maps(old, new, deep=True)
    if isinstance(new, list):
        return _join_lists(old, new)
    return "".join([old, new]) if isinstance(new, str) else new

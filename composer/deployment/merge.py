"""Parameters merged over several files, as the client or Heat merges them."""

import functools
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from composer.deployment.layer import DEFAULTS, PARAMETERS, STRATEGIES, Layer, Setting

STRATEGY_NAMES = ("overwrite", "merge", "deep_merge")

# set: the first value. replaced, merged: what it did to the value before it.
# ignored: a null that leaves the earlier value. dropped: Heat knows no such parameter.
# conflict: its strategy differs from the one in force. unmergeable: the strategy fails on it.
type Effect = Literal["set", "replaced", "merged", "ignored", "dropped", "conflict", "unmergeable"]
_CHANGING = ("set", "replaced", "merged")
# The type of a parameter in the templates that Heat is sent, if any declares it.
type TypeLookup = Callable[[str], str | None]
# Gives a map that may be changed, with the entries of the one given.
type _Own = Callable[[dict[Any, Any]], dict[Any, Any]]
# The value after a step, from the one before it and the setting's.
type _Join = Callable[[Any, Any, _Own], Any]


class _Copies:
    """Copies each map once, so that merging a file costs what it adds, and changes no file."""

    def __init__(self) -> None:
        self._made: dict[int, dict[Any, Any]] = {}

    def __call__(self, value: dict[Any, Any]) -> dict[Any, Any]:
        if id(value) not in self._made:
            value = dict(value)
            self._made[id(value)] = value
        return value


class _Changes:
    """What was done to one parameter. Only its last value is kept; earlier ones are replayed."""

    def __init__(self) -> None:
        self.value: Any = None
        self.made: list[tuple[_Join, Any]] = []
        self._own = _Copies()
        self._followed: tuple[tuple[Any, ...], list[Any]] = ((), [])

    def apply(self, join: _Join, new: Any) -> None:
        self.value = join(self.value, new, self._own)
        self.made.append((join, new))

    def after(self, count: int) -> Any:
        if count == len(self.made):
            return self.value
        value, own = None, _Copies()
        for join, new in self.made[:count]:
            value = join(value, new, own)
        return value

    def along(self, path: tuple[Any, ...], count: int) -> Any:
        if self._followed[0] != path or not self._followed[1]:
            values = [None]
            for join, new in self.made:
                values.append(join(values[-1], _only(new, path), dict))
            self._followed = path, values
        return self._followed[1][count]


def _only(value: Any, path: tuple[Any, ...]) -> Any:
    if not path or not value or not isinstance(value, dict):
        return value
    # An empty map merges otherwise than one with other keys.
    return {path[0]: _only(value[path[0]], path[1:])} if path[0] in value else {...: True}


class Step:
    def __init__(self, setting: Setting, effect: Effect, strategy: str, changes: _Changes) -> None:
        self.setting = setting
        self.effect = effect
        self.strategy = strategy
        self._changes = changes
        self._count = len(changes.made)

    @property
    def changed(self) -> bool:
        return self.effect in _CHANGING

    @property
    def failed(self) -> bool:
        """Whether the deploy stops here."""
        return self.effect in ("conflict", "unmergeable")

    @property
    def result(self) -> Any:
        """The parameter's value after this step."""
        return self._changes.after(self._count)

    def result_along(self, path: tuple[Any, ...]) -> Any:
        """As `result`, but true only on the way to `path`. It is cheap to ask of each step."""
        return self._changes.along(path, self._count)


class Merged:
    """One section over all files."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.history: dict[str, list[Step]] = {}
        self._changes: dict[str, _Changes] = defaultdict(_Changes)

    def record(
        self,
        setting: Setting,
        effect: Effect,
        strategy: str = "overwrite",
        join: _Join | None = None,
    ) -> None:
        """Without `join`, a value that is set or replaced is taken as it stands."""
        changes = self._changes[setting.key]
        if effect in _CHANGING:
            try:
                changes.apply(join or _replace, setting.value)
                self.values[setting.key] = changes.value
            except AttributeError, TypeError, ValueError:
                effect = "unmergeable"
        self.history.setdefault(setting.key, []).append(Step(setting, effect, strategy, changes))

    def winner(self, key: str) -> Setting | None:
        """The last setting that changed the value."""
        steps = reversed(self.history.get(key, ()))
        return next((step.setting for step in steps if step.changed), None)


def _replace(old: Any, new: Any, own: _Own) -> Any:
    return new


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
                merged.record(setting, effect, join=deep_update)
    return sections


def deep_update(old: Any, new: Any, own: _Own = dict) -> Any:
    """Raises TypeError where heatclient fails."""
    if isinstance(old, dict) and isinstance(new, dict):
        old = own(old)
        old.update({key: deep_update(old.get(key), item, own) for key, item in new.items()})
        return old
    if _keeps(old, new):
        return old
    if isinstance(new, dict) and old is not None:
        raise TypeError("A map follows something that is no map.")
    return new


def _keeps(old: Any, new: Any) -> bool:
    return (isinstance(old, dict) and new is None) or (new == {} and old is not None)


def merge_as_heat(layers: Iterable[Layer], type_of: TypeLookup) -> Mapping[str, Merged]:
    """A layer may come twice. Its settings then stand once in the history."""
    sections = {DEFAULTS: Merged(), PARAMETERS: Merged()}
    in_force: dict[str, str] = {}
    for layer in layers:
        for name, merged in sections.items():
            # Heat takes the first file that has the section as it stands.
            first = not merged.values
            for setting in layer.settings(name):
                effect, strategy, join = _heat_step(setting, merged, type_of(setting.key), in_force)
                if first and effect != "conflict":
                    effect, join = "set", None
                merged.record(setting, effect, strategy, join)
    for merged in sections.values():
        merged.history = {key: _each_once(steps) for key, steps in merged.history.items()}
    return sections


def _each_once(steps: list[Step]) -> list[Step]:
    """Of a file that is sent twice the second step stands, unless the first failed."""
    kept: dict[Layer, Step] = {}
    for step in steps:
        first = kept.pop(step.setting.layer, step)
        kept[step.setting.layer] = first if first.failed else step
    once = list(kept.values())
    if once[0].changed:
        once[0].effect = "set"
    return once


def _heat_step(
    setting: Setting, merged: Merged, kind: str | None, in_force: dict[str, str]
) -> tuple[Effect, str, _Join | None]:
    key = setting.key
    if kind is None or setting.value is None:
        return "ignored" if kind else "dropped", "overwrite", None
    declared = setting.layer.section(STRATEGIES)
    fallback = declared.get("default", "overwrite")
    strategy = declared.get(key, in_force.get(key, fallback))
    strategy = strategy if strategy in STRATEGY_NAMES else str(fallback)
    if in_force.setdefault(key, strategy) != strategy:
        return "conflict", strategy, None
    is_set = key in merged.values
    if strategy not in ("merge", "deep_merge"):
        return "replaced" if is_set else "set", "overwrite", None
    join = functools.partial(_join, kind=kind, is_set=is_set, deep=strategy == "deep_merge")
    return "merged" if is_set else "set", strategy, join


def _join(old: Any, new: Any, own: _Own, *, kind: str, is_set: bool, deep: bool) -> Any:
    """Raises where Heat does."""
    if not is_set:
        old = {"string": "", "number": 0}.get(kind)
    if kind == "json":
        new = json.loads(new) if isinstance(new, str) and new else new
        return _join_maps(old, new, own, deep=deep)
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


def _join_maps(old: Any, new: Any, own: _Own, *, deep: bool) -> Any:
    if not old:
        return new
    changes = {key: item for key, item in new.items() if item is not None}
    if deep:
        changes = {key: _join_deeply(old.get(key, ""), item, own) for key, item in changes.items()}
    if changes and not isinstance(old, dict):
        raise TypeError("A map follows something that is no map.")
    if changes:
        old = own(old)
        old.update(changes)
    return old


def _join_deeply(old: Any, new: Any, own: _Own) -> Any:
    if isinstance(new, dict):
        return _join_maps(old, new, own, deep=True)
    if isinstance(new, list):
        return _join_lists(old, new)
    return "".join([old, new]) if isinstance(new, str) else new

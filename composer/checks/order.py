"""Rules on what one environment file does to the settings of those before it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.findings import Severity
from composer.base.schema import dotted, kind_of
from composer.base.wording import counted, did_you_mean, listed
from composer.checks.parameters.lookup import lookup_of
from composer.checks.rule import Problem, Rule, unless_stock
from composer.deployment.deployment import Deployment, as_list
from composer.deployment.layer import DEFAULTS, PARAMETERS, STRATEGIES, Setting
from composer.deployment.merge import STRATEGY_NAMES, Step
from composer.deployment.usage import cited, is_base
from composer.templates.names import short_name

_Path = tuple[Any, ...]
_GONE = object()


def wiped_maps(deployment: Deployment) -> Iterator[Problem]:
    for steps in _histories(deployment):
        for earlier, culprit, paths in _losses(steps, gone=True):
            later, key = culprit.setting, earlier.key
            if later.layer.section(STRATEGIES).get(key) == "overwrite":
                continue
            names = listed((dotted(path) for path in paths), most=3)
            message = f"This replaces {key} from {cited(deployment, earlier)}, which loses {names}."
            fix = "Keep all of it in one file"
            if culprit.strategy == "overwrite" and deployment.release.client.merged_by == "heat":
                first = cited(deployment, steps[0].setting)
                own = not steps[0].setting.layer.stock
                fix += f", or add {STRATEGIES}: {{{key}: merge}} to {first}" if own else ""
            # An empty map, or a changed inner one, may be meant to replace.
            meant = not later.value or all(len(path) > 1 for path in paths)
            severity: Severity = "warning" if meant or earlier.layer.stock else "error"
            if earlier.layer.stock and later.layer.stock:
                severity = "note"
            if later.layer.stock and not earlier.layer.stock:
                message = f"{cited(deployment, later)} replaces {key}, which loses {names}."
                yield Problem(earlier.position, key, message, f"{fix}.", severity)
            else:
                yield Problem(later.position, key, message, f"{fix}.", severity)


def reset_by_stock_files(deployment: Deployment) -> Iterator[Problem]:
    for steps in _histories(deployment):
        for earlier, culprit, paths in _losses(steps, gone=False):
            if culprit.setting.layer.stock and not earlier.layer.stock:
                yield _reset(deployment, earlier, culprit.setting, paths[0])
    for settings in deployment.registry.history.values():
        own = [setting for setting in settings if not setting.layer.stock]
        last = settings[-1]
        if own and last.layer.stock and _target(deployment, own[-1]) != _target(deployment, last):
            yield _reset(deployment, own[-1], last, ())
    yield from _replaced_services(deployment)


def ignored_resets(deployment: Deployment) -> Iterator[Problem]:
    for steps in _histories(deployment):
        setting, effect, result, _ = steps[-1]
        kept = effect == "ignored" or (effect == "merged" and setting.value in ({}, []))
        holder = next((step.setting for step in steps[-2::-1] if step.setting.value), None)
        if kept and result and holder and not setting.layer.stock:
            message = (
                f"An empty {setting.key} does not clear what {cited(deployment, holder)} sets."
            )
            yield Problem(setting.position, setting.key, message, "Remove one of the two.")


def failed_merges(deployment: Deployment) -> Iterator[Problem]:
    for section in (DEFAULTS, PARAMETERS):
        for key, steps in deployment.merged[section].history.items():
            step = next((s for s in steps if s.effect in ("conflict", "unmergeable")), None)
            if step is None:
                continue
            setting, first = step.setting, cited(deployment, steps[0].setting)
            position = setting.position
            if step.effect == "conflict":
                position = setting.layer.source.locate((STRATEGIES, key))
                message = f"This changes the merge strategy of {key}, which {first} has settled."
                fix = "Remove the strategy here, and give the whole value in one file."
                if not steps[0].setting.layer.stock:
                    fix = "Declare the same strategy in the first file that sets the parameter."
            elif deployment.release.client.merged_by == "client":
                before = steps[steps.index(step) - 1].setting
                message = (
                    f"The client cannot merge a map in {key} into what {cited(deployment, before)} "
                    "sets, which is no map."
                )
                fix = "Give both the same form, or remove one."
            else:
                message = (
                    f"Heat cannot {step.strategy} {key}, which is {kind_of(setting.value)} here."
                )
                fix = "Merge only text, lists and maps, each with its own kind."
            yield Problem(position, key, message, fix)


def ignored_strategies(deployment: Deployment) -> Iterator[Problem]:
    for layer in lookup_of(deployment).layers:
        for setting in layer.settings(STRATEGIES):
            if found := _ignored(deployment, setting):
                message, fix, severity = found
                yield Problem(
                    setting.position, setting.key, message, fix, unless_stock(layer, severity)
                )


def _ignored(deployment: Deployment, setting: Setting) -> tuple[str, str, Severity] | None:
    key, layer = setting.key, setting.layer
    steps = [step for merged in deployment.merged.values() for step in merged.history.get(key, ())]
    if deployment.release.client.merged_by == "client":
        title = deployment.release.title
        message = f"{title} ignores merge strategies: it merges maps and replaces all else."
        lost = any(step.effect == "replaced" for step in steps) == (setting.value != "overwrite")
        matters = key == "default" or (lost and len(steps) > 1)
        return message, "Give the whole value in one file.", "warning" if matters else "note"
    if any(step.effect == "conflict" and step.setting.layer is layer for step in steps):
        return None
    if setting.value not in STRATEGY_NAMES:
        choices = f"Write {listed(STRATEGY_NAMES, 'or')}."
        fix = did_you_mean(str(setting.value), STRATEGY_NAMES, choices)
        return f"Heat does not know this merge strategy, and overwrites {key}.", fix, "error"
    if key == "default" or any(step.strategy == setting.value for step in steps):
        return None
    stray = lookup_of(deployment).stray(key)
    if stray and stray.slip_for:
        return f"No template declares {key}.", f"Write {stray.slip_for}.", "error"
    if any(step.setting.layer is layer for step in steps):
        return None
    message = f"Heat ignores this strategy, since this file does not set {key}."
    fix = "Declare it in the first file that sets the parameter."
    return message, fix, "warning" if len(steps) > 1 else "note"


def _histories(deployment: Deployment) -> Iterator[Sequence[Step]]:
    """The steps of each parameter in use that several files set."""
    for section in (DEFAULTS, PARAMETERS):
        for key, steps in deployment.merged[section].history.items():
            failed = any(step.effect in ("conflict", "unmergeable") for step in steps)
            if len(steps) > 1 and not failed and key in lookup_of(deployment).active:
                yield steps


def _losses(steps: Sequence[Step], *, gone: bool) -> Iterator[tuple[Setting, Step, list[_Path]]]:
    """What of each setting is gone from the final value, or else changed, and the step to blame."""
    final = steps[-1].result
    # Each place is lost once, by the last setting that had it.
    settled: set[_Path] = set()
    for index in reversed(range(len(steps))):
        setting = steps[index].setting
        if is_base(setting.layer):
            continue
        by_culprit: dict[int, list[_Path]] = {}
        for path, left in _differences(steps[index].setting.value, final, ()):
            if (left is _GONE) != gone or path in settled:
                continue
            settled.add(path)
            later = range(index + 1, len(steps))
            culprit = next((n for n in later if _at(steps[n].result, path) == left), None)
            if culprit is not None and (gone or steps[culprit].strategy == "overwrite"):
                by_culprit.setdefault(culprit, []).append(path)
        yield from ((setting, steps[culprit], paths) for culprit, paths in by_culprit.items())


def _differences(given: Any, final: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    if isinstance(given, dict) and isinstance(final, dict):
        for key, item in given.items():
            yield from _differences(item, final.get(key, _GONE), (*path, key))
    elif given is not None and _plain(given) != _plain(final):
        yield path, final


def _plain(value: Any) -> Any:
    """Heat reads `a,b` as it reads [a, b], and "true" as true."""
    items = value if isinstance(value, list) else [value]
    return ",".join(str(item).lower() if isinstance(item, bool) else str(item) for item in items)


def _at(value: Any, path: _Path) -> Any:
    for step in path:
        value = value.get(step, _GONE) if isinstance(value, dict) else _GONE
    return value


def _target(deployment: Deployment, setting: Setting) -> object:
    return deployment.registry.target(setting) or setting.value


def _reset(deployment: Deployment, own: Setting, stock: Setting, path: _Path) -> Problem:
    message = (
        f"{cited(deployment, stock, *path)} comes later and resets {dotted((own.key, *path))}."
    )
    fix = f"Pass this file after {stock.layer.location.path}."
    return Problem(own.locate(*path), own.key, message, fix)


def _replaced_services(deployment: Deployment) -> Iterator[Problem]:
    for role in deployment.roles:
        steps = deployment.merged[DEFAULTS].history.get(f"{role.name}Services", ())
        if len(steps) < 2 or not all(step.setting.layer.stock for step in steps):
            continue
        dropped = [name for name in as_list(steps[0].result) if name not in role.services]
        if lost := [short_name(name) for name in dropped if deployment.registry.is_on(name)]:
            setting = steps[-1].setting
            message = (
                f"This replaces the services that the roles data gives {role.name}, and drops "
                f"{counted(len(lost), 'service')}: {listed(lost, most=3)}."
            )
            fix = f"Set {setting.key} yourself, in a later file, if you need them."
            severity: Severity | None = "note" if deployment.roles_data.stock else None
            yield Problem(setting.position, setting.key, message, fix, severity)


RULES = [
    Rule(
        "wiped-map",
        "error",
        "From Wallaby on, a map in a later file replaces the whole of an earlier one, unless a "
        "merge strategy is in force. The earlier entries are lost in silence. It is a warning when "
        "they came from a stock file or lay in an inner map, or when the later map is empty. "
        "Declare the strategy overwrite to say that you mean it.",
        wiped_maps,
    ),
    Rule(
        "reset-by-stock-file",
        "warning",
        "A stock environment comes after one of yours and changes a value or a mapping that yours "
        "set, or replaces a role's whole list of services. The last file wins.",
        reset_by_stock_files,
    ),
    Rule(
        "ignored-reset",
        "warning",
        "A null or empty value is meant to clear an earlier one, but this release's merge keeps "
        "the earlier value.",
        ignored_resets,
    ),
    Rule(
        "failed-merge",
        "error",
        "The files cannot be merged. The first file that sets a parameter settles its strategy, "
        "and Heat refuses a later file that gives another. Merging also fails on numbers, on "
        "booleans and on values of different kinds.",
        failed_merges,
    ),
    Rule(
        "ignored-strategy",
        "warning",
        "A merge strategy has no effect. Up to Victoria the client merges the files and ignores "
        "all strategies. Later, Heat reads a strategy only in a file that also sets the parameter, "
        "and takes a misspelt one for overwrite, which is an error.",
        ignored_strategies,
    ),
]

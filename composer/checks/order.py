"""Rules on what one environment file does to the settings of those before it."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import dotted, kind_of
from composer.base.unknown import holds_unknown
from composer.base.wording import counted, did_you_mean, listed
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import as_list
from composer.deployment.layer import DEFAULTS, PARAMETERS, STRATEGIES, Setting
from composer.deployment.merge import STRATEGY_NAMES, Step
from composer.deployment.usage import cited
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import short_name

type _Path = tuple[Any, ...]
_GONE = sentinel("_GONE")


WIPED_MAP = Rule(
    "wiped-map",
    "error",
    """From Wallaby on, a map in a later file replaces the whole of an earlier one, unless a merge
    strategy is in force. The earlier entries are lost in silence. It is a warning when they came
    from a stock file or lay in an inner map, or when the later map is empty. Declare the strategy
    overwrite to say that you mean it.""",
    """
      $ compose-env check --release wallaby -e site.yaml -e more.yaml
      # site.yaml
      parameter_defaults:
        NovaApiPolicies: {a: {key: 'os_compute_api:servers:create', value: 'role:member'}}
    + parameter_merge_strategies: {NovaApiPolicies: merge}
      # more.yaml
      parameter_defaults:
        NovaApiPolicies: {b: {key: 'os_compute_api:servers:delete', value: 'role:admin'}}
    """,
)


@checks(WIPED_MAP)
def wiped_maps(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for steps in _histories(overcloud):
        for earlier, culprit, paths in _losses(steps, gone=True):
            later, key = culprit.setting, earlier.key
            if later.layer.section(STRATEGIES).get(key) == "overwrite":
                continue
            names = listed((dotted(path) for path in paths), most=3)
            message = f"This replaces {key} from {cited(deployment, earlier)}, which loses {names}."
            fix = "Keep all of it in one file"
            if culprit.strategy == "overwrite" and overcloud.deployment.merged_by == "heat":
                first = cited(deployment, steps[0].setting)
                own = not steps[0].setting.layer.stock
                fix += f", or add {STRATEGIES}: {{{key}: merge}} to {first}" if own else ""
            # An empty map, or a changed inner one, may be meant to replace.
            meant = not later.value or all(len(path) > 1 for path in paths)
            severity: Severity = "warning" if meant or earlier.layer.stock else "error"
            if later.layer.stock and not earlier.layer.stock:
                message = f"{cited(deployment, later)} replaces {key}, which loses {names}."
                yield Problem(earlier.position, key, message, f"{fix}.", severity)
            else:
                yield Problem(later.position, key, message, f"{fix}.", severity)


RESET_BY_STOCK_FILE = Rule(
    "reset-by-stock-file",
    "warning",
    """A stock environment comes after one of yours and changes a value or a mapping that yours set,
    or replaces a role's whole list of services. The last file wins.""",
    r"""
    - $ compose-env check --release train -e site.yaml \
    -     -e /usr/share/openstack-tripleo-heat-templates/environments/debug.yaml
    + $ compose-env check --release train \
    +     -e /usr/share/openstack-tripleo-heat-templates/environments/debug.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        Debug: false
    """,
)


@checks(RESET_BY_STOCK_FILE)
def reset_by_stock_files(overcloud: Overcloud) -> Iterator[Problem]:
    for steps in _histories(overcloud):
        for earlier, culprit, paths in _losses(steps, gone=False):
            if culprit.setting.layer.stock and not earlier.layer.stock:
                yield _reset(overcloud, earlier, culprit.setting, paths[0])
    for settings in overcloud.deployment.registry.history.values():
        own = [setting for setting in settings if not (setting.layer.stock or setting.layer.added)]
        last = settings[-1]
        if own and last.layer.stock and _target(overcloud, own[-1]) != _target(overcloud, last):
            yield _reset(overcloud, own[-1], last, ())
    yield from _replaced_services(overcloud)


OVERRIDDEN_FLAG = Rule(
    "overridden-flag",
    "warning",
    """A flag such as `--ntp-server` sets a parameter before any environment does, and an
    environment gives that parameter another value. The environment wins.""",
    """
      $ compose-env check --release train --ntp-server ntp.example.org -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NtpServer: [clock.example.org]
    +   TimeZone: Europe/Berlin
    """,
)


@checks(OVERRIDDEN_FLAG)
def overridden_flags(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for layer in (layer for layer in deployment.layers if layer.added == "parameters"):
        for setting in layer.settings(DEFAULTS):
            winner, value = deployment.setting(setting.key), overcloud.parameter(setting.key).value
            differs = value != overcloud.parameters.typed(setting.key, setting.value)
            if winner and not winner.layer.added and differs and not holds_unknown(setting.value):
                message = (
                    f"{cited(deployment, winner)} sets {setting.key}, and wins over this flag."
                )
                yield Problem(setting.position, setting.key, message, "Remove one of the two.")


IGNORED_RESET = Rule(
    "ignored-reset",
    "warning",
    """A null or empty value is meant to clear an earlier one, but this release's merge keeps the
    earlier value.""",
    """
      $ compose-env check --release train -e site.yaml -e more.yaml
      # site.yaml
      parameter_defaults:
    -   ExtraConfig: {nova::debug: true}
    +   ExtraConfig: {}
      # more.yaml
      parameter_defaults:
        ExtraConfig: {}
    """,
)


@checks(IGNORED_RESET)
def ignored_resets(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for steps in _histories(overcloud):
        setting, effect, result = steps[-1].setting, steps[-1].effect, steps[-1].result
        kept = effect == "ignored" or (effect == "merged" and setting.value in ({}, []))
        holder = next((step.setting for step in steps[-2::-1] if step.setting.value), None)
        if kept and result and holder and not setting.layer.stock:
            message = (
                f"An empty {setting.key} does not clear what {cited(deployment, holder)} sets."
            )
            yield Problem(setting.position, setting.key, message, "Remove one of the two.")


FAILED_MERGE = Rule(
    "failed-merge",
    "error",
    """The files cannot be merged. The first file that sets a parameter settles its strategy, and
    Heat refuses a later file that gives another. Merging also fails on numbers, on booleans and on
    values of different kinds.""",
    """
      $ compose-env check --release wallaby -e site.yaml -e more.yaml
      # site.yaml
      parameter_defaults:
        NovaApiPolicies: {a: {key: a, value: b}}
    + parameter_merge_strategies: {NovaApiPolicies: merge}
      # more.yaml
      parameter_defaults:
        NovaApiPolicies: {c: {key: c, value: d}}
      parameter_merge_strategies: {NovaApiPolicies: merge}
    """,
)


@checks(FAILED_MERGE, even_in_stock=True)
def failed_merges(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for section in (DEFAULTS, PARAMETERS):
        for key, steps in deployment.merged[section].history.items():
            step = next((s for s in steps if s.failed), None)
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
            elif overcloud.deployment.merged_by == "client":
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


IGNORED_STRATEGY = Rule(
    "ignored-strategy",
    "warning",
    """A merge strategy has no effect. Up to Victoria the client merges the files and ignores all
    strategies. Later, Heat reads a strategy only in a file that also sets the parameter, and takes
    a misspelt one for overwrite, which is an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NtpServer: [ntp.example.org]
    - parameter_merge_strategies: {default: merge}
    """,
)


@checks(IGNORED_STRATEGY)
def ignored_strategies(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.parameter_names.layers:
        for setting in layer.settings(STRATEGIES):
            if found := _ignored(overcloud, setting):
                message, fix, severity = found
                yield Problem(setting.position, setting.key, message, fix, severity)


def _ignored(overcloud: Overcloud, setting: Setting) -> tuple[str, str, Severity] | None:
    key, layer = setting.key, setting.layer
    steps = [
        step
        for merged in overcloud.deployment.merged.values()
        for step in merged.history.get(key, ())
    ]
    if overcloud.deployment.merged_by == "client":
        title = overcloud.release.title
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
    stray = overcloud.parameter_names.unused(key)
    if stray and stray.slip_for:
        return f"No template declares {key}.", f"Write {stray.slip_for}.", "error"
    if any(step.setting.layer is layer for step in steps):
        return None
    message = f"Heat ignores this strategy, since this file does not set {key}."
    fix = "Declare it in the first file that sets the parameter."
    return message, fix, "warning" if len(steps) > 1 else "note"


def _histories(overcloud: Overcloud) -> Iterator[Sequence[Step]]:
    """The steps of each parameter in use that several files set."""
    for section in (DEFAULTS, PARAMETERS):
        for key, steps in overcloud.deployment.merged[section].history.items():
            failed = any(step.failed for step in steps)
            if len(steps) > 1 and not failed and key in overcloud.parameter_names.active:
                yield steps


def _losses(steps: Sequence[Step], *, gone: bool) -> Iterator[tuple[Setting, Step, list[_Path]]]:
    """What of each setting is gone from the final value, or else changed, and the step to blame."""
    final = steps[-1].result
    # Each place is lost once, by the last setting that had it.
    settled: set[_Path] = set()
    for index in reversed(range(len(steps))):
        setting = steps[index].setting
        if setting.layer.added:
            continue
        by_culprit: dict[int, list[_Path]] = {}
        for path, left in _differences(steps[index].setting.value, final, ()):
            if (left is _GONE) != gone or path in settled:
                continue
            settled.add(path)
            later = range(index + 1, len(steps))
            culprit = next(
                (n for n in later if _at(steps[n].result_along(path), path) == left), None
            )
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


def _target(overcloud: Overcloud, setting: Setting) -> object:
    return overcloud.deployment.registry.target(setting) or setting.value


def _reset(overcloud: Overcloud, own: Setting, stock: Setting, path: _Path) -> Problem:
    deployment = overcloud.deployment
    message = (
        f"{cited(deployment, stock, *path)} comes later and resets {dotted((own.key, *path))}."
    )
    fix = f"Pass this file after {stock.layer.location.path}."
    return Problem(own.locate(*path), own.key, message, fix)


def _replaced_services(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for role in overcloud.roles:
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
            yield Problem(setting.position, setting.key, message, fix, severity, even_in_stock=True)

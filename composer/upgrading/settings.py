"""Parameters and mappings that go dead on a later release, and values that merge differently."""

from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.concealing import Concealer
from composer.base.document import Unplaced
from composer.base.findings import Position, Severity
from composer.base.nested import same
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, STRATEGIES, Layer, Setting
from composer.deployment.merge import merge_as_client, merge_as_heat
from composer.deployment.usage import cited, file_name
from composer.overcloud.successors import parameter_renames, parameter_successors
from composer.templates.names import NONE, SERVICE_PREFIX
from composer.upgrading.edits import Edit
from composer.upgrading.move import Break, Move
from composer.upgrading.renames import advice, type_renames

REMOVED_PARAMETER = Rule(
    "removed-parameter",
    "error",
    """A template in use reads the parameter today, and none will on the later release, so the
    setting is lost in silence. It is a warning if a template that is not in use still declares it,
    and a note if it has no effect today either.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
      parameter_defaults:
    -   NetworkDeploymentActions: [CREATE, UPDATE]
    +   CloudDomain: example.org
    """,
)
REMOVED_MAPPING = Rule(
    "removed-mapping",
    "error",
    """A template asks for this type today, and none will on the later release, so the mapping is
    ignored. It is a note if the mapping only turns something off.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
      parameter_defaults: {}
    - resource_registry:
    -   OS::TripleO::Network::Ports::RedisVipPort: OS::Neutron::Port
    """,
)
CHANGED_MERGE = Rule(
    "changed-merge",
    "error",
    """Several files set the parameter, and the later release merges them to another value. From
    Wallaby on, a later map replaces an earlier one unless a strategy says otherwise.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml -e site.yaml -e later.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
    + parameter_merge_strategies: {ServerMetadata: merge}
      parameter_defaults:
        ServerMetadata: {site: east}
      # later.yaml
      parameter_defaults:
        ServerMetadata: {rack: r1}
    """,
)


def parameter_breaks(move: Move) -> Iterator[Break]:
    by_role = move.today.role_parameter_maps
    for setting in (*move.own_settings(DEFAULTS), *move.own_settings(PARAMETERS)):
        values = move.new.merged[setting.section].values
        yield from _parameter(move, setting.key, setting.position, values)
        if setting.key in by_role and isinstance(setting.value, dict):
            for key in setting.value:
                yield from _parameter(move, str(key), setting.locate(key), setting.value)


def _parameter(move: Move, name: str, at: Position, beside: Mapping[str, Any]) -> Iterator[Break]:
    old, new = move.old, move.new
    if move.is_read_later(name):
        return
    was_read = name in old.stack.declarations
    if not was_read and not any(old.catalog.declarations(name)):
        return
    successor = next(
        (other for other in parameter_renames(name) if move.is_read_later(other)), None
    )
    if not successor and (declarer := next((p for p, _ in new.catalog.declarations(name)), None)):
        if was_read and (gone := _removed_file_behind(move, name)):
            message = f"On {move.title}, nothing reads {name} until {gone} is replaced."
            yield Break(
                REMOVED_PARAMETER.finding(at, name, message, "Check it again then.", "note")
            )
        elif was_read:
            message = f"On {move.title}, only {declarer} declares {name}, and it is not in use."
            fix = "Turn on the service that needs it, or remove the setting."
            yield Break(REMOVED_PARAMETER.finding(at, name, message, fix, "warning"))
        return
    severity: Severity = "error" if was_read else "note"
    message = f"{move.title} has no parameter {name}" + (
        ", so the setting is lost." if was_read else ". It has no effect today either."
    )
    fix, edit = "Remove it.", Edit("remove", at, name)
    if successor and successor not in beside:
        fix, edit = f"Write {successor}.", Edit("rename", at, name, successor)
    manual = advice(name)
    heir = next(filter(move.is_read_later, parameter_successors(name)), None)
    if heir and was_read and not successor and heir not in beside:
        manual = manual or f"Set {heir}, whose value may have another form."
    yield Break(
        REMOVED_PARAMETER.finding(at, name, message, manual or fix, severity),
        None if manual else edit,
    )


def _removed_file_behind(move: Move, name: str) -> str | None:
    """A file that is reported as gone, and that brought in a template which reads `name`."""
    declarers = {location for location, _ in move.old.stack.declarations[name]}
    for nesting in move.old.usage.nestings:
        if nesting.cause and nesting.resolution.location in declarers:
            layer, target = nesting.cause.layer, move.old.registry.target(nesting.cause)
            if layer in move.lost:
                return layer.location.path
            if target and not layer.stock and not move.new.files.exists(target):
                return target.path
    return None


def mapping_breaks(move: Move) -> Iterator[Break]:
    for setting in move.own_settings(REGISTRY):
        key, at = setting.key, setting.position
        by_stock = [
            any(each.layer.stock for each in deployment.registry.history.get(key, ()))
            for deployment in (move.old, move.new)
        ]
        was_used = key in move.old.usage.types
        if key in move.new.usage.types or by_stock[1] or not (was_used or by_stock[0]):
            continue
        # A service that only left a stock role is reported with that role.
        if key.startswith(SERVICE_PREFIX) and not by_stock[0]:
            continue
        successors = type_renames(key, move.new.release)
        successor = next((other for other in successors if other in move.new.usage.types), None)
        harmless = not was_used or setting.value == NONE or str(setting.value).endswith("noop.yaml")
        fix, edit = f"Remove it. {advice(key) or ''}".strip(), Edit("remove", at, key)
        if successor and not key.startswith(SERVICE_PREFIX):
            fix, edit = f"Write {successor}.", Edit("rename", at, key, successor)
        elif not harmless and not advice(key):
            fix = "Find another way to do what its template does, then remove it."
        safe = harmless or edit.action == "rename" or advice(key)
        message = f"On {move.title} nothing uses the type {key}, so this mapping is ignored."
        severity: Severity = "note" if harmless else "error"
        yield Break(
            REMOVED_MAPPING.finding(at, key, message, fix, severity), edit if safe else None
        )


def merge_breaks(move: Move) -> Iterator[Break]:
    """The same files are merged both ways, so that other stock values do not count."""
    new = move.new
    if move.old.merged_by == new.merged_by:
        return
    for section, as_before in merge_as_client(new.layers).items():
        for name, steps in as_before.history.items():
            was, now = as_before.values.get(name), new.merged[section].values.get(name)
            settings = [step.setting for step in steps]
            if name not in new.stack.declarations or same(was, now) or len(settings) < 2:
                continue
            # What the later release's own defaults lose to a site's map is for `check` to say.
            if len([each for each in settings if not each.layer.added]) < 2:
                continue
            yield _merged_otherwise(move, settings, was, now)


def _merged_otherwise(move: Move, settings: list[Setting], was: Any, now: Any) -> Break:
    first, last, name = settings[0], settings[-1], settings[0].key
    position = last.layer.named_at if last.layer.stock else last.position
    others = listed(cited(move.new, s) for s in settings[:-1] if not s.layer.added)
    if last.value is None:
        message = (
            f"On {move.title}, this null no longer clears {name}: the value of {others} stays."
        )
        return Break(CHANGED_MERGE.finding(position, name, message, "Remove both."))
    lost = listed(_lost(Concealer([move.later]).parameter(name, was), now), most=4)
    outcome = f"loses {lost}" if lost else "comes out differently"
    where = file_name(last.layer.location) if last.layer.stock else "this file"
    message = f"{move.title} merges {name} of {others} and {where} in another way: it {outcome}."
    if not first.layer.stock and _shallow_merge_gives(move, settings, was):
        fix = f"Add `{name}: merge` under {STRATEGIES} in {file_name(first.layer.location)}."
        edit = Edit("merge", first.position, name)
        return Break(CHANGED_MERGE.finding(position, name, message, fix), edit)
    fix = "Write the whole value in the last file that sets it."
    return Break(CHANGED_MERGE.finding(position, name, message, fix))


def _lost(was: Any, now: Any, prefix: str = "") -> Iterator[str]:
    for key, item in was.items() if isinstance(was, dict) and isinstance(now, dict) else ():
        if key in now:
            yield from _lost(item, now[key], f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}"


def _shallow_merge_gives(move: Move, settings: list[Setting], wanted: Any) -> bool:
    """`deep_merge` is never offered, since it also joins lists and texts."""
    first, name = settings[0], settings[0].key
    if name in first.layer.section(STRATEGIES):
        return False
    data = {**first.layer.source.data, STRATEGIES: {name: "merge"}}
    declaring = Layer(Unplaced("", data), first.layer.location, first.layer.named_at)
    layers = [declaring, *(setting.layer for setting in settings[1:])]
    kind = move.new.stack.declarations[name][0][1].type
    return same(merge_as_heat(layers, {name: kind}.get)[first.section].values.get(name), wanted)

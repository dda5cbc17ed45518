"""Hiera keys that the later release's Puppet modules no longer take."""

from collections.abc import Iterator

from composer.base.nested import as_map
from composer.base.rule import Rule
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.templates.puppet import dropped_keys
from composer.upgrading.edits import Edit
from composer.upgrading.move import Break, Move

REMOVED_HIERA_KEY = Rule(
    "removed-hiera-key",
    "error",
    """Puppet takes this key of an ExtraConfig map today, and will pass over it on the later
    release. `upgrade -o` renames it where the value stays the same, and comments it out if it has
    no successor.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
      parameter_defaults:
        ExtraConfig:
    -     keystone::token_caching: true
    +     keystone::cache::token_caching: true
    """,
)


def hiera_breaks(move: Move) -> Iterator[Break]:
    maps = [
        setting
        for setting in (*move.own_settings(DEFAULTS), *move.own_settings(PARAMETERS))
        if setting.key in move.today.hiera_maps and isinstance(setting.value, dict)
    ]
    keys = dict.fromkeys(str(key) for setting in maps for key in setting.value)
    successors = dict(dropped_keys(keys, move.old.release, move.new.release))
    for setting in maps:
        taken = {*as_map(move.today.parameter(setting.key).value), *setting.value}
        for key in (key for key in setting.value if key in successors):
            at, successor = setting.locate(key), successors[key]
            message = f"The Puppet modules of {move.title} ignore {key}, so the setting is lost."
            fix = "Remove it, or find the option's new home."
            edit: Edit | None = Edit("remove", at, key)
            if successor in taken:
                fix = f"Remove it: {successor} takes over, and is set."
            elif successor and _takes_the_same_value(key, successor):
                taken.add(successor)
                fix, edit = f"Write {successor}.", Edit("rename", at, key, successor)
            elif successor:
                fix, edit = f"See whether {successor} serves instead, and with which value.", None
            yield Break(REMOVED_HIERA_KEY.finding(at, key, message, fix), edit)


def _takes_the_same_value(key: str, successor: str) -> bool:
    """It only lost a prefix, or moved into a class for its group of options."""
    (owner, _, name), (heir, _, new_name) = key.rpartition("::"), successor.rpartition("::")
    if owner == heir:
        return name.endswith(f"_{new_name}")
    return name == new_name and (heir.startswith(f"{owner}::") or heir.endswith("::db"))

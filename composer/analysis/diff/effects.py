"""What a change does on each role, read from both evaluated stacks."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.concealing import screen_for
from composer.analysis.diff.change import NULL, Change, Compared, within
from composer.analysis.diff.sides import Sides
from composer.base.nested import as_map, same
from composer.base.record import Record
from composer.base.secrets import MASK
from composer.base.secrets.values import Screen
from composer.overcloud.evaluated import EvaluatedRole

_CONFIG_FOLDER = re.compile(r"/var/lib/config-data/(?:puppet-generated/)?([\w-]+)")
_PUPPET_CLASS = re.compile(r"\w+(?:::\w+)+")
# The words of TripleO's own classes that say nothing of which service they set up.
_WRAPPING = {"tripleo", "profile", "base", "pacemaker", "database"}
# The parts of a role's data that are Ansible's tasks for a deploy.
_TASKS = ("deploy_steps_tasks", "external_deploy_tasks", "host_prep_tasks")


class Effect(Record):
    """On a role that has nodes before and after. Secrets are masked."""

    role: str
    hiera: list[Change]
    containers_added: list[str]
    containers_removed: list[str]
    containers_redefined: list[str]
    # Their configuration changes, as far as the names of the hiera keys tell.
    containers_restarting: list[str]
    # The variables and the lists of tasks that change.
    ansible: list[str]


def effects(sides: Sides) -> list[Effect]:
    """Both sides must evaluate without a failure."""
    old, new = (side.overcloud.evaluated for side in sides)
    pairs = [(old.roles[name], role) for name, role in new.roles.items() if name in old.roles]
    screens = [screen_for(each, sides.show_secrets) for each in (old, new)]
    found = (_effect(*pair, screens) for pair in pairs if all(role.hosts for role in pair))
    return [effect for effect in found if any(effect[1:])]


def _effect(old: EvaluatedRole, new: EvaluatedRole, screens: list[Screen]) -> Effect:
    keys = _differing(old.hiera.values, new.hiera.values)
    was, now = _containers(old), _containers(new)
    redefined = [name for name in now if name in was and not same(was[name], now[name])]
    volumes = set(_changed_volumes(old, new, keys))
    files = _differing(*(as_map(role.role_data.get("kolla_config")) for role in (old, new)))
    restarting = [
        name
        for name, steps in now.items()
        if name in was and name not in redefined
        if any(_restarts(name, each, volumes, files) for each in steps.values())
    ]
    levels = {level.name for level in new.hiera.levels}
    variables = [name for name in _differing(old.group_vars, new.group_vars) if name not in levels]
    tasks = [name for name in _differing(old.role_data, new.role_data) if name in _TASKS]
    return Effect(
        new.name,
        [change for key in keys for change in _hiera_changes(key, (old, new), screens)],
        sorted(now.keys() - was.keys()),
        sorted(was.keys() - now.keys()),
        sorted(redefined),
        sorted(restarting),
        [name if screens[1].is_plain_key(name) else MASK for name in (*variables, *tasks)],
    )


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    changed = (key for key in old if key in new and not same(old[key], new[key]))
    return sorted({*changed, *(old.keys() ^ new.keys())}, key=str)


def _hiera_changes(
    key: str, roles: tuple[EvaluatedRole, ...], screens: list[Screen]
) -> Iterator[Change]:
    is_plain = all(screen.is_plain_key(key) for screen in screens)

    def compared(role: EvaluatedRole) -> Compared:
        if key not in role.hiera.values:
            return Compared(None, None)
        shown = value = role.hiera.values[key]
        # One side may repeat a secret that only the other knows for one.
        for screen in screens:
            shown = screen.masked(key, shown, hidden=not is_plain)
        return Compared(NULL, NULL) if value is None else Compared(value, shown)

    return within("hiera", roles[1].name, (key if is_plain else MASK,), *map(compared, roles))


def _containers(role: EvaluatedRole) -> dict[str, dict[str, Any]]:
    """Each container's definition in each step that has it."""
    found: dict[str, dict[str, Any]] = {}
    for step, containers in role.containers.items():
        for name, definition in containers.items():
            found.setdefault(name, {})[step] = definition
    return found


def _changed_volumes(old: EvaluatedRole, new: EvaluatedRole, keys: list[str]) -> Iterator[str]:
    """Puppet writes each volume from some classes. A key belongs to the classes of its module."""
    before, after = _volumes(old), _volumes(new)
    modules = {_module(str(key)) for key in keys}
    for volume, entries in after.items():
        manifests = " ".join(str(entry.get("step_config")) for entry in entries)
        own = {volume, *map(_module, _PUPPET_CLASS.findall(manifests))}
        if own & modules or not same(before.get(volume), entries):
            yield volume


def _volumes(role: EvaluatedRole) -> dict[str, list[Mapping[str, Any]]]:
    given = role.role_data.get("puppet_config")
    found: dict[str, list[Mapping[str, Any]]] = {}
    for entry in map(as_map, given if isinstance(given, list) else ()):
        found.setdefault(str(entry.get("config_volume")), []).append(entry)
    return found


def _module(name: str) -> str:
    words = re.split(r"::|\.", name)
    word = next((word for word in words if word not in _WRAPPING), words[-1])
    return word.removesuffix("_bundle")


def _restarts(name: str, definition: Any, volumes: set[str], files: list[str]) -> bool:
    """Pacemaker's own containers restart through one that is named for that."""
    definition = as_map(definition)
    if definition.get("detach") is False and "restart" not in name:
        return False
    mounts = str(definition.get("volumes"))
    return bool(volumes & set(_CONFIG_FOLDER.findall(mounts))) or any(f in mounts for f in files)

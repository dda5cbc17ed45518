"""Differences in the deploy command itself: its stack, its templates and its flags."""

import os
from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import Change
from composer.analysis.diff.sides import Side, Sides
from composer.base.secrets import MASK
from composer.base.unknown import holds_unknown
from composer.command.model import DeployCommand
from composer.deployment.additions import PARAMETER_FLAGS, flag_text
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS
from composer.templates.catalog import is_stock_environment
from composer.templates.releases import INSTALLED_TREE
from composer.templates.render import is_jinja

# They say how the client waits, logs and logs in, and nothing of what it deploys.
_WITHOUT_EFFECT = """
    --ansible-forks --config-download-timeout --debug --log-file --no-cleanup --output-dir
    --overcloud-ssh-enable-timeout --overcloud-ssh-port-timeout --quiet --rm-heat --skip-heat-pull
    --timeout --timing --verbose --yes
"""
# What their files hold is compared instead.
FILE_FLAGS = {"--baremetal-deployment": "baremetal_file", "--vip-file": "vip_file"}
_PLAN_FLAG = "--plan-environment-file"


def parameter_flags(command: DeployCommand) -> set[str]:
    """Those whose whole effect is a parameter with a known value."""
    flags = command.flags.keys() & PARAMETER_FLAGS.keys()
    return {flag for flag in flags if not holds_unknown(flag_text(command, flag))}


def stack_changes(sides: Sides) -> Iterator[Change]:
    was, now = (
        {"name": s.overcloud.stack_name, "action": s.deployment.command.action} for s in sides
    )
    yield from (
        Change("stack", None, (key,), was[key], now[key]) for key in was if was[key] != now[key]
    )


def template_changes(sides: Sides) -> Iterator[Change]:
    old, new = (side.deployment.catalog for side in sides)
    was, now = (side.overcloud.release.label for side in sides)
    if was != now:
        yield Change("templates", None, ("release",), was, now)
    elif old.tree.description != new.tree.description and old.has_text and new.has_text:
        yield from _tree_changes(sides)
    elif (names := [_tree_name(side) for side in sides])[0] != names[1]:
        yield Change("templates", None, ("tree",), *names)


def _tree_name(side: Side) -> str:
    """A catalog that stands in for two folders says nothing of how they differ."""
    catalog, named = side.deployment.catalog, side.deployment.command.templates
    if catalog.has_text:
        return catalog.tree.description
    return (named.on_undercloud or named.path) if named else INSTALLED_TREE


def _tree_changes(sides: Sides) -> Iterator[Change]:
    trees = [side.deployment.catalog.tree for side in sides]
    used = {at.path for side in sides for at in side.deployment.stack.templates if at.in_tree}
    for path in sorted({*used, *trees[0].files, *trees[1].files}):
        old, new = (tree.yaml_of(path) if tree.has(path) else None for tree in trees)
        if old != new and (path in used or not _is_idle(sides, path)):
            names = (None if content is None else path for content in (old, new))
            yield Change("templates", None, (path,), *names)


def _is_idle(sides: Sides, path: str) -> bool:
    """Whether a file that is no template in use acts only through what is compared elsewhere."""
    if is_jinja(path) or not path.endswith(".yaml"):
        return False
    files = (side.deployment.files for side in sides)
    is_template = any(each.template(Location(path, True)) for each in files)
    return is_template or is_stock_environment(path) or path.startswith("roles/")


def flag_changes(sides: Sides) -> Iterator[Change]:
    old, new = (side.deployment.command for side in sides)
    was, now = _flags(old), _flags(new)
    for flag in sorted({*was, *now}):
        if was.get(flag) != now.get(flag) or _may_differ_unseen(old, new, flag):
            masked = sides.concealer.screen.masked
            yield Change("flag", None, (flag,), *(masked(flag, x.get(flag)) for x in (was, now)))
        else:
            yield from sides.copies_changes(flag, *(_local(x, x.flags[flag]) for x in (old, new)))
    yield from sides.between("flag", None, (_PLAN_FLAG,), *map(_rest_of_plan, sides))


def _local(command: DeployCommand, value: str) -> Location:
    return Location(command.path_map.local(os.path.abspath(value)), False)


def _flags(command: DeployCommand) -> dict[str, Any]:
    seen_elsewhere = {flag for flag, field in FILE_FLAGS.items() if getattr(command, field)}
    seen_elsewhere |= {_PLAN_FLAG, *parameter_flags(command), *_WITHOUT_EFFECT.split()}
    return {
        flag: value or True for flag, value in command.flags.items() if flag not in seen_elsewhere
    }


def _may_differ_unseen(old: DeployCommand, new: DeployCommand, flag: str) -> bool:
    if old.flag_positions is new.flag_positions:
        # One side has lent its flags to the other.
        return False
    return old.flags[flag] == MASK or "?" in old.flags[flag]


def _rest_of_plan(side: Side) -> dict[str, Any]:
    plan = side.deployment.plan
    entries = plan.data.items() if plan and isinstance(plan.data, dict) else ()
    return {k: x for k, x in entries if k not in ("description", "environments", DEFAULTS)}

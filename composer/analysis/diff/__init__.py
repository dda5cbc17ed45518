"""What differs between two overclouds. Whatever is not proven to have no effect is a difference."""

import functools
import os
from collections.abc import Iterator
from typing import Any

from composer.analysis.diff import command
from composer.analysis.diff.change import Change
from composer.analysis.diff.layouts import LayoutComparison
from composer.analysis.diff.mappings import mapping_changes
from composer.analysis.diff.networks import network_changes
from composer.analysis.diff.parameters import ParameterComparison
from composer.analysis.diff.ports import ports_of_plain_rules
from composer.analysis.diff.provisioning import baremetal_changes, vip_changes
from composer.analysis.diff.refusals import refusal_changes
from composer.analysis.diff.roles import role_changes, role_order_changes
from composer.analysis.diff.sides import Side, Sides, Target
from composer.analysis.reading import layers_after
from composer.base.progress import as_step
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS
from composer.overcloud.overcloud import Overcloud


class Comparison:
    """Both overclouds must have been read whole."""

    def __init__(self, old: Overcloud, new: Overcloud, *, show_secrets: bool = False) -> None:
        self.sides = Sides(old, new, show_secrets=show_secrets)
        self.layouts = LayoutComparison(self.sides)
        self.parameters = ParameterComparison(self.sides, self.layouts)

    @functools.cached_property
    @as_step("Comparing")
    def changes(self) -> list[Change]:
        sides = self.sides
        found = [*command.stack_changes(sides), *role_order_changes(sides)]
        found += refusal_changes(sides)
        found += command.template_changes(sides)
        provisioned = {role.name for side in sides for role in side.deployment.provisioning.roles}
        for name in sorted({*sides.old.roles, *sides.new.roles, *provisioned}):
            if name in sides.old.roles or name in sides.new.roles:
                found += role_changes(sides, name)
            found += baremetal_changes(sides, name, self.layouts)
            found += self.layouts.changes(name)
        found += (*network_changes(sides), *vip_changes(sides))
        found += mapping_changes(sides, self.layouts)
        settings = list(self.parameters.changes())
        found += self._not_yet_told([each for each in settings if each.kind == "parameter"], found)
        found += (each for each in settings if each.kind == "file")
        found += (*self.parameters.file_changes(), *self._outside_files())
        return [*found, *command.flag_changes(sides)]

    def _not_yet_told(self, changes: list[Change], told: list[Change]) -> list[Change]:
        """Without what only follows from the provisioning files, and rules that show as ports."""
        provisions_anew = any(each.kind in ("baremetal", "network", "vip") for each in told)
        ports = {(each.path[0], each.new is None) for each in told if each.kind == "port"}

        def is_told(change: Change) -> bool:
            if provisions_anew and all(_is_provisioned(s, change.path[0]) for s in self.sides):
                return True
            if change.old and change.new:
                return False
            own = ports_of_plain_rules(change.path, change.old or change.new)
            return own is not None and all((port, not change.new) in ports for port in own)

        return [change for change in changes if not is_told(change)]

    def _outside_files(self) -> Iterator[Change]:
        was, now = ([os.path.basename(x.path) for x in s.deployment.absent] for s in self.sides)
        if was != now:
            yield Change("file", None, ("declared absent",), was or None, now or None)
        else:
            old, new = map(_after_absent, self.sides)
            for name in (name for name in old if old[name] != new[name]):
                yield Change("file", None, ("set after", name), old[name], new[name])
        yield from self.sides.retargeted("file", None, "undercloud.conf", *map(_conf, self.sides))


def _is_provisioned(side: Side, name: Any) -> bool:
    """Whether provisioning gives the parameter, and no file of the user's has a say."""
    steps = side.deployment.merged[DEFAULTS].history.get(name, ())
    return bool(steps) and all(step.setting.layer.added == "provisioning" for step in steps)


def _after_absent(side: Side) -> dict[str, list[str]]:
    """For each absent file, what it may hold that a later file sets for certain."""
    deployment = side.deployment
    return {
        os.path.basename(file.path): sorted(
            {
                setting.key
                for layer in layers_after(deployment, file.path)
                for setting in layer.settings(DEFAULTS)
                if deployment.may_be_withheld(setting.key) and side.readers.may_read(setting.key)
            }
        )
        for file in deployment.absent
    }


def _conf(side: Side) -> Target | None:
    conf = side.deployment.control_plane
    return side.text(Location(conf.file, False)) if conf else None

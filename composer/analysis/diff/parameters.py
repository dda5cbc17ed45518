"""Differences in parameters, and in the files that their values name."""

import os
from collections import ChainMap
from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import NULL, Change, Compared, within
from composer.analysis.diff.layouts import LayoutComparison
from composer.analysis.diff.sides import Side, Sides
from composer.analysis.parameters import default_of
from composer.base.document import leaves
from composer.base.nested import same
from composer.base.secrets import MASK
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.deployment.named_files import is_path
from composer.deployment.supplied import is_generated
from composer.templates.names import jinja_layout_parameter

_LIST_SECTIONS = ("encrypted_param_names", "event_sinks")


class ParameterComparison:
    def __init__(self, sides: Sides, layouts: LayoutComparison) -> None:
        self._sides = sides
        self._layouts = layouts
        self._layout_roles = {
            jinja_layout_parameter(new.name): new.name for _, new in sides.shared_roles
        }
        self._names = [name for name in self._set_in(DEFAULTS) if not self._is_of_a_role(name)]

    def changes(self) -> Iterator[Change]:
        for name in self._names:
            was, now = (self._in_effect(side, name) for side in self._sides)
            if self._may_be_read(name) and (name in self._layout_roles or not same(was, now)):
                yield from self._changes(name, was, now)
        # Nested templates get only parameter_defaults, so a value is not the same in both.
        for name in self._set_in(PARAMETERS):
            was, now = (self._typed(side, PARAMETERS, name) for side in self._sides)
            yield from self._within((PARAMETERS, name), was, now)
        for section in _LIST_SECTIONS:
            was, now = (_last_list(side, section) for side in self._sides)
            yield from self._sides.between("parameter", None, (section,), was, now)

    def file_changes(self) -> Iterator[Change]:
        for name in self._names:
            was, now = (self._typed(side, DEFAULTS, name) for side in self._sides)
            paths = [] if name in self._layout_roles else sorted(_paths(was) & _paths(now))
            for path in paths if paths and self._may_be_read(name) else ():
                yield from self._sides.copies_changes(
                    name, *(s.local_file(path) for s in self._sides)
                )

    def without_effect(self) -> list[str]:
        """Those that differ, but that neither side reads."""
        return [
            name if self._sides.concealer.screen.is_plain_key(name) else MASK
            for name in self._names
            if not same(*(self._typed(side, DEFAULTS, name) for side in self._sides))
            if not self._may_be_read(name)
        ]

    def _changes(self, name: str, was: Any, now: Any) -> Iterator[Change]:
        role = self._layout_roles.get(name)
        if role is None or not all(
            isinstance(each, str) and os.path.isabs(each) for each in (was, now)
        ):
            yield from self._within((name,), was, now)
            return
        old, new = (side.text(side.local_file(path)) for side, path in zip(self._sides, (was, now)))
        if old.fingerprint != new.fingerprint and not self._layouts.render_alike(
            role, old.name, new.name
        ):
            yield from self._sides.retargeted("file", None, name, old, new)

    def _within(self, path: tuple[str, ...], was: Any, now: Any) -> Iterator[Change]:
        conceal = self._sides.concealer.parameter
        old, new = (
            Compared(value, value if value is NULL else conceal(path[-1], value))
            for value in (was, now)
        )
        return within("parameter", None, path, old, new)

    def _set_in(self, section: str) -> list[str]:
        return sorted({name for s in self._sides for name in s.deployment.merged[section].values})

    def _may_be_read(self, name: str) -> bool:
        return any(side.readers.may_read(name) for side in self._sides)

    def _is_of_a_role(self, name: str) -> bool:
        """Whether the roles' counts and services say all that the parameter does."""
        roles = ChainMap(self._sides.old.roles, self._sides.new.roles)
        if name.endswith("Services") and name.removesuffix("Services") in roles:
            return True
        if not name.endswith("Count") or name.removesuffix("Count") not in roles:
            return False
        counts = (self._typed(side, DEFAULTS, name) for side in self._sides)
        return all(count is None or type(count) is int for count in counts)

    def _declaring(self, side: Side, name: str) -> Side:
        other = self._sides.new if side is self._sides.old else self._sides.old
        return side if side.overcloud.parameters.declarations(name) else other

    def _typed(self, side: Side, section: str, name: str) -> Any:
        value = side.deployment.merged[section].values.get(name)
        return self._declaring(side, name).overcloud.parameters.typed(name, value)

    def _in_effect(self, side: Side, name: str) -> Any:
        value = self._typed(side, DEFAULTS, name)
        if value is None and name in side.deployment.merged[DEFAULTS].values:
            # Heat does not fall back on the default: the parameter may count as not assigned.
            return NULL
        if name == "HostnameMap" and isinstance(value, dict):
            return {generated: own for generated, own in value.items() if own != generated}
        if value is not None or is_generated(name):
            # An entry that either side's templates may look up counts on both.
            alive = [each.readers.without_dead_entries(name, value) for each in self._sides]
            return value if any(each is value for each in alive) else {**alive[0], **alive[1]}
        return default_of(self._declaring(side, name).overcloud, name)


def _paths(value: Any) -> set[str]:
    return {leaf for _, leaf in leaves(value) if is_path(leaf)}


def _last_list(side: Side, section: str) -> Any:
    documents = (layer.source.data for layer in reversed(side.deployment.layers))
    return next((data[section] for data in documents if data and data.get(section)), None)

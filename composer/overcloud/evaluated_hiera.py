"""The hiera that a role's hosts get from the templates, and where each value comes from.

What Ansible or the node adds is left out: each host's own names and addresses, the lists of all
nodes, and NodeDataLookup, which goes by the machine's UUID.
"""

import contextlib
import functools
from collections.abc import Callable, Mapping
from typing import Any

from composer.base.findings import Position
from composer.base.record import Record
lazy from composer.hot.failure import NotDecidedError
lazy from composer.hot.tracing import ParameterUse, Spot, output_spot, property_spot
lazy from composer.overcloud.evaluated import EvaluatedRole
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.overcloud.value import Value

SERVICES_LEVEL = "service_configs"


class HieraLevel(Record):
    # The file's name in the hierarchy, such as extraconfig or service_configs.
    name: str
    values: Mapping[str, Any]
    # Where the templates make the value of a key.
    spot: Callable[[str], Spot]


class HieraSource(Record):
    """One level's say on one key."""

    level: str
    value: Any
    # Where a template writes the key, or takes in the map that holds it.
    position: Position
    # The parameters that the value is made from, and those that only choose a branch. Each is
    # the part that is used, such as ComputeParameters.X. See `is_default`, `stock` and `locate()`.
    parameters: list[Value]
    conditions: list[Value]


def part_used(overcloud: Overcloud, use: ParameterUse) -> Value:
    """As deep in the parameter as its value goes."""
    value = overcloud.parameter(use.name)
    for step in use.inside:
        if not isinstance(value.value, dict):
            break
        value = value.part(step)
    return value


class Hiera:
    def __init__(self, role: EvaluatedRole) -> None:
        self._role = role

    @functools.cached_property
    def levels(self) -> list[HieraLevel]:
        """Strongest first, as the templates order them."""
        order = self._role.group_vars.get("hieradata_files")
        if not isinstance(order, list):
            return self._levels_of_first_host()
        maps = self._role.group_vars
        return [
            HieraLevel(name, maps[name], functools.partial(self._in_group_vars, name))
            if isinstance(maps[name], dict)
            else HieraLevel(name, {name: maps[name]}, self._in_group_vars)
            for name in map(str, order)
            if maps.get(name)
        ]

    @functools.cached_property
    def values(self) -> Mapping[str, Any]:
        """The winning value of each key."""
        return {key: x for level in reversed(self.levels) for key, x in level.values.items()}

    def sources(self, key: str) -> list[HieraSource]:
        """The one that wins, then those that it overrides."""
        tracer, sources = self._role.evaluated.tracer, []
        for level in (level for level in self.levels if key in level.values):
            uses = tracer.parameters_behind(level.spot(key))
            parts = [(use, part_used(self._role.evaluated.overcloud, use)) for use in uses]
            once = {(part.name, part.inside): (use, part) for use, part in reversed(parts)}
            giving = [part for use, part in reversed(once.values()) if not use.in_condition]
            choosing = [part for use, part in reversed(once.values()) if use.in_condition]
            position = tracer.key_of(level.spot(key)).position
            sources.append(HieraSource(level.name, level.values[key], position, giving, choosing))
        return sources

    def _in_group_vars(self, *inside: str) -> Spot:
        root = self._role.evaluated.evaluation.root
        assert root is not None
        return output_spot(root, "RoleGroupVars", self._role.name, *inside)

    def _levels_of_first_host(self) -> list[HieraLevel]:
        """Up to Stein each host's template writes the files, so a role without hosts has none."""

        def spot(resource: Any, level: str, key: str) -> Spot:
            return property_spot(resource, "config", "datafiles", level, key)

        shared = ("extraconfig", "service_names", SERVICES_LEVEL)
        for resource in self._role.hosts[0].stack.resources() if self._role.hosts else ():
            with contextlib.suppress(NotDecidedError, LookupError, TypeError):
                if resource.kind == "OS::Heat::StructuredConfig":
                    config = resource.state()["config"]
                    files = config["datafiles"]
                    return [
                        HieraLevel(name, files[name], functools.partial(spot, resource, name))
                        for name in config["hierarchy"]
                        if name.endswith(shared) and isinstance(files.get(name), dict)
                    ]
        return []

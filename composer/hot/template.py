"""A template made ready to evaluate."""

from collections.abc import Mapping, Sequence
from typing import Any

from composer.deployment.files import Location
from composer.hot import versions
from composer.hot.shape import Flaw, flaws_of, section_of
from composer.hot.syntax import Syntax, calls_in, child, is_call
from composer.templates.template import Parameter

_EVALUATED_KEYS = ("properties", "metadata", "update_policy", "deletion_policy", "external_id")


def prepared(data: Mapping[str, Any], newest: str) -> dict[str, Any]:
    """All that evaluating needs of a template, as JSON. `data` has been through JSON too."""
    flaws = list(flaws_of(data, newest))
    date = versions.date_of(data["heat_template_version"]) or newest
    if flaws:
        return {"date": date, "flaws": flaws}
    syntax = Syntax(date)

    def entries(section: str, evaluated: tuple[str, ...]) -> dict[str, Any]:
        def part(key: str, value: Any) -> Any:
            if key == "condition":
                return syntax.conditions.node(value)
            return syntax.node(value) if key in evaluated else value

        return {
            name: {key: part(key, value) for key, value in entry.items() if key != "description"}
            for name, entry in section_of(data, section).items()
        }

    conditions = section_of(data, "conditions")
    return {
        "date": date,
        "parameters": {
            name: [declared["type"], declared.get("default"), declared.get("constraints") or []]
            for name, declared in section_of(data, "parameters").items()
        },
        "hidden": [name for name, x in section_of(data, "parameters").items() if x.get("hidden")],
        "conditions": {name: syntax.conditions.node(value) for name, value in conditions.items()},
        "resources": entries("resources", _EVALUATED_KEYS),
        "outputs": entries("outputs", ("value",)),
    }


class HotTemplate:
    def __init__(self, location: Location, stored: Mapping[str, Any], *, is_own: bool) -> None:
        self.location = location
        # Whether it is the user's, and not one of the tree's.
        self.is_own = is_own
        self.date: str = stored["date"]
        self.flaws = [Flaw(tuple(path), *words) for path, *words in stored.get("flaws", ())]
        # The type, the default and the constraints of each.
        self.parameters: Mapping[str, list[Any]] = stored.get("parameters", {})
        self.hidden: list[str] = stored.get("hidden", [])
        self.conditions: Mapping[str, Any] = stored.get("conditions", {})
        self.resources: Mapping[str, Mapping[str, Any]] = stored.get("resources", {})
        self.outputs: Mapping[str, Mapping[str, Any]] = stored.get("outputs", {})

    def declared(self, name: str) -> Parameter:
        kind, _, constraints = self.parameters[name]
        return Parameter(kind, constraints=tuple(constraints))

    def parts(self) -> list[tuple[tuple[str, ...], Any]]:
        """The node at the top of each condition, resource and output, with its path."""
        keys = (*_EVALUATED_KEYS, "value", "condition")
        return [
            *((("conditions", name), node) for name, node in self.conditions.items()),
            *(
                ((section, name, key), entry[key])
                for section, entries in (("resources", self.resources), ("outputs", self.outputs))
                for name, entry in entries.items()
                for key in keys
                if key in entry
            ),
        ]

    def node_at(self, path: Sequence[Any]) -> Any:
        """The path may lead into a function's argument, by the function's name."""
        for start, node in self.parts():
            if tuple(path[: len(start)]) == start:
                try:
                    for step in path[len(start) :]:
                        node = node[1] if is_call(node) and node[0] == step else child(node, step)
                except LookupError:
                    return None
                return node
        return None

    def path_to(self, wanted: Any) -> tuple[Any, ...]:
        for start, top in self.parts():
            for path, call in calls_in(top, start):
                if call is wanted:
                    return path
            if top is wanted:
                return start
        return ()

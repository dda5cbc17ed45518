"""The templates that a deployment really uses, found by following the registry."""

import functools
from collections.abc import Iterable, Mapping

from composer.base.record import Record
from composer.deployment.files import Files, Location
from composer.deployment.registry import Registry, Resolution
from composer.templates.names import ROOT_TEMPLATE, is_type
from composer.templates.template import Parameter, Template, Use

ROOT = Location(ROOT_TEMPLATE, True)


class Edge(Record):
    parent: Location
    use: Use
    resolution: Resolution


class Stack:
    def __init__(self, files: Files, registry: Registry, services: Iterable[str]) -> None:
        self._files = files
        self._registry = registry
        self._services = services
        self._edges: dict[Location, tuple[Edge, ...]] = {}

    def edges(self, parent: Location) -> tuple[Edge, ...]:
        """What one template nests. A role's services are not among them."""
        if parent not in self._edges:
            template = self._files.template(parent)
            uses = template.uses if template else ()
            self._edges[parent] = tuple(Edge(parent, u, self._resolve(u, parent)) for u in uses)
        return self._edges[parent]

    def reach(self, starts: Iterable[Location | None]) -> dict[Location, Template]:
        """The readable templates among `starts` and all that they nest."""
        found: dict[Location, Template] = {}
        pending = list(starts)[::-1]
        while pending:
            location = pending.pop()
            if location and location not in found and (template := self._files.template(location)):
                found[location] = template
                pending += (edge.resolution.location for edge in self.edges(location))
        return found

    def of_service(self, service: str) -> dict[Location, Template]:
        return self.reach([self._registry.resolve(service).location])

    @functools.cached_property
    def templates(self) -> Mapping[Location, Template]:
        """Those of the root stack and of each service of each role, even a role with no nodes."""
        return self.reach([ROOT, *(self._registry.resolve(s).location for s in self._services)])

    @functools.cached_property
    def declarations(self) -> Mapping[str, list[tuple[Location, Parameter]]]:
        """The parameters of `templates`, by name."""
        declared: dict[str, list[tuple[Location, Parameter]]] = {}
        for location, template in self.templates.items():
            for name, parameter in template.parameters.items():
                declared.setdefault(name, []).append((location, parameter))
        return declared

    def _resolve(self, use: Use, parent: Location) -> Resolution:
        if is_type(use.type):
            return self._registry.resolve(use.type)
        return Resolution("file", use.type, (), self._files.locate(use.type, parent))


def sent_templates(files: Files, registry: Registry) -> Iterable[Template]:
    """What the client sends to Heat: each file that any mapping names, in use or not."""
    targets = [registry.target(s) for settings in registry.history.values() for s in settings]
    return Stack(files, registry, ()).reach([ROOT, *targets]).values()

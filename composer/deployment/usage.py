"""Which templates a deployment makes resources of, and which mapping is to blame for each."""

import functools
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from composer.base.document import leaves
from composer.base.findings import Position
from composer.base.record import Record
from composer.command.model import COMMAND_LINE, file_and_line, short_path
from composer.deployment.files import TEMPLATE_SUFFIXES, Location
from composer.deployment.layer import SECTIONS, Layer, Setting
from composer.deployment.registry import Resolution
from composer.deployment.stack import ROOT
from composer.templates.names import is_type, role_type
from composer.templates.template import Template
lazy from composer.deployment.deployment import Deployment

# How sure it is that Heat makes a resource: surely, under a condition, or once its role has nodes.
SURE, CONDITIONAL, DORMANT = range(3)

# A role's chain passes its services those of these that the chain itself takes.
_SERVICE_PROPERTIES = (
    "DefaultPasswords",
    "EndpointMap",
    "RoleName",
    "RoleParameters",
    "ServiceData",
    "ServiceNetMap",
)


class Nesting(Record):
    """One use of a type or file."""

    # None for a role's service.
    parent: Location | None
    type: str
    properties: tuple[str, ...]
    resolution: Resolution
    certainty: int
    # The nearest mapping on the way here that is not in the base registry.
    cause: Setting | None


class Usage:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment

    @functools.cached_property
    def nestings(self) -> Sequence[Nesting]:
        """The surest first."""
        root = Nesting(None, ROOT.path, (), Resolution("file", ROOT.path, (), ROOT), SURE, None)
        pending = [deque([root]), deque[Nesting](), deque[Nesting]()]
        for service in self._services():
            pending[service.certainty].append(service)
        found, opened = [], set()
        for queue in pending:
            while queue:
                found.append(outer := queue.popleft())
                location = outer.resolution.location
                if location and location not in opened:
                    opened.add(location)
                    for inner in self._inside(outer, location):
                        pending[inner.certainty].append(inner)
        return found

    @functools.cached_property
    def uses(self) -> Mapping[Location, list[Nesting]]:
        """`nestings` by file."""
        by_file: dict[Location, list[Nesting]] = {}
        for nesting in self.nestings:
            if nesting.resolution.location:
                by_file.setdefault(nesting.resolution.location, []).append(nesting)
        return by_file

    @functools.cached_property
    def needed(self) -> set[Location]:
        """The files that Heat will read as templates."""
        return {location for location, uses in self.uses.items() if uses[0].certainty < DORMANT}

    @functools.cached_property
    def types(self) -> Mapping[str, int]:
        """The certainty of each type in use, and of each key on the way from it to its target."""
        return {
            name: nesting.certainty
            for nesting in reversed(self.nestings)
            for name in (nesting.type, *(setting.key for setting in nesting.resolution.chain))
        }

    @functools.cached_property
    def user_templates(self) -> Mapping[Location, Template]:
        """The user's own readable templates that any mapping names, and all that they nest."""
        registry = self._deployment.registry
        targets = (
            registry.target(setting)
            for settings in registry.history.values()
            for setting in settings
            if not setting.layer.stock
        )
        reached = self._deployment.stack.reach(targets)
        return {at: template for at, template in reached.items() if not at.in_tree}

    @functools.cached_property
    def whole(self) -> bool:
        """Whether all was read. If not, what seems undeclared or unused may be neither."""
        deployment = self._deployment
        return (
            deployment.complete
            and deployment.roles_data.readable
            and deployment.network_data.readable
            and all(is_sound(layer) for layer in deployment.layers)
            and not any(map(self._is_broken, self.nestings))
        )

    def blame(self, nesting: Nesting) -> Position:
        """Where the user can act on a use: a mapping, or else the command."""
        cause = nesting.cause
        if cause is None:
            return self._deployment.command.position
        return cause.layer.named_at if cause.layer.stock else cause.position

    def place_of(self, nesting: Nesting, *inside: str) -> Position:
        """The resource itself, if it lies in one of the user's templates."""
        own = nesting.parent and self.resource_in(nesting.parent, nesting.type, *inside)
        return own or self.blame(nesting)

    def resource_in(self, template: Location, kind: str, *inside: str) -> Position | None:
        """A part of a resource of this type, if the template is one of the user's."""
        document = self._deployment.files.user_templates.get(template)
        if document is None:
            return None
        for path, value in leaves(document.data.get("resources"), ("resources",)):
            place = (*path[:-1], *inside)
            if (path[-1], value) == ("type", kind) and document.holds(place):
                return document.locate(place)
        return None

    @functools.cached_property
    def _nodes(self) -> Mapping[str, int]:
        return {role_type(role.name): role.nodes for role in self._deployment.roles}

    def _inside(self, outer: Nesting, location: Location) -> Iterator[Nesting]:
        nodes = self._nodes
        for _, use, resolution in self._deployment.stack.edges(location):
            # Inside a template, Heat forgets the mapping that led to it.
            if resolution.location == location:
                continue
            # A role's own conditions hold on any node that is not excluded from the deploy.
            own = CONDITIONAL if use.conditional and outer.type not in nodes else SURE
            certainty = DORMANT if nodes.get(use.type, 1) <= 0 else max(own, outer.certainty)
            cause = _cause(resolution) or outer.cause
            yield Nesting(location, use.type, use.properties, resolution, certainty, cause)

    def _is_broken(self, nesting: Nesting) -> bool:
        outcome, _, chain, location = nesting.resolution
        if location:
            return self._deployment.files.template(location) is None
        return outcome == "loop" or (nesting.resolution.is_dead_end and bool(chain))

    def _services(self) -> Iterator[Nesting]:
        deployment = self._deployment
        taken = {
            name
            for template in deployment.stack.reach([ROOT]).values()
            if any(use.type == "OS::Heat::ResourceChain" for use in template.uses)
            for name in template.parameters
        }
        passed = tuple(name for name in _SERVICE_PROPERTIES if name in taken)
        sent = {name for role in deployment.roles if not role.emptied for name in role.services}
        for service in dict.fromkeys(name for role in deployment.roles for name in role.services):
            resolution = deployment.registry.resolve(service)
            certainty = SURE if service in sent else DORMANT
            yield Nesting(None, service, passed, resolution, certainty, _cause(resolution))


def is_sound(layer: Layer) -> bool:
    """Whether all that the file holds lies in sections that are read."""
    data = layer.source.data
    if not isinstance(data, dict):
        return data is None
    return all(isinstance(data[name], (SECTIONS.get(name, ()), type(None))) for name in data)


def is_no_mapping(setting: Setting) -> bool:
    """Whether an entry of the registry looks like a parameter, whose value may be a secret."""
    named_like_a_type = is_type(setting.key) and setting.key[0].isupper()
    if named_like_a_type or setting.key in ("resources", "base_url"):
        return False
    target = str(setting.value)
    return not target.startswith("OS::") and not target.endswith((*TEMPLATE_SUFFIXES, ".yml"))


def file_name(location: Location) -> str:
    return location.path if location.in_tree else short_path(location.path)


def cited(deployment: Deployment, setting: Setting, *inside: object) -> str:
    """`file:line` of the other side of a conflict."""
    position = setting.locate(*inside)
    if position.file == COMMAND_LINE:
        return "the command line"
    if not setting.layer.stock:
        return file_and_line(position)
    return f"{setting.layer.location.path}:{position.line}"


def _cause(resolution: Resolution) -> Setting | None:
    outside = [setting for setting in resolution.chain if not setting.layer.is_base]
    return min(reversed(outside), key=lambda setting: setting.layer.stock, default=None)

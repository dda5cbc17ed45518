"""A whole deployment: templates, roles, networks and merged environments."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from composer.base.document import Source
from composer.base.findings import Finding, Position
from composer.command.model import DeployCommand
from composer.deployment.files import Files
from composer.deployment.layer import DEFAULTS, PARAMETERS, Layer, Setting
from composer.deployment.merge import Merged, merge_as_client, merge_as_heat
from composer.deployment.registry import Registry
from composer.deployment.stack import Stack, sent_templates
from composer.deployment.usage import Usage
from composer.templates.catalog import Definitions
from composer.templates.names import BASE_REGISTRY


class DataFile(NamedTuple):
    """Roles data or network data."""

    source: Source
    # The entries fit to render with; `indexes` gives the place of each in the source.
    entries: Definitions
    indexes: Mapping[str, int]
    # Whether it is the tree's default.
    stock: bool
    # False if the user's file could not be used, and the tree's default stands in for it.
    readable: bool = True

    def locate(self, name: str, *inside: Any, value: bool = False) -> Position:
        return self.source.locate((self.indexes[name], *inside), value=value)


class DeployedRole(NamedTuple):
    name: str
    definition: Mapping[str, Any]
    nodes: int
    # Full names, as listed: repeats and services that are off included.
    services: tuple[str, ...]


class Deployment:
    def __init__(
        self,
        command: DeployCommand,
        files: Files,
        roles_data: DataFile,
        network_data: DataFile,
        layers: Sequence[Layer],
        findings: Sequence[Finding],
        complete: bool,
    ) -> None:
        self.command = command
        self.files = files
        self.catalog = files.catalog
        self.release = files.catalog.tree.release
        self.roles_data = roles_data
        self.network_data = network_data
        # Weakest first, from the base registry on.
        self.layers = layers
        # What went wrong while reading.
        self.findings = findings
        # False if an environment could not be read: anything may be set or mapped in it.
        self.complete = complete
        self.registry = Registry(layers, files)

    @property
    def named_layers(self) -> list[Layer]:
        """The environments that the command names, without those that the client adds."""
        return [layer for layer in self.layers if not layer.added]

    def with_layers(self, *more: Layer) -> Deployment:
        return self.made_of([*self.layers, *more])

    def made_of(self, layers: Sequence[Layer]) -> Deployment:
        parts = (self.command, self.files, self.roles_data, self.network_data)
        return Deployment(*parts, layers, self.findings, self.complete)

    @functools.cached_property
    def merged(self) -> Mapping[str, Merged]:
        """The sections `parameter_defaults` and `parameters`."""
        if self.release.client.merged_by == "client":
            return merge_as_client(self.layers)
        types: dict[str, str] = {}
        for template in sent_templates(self.files, self.registry):
            for name, parameter in template.parameters.items():
                types.setdefault(name, parameter.type)
        return merge_as_heat(self.layers, types.get)

    def setting(self, name: str) -> Setting | None:
        """What decides the parameter in the root template, where `parameters` comes first."""
        return self.merged[PARAMETERS].winner(name) or self.merged[DEFAULTS].winner(name)

    def value(self, name: str, otherwise: Any = None) -> Any:
        """What the environments give the parameter in the root template."""
        values = (self.merged[section].values.get(name) for section in (PARAMETERS, DEFAULTS))
        return next((value for value in values if value is not None), otherwise)

    @functools.cached_property
    def roles(self) -> Sequence[DeployedRole]:
        return [self._role(definition) for definition in self.roles_data.entries]

    @functools.cached_property
    def stack(self) -> Stack:
        services = dict.fromkeys(service for role in self.roles for service in role.services)
        return Stack(self.files, self.registry, services)

    @functools.cached_property
    def usage(self) -> Usage:
        return Usage(self)

    @property
    def user_files(self) -> list[str]:
        """The environments, data files and templates read that are not the tree's own."""
        data_files = (data for data in (self.roles_data, self.network_data) if not data.stock)
        sources = [*(d.source for d in data_files), *(x.source for x in self.layers if not x.stock)]
        paths = [source.locate(()).file for source in sources]
        return list(dict.fromkeys([*paths, *(at.path for at in self.files.user_templates)]))

    def locate_service(self, role: DeployedRole, index: int) -> Position:
        """Where `role.services[index]` was written: in an environment, or in the roles data."""
        service = role.services[index]
        earlier = role.services[:index].count(service)
        setting = self.setting(f"{role.name}Services")
        in_data = setting is None or setting.layer.location.path == BASE_REGISTRY
        written = as_list(setting.value if setting else None)
        places = [place for place, name in enumerate(written) if name == service]
        if setting and not in_data and places:
            return setting.locate(places[min(earlier, len(places) - 1)])
        return self.roles_data.locate(role.name, "ServicesDefault", index)

    def _role(self, definition: Mapping[str, Any]) -> DeployedRole:
        name = definition["name"]
        count = self.value(f"{name}Count", definition.get("CountDefault", 0))
        try:
            nodes = int(float(count))
        except (TypeError, ValueError, OverflowError):
            nodes = 1
        return DeployedRole(name, definition, nodes, tuple(as_list(self.value(f"{name}Services"))))


def as_list(value: Any) -> list[str]:
    """A comma_delimited_list as Heat reads it."""
    if isinstance(value, str):
        return value.split(",") if value else []
    return [str(item) for item in value] if isinstance(value, list) else []

"""A whole deployment: templates, roles, networks and merged environments."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from composer.base.document import Source
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.secrets import looks_secret
from composer.command.model import DeployCommand
from composer.deployment.data_files import DataFile
from composer.deployment.files import Files
from composer.deployment.layer import DEFAULTS, PARAMETERS, Layer, Setting
from composer.deployment.merge import Merged, merge_as_client, merge_as_heat
from composer.deployment.place import GeneratedSource
from composer.deployment.provisioning.records import UNPROTECTED_FLAG, Provisioning
from composer.deployment.registry import Registry
from composer.deployment.stack import Stack, sent_templates
from composer.deployment.usage import Usage
from composer.deployment.values import ValueJudge
from composer.templates.template import Parameter
lazy from composer.deployment.control_plane import ControlPlane
lazy from composer.deployment.named_files import named_files

# What sites keep in one file with their passwords and keys.
_BESIDE_SECRETS = r"Cert|FSID|User(name)?$|CAMap"
# A field's type is evaluated at once, and an alias spares most runs the import.
type _ControlPlane = ControlPlane | None


class UnreadEnvironment(Record):
    """An environment that could not be read: anything may be set or mapped in it."""

    # Empty for an argument that could not be known.
    path: str
    named_at: Position
    # The last layer before it.
    follows: Layer


class AbsentEnvironment(Record):
    """An environment that is declared to be kept out of git."""

    path: str
    # "secrets", "images", or one of provisioning's OUTPUTS.
    kind: str
    named_at: Position


class ClientInputs(Record):
    """What the command brings beside roles, networks and readable environments."""

    provisioning: Provisioning = Provisioning()
    control_plane: _ControlPlane = None
    # The file of -p.
    plan: Source | None = None
    unread: Sequence[UnreadEnvironment] = ()
    absent: Sequence[AbsentEnvironment] = ()


class DeployedRole(Record):
    name: str
    definition: Mapping[str, Any]
    nodes: int
    # Full names, as listed: repeats and services that are off included.
    services: tuple[str, ...]
    # Whether the client replaces that list with an empty one.
    emptied: bool = False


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
        inputs: ClientInputs | None = None,
    ) -> None:
        self.command = command
        self.files = files
        self.catalog = files.catalog
        self.release = files.catalog.tree.release
        self.roles_data = roles_data
        self.network_data = network_data
        self.inputs = inputs or ClientInputs()
        self.provisioning, self.control_plane, self.plan, self.unread, self.absent = self.inputs
        # Weakest first, from the base registry on, however often the client sends each.
        self.layers = layers
        # What went wrong while reading.
        self.findings = findings
        # False if an environment could not be read: anything may be set or mapped in it.
        self.complete = complete
        self.registry = Registry(layers, files)
        self.judge = ValueJudge()

    @property
    def named_layers(self) -> list[Layer]:
        """The environments that the command names, without those that the client adds."""
        return [layer for layer in self.layers if not layer.added]

    def with_layers(self, *more: Layer) -> Deployment:
        return self.made_of([*self.layers, *more])

    def made_of(self, layers: Sequence[Layer]) -> Deployment:
        parts = (self.command, self.files, self.roles_data, self.network_data)
        return Deployment(*parts, layers, self.findings, self.complete, self.inputs)

    @property
    def is_standalone(self) -> bool:
        return self.command.is_standalone

    @property
    def merged_by(self) -> Literal["client", "heat"]:
        return "client" if self.is_standalone else self.release.client.merged_by

    @property
    def sent(self) -> Sequence[Layer]:
        """The layers in the order of merging. Where Heat merges, it gets the user's twice."""
        if self.merged_by == "client":
            return self.layers
        users = [layer for layer in self.layers if layer.is_chosen]
        return [self.layers[0], *users, *self.layers[1:]]

    @property
    def stops_at_empty_file(self) -> bool:
        """Whether the client crashes on an environment that holds nothing."""
        when, command = self.release.client.stops_at_empty_file, self.command
        if when == "never" or self.is_standalone:
            return False
        protects = when == "protecting" and UNPROTECTED_FLAG not in command.flags
        return protects or when == "always" or command.action.startswith("overcloud upgrade")

    def may_override(self, layer: Layer) -> bool:
        """Whether a file that could not be read comes after this one."""
        return layer in self._before_unread

    def may_be_withheld(self, parameter: str) -> bool:
        """Whether a file that is kept out of git may set the parameter."""
        kinds = {file.kind for file in self.absent}
        if "images" in kinds and re.search(r"Image|Registry", parameter):
            return True
        if "secrets" not in kinds:
            return False
        hidden = any(each.hidden for _, each in self.stack.declarations.get(parameter, ()))
        return hidden or looks_secret(parameter) or bool(re.search(_BESIDE_SECRETS, parameter))

    @property
    def awaits_ports(self) -> bool:
        """Whether nodes and ports come from provisioning files that were not given or not read."""
        if not self.release.client.ephemeral_heat or self.is_standalone:
            return False
        provisioning = self.provisioning
        if (provisioning.runs or provisioning.earlier) and not provisioning.readable:
            return True
        undecided = not self.command.deploys or not self.complete
        return undecided and not self.value("DeployedServerPortMap")

    @property
    def counts_are_known(self) -> bool:
        """False where an unread file may set counts and host names."""
        return self.complete and self.roles_data.readable and self.provisioning.readable

    @property
    def nodes_are_known(self) -> bool:
        """As `counts_are_known`, but false too while the provisioning files are lacking."""
        return self.counts_are_known and not self.awaits_ports

    @functools.cached_property
    def merged(self) -> Mapping[str, Merged]:
        """The sections `parameter_defaults` and `parameters`."""
        if self.merged_by == "client":
            return merge_as_client(self.layers)
        types: dict[str, str] = {}
        for template in sent_templates(self.files, self.registry):
            for name, parameter in template.parameters.items():
                types.setdefault(name, parameter.type)
        return merge_as_heat(self.sent, types.get)

    def setting(self, name: str) -> Setting | None:
        """What decides the parameter in the root template, where `parameters` comes first."""
        return self.merged[PARAMETERS].winner(name) or self.merged[DEFAULTS].winner(name)

    def value(self, name: str, otherwise: Any = None) -> Any:
        """What the environments give the parameter in the root template."""
        for section in (PARAMETERS, DEFAULTS):
            if (value := self.merged[section].values.get(name)) is not None:
                return value
        return otherwise

    def declared_anywhere(self, name: str) -> list[Parameter]:
        """The parameter as the templates in use declare it; else as the rest of the tree does."""
        found = self.stack.declarations.get(name) or self.catalog.declarations(name)
        return [parameter for _, parameter in found]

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
        sources = [
            *(data.source for data in (self.roles_data, self.network_data) if not data.stock),
            *filter(None, (self.provisioning.baremetal, self.provisioning.vip_data, self.plan)),
            *(layer.source for layer in self.layers if not layer.stock and not layer.generated),
        ]
        paths = [s.locate(()).file for s in sources if not isinstance(s, GeneratedSource)]
        paths += [self.control_plane.file] if self.control_plane else []
        return list(dict.fromkeys([*paths, *(at.path for at in self.files.user_templates)]))

    @property
    def input_files(self) -> list[str]:
        """The absolute path of each file that was read or is named, whether or not it exists."""
        return list(dict.fromkeys(map(os.path.abspath, named_files(self))))

    def locate_service(self, role: DeployedRole, index: int) -> Position:
        """Where `role.services[index]` was written: in an environment, or in the roles data."""
        service = role.services[index]
        earlier = role.services[:index].count(service)
        setting = self.setting(f"{role.name}Services")
        in_data = setting is None or setting.layer.is_base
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
        except TypeError, ValueError, OverflowError:
            nodes = 1
        services = tuple(as_list(self.value(f"{name}Services")))
        return DeployedRole(name, definition, nodes, services, self._is_emptied(definition))

    def _is_emptied(self, definition: Mapping[str, Any]) -> bool:
        """The client counts a role's nodes before it provisions any. The user's files win."""
        empties = self.release.client.empties_idle_roles and self.command.deploys
        if not empties or not self.nodes_are_known:
            return False
        unseen = ("plan", "provisioning") if self.provisioning.runs else ("plan",)
        counts, lists = (
            [
                step.setting.value
                for step in self.merged[DEFAULTS].history.get(definition["name"] + suffix, ())
                if step.setting.layer.added not in unseen and step.setting.value is not None
            ]
            for suffix in ("Count", "Services")
        )
        count = counts[-1] if counts else definition.get("CountDefault", 0)
        return count in (0, "0") and not lists and not self.is_standalone

    @functools.cached_property
    def _before_unread(self) -> frozenset[Layer]:
        if self.complete:
            return frozenset()
        last = self.unread[-1].follows if self.unread else None
        end = self.layers.index(last) + 1 if last in self.layers else len(self.layers)
        return frozenset(self.layers[:end])


def as_list(value: Any) -> list[str]:
    """A comma_delimited_list as Heat reads it."""
    if isinstance(value, str):
        return value.split(",") if value else []
    return [str(item) for item in value] if isinstance(value, list) else []

"""Reads the files that a deploy command names, and puts them in the client's order."""

import os
from collections.abc import Iterable, Mapping

from composer.base.document import Source
from composer.base.errors import InputError
from composer.base.files import MISSING_FILE
from composer.base.findings import Finding, Position
from composer.base.progress import as_step
from composer.command.model import COMMAND_LINE, DeployCommand, PathArgument
from composer.deployment import additions
from composer.deployment.data_files import DataFile, DataFinder, read_data_files
from composer.deployment.deployment import (
    AbsentEnvironment,
    ClientInputs,
    Deployment,
    UnreadEnvironment,
)
from composer.deployment.files import Files, Location
from composer.deployment.layer import BASE, Addition, Layer
from composer.deployment.provisioning.records import BAREMETAL_FLAG, OUTPUTS, Provisioning
from composer.templates.catalog import Tree
from composer.templates.names import DEPLOYED_SERVERS
from composer.templates.releases import INSTALLED_TREE
lazy from composer.deployment import standalone
lazy from composer.deployment.control_plane import ControlPlane, read_control_plane
lazy from composer.deployment.provisioning.environments import provisioning_layers
lazy from composer.deployment.provisioning.read import read_provisioning
lazy from composer.templates.select import whole_tree


@as_step("Reading the deployment")
def load_deployment(
    command: DeployCommand, *, templates: str | None = None, release: str | None = None
) -> Deployment:
    """The deployment on a whole tree: `templates`, else the command's own, else the release's."""
    own = command.templates.path if command.templates else None
    # A script names the undercloud's folder, which need not be on this machine.
    in_script = command.templates and command.templates.position.file != COMMAND_LINE
    if own and release and (own == INSTALLED_TREE or (in_script and not os.path.isdir(own))):
        own = None
    return read_deployment(command, whole_tree(templates or own, release))


def read_deployment(command: DeployCommand, tree: Tree) -> Deployment:
    aliases = command.tree_aliases
    findings = list(command.findings)
    roles, networks = read_data_files(command, tree, aliases, findings)
    return assemble(command, tree, roles, networks, aliases, findings)


def assemble(
    command: DeployCommand,
    tree: Tree,
    roles: DataFile,
    networks: DataFile,
    aliases: Iterable[str],
    findings: Iterable[Finding],
    *,
    baremetal: Source | None = None,
    vips: Source | None = None,
    unwritten: Mapping[str, str] | None = None,
) -> Deployment:
    """`baremetal` and `vips` stand for the files of -b and --vip-file.

    `unwritten` gives the text of files that are not on disk yet, by absolute path.
    """
    aliases = list(aliases)
    catalog = tree.catalog(roles.entries, networks.entries)
    files = Files(catalog, command.path_map, aliases, command=command, unwritten=unwritten)
    assembly = Assembly(command, files, DataFinder(command, tree, aliases), findings)
    return assembly.deployment(roles, networks, baremetal, vips)


class Assembly:
    """Builds one deployment."""

    def __init__(
        self, command: DeployCommand, files: Files, finder: DataFinder, findings: Iterable[Finding]
    ) -> None:
        self._command = command
        self._files = files
        self._finder = finder
        self._client = files.catalog.tree.release.client
        self._findings = list(findings)
        self._layers = [Layer(files.environment(BASE, command.position), BASE, command.position)]
        self._unread: list[UnreadEnvironment] = []
        self._absent: list[AbsentEnvironment] = []
        self._provisioning = Provisioning()

    def deployment(
        self,
        roles: DataFile,
        networks: DataFile,
        baremetal: Source | None = None,
        vips: Source | None = None,
    ) -> Deployment:
        command = self._command
        plan = self._add_plan()
        control_plane = self._control_plane()
        self._provisioning = self._read_provisioning(networks, control_plane, baremetal, vips)
        if command.is_standalone:
            self._add_standalone(roles)
        else:
            self._add_before_users()
            self._add_named()
        complete = command.complete and not self._unread
        inputs = ClientInputs(self._provisioning, control_plane, plan, self._unread, self._absent)
        parts = (command, self._files, roles, networks)
        return Deployment(*parts, self._layers, self._findings, complete, inputs)

    def _add_plan(self) -> Source | None:
        command, tree = self._command, self._files.catalog.tree
        argument = command.plan_file if self._client.has_plan else None
        plan = self._data(argument, also_in_tree=command.is_standalone)
        listed = [(path, command.position) for path in tree.plan_environments]
        if argument and plan:
            paths = additions.plan_environments(plan)
            listed = [(path.value, path.place.value_position) for path in paths]
        elif argument:
            self._unread.append(
                UnreadEnvironment(argument.path, argument.position, self._layers[-1])
            )
        for path, position in listed:
            if (location := self._files.locate(path, BASE)) != BASE:
                self._add(location, position, "plan")
        if argument and plan and (defaults := additions.PlanDefaults(plan)).data:
            location = Location(os.path.abspath(argument.path), False)
            self._layers.append(Layer(defaults, location, argument.position, "plan"))
        return plan

    def _add_before_users(self) -> None:
        command = self._command
        self._layers += filter(None, [additions.flags_layer(command)])
        if additions.adds_deployed_servers(self._client, command.flags):
            self._add(Location(DEPLOYED_SERVERS, True), command.position, "servers")
        if self._provisioning.runs:
            self._add_provisioned(command.locate_flag(BAREMETAL_FLAG))

    def _add_provisioned(self, named_at: Position, only: tuple[str, ...] = OUTPUTS) -> None:
        self._layers += provisioning_layers(self._provisioning, self._client, named_at, only)

    def _add_standalone(self, roles: DataFile) -> None:
        command = self._command
        self._add(Location(standalone.NOOP_CONTROL_PLANE, True), command.position, "servers")
        first = len(self._layers)
        self._add_named()
        named = self._layers[first:]
        maps = standalone.port_maps_layer(command, self._client, roles.entries, named)
        self._layers.insert(first, maps)
        if command.hieradata_file and (hiera := self._data(command.hieradata_file)):
            self._layers.insert(
                first + 1, standalone.hiera_layer(command, command.hieradata_file, hiera)
            )
        for layer in named:
            # The client copies each file to the root of the tree, without its neighbours.
            layer.sent_from = layer.location if layer.location.in_tree else BASE

    def _add_named(self) -> None:
        command = self._command
        action = additions.action_environment(command.action)
        # An action's file goes first among the -e files, which follow all others.
        arguments = command.environments
        others = ("--environment-directory", "--answers-file")
        first = max((n for n, each in enumerate(arguments, 1) if each.flag in others), default=0)
        unknown_at = command.unknown_at or [len(arguments)]
        for index, argument in enumerate([*arguments, None]):
            if action and index == first and self._files.catalog.has(action):
                self._add(Location(action, True), command.position, "action")
            if not command.complete and index == max(unknown_at):
                self._unread.append(UnreadEnvironment("", command.position, self._layers[-1]))
            if argument:
                self._add_argument(argument)

    def _add_argument(self, argument: PathArgument) -> None:
        location = self._files.locate(argument.path)
        if argument.path.endswith(".j2.yaml"):
            self._lose(argument.path, argument.position, _unrendered(argument))
        elif kind := self._absent_kind(argument):
            self._absent.append(AbsentEnvironment(location.path, kind, argument.position))
            if kind in self._provisioning.earlier:
                self._add_provisioned(argument.position, (kind,))
        else:
            self._add(location, argument.position)

    def _absent_kind(self, argument: PathArgument) -> str | None:
        location = self._files.locate(argument.path)
        if not self._files.is_declared_absent(location):
            return None
        return self._command.absent[self._files.absolute(location)]

    def _add(self, location: Location, named_at: Position, added: Addition | None = None) -> None:
        try:
            source = self._files.environment(location, named_at)
            self._layers.append(Layer(source, location, named_at, added))
        except InputError as error:
            self._lose(self._files.absolute(location), named_at, error)

    def _lose(self, path: str, named_at: Position, error: InputError) -> None:
        self._findings += error.findings
        self._unread.append(UnreadEnvironment(path, named_at, self._layers[-1]))

    def _data(self, argument: PathArgument | None, *, also_in_tree: bool = False) -> Source | None:
        try:
            return self._finder.read(argument, also_in_tree=also_in_tree) if argument else None
        except InputError as error:
            self._findings += error.findings
            return None

    def _control_plane(self) -> ControlPlane | None:
        if (argument := self._command.undercloud_conf) is None:
            return None
        try:
            return read_control_plane(os.path.abspath(argument.path), argument.position)
        except InputError as error:
            self._findings += error.findings
            return None

    def _read_provisioning(
        self,
        networks: DataFile,
        control_plane: ControlPlane | None,
        baremetal: Source | None,
        vips: Source | None,
    ) -> Provisioning:
        command = self._command
        kinds = set(map(self._absent_kind, command.environments))
        # Beside the output of an earlier run, -b only says what that was made from.
        asked = bool(baremetal or command.baremetal_file) or BAREMETAL_FLAG in command.flags
        runs = asked and "nodes" not in kinds
        earlier = tuple(kind for kind in OUTPUTS if kind in kinds and not runs)
        if self._client.provisions == "nothing" or not (
            runs or earlier or vips or command.vip_file
        ):
            return Provisioning()
        baremetal = baremetal or self._data(command.baremetal_file)
        vips = vips or self._data(command.vip_file)
        needs_nodes = command.baremetal_file or "nodes" in earlier
        lost = (needs_nodes and not baremetal) or (command.vip_file and not vips)
        unknown = {BAREMETAL_FLAG, "--vip-file"}.intersection(command.unknown_files)
        readable = networks.readable and not lost and not unknown
        given = Provisioning(runs, baremetal, vips, readable=readable, earlier=earlier)
        try:
            return read_provisioning(command, self._client, networks.source, control_plane, given)
        except InputError as error:
            self._findings += error.findings
            return Provisioning(runs, readable=False, earlier=earlier)


def _unrendered(argument: PathArgument) -> InputError:
    name = os.path.basename(argument.path)
    message = f"The client refuses {name}: it is a Jinja source."
    fix = f"Name the file that it renders to, {name.removesuffix('.j2.yaml')}.yaml."
    return MISSING_FILE.refusal(argument.position, argument.path, message, fix)

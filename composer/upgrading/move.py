"""A deployment as it stands, and the same files on a later tree."""

from collections.abc import Iterator

from composer.base.findings import Finding
from composer.base.record import Record
from composer.deployment.data_files import DataFinder, read_data_files
from composer.deployment.deployment import Deployment
from composer.deployment.files import Files, Location
from composer.deployment.layer import Layer, Setting
from composer.deployment.load import Assembly
from composer.deployment.supplied import READ_BY_CLIENT
from composer.overcloud.overcloud import Overcloud
from composer.templates.catalog import Catalog, Tree
from composer.upgrading.edits import Edit
from composer.upgrading.renames import file_renames


class Break(Record):
    """A finding, and the edit that settles it if a safe one exists."""

    finding: Finding
    edit: Edit | None = None
    # The service that runs today and will not, if that is what it says.
    stops: str | None = None


class _MovedFiles(Files):
    """Whatever lay in the earlier tree is looked for in the later one, and only there."""

    def __init__(self, catalog: Catalog, earlier: Deployment) -> None:
        super().__init__(catalog, earlier.command.path_map, (), command=earlier.command)
        self._earlier = earlier.files

    def locate(self, path: str, beside: Location | None = None) -> Location:
        if beside and beside.in_tree:
            return super().locate(path, beside)
        location = self._earlier.locate(path, beside)
        return location if location.in_tree else super().locate(location.path)


class Move:
    def __init__(self, old: Deployment, tree: Tree, *, keeps_networks: bool = False) -> None:
        """With `keeps_networks`, the later release gets the stock networks that are in use today,
        as a conversion writes them into a file.
        """
        self.old = old
        self.today = Overcloud(old, quick=True)
        self._keeps_networks = keeps_networks
        self.title = tree.release.label
        self.changes_tree = tree.description != old.catalog.tree.description
        # The stock environments that are gone, each with the one that stands in for it, if any.
        self.lost: dict[Layer, str | None] = {}
        self.new = self._on(tree)
        self.later = Overcloud(self.new, quick=True, notes=False)

    def own_settings(self, section: str) -> Iterator[Setting]:
        """The entries of the user's own files."""
        layers = (layer for layer in self.old.named_layers if not layer.location.in_tree)
        return (setting for layer in layers for setting in layer.settings(section))

    def is_read_later(self, parameter: str) -> bool:
        return parameter in self.new.stack.declarations or parameter in READ_BY_CLIENT

    def _on(self, tree: Tree) -> Deployment:
        """The later client's own additions, and then the files that the command names."""
        old, command = self.old, self.old.command
        aliases = [old.catalog.tree.root, *([command.templates.path] if command.templates else [])]
        findings: list[Finding] = []
        roles, networks = read_data_files(command, tree, aliases, findings)
        if self._keeps_networks and not command.networks_file:
            used = {network.name for network in self.today.networks if network.isolated}
            entries = [entry for entry in old.network_data.entries if entry["name"] in used]
            indexes = {entry["name"]: old.network_data.indexes[entry["name"]] for entry in entries}
            networks = old.network_data._replace(entries=entries, indexes=indexes)
        files = _MovedFiles(tree.render(roles.entries, networks.entries), old)
        # An absent file may stand for the output of provisioning, which the client's part holds.
        absent = {file.named_at for file in old.absent}
        bare = command._replace(
            environments=tuple(each for each in command.environments if each.position in absent)
        )
        added = Assembly(bare, files, DataFinder(command, tree, aliases), findings).deployment(
            roles, networks
        )
        named = [moved for layer in old.named_layers for moved in self._moved(layer, files)]
        inputs = added.inputs._replace(unread=old.unread, absent=old.absent)
        layers = [*added.layers, *named]
        return Deployment(
            command, files, roles, networks, layers, added.findings, old.complete, inputs
        )

    def _moved(self, layer: Layer, files: Files) -> Iterator[Layer]:
        location = layer.location
        if not location.in_tree:
            yield layer
            return
        if not files.exists(location):
            self.lost[layer] = path = next(
                filter(files.catalog.has, file_renames(location.path)), None
            )
            if path is None:
                return
            location = Location(path, True)
        yield Layer(files.environment(location, layer.named_at), location, layer.named_at)

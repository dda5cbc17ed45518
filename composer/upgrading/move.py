"""A deployment as it stands, and the same files on a later tree."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import NamedTuple

from composer.base.findings import Finding, Position, Severity
from composer.deployment.deployment import Deployment
from composer.deployment.files import Files, Location
from composer.deployment.layer import Layer, Setting
from composer.deployment.load import read_data_files
from composer.deployment.usage import Usage
from composer.templates.catalog import Catalog, Tree
from composer.upgrading.edits import Edit
from composer.upgrading.renames import file_renames


class Break(NamedTuple):
    """A finding, and the edit that settles it if a safe one exists."""

    finding: Finding
    edit: Edit | None = None

    @classmethod
    def of(
        cls,
        rule: str,
        severity: Severity,
        position: Position,
        key: str,
        message: str,
        fix: str,
        edit: Edit | None = None,
    ) -> Break:
        return cls(Finding(rule, severity, position, key, message, fix), edit)


class _MovedFiles(Files):
    """Whatever lay in the earlier tree is looked for in the later one, and only there."""

    def __init__(self, catalog: Catalog, earlier: Deployment) -> None:
        super().__init__(catalog, earlier.command.path_map, ())
        self._earlier = earlier.files

    def locate(self, path: str, beside: Location | None = None) -> Location:
        if beside and beside.in_tree:
            return super().locate(path, beside)
        location = self._earlier.locate(path, beside)
        return location if location.in_tree else super().locate(location.path)


class Move:
    def __init__(self, old: Deployment, tree: Tree) -> None:
        self.old = old
        self.title = tree.release.title
        self.changes_tree = tree.root != old.catalog.tree.root
        command = old.command
        aliases = [old.catalog.tree.root, *([command.templates.path] if command.templates else [])]
        findings: list[Finding] = []
        roles, networks = read_data_files(command, tree, aliases, findings)
        files = _MovedFiles(tree.render(roles.entries, networks.entries), old)
        # The stock environments that are gone, each with the one that stands in for it, if any.
        self.lost: dict[Layer, str | None] = {}
        layers = [moved for layer in old.layers for moved in self._moved(layer, files)]
        self.new = Deployment(command, files, roles, networks, layers, findings, old.complete)

    @functools.cached_property
    def old_usage(self) -> Usage:
        return Usage(self.old)

    @functools.cached_property
    def new_usage(self) -> Usage:
        return Usage(self.new)

    def own_settings(self, section: str) -> Iterator[Setting]:
        """The entries of the user's own files."""
        layers = (layer for layer in self.old.layers if not layer.location.in_tree)
        return (setting for layer in layers for setting in layer.settings(section))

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

"""The files of a deployment, inside the template tree or outside it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple

from composer.base.document import Document, Source
from composer.base.errors import InputError
from composer.base.files import read_file
from composer.base.findings import Finding, Position
from composer.base.wording import did_you_mean
from composer.deployment.command import PathMap, path_within
from composer.templates.catalog import Catalog
from composer.templates.releases import INSTALLED_TREE
from composer.templates.template import Template, index_template


class Location(NamedTuple):
    """A file. In the tree, `path` is relative to its root; elsewhere it is absolute."""

    path: str
    in_tree: bool


class Files:
    """Opens each file once. `faults` gathers the templates that could not be read."""

    def __init__(self, catalog: Catalog, path_map: PathMap, tree_aliases: Iterable[str]) -> None:
        self.catalog = catalog
        self.faults: dict[Location, list[Finding]] = {}
        # The user's own templates, by file.
        self.user_templates: dict[Location, Document] = {}
        self._path_map = path_map
        roots = {catalog.tree.root, INSTALLED_TREE, *map(os.path.abspath, tree_aliases)}
        self._roots = sorted(roots, key=len, reverse=True)
        self._templates: dict[Location, Template | None] = {}
        self._locations: dict[tuple[str, Location | None], Location] = {}

    def locate(self, path: str, beside: Location | None = None) -> Location:
        """`path` as written in the file `beside`, or on the command line."""
        if (path, beside) not in self._locations:
            self._locations[path, beside] = self._locate(path, beside)
        return self._locations[path, beside]

    def absolute(self, location: Location) -> str:
        root = self.catalog.tree.root
        return os.path.join(root, location.path) if location.in_tree else location.path

    def exists(self, location: Location) -> bool:
        if location.in_tree:
            return self.catalog.has(location.path)
        return os.path.isfile(location.path)

    def environment(self, location: Location, named_at: Position) -> Source:
        if not location.in_tree:
            return Document.read(location.path, named_at)
        if not self.catalog.has(location.path):
            raise self._not_in_tree(location.path, named_at)
        return self.catalog.environment(location.path)

    def template(self, location: Location) -> Template | None:
        """None if the file is missing, unreadable or no Heat template."""
        if location not in self._templates:
            try:
                self._templates[location] = self._read(location) if self.exists(location) else None
            except InputError as error:
                self.faults[location] = error.findings
                self._templates[location] = None
        return self._templates[location]

    def _read(self, location: Location) -> Template | None:
        if location.in_tree:
            return self.catalog.template(location.path)
        content = read_file(location.path)
        document = self.user_templates[location] = Document(location.path, content)
        return index_template(document, content.decode(errors="replace"))

    def _locate(self, path: str, beside: Location | None) -> Location:
        if beside is None:
            return self._placed(os.path.abspath(path))
        path = path.removeprefix("file://")
        if not os.path.isabs(path):
            folder = os.path.dirname(self.absolute(beside))
            return self._placed(os.path.normpath(os.path.join(folder, path)))
        written = self._placed(os.path.normpath("/" + path.lstrip("/")))
        if written.in_tree:
            return written
        return self._placed(os.path.abspath(self._path_map.local(written.path)))

    def _placed(self, absolute: str) -> Location:
        for root in self._roots:
            inside = path_within(root, absolute)
            if inside is None:
                continue
            # A site may keep its own files in its copy of a tree that is not the one checked.
            elsewhere = root != self.catalog.tree.root and not self.catalog.has(inside)
            if elsewhere and os.path.isfile(absolute):
                break
            return Location(inside, True)
        return Location(absolute, False)

    def _not_in_tree(self, path: str, named_at: Position) -> InputError:
        paths = self.catalog.paths()
        moved = [other for other in paths if os.path.basename(other) == os.path.basename(path)]
        fix = did_you_mean(path, moved, "") or did_you_mean(path, paths, "Correct the path.")
        message = f"The {self.catalog.tree.release.title} templates have no {path}."
        return InputError.at(named_at, "missing-file", message, fix, path)

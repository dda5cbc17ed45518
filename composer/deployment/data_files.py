"""Roles data and network data: which files the client takes, and what of them can be rendered."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from composer.base.document import Source, Unplaced
from composer.base.errors import InputError
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.command.model import DeployCommand, PathArgument, path_within
from composer.deployment.files import NamedFiles
from composer.templates.catalog import Definitions, Tree
from composer.templates.names import NAMING_KEYS
from composer.templates.releases import INSTALLED_TREE
lazy from composer.deployment.generated_roles import generated_roles

# Keys of roles and networks that rendering needs to be of some type, if they are there.
_NEEDED_TYPES = {"ServicesDefault": (list,), "networks": (list, dict), "tags": (list,)}
# Those that it writes into the templates as names.
_NAMING_KEYS = {"name", "name_lower", "deprecated_nic_config_name", *NAMING_KEYS}
_PLAIN_NAME = re.compile(r"[\w.-]+")


class DataFile(Record):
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


def data_file(source: Source, *, stock: bool) -> DataFile:
    """What cannot be rendered is left out here; the shape rules report it."""
    items = source.data if isinstance(source.data, list) else []
    indexes = {
        item["name"]: index
        for index, item in enumerate(items)
        if isinstance(item, dict) and _is_renderable("name", item.get("name"))
    }
    entries = [
        {key: value for key, value in items[index].items() if _is_renderable(key, value)}
        for index in indexes.values()
    ]
    return DataFile(source, entries, indexes, stock)


def read_data_files(
    command: DeployCommand, tree: Tree, aliases: Iterable[str], findings: list[Finding]
) -> tuple[DataFile, DataFile]:
    """The roles and the networks. Paths under `aliases` mean files of `tree`."""
    finder = DataFinder(command, tree, aliases)
    standalone = command.is_standalone

    def default_roles() -> Source:
        return tree.document("roles_data_undercloud.yaml") if standalone else tree.default_roles

    def default_networks() -> Source:
        return Unplaced(os.devnull, []) if standalone else tree.default_networks

    def read(flag: str, argument: PathArgument | None, default: Callable[[], Source]) -> DataFile:
        try:
            if argument:
                searched = standalone or (flag == "--roles-file" and tree.release.client.has_plan)
                return data_file(finder.read(argument, also_in_tree=searched), stock=False)
        except InputError as error:
            findings.extend(error.findings)
        readable = not argument and flag not in command.unknown_files
        return data_file(default(), stock=True)._replace(readable=readable)

    roles = read("--roles-file", command.roles_file, default_roles)
    networks = read("--networks-file", command.networks_file, default_networks)
    if not roles.entries:
        default = data_file(tree.default_roles, stock=False)
        roles = default._replace(source=roles.source, readable=False)
    return roles, networks


class DataFinder:
    """Opens the files that the client reads before it renders the tree."""

    def __init__(self, command: DeployCommand, tree: Tree, aliases: Iterable[str]) -> None:
        self._command = command
        self.tree = tree
        self._named = NamedFiles(command)
        self._roots = [tree.root, INSTALLED_TREE, *map(os.path.abspath, aliases)]

    def read(self, argument: PathArgument, *, also_in_tree: bool = False) -> Source:
        """Raises InputError."""
        path, tree = os.path.abspath(argument.path), self.tree
        if path in self._command.generated_roles:
            return generated_roles(self._command, path, self)
        inside = [self.in_tree(path)]
        if also_in_tree and not os.path.isfile(path):
            inside.append(argument.in_tree)
        found = next(filter(tree.has, filter(None, inside)), None)
        return tree.document(found) if found else self._named.read(path, argument.position)

    def in_tree(self, path: str) -> str | None:
        inside = (path_within(root, os.path.abspath(path)) for root in self._roots)
        return next(filter(None, inside), None)


def _is_renderable(key: str, value: Any) -> bool:
    if key in _NAMING_KEYS:
        return isinstance(value, str) and bool(_PLAIN_NAME.fullmatch(value))
    return isinstance(value, _NEEDED_TYPES.get(key, (object,)))

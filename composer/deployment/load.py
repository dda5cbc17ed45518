"""Reads the files that a deploy command names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import Any

from composer.base.document import Source
from composer.base.errors import InputError
from composer.base.findings import Finding
from composer.command.model import DeployCommand, PathArgument, PathMap, path_within
from composer.deployment.deployment import DataFile, Deployment
from composer.deployment.files import Files, Location, read_named
from composer.deployment.layer import Layer
from composer.templates.catalog import Tree
from composer.templates.facts import NAMING_KEYS
from composer.templates.names import BASE_REGISTRY
from composer.templates.releases import INSTALLED_TREE

# Keys of roles and networks that rendering needs to be of some type, if they are there.
_NEEDED_TYPES = {"ServicesDefault": (list,), "networks": (list, dict), "tags": (list,)}
# Those that it writes into the templates as names.
_NAMING_KEYS = {"name", "name_lower", "deprecated_nic_config_name", *NAMING_KEYS}
_PLAIN_NAME = re.compile(r"[\w.-]+")


def load_deployment(
    command: DeployCommand, *, templates: str | None = None, release: str | None = None
) -> Deployment:
    """The deployment on a whole tree: `templates`, else the command's own, else the release's."""
    from composer.templates.select import whole_tree

    own = command.templates.path if command.templates else None
    # A script names the undercloud's folder, which need not be on this machine.
    if own and release and (own == INSTALLED_TREE or not os.path.isdir(own)):
        own = None
    return read_deployment(command, whole_tree(templates or own, release))


def read_deployment(command: DeployCommand, tree: Tree) -> Deployment:
    aliases = [command.templates.path] if command.templates else []
    findings = list(command.findings)
    roles, networks = read_data_files(command, tree, aliases, findings)
    return assemble(command, tree, roles, networks, aliases, findings)


def read_data_files(
    command: DeployCommand, tree: Tree, aliases: Iterable[str], findings: list[Finding]
) -> tuple[DataFile, DataFile]:
    """The roles and the networks. Paths under `aliases` mean files of `tree`."""
    roots = [INSTALLED_TREE, *map(os.path.abspath, aliases)]
    where = (tree, roots, command.path_map)
    roles = _data_file(command.roles_file, *where, tree.default_roles, findings)
    networks = _data_file(command.networks_file, *where, tree.default_networks, findings)
    if not roles.entries:
        default = data_file(tree.default_roles, stock=False)
        roles = default._replace(source=roles.source, readable=False)
    if "--roles-file" in command.unknown_files:
        roles = roles._replace(readable=False)
    if "--networks-file" in command.unknown_files:
        networks = networks._replace(readable=False)
    return roles, networks


def assemble(
    command: DeployCommand,
    tree: Tree,
    roles: DataFile,
    networks: DataFile,
    aliases: Iterable[str],
    findings: Iterable[Finding],
) -> Deployment:
    files = Files(tree.render(roles.entries, networks.entries), command.path_map, aliases)
    base = Location(BASE_REGISTRY, True)
    layers = [Layer(files.environment(base, command.position), base, command.position)]
    faults: list[Finding] = []
    for argument in command.environments:
        path, named_at = argument.path, argument.position
        location = files.locate(path)
        try:
            if path.endswith(".j2.yaml"):
                raise _unrendered(argument)
            layers.append(Layer(files.environment(location, named_at), location, named_at))
        except InputError as error:
            faults += error.findings
    complete = command.complete and not faults
    return Deployment(command, files, roles, networks, layers, [*findings, *faults], complete)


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


def _is_renderable(key: str, value: Any) -> bool:
    if key in _NAMING_KEYS:
        return isinstance(value, str) and bool(_PLAIN_NAME.fullmatch(value))
    return isinstance(value, _NEEDED_TYPES.get(key, (object,)))


def _data_file(
    argument: PathArgument | None,
    tree: Tree,
    roots: list[str],
    path_map: PathMap,
    default: Source,
    findings: list[Finding],
) -> DataFile:
    if argument is None:
        return data_file(default, stock=True)
    inside = (path_within(root, os.path.abspath(argument.path)) for root in roots)
    candidates = [os.path.join(tree.root, path) for path in inside if path]
    candidates += [argument.path, os.path.join(tree.root, argument.in_tree or "")]
    path = next(filter(os.path.isfile, candidates), argument.path)
    try:
        return data_file(
            read_named(os.path.abspath(path), argument.position, path_map), stock=False
        )
    except InputError as error:
        findings += error.findings
        return data_file(default, stock=True)._replace(readable=False)


def _unrendered(argument: PathArgument) -> InputError:
    name = os.path.basename(argument.path)
    message = f"The client refuses {name}: it is a Jinja source."
    fix = f"Name the file that it renders to, {name.removesuffix('.j2.yaml')}.yaml."
    return InputError.at(argument.position, "missing-file", message, fix, argument.path)

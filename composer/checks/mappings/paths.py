"""Mappings to files that are not there, or that are no templates."""

import os
from collections.abc import Iterator
from itertools import filterfalse
from typing import Any
lazy from pathlib import PurePath

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.deployment.files import TEMPLATE_SUFFIXES, Location, namesake, sibling
from composer.deployment.layer import REGISTRY, Setting
from composer.deployment.usage import DORMANT, file_name, is_no_mapping
from composer.overcloud.overcloud import Overcloud
from composer.templates.catalog import is_stock_environment
from composer.templates.names import NONE
from composer.templates.releases import INSTALLED_TREE

_NOT_TYPES = {"base_url", "hooks", "restricted_actions"}
_MOST_LEVELS_UP = 6


DANGLING_PATH = Rule(
    "dangling-path",
    "error",
    """A mapping, or a get_file or type in one of your templates, names a file that does not exist.
    The client opens every such file and fails, even if a later environment overrides the mapping. A
    relative path starts at the file that holds it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::NodeUserData: first-boot.yaml
    +   OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
    """,
)


@checks(DANGLING_PATH, even_in_stock=True)
def dangling_paths(overcloud: Overcloud) -> Iterator[Problem]:
    """The client opens every file that any mapping names, even one that a later file overrides."""
    deployment = overcloud.deployment
    files = deployment.files
    reported: set[object] = set()
    by_folder: dict[str, list[Problem]] = {}
    for setting, inside, written in _named_files(overcloud):
        target = deployment.registry.target(setting._replace(value=written))
        if target is None or files.exists(target) or files.is_declared_absent(target):
            continue
        cause = (setting.layer, "-n" if _needs_networks(overcloud, target) else target)
        if cause not in reported:
            # A stock file's lines cannot be corrected one by one, so once is enough there.
            if setting.layer.stock:
                reported.add(cause)
            key = inside[-1] if inside else setting.key
            message = f"{key} is mapped to {_absent(overcloud, target)}."
            fix = path_fix(overcloud, written, target, setting.layer.location, key)
            problem = Problem(setting.locate(*inside, value=True), key, message, fix)
            if os.path.isabs(written) and (folder := _absent_folder(target)):
                by_folder.setdefault(folder, []).append(problem)
            else:
                yield problem
    for folder, (first, *others) in by_folder.items():
        name = file_name(Location(folder, False))
        more = f" Nor does the folder {name}, to which {len(others) + 1} mappings lead."
        yield first._replace(message=first.message + more) if others else first
    yield from _in_user_templates(overcloud)


NOT_A_TEMPLATE = Rule(
    "not-a-template",
    "error",
    """The mapped file has no heat_template_version, or its name ends in neither .yaml nor
    .template. Heat refuses the stack. It is a warning while nothing uses the type.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
    + heat_template_version: queens
      resources: {}
    """,
)


@checks(NOT_A_TEMPLATE)
def non_templates(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    files, usage = deployment.files, deployment.usage
    for key, setting in deployment.registry.mappings.items():
        target = None if setting.layer.is_base else deployment.registry.target(setting)
        if target is None or not files.exists(target):
            continue
        name = file_name(target)
        if not name.endswith(TEMPLATE_SUFFIXES):
            message = f"Heat takes {name} for a type's name: it does not end in .yaml or .template."
            fix = "Rename the file."
        elif files.template(target) is None and target not in files.faults:
            message = f"{name} is not a Heat template: it has no heat_template_version."
            fix = "Map a template here. Pass an environment with -e."
        else:
            continue
        needed = usage.types.get(key, DORMANT) < DORMANT
        severity: Severity | None = None if needed else "warning"
        yield Problem(setting.locate(value=True), key, message, fix, severity, needed)


def path_fix(
    overcloud: Overcloud, written: str, target: Location, beside: Location, key: str = ""
) -> str:
    deployment = overcloud.deployment
    if key and written.lower() in ("none", "null", "off", "false", "noop"):
        return f"Write {NONE} to turn it off."
    files = deployment.files
    if _needs_networks(overcloud, target):
        return "Pass network data with -n: these files are rendered for each network."
    if meant := _meant(overcloud, written, target, beside):
        path = files.absolute(meant)
        if meant.in_tree and not beside.in_tree:
            # The tree being checked may be a download, but the deploy uses the user's own.
            named = deployment.command.templates
            path = os.path.join(named.path if named else INSTALLED_TREE, meant.path)
        elif not os.path.isabs(written):
            path = os.path.relpath(path, os.path.dirname(files.absolute(beside)))
        return f"Did you mean {path}?"
    if os.path.isabs(written) and not target.in_tree and not deployment.command.path_map.folders:
        return "Correct the path. If it is one on the undercloud, redirect it with --map FROM=TO."
    if not os.path.isabs(written):
        return "Correct the path, which starts at this file's folder."
    return "Correct the path."


def _absent_folder(target: Location) -> str | None:
    """The highest of its folders that is not there."""
    folders = () if target.in_tree else map(str, reversed(PurePath(target.path).parents))
    return next(filterfalse(os.path.isdir, folders), None)


def _needs_networks(overcloud: Overcloud, target: Location) -> bool:
    return (
        target.path.startswith("network/ports/") and not overcloud.deployment.network_data.entries
    )


def _named_files(overcloud: Overcloud) -> Iterator[tuple[Setting, tuple[Any, ...], str]]:
    deployment = overcloud.deployment
    for layer in deployment.layers:
        for setting in filterfalse(is_no_mapping, layer.settings(REGISTRY)):
            nested = setting.key == "resources"
            for inside, value in leaves(setting.value) if nested else [((), setting.value)]:
                named = isinstance(value, str) and _NOT_TYPES.isdisjoint((setting.key, *inside))
                if named and not deployment.registry.is_remote(setting._replace(value=value)):
                    yield setting, tuple(map(str, inside)), value


def _in_user_templates(overcloud: Overcloud) -> Iterator[Problem]:
    files = overcloud.deployment.files
    for location in overcloud.deployment.usage.user_templates:
        for written, target, place in files.references(location):
            if not files.exists(target) and not files.is_declared_absent(target):
                message = f"The template names {_absent(overcloud, target)}."
                fix = path_fix(overcloud, written, target, location)
                yield Problem(place.value_position, written, message, fix)


def _absent(overcloud: Overcloud, target: Location) -> str:
    deployment = overcloud.deployment
    if target.in_tree:
        return f"{target.path}, which the {deployment.release.title} templates lack"
    return f"{file_name(target)}, which does not exist"


def _meant(
    overcloud: Overcloud, written: str, target: Location, beside: Location
) -> Location | None:
    """The same path from another folder; else a like name nearby; else the file, moved."""
    deployment = overcloud.deployment
    files = deployment.files
    tail = "/".join(part for part in written.split("/") if part not in ("", ".", ".."))
    candidates = [files.locate("../" * up + tail, beside) for up in range(_MOST_LEVELS_UP)]
    if found := next(filter(files.exists, [*candidates, Location(tail, True)]), None):
        return found
    if not target.in_tree and (near := sibling(target.path)):
        return Location(near, False)
    # A copy of the tree that is not at hand has the tree's own paths.
    endings = (Location(tail.split("/", n)[-1], True) for n in range(1, tail.count("/")))
    if found := next(filter(files.exists, endings), None):
        return found
    paths = [path for path in deployment.catalog.paths() if not is_stock_environment(path)]
    path = namesake(tail, paths, 0.9)
    return Location(path, True) if path else None

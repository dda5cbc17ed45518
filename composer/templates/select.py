"""Which templates a command means."""

import os

from composer.base.errors import CannotRunError
from composer.templates import releases
from composer.templates.catalog import Tree
from composer.templates.releases import RED_HAT_NUMBERS, RELEASES, Release, release_named
lazy from composer.templates.builtin import builtin_tree
lazy from composer.templates.folder import FolderTree
lazy from composer.templates.published import PublishedTree, is_version


def named_tree(templates: str | None, release: str | None) -> Tree | Release | None:
    """The folder or version given; else the release given; else the installed tree, if any."""
    chosen = release_named(release) if release else None
    if not templates and not chosen and os.path.isdir(releases.INSTALLED_TREE):
        templates = releases.INSTALLED_TREE
    if not templates:
        return chosen
    if not os.path.isdir(templates):
        if is_version(templates):
            return PublishedTree(templates, chosen)
        if templates in (*RELEASES, *RED_HAT_NUMBERS):
            raise CannotRunError(
                f"{templates} is a release, not a folder or a version. Write --release {templates}."
            )
    return FolderTree(templates, chosen)


def whole_tree(templates: str | None, release: str | None) -> Tree:
    """As `named_tree`, with the built-in catalog for a release."""
    named = named_tree(templates, release)
    if named is None:
        raise CannotRunError(
            f"There are no templates at {releases.INSTALLED_TREE}. "
            "Name a release with --release, or a tree with --templates DIR."
        )
    return builtin_tree(named) if isinstance(named, Release) else named

"""Which templates a command means."""

from __future__ import annotations

import os

from composer.base.errors import CannotRunError
from composer.templates import releases
from composer.templates.catalog import Tree
from composer.templates.releases import Release, release_named


def named_tree(templates: str | None, release: str | None) -> Tree | Release | None:
    """The folder given; else the release given; else the installed tree, if there is one."""
    chosen = release_named(release) if release else None
    if not templates and not chosen and os.path.isdir(releases.INSTALLED_TREE):
        templates = releases.INSTALLED_TREE
    if not templates:
        return chosen
    from composer.templates.folder import FolderTree

    return FolderTree(templates, chosen)


def whole_tree(templates: str | None, release: str | None) -> Tree:
    """A tree with all its files, downloaded if only a release is named."""
    from composer.templates.folder import FolderTree
    from composer.templates.official import official_tree

    named = named_tree(templates, release)
    if named is None:
        raise CannotRunError(
            f"There are no templates at {releases.INSTALLED_TREE}. "
            "Name a release with --release, or a tree with --templates DIR."
        )
    return FolderTree(official_tree(named), named) if isinstance(named, Release) else named

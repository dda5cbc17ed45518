"""The published versions of the templates, kept in the user's cache once they are downloaded."""

import contextlib
import os
import re

from composer.base.errors import ComposeEnvError
from composer.templates.cache import cache_folder, digest
from composer.templates.folder import FolderTree
from composer.templates.names import PROJECT
from composer.templates.releases import INSTALLED_TREE, Release
lazy from composer.templates.fetch import download_tree

_VERSION = re.compile(r"\d+\.\d+\.\d+(\.0(a|b|rc)\d+)?")
_SEAL = ".compose-env-digest"


def is_version(text: str) -> bool:
    return bool(_VERSION.fullmatch(text))


class PublishedTree(FolderTree):
    def __init__(self, version: str, release: Release | None = None) -> None:
        self._version = version
        folder = cache_folder("trees", f"{PROJECT}-{version}")
        if not _is_sealed(folder):
            download_tree(version, folder, _seal, _is_sealed)
        super().__init__(folder, release)

    @property
    def description(self) -> str:
        return f"{PROJECT} {self._version} ({self.release.label})"

    @property
    def templates_argument(self) -> str:
        return self._version

    @property
    def deploy_root(self) -> str:
        return INSTALLED_TREE


def _digest_of(folder: str) -> str:
    tree = FolderTree(folder)
    return digest(repr(tree.files).encode(), *map(tree.content, tree.files))


def _seal(folder: str) -> None:
    with open(os.path.join(folder, _SEAL), "w") as stream:
        stream.write(_digest_of(folder))


def _is_sealed(folder: str) -> bool:
    """Whether the folder holds just what was downloaded."""
    with (
        contextlib.suppress(OSError, ComposeEnvError),
        open(os.path.join(folder, _SEAL), "rb") as seal,
    ):
        return seal.read() == _digest_of(folder).encode()
    return False

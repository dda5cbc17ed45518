"""The official template releases, downloaded once into the user's cache."""

from __future__ import annotations

import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from typing import Any, Optional

import pypi_simple
import requests

from composer.base.errors import CannotRunError
from composer.templates.releases import Release

Progress = Callable[[Optional[int]], Any]

PROJECT = "tripleo-heat-templates"
_INSTEAD = "Try again, or give a tree with --templates DIR."


def download_tree(release: Release, target: str, progress: Progress | None) -> None:
    """Put the release's tree at `target`, whole or not at all."""
    parent = os.path.dirname(target)
    try:
        os.makedirs(parent, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".download-") as scratch:
            archive = os.path.join(scratch, "sdist.tar.gz")
            _download(release, archive, progress)
            _unpack(archive, scratch)
            os.rename(os.path.join(scratch, f"{PROJECT}-{release.version}"), target)
    except OSError as error:
        # A parallel run may have got there first.
        if not os.path.isdir(target):
            raise CannotRunError(
                f"Cannot store the {release.title} templates in {parent}: {error.strerror}. "
                "Set XDG_CACHE_HOME to a folder with room, or give a tree with --templates DIR."
            ) from None


def _download(release: Release, archive: str, progress: Progress | None) -> None:
    name = f"{PROJECT} {release.version}"
    try:
        with pypi_simple.PyPISimple(_index_url()) as index:
            packages = index.get_project_page(PROJECT, timeout=60).packages
            filename = f"{PROJECT}-{release.version}.tar.gz"
            sdist = next((package for package in packages if package.filename == filename), None)
            if sdist is None:
                raise pypi_simple.NoSuchProjectError(PROJECT, "")
            sdist.digests = {"sha256": release.sha256}
            index.download_package(sdist, archive, progress=progress, timeout=60)
    except pypi_simple.NoSuchProjectError:
        raise CannotRunError(f"Your package index does not have {name}. {_INSTEAD}") from None
    except pypi_simple.DigestMismatchError:
        message = f"The download of {name} is not the official file: its SHA-256 differs."
        raise CannotRunError(f"{message} {_INSTEAD}") from None
    except (requests.RequestException, ValueError) as error:
        # The error's own text holds the index URL, and so perhaps a password.
        message = f"Cannot download {name} from your package index ({type(error).__name__})."
        raise CannotRunError(f"{message} {_INSTEAD}") from None


def _index_url() -> str:
    """The index that pip would use."""
    if url := os.environ.get("PIP_INDEX_URL"):
        return url
    command = [sys.executable, "-I", "-m", "pip", "config", "list"]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    settings = dict(line.partition("=")[::2] for line in lines.splitlines())
    url = settings.get("install.index-url") or settings.get("global.index-url")
    return url.strip("'") if url else pypi_simple.PYPI_SIMPLE_ENDPOINT


def _unpack(archive: str, folder: str) -> None:
    # tarfile's own filters are missing from Python 3.9 before 3.9.17.
    with tarfile.open(archive) as tar:
        for member in tar:
            path = os.path.normpath(os.path.join(folder, member.name))
            if not path.startswith(folder + os.sep):
                raise CannotRunError(f"The archive holds a path outside itself. {_INSTEAD}")
            if member.isfile() and (content := tar.extractfile(member)):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                with open(path, "wb") as stream:
                    stream.write(content.read())

"""Downloads a published version of the templates from the user's package index."""

import contextlib
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Mapping

import pypi_simple
import requests

from composer.base.errors import CannotRunError
from composer.base.progress import step
from composer.base.wording import listed
from composer.templates.folder import is_tree
from composer.templates.names import PROJECT
from composer.templates.releases import RELEASES

_INSTEAD = "Try again, or give a tree with --templates DIR."


def download_tree(
    version: str, target: str, seal: Callable[[str], None], is_sealed: Callable[[str], bool]
) -> None:
    """Put the tree at `target`, whole or not at all, in place of a damaged one."""
    parent = os.path.dirname(target)
    try:
        os.makedirs(parent, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".download-") as scratch:
            archive, tree = os.path.join(scratch, "sdist.tar.gz"), os.path.join(scratch, "tree")
            _download(version, archive)
            _unpack(archive, tree)
            if not is_tree(tree):
                message = f"{PROJECT} {version} has no overcloud.j2.yaml."
                raise CannotRunError(f"{message} Name a version from 8.0.0 on.")
            seal(tree)
            # A parallel run may have got there first, and be reading its copy.
            if not is_sealed(target):
                with contextlib.suppress(FileNotFoundError):
                    os.rename(target, os.path.join(scratch, "damaged"))
                os.rename(tree, target)
    except OSError as error:
        if not is_sealed(target):
            raise CannotRunError(
                f"Cannot store {PROJECT} {version} in {parent}: {error.strerror}. "
                "Set XDG_CACHE_HOME to a folder with room, or give a tree with --templates DIR."
            ) from None


def _download(version: str, archive: str) -> None:
    url, name = _index_url(), f"{PROJECT} {version}"
    server = _server_of(url)
    try:
        with (
            step(f"Downloading {name} from {server}", announced=True),
            pypi_simple.PyPISimple(url) as index,
        ):
            packages = index.get_project_page(PROJECT, timeout=60).packages
            sdists = {str(each.version): each for each in packages if each.package_type == "sdist"}
            if version not in sdists:
                raise CannotRunError(f"{server} does not have {name}. {_others(version, sdists)}")
            sdist = sdists[version]
            for release in RELEASES.values():
                if release.version == version:
                    sdist.digests = {"sha256": release.sha256}
            verify = bool(sdist.digests)
            index.download_package(sdist, archive, verify=verify, timeout=60)
    except pypi_simple.NoSuchProjectError:
        raise CannotRunError(f"{server} does not have {name}. {_INSTEAD}") from None
    except pypi_simple.DigestMismatchError:
        message = f"The download of {name} from {server} is not the official file"
        raise CannotRunError(f"{message}: its SHA-256 differs. {_INSTEAD}") from None
    except (requests.RequestException, ValueError) as error:
        # The error's own text holds the index URL, and so perhaps a password.
        message = f"Cannot download {name} from {server} ({type(error).__name__})."
        raise CannotRunError(f"{message} {_INSTEAD}") from None


def _others(version: str, published: Mapping[str, object]) -> str:
    major = version.partition(".")[0]
    siblings = [each for each in published if each.partition(".")[0] == major]
    return f"Name {listed(siblings, 'or')}." if siblings else "Name a version that it has."


def _index_url() -> str:
    """The index that pip would use."""
    if url := os.environ.get("PIP_INDEX_URL"):
        return url
    command = [sys.executable, "-I", "-m", "pip", "config", "list"]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    settings = dict(line.partition("=")[::2] for line in lines.splitlines())
    url = settings.get("install.index-url") or settings.get("global.index-url")
    return url.strip("'") if url else pypi_simple.PYPI_SIMPLE_ENDPOINT


def _server_of(url: str) -> str:
    """Without the user and password, and without the path, where some indexes put a token."""
    scheme, separator, rest = url.partition("://")
    host = re.split("[/?#]", rest.rpartition("@")[2])[0]
    return f"{scheme}://{host}" if separator else "your package index"


def _unpack(archive: str, folder: str) -> None:
    def without_top_folder(member: tarfile.TarInfo, path: str) -> tarfile.TarInfo | None:
        inside = member.replace(name=member.name.partition("/")[2])
        return tarfile.data_filter(inside, path) if member.isfile() else None

    try:
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter=without_top_folder)
    except tarfile.FilterError:
        raise CannotRunError(f"The archive holds a path outside itself. {_INSTEAD}") from None
    except tarfile.TarError, EOFError, zlib.error:
        raise CannotRunError(f"The download is no whole archive. {_INSTEAD}") from None

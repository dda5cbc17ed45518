"""Upstream's source at the commits of upstream.tsv, for the catalogs and the slower gates.

Each comes from `$COMPOSE_ENV_MIRROR/<project>-<release>.tar.gz` if that is set, else from GitHub.
"""

from __future__ import annotations

import csv
import os
import shutil
import tempfile
import urllib.request
from pathlib import Path

_OWNERS = {"kubespray": "kubernetes-sigs"}


def commit_of(project: str, release: str) -> str:
    return row_of(project, release)["commit"]


def row_of(project: str, release: str) -> dict[str, str]:
    with open(Path(__file__).with_suffix(".tsv"), encoding="utf-8") as stream:
        rows = csv.DictReader(stream, delimiter="\t")
        return {(row["project"], row["release"]): row for row in rows}[project, release]


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "compose-env-upstream")


def source_of(project: str, release: str) -> Path:
    """The unpacked folder, which all runs share: copy it before writing to it."""
    commit = commit_of(project, release)
    cache = cache_folder()
    folder = cache / f"{project}-{release}-{commit[:12]}"
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        if mirror := os.environ.get("COMPOSE_ENV_MIRROR"):
            archive = Path(mirror, f"{project}-{release}.tar.gz")
        else:
            archive = Path(scratch, "source.tar.gz")
            repository = f"{_OWNERS.get(project, 'openstack-archive')}/{project}"
            url = f"https://github.com/{repository}/archive/{commit}.tar.gz"
            urllib.request.urlretrieve(url, archive)
        shutil.unpack_archive(archive, Path(scratch, "unpacked"))
        (unpacked,) = Path(scratch, "unpacked").iterdir()
        try:
            unpacked.rename(folder)
        except OSError:
            # A parallel run may have got there first.
            if not folder.is_dir():
                raise
    return folder

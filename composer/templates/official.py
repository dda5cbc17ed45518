"""Where the official tree of a release lies on this machine."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from composer.templates.releases import Release

# Set by the command line to show downloads: (release, size in bytes) -> a progress bar.
download_progress: ContextVar[Callable[[Release, int | None], Any] | None] = ContextVar(
    "download_progress", default=None
)


def cache_folder(*names: str) -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(home, "compose-env", *names)


def official_tree(release: Release) -> str:
    """The folder of the release's official tree, downloaded if this is its first use."""
    folder = cache_folder("trees", f"{release.name}-{release.version}")
    if not os.path.isdir(folder):
        from composer.templates.fetch import download_tree

        show = download_progress.get()
        download_tree(release, folder, (lambda size: show(release, size)) if show else None)
    return folder

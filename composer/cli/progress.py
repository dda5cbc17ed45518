"""A progress bar for the one download that compose-env makes."""

from __future__ import annotations

import sys
from typing import Any

import click

from composer.templates.official import download_progress
from composer.templates.releases import Release


def show_downloads() -> None:
    if sys.stderr.isatty():
        download_progress.set(progress_bar)


def progress_bar(release: Release, size: int | None) -> Any:
    label = f"Downloading the {release.title} templates"
    return click.progressbar(length=size or 2**20, label=label, file=sys.stderr)

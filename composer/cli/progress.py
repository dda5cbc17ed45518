"""Tells of the one download that compose-env makes."""

import sys
from collections.abc import Callable
from typing import Any

import click

from composer.templates.download_notice import on_download


def show_downloads() -> None:
    on_download.set(_announce)


def _announce(what: str, server: str) -> Callable[[int | None], Any] | None:
    click.echo(f"Downloading {what} from {server}", err=True)
    if not sys.stderr.isatty():
        return None
    return lambda size: click.progressbar(length=size or 2**20, file=sys.stderr)

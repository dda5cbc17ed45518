"""Standard output for results, standard error for the rest."""

import os
import sys
from typing import TextIO

import click

from composer.base.errors import CannotRunError
from composer.cli.progress import end_progress


def write_result(text: str) -> None:
    """Always UTF-8, whatever the locale: Heat reads nothing else."""
    end_progress()
    try:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would fail again on what is left in the buffer as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise CannotRunError(
            f"Cannot write to standard output: {error.strerror}. The output is incomplete."
        ) from None


def say(text: str, *, nl: bool = True) -> None:
    end_progress()
    click.echo(text, err=True, nl=nl, color=wants_colour(sys.stderr))


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (
        stream.isatty() and os.environ.get("TERM") != "dumb"
    )

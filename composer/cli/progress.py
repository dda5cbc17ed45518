"""A line on the terminal that says what a long run is doing. It is gone before any output."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator

import click

from composer.base.progress import Watcher, watcher

QUIET_SECONDS = 1.5
_REDRAW_SECONDS = 0.2
_ERASE_LINE = "\r\x1b[K"


class StatusLine(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self._ended = threading.Event()
        self._terminal = threading.Lock()
        self._is_drawn = False

    def announce(self, text: str) -> None:
        with self._terminal:
            self._erase()
            click.echo(text, err=True)

    def end(self) -> None:
        with self._terminal:
            self._ended.set()
            self._erase()

    def draw_until_ended(self) -> None:
        start = time.monotonic()
        self._ended.wait(QUIET_SECONDS)
        while True:
            with self._terminal:
                if self._ended.is_set():
                    return
                self._draw(time.monotonic() - start)
            self._ended.wait(_REDRAW_SECONDS)

    def _draw(self, seconds: float) -> None:
        text = f"{seconds:.0f} s  {' > '.join(self.steps) or 'Working'}"
        # A line that wraps cannot be erased.
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        click.echo(_ERASE_LINE + text[: width - 1], err=True, nl=False)
        self._is_drawn = True

    def _erase(self) -> None:
        if self._is_drawn:
            click.echo(_ERASE_LINE, err=True, nl=False)
            self._is_drawn = False


@contextlib.contextmanager
def showing_progress() -> Iterator[None]:
    line = StatusLine()
    if sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
        threading.Thread(target=line.draw_until_ended, daemon=True).start()
    with watcher.set(line):
        try:
            yield
        finally:
            line.end()


def end_progress() -> None:
    if isinstance(line := watcher.get(), StatusLine):
        line.end()

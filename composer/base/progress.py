"""What a run is busy with, for whoever watches it. Nothing here prints."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar


class Watcher:
    def __init__(self) -> None:
        # The outermost first.
        self.steps: list[str] = []

    def announce(self, text: str) -> None:
        """Something that the user should hear of, however short the run."""


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextlib.contextmanager
def step(text: str, *, announced: bool = False) -> Iterator[None]:
    watching = watcher.get() or Watcher()
    if announced:
        watching.announce(text)
    watching.steps.append(text)
    try:
        yield
    finally:
        watching.steps.pop()

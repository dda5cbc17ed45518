"""What a run is busy with, for whoever watches it. Nothing here prints."""

import contextlib
import functools
from collections.abc import Callable, Iterator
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


def as_step[**Given, Result](
    text: str,
) -> Callable[[Callable[Given, Result]], Callable[Given, Result]]:
    """`step` as a decorator would import inspect, which is slow."""

    def decorate(function: Callable[Given, Result]) -> Callable[Given, Result]:
        @functools.wraps(function)
        def watched(*arguments: Given.args, **keywords: Given.kwargs) -> Result:
            with step(text):
                return function(*arguments, **keywords)

        return watched

    return decorate

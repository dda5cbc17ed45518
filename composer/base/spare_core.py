"""Work done ahead on another core. Its result may never come, so it can only save time."""

import os
from collections.abc import Callable
from contextvars import ContextVar
lazy import json
lazy import threading

# A program that imports compose-env may hold anything, so only the command allows it.
may_fork = ContextVar("may_fork", default=False)


def is_at_hand() -> bool:
    return may_fork.get() and threading.active_count() == 1 and (os.process_cpu_count() or 1) > 1


def start(work: Callable[[], list[str]]) -> Callable[[], list[str]]:
    """Gives a function that waits for the result, which is empty if anything went wrong."""
    try:
        reading, writing = os.pipe()
        is_child = not os.fork()
    except OSError:
        return list
    if is_child:
        try:
            # Whoever reads our output must not wait for this process.
            os.closerange(0, writing)
            with open(writing, "w") as stream:
                json.dump(work(), stream)
        finally:
            os._exit(0)
    os.close(writing)

    def result() -> list[str]:
        with open(reading) as stream:
            try:
                return list(json.load(stream))
            except ValueError:
                return []

    return result

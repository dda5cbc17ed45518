"""How the command line hears of a download, without loading what downloads."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

# Is given what is fetched and from where. May return what makes a progress bar for a size in bytes.
on_download: ContextVar[Callable[[str, str], Callable[[int | None], Any] | None] | None] = (
    ContextVar("on_download", default=None)
)

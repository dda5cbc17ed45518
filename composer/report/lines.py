"""The lines of the files that findings point into."""

from __future__ import annotations

import os
import re

from composer.base.errors import InputError
from composer.base.files import as_text, read_file


def read_lines(path: str) -> list[str]:
    """None for what is not a plain file, such as a rendered template or a pipe."""
    try:
        content = read_file(path) if os.path.isfile(path) else b""
    except InputError:
        return []
    return re.split(r"\r\n?|\n", as_text(content, "replace"))


def printable(text: str) -> str:
    """One line, with whatever a terminal, XML or a log parser would act on written as an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def inert(text: str) -> str:
    """Text in which no CI runner finds a command: they look for `##[` anywhere in a line."""
    return re.sub(r"##(?=(vso)?\[)", "# #", printable(text))

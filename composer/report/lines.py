"""The lines of the files that findings point into."""

import os
import re

from composer.base.errors import InputError
from composer.base.files import as_text, read_file
from composer.base.wording import printable


def read_lines(path: str) -> list[str]:
    """Empty for what is not a plain file, such as a rendered template or a pipe."""
    try:
        content = read_file(path) if os.path.isfile(path) else b""
    except InputError:
        return []
    return re.split(r"\r\n?|\n", as_text(content, "replace"))


def inert(text: str) -> str:
    """Text in which no CI runner finds a command: they look for `##[` anywhere in a line."""
    return re.sub(r"##(?=(vso)?\[)", "# #", printable(text))

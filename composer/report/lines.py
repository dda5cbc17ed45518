"""The lines of the files that findings point into."""

import re

from composer.base.files import as_text, content_if_any
from composer.base.wording import printable


def read_lines(path: str) -> list[str]:
    """Empty for what is not a plain file, such as a rendered template or a pipe."""
    content = content_if_any(path)
    return re.split(r"\r\n?|\n", as_text(content, "replace"))


def inert(text: str) -> str:
    """Text in which no CI runner finds a command: they look for `##[` anywhere in a line."""
    return re.sub(r"##(?=(vso)?\[)", "# #", printable(text))

"""The real comments of a user's file. Text in a value or a here-document is none."""

import re
from collections.abc import Iterator

from composer.base.errors import InputError
lazy from composer.base.yaml_comments import Comment, comments_in
lazy from composer.command.script.comments import script_comments as comments_of

_JINJA_STATEMENT = re.compile(r"\{%.{0,2000}?%\}|\{#.{0,2000}?#\}", re.DOTALL)
_JINJA_VALUE = re.compile(r"\{\{.{0,2000}?\}\}")


def yaml_comments(path: str, lines: list[str]) -> Iterator[Comment]:
    text = "\n".join(lines)
    if ".j2" in path:
        # What is left of a NIC layout without its Jinja scans as YAML, in the same places.
        text = _JINJA_STATEMENT.sub(lambda tag: re.sub(".", " ", tag[0]), text)
        text = _JINJA_VALUE.sub(lambda tag: "x" * len(tag[0]), text)
    return comments_in(text)


def script_comments(path: str) -> Iterator[Comment]:
    try:
        found = comments_of(path)
    except InputError:
        return
    for (_, line, column), text in found:
        yield Comment(line, column, text[1:])

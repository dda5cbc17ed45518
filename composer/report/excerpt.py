"""A source line with nothing in it that the finding does not already say.

No rule could tell every secret from other text: its key may be misspelt, or the file may not
parse. So a word is shown only if the finding names it, or it is a fixed word of the formats.
"""

import os
import re

from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.secrets import looks_secret
from composer.command.clients import SHORT_FLAGS, every_flag

ELISION = "..."
_MAX_COLUMNS = 400
# A colon belongs to a word, as in OS::Heat::None, unless it ends a key.
_WORD = re.compile(r"(?:[^\s,\[\]{}\"':]|:(?![\s\"']|$))+")
_PROSE = re.compile(r"[A-Z]?[a-z]+")
_FIXED = frozenset(
    {*every_flag(), *SHORT_FLAGS, "\\", "\\\\", "-", "name", "openstack", "overcloud", "deploy"}
    | {"parameter_defaults", "parameters", "resource_registry", "parameter_merge_strategies"}
)


class Excerpt(Record):
    text: str
    # The part of `text` that the finding points at.
    start: int
    length: int


def excerpt(line: str, finding: Finding) -> Excerpt | None:
    """None if the line holds nothing that may be shown."""
    line, column = line[:_MAX_COLUMNS].rstrip().replace("\t", " "), finding.position.column - 1
    words = list(_WORD.finditer(line))
    shown = _shown(words, line, finding)
    if not any(word[0] != "-" for word, show in zip(words, shown) if show):
        return None
    text, mark, end, hiding = "", None, 0, False
    for word, show in zip(words, shown):
        gap = line[end : word.start()]
        if not (hiding and not show):
            # Punctuation beside a hidden word may be a part of it.
            text += " " if hiding else gap if show else _before_hidden(gap, first=not text)
            start = len(text)
            text += word[0] if show else ELISION
        if mark is None and word.end() > column:
            mark = start, len(text) - start
        end, hiding = word.end(), not show
    rest = line[end:]
    if not hiding:
        text += rest if re.fullmatch(r"[\"']?:?[\]} ,]*", rest) else _before_hidden(rest) + ELISION
    return Excerpt(text, *(mark or (len(text), 1)))


def _before_hidden(gap: str, first: bool = False) -> str:
    kept = re.match(r" *" if first else r"[\"']? *[:,]? *", gap)
    return kept[0] if kept else ""


def _shown(words: list[re.Match[str]], line: str, finding: Finding) -> list[bool]:
    keys = {finding.key, *_WORD.findall(finding.key), *finding.key.split(".")}
    said = f"{finding.message} {finding.fix}"
    named = {word.rstrip(".;").strip("()") for word in _WORD.findall(said)}
    files = {os.path.basename(word) for word in named | keys}
    shown, secret = [], False
    for match in words:
        word = match[0]
        is_key = line[match.end() : match.end() + 2].lstrip("\"'").startswith(":")
        if secret:
            show = is_key and word in keys
        elif re.fullmatch(r"[\w$~./+-]*\.(ya?ml|sh)", word):
            show = os.path.basename(word) in files
        else:
            # A password may be an everyday word, and so be in the message by chance.
            quoted = is_key or not _PROSE.fullmatch(word) or f'"{word}"' in said
            show = word in keys or word in _FIXED or (word in named and quoted)
        shown.append(show)
        is_name = is_key or word.startswith("--") or "=" in word
        secret = (
            secret or word.startswith("#") or (is_name and "::" not in word and looks_secret(word))
        )
    return shown

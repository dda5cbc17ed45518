"""The files that a program makes, changes or removes, as far as its arguments tell."""

import os
import re
from collections.abc import Sequence

from composer.base.record import Record
from composer.command.script.programs import program_name
from composer.command.script.values import ShellText, text_of


class FileChanges(Record):
    # A program's own output, then other files that it writes, then those that it makes or removes.
    generated: Sequence[str] = ()
    written: Sequence[str] = ()
    touched: Sequence[str] = ()
    # Each copy's source and target.
    copies: Sequence[tuple[str, str]] = ()


def file_changes(fields: Sequence[ShellText]) -> FileChanges:
    name, texts = program_name(fields[0]), list(map(text_of, fields[1:]))
    operands = [text for text in texts if not text.startswith("-")]
    if name in ("cp", "mv", "ln", "scp", "install", "rsync") and operands:
        *sources, target = operands
        inside = [(each, os.path.join(target, os.path.basename(each))) for each in sources]
        copies = [*inside, *((each, target) for each in sources)]
        return FileChanges(touched=sources if name == "mv" else (), copies=copies)
    in_place = any(re.match(r"-[a-zA-Z]*i|--in-place", text) for text in texts)
    if name in ("tee", "truncate") or (name in ("sed", "perl", "yq") and in_place):
        return FileChanges(written=operands)
    if name in ("rm", "rmdir", "mkdir", "touch"):
        return FileChanges(touched=operands)
    outputs = [
        text.partition("=")[2] or following
        for text, following in zip(texts, [*texts[1:], ""])
        if re.match(r"-[oO]$|--output", text)
    ]
    return FileChanges(generated=outputs)

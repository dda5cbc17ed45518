"""Reading a user's file within limits, and writing one whole or not at all."""

from __future__ import annotations

import os

from composer.base.errors import InputError
from composer.base.findings import Position

MAX_FILE_BYTES = 4 * 2**20
_USUAL_BYTES = 2**16


def read_file(path: str, named_at: Position | None = None) -> bytes:
    """The file's bytes. A failure is reported at `named_at`, the place that asks for the file."""
    position = named_at or Position(path)
    try:
        with open(path, "rb") as stream:
            # Asking for the limit at once would allocate it for each of a tree's files.
            content = stream.read(_USUAL_BYTES)
            if len(content) == _USUAL_BYTES:
                content += stream.read(MAX_FILE_BYTES)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        message = f"{path} does not exist."
        raise InputError.at(position, "missing-file", message, "Correct the path.", path) from None
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}."
        fix = "Name a file that you may read."
        raise InputError.at(position, "missing-file", message, fix, path) from None
    if len(content) > MAX_FILE_BYTES:
        message = f"{path} is larger than {MAX_FILE_BYTES // 2**20} MiB."
        raise InputError.at(position, "input-limit", message, "Split the file.", path)
    return content


def replace_file(path: str, text: str) -> None:
    """Readers and parallel writers see the old file or the new one, never a part."""
    draft = f"{path}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "x", encoding="utf-8") as stream:
            stream.write(text)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.unlink(draft)

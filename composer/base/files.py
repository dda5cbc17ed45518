"""Reading a user's file within limits, and writing one whole or not at all."""

import codecs
import contextlib
import os
from collections.abc import Iterable

from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Position
from composer.base.rule import Rule

MAX_FILE_BYTES = 16 * 2**20
_USUAL_BYTES = 2**16


class ReadingRule(Rule):
    """Its errors say that something was not read, so no comment or baseline can accept them."""


MISSING_FILE = ReadingRule(
    "missing-file",
    "error",
    """A file that the command, a script, a spec or another file names does not exist, cannot be
    read, or is a Jinja source. The client stops before it sends anything to Heat. The rest is still
    checked, but nothing is reported as unset or unused, since the file may set or use it.""",
    """
      $ compose-env check --release train -e site.yaml
    - # stie.yaml
    + # site.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)
INPUT_LIMIT = ReadingRule(
    "input-limit",
    "error",
    """The input is past one of the [limits](limits.md#input) of size, depth or work, and was not
    read. Real deployments lie far below them, so the usual cause is something that holds
    itself.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NtpServer: &servers [ntp.example.org, *servers]
    +   NtpServer: &servers [ntp.example.org]
    """,
)


def read_file(path: str, named_at: Position | None = None) -> bytes:
    """The file's bytes. A failure is reported at `named_at`, the place that asks for the file."""
    position = named_at or Position(path)
    try:
        with open(path, "rb") as stream:
            # Asking for the limit at once would allocate it for each of a tree's files.
            content = stream.read(_USUAL_BYTES)
            if len(content) == _USUAL_BYTES:
                content += stream.read(MAX_FILE_BYTES)
    except FileNotFoundError, NotADirectoryError, ValueError:
        message = f"{path} does not exist."
        raise MISSING_FILE.refusal(position, path, message, "Correct the path.") from None
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}."
        fix = "Name a file that you may read."
        raise MISSING_FILE.refusal(position, path, message, fix) from None
    if len(content) > MAX_FILE_BYTES:
        message = f"{path} is larger than {MAX_FILE_BYTES // 2**20} MiB."
        raise INPUT_LIMIT.refusal(position, path, message, "Split the file.")
    return content


def content_if_any(path: str) -> bytes:
    """Empty for what cannot be read or is no plain file, such as a pipe."""
    try:
        return read_file(path) if os.path.isfile(path) else b""
    except InputError:
        return b""


def is_utf16(content: bytes) -> bool:
    return content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def as_text(content: bytes, errors: str = "strict") -> str:
    """As YAML's readers decode it: UTF-8, or UTF-16 after a byte-order mark."""
    return content.decode("utf-16" if is_utf16(content) else "utf-8-sig", errors)


class InputFiles:
    """The files that a command read or that its input names. Nothing may change them.

    A file is known by where its links lead and by its inode, so another name for it is no way in.
    """

    def __init__(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        self.paths = {os.path.realpath(path) for path in paths if "\0" not in os.fspath(path)}
        self._inodes = {_inode(path) for path in self.paths} - {None}

    def __contains__(self, path: str | os.PathLike[str]) -> bool:
        return os.path.realpath(path) in self.paths or _inode(path) in self._inodes


def _inode(path: str | os.PathLike[str]) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def replace_file(path: str, text: str, inputs: Iterable[str] = (), mode: int = 0o666) -> None:
    """Readers and parallel writers see the old file or the new one, never a part.

    The new one is no more readable than the old. Raises CannotRunError if it is one of `inputs`.
    """
    if path in InputFiles(inputs):
        raise CannotRunError(f"{path} is an input of this command. Name another file.")
    with contextlib.suppress(OSError):
        mode &= os.stat(path).st_mode | 0o600
    draft = f"{path}.{os.urandom(4).hex()}.part"
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with open(descriptor, "w", encoding="utf-8") as stream:
            stream.write(text)
        os.replace(draft, path)
    finally:
        if os.path.exists(draft):
            os.unlink(draft)

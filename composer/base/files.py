"""Reading a user's file within limits, and writing one whole or not at all."""

from __future__ import annotations

import os

from composer.base.findings import Position
from composer.base.rule import Rule

MAX_FILE_BYTES = 4 * 2**20
_USUAL_BYTES = 2**16

MISSING_FILE = Rule(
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
INPUT_LIMIT = Rule(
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
    except (FileNotFoundError, NotADirectoryError, ValueError):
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

"""Shell text, and the place of each character."""

import re
from bisect import bisect_right
from collections.abc import Callable

from composer.base.files import ReadingRule, read_file
from composer.base.findings import Finding, Position
from composer.base.rule import Rule
from composer.command.gaps import Gap
from composer.command.script.limits import MAX_SCRIPT_BYTES, past_limit

INVALID_SCRIPT = ReadingRule(
    "invalid-script",
    "error",
    """The script is not text, runs no deploy command, or has shell code that cannot be parsed. Bash
    stops at such code, so only the commands before it are checked.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
    - openstack overcloud deploy --templates --stack "prod
    + openstack overcloud deploy --templates --stack "prod"
    """,
)
CRLF_SCRIPT = Rule(
    "crlf-script",
    "warning",
    """The script has Windows line ends. Bash takes the carriage return for a part of the line, so a
    backslash continues nothing and a path at the end of a line is not found. The script is checked
    as if its line ends were right.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
    - openstack overcloud deploy --templates\r
    + openstack overcloud deploy --templates
    """,
)


class ShellSource:
    def __init__(self, text: str, locate: Callable[[int], Position], gap: Gap | None = None):
        self.text = text
        self.locate = locate
        # What any HOLE stands for, in text that the script itself puts together.
        self.gap = gap

    def part(self, start: int, text: str) -> ShellSource:
        return ShellSource(text, lambda offset: self.locate(start + offset), self.gap)


def read_source(path: str, named_at: Position | None = None) -> tuple[ShellSource, list[Finding]]:
    """The file with plain line ends, and a warning if it had others."""
    content = read_file(path, named_at)
    if len(content) > MAX_SCRIPT_BYTES:
        raise past_limit(Position(path), f"is larger than {MAX_SCRIPT_BYTES // 2**10} KiB")
    if b"\0" in content:
        message, fix = f"{path} is not a shell script in UTF-8.", "Save it as UTF-8 text."
        raise INVALID_SCRIPT.refusal(named_at or Position(path), path, message, fix)
    saved = content.decode("utf-8-sig", "surrogateescape")
    text = saved.replace("\r\n", "\n") if "\n" in saved else saved.replace("\r", "\n")
    starts = [0, *(newline.end() for newline in re.finditer("\n", text))]

    def locate(offset: int) -> Position:
        line = bisect_right(starts, offset)
        return Position(path, line, offset - starts[line - 1] + 1)

    if text == saved:
        return ShellSource(text, locate), []
    message = "This file has Windows line ends, so bash will cut its commands short."
    fix = "Save it with LF line ends, as dos2unix does."
    first = locate(saved.index("\r\n" if "\n" in saved else "\r"))
    return ShellSource(text, locate), [CRLF_SCRIPT.finding(first, "", message, fix)]

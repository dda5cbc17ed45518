"""Flags that were meant to continue a command, which the shell ends before them."""

import re

from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.rule import Rule
from composer.command.script.source import ShellSource
from composer.command.script.words import SPOILT_BACKSLASH

BROKEN_CONTINUATION = Rule(
    "broken-continuation",
    "error",
    """A comment, an empty line, or a backslash that is missing, doubled or followed by a space ends
    the deploy command early, and the flags below it are lost. They are checked as if they had been
    passed.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
      openstack overcloud deploy --templates \\
    -   #-e old.yaml \\
        -e site.yaml
      # site.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)

_GAP = re.compile(r"(?:\s|#.*)*")
_ARGUMENT_LIST = re.compile(r'"?\$(?:@|\{@\}|\{\w+\[@\]\})')


class Cut(Record):
    finding: Finding
    # Where the flags go on, or else where the line ends.
    offset: int
    goes_on: bool


def cut_at(source: ShellSource, end: int) -> Cut | None:
    """What is wrong with the way that a command ends at `end`, if anything."""
    text = source.text
    spoilt = SPOILT_BACKSLASH.match(text, end)
    gap = _GAP.match(text, spoilt.end() if spoilt else end)
    assert gap, "the pattern matches empty text"
    goes_on = text.startswith("-", gap.end()) or bool(
        (spoilt or gap[0].rstrip().endswith("\\")) and _ARGUMENT_LIST.match(text, gap.end())
    )
    if not spoilt and not (goes_on and gap[0]):
        return None
    message, fix = _explain(spoilt[0] if spoilt else "", gap[0], text[max(end - 200, 0) : end])
    finding = BROKEN_CONTINUATION.finding(source.locate(end), "", message, fix)
    line_end = end + len(spoilt[0].rstrip("\n")) if spoilt else end
    return Cut(finding, gap.end() if goes_on else line_end, goes_on)


def _explain(backslash: str, gap: str, before: str) -> tuple[str, str]:
    lost = "so the flags below never reach the deploy command."
    if backslash.startswith("\\\\"):
        return f"A doubled backslash continues no line, {lost}", "End each line with one backslash."
    if backslash:
        message = "A space follows this backslash, so the command ends here with a blank argument."
        return message, "Make the backslash the last character of its line."
    if gap.startswith("#"):
        fix = "Move the comment out of the command, or keep the flags in an array."
        return f"This comment ends the command, {lost}", fix
    if before.rstrip(" \t").endswith("\\\n"):
        return f"This empty line ends the command, {lost}", "Remove the line."
    return f"No backslash ends this line, {lost}", "Add one."

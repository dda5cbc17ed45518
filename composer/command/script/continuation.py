"""Flags that were meant to continue a command, which the shell ends before them."""

from __future__ import annotations

import re

from composer.base.findings import Finding
from composer.command.script.limits import Budget
from composer.command.script.source import Source
from composer.command.script.words import SPOILT_BACKSLASH, Line, Scanner

_GAP = re.compile(r"(?:\s|#.*)*")
_ARGUMENT_LIST = re.compile(r'"?\$(?:@|\{@\}|\{\w+\[@\]\})')


def read_as_meant(source: Source, offset: int, budget: Budget) -> tuple[Line, list[Finding]]:
    """The command at `offset` with the flags cut off from it, and a finding for each cut."""
    text = source.text
    line = Scanner(text, offset, budget).line()
    cuts: dict[str, Finding] = {}
    while not text.startswith("-", offset):
        spoilt = SPOILT_BACKSLASH.match(text, line.end)
        gap = _GAP.match(text, spoilt.end() if spoilt else line.end)
        assert gap, "the pattern matches empty text"
        budget.spend(1, len(gap[0]))
        goes_on = text.startswith("-", gap.end()) or bool(
            (spoilt or gap[0].rstrip().endswith("\\")) and _ARGUMENT_LIST.match(text, gap.end())
        )
        if spoilt or goes_on:
            message, fix = _explain(spoilt[0] if spoilt else "", gap[0], text[: line.end][-200:])
            position = source.locate(line.end)
            finding = Finding("broken-continuation", "error", position, "", message, fix)
            # Doubled backslashes come by the dozen and have one cause.
            cuts.setdefault(fix if "doubled" in message else str(position), finding)
        if not goes_on:
            break
        more = Scanner(text, gap.end(), budget).line()
        line.words.extend(more.words)
        line = line._replace(end=more.end)
    return line, list(cuts.values())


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

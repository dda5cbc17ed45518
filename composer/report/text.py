"""Findings for people."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from composer.base.findings import Finding
from composer.base.wording import counted
from composer.report.lines import inert, read_lines
from composer.templates.releases import INSTALLED_TREE
lazy from composer.report.excerpt import excerpt

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_BOLD, _FAINT = "1", "2"


def text_report(findings: Sequence[Finding], *, colour: bool = False, notes: bool = False) -> str:
    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{inert(text)}\x1b[0m" if colour else inert(text)

    lines_of = cache(read_lines)
    blocks = [
        _block(finding, lines_of(finding.position.file), paint)
        for finding in findings
        if notes or finding.severity != "note"
    ]
    return "\n\n".join([*blocks, summary(findings, notes)]) + "\n"


def summary(findings: Sequence[Finding], notes_listed: bool) -> str:
    counts = Counter(finding.severity for finding in findings)
    text = f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"
    if counts["note"]:
        text += f", {counted(counts['note'], 'note')}{'' if notes_listed else ' (see --notes)'}"
    return text


def _block(finding: Finding, lines: list[str], paint: Callable[[str, str], str]) -> str:
    position, style = finding.position, _COLOURS[finding.severity]
    # A line that starts with :: is a command to GitHub's runner.
    place = f"./{position}" if position.file.lstrip().startswith("::") else str(position)
    rows = [
        f"{paint(_BOLD, place)}: {paint(style, finding.severity)}: {inert(finding.message)} "
        + paint(_FAINT, f"[{finding.rule}]")
    ]
    line = lines[position.line - 1] if position.line <= len(lines) else None
    # A catalog's lines need not be those of the tree that is installed.
    is_other_line = position.file.startswith(INSTALLED_TREE) and finding.key not in (line or "")
    found = None if line is None or is_other_line else excerpt(line, finding)
    if found:
        number = f"{position.line:5}"
        indent = " " * len(inert(found.text[: found.start]))
        rows.append(f"{paint(_FAINT, f'{number} |')} {inert(found.text)}")
        margin = paint(_FAINT, f"{'':{len(number)}} |")
        rows.append(f"{margin} {indent}{paint(style, '^' * found.length)}")
    return "\n".join([*rows, f"  {paint(_BOLD, 'fix')}: {inert(finding.fix)}"])

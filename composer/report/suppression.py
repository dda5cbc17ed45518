"""Comments that accept a finding: `# compose-env: ignore[RULE, ...] REASON`."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache
lazy from bisect import bisect_left

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.rule import Rule, every_rule, rule_named
from composer.base.wording import did_you_mean
from composer.report.lines import read_lines
from composer.report.verdict import says_unread
lazy from composer.report.comments import script_comments, yaml_comments

NOT_READ = "a pass means that everything was read."
READ_IT = "Correct the input, or declare a file that is kept out of git with --absent."

_PREFIX = "compose-env:"
# The script reader takes the comments that declare a file absent.
_START = re.compile(rf"(?<!\S)#[ \t]*{_PREFIX}(?!\s*absent\b)")
_DIRECTIVE = re.compile(r"\s*ignore(-file)?\[([a-z0-9, -]{1,500})\](.*)")

INVALID_SUPPRESSION = Rule(
    "invalid-suppression",
    "warning",
    """A `# compose-env:` comment suppresses nothing: it names no rule, or one that does not exist,
    or gives no reason. Nor can it accept an error that says that something was not read.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   VendorMode: fast  # compose-env: ignore[unknown-parameter]
    +   VendorMode: fast  # compose-env: ignore[unknown-parameter] read by our vendor's patch
    """,
)
UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "warning",
    """A comment accepts a finding that is not there, and would hide the next one. An entry of a
    baseline that is no longer needed is a note.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   TimeZone: UTC  # compose-env: ignore[unknown-parameter] read by our vendor's patch
    +   TimeZone: UTC
    """,
)


class _Suppression(Record):
    position: Position
    rule: str
    lines: range


def apply_suppressions(
    findings: Iterable[Finding],
    files: Iterable[str],
    complete: bool = True,
    *,
    scripts: Container[str] = (),
    unread: Container[Finding] = (),
) -> list[Finding]:
    """The findings that no comment in `files` accepts, and those about the comments.

    `scripts` are the files that are not YAML. No comment accepts an error that says that something
    was not read; `unread` are those that do not say so by their rule. Unless the deployment is
    `complete`, some rules hold back, so no comment is called unused.
    """
    kept: list[Finding] = []
    suppressions = [each for file in files for each in _read(file, file in scripts, kept)]
    covering: dict[tuple[str, str], dict[range, list[_Suppression]]] = {}
    for each in suppressions:
        covering.setdefault((each.position.file, each.rule), {}).setdefault(each.lines, []).append(
            each
        )
    unused = set(suppressions)
    for finding in findings:
        file, line, _ = finding.position
        scopes = covering.get((file, finding.rule), {})
        matching = [each for lines in scopes if line in lines for each in scopes[lines]]
        unused.difference_update(matching)
        if not matching:
            kept.append(finding)
        elif finding in unread or says_unread(finding):
            kept.append(finding)
            message = f"A comment cannot accept {finding.rule}: {NOT_READ}"
            kept += (
                INVALID_SUPPRESSION.finding(each.position, each.rule, message, READ_IT)
                for each in matching
            )
    for position, rule, _lines in unused if complete else ():
        message, fix = f"There is no {rule} here to suppress.", "Remove it from the comment."
        kept.append(UNUSED_SUPPRESSION.finding(position, rule, message, fix))
    return kept


def _read(file: str, is_script: bool, faults: list[Finding]) -> Iterator[_Suppression]:
    lines = read_lines(file)
    if not any(_PREFIX in line for line in lines):
        return
    comments = script_comments(file) if is_script else yaml_comments(file, lines)
    code_lines = [index for index, line in enumerate(lines) if _is_code(line)] + [len(lines)]
    entry_at = cache(lambda index: _entry(lines, index))
    for comment in sorted(comments):
        start = _START.search(f"#{comment.text}")
        if not start or comment.line > len(lines):
            continue
        position = Position(file, comment.line, comment.column + start.start())
        directive = _DIRECTIVE.fullmatch(start.string, start.end())
        if not directive or not re.search(r"\w", directive[3]):
            message = "This comment suppresses nothing: it must name a rule and give a reason."
            fix = "Write # compose-env: ignore[RULE] REASON."
            faults.append(INVALID_SUPPRESSION.finding(position, "", message, fix))
            continue
        below = code_lines[bisect_left(code_lines, comment.line - 1)]
        scope = range(1, len(lines) + 1) if directive[1] else entry_at(below)
        for rule in directive[2].replace(",", " ").split():
            if rule_named(rule):
                yield _Suppression(position, rule, scope)
            else:
                message = f"There is no rule {rule}."
                fix = did_you_mean(rule, every_rule(), "Name the rule as the finding does.")
                faults.append(INVALID_SUPPRESSION.finding(position, rule, message, fix))


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _entry(lines: list[str], first: int) -> range:
    """The numbers of a line and of those nested under it or joined to it by backslashes."""
    last = first
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if (
            not lines[index - 1].endswith("\\")
            and _is_code(line)
            and _depth(line) <= _depth(lines[first])
        ):
            break
        last = index
    return range(first + 1, last + 2)


def _depth(line: str) -> float:
    """A YAML list may stand at the same indentation as its key, and is still nested in it."""
    text = line.lstrip()
    return len(line) - len(text) + (0.5 if text.startswith("- ") else 0)

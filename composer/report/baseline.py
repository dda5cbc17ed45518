"""A record of accepted findings, so that only new ones fail the check.

An entry holds no line, message or value: it outlasts edits and rewording, and has no secret.
"""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence

from composer.base.errors import CannotRunError, InputError
from composer.base.files import MISSING_FILE, read_file, replace_file
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.wording import printable
from composer.command.flags import UNKNOWN_FLAG
from composer.command.model import COMMAND_LINE, path_within, short_path
from composer.report.suppression import NOT_READ, READ_IT, UNUSED_SUPPRESSION

VERSION = 1
_REWRITE = "Write it with --write-baseline."


class _Entry(Record):
    file: str
    rule: str
    severity: str
    key: str


class Baseline:
    def __init__(self, path: str | os.PathLike[str], trees: Sequence[str] = ()) -> None:
        self.path = os.fspath(path)
        self._trees = [os.path.abspath(tree) for tree in trees]

    def write(self, findings: Sequence[Finding], inputs: Iterable[str] = ()) -> int:
        """Records the errors and warnings, and gives their number. `inputs` stay untouched."""
        if os.path.isfile(self.path) and os.path.getsize(self.path):
            # A slip of the shell's completion must not overwrite an environment file.
            self._read(fix="Name another file, or remove this one.")
        counts = self._count(findings)
        entries = [{**entry._asdict(), "count": count} for entry, count in sorted(counts.items())]
        text = json.dumps({"version": VERSION, "accepted": entries}, indent=2)
        try:
            replace_file(self.path, text + "\n", inputs)
        except OSError as error:
            raise CannotRunError(f"Cannot write {self.path}: {error.strerror}.") from None
        return sum(counts.values())

    def filter(self, findings: Sequence[Finding], unread: Sequence[Finding] = ()) -> list[Finding]:
        """When an entry's findings outgrow its count, all are given: any may be the new one.

        `unread` are further findings, which no entry accepts.
        """
        accepted, found = self._read(_REWRITE), self._count(findings)
        for entry, count in (accepted - found).items():
            # What was accepted as an error is accepted as a warning. A vendor's flag is accepted
            # either way: its severity says only which release was named.
            if entry.severity == "error" or entry.rule == UNKNOWN_FLAG.id:
                other = entry._replace(severity="warning" if entry.severity == "error" else "error")
                if (moved := min(count, found[other] - accepted[other])) > 0:
                    accepted.update({entry: -moved, other: moved})
        kept = [
            finding
            for finding in findings
            if finding.severity == "note"
            or found[(entry := self._entry(finding))] > accepted[entry]
        ]
        position, refused = Position(short_path(self.path)), self._count(unread)
        for entry in accepted - found:
            about = f" of {entry.key}" if entry.key else ""
            message = f"The baseline accepts more {entry.rule}{about} than {entry.file} now has."
            fix = _REWRITE
            if entry in refused:
                message = f"A baseline cannot accept {entry.rule} in {entry.file}: {NOT_READ}"
                fix = READ_IT
            kept.append(UNUSED_SUPPRESSION.finding(position, entry.key, message, fix, "note"))
        return [*unread, *kept]

    def _count(self, findings: Sequence[Finding]) -> Counter[_Entry]:
        return Counter(self._entry(finding) for finding in findings if finding.severity != "note")

    def _entry(self, finding: Finding) -> _Entry:
        file, key = finding.position.file, finding.key
        if os.path.isabs(key) or (MISSING_FILE.made(finding) and key):
            key = self._portable(key, only_nearby=True)
        file = file if file == COMMAND_LINE else self._portable(file)
        return _Entry(file, finding.rule, finding.severity, key)

    def _portable(self, path: str, only_nearby: bool = False) -> str:
        """A path that is the same in every checkout, and wherever the templates are kept."""
        path = os.path.abspath(path)
        for tree in self._trees:
            if (inside := path_within(tree, path)) is not None:
                return f"$templates/{inside}"
        folder = os.path.dirname(os.path.abspath(self.path))
        if only_nearby and all(os.path.isabs(short_path(path, at)) for at in (folder, os.curdir)):
            return path
        return os.path.relpath(path, folder)

    def _read(self, fix: str) -> Counter[_Entry]:
        name = printable(self.path)
        try:
            data = json.loads(read_file(self.path))
            if int(data["version"]) > VERSION:
                raise CannotRunError(f"{name} is a newer kind of baseline. Upgrade compose-env.")
            accepted: Counter[_Entry] = Counter()
            for item in data["accepted"]:
                accepted[_Entry(*(str(item[field]) for field in _Entry._fields))] += int(
                    item["count"]
                )
        except InputError as error:
            raise CannotRunError(f"{printable(error.findings[0].message)} {fix}") from None
        except ValueError, TypeError, KeyError, OverflowError, RecursionError:
            raise CannotRunError(f"{name} is not a baseline. {fix}") from None
        return accepted

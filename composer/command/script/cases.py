"""Reading a script once for each way in which its conditions can change a deploy command.

A reading follows both branches of a condition that it cannot decide, and leaves a gap where they
differ. If such a gap reaches a deploy command, the script is read again for each outcome of that
one condition. So conditions that change no deploy cost nothing.
"""

import os
from collections.abc import Hashable
from contextlib import suppress

from composer.base.record import Record
from composer.command.gaps import Gap
from composer.command.invocation import DIRECTORY_VARIABLE
from composer.command.script.branches import Jump
from composer.command.script.client_calls import FoundDeploy
from composer.command.script.files import ScriptFiles
from composer.command.script.limits import MAX_COMMANDS, MAX_STEPS_IN_ALL
from composer.command.script.state import (
    ARGUMENTS,
    EXPORTED,
    SHIFTED,
    Assumptions,
    Doubt,
    Equality,
    ScriptStart,
    Unread,
)
from composer.command.script.statements import Interpreter
from composer.command.script.values import known

# Even the reading of a short script costs some time.
_STEPS_TO_START = 2_000


class Reading(Record):
    deploys: list[FoundDeploy]
    unread: list[Unread]
    # What was not followed by the end, and the files that were read.
    blind: list[Unread]
    files: list[str]
    # The conditions that were met and not decided, and the variables that were taken as unset.
    conditions: dict[Hashable, Doubt]
    defaulted: frozenset[str]
    assumes: tuple[Doubt, ...] = ()

    def gaps(self) -> list[Gap]:
        own = [each.gap for each in self.unread if each.gap]
        return [gap for deploy in self.deploys for gap in deploy.gaps()] + own


class _TooManyCasesError(Exception):
    pass


class CaseReader:
    def __init__(self, start: ScriptStart, files: ScriptFiles) -> None:
        self._start = start
        self._files = files
        self._steps = 0.0
        # Whether the cases were too many, so that the one reading has gaps for them.
        self.gave_up = False

    def readings(self) -> list[Reading]:
        first = self._read(Assumptions())
        try:
            assumptions = Assumptions()
            if not first.deploys:
                assumptions, first = self._past_the_guards(first)
            cases = self._cases(assumptions, first)
        except _TooManyCasesError:
            self.gave_up = True
            return [first]
        return cases

    def _past_the_guards(self, bare: Reading) -> tuple[Assumptions, Reading]:
        """Run bare, the script deploys nothing. Finds the fewest variables that it insists on."""
        for lenient in (False, True):
            required, reading = frozenset[str](), self._read(Assumptions(lenient=lenient))
            while not reading.deploys and not reading.unread and reading.defaulted - required:
                required |= reading.defaulted
                reading = self._read(Assumptions(required=required, lenient=lenient))
            if not reading.deploys and not reading.unread:
                continue
            for name in sorted(required):
                other = self._read(Assumptions(required=required - {name}, lenient=lenient))
                if other.deploys or (other.unread and not reading.deploys):
                    required, reading = required - {name}, other
            return Assumptions(required=required, lenient=lenient), reading
        return Assumptions(), bare

    def _cases(self, assumptions: Assumptions, reading: Reading) -> list[Reading]:
        gaps = reading.gaps()
        choice = next((gap.choice for gap in gaps if gap.choice is not None), None)
        if choice is not None:
            return self._both(assumptions, reading, choice)
        # `case $1 in a|b) ;; *) exit;; esac` leaves few values for $1, although it sets nothing.
        for cause in dict.fromkeys(gap.cause for gap in gaps):
            tests = (key for key, doubt in reading.conditions.items() if doubt.gap.cause == cause)
            test = next((key for key in tests if isinstance(key, Equality)), None)
            cases = self._both(assumptions, reading, test) if test else [reading]
            if not any(gap.cause == cause for case in cases for gap in case.gaps()):
                return cases
        return [reading]

    def _both(self, assumptions: Assumptions, reading: Reading, key: Hashable) -> list[Reading]:
        cases = []
        for outcome in (False, True):
            narrower = assumptions._replace(outcomes={**assumptions.outcomes, key: outcome})
            again = self._read(narrower)._replace(
                assumes=(*reading.assumes, reading.conditions[key])
            )
            cases += self._cases(narrower, again)
        if (
            len({deploy.invocation.words for case in cases for deploy in case.deploys})
            > MAX_COMMANDS
        ):
            raise _TooManyCasesError
        return cases

    def _read(self, assumptions: Assumptions) -> Reading:
        if self._steps > MAX_STEPS_IN_ALL:
            raise _TooManyCasesError
        run = Interpreter(self._start, assumptions, self._files)
        shell = run.shell
        _prepare(run)
        with suppress(Jump):
            run.run_file(os.path.abspath(self._start.path), None)
        self._steps += shell.budget.steps + _STEPS_TO_START
        files, defaulted = list(run.opened), frozenset(shell.defaulted)
        # What is said of a missing file that a deploy follows is not said twice.
        said = {each.finding.position for deploy in run.deploys for each in deploy.blind}
        unread = run.unread + [x for x in run.unread_scripts if x.finding.position not in said]
        return Reading(run.deploys, unread, shell.blind, files, shell.conditions, defaulted)


def _prepare(run: Interpreter) -> None:
    shell, start, at = run.shell, run.shell.start, run.budget.position
    inherited = {"HOME": start.path_map.home}
    if directory := os.environ.get(DIRECTORY_VARIABLE):
        inherited[DIRECTORY_VARIABLE] = directory
    named = {name: text for name, text in start.supplied.items() if not name.isdigit()}
    for name, text in {**inherited, "PWD": start.folder, **named}.items():
        shell.set_text(name, text)
        shell.mark(EXPORTED + name)
    shell.set_text("0", os.path.abspath(start.path))
    numbered = {int(name): text for name, text in start.supplied.items() if name.isdigit()}
    count = max((number for number, text in numbered.items() if text), default=0)
    shell.variables[ARGUMENTS] = tuple(known(numbered.get(n + 1, ""), at) for n in range(count))
    if not numbered:
        shell.variables[SHIFTED] = ()

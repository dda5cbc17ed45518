"""Following both ways where a condition is not known, and bringing them together again."""

from collections.abc import Callable, Collection, Hashable, Iterator
from contextlib import contextmanager

from composer.base.record import Record
from composer.command.gaps import Gap
from composer.command.script.state import Doubt, Shell, Status
from composer.command.script.values import Items, blurred, hole

type Branch = Callable[[], Status]
JUMPS = ("exit", "return", "break", "continue")
_UNFOLLOWED = Gap("shell code that is not followed")


class Jump(Exception):  # noqa: N818
    def __init__(self, kind: str, status: Status = True) -> None:
        self.kind = kind
        self.status = status


class _Departure(Record):
    """A branch that has jumped while another went on. They meet where it lands."""

    jump: Jump
    variables: dict[str, Items]
    doubt: Doubt


class Branches:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.departed: list[_Departure] = []
        self._open: list[Doubt] = []
        self._subshells = 0

    def doubt(self) -> Doubt | None:
        """A condition on which it depends whether this point is passed over."""
        skipping = [each.doubt for each in self.departed if each.jump.kind != "exit"]
        return next(iter([*self._open, *skipping]), None)

    @contextmanager
    def step(self, name: Hashable) -> Iterator[None]:
        self.shell.trail.append(name)
        try:
            yield
        finally:
            self.shell.trail.pop()

    def choose(self, status: Status, then: Branch, otherwise: Branch) -> Status:
        if isinstance(status, bool):
            return then() if status else otherwise()
        shell = self.shell
        before, printed = shell.snapshot(), len(shell.output)
        ends, jumped = [], []
        self._open.append(status)
        for branch in (then, otherwise):
            shell.variables = dict(before)
            try:
                ends.append((branch(), shell.variables))
            except Jump as jump:
                jumped.append(_Departure(jump, shell.variables, status))
        self._open.pop()
        self._blur_output(printed, status)
        last = None if ends else jumped.pop()
        self.departed += jumped
        if last:
            shell.variables = last.variables
            raise last.jump
        shell.variables = ends[0][1]
        shell.merge(ends[-1][1], status)
        return ends[0][0] if ends[0][0] == ends[-1][0] else status

    def unless_guard(self, taken: Branch, other: Branch, deploys: Callable[[], int]) -> Status:
        """A guard such as `[ -f nodes.json ] || exit` stops the script here, not where it runs."""
        shell, found, mark = self.shell, deploys(), len(self.departed)
        before = shell.snapshot()
        try:
            return taken()
        except Jump as jump:
            stops = jump.kind == "exit" and not self._subshells and len(self.departed) == mark
            if not stops or deploys() > found:
                raise
        shell.variables = before
        return other()

    def landing(self, kinds: Collection[str], branch: Branch) -> Status:
        """Runs `branch`, at whose end the jumps of these kinds land."""
        shell, mark, printed = self.shell, len(self.departed), len(self.shell.output)
        passing = None
        try:
            status = branch()
        except Jump as jump:
            status, passing = jump.status, None if jump.kind in kinds else jump
        later = self.departed[mark:]
        arrivals = [each for each in later if each.jump.kind in kinds]
        self.departed[mark:] = [each for each in later if each.jump.kind not in kinds]
        if not arrivals:
            if passing:
                raise passing
            return status
        self._blur_output(printed, arrivals[0].doubt)
        if passing:
            last = arrivals.pop()
            self.departed.append(_Departure(passing, shell.variables, last.doubt))
            status, shell.variables = last.jump.status, last.variables
        for arrival in reversed(arrivals):
            shell.merge(arrival.variables, arrival.doubt)
            status = status if status == arrival.jump.status else arrival.doubt
        return status

    def apart(self, branch: Branch) -> Status:
        """Runs in another process, whose changes to the shell are lost."""
        shell = self.shell
        saved, blind = shell.snapshot(), len(shell.blind)
        self._subshells += 1
        try:
            return self.landing(JUMPS, branch)
        finally:
            self._subshells -= 1
            shell.variables = saved
            printed_blindly = shell.blind[blind:] and shell.output
            if printed_blindly:
                shell.output.append(
                    hole(shell.blind[blind].gap or _UNFOLLOWED, shell.budget.position)
                )
            del shell.blind[blind:]

    def repeat(self, doubt: Doubt, once: Branch) -> Status:
        """Runs a loop's body any number of times: until no more of what it changes is found out."""
        shell = self.shell
        with self.step(None):
            while True:
                before = shell.snapshot()
                self.choose(doubt, lambda: True, once)
                if shell.variables == before:
                    return doubt

    def _blur_output(self, start: int, doubt: Doubt) -> None:
        if len(self.shell.output) > start:
            self.shell.output[start:] = [hole(blurred(doubt.gap), doubt.position)]

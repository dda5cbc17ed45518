"""The best of several runs, since noise only ever adds time."""

import subprocess
import sys
import time
from typing import NamedTuple

RUNS = 9
# A measurement is not repeated once it has taken this long.
_ENOUGH_SECONDS = 4
# Reports the child's own peak; a direct child of the benchmark would inherit the benchmark's.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0

    def __str__(self):
        memory = f", {self.megabytes:.0f} MB" if self.megabytes else ""
        return f"{self.seconds * 1000:.0f} ms{memory}"

    def __truediv__(self, other):
        return self.seconds / other.seconds

    def growth_from(self, small):
        """In time or in memory, whichever grew more."""
        return max(self / small, self.megabytes / (small.megabytes or 1))


def process(command, runs=RUNS, *, before=None, exits=(0,), cwd=None):
    """A whole process. `before` prepares each run, and is not timed."""
    costs = []
    for _ in _while_cheap(runs):
        if before:
            before()
        words = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
        ran = subprocess.run(words, capture_output=True, text=True, check=True, cwd=cwd)
        seconds, megabytes, status = ran.stdout.split()
        if int(status) not in exits:
            raise SystemExit(f"{' '.join(map(str, command))} exited with {status}:\n{ran.stderr}")
        costs.append(Cost(float(seconds), float(megabytes)))
    return min(costs)


def call(function, runs=RUNS, *, before=None):
    """A call in this process, whose imports are done."""
    if before:
        before()
    function()
    times = []
    for _ in _while_cheap(runs):
        if before:
            before()
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Cost(min(times))


def _while_cheap(runs):
    end = time.perf_counter() + _ENOUGH_SECONDS
    for run in range(runs):
        if run and time.perf_counter() > end:
            return
        yield run

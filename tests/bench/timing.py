"""The best of several runs, since noise only ever adds time."""

import shutil
import subprocess
import sys
import time
from typing import NamedTuple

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


def process(command, runs, *, empty=None, exits=(0,), cwd=None):
    """A whole process. `empty` is a folder to remove before each run."""
    costs = []
    for _ in range(runs):
        if empty:
            shutil.rmtree(empty, ignore_errors=True)
        words = [sys.executable, "-S", "-c", _MEASURE, *map(str, command)]
        ran = subprocess.run(words, capture_output=True, text=True, check=True, cwd=cwd)
        seconds, megabytes, status = ran.stdout.split()
        if int(status) not in exits:
            raise SystemExit(f"{' '.join(map(str, command))} exited with {status}:\n{ran.stderr}")
        costs.append(Cost(float(seconds), float(megabytes)))
    return min(costs)


def call(function, runs):
    """A call in this process, whose imports are done."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return Cost(min(times))

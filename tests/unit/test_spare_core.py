"""In a process of its own, as the tests' workers have threads."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(("work", "result"), [("['a'] * 99999", 99999), ("1 / 0", 0)])
def test_the_result_comes_whole_or_is_empty(work, result):
    program = f"from composer.base.spare_core import start; print(len(start(lambda: {work})()))"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == (f"{result}\n", "")

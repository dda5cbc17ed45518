"""Runs compose-env as a process of its own."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "composer"]


def run(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", **options}
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)

"""Runs compose-env as a process of its own, or in this one."""

import subprocess
import sys
from importlib.metadata import version

from click.testing import CliRunner

from composer.cli.main import main

COMMAND = [sys.executable, "-m", "composer"]


def run(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", **options}
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def invoke(*arguments):
    # Python 3.9 gets click 8.1, which mixes the two streams unless told otherwise.
    options = {"mix_stderr": False} if version("click").startswith("8.1.") else {}
    return CliRunner(**options).invoke(main, arguments, catch_exceptions=False)

"""Runs compose-env as a process of its own, or in this one."""

import subprocess
import sys

from click.testing import CliRunner

from composer.cli.main import main

COMMAND = [sys.executable, "-m", "composer"]


def run(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", **options}
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def invoke(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)

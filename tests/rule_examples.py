"""Turns a rule's example into its wrong and its right version."""

import re
import shlex
import textwrap
from typing import NamedTuple

FILE_HEADING = re.compile(r"# ([\w./-]*\.\w+)")


class Version(NamedTuple):
    arguments: list
    files: dict


def diff_lines(example):
    """Each line starts with its mark and a space."""
    lines = example.strip("\n").rstrip().split("\n")
    margin = next(line.index("$ ") for line in lines if "$ " in line) - 2
    return [line[margin:] for line in lines]


def version(example, mark):
    """`mark` is - for the wrong version, and + for the right one."""
    command, *lines = (line[2:] for line in diff_lines(example) if line[:1] in ("", " ", mark))
    while command.endswith("\\"):
        command = command[:-1] + lines.pop(0)
    files = {}
    for line in lines:
        if heading := FILE_HEADING.fullmatch(line):
            content = files[heading[1]] = []
        else:
            content.append(line + "\n")
    prompt, program, *arguments = shlex.split(command)
    assert (prompt, program) == ("$", "compose-env")
    return Version(arguments, {name: textwrap.dedent("".join(x)) for name, x in files.items()})

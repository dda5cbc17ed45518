"""The script reader against real bash, on scripts that the tests themselves write."""

import itertools
import os
import subprocess

import pytest

from composer.base.errors import InputError
from composer.base.findings import errors_in
from composer.command.gaps import HOLE, UNKNOWN_ARGUMENT
from composer.command.model import PathMap
from composer.command.script.cases import CaseReader
from composer.command.script.continuation import BROKEN_CONTINUATION
from composer.command.script.files import ScriptFiles
from composer.command.script.reader import read_script
from composer.command.script.source import INVALID_SCRIPT
from composer.command.script.state import ScriptStart
from tests.tools.random_scripts import FILES, PROGRAMS, random_script, surroundings
from tests.unit.script_cases import CASES, expected_files, write_case

RECORDER = '#!/bin/sh\n{ printf "%s\\t" "$PWD" "$@"; echo; } >> "$RECORD"\n'


@pytest.mark.parametrize("name", CASES)
def test_bash_agrees(name, tmp_path):
    write_case(tmp_path, CASES[name][0])
    recorder = tmp_path / "lib" / "openstack"
    recorder.write_text(RECORDER)
    recorder.chmod(0o755)
    variables = {
        "PATH": f"{recorder.parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path / "home"),
        "RECORD": str(tmp_path / "record"),
    }
    subprocess.run(["bash", tmp_path / "deploy.sh"], cwd=tmp_path, env=variables, check=True)
    passed = []
    for line in (tmp_path / "record").read_text(encoding="utf-8").splitlines():
        folder, *words = line.split("\t")
        files = [word[2:] or after for word, after in itertools.pairwise(words) if word[:2] == "-e"]
        passed.append([os.path.relpath(os.path.join(folder, file), tmp_path) for file in files])
    assert passed == expected_files(name)


SCRIPTS = int(os.environ.get("COMPOSE_ENV_RANDOM_SCRIPTS", "400"))
RUNS_OF_EACH = 3


def says_so():
    try:
        commands = read_script("deploy.sh").commands
    except InputError as error:
        return "runs no openstack" not in error.findings[0].message
    findings = errors_in(finding for command in commands for finding in command.findings)
    rules = UNKNOWN_ARGUMENT, INVALID_SCRIPT, BROKEN_CONTINUATION
    return any(rule.made(finding) for rule in rules for finding in findings)


def read_commands(folder):
    start = ScriptStart("deploy.sh", str(folder), PathMap(), {}, {})
    readings = CaseReader(start, ScriptFiles()).readings()
    calls = (deploy.invocation for reading in readings for deploy in reading.deploys)
    return {
        (call.folder.text, *call.action.split(), *(x.text for x in call.words)) for call in calls
    }


def run_commands(folder, outside):
    record = folder / "bin" / "record"
    record.write_text("")
    variables = {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "BASH_ENV": str(folder / "bin" / "functions"),
        "HOME": os.environ["HOME"],
        "RECORD": str(record),
        **outside,
    }
    script = ["bash", folder / "deploy.sh"]
    subprocess.run(script, env=variables, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    return {tuple(call.split("\0")[:-1]) for call in record.read_text().split("\1")[:-1]}


def test_the_reader_finds_what_bash_passes_or_says_that_it_cannot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    functions = "".join(f"{name}() {{ {body}; }}\n" for name, body in PROGRAMS.items())
    stand_ins = {"bin/functions": functions, "bin/openstack": f"#!/bin/sh\n{PROGRAMS['openstack']}"}
    for name, text in {**FILES, **stand_ins}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "bin" / "openstack").chmod(0o755)
    certain, compared, missed = 0, 0, []
    for seed in range(SCRIPTS):
        script = random_script(seed)
        (tmp_path / "deploy.sh").write_text(script)
        (tmp_path / "made.sh").unlink(missing_ok=True)
        if says_so():
            continue
        certain += 1
        read = read_commands(tmp_path)
        for outside in map(surroundings, range(seed, seed + RUNS_OF_EACH)):
            passed = run_commands(tmp_path, outside)
            compared += len(passed)
            # The folder may stay unknown where no path depends on it.
            if unread := {call for call in passed - read if (HOLE, *call[1:]) not in read}:
                missed.append(f"{seed}: {outside}\n{script}bash: {unread}\nread: {read}\n")
                break
    assert not missed, "\n".join(sorted(missed, key=len))
    # A reader that gave up on everything would pass the above.
    assert certain > SCRIPTS * 0.6
    assert compared > certain * RUNS_OF_EACH * 0.9
    print(f"{certain} of {SCRIPTS} scripts read with certainty, {compared} commands compared")

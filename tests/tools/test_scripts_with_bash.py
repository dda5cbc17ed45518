"""Bash passes the files that the script reader's tests expect."""

import os
import subprocess

import pytest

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
        files = [word[2:] or after for word, after in zip(words, words[1:]) if word[:2] == "-e"]
        passed.append([os.path.relpath(os.path.join(folder, file), tmp_path) for file in files])
    assert passed == expected_files(name)

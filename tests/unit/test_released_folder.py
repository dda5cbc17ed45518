"""A spec of the first release, and the folder that it wrote from it, go on working."""

import json
import shutil
from pathlib import Path

import pytest

import composer
from composer.base.folder import MANIFEST
from tests.unit.process import invoke


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("released_folder"), tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")


def values_deployed():
    script = ("--release", "train", "--script", "written/deploy.sh")
    names = ("ComputeCount", "CloudDomain", "TimeZone", "ComputeParameters")
    return [invoke("explain", name, *script).stdout.splitlines()[0] for name in names]


EXPECTED = [
    "ComputeCount: 3",
    'CloudDomain: "example.org"',
    'TimeZone: "Europe/Paris"',
    'ComputeParameters: {"NovaReservedHostMemory": 8192}',
]


def test_the_folder_is_read_whole():
    findings = composer.check(script="written/deploy.sh", release="train")
    assert [each for each in findings if each.severity == "error"] == []
    assert values_deployed() == EXPECTED


def test_the_spec_is_composed_again_into_the_folder():
    assert json.loads(Path("written", MANIFEST).read_text())["version"] == 1
    assert invoke("spec.yaml", "-o", "written").exit_code == 0
    assert json.loads(Path("written", MANIFEST).read_text())["version"] == 2
    assert values_deployed() == EXPECTED


def test_a_copy_that_is_no_longer_needed_is_removed():
    assert invoke("spec.yaml", "--set", "environments=[]", "-o", "written").exit_code == 0
    assert not Path("written/site/env.yaml").exists()


def test_a_file_that_was_edited_since_is_kept():
    Path("written/env.yaml").write_text("# mine\n")
    assert invoke("spec.yaml", "-o", "written").exit_code == 2
    assert Path("written/env.yaml").read_text() == "# mine\n"

"""Faults from public reports: each is found or marked, and the same site without it is clean."""

from pathlib import Path

import pytest
import yaml

import composer
from composer.templates.releases import INSTALLED_TREE
from tests.unit.deployments import brief, said
from tests.unit.reported_cases import ROOT, change, write_twin

CASES = sorted(ROOT.glob("*/*.yaml"))
SAID = Path(__file__).with_name("reported_messages.yaml")


def findings_of(case, *, notes=False):
    arguments = case["args"].replace("$THT", INSTALLED_TREE).split()
    found = composer.check(arguments, release=case["release"], path_map={"/home/stack": "."})
    return [finding for finding in found if notes or finding.severity != "note"]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_twin_is_clean_and_the_fault_is_named(path, tmp_path, monkeypatch):
    case = write_twin(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    assert findings_of(case) == []
    change(tmp_path, case["fault"])
    findings = findings_of(case, notes=case.get("severity") == "note")
    texts = [f"{f.key} {f.message} {f.fix} {Path(f.position.file).name}" for f in findings]
    is_named = any(str(case["key"]).lower() in text.lower() for text in texts)
    assert is_named == ("missed" not in case), findings


@pytest.mark.parametrize(("name", "expected"), yaml.safe_load(SAID.read_text()).items())
def test_what_is_said(name, expected, tmp_path, monkeypatch):
    case = write_twin(next(path for path in CASES if path.stem == name), tmp_path)
    monkeypatch.chdir(tmp_path)
    change(tmp_path, case["fault"])
    findings = findings_of(case)
    assert [" ".join([*each, text]) for each, text in zip(brief(findings), said(findings))] == [
        expected
    ]

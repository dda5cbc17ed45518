"""Faults from public reports: each is found in `bad/`, and its sound twin in `good/` is clean."""

from pathlib import Path

import pytest
import yaml

import composer

CASES = sorted((Path(__file__).parents[1] / "cases" / "reports").iterdir())


def findings_of(case, side, monkeypatch):
    described = yaml.safe_load((case / "case.yaml").read_text())
    arguments = [word for word in described["args"] if word not in ("--map", "/home/stack=.")]
    monkeypatch.chdir(case / side)
    found = composer.check(arguments, release=described["release"], path_map={"/home/stack": "."})
    return described["key"], [finding for finding in found if finding.severity != "note"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_fault_is_named(case, monkeypatch):
    key, findings = findings_of(case, "bad", monkeypatch)
    assert [f for f in findings if key in f"{f.key} {f.message} {f.fix}"], findings


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_sound_twin_is_clean(case, monkeypatch):
    assert findings_of(case, "good", monkeypatch)[1] == []

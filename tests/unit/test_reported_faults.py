"""Faults from public reports: each is found in `bad/`, and its sound twin in `good/` is clean.

The cases are model-labelled, and every key in them is made up.
"""

from pathlib import Path

import pytest
import yaml

import composer

CASES = sorted(path.parent for path in (Path(__file__).parents[1] / "cases").glob("*/*/case.yaml"))


def findings_of(case, side, monkeypatch):
    described = yaml.safe_load((case / "case.yaml").read_text())
    arguments = [word for word in described["args"] if word not in ("--map", "/home/stack=.")]
    monkeypatch.chdir(case / side)
    found = composer.check(arguments, release=described["release"], path_map={"/home/stack": "."})
    return str(described["key"]), [finding for finding in found if finding.severity != "note"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_fault_is_named(case, monkeypatch):
    key, findings = findings_of(case, "bad", monkeypatch)
    texts = [f"{f.key} {f.message} {f.fix} {Path(f.position.file).name}" for f in findings]
    assert [text for text in texts if key.lower() in text.lower()], findings


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_sound_twin_is_clean(case, monkeypatch):
    assert findings_of(case, "good", monkeypatch)[1] == []

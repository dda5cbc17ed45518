"""Faults from public reports: each is found, and the same site without it is clean.

A case starts from a folder of `cases/sites`. Its `sound` changes make the twin, and its `fault` is
then made in that. A change is a file's whole text, or a list of replacements in it.
A case with `severity: note` does no harm as it stands, so a note may name its key.
The cases are model-labelled, and every key in them is made up.
"""

import shutil
from pathlib import Path

import pytest
import yaml

import composer
from composer.templates.releases import INSTALLED_TREE

ROOT = Path(__file__).parents[1] / "cases"
CASES = sorted(ROOT.glob("*/*.yaml"))


def change(folder, changes):
    for name, edits in changes.items():
        path = folder / name
        text = edits if isinstance(edits, str) else path.read_text()
        for edit in () if isinstance(edits, str) else edits:
            assert text.count(edit["old"]) == 1, edit
            text = text.replace(edit["old"], edit["new"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def findings_of(case, *, notes=False):
    arguments = case["args"].replace("$THT", INSTALLED_TREE).split()
    found = composer.check(arguments, release=case["release"], path_map={"/home/stack": "."})
    return [finding for finding in found if notes or finding.severity != "note"]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_twin_is_clean_and_the_fault_is_named(path, tmp_path, monkeypatch):
    case = yaml.safe_load(path.read_text())
    shutil.copytree(ROOT / "sites" / case["site"], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    change(tmp_path, case.get("sound", {}))
    assert findings_of(case) == []
    change(tmp_path, case["fault"])
    findings = findings_of(case, notes=case.get("severity") == "note")
    texts = [f"{f.key} {f.message} {f.fix} {Path(f.position.file).name}" for f in findings]
    assert [text for text in texts if str(case["key"]).lower() in text.lower()], findings

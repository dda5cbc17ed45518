"""Writes out the sites of the faults in tests/cases.

A case starts from a folder of `cases/sites`. Its `sound` changes make the twin, and its `fault` is
then made in that. A change is a file's whole text, or a list of replacements in it.
A case with `severity: note` does no harm as it stands, so a note may name its key.
A case with `missed` is one that no rule finds, and says why.
The cases are model-labelled, and every key in them is made up.
"""

import shutil
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1] / "cases"


def write_twin(path, folder):
    """Writes the site without its fault, and returns the case."""
    case = yaml.safe_load(path.read_text())
    shutil.copytree(ROOT / "sites" / case["site"], folder, dirs_exist_ok=True)
    change(folder, case.get("sound", {}))
    return case


def change(folder, changes):
    for name, edits in changes.items():
        path = folder / name
        text = edits if isinstance(edits, str) else path.read_text()
        for edit in () if isinstance(edits, str) else edits:
            assert text.count(edit["old"]) == 1, edit
            text = text.replace(edit["old"], edit["new"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

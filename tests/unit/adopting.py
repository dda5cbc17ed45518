"""What the tests of explain, diff, import and upgrade share."""

import shlex
from pathlib import Path

import pytest

from composer.templates.releases import INSTALLED_TREE
from tests.unit.deployments import write
from tests.unit.process import invoke

STOCK = f"{INSTALLED_TREE}/environments"
SECRET = "hunter2-do-not-show"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    return write(Path.cwd(), name, text)


def environments(*texts):
    """Saves them as 1.yaml, 2.yaml and so on, and gives the flags. A path is passed as it is."""
    flags = []
    for number, text in enumerate(texts, 1):
        is_path = text.startswith("/")
        flags += ["-e", text if is_path else save(f"{number}.yaml", text).name]
    return flags


def run(line, *more):
    return invoke(*shlex.split(line), *more)

"""The reports and the CI examples, given to the programs that read them."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from junitparser import JUnitXml
from sarif_pydantic import Sarif

from tests import undercloud

ROOT = Path(__file__).parents[2]
CI = ROOT / "examples" / "ci"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PYTHON = PROJECT["requires-python"].removeprefix(">=")
CHECK = "compose-env check --release train --script deploy.sh --map /home/stack=."


def run(command, **variables):
    node = undercloud.environment_of(Path(__file__).with_name("ci_node.txt"))
    path = f"{node / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    variables = {**os.environ, "PATH": path, **variables}
    return subprocess.run(command, shell=True, env=variables, capture_output=True, text=True)


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples" / "site", tmp_path / "site"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, to install from."""
    folder = tmp_path_factory.mktemp("repository") / "compose-env"
    unwanted = shutil.ignore_patterns(
        ".git", ".tox", ".venv", ".*_cache", "build", "*.egg-info", "*.pyc"
    )
    shutil.copytree(ROOT, folder, ignore=unwanted)
    commit = "git -c user.name=test -c user.email=test@example.org commit -qm test"
    done = run(f"cd '{folder}' && git init -q && git add . && {commit}")
    assert done.returncode == 0, done.stderr
    return folder


def make_a_mistake():
    shutil.copy("templates/mistake.yaml", "templates/site.yaml")


def assert_gates(command, **variables):
    clean = run(command, **variables)
    assert clean.returncode == 0, clean.stdout + clean.stderr
    make_a_mistake()
    faulty = run(command, **variables)
    assert faulty.returncode == 1
    assert "NtpServr" in faulty.stdout
    return faulty.stdout


def test_a_junit_parser_reads_the_report():
    make_a_mistake()
    (suite,) = JUnitXml.fromstring(run(f"{CHECK} --format junit").stdout.encode())
    failed = [(case.classname, case.result[0].type) for case in suite if not case.is_passed]
    assert failed == [("templates/site.yaml", "unknown-parameter")]


def test_a_sarif_parser_reads_the_report():
    make_a_mistake()
    (log,) = Sarif.model_validate_json(run(f"{CHECK} --format sarif").stdout).runs
    (error,) = (result for result in log.results if result.level.value == "error")
    place = error.locations[0].physical_location
    assert log.tool.driver.rules[error.rule_index].id == "unknown-parameter"
    assert (place.artifact_location.uri, place.region.start_line) == ("templates/site.yaml", 3)


def test_the_tox_gate(repository):
    shutil.copy(CI / "tox.ini", ".")
    assert_gates("tox -e overcloud", COMPOSE_ENV=str(repository))


def test_the_pre_commit_hook(repository, tmp_path):
    config = yaml.safe_load((CI / "pre-commit-config.yaml").read_text())
    (entry,) = config["repos"]
    commit = run(f"git -C '{repository}' rev-parse HEAD").stdout.strip()
    entry.update(repo=str(repository), rev=entry["rev"].replace("COMMIT", commit))
    Path(".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    assert_gates("git init -q && git add . && pre-commit run", PRE_COMMIT_HOME=str(tmp_path / "pc"))


def test_the_github_workflow():
    workflow = CI / "github-workflow.yaml"
    valid = run(f"check-jsonschema --builtin-schema vendor.github-workflows '{workflow}'")
    assert valid.returncode == 0, valid.stdout
    _, python, _, step = yaml.safe_load(workflow.read_text())["jobs"]["check"]["steps"]
    assert python["with"]["python-version"] == PYTHON
    assert "::error file=templates/site.yaml,line=3,col=3," in assert_gates(step["run"])


def test_the_zuul_job():
    shutil.copy(CI / "zuul.yaml", ".")
    valid = run("zuulcilint zuul.yaml")
    assert valid.returncode == 0, valid.stdout + valid.stderr
    variables = yaml.safe_load(Path("zuul.yaml").read_text())[0]["job"]["vars"]
    assert variables["python_version"] == PYTHON
    assert variables["tox_envlist"] in run(f"tox list -c '{CI / 'tox.ini'}'").stdout.split()

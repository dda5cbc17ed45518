"""The package as users get it: installed elsewhere, with no checkout and no tree."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import yaml

import composer

CHECKOUT = Path(__file__).resolve().parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree's files, committed to a repository of their own."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT).splitlines():
        if (CHECKOUT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qmt", cwd=copy)
    return copy


def wheel(repository):
    dist = repository.parent / "dist"
    run(sys.executable, "-m", "build", "--outdir", dist, repository)
    return next(dist.glob("*.whl"))


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_main_job_runs_from_an_installed_package(source, repository, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, with_pip=True)
    run(home / "bin/pip", "install", "-q", source(repository), cwd=tmp_path)
    shutil.rmtree(repository)
    cache = tmp_path / "cache"
    options = {"cwd": tmp_path, "env": {**os.environ, "XDG_CACHE_HOME": str(cache)}}

    environment = yaml.safe_load(run(home / "bin/compose-env", "multinode-k8s", **options))
    run(home / "bin/compose-env", "multinode-k8s", "-o", "out", **options)

    master = Path(environment["resource_registry"]["OS::TripleO::Services::Kubernetes::Master"])
    assert master.is_file()
    assert home in master.parents
    composer.compose("multinode-k8s").write(tmp_path / "from the checkout")
    assert contents(tmp_path / "out") == contents(tmp_path / "from the checkout")
    assert not cache.exists(), "composing downloaded or cached something"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

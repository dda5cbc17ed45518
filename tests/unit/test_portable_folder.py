import errno
import os
import subprocess

import pytest
import yaml

from composer.base.errors import CannotRunError
from composer.base.folder import File, write_folder
from tests.unit.deployments import write
from tests.unit.specs import SERVICES, TREE, composed

HOOK = """
    heat_template_version: rocky
    resources:
      a: {type: OS::Heat::SoftwareConfig, properties: {config: {get_file: ../scripts/run.sh}}}
"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_text() for p in files if p.name[0] != "."}


def test_the_folder_holds_all_that_the_deploy_needs_but_secrets(tmp_path):
    site = tmp_path / "my site"
    write(site, "hooks/boot.yaml", HOOK)
    write(site, "scripts/run.sh", "true")
    write(site, "zone.yaml", "parameter_defaults: {TimeZone: UTC}")
    secrets = write(
        site, "secrets.yaml", "parameter_defaults: {SnmpdReadonlyUserPassword: hunter2}"
    )
    spec = """
        extends: k8s
        release: train
        environments: [zone.yaml, secrets.yaml]
        roles: {Gpu: {from: Compute}}
        registry: {OS::TripleO::NodeUserData: hooks/boot.yaml}
    """
    out = tmp_path / "out"
    composed(site, spec).write(str(out))

    registry = yaml.safe_load((out / "env.yaml").read_text())["resource_registry"]
    assert registry["OS::TripleO::NodeUserData"] == "site/hooks/boot.yaml"
    assert registry[SERVICES + "Kubernetes::Master"] == "services/kubernetes-master.yaml"
    assert {"site/scripts/run.sh", "services/firewall-rules.yaml"} <= contents(out).keys()
    assert "hunter2" not in "".join(contents(out).values())

    write(tmp_path, "bin/openstack", '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"').chmod(0o755)
    path = f"{tmp_path / 'bin'}:{os.environ['PATH']}"
    ran = subprocess.check_output([out / "deploy.sh", "--dry-run"], env={"PATH": path}, text=True)
    assert ran.splitlines() == [
        *(str(out), "overcloud", "deploy", "--templates", TREE, "-r", "roles_data.yaml"),
        *("-e", "site/zone.yaml", "-e", str(secrets), "-e", "env.yaml", "--dry-run"),
    ]


def test_an_environment_that_holds_a_secret_is_for_its_owner_alone(tmp_path):
    spec = "{extends: k8s, release: train, parameters: {SnmpdReadonlyUserPassword: x}}"
    composed(tmp_path, spec).write(str(tmp_path / "out"))
    assert (tmp_path / "out/env.yaml").stat().st_mode & 0o777 == 0o600


def test_a_second_run_replaces_and_removes_only_its_own_files(tmp_path):
    write_folder(str(tmp_path), {name: File(b"1") for name in ("a", "old", "edited")})
    write(tmp_path, "edited", "mine")
    write(tmp_path, "notes", "mine")
    write_folder(str(tmp_path), {"a": File(b"2"), "sub/b": File(b"2")})
    assert contents(tmp_path) == {"a": "2", "sub/b": "2", "edited": "mine", "notes": "mine"}


@pytest.mark.parametrize("name", ["a", "b"])
def test_an_edited_or_foreign_file_stops_everything(tmp_path, name):
    write_folder(str(tmp_path), {"a": File(b"1"), "c": File(b"1")})
    write(tmp_path, name, "mine")
    before = contents(tmp_path)
    with pytest.raises(CannotRunError) as refused:
        write_folder(str(tmp_path), {name: File(b"2") for name in "abc"})
    assert str(refused.value) == (
        f"{tmp_path} holds {name}, which compose-env did not write or which changed since. "
        "Nothing was written. Move them away, or name another folder."
    )
    assert contents(tmp_path) == before


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "out").mkdir()
    (tmp_path / "out/sub").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(CannotRunError):
        write_folder(str(tmp_path / "out"), {"sub/a": File(b"1")})
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("failing", range(6))
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing, error):
    write_folder(str(tmp_path), {"a": File(b"1"), "b": File(b"1")})
    listing, rename, calls = sorted(os.listdir(tmp_path)), os.rename, iter(range(100))

    def flaky(source, destination):
        if next(calls) == failing:
            raise error
        rename(source, destination)

    monkeypatch.setattr(os, "rename", flaky)
    with pytest.raises((CannotRunError, KeyboardInterrupt)):
        write_folder(str(tmp_path), {"a": File(b"2"), "c": File(b"2")})
    assert contents(tmp_path) == {"a": "1", "b": "1"}
    assert sorted(os.listdir(tmp_path)) == listing

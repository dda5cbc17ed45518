import errno
import os
import random
import subprocess

import pytest
import yaml

import composer
from composer.base.errors import CannotRunError
from composer.base.folder import File, write_folder
from tests.planted import CARRIERS, made_up_secret
from tests.unit.deployments import write
from tests.unit.specs import SERVICES, TREE, composed, folder_of

HOOK = """
    heat_template_version: rocky
    resources:
      a: {type: OS::Heat::SoftwareConfig, properties: {config: {get_file: ../scripts/run.sh}}}
"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_text() for p in files if p.name[0] != "."}


def arguments_of(folder, scratch, *more):
    """The working folder and the arguments with which its deploy.sh runs the client."""
    write(scratch, "bin/openstack", '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"').chmod(0o755)
    env = {"PATH": f"{scratch / 'bin'}:{os.environ['PATH']}"}
    return subprocess.check_output([folder / "deploy.sh", *more], env=env, text=True).splitlines()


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

    assert arguments_of(out, tmp_path, "--dry-run") == [
        *(str(out), "overcloud", "deploy", "--templates", TREE, "-r", "roles_data.yaml"),
        *("-e", "site/zone.yaml", "-e", str(secrets), "-e", "env.yaml", "--dry-run"),
    ]


def modes(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.stat().st_mode & 0o777 for path in files}


def assert_safe_to_commit(folder, secret):
    holders = {name for name in modes(folder) if secret in (folder / name).read_text()}
    assert {modes(folder)[name] for name in holders} == {0o600}
    assert holders <= set((folder / ".gitignore").read_text().splitlines())
    return holders


PLACES = {
    "parameters": lambda data: {"parameters": {"ExtraConfig": data}},
    "role": lambda data: {
        "roles": {"Compute": {"parameters": {"ExtraSysctlSettings": {"a.b": {"value": data}}}}}
    },
    "vars": lambda data: {"kubernetes": {"vars": {"kubelet_config_extra_args": data}}},
    "role_vars": lambda data: {
        "kubernetes": {"role_vars": {"Compute": {"kubelet_config_extra_args": data}}}
    },
    "baremetal": lambda data: {
        "roles": {"Compute": {"baremetal": {"config_drive": {"cloud_config": data}}}}
    },
    "openshift": lambda data: {
        "extends": "openshift-gluster",
        "openshift": {"vars": {"site_settings": data}},
    },
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("place", PLACES)
def test_a_secret_in_the_spec_reaches_only_private_ignored_files(tmp_path, place, seed):
    chance = random.Random(f"{place}{seed}")
    secret = made_up_secret(chance)
    carried = [carrier(secret) for carrier in CARRIERS]
    if place == "openshift":
        # It refuses a key that is named as a password, and so writes nothing.
        carried = [data for data in carried if "passw" not in str(data).lower()]
    spec = {"extends": "k8s", **PLACES[place](chance.choice(carried))}
    composed(tmp_path, yaml.safe_dump(spec)).write(str(tmp_path / "out"))
    assert assert_safe_to_commit(tmp_path / "out", secret)


def test_only_the_parameters_with_a_secret_leave_the_environment(tmp_path):
    spec = """
        description: The admin's password is FAKE42xx
        extends: k8s-ha
        parameters: {SnmpdReadonlyUserPassword: FAKE42xx, TimeZone: Europe/Paris}
    """
    out = tmp_path / "out"
    composed(tmp_path, spec).write(str(out))
    assert assert_safe_to_commit(out, "FAKE42xx") == {"env-secrets.yaml", "ci/env-secrets.yaml"}
    private = yaml.safe_load((out / "env-secrets.yaml").read_text())
    assert private == {"parameter_defaults": {"SnmpdReadonlyUserPassword": "FAKE42xx"}}
    assert "  -e env.yaml \\\n  -e env-secrets.yaml \\\n" in (out / "deploy.sh").read_text()


@pytest.mark.parametrize("name", ["k8s-external-lb", "openshift-ha"])
def test_a_builtin_spec_has_no_private_file(name):
    assert [path for path, file in composer.compose(name).files().items() if file.is_private] == []


def test_the_users_own_gitignore_must_name_the_secrets(tmp_path):
    write(tmp_path, ".gitignore", "*.pyc")
    composed(tmp_path, "extends: k8s").write(str(tmp_path))
    spec = "{extends: multinode-k8s, parameters: {SnmpdReadonlyUserPassword: FAKE42xx}}"
    with pytest.raises(CannotRunError) as refused:
        composed(tmp_path, spec).write(str(tmp_path))
    assert str(refused.value) == (
        f"{tmp_path}/.gitignore is your own, and would let git take secrets from the spec. Nothing "
        "was written. Add a line for each of env-secrets.yaml and .compose-env.private.json, or "
        "name another folder."
    )
    write(tmp_path, ".gitignore", "/env-secrets.yaml\n.compose-env.private.json")
    assert "env-secrets.yaml" in composed(tmp_path, spec).write(str(tmp_path))


@pytest.mark.parametrize(
    "target",
    ["-----BEGIN PRIVATE KEY-----\nFAKE42xx\n", "#!/bin/sh\necho root:FAKE42xx | chpasswd\n"],
)
def test_a_template_stays_behind_with_the_secret_that_it_reads(tmp_path, target):
    hook = write(tmp_path, "hooks/boot.yaml", HOOK)
    write(tmp_path, "scripts/run.sh", target)
    spec = "{extends: k8s, release: train, registry: {OS::TripleO::NodeUserData: hooks/boot.yaml}}"
    files = folder_of(tmp_path, spec)
    assert "FAKE42xx" not in "".join(files.values())
    assert f"  OS::TripleO::NodeUserData: {hook}\n" in files["env.yaml"]
    assert f"#   {hook}\n" in files["env.yaml"]


def test_inputs_in_the_folder_are_used_where_they_lie(tmp_path):
    site = write(
        tmp_path,
        "site/env.yaml",
        "resource_registry: {OS::TripleO::NodeUserData: ../hooks/boot.yaml}",
    )
    write(tmp_path, "hooks/boot.yaml", HOOK).chmod(0o600)
    write(tmp_path, "scripts/run.sh", "true")
    spec = "{extends: overcloud-minimal, release: train, environments: [site/env.yaml]}"
    before = modes(tmp_path)
    for more in ("", "\nparameter_defaults: {AdminPassword: FAKE42xx}"):
        site.write_text(site.read_text() + more)
        composed(tmp_path, spec).write(str(tmp_path))
        assert before.items() <= modes(tmp_path).items()
        assert "  -e site/env.yaml \\\n" in (tmp_path / "deploy.sh").read_text()


def test_a_copy_is_no_more_readable_than_its_original(tmp_path):
    write(tmp_path, "zone.yaml", "parameter_defaults: {TimeZone: UTC}").chmod(0o600)
    composed(tmp_path, "{extends: k8s, environments: [zone.yaml]}").write(str(tmp_path / "out"))
    assert modes(tmp_path / "out")["site/zone.yaml"] == 0o600


def test_a_moved_folder_tells_ansible_where_its_layouts_are(tmp_path):
    spec = "{extends: k8s, networks: {InternalApi: {vlan: 20, cidr: 172.16.2.0/24}}}"
    first, moved = tmp_path / "out", tmp_path / "it's moved"
    composed(tmp_path, spec).write(str(first))
    assert arguments_of(first, tmp_path)[-2:] == ["-e", "env.yaml"]
    first.rename(moved)
    assert arguments_of(moved, tmp_path)[-4:] == ["-e", "env.yaml", "-e", "nics/moved.yaml"]
    layouts = yaml.safe_load((moved / "nics/moved.yaml").read_text())["parameter_defaults"]
    assert layouts["ComputeNetworkConfigTemplate"] == str(moved / "nics/compute.j2")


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

"""run_kubespray.py over several deploys, with a script in place of ansible-playbook."""

import json
import os
import runpy
import shutil
import stat
import sys
from types import SimpleNamespace

import pytest
import yaml

from composer.base.resources import shipped

GROUPS = {"masters": "masters", "workers": "workers", "etcd": "etcd", "cluster": "cluster"}
PROGRAM = """#!/bin/sh
echo "$*" >> ../calls
mkdir -p ../run/inventory/artifacts
echo credentials > ../run/inventory/artifacts/admin.conf
"""


class Undercloud:
    def __init__(self, root):
        self.root, self.folder = root, root / "run"
        for name in ("run", "source/playbooks", "home"):
            (root / name).mkdir(parents=True)
        for name in ("cluster", "upgrade-cluster", "remove-node", "playbooks/facts"):
            (root / f"source/{name}.yml").touch()
        (root / "program").write_text(PROGRAM)
        (root / "program").chmod(0o700)
        shutil.copy(shipped("environments", "services", "run_kubespray.py"), self.folder)

    def deploy(self, masters=("m1",), workers=("w1",), limit=None, **settings):
        groups = {"kubernetes_master": masters, "kubernetes_worker": workers, "Gpu": workers[1:]}
        hosts = {name: {"ctlplane_ip": "192.0.2.1"} for name in (*masters, *workers)}
        overcloud = {"hosts": hosts, "groups": groups, "key": None, "limit": limit, "stack": "lab"}
        usual = {
            **{name: {} for name in ("vars", "role_vars", "secrets", "vault")},
            "version": "v2.31.0",
            "groups": GROUPS,
            "first_master": "",
            "network": "ctlplane",
            "source": str(self.root / "source"),
            "program": str(self.root / "program"),
            "owner": "stack",
        }
        (self.folder / "overcloud.json").write_text(json.dumps(overcloud))
        (self.folder / "settings.json").write_text(json.dumps({**usual, **settings}))
        return self.run()

    def run(self, *arguments):
        """What each call of ansible-playbook was given after its inventory."""
        calls = self.root / "calls"
        calls.write_text("")
        runpy.run_path(str(self.folder / "run_kubespray.py"))["main"](list(arguments))
        return [line.partition("hosts.yml ")[2] for line in calls.read_text().splitlines()]

    def read(self, name):
        return (self.folder / "inventory" / name).read_text()


@pytest.fixture
def undercloud(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(os, "umask", lambda mask: 0o022)
    return Undercloud(tmp_path)


def test_a_later_deploy_adds_hosts_behind_those_that_founded_the_cluster(undercloud):
    undercloud.deploy(masters=["m2"])
    calls = undercloud.deploy(masters=["m0", "m1", "m2"], workers=["w0", "w1"], first_master="m1")
    assert calls == ["cluster.yml"]
    assert undercloud.read("groups.ini").split()[:11] == [
        *("[masters]", "m2", "m1", "m0"),
        *("[workers]", "w1", "w0"),
        *("[etcd]", "m2", "m1", "m0"),
    ]


def test_a_master_that_has_joined_can_take_the_lead(undercloud):
    undercloud.deploy(masters=["m0", "m1", "m2"])
    undercloud.deploy(masters=["m0", "m1", "m2"], first_master="m2")
    assert undercloud.read("groups.ini").startswith("[masters]\nm2\nm0\nm1\n")


def test_a_deploy_does_not_change_what_would_break_the_cluster(undercloud):
    undercloud.deploy(vars={"kube_network_plugin": "calico"})
    with pytest.raises(SystemExit, match="kube_network_plugin has changed, which would break"):
        undercloud.deploy(vars={"kube_network_plugin": "cilium"})
    assert "calico" in undercloud.read("group_vars/all.yml")


def test_naming_a_default_is_no_change(undercloud):
    undercloud.deploy()
    assert undercloud.deploy(vars={"container_manager": "containerd"}) == ["cluster.yml"]


def test_a_new_version_takes_the_upgrade_playbook(undercloud):
    undercloud.deploy(vars={"kube_version": "1.34.3"})
    newer = {"kube_version": "1.35.4"}
    with pytest.raises(SystemExit, match=r"run_kubespray\.py upgrade-cluster\.yml`, then deploy"):
        undercloud.deploy(vars=newer)
    assert undercloud.run("upgrade-cluster.yml") == ["upgrade-cluster.yml"]
    assert undercloud.deploy(vars=newer) == ["cluster.yml"]


def test_facts_are_gathered_before_a_limited_run_and_a_later_playbook_is_not_limited(undercloud):
    assert undercloud.deploy(limit=["w1", "undercloud"]) == [
        "playbooks/facts.yml --tags always",
        "cluster.yml --limit w1,localhost",
    ]
    assert undercloud.run("remove-node.yml", "-e", "node=w1") == ["remove-node.yml -e node=w1"]


def test_references_and_role_variables(undercloud):
    calls = undercloud.deploy(
        workers=["w1", "w2"],
        vars={"a": [{"jinja": "{{ b }}"}, "{{ b }}"], "b": {"from_vault": "vault_b"}},
        role_vars={"Gpu": {"c": {"from_env": "C"}}},
        secrets={"C": "{{ made-up"},
        vault={"file": "/vault", "password_file": "/password"},
    )
    assert calls == ["--extra-vars @/vault --vault-password-file /password cluster.yml"]
    assert undercloud.read("group_vars/all.yml") == (
        "a:\n- '{{ b }}'\n- !unsafe \"{{ b }}\"\nb: '{{ vault_b }}'\n"
    )
    hosts = yaml.load(undercloud.read("hosts.yml"), yaml.BaseLoader)["all"]["hosts"]
    assert {name: own.get("c") for name, own in hosts.items()} == {
        "m1": None,
        "w1": None,
        "w2": "{{ made-up",
    }
    with pytest.raises(SystemExit, match="KubespraySecrets lacks C"):
        undercloud.deploy(vars={"c": {"from_env": "C"}})


def test_the_kubeconfig_is_the_deploying_users_alone(undercloud, capsys):
    undercloud.deploy()
    kept = undercloud.root / "home/.kube/lab.conf"
    assert (kept.read_text(), stat.S_IMODE(kept.stat().st_mode)) == ("credentials\n", 0o600)
    assert capsys.readouterr().out == f"The administrator's kubeconfig is {kept}.\n"


def test_root_hands_the_kubeconfig_over_as_its_owner(undercloud, monkeypatch):
    home, became = undercloud.root / "stack", []
    user = SimpleNamespace(pw_dir=str(home), pw_uid=1001, pw_gid=1002)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr("pwd.getpwnam", {"stack": user}.__getitem__)
    for name in ("setgroups", "setgid", "setuid"):
        monkeypatch.setattr(os, name, lambda value: became.append((value, home.exists())))
    undercloud.deploy()
    assert became == [([], False), (1002, False), (1001, False)]
    assert (home / ".kube/lab.conf").read_text() == "credentials\n"


def test_a_recent_kubespray_gets_an_ansible_of_its_own_once(undercloud, monkeypatch):
    programs = undercloud.root / "bin"
    programs.mkdir()
    monkeypatch.setenv("PATH", str(programs))
    with pytest.raises(SystemExit, match=r"needs python3\.12 or python3\.11 on the undercloud"):
        undercloud.deploy(program="")
    python = programs / "python3.11"
    python.write_text(
        f"#!{sys.executable}\nimport os, sys\n"
        "print('hosts.yml', *sys.argv[1:3], file=open('../calls', 'a'))\n"
        "if 'venv' in sys.argv:\n"
        "    os.makedirs(sys.argv[-1] + '/bin')\n"
        "    for name in 'python', 'ansible-playbook':\n"
        "        os.symlink(__file__, sys.argv[-1] + '/bin/' + name)\n"
    )
    python.chmod(0o700)
    assert [call.split()[1] for call in undercloud.deploy(program="")][:2] == ["venv", "pip"]
    assert len(undercloud.deploy(program="")) == 1

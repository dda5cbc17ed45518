"""Ansible reads each OpenShift inventory, and HAProxy accepts each configuration."""

import json

import pytest

from tests.cluster_specs import composed
from tests.openshift_specs import AWKWARD_PASSWORD, BUILT_IN, NATIVE_VERSIONS, built_in

MASTERS = ["master-0", "master-1", "master-2"]


@pytest.fixture
def inventory(run, tmp_path):
    def read(composition):
        text = composition.emit("openshift-inventory")
        (tmp_path / "hosts.yaml").write_text(text, encoding="utf-8")
        return json.loads(run("ansible-inventory", "-i", "hosts.yaml", "--list"))

    return read


@pytest.fixture
def seen_by_a_playbook(run, tmp_path):
    def evaluate(variable, *options, environment=()):
        content = f"{{{{ [{variable}] | to_json }}}}"
        task = {"copy": {"content": content, "dest": str(tmp_path / "seen.json")}}
        play = {"hosts": "master-0", "gather_facts": False, "tasks": [task]}
        (tmp_path / "play.yaml").write_text(json.dumps([play]))
        local = json.dumps(
            {"ansible_connection": "local", "ansible_become": False, "ansible_sudo": False}
        )
        command = ["ansible-playbook", "-i", "hosts.yaml", "-e", local, *options, "play.yaml"]
        run("env", *environment, *command)
        return json.loads((tmp_path / "seen.json").read_text())[0]

    return evaluate


@pytest.mark.parametrize("version", NATIVE_VERSIONS)
def test_native_ha(inventory, version):
    found = inventory(built_in("openshift-ha", f"openshift.version={version}"))
    assert found["OSEv3"]["children"] == ["masters", "etcd", "nodes", "lb"]
    assert found["masters"]["hosts"] == found["etcd"]["hosts"] == MASTERS
    assert found["nodes"]["hosts"] == [*MASTERS, "infra-0", "infra-1", "worker-0", "worker-1"]
    assert found["lb"]["hosts"] == ["lb-0"]
    infra = found["_meta"]["hostvars"]["infra-1"]
    assert infra["openshift_release"] == f"v{version}"
    assert infra["ansible_host"] == infra["openshift_ip"] == "192.0.2.22"
    assert infra["ansible_become"] is True
    assert infra["ansible_service_broker_install"] is False
    placed = {key: value for key, value in infra.items() if key.startswith("openshift_node_")}
    assert placed == (
        {"openshift_node_group_name": "node-config-infra"}
        if version in ("3.10", "3.11")
        else {"openshift_node_labels": {"region": "infra"}}
    )


@pytest.mark.parametrize("version", NATIVE_VERSIONS)
def test_glusterfs(inventory, version):
    found = inventory(built_in("openshift-gluster", f"openshift.version={version}"))
    assert found["OSEv3"]["children"] == ["masters", "etcd", "nodes", "glusterfs"]
    assert found["glusterfs"]["hosts"] == ["worker-0", "worker-1", "worker-2"]
    hosts = found["_meta"]["hostvars"]
    assert hosts["worker-2"]["glusterfs_devices"] == ["/dev/vdb"]
    # The role runs on the first master, which is no storage node.
    assert hosts["master-0"]["openshift_storage_glusterfs_wipe"] is False
    assert hosts["master-0"]["openshift_storage_glusterfs_storageclass_default"] is True
    assert hosts["master-0"]["ansible_service_broker_install"] is True


def test_pacemaker_takes_its_password_from_the_environment(inventory, seen_by_a_playbook):
    master = inventory(built_in("openshift-pacemaker"))["_meta"]["hostvars"]["master-0"]
    assert master["openshift_master_cluster_method"] == "pacemaker"
    assert master["openshift_master_cluster_vip"] == "192.0.2.10"
    assert master["openshift_master_cluster_public_vip"] == "192.0.2.10"
    password = AWKWARD_PASSWORD + " {{ 7 * 7 }}"
    given = [f"OPENSHIFT_CLUSTER_PASSWORD={password}"]
    assert seen_by_a_playbook("openshift_master_cluster_password", environment=given) == password
    with pytest.raises(AssertionError, match="OPENSHIFT_CLUSTER_PASSWORD_is_not_in_the_env"):
        seen_by_a_playbook(
            "openshift_master_cluster_password", environment=["OPENSHIFT_CLUSTER_PASSWORD="]
        )


def test_a_vault_gives_secrets_and_text_stays_text(inventory, seen_by_a_playbook, run, tmp_path):
    texts = {"a": "{{ 7 * 7 }}", "b": ["x {% raw", "no"], "bindPassword": {"from_vault": "v_ldap"}}
    spec = {"extends": "openshift-ha", "openshift": {"vars": {"texts": texts}}}
    inventory(composed(tmp_path, spec))
    (tmp_path / "vault.yaml").write_text("v_ldap: from the vault\n")
    (tmp_path / "key").write_text("a test's key\n")
    run("ansible-vault", "encrypt", "--vault-password-file", "key", "vault.yaml")
    seen = seen_by_a_playbook("texts", "--vault-password-file", "key", "-e", "@vault.yaml")
    assert seen == {**texts, "bindPassword": "from the vault"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_haproxy_accepts_each_built_in_spec(run, tmp_path, name):
    text = built_in(name).emit("haproxy")
    (tmp_path / "haproxy.cfg").write_text(text)
    run("haproxy", "-c", "-dW", "-f", "haproxy.cfg")
    binds = [line.split()[1] for line in text.splitlines() if line.startswith("    bind ")]
    assert binds == (["*:80", "*:443"] if "pacemaker" in name else ["*:8443", "*:80", "*:443"])
    assert "stats" not in text

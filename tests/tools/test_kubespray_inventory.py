"""Ansible reads each inventory as the environment describes the cluster."""

import json

import pytest

import composer
from tests.cluster_specs import KUBERNETES_SPECS, composed, parameters, three_tiers, two_nodes


@pytest.fixture
def inventory(run, tmp_path):
    def read(composition):
        (tmp_path / "hosts.yaml").write_text(composition.emit("kubespray"), encoding="utf-8")
        return json.loads(run("ansible-inventory", "-i", "hosts.yaml", "--list"))

    return read


@pytest.mark.parametrize(
    ("name", "release"), list(zip(KUBERNETES_SPECS, ["stein", "queens", "zed", "16.2"]))
)
def test_groups_and_variables_are_the_environments(inventory, name, release):
    composition = composer.compose(name, release=release)
    found, given = inventory(composition), parameters(composition)
    names = given["KubesprayGroups"]
    masters, workers = (found[names[group]]["hosts"] for group in ("masters", "workers"))
    assert len(masters) == given["ControllerCount"]
    assert len(workers) == given["ControllerCount"] + given["ComputeCount"]
    assert found[names["etcd"]]["hosts"] == masters
    assert found[names["cluster"]]["children"] == [names["masters"], names["workers"]]
    assert set(given.get("HostnameMap", {}).values()) <= set(workers)
    for host in workers:
        variables = found["_meta"]["hostvars"][host]
        assert variables.pop("ansible_host", None) == variables.pop("ip", None)
        assert variables == given["KubesprayVars"]


def test_ipv6_hosts_in_three_tiers(inventory, tmp_path):
    found = inventory(composed(tmp_path, three_tiers("2001:db8::")))
    assert found["kube_control_plane"]["hosts"] == ["master-0", "master-1"]
    assert found["kube_node"]["hosts"] == ["worker-0"]
    assert found["etcd"]["hosts"] == ["etcd-0", "etcd-1", "etcd-2"]
    assert found["_meta"]["hostvars"]["etcd-0"] == {
        "ansible_host": "2001:db8::31",
        "ip6": "2001:db8::31",
        "ipv4_stack": False,
        "ipv6_stack": True,
        "kube_network_plugin": "calico",
        "kube_proxy_mode": "iptables",
        "kubeconfig_localhost": True,
    }


def test_a_playbook_sees_the_specs_text_unchanged(inventory, run, tmp_path):
    texts = {"a": "{{ 7 * 7 }}", "b": ["x {% raw", {"c": "{# d #}"}], "e": "no", "f": "0644\n'\""}
    own = {"texts": {**texts, "g": {"jinja": "{{ 6 * 7 }}s"}, "h": {"from_env": "LC_ALL"}}}
    found = inventory(composed(tmp_path, two_nodes(role_vars={"Compute": own})))
    assert "texts" not in found["_meta"]["hostvars"]["master"]
    task = {"copy": {"content": "{{ texts | to_json }}", "dest": str(tmp_path / "seen.json")}}
    play = {"hosts": "worker", "gather_facts": False, "connection": "local", "tasks": [task]}
    (tmp_path / "play.yaml").write_text(json.dumps([play]))
    run("ansible-playbook", "-i", "hosts.yaml", "--connection", "local", "play.yaml")
    assert json.loads((tmp_path / "seen.json").read_text()) == {**texts, "g": "42s", "h": "C.UTF-8"}

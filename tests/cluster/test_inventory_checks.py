"""Kubespray's own checks of an inventory agree with compose-env."""

import json
import re
from pathlib import Path

import pytest
import yaml

import composer
from composer.base.errors import InputError
from composer.cluster.kubernetes.known_variables import facts_file
from composer.cluster.kubernetes.versions import VERSIONS
from tests.cluster.kubespray import NODE_FACTS, with_facts
from tests.cluster_specs import KUBERNETES_SPECS, WORKER, composed, role, two_nodes
from tools.kubespray_facts import facts_text

RELEASES = {"v2.27.1": "16.2", "v2.31.0": "17.1"}
CASES = {
    "v2.27.1": [
        {"kube_version": "v1.29.5", "container_manager": "crio"},
        {"kube_version": "v1.28.6"},
        {"deploy_netchecker": "true"},
        {"containerd_config": {}},
        {"kube_apiserver_enable_admission_plugins": ["A,B"]},
    ],
    "v2.31.0": [
        {"kube_version": "1.34.3", "cloud_provider": "external", "external_cloud_provider": "oci"},
        {"download_localhost": True, "download_run_once": True, "kata_containers_enabled": True},
        {"kube_version": "1.30.6"},
        {"kube_version": "v1.34.3"},
        {"kube_version": "1.34.99"},
        {"kubelet_static_pod_path": "/etc/pods"},
        {"helm_enabled": "true"},
        {"cloud_provider": "openstack"},
        {"cloud_provider": "external"},
        {"container_manager": "podman"},
        {"dns_mode": "kubedns"},
        {"etcd_deployment_type": "docker"},
        {"download_localhost": True},
        {"gvisor_enabled": True, "container_manager": "crio"},
        {"containerd_version": "1.2.13"},
        {"kube_external_ca_mode": True, "auto_renew_certificates": True},
    ],
}


def checking_play(checkout, folder):
    """Only the tasks that assert: the roles around v2.27.1's would change this machine."""
    if checkout.tag == "v2.31.0":
        roles, checks = ["kubespray_defaults"], "validate_inventory/tasks/main.yml"
    else:
        roles = ["kubernetes/preinstall", "kubespray-defaults"]
        checks = "kubernetes/preinstall/tasks/0040-verify-settings.yml"
    return {
        "hosts": "all",
        "gather_facts": False,
        "roles": [checkout.settings_of(folder, *roles)],
        "tasks": [{"import_tasks": str(checkout.roles / checks)}],
    }


# Jinja warns of the backslashes in Kubespray's regular expressions.
@pytest.mark.filterwarnings("ignore:.*invalid escape sequence")
@pytest.mark.parametrize("tag", VERSIONS)
def test_the_recorded_variables_are_current(tag):
    assert Path(facts_file(tag)).read_text() == facts_text(tag), "python -m tools.kubespray_facts"


@pytest.mark.parametrize("name", KUBERNETES_SPECS)
@pytest.mark.parametrize("tag", RELEASES)
def test_a_built_in_spec_passes_and_has_kubesprays_endpoints(lab, kubespray, tag, name):
    checkout, undercloud = kubespray(tag), lab.machine("undercloud")
    composition = composer.compose(name, release=RELEASES[tag])
    assert composition.cluster.kubespray.version == tag
    play = checking_play(checkout, undercloud.root)
    if tag == "v2.31.0":
        play["tasks"].append({"import_role": {"name": "network_facts"}})
    else:
        play["tasks"].append({"set_fact": {"fallback_ip": "{{ ansible_default_ipv4.address }}"}})
    play["tasks"].append(
        {"debug": {"msg": "= {{ inventory_hostname }} {{ kube_apiserver_endpoint }}"}}
    )
    done = checkout.play(undercloud, with_facts(composition.emit("kubespray")), [play])
    assert "All assertions passed" in done.stdout
    theirs = dict(re.findall(r'"= (\S+) (\S+)"', done.stdout))
    assert theirs == yaml.safe_load(composition.emit("endpoints"))


@pytest.mark.parametrize("tag", CASES)
def test_variables_get_kubesprays_verdict(lab, kubespray, tag):
    checkout, undercloud = kubespray(tag), lab.machine("undercloud")
    cases = {f"case-{index}": case for index, case in enumerate(CASES[tag])}
    spec = two_nodes(kubespray=tag)
    spec["roles"]["Compute"] = role(
        WORKER, hosts={name: f"192.0.2.{100 + index}" for index, name in enumerate(cases)}
    )
    inventory = yaml.safe_load(composed(lab.folder, spec).emit("kubespray"))
    inventory["all"]["vars"].update(NODE_FACTS)
    for name, case in cases.items():
        inventory["all"]["hosts"][name].update(case)
    # A batch of one, so that the checks that run once run for each case.
    play = {**checking_play(checkout, undercloud.root), "hosts": "case-*", "serial": 1}
    refused = {
        "debug": {"msg": "refused {{ inventory_hostname }} by {{ ansible_failed_task.action }}"}
    }
    play["tasks"] = [{"block": play["tasks"], "rescue": [refused]}]
    output = checkout.play(undercloud, json.dumps(inventory), [play]).stdout
    theirs = set(re.findall(r"refused (\S+) by assert", output))

    def is_refused(case):
        try:
            composed(lab.folder, two_nodes(kubespray=tag, vars=case))
        except InputError:
            return True
        return False

    assert {name for name, case in cases.items() if is_refused(case)} == theirs
    assert "undefined" not in output
    assert 0 < len(theirs) < len(cases)


@pytest.mark.parametrize("tag", RELEASES)
def test_gathering_facts_lets_a_limited_run_pass(lab, kubespray, tag):
    """As run_kubespray.py does it, for a deploy that leaves a host out."""
    checkout, undercloud = kubespray(tag), lab.machine("undercloud")
    inventory = composed(lab.folder, two_nodes(kubespray=tag)).emit("kubespray")
    local = {
        name: NODE_FACTS[name] for name in ("ansible_connection", "ansible_python_interpreter")
    }
    options = ("--extra-vars", json.dumps(local), "--check")
    cache = {
        "ANSIBLE_CACHE_PLUGIN": "jsonfile",
        "ANSIBLE_CACHE_PLUGIN_CONNECTION": str(undercloud.root / "facts"),
    }
    checks = checkout.roles / "kubernetes/preinstall/tasks/0040-verify-settings.yml"
    (task,) = (t for t in yaml.safe_load(checks.read_text()) if "--limit" in t["name"])
    play = {
        "hosts": "all",
        "gather_facts": False,
        "vars": {"ignore_assert_errors": False},
        "tasks": [task],
    }

    def limited():
        arguments = (*options, "--limit", "master")
        return checkout.play(
            undercloud, inventory, [play], *arguments, variables=cache, check=False
        )

    assert "excluded hosts are not cached: ['worker']" in limited().stdout
    facts = checkout.source / "playbooks/facts.yml"
    done = checkout.play(
        undercloud, inventory, facts, *options, "--tags", "always", variables=cache
    )
    assert not re.search(r"TASK \[bootstrap", done.stdout)
    assert limited().returncode == 0

"""The main job: real Heat creates multinode-k8s, and real Ansible runs what Heat made."""

import itertools
import json
from types import SimpleNamespace

import pytest
from tripleo_common.inventory import TripleoInventory

from composer.templates.releases import RELEASES
from tests.heat import composed, config_download, harness
from tests.heat.harness.undercloud import CTLPLANE_CIDR
from tests.sampling import sampled

SETTING = "loadbalancer_apiserver_localhost"
PODS = "10.233.64.0/18"
EVERY_NODE = {"kernel", "sshd", "timezone", "tripleo_firewall", "tripleo_packages"}
BY_RELEASE = {
    **dict.fromkeys(["queens", "rocky"], ("docker", "ntp", "snmp")),
    "stein": ("docker", "chrony", "snmp"),
    **dict.fromkeys(["train", "ussuri", "victoria", "wallaby"], ("podman", "chrony", "snmp")),
    "zed": ("podman", "chrony", "snmp_disabled"),
}


def overrides(localhost):
    """False is the spec's own value."""
    return [f"kubernetes.{SETTING}=true"] if localhost else []


def expected_openings(release):
    """For workers, then what masters add."""
    workers = {
        ("tcp", 10250, CTLPLANE_CIDR),
        ("tcp", 10250, PODS),
        ("tcp", "30000-32767", None),
        ("udp", "30000-32767", None),
    }
    masters = {("tcp", 6443, None), ("tcp", 2379, CTLPLANE_CIDR), ("tcp", 2380, CTLPLANE_CIDR)}
    if release.nodes.kubespray in ("v2.27.1", "v2.31.0"):
        workers.add(("udp", 4789, CTLPLANE_CIDR))
    else:
        workers |= {("tcp", 179, CTLPLANE_CIDR), ("ipv4", None, CTLPLANE_CIDR)}
    if release.nodes.kubespray != "v2.4.0":
        # These versions give the control plane secure ports, and each node a DNS cache.
        masters |= {
            ("tcp", port, source) for port in (10257, 10259) for source in (CTLPLANE_CIDR, PODS)
        }
        workers |= {("tcp", 53, PODS), ("udp", 53, PODS)}
    return workers, masters


def kubespray_settings(tasks):
    (ours,) = (task for task in tasks if "Kubespray" in task.get("name", ""))
    (write,) = (task for task in ours["block"] if task["name"] == "Write Kubespray's settings")
    return json.loads(write["copy"]["content"])


def assert_roles(release, role_data, localhost):
    base = EVERY_NODE.union(BY_RELEASE[release.name])
    workers, masters = expected_openings(release)
    for role, services, openings in (
        ("Compute", {"kubernetes_worker"}, workers),
        ("Controller", {"kubernetes_worker", "kubernetes_master"}, workers | masters),
    ):
        assert set(role_data[role]["service_names"]) == base | services
        rules = composed.firewall_rules(release, role_data[role])
        assert composed.openings(rules, "kubernetes_master", "kubernetes_worker") == openings

    assert "Kubespray" not in json.dumps(role_data["Compute"]["external_deploy_tasks"])
    settings = kubespray_settings(role_data["Controller"]["external_deploy_tasks"])
    assert settings["version"] == release.nodes.kubespray
    assert settings["vars"]["kube_network_plugin"] == "calico"
    assert settings["vars"][SETTING] is localhost


def tripleo_inventory(outputs):
    """What tripleo-common makes of a stack's outputs."""
    stack = SimpleNamespace(
        outputs=[{"output_key": key, "output_value": value} for key, value in outputs.items()]
    )
    stacks = SimpleNamespace(get=lambda _name: stack, environment=lambda _name: {})
    return TripleoInventory(
        hclient=SimpleNamespace(stacks=stacks),
        plan_name="overcloud",
        ansible_ssh_user="tripleo-admin",
    ).list(dynamic=False)


@pytest.mark.parametrize(
    ("release", "localhost"),
    sampled(
        itertools.product(RELEASES, [False, True]),
        [("rocky", True), ("train", False), ("ussuri", False), ("zed", True)],
    ),
)
def test_service_chains(rendered, tmp_path, release, localhost):
    tree = rendered(release)
    role_data = composed.chains(
        tree, tmp_path, "multinode-k8s", ["Controller", "Compute"], overrides=overrides(localhost)
    )
    assert_roles(tree.release, role_data, localhost)


@pytest.mark.parametrize("localhost", sampled([False, True], 1))
@pytest.mark.parametrize(
    ("release", "masters", "workers", "cluster"),
    [
        ("queens", "kube-master", "kube-node", "k8s-cluster"),
        ("wallaby", "kube_control_plane", "kube_node", "k8s_cluster"),
    ],
)
def test_whole_stack_through_to_kubespray(
    rendered, tmp_path, release, masters, workers, cluster, localhost
):
    tree = rendered(release)
    stand_in = [
        f"kubernetes.source={config_download.recording_kubespray(tmp_path / 'kubespray')}",
        f"kubernetes.ansible_playbook={config_download.ANSIBLE_PLAYBOOK}",
    ]
    files = composed.environment_files(
        tree, tmp_path, "multinode-k8s", overrides=overrides(localhost) + stand_in
    )
    assert set(map(tree.file, tree.release.composing.ansible_environments)) <= set(files)

    outputs = harness.create_stack(tree, files)
    assert_roles(tree.release, outputs["RoleData"], localhost)
    for role in ("Controller", "Compute"):
        assert outputs["EnabledServices"][role] == outputs["RoleData"][role]["service_names"]

    tasks = outputs["RoleConfig"]["external_deploy_steps_tasks"]
    assert kubespray_settings(tasks)["source"] == str(tmp_path / "kubespray")
    run = config_download.run_tasks(
        [task for task in tasks if "Kubespray" in task.get("name", "")],
        json.loads(json.dumps(tripleo_inventory(outputs))),
        tmp_path,
    )
    assert run.succeeded, run.output[-3000:]
    controller, compute = "overcloud-controller-0", "overcloud-novacompute-0"
    assert run.record["groups"] == {
        masters: [controller],
        "etcd": [controller],
        workers: [controller, compute],
        cluster: [controller, compute],
    }
    addresses = ["192.168.24.30", "192.168.24.31"]
    if tree.release.composing.provisions_by_file:
        # Heat alone does not read the baremetal file, so these are the harness's ports.
        addresses = ["192.0.2.10"] * 2
    for host, address in zip((controller, compute), addresses):
        seen = run.record["hosts"][host]
        assert seen[SETTING] is localhost
        assert (seen["ansible_user"], seen["ip"]) == ("tripleo-admin", address)

"""The deploy.sh of each main spec gets through the real client, provisioning, Heat and Ansible."""

import itertools

import pytest

import composer
from composer.templates.releases import RELEASES as RELEASE_TABLE
from tests.deploy.harness import RELEASES
from tests.heat import composed
from tests.heat.test_multinode_k8s import SETTING, kubespray_settings
from tests.sampling import sampled

USUAL_CTLPLANE = "192.168.24.0/24"
OTHER_SPECS = {
    "k8s": USUAL_CTLPLANE,
    "k8s-external-lb": "192.0.2.0/24",
    "overcloud-minimal": USUAL_CTLPLANE,
}


@pytest.fixture
def deploy(undercloud, tmp_path, release):
    def deploy_spec(spec, ctlplane=USUAL_CTLPLANE, **options):
        composer.compose(spec, release=release, deploy_path="/home/stack").write(tmp_path / "site")
        outcome = undercloud(release).run_script(
            tmp_path / "site", ctlplane=(("ctlplane-subnet", ctlplane),), **options
        )
        assert (outcome.refusal, outcome.output_errors) == (None, {})
        assert [layout.warnings for layout in outcome.layouts.values() if layout.warnings] == []
        return outcome

    return deploy_spec


def addresses(outcome):
    """Of each role that has nodes, on the control plane."""
    by_role = outcome.outputs["RoleNetIpMap"]
    return {role: by_role[role]["ctlplane"] for role in by_role if by_role[role]["ctlplane"]}


def rules_of(outcome, release, role):
    return composed.firewall_rules(RELEASE_TABLE[release], outcome.outputs["RoleData"][role])


def assert_cluster(outcome, release, ctlplane, *, localhost):
    tasks = outcome.outputs["RoleConfig"]["external_deploy_steps_tasks"]
    variables = kubespray_settings(tasks)["vars"]
    assert (variables["kube_network_plugin"], variables.get(SETTING)) == ("calico", localhost)
    masters, workers = (
        composed.openings(
            rules_of(outcome, release, role), "kubernetes_master", "kubernetes_worker"
        )
        for role in ("Controller", "Compute")
    )
    control_plane = {("tcp", 6443, None), ("tcp", 2379, ctlplane), ("tcp", 2380, ctlplane)}
    assert control_plane <= masters - workers
    assert {("tcp", 10250, ctlplane), ("tcp", "30000-32767", None)} <= masters & workers


@pytest.mark.parametrize("release", RELEASES)
def test_multinode_k8s(deploy, release):
    outcome = deploy("multinode-k8s", ironic=False)
    assert addresses(outcome) == {"Controller": ["192.168.24.30"], "Compute": ["192.168.24.31"]}
    assert_cluster(outcome, release, USUAL_CTLPLANE, localhost=False)


@pytest.mark.parametrize("release", sampled(RELEASES, ["wallaby"]))
def test_k8s_ha(deploy, release):
    outcome = deploy("k8s-ha", "192.0.2.0/24")
    assert addresses(outcome) == {
        "Controller": ["192.0.2.11", "192.0.2.12", "192.0.2.13"],
        "Compute": ["192.0.2.21", "192.0.2.22"],
    }
    assert len(outcome.layouts) == sum(map(len, addresses(outcome).values()))
    # The proxy on each worker is Kubespray's default.
    assert_cluster(outcome, release, "192.0.2.0/24", localhost=None)


@pytest.mark.parametrize("release", sampled(RELEASES, ["train", "zed"]))
def test_overcloud_ha(deploy, release):
    outcome = deploy("overcloud-ha")
    assert len(set(addresses(outcome)["Controller"])) == 3
    assert len(outcome.layouts) == sum(map(len, addresses(outcome).values()))
    assert {"haproxy", "keystone", "pacemaker"} <= set(
        outcome.outputs["EnabledServices"]["Controller"]
    )
    assert "nova_compute" in outcome.outputs["EnabledServices"]["Compute"]
    assert 5405 in [rule.get("dport") for rule in rules_of(outcome, release, "Controller").values()]
    assert outcome.outputs["KeystoneURL"] == f"http://{outcome.outputs['VipMap']['ctlplane']}:5000"


@pytest.mark.parametrize(
    ("spec", "release"),
    sampled(itertools.product(OTHER_SPECS, RELEASES), [*zip(OTHER_SPECS, RELEASES)]),
)
def test_the_other_specs_are_valid(deploy, spec):
    outcome = deploy(spec, OTHER_SPECS[spec], until="validation")
    assert outcome.environment["parameter_defaults"]["ControllerServices"]

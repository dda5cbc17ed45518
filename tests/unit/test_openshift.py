"""What an OpenShift spec gives, and which outputs apply to it."""

import pytest
import yaml

from composer.base.errors import InputError
from tests.cluster_specs import composed, parameters, told
from tests.openshift_specs import (
    AWKWARD_PASSWORD,
    ETCD,
    GLUSTERFS,
    WITH_SECRETS,
    built_in,
    osev3,
    run_deploy_script,
)

OTHERS = (
    "These still apply: --emit openshift-inventory, endpoints, haproxy, heat-stack and summary."
)


def refused(composition, kind="environment"):
    with pytest.raises(InputError) as raised:
        composition.emit(kind)
    return told(raised.value.findings)


@pytest.mark.parametrize("release", ["train", "ussuri", "victoria", "wallaby", "zed"])
def test_a_release_without_openshift_names_what_still_applies(release):
    composition = built_in("openshift-gluster", release=release)
    assert refused(composition) == [
        f"15:1: error: {release.capitalize()} has no OpenShift services, so TripleO cannot install "
        f"it. For an environment, use Queens, Rocky or Stein. {OTHERS} [no-environment]"
    ]
    assert osev3(composition)["vars"]["openshift_release"] == "v3.11"


def test_a_folder_without_an_environment_says_why(tmp_path):
    composition = built_in("openshift-pacemaker")
    assert composition.write(str(tmp_path / "out")) == [
        "endpoints.yaml",
        "haproxy.cfg",
        "heat-stack.yaml",
        "openshift-inventory.yaml",
        "summary.txt",
    ]
    assert told(composition.findings) == [
        "21:12: warning: The folder has no environment. Queens installs OpenShift 3.7, not 3.1. "
        "Install it with openshift-ansible. [no-environment]"
    ]


def test_an_unquoted_3_10_is_not_3_1(tmp_path):
    composition = composed(tmp_path, "extends: openshift-ha\nopenshift: {version: 3.10}")
    assert osev3(composition)["vars"]["openshift_release"] == "v3.10"
    overridden = built_in("openshift-ha", "openshift.version=3.10")
    assert osev3(overridden)["vars"]["openshift_release"] == "v3.10"


def test_an_existing_balancer_needs_no_lb_group():
    composition = built_in("openshift-ha", "roles.LoadBalancer=null")
    assert list(osev3(composition)["children"]) == ["masters", "etcd", "nodes"]
    endpoints = yaml.safe_load(composition.emit("endpoints"))
    assert set(endpoints.values()) == {"https://openshift-internal.example.com:8443"}


def test_etcd_on_its_own_role_is_for_the_inventory_alone(tmp_path):
    spec = f"extends: openshift-ha\nroles:\n  Etcd: {{services: [{ETCD}], hosts: [{{name: e}}]}}"
    composition = composed(tmp_path, spec)
    groups = osev3(composition)["children"]
    assert list(groups["etcd"]["hosts"]) == ["e"]
    assert "e" not in groups["nodes"]["hosts"]
    assert refused(composition)[0].startswith("3:21: error: Stein runs etcd on the masters only.")


def test_labels_make_a_node_group_beside_the_stock_ones():
    inventory = osev3(built_in("openshift-ha", "openshift.labels.OpenShiftWorker={zone: east}"))
    name = "node-config-role-openshiftworker"
    worker = inventory["children"]["nodes"]["hosts"]["worker-0"]
    assert worker == {"openshift_node_group_name": name}
    *stock, own = inventory["vars"]["openshift_node_groups"]
    assert own == {"name": name, "labels": ["node-role.kubernetes.io/compute=true", "zone=east"]}
    assert len(stock) == 5


@pytest.mark.parametrize(("overrides", "wipe"), [([], False), (["wipe=true"], True)])
def test_disks_are_wiped_only_when_the_spec_says_so(overrides, wipe):
    composition = built_in("openshift-gluster", *(f"openshift.glusterfs.{o}" for o in overrides))
    deployed = parameters(composition)["OpenShiftGlobalVariables"]
    assert deployed["openshift_storage_glusterfs_wipe"] is wipe
    assert osev3(composition)["vars"]["openshift_storage_glusterfs_wipe"] is wipe


def test_glusterfs_on_infra_nodes_alone_gives_the_default_class():
    inventory = osev3(
        built_in(
            "openshift-ha",
            f"roles.OpenShiftInfra.add=[{GLUSTERFS}]",
            "roles.OpenShiftInfra.hosts=[{name: a}, {name: b}, {name: c}]",
            "openshift.glusterfs.devices=[/dev/sdb]",
        )
    )
    assert list(inventory["children"]["glusterfs_registry"]["hosts"]) == ["a", "b", "c"]
    assert inventory["vars"]["openshift_storage_glusterfs_registry_storageclass_default"] is True


def test_an_environment_alone_cannot_carry_passwords(tmp_path):
    assert refused(composed(tmp_path, WITH_SECRETS)) == [
        "5:5: error: An environment file cannot read REGISTRY_PASSWORD and LDAP_PASSWORD at "
        "deploy time. Use -o DIR, whose deploy.sh does. [cannot-emit]"
    ]


def test_the_deploy_script_passes_passwords_in_a_private_file_and_removes_it(tmp_path):
    composed(tmp_path, WITH_SECRETS).write(str(tmp_path / "out"))
    ran = run_deploy_script(tmp_path / "out", REGISTRY_PASSWORD=AWKWARD_PASSWORD, LDAP_PASSWORD="1")
    kept = tmp_path / "last-file.yaml"
    variables = yaml.safe_load(kept.read_text())["parameter_defaults"]["OpenShiftGlobalVariables"]
    assert variables["oreg_auth_password"] == AWKWARD_PASSWORD
    assert kept.stat().st_mode & 0o777 == 0o600
    assert not (tmp_path / ran.stdout.strip()).exists()


@pytest.mark.parametrize(
    ("password", "complaint"),
    [
        ("", "Set LDAP_PASSWORD in the environment."),
        (
            "{{ x }}",
            "LDAP_PASSWORD holds a control character, or what the deploy would run as Jinja.",
        ),
    ],
)
def test_the_deploy_script_stops_at_a_bad_password(tmp_path, password, complaint):
    composed(tmp_path, WITH_SECRETS).write(str(tmp_path / "out"))
    ran = run_deploy_script(tmp_path / "out", REGISTRY_PASSWORD="a", LDAP_PASSWORD=password)
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", f"{complaint}\n")

"""Real Heat creates TripleO's OpenShift services from composed specs."""

import itertools

import pytest
import yaml

import composer
from composer.base.document import leaves
from tests.heat import composed, harness
from tests.heat.harness.undercloud import CTLPLANE_CIDR
from tests.openshift_specs import AWKWARD_PASSWORD, WITH_SECRETS, run_deploy_script
from tests.sampling import sampled

PODS = "10.128.0.0/14"
LATER = ["rocky", "stein"]


@pytest.fixture
def deploy(rendered, tmp_path):
    """The rendered tree and the -e files of a spec, with the roles file that it needs."""

    def prepare(spec, release, *overrides):
        roles = tmp_path / "roles.yaml"
        roles.write_text(
            composer.compose(spec, release=release, overrides=overrides).emit("roles-data")
        )
        tree = rendered(release, roles_file=roles)
        files = composed.environment_files(
            tree, tmp_path, spec, roles_file=roles, overrides=overrides
        )
        return tree, files

    return prepare


def fact(role_data, name):
    """The first value that a role's tasks on the undercloud give to a fact."""
    tasks = role_data["external_deploy_tasks"]
    path = next(p for p, _ in leaves(tasks) if ("set_fact", name) in itertools.pairwise(p))
    for step in path[: path.index(name) + 1]:
        tasks = tasks[step]
    return tasks


def open_ports(tree, role_data):
    return composed.openings(composed.firewall_rules(tree.release, role_data), "role_firewall")


def inside(protocol, *ports):
    # With no network isolation, every network of the deploy is ctlplane.
    return {(protocol, port, source) for port in ports for source in (CTLPLANE_CIDR, PODS)}


def node_ports(*monitoring):
    return inside("tcp", 10250, *monitoring) | {
        ("udp", 4789, CTLPLANE_CIDR),
        ("tcp", 53, PODS),
        ("udp", 53, PODS),
    }


MASTER_PORTS = (
    inside("tcp", 8444, 8053)
    | inside("udp", 8053)
    | {("tcp", 2379, CTLPLANE_CIDR), ("tcp", 2380, CTLPLANE_CIDR)}
)
PUBLIC_API = {("tcp", 8443, None)}
PUBLIC_ROUTERS = {("tcp", 80, None), ("tcp", 443, None)}
NODE_PORTS = node_ports("9000-10000", 10256)
ROLES = ["OpenShiftMaster", "OpenShiftInfra", "OpenShiftWorker"]


@pytest.mark.parametrize("release", sampled(LATER, ["stein"]))
def test_masters_behind_their_own_balancer(deploy, release):
    tree, files = deploy("openshift-ha", release, "openshift.vars.osm_use_cockpit=false")
    assert harness.validate(tree, files) is None
    chains = harness.create_chains(tree, files, [*ROLES, "LoadBalancer"])
    master, infra, worker, balancer = (chains[role] for role in (*ROLES, "LoadBalancer"))

    for data, service, group in (
        (master, "openshift_master", "node-config-master"),
        (infra, "openshift_infra", "node-config-infra"),
        (worker, "openshift_worker", "node-config-compute"),
    ):
        assert [name for name in data["service_names"] if "openshift" in name] == [service]
        assert fact(data, "tripleo_node_group_name") == group
    assert {"haproxy", "keepalived"} <= set(balancer["service_names"])
    assert fact(master, "tripleo_openshift_deployment_type") == "origin"
    assert fact(master, "openshift_master_network") == "internal_api"
    assert {
        "openshift_release": "3.11",
        "openshift_master_cluster_hostname": "openshift-internal.example.com",
        "openshift_master_cluster_public_hostname": "openshift.example.com",
        "openshift_master_default_subdomain": "apps.example.com",
        "os_firewall_enabled": False,
        "osm_use_cockpit": False,
    }.items() <= fact(master, "openshift_global_vars").items()

    assert open_ports(tree, master) == NODE_PORTS | MASTER_PORTS | inside("tcp", 8443)
    assert open_ports(tree, infra) == NODE_PORTS | inside("tcp", 80, 443, 1936)
    assert open_ports(tree, worker) == NODE_PORTS
    assert open_ports(tree, balancer) == PUBLIC_API | PUBLIC_ROUTERS


def test_queens_behind_an_existing_balancer(deploy):
    tree, files = deploy("openshift-ha", "queens", "roles.LoadBalancer=null")
    outputs = harness.create_stack(tree, files)
    master, infra, worker = (outputs["RoleData"][role] for role in ROLES)

    assert {"openshift_master", "openshift_worker"} <= set(master["service_names"])
    assert "openshift_worker" in infra["service_names"]
    assert {
        # From the stock environment, which the client merges with ours.
        "openshift_release": "3.7",
        "openshift_master_cluster_method": "native",
        "openshift_master_cluster_hostname": "openshift-internal.example.com",
        "os_firewall_enabled": False,
        "ansible_service_broker_install": False,
    }.items() <= fact(master, "openshift_global_vars").items()

    assert open_ports(tree, master) == node_ports(10256) | MASTER_PORTS | PUBLIC_API
    assert open_ports(tree, infra) == node_ports(10256) | PUBLIC_ROUTERS
    assert open_ports(tree, worker) == node_ports(10256)
    # Each stock rule set that admits every address is replaced.
    hiera = master["merged_config_settings"]
    assert {key: hiera[key] for key in hiera if key.startswith("tripleo.openshift_")} == {
        "tripleo.openshift_master.firewall_rules": {},
        "tripleo.openshift_worker.firewall_rules": {},
    }


@pytest.mark.parametrize(("release", "wipe"), sampled([("rocky", True), ("stein", False)], 1))
def test_glusterfs_and_the_broker(deploy, release, wipe):
    overrides = ["openshift.glusterfs.devices=[/dev/sdc, /dev/sdd]"]
    overrides += ["openshift.glusterfs.wipe=true"] if wipe else []
    tree, files = deploy("openshift-gluster", release, *overrides)
    chains = harness.create_stack(tree, files)["RoleData"]
    master, storage = chains["Controller"], chains["Compute"]

    assert "openshift_glusterfs" not in master["service_names"]
    assert fact(master, "tripleo_node_group_name") == "node-config-master-infra"
    assert fact(storage, "tripleo_node_group_name") == "node-config-compute"
    assert fact(storage, "openshift_gluster_disks") == ["/dev/sdc", "/dev/sdd"]
    # In the order in which openshift-ansible gets them.
    variables = {
        **fact(master, "openshift_master_cluster_vars"),
        **fact(master, "openshift_global_vars"),
        **fact(storage, "openshift_gluster_global_vars"),
    }
    assert {
        "openshift_storage_glusterfs_wipe": wipe,
        "openshift_storage_glusterfs_storageclass_default": True,
        "ansible_service_broker_install": True,
        "openshift_master_cluster_hostname": "master-0",
    }.items() <= variables.items()
    bricks = inside("tcp", 111, 2222, 3260, 24007, 24008, 24010, "49152-60999")
    assert open_ports(tree, storage) == NODE_PORTS | bricks


def test_stock_roles_give_disks_only_where_the_spec_names_glusterfs(deploy, tmp_path):
    spec = tmp_path / "spec.yaml"
    spec.write_text("""
        roles:
          OpenShiftMaster: {count: 3}
          OpenShiftInfra: {count: 2}
          OpenShiftWorker: {count: 3, add: [OpenShift::GlusterFS]}
        openshift:
          glusterfs: {devices: [/dev/sdb]}
          vars: {openshift_hosted_registry_storage_kind: object}
    """)
    tree, files = deploy(spec, "stein")
    master, infra, worker = map(harness.create_chains(tree, files, ROLES).get, ROLES)
    assert "haproxy" in master["service_names"]
    assert "openshift_master_cluster_hostname" not in fact(master, "openshift_global_vars")
    assert "openshift_glusterfs" not in infra["service_names"]
    assert fact(worker, "openshift_gluster_disks") == ["/dev/sdb"]
    gluster = fact(worker, "openshift_gluster_global_vars")
    assert gluster["openshift_hosted_registry_storage_kind"] == "object"


def test_passwords_from_the_deploy_script_join_the_other_variables(deploy, tmp_path):
    tree, (*stock, _) = deploy("openshift-gluster", "stein")
    (tmp_path / "spec.yaml").write_text(yaml.safe_dump(WITH_SECRETS))
    composition = composer.compose(tmp_path / "spec.yaml", templates_path=tree.path)
    composition.write(str(tmp_path / "out"))
    run_deploy_script(tmp_path / "out", REGISTRY_PASSWORD=AWKWARD_PASSWORD, LDAP_PASSWORD="0123")
    files = [*stock, tmp_path / "out/env.yaml", tmp_path / "last-file.yaml"]
    master = harness.create_chains(tree, files, ["Controller"])["Controller"]
    variables = fact(master, "openshift_global_vars")
    assert variables["oreg_auth_user"] == "deployer"
    assert variables["oreg_auth_password"] == AWKWARD_PASSWORD
    assert variables["openshift_master_identity_providers"][0]["bindPassword"] == "0123"

"""Nodes: their names, addresses and provisioning, and what a spec inherits of them."""

import pytest
import yaml

import composer
from composer.overcloud.overcloud import Overcloud
from tests.unit.deployments import write
from tests.unit.specs import SERVICES, TREE, composed, environment, folder_of, refusals, told

HOSTS = """\
extends: k8s
networks:
  ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}
roles:
  Controller: {hosts: [{name: m0, address: 192.0.2.11}]}
  Compute:
    hosts:
      - {name: w0, address: 192.0.2.21}
      - {name: w1, address: 192.0.2.22, retired: true}
      - {name: w2, address: 192.0.2.23}
"""
RUNNING = "provisioning: preprovisioned\n"


@pytest.mark.parametrize("more", ["", RUNNING])
@pytest.mark.parametrize("release", ["queens", "train", "victoria", "zed"])
def test_the_deploy_gives_each_host_its_index_and_the_inventorys_address(tmp_path, release, more):
    composition = composed(tmp_path, HOSTS + more, release=release)
    nodes = Overcloud(composition.deployment).nodes
    deployed = [(node.hostname, node.number, node.addresses["ctlplane"].value) for node in nodes]
    assert deployed == [("m0", 0, "192.0.2.11"), ("w0", 0, "192.0.2.21"), ("w2", 2, "192.0.2.23")]
    assert [node[:2] for node in composition.cluster.all_nodes] == [(a, c) for a, _, c in deployed]
    assert composition.findings == []


def test_the_baremetal_file_of_running_nodes(tmp_path):
    _, compute = yaml.safe_load(composed(tmp_path, HOSTS + RUNNING).emit("baremetal"))
    ports = [[{"network": "ctlplane", "fixed_ip": f"192.0.2.{n}"}] for n in (21, 22, 23)]
    assert compute == {
        "name": "Compute",
        "count": 2,
        "hostname_format": "%stackname%-novacompute-%index%",
        "defaults": {"managed": False},
        "instances": [
            {"hostname": "w0", "networks": ports[0]},
            {"hostname": "w1", "provisioned": False, "networks": ports[1]},
            {"hostname": "w2", "networks": ports[2]},
        ],
    }


def test_the_header_names_the_baremetal_file_and_how_to_get_it():
    header = composer.compose("k8s").emit().partition("\n\n")[0]
    assert "#     -b baremetal_deployment.yaml \\\n#     -e env.yaml\n" in header
    assert "#   baremetal_deployment.yaml, with --emit baremetal\n" in header


def test_a_release_without_a_baremetal_file_says_so(tmp_path):
    composition = composed(
        tmp_path, "extends: k8s\nrelease: 16.2\nroles: {Compute: {baremetal: {profile: gpu}}}"
    )
    assert told(composition.findings) == [
        "spec.yaml:3:19 spec-unused: This goes into the baremetal file, and this release takes "
        "none. Remove it."
    ]
    with pytest.raises(composer.InputError) as refused:
        composition.emit("baremetal")
    assert told(refused.value.findings) == [
        "spec.yaml:2:1 cannot-emit: A deploy of Red Hat OpenStack 16.2 takes no such file. The "
        "environment holds the nodes' and VIPs' addresses."
    ]


def test_baremetal_keys_are_passed_on_and_checked(tmp_path):
    playbook = write(tmp_path, "grow.yaml", "[]")
    spec = """
        extends: k8s
        roles:
          Compute:
            baremetal: {profile: gpu, ansible_playbooks: [{playbook: grow.yaml}]}
            hosts: [{name: w0, baremetal: {name: node07}}]
    """
    _, compute = yaml.safe_load(composed(tmp_path, spec).emit("baremetal"))
    assert (compute["defaults"]["profile"], compute["instances"]) == (
        "gpu",
        [{"hostname": "w0", "name": "node07"}],
    )
    assert compute["ansible_playbooks"] == [{"playbook": str(playbook)}]
    (error,) = refusals(tmp_path, spec.replace("profile", "profil"))
    assert error.startswith("spec.yaml:4:17 baremetal-shape: ")


def test_the_users_own_baremetal_file_must_give_the_specs_addresses(tmp_path):
    text = composed(tmp_path, HOSTS).emit("baremetal")
    nodes = write(tmp_path, "nodes.yaml", text)
    files = folder_of(tmp_path, HOSTS, baremetal_file=nodes)
    assert "  -b site/nodes.yaml \\\n" in files["deploy.sh"]
    assert "baremetal_deployment.yaml" not in files
    write(tmp_path, "nodes.yaml", text.replace("2.23", "2.24"))
    assert refusals(tmp_path, HOSTS, baremetal_file=nodes) == [
        "spec.yaml:10:29 host-address: Your own files give w2 the address 192.0.2.24 on ctlplane, "
        "not 192.0.2.23. Make them agree."
    ]


def test_renamed_nodes_are_provisioned_under_their_new_names(tmp_path):
    spec = "{extends: k8s, parameters: {HostnameMap: {overcloud-novacompute-0: w0}}}"
    _, compute = yaml.safe_load(composed(tmp_path, spec).emit("baremetal"))
    assert compute["instances"] == [{"hostname": "w0"}]


def test_ci_nodes_are_counted_up_around_stated_addresses(tmp_path):
    overrides = ["roles.Compute.count=2", "networks.ctlplane.vip=192.168.24.31"]
    nodes = composer.compose("multinode-k8s", overrides=overrides).cluster.all_nodes
    assert [node.address for node in nodes] == [f"192.168.24.{n}" for n in (30, 32, 33)]


@pytest.mark.parametrize("release", ["train", "wallaby"])
def test_running_nodes_are_found_in_a_stack_with_capitals(release):
    composition = composer.compose("multinode-k8s", release=release, overrides=["stack=Lab"])
    node, _ = Overcloud(composition.deployment).nodes
    assert (node.hostname, node.addresses["ctlplane"].value) == (
        "lab-controller-0",
        "192.168.24.30",
    )


def test_running_nodes_keep_their_nics_where_the_range_is_unknown(tmp_path):
    composition = composed(tmp_path, HOSTS + RUNNING, release="train", overrides=["networks=null"])
    assert [finding.rule for finding in composition.findings] == ["unknown-control-plane"]
    registry = yaml.safe_load(composition.emit())["resource_registry"]
    assert registry["OS::TripleO::Compute::Net::SoftwareConfig"] == f"{TREE}/net-config-noop.yaml"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "192.0.2.23",
            "192.0.3.23",
            "10:29 host-address: 192.0.3.23 is not among the hosts of 192.0.2.0/24, where "
            "Compute is on ctlplane. Correct the address, or the network's range.",
        ),
        (
            "192.0.2.23",
            "192.0.2.1",
            "10:29 repeated-host: The address 192.0.2.1 is already that of the gateway. Give "
            "each host its own address.",
        ),
        ("w2", "w1", "10:16 repeated-host: The name w1 is already that of a Compute host"),
        (
            ", address: 192.0.2.23",
            "",
            "10:9 host-address: w2 already runs, but the spec does not say where. Give each host "
            "its address on ctlplane, or set first_address.",
        ),
        (
            "192.0.2.23",
            "192.0.2.23, addresses: {Storage: 10.0.0.1}",
            "10:53 host-address: Compute has no port on a network Storage. Put the role on it, "
            "or remove this.",
        ),
        (
            "w2",
            "w",
            "10:16 host-name: Provisioning refuses w: a host's name has at least two characters. "
            "Choose a longer one.",
        ),
    ],
)
def test_one_mistake_gives_one_error(tmp_path, old, new, expected):
    (error,) = refusals(tmp_path, HOSTS.replace(old, new) + RUNNING)
    assert error.startswith(f"spec.yaml:{expected}")


@pytest.mark.parametrize("release", ["train", "wallaby"])
def test_a_retired_hosts_address_may_be_used_again(tmp_path, release):
    assert composed(tmp_path, HOSTS.replace("2.23", "2.22"), release=release).findings == []


@pytest.mark.parametrize("release", ["rocky", "stein", "15", "train", "16.2", "ussuri"])
@pytest.mark.parametrize("spec", ["k8s", "overcloud-ha"])
def test_containers_run_on_the_engine_that_is_installed(spec, release):
    overcloud = Overcloud(composer.compose(spec, release=release).deployment)
    engine = overcloud.parameter("ContainerCli").value or "docker"
    installed = {
        name for name in ("Docker", "Podman") if {name, SERVICES + name} & overcloud.running
    }
    assert installed == {engine.title()}


def test_only_a_baremetal_file_needs_a_retired_nodes_address(tmp_path):
    spec = HOSTS.replace("address: 192.0.2.22, ", "") + RUNNING
    assert composed(tmp_path, spec, release="train").findings == []
    assert refusals(tmp_path, spec)[0].startswith("spec.yaml:9:9 host-address: w1 already runs")


def test_a_stated_engine_is_left_alone(tmp_path):
    spec = "{extends: overcloud-ha, release: train, parameters: {ContainerCli: docker}}"
    assert composed(tmp_path, spec).environments == [f"{TREE}/environments/docker-ha.yaml"]


def test_victoria_gets_a_layout_since_it_has_no_default(tmp_path):
    parameters = environment(tmp_path, "extends: k8s", release="victoria")["parameter_defaults"]
    assert parameters["ComputeNetworkConfigTemplate"] == "templates/net_config_static_bridge.j2"


@pytest.mark.parametrize("written", ["17.1", "'17.1'", "17"])
def test_a_release_may_be_a_red_hat_number(tmp_path, written):
    release = composed(tmp_path, f"extends: k8s\nrelease: {written}").deployment.release
    assert (release.name, release.red_hat) == ("wallaby", written.strip("'"))


OWN = {
    "k8s-external-lb": "kubernetes: {loadbalancer_apiserver: {address: 10.0.0.5}}",
    "openshift-pacemaker": "openshift: {pacemaker: {vip: 10.0.0.5}}",
    "multinode-k8s": "first_address: 10.0.0.30\nnetworks: {ctlplane: {cidr: 10.0.0.0/24}}",
}


@pytest.mark.parametrize("name", [*OWN, "k8s-ha", "openshift-ha", "openshift-gluster"])
def test_no_example_reaches_a_spec_with_hosts_of_its_own(tmp_path, name):
    role = composer.compose(name).cluster.spec.roles[0]
    hosts = [{"name": f"mine-{n}", "address": f"10.0.0.{11 + n}"} for n in range(role.nodes)]
    spec = f"extends: {name}\nroles: {{{role.name}: {{hosts: {hosts}}}}}\n{OWN.get(name, '')}"
    files = folder_of(tmp_path, spec)
    text = "".join(files[path] for path in files if "services/" not in path)
    assert "mine-0" in text
    examples = ("192.0.2.", "198.51.100.", "192.168.24.", "example.com", " master-0", " worker-0")
    assert [each for each in examples if each in text] == []


def test_a_header_describes_its_own_cluster(tmp_path):
    def first_line(text, *overrides):
        return composed(tmp_path, text, overrides=overrides).emit().splitlines()[0]

    assert first_line("extends: k8s") == "# Kubernetes on a master that also works, and one worker"
    assert (
        first_line("extends: k8s", "roles.Compute.count=5") == "# Nodes: 1 Controller and 5 Compute"
    )
    assert first_line("{extends: k8s, description: Mine, roles: {Compute: {count: 5}}}") == "# Mine"


@pytest.mark.stress
def test_500_roles(tmp_path):
    roles = {f"Pool{n}": {"from": "Compute"} for n in range(498)}
    spec = {
        "extends": "k8s",
        "roles": roles,
        "kubernetes": {"vars": {"kube_pods_subnet": "10.64.0.0/12"}},
    }
    assert composed(tmp_path, yaml.safe_dump(spec)).emit("baremetal").count("\n- name: ") == 500


@pytest.mark.parametrize("release", ["queens", "train"])
def test_own_hosts_on_the_ci_spec_keep_their_nics_if_the_control_plane_is_untold(tmp_path, release):
    (tmp_path / "spec.yaml").write_text(
        "extends: multinode-k8s\nroles:\n"
        "  Controller: {hosts: [{name: m0, address: 10.0.0.11}]}\n"
        "  Compute: {hosts: [{name: w0, address: 10.0.0.21}]}\n"
    )
    composition = composer.compose(str(tmp_path / "spec.yaml"), release=release)
    found = [(finding.rule, finding.severity) for finding in composition.findings]
    assert found == [("unknown-control-plane", "warning")]
    assert "net-config-noop.yaml" in composition.emit()
    assert "w0: https://10.0.0.11:6443" in composition.emit("endpoints")

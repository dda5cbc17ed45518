import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import composer
from composer.base.errors import InputError
from composer.cluster.kubernetes.versions import VERSIONS
from composer.templates.releases import RELEASES
from tests.cluster_specs import WORKER, composed, parameters, role, told, two_nodes

KINDS = ["environment", "kubespray", "endpoints", "summary"]
PLAIN_OVERCLOUD = "release: train\nroles:\n  Controller: {services: [Sshd]}\n"


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("name", ["k8s-ha", "k8s-external-lb"])
def test_built_in_specs_compose_without_warnings(name, release):
    composition = composer.compose(name, release=release)
    assert not composition.findings
    assert parameters(composition)["KubesprayVersion"] == RELEASES[release].nodes.kubespray


def test_each_release_defaults_to_a_kubespray_for_its_system():
    for release in RELEASES.values():
        assert release.nodes.centos in VERSIONS[release.nodes.kubespray].systems


def test_optional_keys_become_parameters_only_when_set(tmp_path):
    plain = parameters(composed(tmp_path, two_nodes()))
    spec = two_nodes(source="/opt/kubespray", ansible_playbook="/opt/bin/ansible-playbook")
    added = {k: v for k, v in parameters(composed(tmp_path, spec)).items() if k not in plain}
    assert added == {
        "KubespraySource": "/opt/kubespray",
        "KubesprayAnsiblePlaybook": "/opt/bin/ansible-playbook",
    }


def test_the_inventory_of_a_spec_without_hosts_has_tripleos_names():
    controller, compute = "overcloud-controller-0", "overcloud-novacompute-0"
    assert yaml.safe_load(composer.compose("k8s", release="queens").emit("kubespray"))["all"] == {
        "vars": {
            "kube_network_plugin": "calico",
            "kubeconfig_localhost": True,
            "kubelet_fail_swap_on": False,
        },
        "hosts": {controller: None, compute: None},
        "children": {
            "kube-master": {"hosts": {controller: None}},
            "etcd": {"hosts": {controller: None}},
            "kube-node": {"hosts": {controller: None, compute: None}},
            "k8s-cluster": {"children": {"kube-master": None, "kube-node": None}},
        },
    }


def test_the_inventory_follows_a_hostname_map_and_leaves_other_roles_out(tmp_path):
    spec = """
        extends: k8s
        roles: {BlockStorage: {services: [Sshd]}}
        parameters: {HostnameMap: {overcloud-controller-0: boss}}
    """
    inventory = yaml.safe_load(composed(tmp_path, spec).emit("kubespray"))
    assert list(inventory["all"]["hosts"]) == ["boss", "overcloud-novacompute-0"]


def test_summary(tmp_path):
    spec = two_nodes(
        network_plugin="flannel",
        loadbalancer_apiserver={"address": "198.51.100.10", "port": 8383},
        vars={"enable_nodelocaldns": False, "vault_password": "hunter2"},
    )
    spec["firewall"] = {
        "exporter": {"roles": ["Compute"], "ports": [9100], "sources": ["ctlplane"]}
    }
    title, _, rest = composed(tmp_path, spec).emit("summary").partition("\n")
    assert title.endswith(": TripleO Zed, 2 nodes in 2 roles")
    assert rest.splitlines() == [
        "Kubernetes by Kubespray v2.31.0, with flannel",
        "",
        "Controller: 1 node (masters, etcd)",
        "  hosts     master (192.0.2.11)",
        "  services  TripleoFirewall and Kubernetes::Master",
        "Compute: 1 node (workers)",
        "  hosts     worker (192.0.2.21)",
        "  services  TripleoFirewall, Kubernetes::Worker and RoleFirewall",
        "",
        "API access",
        "  masters   https://198.51.100.10:8383  the load balancer",
        "  workers   https://198.51.100.10:8383  the load balancer",
        "  balancer  198.51.100.10 port 8383     to master, port 6443",
        "",
        "Open ports                         on          from",
        "  api             tcp 6443         Controller  anywhere",
        "  control plane   tcp 10257,10259  Controller  nodes, pods (10.233.64.0/18)",
        "  etcd clients    tcp 2379         Controller  masters",
        "  etcd peers      tcp 2380         Controller  etcd",
        "  kubelet         tcp 10250        all roles   nodes, pods (10.233.64.0/18)",
        "  flannel vxlan   udp 8472         all roles   nodes",
        "  node ports tcp  tcp 30000-32767  all roles   anywhere",
        "  node ports udp  udp 30000-32767  all roles   anywhere",
        "  exporter        tcp 9100         Compute     ctlplane",
        "In a deploy, a group as a source means the ctlplane network.",
    ]


def test_a_thousand_hosts_all_reach_the_inventory_and_the_summary_stays_short(tmp_path):
    spec = two_nodes(vars={"kube_pods_subnet": "10.64.0.0/14"})
    for pool in range(50):
        hosts = {f"host-{pool}-{index}": f"172.20.{pool}.{index + 1}" for index in range(20)}
        spec["roles"][f"Pool{pool}"] = role(WORKER, hosts=hosts)
    composition = composed(tmp_path, spec)
    groups = yaml.safe_load(composition.emit("kubespray"))["all"]["children"]
    assert len(groups["kube_node"]["hosts"]) == 1001
    assert composition.emit("summary").count("\n") < 50
    assert "# The tenant needs max-nodes-per-job: 1003.\n" in composition.emit("zuul")


@pytest.mark.parametrize(
    ("spec", "kind", "expected"),
    [
        (
            PLAIN_OVERCLOUD,
            "kubespray",
            "2:1: error: There is no Kubespray inventory: no role runs compose-env's Kubernetes "
            "services. Extend k8s, or add Kubernetes::Master and Kubernetes::Worker to roles.",
        ),
        (
            "extends: k8s-ha\nkubernetes: {network_plugin: flannel}\n",
            "haproxy",
            "2:1: error: The spec has no external load balancer. Give "
            "kubernetes.loadbalancer_apiserver an address and a port.",
        ),
        (
            "extends: k8s-external-lb\nroles:\n  Controller: {hosts: [{name: a}]}\n"
            "kubernetes: {loadbalancer_apiserver: {address: 192.0.2.9}}",
            "haproxy",
            "3:24: error: HAProxy needs the address of a. Give each host of Controller a name and "
            "an address under hosts.",
        ),
    ],
)
def test_an_output_that_the_spec_cannot_give(tmp_path, spec, kind, expected):
    composition = composed(tmp_path, spec)
    with pytest.raises(InputError) as raised:
        composition.emit(kind)
    assert told(raised.value.findings) == [f"{expected} [cannot-emit]"]


VALUES = st.sampled_from(
    [
        *(True, False, 0, 1, 24, 26, 32, 120, 179, 2379, 6443.0, 10255, None, "", "Never", "bird"),
        *("::", "0.0.0.0", "127.0.0.1", "localhost", "10.8.0.0/16", "0.0.0.0/0", "fd00::/64"),
        *("1-65535", "9-1", "30000-32767\n", "ipvs", "cilium", "flannel", {"address": "192.0.2.9"}),
    ]
)
SETTINGS = st.sampled_from(sorted(VERSIONS)).flatmap(
    lambda tag: st.tuples(
        st.just(tag),
        st.dictionaries(st.sampled_from(list(VERSIONS[tag].defaults)), VALUES, max_size=2),
    )
)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(SETTINGS)
def test_any_variables_are_refused_or_keep_etcd_and_the_kubelet_private(tmp_path_factory, drawn):
    version, variables = drawn
    try:
        composition = composed(
            tmp_path_factory.getbasetemp(), two_nodes(kubespray=version, vars=variables)
        )
    except InputError as error:
        assert all(finding.position.line > 1 for finding in error.findings)
        return
    assert all(composition.emit(kind) for kind in KINDS)
    for rule in parameters(composition)["KubernetesMasterFirewallRules"].values():
        if rule["proto"] == "tcp" and not {"network", "source"} & set(rule):
            for ports in rule["dport"]:
                bounds = [int(number) for number in str(ports).split("-")]
                assert not [p for p in (2379, 2380, 10250, 10255) if bounds[0] <= p <= bounds[-1]]

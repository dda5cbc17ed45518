import pytest

from composer.base.schema import load_schema
from composer.cluster.kubernetes.versions import VERSIONS
from tests.cluster_specs import composed, parameters, refusal, three_tiers, told, two_nodes


def with_roles(text):
    return f"extends: k8s\nrelease: zed\nroles:\n  {text}\n"


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (
            "Controller: {remove: [Kubernetes::Master]}",
            "3:1: error: The cluster has no masters: no node runs Kubernetes::Master. Add it to a "
            "role. [cluster-topology]",
        ),
        (
            "Compute: {count: 0}\n  Controller: {remove: [Kubernetes::Worker]}",
            "4:13: error: The cluster has no workers: no node runs Kubernetes::Worker. Give "
            "Compute at least one node. [cluster-topology]",
        ),
        (
            "Controller: {count: 2}",
            "4:16: error: etcd would have 2 members, and needs an odd number. Give Controller 1, 3 "
            "or 5 nodes in all, or run Kubernetes::Etcd on a role of its own. [cluster-topology]",
        ),
        (
            "BlockStorage: {count: 0, services: [Kubernetes::Etcd]}",
            "4:18: error: etcd would have 0 members, and needs an odd number. Give BlockStorage 1, "
            "3 or 5 nodes in all. [cluster-topology]",
        ),
        (
            "Compute: {count: 2, hosts: [{name: a}]}",
            "4:20: error: Compute has a count of 2 but lists 1 host. List one host for each node, "
            "or remove count. [host-count]",
        ),
        (
            "Compute: {hosts: [{name: Worker_0}]}",
            '4:28: error: "Worker_0" is not a valid name for a host. Write worker-0. [host-name]',
        ),
        (
            'Compute: {hosts: [{name: "a\\n"}]}',
            '4:28: error: "a\\n" is not a valid name for a host. Give it a DNS name of its own: '
            "lower-case letters, digits and inner hyphens. [host-name]",
        ),
        (
            "Compute: {hosts: [{name: a, address: 192.0.2.1/24}]}",
            '4:40: error: "192.0.2.1/24" is not the IP address of a host. Write one IPv4 or IPv6 '
            "address, with no prefix length or port. [host-address]",
        ),
        (
            "Compute: {hosts: [{name: a, address: 10.233.64.9}]}",
            "4:40: error: The pod range 10.233.64.0/18 overlaps 10.233.64.9 (a). Set "
            "kubernetes.vars.kube_pods_subnet to a range that no host uses. [address-range]",
        ),
        (
            "Compute: {hosts: [{name: a, address: 192.0.2.1}, {name: b, address: '2001:db8::1'}]}",
            "4:71: error: b has an IPv6 address, but the nodes would reach each other over IPv4. "
            "Give all hosts IPv4 addresses, or all IPv6 ones with ipv4_stack unset or false. "
            "[cluster-network]",
        ),
    ],
)
def test_roles_and_hosts(tmp_path, roles, expected):
    assert told(refusal(tmp_path, with_roles(roles))) == [expected]


def test_repeats_are_found_across_roles_and_spellings(tmp_path):
    spec = """
        release: zed
        roles:
          Controller:
            services: [Sshd]
            hosts: [{name: a, address: '2001:db8::1'}]
          Compute:
            services: [Sshd]
            hosts: [{name: a, address: '2001:DB8:0::1'}]
    """
    findings = refusal(tmp_path, spec)
    first = f"a Controller host ({findings[0].position.file}:5:13)"
    assert told(findings) == [
        f"8:20: error: The name a is already that of {first}. Give each host its own name. "
        "[repeated-host]",
        f"8:32: error: The address 2001:db8::1 is already that of {first}. Give each host its own "
        "address. [repeated-host]",
    ]


def with_section(text):
    return f"extends: k8s-ha\nrelease: ussuri\nkubernetes:\n  {text}\n"


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        (
            "vars: {kube_pods_subnet: 10.0.0.0/8}",
            "4:28: error: The pod range 10.0.0.0/8 overlaps the service range 10.233.0.0/18. Move "
            "one of them. [address-range]",
        ),
        (
            "vars: {kube_service_addresses: 192.0.0.0/16}",
            "4:34: error: The service range 192.0.0.0/16 overlaps 192.0.2.11 (master-0). Set "
            "kubernetes.vars.kube_service_addresses to a range that no host uses. [address-range]",
        ),
        (
            "vars: {kube_pods_subnet: 10.8.1.0/16}",
            '4:28: error: "10.8.1.0/16" is not an IPv4 range. Write the range\'s first address: '
            "10.8.0.0/16. [address-range]",
        ),
        (
            "vars: {kube_pods_subnet: 10.8.0.0/22, kube_network_plugin: flannel}",
            "4:28: error: The pod range 10.8.0.0/22 holds 4 /24 subnets, but the cluster has 5 "
            "nodes. Widen kubernetes.vars.kube_pods_subnet, or raise kube_network_node_prefix. "
            "[address-range]",
        ),
        (
            "vars: {kube_pods_subnet: 10.8.0.0/27}",
            "4:28: error: The pod range 10.8.0.0/27 holds 0 /26 subnets, but the cluster has 5 "
            "nodes. Widen kubernetes.vars.kube_pods_subnet, or raise calico_pool_blocksize. "
            "[address-range]",
        ),
        (
            "vars: {kubelet_max_pods: 255, kube_network_plugin: cilium}",
            "4:28: error: A node may run 255 pods, but its /24 subnet has room for 254. Lower "
            "kubelet_max_pods or kube_network_node_prefix. [address-range]",
        ),
        (
            "network_plugin: contiv",
            "4:19: error: Kubespray v2.27.1 has no network plugin contiv. Use calico, flannel or "
            "cilium, or another Kubespray. [network-plugin]",
        ),
        (
            "vars: {calico_ipip_mode: Always}",
            "4:28: error: Calico cannot use IPIP and VXLAN together. For IPIP, set "
            "calico_vxlan_mode: Never and calico_network_backend: bird. [network-plugin]",
        ),
        (
            "vars: {calico_vxlan_mode: Never}",
            "4:29: error: With neither VXLAN nor BGP, Calico has no routes between nodes. Set "
            "calico_network_backend: bird. [network-plugin]",
        ),
        (
            "vars: {nginx_kube_apiserver_port: 8443}",
            "4:10: error: Kubespray v2.27.1 has no variable nginx_kube_apiserver_port. Use "
            "loadbalancer_apiserver_port. [kubespray-variable]",
        ),
        (
            "vars: {kube_network_plugin: cilium}\n  network_plugin: flannel",
            "4:10: error: kubernetes.network_plugin gives kube_network_plugin another value. Set "
            "it in one place. [kubespray-variable]",
        ),
        (
            "vars: {kube_version: 1.30}",
            "4:24: error: YAML reads kube_version as a number, in which 1.30 is 1.3. Put it in "
            "quotes. [kubespray-variable]",
        ),
        (
            "vars: {ip: 192.0.2.1}",
            "4:10: error: ip would give every host the same address. Give each host its address "
            "under its role's hosts. [kubespray-variable]",
        ),
        (
            "vars: {kube_apiserver_node_port_range: 2000-3000}",
            "4:42: error: This opens tcp 2379 (etcd clients) and 2380 (etcd peers) to the world. "
            "Use other ports. [exposed-port]",
        ),
        (
            "loadbalancer_apiserver_localhost: 'false'",
            "4:37: error: kubernetes.loadbalancer_apiserver_localhost must be true or false, but "
            "is text. Write it like false. [spec-schema]",
        ),
        (
            "network: internalapi",
            "4:12: error: The deploy has no network internalapi. Did you mean internal_api? "
            "[cluster-network]",
        ),
        (
            "network: external",
            "4:12: error: Compute would have no address on external. Name a network that all "
            "these roles join. [cluster-network]",
        ),
    ],
)
def test_the_kubernetes_section(tmp_path, section, expected):
    assert told(refusal(tmp_path, with_section(section))) == [expected]


def test_a_misspelt_plugin_is_reported_with_the_other_faults(tmp_path):
    spec = with_roles("Controller: {count: 4}") + "kubernetes: {network_plugin: flanel}\n"
    etcd, plugin = refusal(tmp_path, spec)
    assert etcd.rule == "cluster-topology"
    assert (plugin.position[1:], plugin.fix) == ((5, 30), "Did you mean flannel?")


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        (
            "vars: {rack_row: 4}",
            "4:10: warning: Kubespray v2.27.1 has no variable rack_row. Remove it. "
            "[kubespray-lookalike]",
        ),
        (
            "vars: {bin_dir: '{{ home }}/bin'}",
            "4:19: warning: bin_dir holds a Jinja expression, which reaches Kubespray as plain "
            "text. Write the value itself, or {jinja: TEXT} to have Ansible evaluate it. "
            "[kubespray-lookalike]",
        ),
        (
            "network_plugin: kube-router",
            "4:19: warning: compose-env does not know which ports kube-router needs, and opens "
            "none for it. Open them with firewall rules. [plugin-ports]",
        ),
        (
            "vars: {kube_pods_subnet: 10.8.0.0/24}",
            "4:28: warning: The pod range 10.8.0.0/24 holds 4 /26 subnets, but the cluster has 5 "
            "nodes. Widen kubernetes.vars.kube_pods_subnet, or raise calico_pool_blocksize. "
            "[tight-range]",
        ),
    ],
)
def test_warnings(tmp_path, section, expected):
    assert told(composed(tmp_path, with_section(section)).findings) == [expected]


def test_ranges_are_held_against_the_deploys_networks(tmp_path):
    spec = "extends: k8s\nkubernetes: {vars: {kube_pods_subnet: 192.168.0.0/16}}\n"
    [warning] = composed(tmp_path, spec).findings
    assert warning.message == (
        "The pod range 192.168.0.0/16 overlaps 192.168.24.0/24, the undercloud's default ctlplane."
    )
    findings = refusal(tmp_path, spec + "parameters: {StorageNetCidr: 192.168.7.0/24}\n")
    [error] = (finding for finding in findings if finding.rule == "address-range")
    assert error.message == "The pod range 192.168.0.0/16 overlaps 192.168.7.0/24 (StorageNetCidr)."


def test_ipv6_hosts_need_a_kubespray_that_can_use_them(tmp_path):
    [finding] = refusal(tmp_path, three_tiers("2001:db8::", kubespray="v2.11.0"))
    assert finding.message == "Kubespray v2.11.0 cannot deploy on IPv6 addresses."


def test_a_section_without_services_is_refused(tmp_path):
    spec = "release: zed\nroles: {Controller: {services: [Sshd]}}\nkubernetes: {network: storage}\n"
    assert told(refusal(tmp_path, spec)) == [
        "3:1: error: The kubernetes section has no effect: no role runs a Kubernetes service. Add "
        "Kubernetes::Master and Kubernetes::Worker to roles, or remove the section. "
        "[kubernetes-unused]"
    ]


def stock_mapping(service):
    template = f"$templates/extraconfig/services/kubernetes-{service.lower()}.yaml"
    return {f"OS::TripleO::Services::Kubernetes::{service}": template}


def test_stock_services_get_none_of_our_parameters_or_refusals(tmp_path):
    roles = two_nodes()["roles"]
    roles["Controller"]["hosts"].append({"name": "second"})
    registry = {**stock_mapping("Master"), **stock_mapping("Worker")}
    spec = {"release": "queens", "roles": roles, "registry": registry}
    assert not [name for name in parameters(composed(tmp_path, spec)) if name.startswith("Kube")]
    [finding] = refusal(tmp_path, {**spec, "kubernetes": {"network_plugin": "flannel"}})
    assert finding.rule == "kubernetes-unused"
    [finding] = refusal(tmp_path, {**spec, "registry": stock_mapping("Master")})
    assert finding.message == (
        "compose-env's template for Kubernetes::Worker cannot work with another one for "
        "Kubernetes::Master."
    )


def test_the_schema_and_the_version_table_agree():
    schema = load_schema("kubernetes")
    versions = VERSIONS.values()
    assert schema["properties"]["kubespray"]["enum"] == list(VERSIONS)
    assert set(schema["definitions"]["plugin"]["enum"]) == {p for v in versions for p in v.plugins}
    followed = {name for version in versions for name in version.defaults}
    assert set(schema["properties"]["vars"]["properties"]) == {
        *followed,
        "node_labels",
        "node_taints",
    }

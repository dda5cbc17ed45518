import pytest

import composer
from tests.cluster_specs import composed, parameters, refusal, three_tiers, told, two_nodes

PODS = "10.233.64.0/18"
NODE_PORTS = {"tcp 30000-32767", "udp 30000-32767"}
KUBELET = {"tcp 10250 ctlplane", f"tcp 10250 {PODS}"}
DNS_CACHE = {f"tcp 53 {PODS} []", f"udp 53 {PODS} []"}
CONTROL_PLANE = {"tcp 6443", "tcp 10257 10259 ctlplane", f"tcp 10257 10259 {PODS}"}
ETCD = {"tcp 2379 ctlplane", "tcp 2380 ctlplane"}


def opened(composition, service):
    """Each rule as `protocol ports source destination`, and `[]` if it takes untracked packets."""
    rules = parameters(composition).get(f"Kubernetes{service}FirewallRules", {})
    return {
        " ".join(map(str, [rule.pop("proto"), *rule.pop("dport", []), *rule.values()]))
        for rule in rules.values()
    }


def test_multinode_k8s_opens_what_calico_and_etcd_need_on_queens():
    composition = composer.compose("multinode-k8s")
    assert opened(composition, "Master") == {"tcp 6443", *ETCD}
    calico = {"tcp 179 ctlplane", "ipv4 ctlplane"}
    assert opened(composition, "Worker") == KUBELET | NODE_PORTS | calico


def test_each_tier_opens_only_its_own_ports(tmp_path):
    composition = composed(tmp_path, three_tiers())
    node = KUBELET | NODE_PORTS | DNS_CACHE | {"udp 4789 ctlplane []"}
    assert opened(composition, "Worker") == node
    assert opened(composition, "Master") == node | CONTROL_PLANE
    assert opened(composition, "Etcd") == ETCD


BGP = {"calico_network_backend": "bird", "calico_vxlan_mode": "Never"}
IPSEC = {"cilium_encryption_enabled": True, "cilium_ipsec_key": "made-up"}
CILIUM = ["tcp 4240", "icmp"]


@pytest.mark.parametrize(
    ("version", "plugin", "variables", "expected"),
    [
        ("v2.31.0", "calico", {"calico_vxlan_port": 4790}, ["udp 4790"]),
        ("v2.31.0", "calico", {**BGP, "calico_bgp_listen_port": 1179}, ["tcp 1179"]),
        ("v2.31.0", "calico", {**BGP, "calico_ipip_mode": "Always"}, ["tcp 179", "4"]),
        ("v2.31.0", "calico", {"typha_enabled": True}, ["udp 4789", "tcp 5473"]),
        ("v2.31.0", "calico", {"calico_wireguard_enabled": True}, ["udp 4789", "udp 51820"]),
        ("v2.11.0", "calico", {}, ["tcp 179", "ipv4"]),
        ("v2.27.1", "calico", {}, ["udp 4789"]),
        ("v2.11.0", "calico", {"ipip": False}, ["tcp 179"]),
        ("v2.11.0", "flannel", {}, ["udp 8472"]),
        ("v2.31.0", "flannel", {"flannel_vxlan_port": 4789}, ["udp 4789"]),
        ("v2.31.0", "flannel", {"flannel_backend_type": "host-gw"}, []),
        ("v2.11.0", "cilium", {}, [*CILIUM, "udp 8472"]),
        ("v2.31.0", "cilium", {"cilium_tunnel_mode": "geneve"}, [*CILIUM, "udp 6081"]),
        ("v2.31.0", "cilium", IPSEC, [*CILIUM, "udp 8472", "50"]),
    ],
)
def test_ports_follow_the_plugin(tmp_path, version, plugin, variables, expected):
    spec = two_nodes(kubespray=version, network_plugin=plugin, vars=variables)
    own = opened(composed(tmp_path, spec), "Worker") - KUBELET - NODE_PORTS - DNS_CACHE
    tunnels = {rule for rule in expected if rule.startswith("udp") or rule == "50"}
    assert own == {f"{rule} ctlplane{' []' if rule in tunnels else ''}" for rule in expected}


def test_ports_follow_vars_and_the_network(tmp_path):
    variables = {
        "kube_apiserver_port": 443,
        "kube_apiserver_node_port_range": "20000-20100",
        "kube_pods_subnet": "10.8.0.0/16",
        "etcd_events_cluster_enabled": True,
        "enable_nodelocaldns": False,
    }
    composition = composed(tmp_path, two_nodes("ussuri", network="internal_api", vars=variables))
    assert parameters(composition)["KubernetesNetwork"] == "internal_api"
    assert opened(composition, "Master") == {
        *("tcp 443", "tcp 20000-20100", "udp 20000-20100", "udp 4789 internal_api []"),
        *("tcp 2379 2383 internal_api", "tcp 2380 2382 internal_api"),
        *("tcp 10250 internal_api", "tcp 10257 10259 internal_api"),
        *("tcp 10250 10.8.0.0/16", "tcp 10257 10259 10.8.0.0/16"),
    }


def test_ipvs_is_used_only_if_asked_for_and_lets_pods_reach_services(tmp_path):
    plain = composed(tmp_path, two_nodes())
    assert parameters(plain)["KubesprayVars"]["kube_proxy_mode"] == "iptables"
    ipvs = composed(tmp_path, two_nodes(vars={"kube_proxy_mode": "ipvs"}))
    assert opened(ipvs, "Worker") - opened(plain, "Worker") == {
        f"{protocol} 1-65535 {PODS} 10.233.0.0/18" for protocol in ("tcp", "udp")
    }


def test_a_balancer_on_a_master_gets_its_port(tmp_path):
    spec = two_nodes(loadbalancer_apiserver={"address": "192.0.2.11", "port": 8383})
    composition = composed(tmp_path, spec)
    assert "tcp 8383" in opened(composition, "Master") - opened(composition, "Worker")


def site_rules(folder, release, rules):
    spec = {"release": release, "roles": two_nodes()["roles"], "firewall": rules}
    return parameters(composed(folder, spec))["RoleFirewallRules"]


def test_site_rules_reach_only_their_roles(tmp_path):
    sources = ["192.0.2.7", "2001:db8::/64", "storage"]
    rules = {
        "120 web": {"ports": [80, "8000-8080"]},
        "exporter": {"roles": ["Compute"], "ports": [9100], "sources": sources},
    }
    web = {"120 web": {"proto": "tcp", "dport": [80, "8000-8080"]}}
    exporter = {"proto": "tcp", "dport": [9100]}
    assert site_rules(tmp_path, "ussuri", rules) == {
        "Controller": web,
        "Compute": {
            **web,
            "300 exporter (192.0.2.7/32)": {**exporter, "source": "192.0.2.7/32"},
            "300 exporter (2001:db8::/64)": {**exporter, "source": "2001:db8::/64"},
            "300 exporter (storage)": {**exporter, "network": "storage"},
        },
    }


@pytest.mark.parametrize(
    ("release", "rule", "proto"),
    [
        ("train", {"protocol": 47}, "gre"),
        ("wallaby", {"protocol": 47}, "47"),
        ("wallaby", {"protocol": 6, "ports": [53]}, "tcp"),
        ("wallaby", {"protocol": "UDP", "ports": [53]}, "udp"),
        ("train", {"protocol": "icmp", "sources": ["2001:db8::/64"]}, "icmp"),
        ("zed", {"protocol": "icmp", "sources": ["2001:db8::/64"]}, "ipv6-icmp"),
    ],
)
def test_protocols_are_written_for_the_engine(tmp_path, release, rule, proto):
    assert site_rules(tmp_path, release, {"a": rule})["Compute"]["300 a"]["proto"] == proto


def test_puppet_gets_at_most_fifteen_ports_in_a_rule(tmp_path):
    rules = site_rules(tmp_path, "train", {"a": {"ports": [*range(1, 15), "20-30", 40]}})
    assert {name: rule["dport"] for name, rule in rules["Compute"].items()} == {
        "300 a (part 1)": list(range(1, 15)),
        "300 a (part 2)": ["20-30", 40],
    }


@pytest.mark.parametrize(
    ("release", "rule", "expected"),
    [
        ("zed", "a: {protocol: udp}", "4:3: error: The udp rule a has no ports. List them"),
        ("zed", "a: {ports: [1], protocol: icmp}", "4:14: error: The protocol icmp has no ports."),
        ("zed", "a: {ports: ['90-80']}", '4:15: error: "90-80" is not a port or a range of ports.'),
        ("zed", "a: {ports: [1], protocol: sctp}", "4:14: error: Zed writes an sctp rule with"),
        (
            "train",
            "a: {protocol: 94}",
            "4:17: error: Train's firewall has no name for protocol 94.",
        ),
        ("zed", 'a"b: {ports: [1]}', '4:3: error: "a\\"b" cannot be the name of a firewall rule.'),
        ("zed", "a: {protocol: 0}", "4:17: error: 0 is not a protocol. Write icmp, tcp, udp, vrrp"),
        ("zed", "a: {protocol: tcpp}", '4:17: error: "tcpp" is not a protocol. Did you mean tcp?'),
        ("zed", "999 a: {ports: [1]}", "4:3: error: TripleO keeps the number 999 for its own"),
        (
            "zed",
            "a: {ports: [1], roles: [Compte]}",
            "4:27: error: The spec has no role Compte. Did you mean Compute?",
        ),
        (
            "zed",
            "a: {ports: [2379], sources: [192.0.2.7/24]}",
            '4:32: error: "192.0.2.7/24" is not an address, a range or a network of the deploy. '
            "Write the range's first address: 192.0.2.0/24.",
        ),
        (
            "train",
            "a: {ports: [1], sources: [InternalApi]}",
            '4:29: error: "InternalApi" is not an address, a range or a network of the deploy. '
            "Did you mean internal_api?",
        ),
        (
            "zed",
            "a: {ports: [10000-11000]}",
            "4:14: error: This opens tcp 10250 (kubelet) and 10255 (kubelet) to the world. "
            "Give the rule sources, or other ports.",
        ),
        (
            "zed",
            "a: {ports: [2379], sources: [0.0.0.0/0]}",
            "4:14: error: This opens tcp 2379 (etcd clients) to the world.",
        ),
    ],
)
def test_bad_rules(tmp_path, release, rule, expected):
    [text] = told(refusal(tmp_path, f"extends: k8s\nrelease: {release}\nfirewall:\n  {rule}\n"))
    assert text[: len(expected)] == expected


@pytest.mark.parametrize("key", ["roles", "sources"])
@pytest.mark.parametrize("empty", ["[]", ""])
def test_an_empty_list_never_means_all(tmp_path, key, empty):
    [finding] = refusal(
        tmp_path, f"extends: k8s\nfirewall: {{a: {{ports: [1], {key}: {empty}}}}}\n"
    )
    assert (finding.key, finding.position.line) == (key, 2)


def test_etcds_port_is_free_on_a_role_without_etcd(tmp_path):
    rules = site_rules(tmp_path, "zed", {"a": {"roles": ["Compute"], "ports": [2379]}})
    assert list(rules) == ["Compute"]


def test_a_role_without_the_firewall_service(tmp_path):
    spec = "extends: k8s\nroles:\n  Compute: {remove: [TripleoFirewall]}\n"
    assert told(composed(tmp_path, spec).findings) == [
        "3:3: warning: Compute does not run TripleoFirewall, so nothing opens the cluster's ports "
        "on it or shields them. Add TripleoFirewall to the role. [no-firewall]"
    ]
    assert told(refusal(tmp_path, spec + "firewall:\n  a: {ports: [1]}\n"))[1] == (
        "5:3: error: Compute does not run TripleoFirewall, so it would ignore this rule. Add "
        "TripleoFirewall to the role, or leave the role out of the rule's roles. [firewall-rule]"
    )

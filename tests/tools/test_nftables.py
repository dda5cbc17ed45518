"""Zed's rules, through tripleo-ansible's own templates, into nft in a network namespace."""

import json
import sysconfig
from pathlib import Path

import pytest

from tests import undercloud
from tests.cluster_specs import composed, parameters, three_tiers

ROLE = Path(sysconfig.get_path("data"), "share/ansible/roles/tripleo_nftables")
CTLPLANE = "192.168.24.0/24"
PODS = "10.233.64.0/18"


def as_deployed(rule):
    """What the service templates make of `network`; tests/heat proves that step."""
    source = {"source": {"ctlplane": CTLPLANE}[rule.pop("network")]} if "network" in rule else {}
    return {**rule, **source}


def words(value):
    if not isinstance(value, dict):
        return [str(value)]
    [(kind, inner)] = value.items()
    if kind == "prefix":
        return [f"{inner['addr']}/{inner['len']}"]
    if kind == "range":
        return [f"{inner[0]}-{inner[1]}"]
    return [word for item in inner for word in words(item)]


def conditions(rule):
    """What a packet must match, as nft holds it: source, destination, protocol, ports."""
    assert rule["expr"][-1] == {"accept": None}
    for match in (step["match"] for step in rule["expr"] if "match" in step):
        payload = match["left"].get("payload", {})
        if payload.get("field") == "dport":
            yield payload["protocol"]
        if "ct" not in match["left"]:
            yield from words(match["right"])


@pytest.fixture
def accepted(run, tmp_path):
    def load(rules):
        (tmp_path / "templates").symlink_to(ROLE / "templates")
        named = [{"rule_name": name, "rule": as_deployed(rule)} for name, rule in rules.items()]
        tasks = [
            {"template": {"src": f"{part}.j2", "dest": str(tmp_path / f"{part}.nft")}}
            for part in ("chains", "ruleset")
        ]
        play = {"hosts": "localhost", "gather_facts": False, "tasks": tasks}
        play["vars"] = {
            "tripleo_nftables_rules": named,
            "ansible_python_interpreter": undercloud.program("python"),
        }
        (tmp_path / "play.yaml").write_text(json.dumps([play]))
        # The latest Ansible refuses these templates, and no undercloud has it.
        ansible = undercloud.program("ansible-playbook")
        run(ansible, "-i", "localhost,", "--connection", "local", "play.yaml")
        parts = [ROLE / "files/iptables.nft", tmp_path / "chains.nft", tmp_path / "ruleset.nft"]
        (tmp_path / "all.nft").write_text("\n".join(part.read_text() for part in parts))
        script = (
            "nft -c -f all.nft && nft -f all.nft && nft -jp list chain inet filter TRIPLEO_INPUT"
        )
        listing = json.loads(run("unshare", "--map-root-user", "--net", "sh", "-c", script))
        return {" ".join(conditions(i["rule"])) for i in listing["nftables"] if "rule" in i}

    return load


def node_rules(pods):
    return {
        *("tcp 30000-32767", "udp 30000-32767", f"{CTLPLANE} tcp 10250"),
        *(f"{pods} tcp 10250", f"{pods} tcp 53", f"{pods} udp 53"),
    }


def test_a_master_with_bgp_and_ipip(accepted, tmp_path):
    variables = {
        "calico_network_backend": "bird",
        "calico_ipip_mode": "Always",
        "calico_vxlan_mode": "Never",
    }
    given = parameters(composed(tmp_path, three_tiers(vars=variables)))
    assert accepted(given["KubernetesMasterFirewallRules"]) == {
        *node_rules(PODS),
        *("tcp 6443", f"{CTLPLANE} tcp 10257 10259", f"{PODS} tcp 10257 10259"),
        *(f"{CTLPLANE} tcp 179", f"{CTLPLANE} 4"),
    }


def test_a_worker_with_cilium_ipvs_and_ipv6_pods(accepted, tmp_path):
    pods, services = "2001:db8:1::/112", "2001:db8:2::/116"
    variables = {
        "kube_proxy_mode": "ipvs",
        "kube_pods_subnet_ipv6": pods,
        "kube_service_addresses_ipv6": services,
    }
    given = parameters(
        composed(tmp_path, three_tiers("2001:db8::", network_plugin="cilium", vars=variables))
    )
    assert accepted(given["KubernetesWorkerFirewallRules"]) == {
        *node_rules(pods),
        *(f"{CTLPLANE} udp 8472", f"{CTLPLANE} tcp 4240", f"{CTLPLANE} 1"),
        *(f"{pods} {services} tcp 1-65535", f"{pods} {services} udp 1-65535"),
    }


def test_etcd_and_the_specs_own_rules(accepted, tmp_path):
    spec = three_tiers()
    spec["firewall"] = {
        "web": {"ports": [80, "8000-8080"], "sources": ["198.51.100.7", "2001:db8::/64"]},
        "one port": {"ports": [6443], "protocol": "udp"},
        "keepalived": {"protocol": "vrrp", "sources": ["ctlplane"]},
        "ping": {"protocol": "icmp", "sources": ["2001:db8::/64"]},
        "signalling": {"protocol": "sctp", "sources": ["ctlplane"]},
    }
    given = parameters(composed(tmp_path, spec))
    rules = {**given["KubernetesEtcdFirewallRules"], **given["RoleFirewallRules"]["BlockStorage"]}
    assert accepted(rules) == {
        *(f"{CTLPLANE} tcp 2379", f"{CTLPLANE} tcp 2380", "udp 6443"),
        *("198.51.100.7 tcp 80 8000-8080", "2001:db8::/64 tcp 80 8000-8080"),
        *(f"{CTLPLANE} 112", f"{CTLPLANE} 132", "2001:db8::/64 58"),
    }

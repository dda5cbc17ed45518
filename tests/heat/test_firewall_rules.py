"""What real Heat makes of the firewall parameters of our service templates."""

from pathlib import Path

import pytest

from tests.heat import harness

SERVICES = Path(__file__).parents[2] / "environments/services"
KUBELET = {"proto": "tcp", "dport": [10250]}


def delivered(template, cidrs="192.0.2.0/24", **parameters):
    """The service's rules, which must be equal in the forms for Puppet and for Ansible."""
    parameters["ServiceData"] = {"net_cidr_map": {"ctlplane": cidrs}}
    role_data = harness.create_template(SERVICES / template, parameters)["role_data"]
    hiera_key = f"tripleo::{role_data['service_name']}::firewall_rules"
    assert role_data["config_settings"] == {hiera_key: role_data["firewall_rules"]}
    return role_data["firewall_rules"]


def on_worker(rules, cidrs="192.0.2.0/24"):
    return delivered("kubernetes-worker.yaml", cidrs, KubernetesWorkerFirewallRules=rules)


@pytest.mark.parametrize(
    ("cidrs", "sources"),
    [
        ("192.0.2.0/24", ["192.0.2.0/24"]),
        (["192.0.2.0/24", "2001:db8::/64"], ["192.0.2.0/24", "2001:db8::/64"]),
        (["192.0.2.0/24", "owner=lab", "192.0.2.0/24"], ["192.0.2.0/24"]),
    ],
)
def test_a_network_becomes_one_rule_for_each_cidr(cidrs, sources):
    assert on_worker({"200 kubelet": {**KUBELET, "network": "ctlplane"}}, cidrs) == {
        f"200 kubelet {source} (kubernetes_worker)": {**KUBELET, "source": source}
        for source in sources
    }


def test_other_rules_pass_through_with_their_ports_in_a_list():
    assert on_worker(
        {
            "200 ipip": {"proto": "4", "source": "198.51.100.0/24"},
            "201 node ports": {"dport": "30000-32767"},
        }
    ) == {
        "200 ipip (kubernetes_worker)": {"proto": "4", "source": "198.51.100.0/24"},
        "201 node ports (kubernetes_worker)": {"dport": ["30000-32767"]},
    }


@pytest.mark.parametrize(
    ("network", "cidrs"),
    [("storage", "192.0.2.0/24"), (None, "192.0.2.0/24"), ("ctlplane", []), ("ctlplane", "")],
)
def test_a_network_without_a_cidr_fails_the_stack(network, cidrs):
    with pytest.raises(harness.RefusedError, match=r'"200 kubelet" names the network \w+, which'):
        on_worker({"200 kubelet": {**KUBELET, "network": network}}, cidrs)


@pytest.mark.parametrize(
    "name", ["kubelet", '200 "a"', "200 {{ a }}", "200 %{a}", "200 a\n", "200 " + "a" * 105]
)
def test_a_name_that_a_firewall_would_misread_fails_the_stack(name):
    with pytest.raises(harness.RefusedError, match="needs a short name of three digits"):
        on_worker({name: KUBELET})


def test_two_services_of_a_role_never_share_a_name():
    rules = {"200 shared": KUBELET}
    assert (
        on_worker(rules)
        .keys()
        .isdisjoint(delivered("kubernetes-etcd.yaml", KubernetesEtcdFirewallRules=rules))
    )


@pytest.mark.parametrize(
    ("role", "rules"), [("Edge", {"300 metrics (role_firewall)": KUBELET}), ("Compute", {})]
)
def test_a_role_takes_only_its_own_entry(role, rules):
    by_role = {"Edge": {"300 metrics": KUBELET}, "Controller": {"300 other": KUBELET}}
    assert delivered("role-firewall.yaml", RoleFirewallRules=by_role, RoleName=role) == rules

import csv
from pathlib import Path

import pytest
import yaml

import composer
from tests.cluster_specs import (
    MASTER,
    WORKER,
    composed,
    parameters,
    refusal,
    role,
    three_tiers,
    told,
    two_nodes,
)
from tests.sampling import sampled


def upstream_cases():
    lines = Path(__file__).with_name("kubespray_endpoints.tsv").read_text().splitlines()
    for row in csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"):
        given = {name: text for name, text in row.items() if text != "-"}
        variables = {}
        if "local" in given:
            variables["loadbalancer_apiserver_localhost"] = given["local"] == "true"
        if "balancer" in given:
            port = {"port": int(given["port"])} if "port" in given else {}
            variables["loadbalancer_apiserver"] = {"address": given["balancer"], **port}
        if "bind" in given:
            variables["kube_apiserver_bind_address"] = given["bind"]
        if "other" in given:
            variables.update(yaml.safe_load(given["other"].replace("=", ": ")))
        for column, endpoint in given.items():
            if column.startswith("v2."):
                yield (*column.split(), variables, endpoint)


CASES = list(upstream_cases())


def case_spec(version, host, variables):
    spec = two_nodes(kubespray=version, vars=variables)
    if host == "master":
        # No other node, so that only the master's own endpoint can be dead.
        spec["roles"] = {"Controller": role(MASTER, WORKER, hosts={"master": "192.0.2.11"})}
    return spec


def ha_spec(section):
    release = "zed" if "kubespray:" not in section else "rocky"
    return f"extends: k8s-ha\nrelease: {release}\nkubernetes: {section}\n"


def endpoints(composition):
    return yaml.safe_load(composition.emit("endpoints"))


def test_the_table_holds_every_case():
    assert len(CASES) == 188


@pytest.mark.parametrize(("version", "host", "variables", "endpoint"), sampled(CASES, 83))
def test_endpoint_is_kubesprays_or_refused_as_dead(tmp_path, version, host, variables, endpoint):
    spec = case_spec(version, host, variables)
    if endpoint.startswith("!"):
        errors = {
            finding.rule for finding in refusal(tmp_path, spec) if finding.severity == "error"
        }
        assert errors == {"dead-endpoint"}
    else:
        assert endpoints(composed(tmp_path, spec))[host] == f"https://{endpoint}"


def test_a_master_without_an_address_is_given_by_name():
    direct = ["kubernetes.loadbalancer_apiserver_localhost=false"]
    assert endpoints(composer.compose("k8s", overrides=direct)) == {
        "overcloud-controller-0": "https://127.0.0.1:6443",
        "overcloud-novacompute-0": "https://overcloud-controller-0:6443",
    }


def test_etcd_hosts_have_no_endpoint_and_ipv6_is_bracketed(tmp_path):
    spec = three_tiers("2001:DB8::", loadbalancer_apiserver_localhost=False)
    spec["kubernetes"]["vars"] = {"kube_apiserver_port": 443.0}
    assert endpoints(composed(tmp_path, spec)) == {
        "master-0": "https://127.0.0.1:443",
        "master-1": "https://127.0.0.1:443",
        "worker-0": "https://[2001:db8::11]:443",
    }


def test_a_bind_address_that_is_the_masters_own_serves_workers_too(tmp_path):
    spec = two_nodes(vars={"kube_apiserver_bind_address": "192.0.2.11"})
    assert endpoints(composed(tmp_path, spec)) == {
        "master": "https://192.0.2.11:6443",
        "worker": "https://localhost:6443",
    }


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        (
            "{loadbalancer_apiserver_localhost: false}",
            "3:48: warning: Workers reach the API only through master-0, so the other masters "
            "cannot stand in for it. Set loadbalancer_apiserver_localhost to true, or give "
            "loadbalancer_apiserver an address and a port. [api-access]",
        ),
        (
            "{kubespray: v2.4.0, loadbalancer_apiserver: {address: 192.0.2.9},"
            " loadbalancer_apiserver_localhost: true}",
            "3:33: warning: Kubespray v2.4.0 sends no node to a load balancer that has no port. "
            "Add port: 6443. [api-access]",
        ),
        (
            "{loadbalancer_apiserver: {address: '2001:db8::9'}}",
            "3:48: warning: Kubespray v2.31.0 gives kubeadm this address and its port without "
            "brackets. Set vars.apiserver_loadbalancer_domain_name to a DNS name for the address. "
            "[api-access]",
        ),
        (
            "{loadbalancer_apiserver_localhost: true, kubespray: v2.11.0,"
            " loadbalancer_apiserver: {address: 192.0.2.9, port: 443}}",
            "3:48: warning: With Kubespray v2.11.0, nodes use the load balancer and not the local "
            "proxy. Remove loadbalancer_apiserver_localhost. [api-access]",
        ),
    ],
)
def test_warnings(tmp_path, section, expected):
    spec = ha_spec(section)
    assert told(composed(tmp_path, spec).findings) == [expected]


REMOVE_BIND = "Remove kube_apiserver_bind_address: the default listens on every address."


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        (
            "{loadbalancer_apiserver_localhost: true,"
            " loadbalancer_apiserver: {address: 192.0.2.9, port: 8383}}",
            "3:48: error: Kubespray v2.31.0 would send workers to https://localhost:8383, where "
            "nothing listens. Set loadbalancer_apiserver_localhost to false, or name the load "
            "balancer in vars.apiserver_loadbalancer_domain_name.",
        ),
        (
            "{loadbalancer_apiserver_localhost: true, vars: {loadbalancer_apiserver_port: 8383},"
            " loadbalancer_apiserver: {address: 192.0.2.9, port: 8383}}",
            "3:48: error: Kubespray v2.31.0 would send masters to https://localhost:8383, where "
            "nothing listens. Set loadbalancer_apiserver_localhost to false, or name the load "
            "balancer in vars.apiserver_loadbalancer_domain_name.",
        ),
        (
            "{vars: {kube_apiserver_bind_address: 192.0.2.11}}",
            f"3:50: error: All 3 masters would listen only on 192.0.2.11. {REMOVE_BIND}",
        ),
        (
            "{vars: {kube_apiserver_bind_address: 0.0.0.0}}",
            "3:50: error: Kubespray v2.31.0 would send masters to https://0.0.0.0:6443, which the "
            f"API's certificate does not cover. {REMOVE_BIND}",
        ),
        (
            "{vars: {kube_apiserver_bind_address: '2001:db8::1'}}",
            "3:50: error: Kubespray v2.31.0 would garble this address into 2001:db8127.0.0.11. "
            "Write it in full: 2001:0db8:0000:0000:0000:0000:0000:0001.",
        ),
        (
            "{vars: {kube_apiserver_bind_address: '::'}, kubespray: v2.11.0}",
            "3:50: error: Kubespray v2.11.0 cannot write a URL for an IPv6 bind address. "
            + REMOVE_BIND,
        ),
        (
            "{loadbalancer_apiserver: {address: 192.0.2.12}}",
            "3:48: error: The API server of master-1 already listens on this address and port. "
            "Give the load balancer another address or port.",
        ),
    ],
)
def test_dead_endpoints(tmp_path, section, expected):
    spec = ha_spec(section)
    assert told(refusal(tmp_path, spec)) == [f"{expected} [dead-endpoint]"]


def test_a_balancer_on_another_role_needs_its_port_open(tmp_path):
    spec = two_nodes(loadbalancer_apiserver={"address": "192.0.2.9", "port": 8383})
    spec["roles"]["BlockStorage"] = role(hosts={"lb": "192.0.2.9"})
    [finding] = refusal(tmp_path, spec)
    assert finding.message == "lb is the load balancer, but keeps port 8383 shut."
    spec["firewall"] = {"api": {"roles": ["BlockStorage"], "ports": [8383]}}
    assert not composed(tmp_path, spec).findings


@pytest.mark.parametrize(("names", "first"), [("bac", "mb"), ("acb", None)])
def test_a_deploy_takes_the_first_listed_master_too(tmp_path, names, first):
    hosts = [{"name": f"m{name}"} for name in names]
    composition = composed(tmp_path, {"extends": "k8s", "roles": {"Controller": {"hosts": hosts}}})
    assert composition.findings == []
    assert parameters(composition).get("KubernetesFirstMaster") == first

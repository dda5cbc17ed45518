"""A real control plane of three masters, behind Zed's firewall with the composed rules."""

import sys
import uuid
from types import SimpleNamespace

import pytest
import yaml

from tests.cluster import control_plane, firewalls
from tests.cluster.namespaces import Lab, eventually
from tests.cluster_specs import MASTER, WORKER, composed, parameters, role

MASTERS = {"master-0": "192.0.2.11", "master-1": "192.0.2.12", "master-2": "192.0.2.13"}
OUTSIDE = "198.51.100.0/24"
ROUTES = {
    "haproxy": {"loadbalancer_apiserver": {"address": "192.0.2.10", "port": 8383}},
    "local proxy": {},
    "first master": {"loadbalancer_apiserver_localhost": False},
}
CONNECT = "import socket, sys; socket.create_connection((sys.argv[1], int(sys.argv[2])), 3)"


def compose_for(folder, section):
    roles = {
        "Controller": role(MASTER, hosts=MASTERS),
        "Compute": role(WORKER, hosts={"worker-0": "192.0.2.21"}),
    }
    section = {**section, "vars": {"kube_version": control_plane.KUBERNETES}}
    return composed(folder, {"release": "zed", "roles": roles, "kubernetes": section})


@pytest.fixture(scope="module")
def site(tmp_path_factory, kubespray):
    folder, checkout = tmp_path_factory.mktemp("site"), kubespray("v2.31.0")
    compositions = {route: compose_for(folder, section) for route, section in ROUTES.items()}
    given = [parameters(composition) for composition in compositions.values()]
    # One control plane serves all three routes, which it may only if their rules are alike.
    rules = [firewalls.rules_of(given[0], service) for service in ("Master", "Worker")]
    assert all(firewalls.rules_of(each, "Master") == rules[0] for each in given)
    with Lab(folder) as lab:
        masters = [lab.machine(name, address, [OUTSIDE]) for name, address in MASTERS.items()]
        worker, balancer = lab.machine("worker-0", "192.0.2.21"), lab.machine("lb", "192.0.2.10")
        undercloud = lab.machine("undercloud")
        for route, group in (("haproxy", "kube_control_plane"), ("local proxy", "kube_node")):
            inventory = compositions[route].emit("kubespray")
            control_plane.render(checkout, undercloud, inventory, folder, group)
        of_masters, of_workers, bare = firewalls.nft_scripts(checkout, undercloud, *rules, {})
        firewalls.load_nft(worker, of_workers)
        control_plane.make_certificates(masters)
        for master in masters:
            firewalls.load_nft(master, of_masters)
            control_plane.start_master(master)
        control_plane.start_proxy(worker)
        (balancer.root / "haproxy.cfg").write_text(compositions["haproxy"].emit("haproxy"))
        balancer.start("haproxy", "haproxy", "-db", "-f", balancer.root / "haproxy.cfg")
        made = SimpleNamespace(
            masters=masters,
            worker=worker,
            outsider=lab.machine("outsider", "198.51.100.7", [firewalls.CTLPLANE]),
            endpoints={
                route: yaml.safe_load(composition.emit("endpoints"))["worker-0"]
                for route, composition in compositions.items()
            },
            composed_rules=of_masters,
            tripleos_rules=bare,
        )
        for master in masters:
            wait_for(made, master)
        yield made


def kubectl(site, endpoint, *arguments):
    """From the worker. The kubeconfig holds the cluster's CA, so TLS is verified."""
    kubeconfig = site.masters[0].root / "etc/kubernetes/super-admin.conf"
    options = ("--kubeconfig", kubeconfig, "--server", endpoint, "--request-timeout", "5s")
    home = {"HOME": str(site.worker.root)}
    return site.worker.run("kubectl", *options, *arguments, variables=home, check=False)


def wait_for(site, master):
    endpoint = f"https://{MASTERS[master.name]}:6443"
    ready = eventually(
        lambda: kubectl(site, endpoint, "get", "--raw", "/readyz").stdout == "ok", 300
    )
    assert ready, master.log("etcd")[-2000:] + master.log("kube-apiserver")[-2000:]


def writes(site, route):
    name, endpoint = uuid.uuid4().hex, site.endpoints[route]
    created = kubectl(site, endpoint, "create", "namespace", name).returncode == 0
    return created and name in kubectl(site, endpoint, "get", "namespace", name).stdout


def connects(machine, address, port):
    return machine.run(sys.executable, "-c", CONNECT, address, port, check=False).returncode == 0


def test_the_three_routes_differ(site):
    assert site.endpoints == {
        "haproxy": "https://192.0.2.10:8383",
        "local proxy": "https://localhost:6443",
        "first master": "https://192.0.2.11:6443",
    }


@pytest.mark.parametrize("route", ROUTES)
def test_a_worker_writes_at_the_emitted_endpoint(site, route):
    assert eventually(lambda: writes(site, route), 60)


def test_an_outsider_reaches_the_api_but_not_etcd(site):
    for address in MASTERS.values():
        reached = [port for port in (6443, 2379, 2380) if connects(site.outsider, address, port)]
        assert reached == [6443]


def test_without_the_composed_rules_these_tests_would_fail(site):
    first = site.masters[0]
    try:
        firewalls.load_nft(first, site.tripleos_rules)
        assert not connects(site.worker, MASTERS[first.name], 6443)
        assert kubectl(site, site.endpoints["first master"], "get", "--raw", "/livez").returncode
        firewalls.load_nft(first, "")
        assert connects(site.outsider, MASTERS[first.name], 2379)
    finally:
        firewalls.load_nft(first, site.composed_rules)


def test_the_balancer_and_the_proxy_survive_a_stopped_master(site):
    first = site.masters[0]
    first.stop()
    try:
        assert not writes(site, "first master")
        for route in ("haproxy", "local proxy"):
            # Several in a row, so that each remaining master has had its turn.
            assert eventually(lambda: all(writes(site, route) for _ in range(3)), 120), route  # noqa: B023
    finally:
        control_plane.start_master(first)
        wait_for(site, first)

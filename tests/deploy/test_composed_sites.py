"""Sites with networks of their own, through the real client, Heat, Ansible and os-net-config."""

import functools
import ipaddress
from pathlib import Path

import pytest
import yaml

import composer
from tests.sampling import sampled

ROOT = Path(__file__).resolve().parents[2]
SPECS = {
    "flat": ROOT / "tests/sites/flat.yaml",
    "ipv6": ROOT / "tests/sites/ipv6.yaml",
    "routed": ROOT / "examples/specs/routed-ceph.yaml",
}
BRANCHES = {"16.2": "train", "17.1": "wallaby"}
CEPH_ANSIBLE = "environments=[$templates/environments/ceph-ansible/ceph-ansible.yaml]"
EVERY_DEPLOY = pytest.mark.parametrize(
    ("site", "release"),
    sampled(
        [(s, r) for s in SPECS for r in BRANCHES],
        [("flat", "16.2"), ("ipv6", "16.2"), ("routed", "16.2"), ("routed", "17.1")],
    ),
)


def written(site):
    return yaml.safe_load(SPECS[site].read_text())


def lower(network):
    return {"InternalApi": "internal_api", "StorageMgmt": "storage_mgmt"}.get(
        network, network.lower()
    )


def live_hosts(site):
    roles = filter(None, written(site)["roles"].values())
    return [host for role in roles for host in role.get("hosts", ()) if not host.get("retired")]


def stated_addresses(host):
    control = {"ctlplane": host["address"]} if "address" in host else {}
    return {**control, **host.get("addresses", {})}


@pytest.fixture(scope="module")
def deployed(undercloud, tmp_path_factory):
    @functools.cache
    def deploy(site, release):
        folder = tmp_path_factory.mktemp(site)
        overrides = [CEPH_ANSIBLE] if (site, release) == ("routed", "16.2") else []
        # The IPv6 site is composed for another place, so its script must find its layouts anew.
        where = "/srv/elsewhere" if site == "ipv6" else "/home/stack"
        composition = composer.compose(
            SPECS[site], release=release, overrides=overrides, deploy_path=where
        )
        assert composition.findings == []
        composition.write(str(folder))
        control = written(site)["networks"]["ctlplane"]
        leaves = [(name, leaf["cidr"]) for name, leaf in control.get("leaves", {}).items()]
        outcome = undercloud(BRANCHES[release]).run_script(
            folder, ctlplane=(("ctlplane-subnet", control["cidr"]), *leaves), ironic=site != "ipv6"
        )
        assert outcome.refusal is None, outcome.log
        return outcome

    return deploy


def items_of(config):
    for item in config:
        yield item
        yield from items_of(item.get("members", ()))


def addresses_of(layout):
    return [each["ip_netmask"] for x in items_of(layout.config) for each in x.get("addresses", ())]


@EVERY_DEPLOY
def test_the_outputs_have_the_stated_addresses(deployed, site, release):
    outcome = deployed(site, release)
    assert outcome.output_errors == {}
    lines = (line.split() for line in "\n".join(outcome.outputs["HostsEntry"]).splitlines())
    by_name = {name: words[0] for words in lines for name in words[1:]}
    for host in live_hosts(site):
        for network, address in stated_addresses(host).items():
            assert by_name[f"{host['name']}.{network.lower()}"] == address
    networks = written(site)["networks"].items()
    vips = {lower(name): each["vip"] for name, each in networks if "vip" in each}
    assert vips.items() <= outcome.outputs["VipMap"].items()
    assert not [
        name for name in by_name if name.partition(".")[0] in ("compute-1", "leaf1-compute-1")
    ]


@EVERY_DEPLOY
def test_os_net_config_takes_each_layout_without_a_warning(deployed, site, release):
    layouts = deployed(site, release).layouts
    assert len(layouts) == {"flat": 3, "ipv6": 2, "routed": 10}[site]
    assert {
        name: (x.error, x.warnings) for name, x in layouts.items() if x.error or x.warnings
    } == {}
    for host in live_hosts(site):
        configured = {text.partition("/")[0] for text in addresses_of(layouts[host["name"]])}
        assert set(stated_addresses(host).values()) <= configured


@pytest.mark.parametrize("release", BRANCHES)
def test_a_leaf_has_its_own_vlans_and_routes_to_the_others(deployed, release):
    layout = deployed("routed", release).layouts["leaf1-compute-2"]
    vlans = {item["vlan_id"]: item for item in items_of(layout.config) if item["type"] == "vlan"}
    assert sorted(vlans) == [21, 31, 51]
    assert (vlans[31]["mtu"], vlans[21]["mtu"]) == (9000, 1500)
    assert vlans[21]["routes"] == [
        {"destination": "172.17.0.0/24", "nexthop": "172.17.1.1"},
        {"destination": "172.17.2.0/24", "nexthop": "172.17.1.1"},
    ]
    assert {"default": True, "next_hop": "192.168.25.1"} in layout.config[0]["routes"]


@pytest.mark.parametrize("site", sampled(SPECS, ["routed"]))
def test_each_node_has_the_same_layout_on_both_releases(deployed, site):
    stated = {address for host in live_hosts(site) for address in stated_addresses(host).values()}

    def comparable(value):
        """A pool may give each release's node another address of the same subnet."""
        if isinstance(value, list):
            return [comparable(item) for item in value]
        if not isinstance(value, dict):
            return value
        if set(value) == {"ip_netmask"} and value["ip_netmask"].partition("/")[0] not in stated:
            return str(ipaddress.ip_interface(value["ip_netmask"]).network)
        return {key: comparable(item) for key, item in value.items()}

    older, newer = (
        {name: comparable(each.config) for name, each in deployed(site, release).layouts.items()}
        for release in BRANCHES
    )
    assert older == newer

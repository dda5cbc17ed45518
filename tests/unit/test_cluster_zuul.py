"""The playbook of the Zuul job."""

import configparser
import ipaddress

import pytest
import yaml

import composer
from tests.cluster_specs import composed


def plays(composition):
    return {play["hosts"]: play for play in yaml.safe_load(composition.emit("zuul-playbook"))}


def task(play, name):
    return next(each for each in play["tasks"] if each["name"] == name)


def undercloud_conf(composition):
    settings = configparser.ConfigParser()
    settings.read_string(
        task(plays(composition)["switch"], "Describe the undercloud")["copy"]["content"]
    )
    return settings["ctlplane-subnet"]


def test_each_node_takes_the_address_that_the_deploy_expects():
    composition = composer.compose("multinode-k8s")
    assert plays(composition)["peers"]["vars"]["ctlplane"] == {
        "overcloud-controller-0": "192.168.24.30/24",
        "overcloud-novacompute-0": "192.168.24.31/24",
    }
    assert undercloud_conf(composition)["local_ip"] == "192.168.24.1/24"
    nodeset, job = yaml.safe_load(composition.emit("zuul"))
    assert {job["job"]["run"], "deploy.sh"} <= set(composition.files())
    assert {node["label"] for node in nodeset["nodeset"]["nodes"]} == {"centos-7"}


def test_the_undercloud_keeps_clear_of_the_nodes(tmp_path):
    settings = undercloud_conf(
        composed(tmp_path, "extends: multinode-k8s\nfirst_address: 192.168.24.5")
    )
    keys = ("undercloud_public_host", "undercloud_admin_host", "dhcp_start", "dhcp_end")
    own = [*(settings[key] for key in keys), *settings["inspection_iprange"].split(",")]
    addresses = [ipaddress.ip_address(each) for each in own]
    assert addresses == sorted(set(addresses))
    assert addresses[0] > ipaddress.ip_address("192.168.24.6")


@pytest.mark.parametrize(
    ("release", "packages", "repositories"),
    [
        ("queens", ["python-tripleoclient", "git"], 2),
        ("16.2", ["python3-tripleoclient", "python3.11", "python3.11-pip", "git"], 0),
    ],
)
def test_the_undercloud_gets_what_its_release_and_kubespray_need(release, packages, repositories):
    composition = composer.compose("multinode-k8s", release=release)
    assert task(plays(composition)["switch"], "Install the client")["package"]["name"] == packages
    _, job = yaml.safe_load(composition.emit("zuul"))
    assert len(job["job"]["vars"]["tripleo_repositories"]) == repositories

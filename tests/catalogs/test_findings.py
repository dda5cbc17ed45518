"""Commands give the same with a built-in catalog as with the tree that it was built from."""

import functools
import os
import random
import re

import pytest
import yaml

import composer
from composer.checks.engine import RULE_CRASHED
from composer.templates.builtin import BuiltinTree
from composer.templates.catalog import is_stock_environment
from composer.templates.names import BASE_REGISTRY
from composer.templates.releases import INSTALLED_TREE, RELEASES
from tests.catalogs.definitions import random_networks, random_roles
from tools.catalogs.build import branch_tree

# Of each release's stock environments. Each is checked in one run or another.
FILES_IN_A_RUN = 12
FAULTY = """
resource_registry:
  OS::TripleO::Services::NovaComput: OS::Heat::None
  OS::TripleO::Services::Keystone: OS::Heat::None
  OS::TripleO::NodeUserData: TREE/firstboot/userdata_defalt.yaml
  OS::TripleO::NodeExtraConfigPost: TREE/environments/debug.yaml
  OS::TripleO::Compute::Net::SoftwareConfig: nic.yaml
parameter_defaults:
  NtpServr: [ntp.example.org]
  ComputeCount: three
  ControllerCount: 2
  GlanceBackend: rdb
  CinderBackupBackend: ceph
  ComputeParameters: {NovaReservedHostMemory: 8192, TimeZone: UTC, KernelArg: quiet}
  ServiceNetMap: {NovaApiNetwrk: internal_api, GlanceApiNetwork: nowhere}
  StorageNetCidr: 172.16.2.0/24
  NeutronNetworkType: vxlan
  NeutronTunnelTypes: gre
  CloudName: 1.10
"""
NIC = "heat_template_version: queens\nparameters: {Missing: {type: string}}\n"
SPEC = """
extends: k8s
environments: [$templates/environments/ssl/inject-trust-anchor-hiera.yaml]
roles:
  Controller: {add: [hardening]}
  Edge: {from: Compute, count: 1}
  Sriov: {from: ComputeSriov, count: 2, parameters: {TunedProfileName: fast}}
parameters: {EdgeExtraConfig: {a: b}}
"""


@functools.cache
def root_of(release):
    return branch_tree(release).root


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    with open(name, "w", encoding="utf-8") as stream:
        stream.write(text)
    return name


def said(findings, release):
    """With either tree's folder taken out of the paths."""
    root = re.escape(root_of(release))
    folder = re.compile(rf"{root}|{re.escape(os.path.relpath(root_of(release)))}|{INSTALLED_TREE}")
    return sorted(folder.sub("TREE", f"{finding} {finding.fix}") for finding in findings)


def both_checks(release, words):
    by_catalog = composer.check(words, release=release, quick=True)
    by_tree = composer.check(words, templates=root_of(release), quick=True)
    assert said(by_catalog, release) == said(by_tree, release)
    assert not any(map(RULE_CRASHED.made, by_catalog))
    return by_catalog


def stock_environments(release):
    tree = BuiltinTree(RELEASES[release])
    catalog = tree.render(tree.default_roles.data, tree.default_networks.data)
    paths = (path for path, _ in catalog.environments_mentioning("") if is_stock_environment(path))
    return [f"{INSTALLED_TREE}/{path}" for path in paths if path != BASE_REGISTRY]


def passed(paths):
    return [word for path in paths for word in ("-e", path)]


@pytest.mark.parametrize("release", RELEASES)
def test_every_stock_environment(release):
    paths = stock_environments(release)
    random.Random(release).shuffle(paths)
    findings = [
        both_checks(release, passed(paths[start : start + FILES_IN_A_RUN]))
        for start in range(0, len(paths), FILES_IN_A_RUN)
    ]
    assert sum(map(len, findings)) > 100


@pytest.mark.parametrize("release", RELEASES)
def test_faulty_files_of_a_user(release):
    save("nic.yaml", NIC)
    mistaken = ["firstboot/userdata_default.yaml", "roles_data.yaml", "environments/debgu.yaml"]
    assert (
        len(both_checks(release, ["-e", save("site.yaml", FAULTY.replace("TREE", INSTALLED_TREE))]))
        > 8
    )
    assert len(both_checks(release, passed(f"{INSTALLED_TREE}/{path}" for path in mistaken))) > 2


@pytest.mark.parametrize("release", RELEASES)
def test_random_roles_and_networks(release):
    chance = random.Random(release)
    networks = random_networks(chance)
    roles = random_roles(chance, BuiltinTree(RELEASES[release]), networks)
    data = [
        "-r",
        save("roles.yaml", yaml.dump(roles)),
        "-n",
        save("nets.yaml", yaml.dump(networks)),
    ]
    rendered = [path for path in stock_environments(release) if "/net" in path]
    assert both_checks(release, [*data, *passed(chance.sample(rendered, 6))])


@pytest.mark.parametrize("release", RELEASES)
def test_data_files_of_the_tree(release):
    files = BuiltinTree(RELEASES[release]).files
    chance = random.Random(release)
    for flag, pattern in (("-r", "roles/|roles_data"), ("-n", "network.data.*(?<!vip_data).yaml")):
        for path in chance.sample([f for f in files if re.match(pattern, f) and ".yaml" in f], 2):
            both_checks(release, [flag, f"{INSTALLED_TREE}/{path}"])


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("spec", ["multinode-k8s", "overcloud-ha", "own.yaml"])
def test_composing(spec, release):
    save("own.yaml", SPEC)
    by_catalog, by_tree = (
        composer.compose(spec, templates_path="/srv/tht", release=release, templates=templates)
        for templates in (None, root_of(release))
    )
    assert by_catalog.files() == by_tree.files()
    assert by_catalog.findings == by_tree.findings


@pytest.mark.parametrize(("old", "new"), [("queens", "train"), ("train", "wallaby")])
def test_upgrading(old, new):
    words = passed(random.Random(old).sample(stock_environments(old), 20))
    by_catalog = composer.upgrade(words, release=old, to=new).findings
    by_tree = composer.upgrade(words, templates=root_of(old), to=root_of(new)).findings
    assert said(by_catalog, old) == sorted(
        each.replace(root_of(new), "TREE") for each in said(by_tree, old)
    )
    assert by_catalog


def test_five_hundred_roles():
    controller = BuiltinTree(RELEASES["train"]).stock_role("Controller")
    compute = {"networks": ["InternalApi"], "ServicesDefault": ["OS::TripleO::Services::Sshd"]}
    roles = [controller, *({"name": f"Site{number}", **compute} for number in range(499))]
    findings = both_checks("train", ["-r", save("roles.yaml", yaml.dump(roles))])
    assert [finding for finding in findings if finding.severity == "error"] == []

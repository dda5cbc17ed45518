"""`preview`, and what `check` finds by evaluating the stock templates."""

import json
import random

import pytest

import composer
from composer.api.inputs import load_one_deployment
from composer.overcloud.overcloud import Overcloud
from tests.planted import CARRIERS, made_up_secret
from tests.trees import published_tree
from tests.unit.deployments import brief, said, write
from tests.unit.process import invoke

SITE = """
parameter_defaults:
  ComputeCount: 2
  ComputeRemovalPolicies: [{resource_list: [0]}]
  HostnameMap: {overcloud-novacompute-1: compute-a}
  ComputeIPs: {internal_api: [172.16.2.20, 172.16.2.21, 172.16.2.22]}
  InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.5}]
  NovaReservedHostMemory: 8192
  ExtraConfig: {nova::compute::reserved_host_memory: 1024}
  ComputeExtraConfig: {nova::compute::reserved_host_memory: 2048}
"""


@pytest.fixture
def flags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def for_site(text=SITE, release="train", stock=("network-isolation",)):
        tree = published_tree(release)
        files = [
            *(f"{tree}/environments/{name}.yaml" for name in stock),
            write(tmp_path, "site.yaml", text),
        ]
        return ["--templates", tree, *(word for file in files for word in ("-e", str(file)))]

    return for_site


def test_json_gives_what_a_host_gets(flags):
    report = json.loads(invoke("preview", *flags(), "--format", "json").stdout)
    assert list(report["hosts"]) == [
        "overcloud-controller-0",
        "compute-a",
        "overcloud-novacompute-2",
    ]
    host = report["hosts"]["compute-a"]
    assert host["role"] == "Compute"
    assert host["addresses"]["internal_api"] == "172.16.2.21"
    assert host["addresses"]["ctlplane"] == "<address of compute-a on ctlplane>"
    assert host["names"]["internal_api"] == "compute-a.internalapi.localdomain"
    assert {"nova_compute", "sshd"} <= set(host["services"])
    assert "nova_compute" in host["containers"]
    assert "nova_libvirt" in host["containers_by_step"]["step_3"]
    assert host["hiera"]["nova::compute::reserved_host_memory"] == 2048
    assert host["hiera"]["nova::placement::password"] == "<generated PlacementPassword>"
    assert host["firewall"]["200 nova_libvirt"]["dport"][0] == 16514
    assert report["vips"]["internal_api"] == "172.16.2.5"
    assert composer.preview(flags()).hosts == report["hosts"]


def test_the_overview_and_the_detail(flags):
    overview = invoke("preview", *flags()).stdout.splitlines()
    assert overview[0] == "Stack overcloud: 3 hosts in 2 roles"
    assert "  compute-a                <pool>    <pool>   172.16.2.21   <pool>" in overview
    assert len(overview) < 30
    layouts = flags(stock=("network-isolation", "net-single-nic-with-vlans"))
    detail = invoke("preview", *layouts, "--role", "Compute").stdout
    assert "Host compute-a (role Compute)\n" in detail
    assert "controller-0" not in detail.partition("Services (")[0]
    assert "\n  nova::compute::reserved_host_memory: 2048\n" in detail
    assert '    vlan mtu=1500 vlan_id=20 addresses=[{"ip_netmask": "172.16.2.21/24"}]' in detail


@pytest.mark.parametrize("release", ["queens", "ussuri", "zed"])
def test_each_generation_of_templates_gives_hiera_and_firewall_rules(flags, release):
    site = "parameter_defaults: {ComputeParameters: {NovaReservedHostMemory: 1}}"
    host = composer.preview(flags(site, release, ()), role="Compute").hosts[
        "overcloud-novacompute-0"
    ]
    assert host["hiera"]["nova::compute::reserved_host_memory"] == 1
    assert 16514 in host["firewall"]["200 nova_libvirt"]["dport"]


def test_a_hiera_key_knows_its_sources(flags):
    hiera = Overcloud(load_one_deployment(flags())).evaluated.roles["Compute"].hiera
    sources = hiera.sources("nova::compute::reserved_host_memory")
    assert [(each.level, each.value, each.parameters[0].name) for each in sources] == [
        ("role_extraconfig", 2048, "ComputeExtraConfig"),
        ("extraconfig", 1024, "ExtraConfig"),
        ("service_configs", 8192, "NovaReservedHostMemory"),
    ]
    file, line, _ = sources[-1].position
    with open(file) as template:
        assert "nova::compute::reserved_host_memory:" in template.readlines()[line - 1]


def test_what_cannot_be_previewed(flags):
    without_tree = invoke("preview", "--release", "train")
    assert without_tree.exit_code == 2
    assert without_tree.stderr.endswith(
        "--templates 11.6.0 to download that published version, "
        "which is older and may lack what you use.\n"
    )
    misspelt = invoke("preview", *flags(), "--host", "compute-b")
    assert (
        misspelt.stderr
        == "compose-env: The deployment has no host compute-b. Did you mean compute-a?\n"
    )
    unread = invoke("preview", *flags(), "-e", "missing.yaml")
    assert (unread.exit_code, unread.stdout) == (1, "")
    assert "[missing-file]" in unread.stderr


@pytest.mark.parametrize("view", [["--format", "json"], ["--outputs"], ["--role", "Controller"]])
def test_no_secret_shows(flags, view):
    chance = random.Random(str(view))
    secrets = [made_up_secret(chance) for _ in CARRIERS]
    entries = (carrier(secret) for carrier, secret in zip(CARRIERS, secrets))
    hiera = {f"site{n}::{key}": x for n, entry in enumerate(entries) for key, x in entry.items()}
    # Passwords that read like harmless words, and that templates put into longer texts.
    words = {"RedisPassword": "storage-network", "NovaPassword": "compute service"}
    site = {"parameter_defaults": {"ExtraConfig": hiera, "CephClientKey": "A" * 38 + "==", **words}}
    ran = invoke("preview", *flags(json.dumps(site)), *view)
    assert ran.exit_code == 0
    assert [x for x in (*secrets, *words.values(), "compute%20service") if x in ran.stdout] == []


def test_secrets_show_on_request(flags):
    secret = made_up_secret(random.Random(1))
    arguments = (
        "preview",
        *flags(f"parameter_defaults: {{NovaPassword: '{secret}'}}"),
        "--outputs",
    )
    assert secret not in invoke(*arguments).stdout
    assert secret in invoke(*arguments, "--show-secrets").stdout


def test_a_failing_stock_template_names_the_one_setting_that_causes_it(flags):
    site = """
    parameter_defaults:
      CephConfigOverrides: {a: 1}
      ContainerCephDaemonImage: ceph
      CephClusterName: site
      CephPoolDefaultSize: 1
    """
    arguments = flags(site, stock=("ceph-ansible/ceph-ansible",))
    findings = [each for each in composer.check(arguments) if each.rule == "creation-fails"]
    assert {(each.key, each.severity) for each in findings} == {
        ("ContainerCephDaemonImage", "error")
    }
    assert findings[0].position.file.endswith("deployment/ceph-ansible/ceph-base.yaml")
    assert said(findings[:1]) == [
        "The yaql expression asks for an item that its data lacks. "
        "It comes from ContainerCephDaemonImage (site.yaml:3). Correct ContainerCephDaemonImage."
    ]
    assert "creation-fails" not in {each.rule for each in composer.check(arguments, quick=True)}
    refused = invoke("preview", *arguments)
    assert (refused.exit_code, refused.stdout) == (1, "")


def test_a_setting_whose_absence_only_hides_a_failure_is_not_blamed(flags, tmp_path):
    passed = ("ServiceData", "ServiceNetMap", "EndpointMap", "RoleParameters", "DefaultPasswords")
    parameters = {name: {"type": "json"} for name in (*passed, "Needed")}
    parameters["Wrong"] = {"type": "json", "default": {}}
    both = {"needed": {"get_param": "Needed"}, "wrong": {"get_param": "Wrong"}}
    picked = {"yaql": {"expression": "$.data.wrong", "data": both}}
    data = {"service_name": "timezone", "kolla_config": picked}
    template = {
        "heat_template_version": "rocky",
        "parameters": {**parameters, "RoleName": {"type": "string"}},
        "outputs": {"role_data": {"value": data}},
    }
    write(tmp_path, "own.yaml", json.dumps(template))
    site = """
    resource_registry: {OS::TripleO::Services::Timezone: own.yaml}
    parameter_defaults: {Needed: {}, Wrong: [1]}
    """
    found = composer.check(flags(site, stock=()))
    assert {each.key for each in found if each.rule == "creation-fails"} == {"Wrong"}


@pytest.mark.parametrize("tree", [False, True])
def test_a_misspelt_removal_policy(flags, tree):
    arguments = flags(
        "parameter_defaults:\n  ComputeRemovalPolicies: [{resourcelist: ['1']}]", stock=()
    )
    (finding,) = composer.check(arguments if tree else arguments[2:], release="train")
    assert (finding.rule, finding.key) == ("creation-fails", "ComputeRemovalPolicies")
    assert finding.fix == "Did you mean resource_list?"


def test_settings_without_effect(flags):
    site = """
    parameter_defaults:
      NovaReservedHostMemory: 8192
      GlanceImagePrefetcherInterval: 600
      Debug: true
      ComputeExtraConfig:
        nova::compute::reserved_host_memory: 2048
        nova::logging::debug: false
    """
    findings = [each for each in composer.check(flags(site, stock=())) if each.severity != "note"]
    assert brief(findings) == [
        ("overridden-setting", "warning", "site.yaml:2:3"),
        ("inert-setting", "warning", "site.yaml:3:3"),
    ]
    assert said(findings) == [
        "NovaReservedHostMemory sets the hiera key nova::compute::reserved_host_memory, but the "
        "entry at site.yaml:6 overrides it. Remove one of the two.",
        "GlanceImagePrefetcherInterval has no effect: the templates read it only under a condition "
        "that GlanceCacheEnabled decides. Change GlanceCacheEnabled, or remove it.",
    ]

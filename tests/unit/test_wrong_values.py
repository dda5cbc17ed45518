"""Values that Heat passes on unread: hiera, forms, subscriptions, storage and devices."""

import contextlib
from pathlib import Path

import pytest
import yaml

import composer
from composer.checks import features
from composer.checks.features.form_table import FORMS
from composer.templates.puppet import MODULES, PuppetModule
from composer.templates.puppet.usage import ModuleUsage
from composer.templates.releases import RELEASES
from tests.unit.deployments import brief, check, said, stock, write
from tests.unit.test_features import ANSIBLE, site
from tools.puppet_usage import PuppetClass, named_classes

CASES = yaml.load(Path(__file__).with_name("wrong_values.yaml").read_text(), yaml.CSafeLoader)
FILTER = "nova::scheduler::filter::ram_weight_multiplier: 2"
RAW = "nova::config::nova_config"
SOUND = """
parameter_defaults:
  ControllerCount: 3
  GlanceBackend: file
  GlanceNfsEnabled: true
  GlanceNfsShare: 192.0.2.9:/images
  GlanceNfsOptions: rw,context="system_u:object_r:container_file_t:s0"
  GlanceMultistoreConfig: {second: {GlanceBackend: cinder, GlanceStoreDescription: “Second”}}
  ExtraSysctlSettings: {vm.swappiness: {value: 0}}
  ExtraKernelModules: {dummy: {}, 8021q: }
  HeatAuthEncryptionKey: 0123456789abcdef01234567
  KeystonePasswordRegex: ^(?i)(?=.*[[a]).{8,}$
  KeystoneLockoutDuration: 60
  KeystoneLockoutFailureAttempts: 5
  NovaPassword: ab$1cd$
  NovaCronArchiveDeleteRowsHour: '*/6'
  NovaApiPolicies: {a: {key: b, value: 'not (role:c and user_id:%(user_id)s) or @'}, d: {key: e}}
  ExtraHostFileEntries: ['# lab', '2001:db8::9 host.example.org host']
  DeploymentServerBlacklist: [overcloud-controller-2, overcloud-controller-7]
  SwiftMountCheck: true
  SwiftUseLocalDir: false
  SwiftRawDisks: {sdb: {}}
  CinderEnableIscsiBackend: false
  RhsmVars:
    site_proxy: proxy.example.org
    rhsm_activation_key: a
    rhsm_org_id: 1
    rhsm_rhsm_proxy_hostname: '{{ site_proxy }}'
    rhsm_rhsm_proxy_port: 3128
    rhsm_repos: [openstack-16.2-for-rhel-8-x86_64-rpms]
  ControllerExtraConfig:
    cinder_user_enabled_backends: [one]
    cinder::config::cinder_config: {one/volume_driver: {value: a.B}, one/c: {ensure: absent}}
    nova::scheduler::filter::isolated_hosts: "%{alias('hosts')}"
    apache::mod::prefork::maxclients: 512
    rabbitmq::nr_ha_queues: 2
  ComputeExtraConfig:
    nova::my_ip: "%{hiera('internal_api')}"
    nova::compute::resize_confirm_window: <SERVICE DEFAULT>
    nova::config::nova_config: {filter_scheduler/host_subset_size: {value: 2}}
  ComputeParameters:
    KernelArgs: intel_iommu=on iommu=pt tsx=off mitigations=auto,nosmt nohz=on rd.driver.pre=vfio
    NovaReservedHugePages: node:0,size:1GB,count:4
    NovaPCIPassthrough: {devname: eno3}
"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["settings"][-1][:60])
def test_each_fault_gives_its_one_finding(tmp_path, case):
    before = map(stock, case.get("after", ()))
    found = check(tmp_path, *before, site("; ".join(case["settings"])), deploys=True)
    assert [" ".join(each) for each in brief(found)] == [case["found"]]
    assert said(found) == [case["said"]]


def test_sound_values_are_clean(tmp_path):
    environments = [stock(f"environments/{name}.yaml") for name in ("docker-ha", "rhsm")]
    assert said(check(tmp_path, *environments, SOUND, deploys=True)) == []


def test_only_a_roles_own_lookup_needs_its_network(tmp_path):
    lookup = """{nova::my_ip: "%{hiera('storage_mgmt')}"}"""
    isolation = stock("environments/network-isolation.yaml")
    found = check(tmp_path, isolation, site(f"ComputeExtraConfig: {lookup}"), only="stray-lookup")
    assert brief(found) == [("stray-lookup", "warning", "2.yaml:2:37")]
    assert said(found) == [
        "Compute is not on StorageMgmt, so it has no address there. "
        "Look up a network of the role's."
    ]
    assert check(tmp_path, isolation, site(f"ExtraConfig: {lookup}"), only="stray-lookup") == []


def test_each_form_loads_its_module():
    words = features._SUBJECTS["value_forms"].split()
    assert [name for name in FORMS if not any(word in name for word in words)] == []


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (f"ExtraConfig: {{{FILTER}}}", []),
        (f"ComputeExtraConfig: {{{FILTER}}}; ControllerExtraConfig: {{{FILTER}}}", ["note"]),
        ("ExtraConfig: {manila::api::service_name: httpd}", ["note"]),
        ("ExtraConfig: {nova::quota::cores: 4, controller_classes: ['::nova::quota']}", []),
    ],
)
def test_a_class_is_missed_only_where_a_setting_is_lost(tmp_path, settings, expected):
    found = check(tmp_path, site(settings), only="class-not-included")
    assert [each.severity for each in found] == expected


def test_a_service_of_ones_own_may_include_any_class(tmp_path):
    template = """
    heat_template_version: rocky
    outputs: {role_data: {value: {service_name: own, step_config: include ::site::profile}}}
    """
    mapping = "resource_registry: {OS::TripleO::Services::Tuned: own.yaml}"
    settings = site("ExtraConfig: {nova::quota::cores: 4}")
    files = {"own.yaml": template}
    assert check(tmp_path, mapping, settings, files=files, only="class-not-included") == []


def test_an_option_is_declared_twice_only_once_a_class_has_it(tmp_path):
    settings = site(f"ControllerExtraConfig: {{{RAW}: {{quota/cores: {{value: 4}}}}}}")
    found = {
        release: [f.severity for f in check(tmp_path, settings, release=release)]
        for release in ("train", "wallaby")
    }
    assert found == {"train": [], "wallaby": ["error"]}
    settings = site(f"ComputeExtraConfig: {{{RAW}: {{libvirt/cpu_models: {{value: a}}}}}}")
    assert brief(check(tmp_path, settings, release="victoria", only="option-declared-twice")) == [
        ("option-declared-twice", "warning", "1.yaml:2:52")
    ]


def test_a_back_end_of_a_vendor_must_be_among_its_names(tmp_path):
    netapp = stock("environments/cinder-netapp-config.yaml")
    settings = site("CinderNetappBackendName: [one]; CinderNetappMultiConfig: {one: {}, two: {}}")
    found = check(tmp_path, netapp, settings, release="wallaby", only="storage-backend")
    assert brief(found) == [("storage-backend", "warning", "2.yaml:3:38")]
    assert said(found) == [
        "CinderNetappBackendName lacks two, so that back end is not set up. Add it there."
    ]


def test_a_scenario_of_queens_reads_only_its_own_lists(tmp_path):
    disks = "{osd_scenario: collocated, devices: [/dev/sdb], dedicated_devices: [/dev/sdc]}"
    settings = site(f"CephAnsibleDisksConfig: {disks}")
    found = check(tmp_path, ANSIBLE, settings, release="queens", only="ceph-map")
    assert brief(found) == [("ceph-map", "warning", "2.yaml:2:75")]
    assert said(found) == [
        "The osd_scenario collocated does not read dedicated_devices. Use the scenario lvm."
    ]


def test_osds_keep_off_the_cpus_of_pinned_guests(tmp_path):
    roles = """
    - name: Hci
      CountDefault: 1
      ServicesDefault: [OS::TripleO::Services::NovaCompute, OS::TripleO::Services::CephOSD]
    """
    osds = "CephAnsibleExtraConfig: {ceph_osd_docker_cpuset_cpus: '1,2'}"
    settings = site(f"{osds}; NovaComputeCpuDedicatedSet: 2-9")
    found = check(tmp_path, ANSIBLE, settings, roles=roles, only="cpu-sets")
    assert brief(found) == [("cpu-sets", "warning", "2.yaml:2:57")]
    assert found[0].message == (
        "ceph_osd_docker_cpuset_cpus and NovaComputeCpuDedicatedSet both have 2, "
        "so Ceph interrupts pinned guests."
    )


def test_a_placeholder_that_a_later_file_replaces_is_clean(tmp_path):
    assert check(tmp_path, site("CloudDomain: <domain>"), site("CloudDomain: example.org")) == []


def test_what_a_manifest_does_on_every_deploy():
    manifest = """
    class a ($x = {}, $y = [], $z = undef) {
      if $step >= 4 or $first {
        include ::a::always
        a_config { 'DEFAULT/y': value => "${y_real}"; }
        create_resources('a_config', $x)
      }
      if $z { include a::sometimes  a_config { 'DEFAULT/z': value => $z } validate_hash($x) }
      if !empty($y) { validate_legacy(Array, 'validate_array', $y) }
      warning('Use a::never')
    }
    """
    read = PuppetClass(manifest, ["x", "y", "z"])
    assert read.sure_classes == {"a::always"}
    assert [*read.options({"a_config"}), *read.filled({"a_config"})] == [
        "a_config:DEFAULT/y=y",
        "x=a_config",
    ]
    assert read.validated == [("Array", "y")]
    known = ["a::always", "a::sometimes", "a::never"]
    assert named_classes(read.code, known) == {"a::always", "a::sometimes"}


def test_a_service_that_is_sure_to_include_a_class_may_include_it():
    for name in MODULES:
        usage = ModuleUsage(name, RELEASES["train"])
        for owner in PuppetModule(name, RELEASES["train"]).classes:
            assert usage.sure_to_include(owner) <= usage.may_include(owner), owner


@pytest.mark.parametrize(
    ("more", "options", "severities"),
    [
        ([], {}, []),
        (["-e", "other.yaml"], {}, ["warning"]),
        (["-e", "other.yaml"], {"files_only": True}, []),
        (["--templates"], {}, ["error"]),
    ],
)
def test_a_missing_setting_weighs_more_as_more_is_named(tmp_path, more, options, severities):
    write(tmp_path, "site.yaml", site("NovaNfsEnabled: true"))
    write(tmp_path, "other.yaml", site("TimeZone: UTC"))
    with contextlib.chdir(tmp_path):
        found = composer.check(["-e", "site.yaml", *more], release="train", **options)
    assert [each.severity for each in found if each.rule == "nfs-share"] == severities


@pytest.mark.parametrize(
    ("environment", "setting"),
    [
        ("services/ironic-inspector", "IronicInspectorIpRange: '2001:db8::9,2001:db8::20,64'"),
        ("services/ironic-inspector", "IronicInspectorSubnets: [{ip_range: '192.0.2.0,static'}]"),
        ("cinder-netapp-config", "CinderNetappPassword: ab$$cd"),
        ("docker-ha", "NovaReservedHugePages: ['node: 0, size: 1GiB, count: 4']"),
        ("docker-ha", "GlanceStagingNfsShare: 'nas:staging'"),
        ("docker-ha", "MemcachedMaxMemory: 12.5%"),
        ("docker-ha", "CinderISCSIHelper: nvmet"),
        ("docker-ha", "ExtraConfig: {nova::disk_allocation_ratio: '.9'}"),
    ],
)
def test_forms_that_their_readers_take(tmp_path, environment, setting):
    before = stock(f"environments/{environment}.yaml")
    assert check(tmp_path, before, site(setting), only="value-form") == []


@pytest.mark.parametrize(("release", "count"), [("queens", 0), ("train", 2)])
def test_only_ansible_needs_each_key_of_an_audit_rule(tmp_path, release, count):
    rules = site("AuditdRules: {'-w /etc/group': {order: 1}, b: {content: -w /etc/hosts}}")
    auditd = stock("environments/auditd.yaml")
    assert len(check(tmp_path, auditd, rules, release=release, only="value-form")) == count

"""Ceph, NFV, images and closed sets of values."""

import itertools
import pkgutil

import pytest
import yaml

import composer
from composer.checks import features
from composer.overcloud.overcloud import Overcloud
from tests.unit.deployments import brief, check, load, said, stock, write

ANSIBLE = stock("environments/ceph-ansible/ceph-ansible.yaml")
CEPHADM = stock("environments/cephadm/cephadm.yaml")
CEPH = "CephStorageCount: 3; CephPoolDefaultPgNum: 32; "
NFV = [stock(f"environments/services/neutron-{name}.yaml") for name in ("ovs", "ovs-dpdk", "sriov")]
NFV_ROLES = """
- name: Controller
  CountDefault: 1
  tags: [primary, controller]
  ServicesDefault: [OS::TripleO::Services::NovaScheduler]
- name: Nfv
  CountDefault: 1
  ServicesDefault:
  - OS::TripleO::Services::NovaCompute
  - OS::TripleO::Services::ComputeNeutronOvsDpdk
  - OS::TripleO::Services::NeutronSriovAgent
  - OS::TripleO::Services::BootParams
  - OS::TripleO::Services::Tuned
"""
PAGES = "default_hugepagesz=1GB hugepagesz=1G hugepages=32"
SOUND_NFV = {
    "KernelArgs": f"{PAGES} intel_iommu=on iommu=pt isolcpus=managed_irq,2-19",
    "TunedProfileName": "cpu-partitioning",
    "IsolCpusList": "2-19",
    "VhostuserSocketGroup": "hugetlbfs",
    "OvsPmdCoreList": "2,3",
    "OvsDpdkCoreList": "0,1",
    "OvsDpdkSocketMemory": "1024,1024",
    "NovaComputeCpuDedicatedSet": ["2-19", "^2-3"],
    "NovaComputeCpuSharedSet": "0-1",
    "NeutronPhysicalDevMappings": ["sriov1:eno3"],
    "NovaPCIPassthrough": [{"devname": "eno3", "physical_network": "sriov1"}],
}
BMCS = itertools.count()
NFV_RULES = ("cpu-", "kernel-", "nfv-", "pci-", "sriov-")


def site(settings):
    return "parameter_defaults:\n" + "".join(f"  {each}\n" for each in settings.split("; "))


def graded(findings):
    return [f"{each.severity}: {each.message}" for each in findings]


def nfv(folder, **changes):
    given = {name: x for name, x in {**SOUND_NFV, **changes}.items() if x is not None}
    text = f"parameter_defaults:\n  NfvParameters: {given}"
    found = check(folder, *NFV, text, roles=NFV_ROLES, deploys=True)
    return graded(each for each in found if each.rule.startswith(NFV_RULES))


def test_a_sound_nfv_role_is_clean(tmp_path):
    assert nfv(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("NovaComputeCpuSharedSet", "0-1,4-5", "error: NovaComputeCpuSharedSet and NovaCompute"),
        ("NovaComputeCpuSharedSet", "1-0", "error: NovaComputeCpuSharedSet is not a list"),
        ("NovaVcpuPinSet", "4-19", "error: Puppet refuses NovaVcpuPinSet"),
        ("OvsPmdCoreList", "2-4", "warning: OvsPmdCoreList and NovaComputeCpuDedicatedSet both"),
        ("OvsPmdCoreList", "2,3,40", "warning: OvsPmdCoreList has 40, which IsolCpusList does"),
        ("OvsPmdCoreList", "", "warning: Nfv runs DPDK, but has no OvsPmdCoreList."),
        ("OvsDpdkCoreList", "0,2", "warning: OvsDpdkCoreList and OvsPmdCoreList both have 2,"),
        (
            "IsolCpusList",
            "2-21",
            "warning: isolcpus in KernelArgs and IsolCpusList differ in 20-21",
        ),
        ("TunedProfileName", "virtual-host", "error: The tuned profile virtual-host cannot"),
        ("KernelArgs", "intel_iommu=on", "warning: KernelArgs reserves no hugepages"),
        ("KernelArgs", PAGES, "warning: KernelArgs does not turn on Intel's IOMMU"),
        ("KernelArgs", f"{PAGES} intel_iommu=pt", "warning: intel_iommu cannot be pt."),
        ("KernelArgs", "hugepagesz=1G,hugepages=4", "warning: hugepagesz has run into the next"),
        ("KernelArgs", "hugepages=32 intel_iommu=on", "error: DPDK is to take 2048 MB, but"),
        ("VhostuserSocketGroup", None, "warning: Nfv runs DPDK, but Open vSwitch may not open"),
        ("OvsDpdkSocketMemory", "1G", 'error: "1G" is not an amount of socket memory.'),
        ("NeutronPhysicalDevMappings", "sriov9:eno3", "error: Nova puts eno3 on sriov1, but"),
        ("NeutronPhysicalDevMappings", "eno3", 'error: "eno3" does not map a physical network'),
        ("NeutronPhysicalDevMappings", "sriov1:eno3,b:eno4", "warning: NovaPCIPassthrough has no"),
        (
            "NovaPCIPassthrough",
            [{"address": "0000:5:00:1", "physical_network": "sriov1"}],
            'error: "0000:5:00:1" is not a PCI address.',
        ),
    ],
)
def test_each_nfv_fault_gives_one_finding(tmp_path, name, value, expected):
    assert [each[: len(expected)] for each in nfv(tmp_path, **{name: value})] == [expected]


def test_a_role_with_many_nfv_faults_gets_them_all(tmp_path):
    found = nfv(
        tmp_path,
        KernelArgs="isolcpus=2-19",
        OvsPmdCoreList="2,3,40",
        NovaComputeCpuDedicatedSet=["2-19"],
        NovaComputeCpuSharedSet=["0-3"],
        NovaPCIPassthrough=[{"devname": "eno3", "physical_network": "sriov9"}],
    )
    for words in ("sriov9", "no hugepages", "IOMMU", "has 40", "never yields", "does not start"):
        assert words in " ".join(found)


def test_three_copies_on_one_node_and_a_bad_fsid(tmp_path):
    settings = "CephStorageCount: 1; CephPoolDefaultSize: 3; CephClusterFSID: not-a-uuid"
    assert brief(check(tmp_path, CEPHADM, site(settings), release="17.1")) == [
        ("ceph-copies", "error", "2.yaml:3:24"),
        ("ceph-identity", "error", "2.yaml:4:20"),
    ]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("CephPools: [{name: vms, pg_num: 256}]", "error: With their copies, 3 pools have 960"),
        ("CephPools: [{name: vms, size: 4}]", "warning: Ceph is to keep 4 copies on 3 nodes"),
        ("CephPools: {vms: {pg_num: 8}}", "error: CephPools cannot be a map in Train."),
        ("CephPools: [{name: vms, pgnum: 8}]", "warning: Nothing reads pgnum in CephPools."),
        (
            "CephAnsibleExtraConfig: {CephPoolDefaultSize: 1}",
            "error: CephPoolDefaultSize is a Heat",
        ),
        ("CephConfigOverrides: {is_hci: true}", "warning: is_hci is a variable of ceph-ansible"),
        ("CephAnsibleDisksConfig: {devices: [sdb]}", 'error: "sdb" is not the path of a disk.'),
        (f"CephClientKey: {'x' * 38}==", "warning: The key in CephClientKey is not a CephX key."),
    ],
)
def test_each_ceph_fault_gives_one_finding(tmp_path, settings, expected):
    found = graded(check(tmp_path, ANSIBLE, site(CEPH + settings)))
    assert [each[: len(expected)] for each in found] == [expected]


def test_a_raised_limit_allows_more_placement_groups(tmp_path):
    settings = (
        "CephPools: [{name: vms, pg_num: 256}]; CephConfigOverrides: {mon_max_pg_per_osd: 400}"
    )
    assert check(tmp_path, ANSIBLE, site(CEPH + settings)) == []


def test_images_of_another_release_and_a_misspelt_key(tmp_path):
    entry = "{push_destinaton: true, set: {namespace: registry.redhat.io/rhosp-rhel8, tag: '16.2'}}"
    assert said(check(tmp_path, site(f"ContainerImagePrepare: [{entry}]"), release="17.1")) == [
        "Nothing reads push_destinaton at this place in ContainerImagePrepare. "
        "Did you mean push_destination?",
        "These are images of Red Hat OpenStack 16.2. "
        "Use the images of Red Hat OpenStack 17.1, or name the right release.",
    ]


def test_malformed_credentials_are_not_quoted(tmp_path):
    settings = "ContainerImageRegistryCredentials: {registry.redhat.io: 'me:FAKEword'}"
    (found,) = check(tmp_path, site(settings), only="image-prepare")
    assert found.severity == "error"
    assert "FAKE" not in str(found)


def test_time_zones_and_filters_go_by_release(tmp_path):
    filters = "[RetryFilter, RamFilter, ComputeFilter]"
    settings = f"TimeZone: Europe/Londres; NovaSchedulerEnabledFilters: {filters}"
    assert [
        each.partition(" in ")[0] for each in said(check(tmp_path, site(settings), release="17.1"))
    ] == [
        'There is no time zone "Europe/Londres". Did you mean Europe/London?',
        "Nova no longer has RetryFilter",
        "Nova no longer has RamFilter",
    ]
    settings = (
        "TimeZone: US/Eastern; NovaSchedulerDefaultFilters: [RetryFilter, RamFilter, ComputeFilter]"
    )
    assert check(tmp_path, site(settings), release="queens") == []


def test_a_deprecated_parameter_is_told_its_successor(tmp_path):
    found = check(
        tmp_path, site("NovaVcpuPinSet: 2-3; NovaComputeIPs: {}"), only="deprecated-parameter"
    )
    assert [each.fix for each in found] == ["Use NovaComputeCpuDedicatedSet.", "Use ComputeIPs."]


@pytest.mark.parametrize(
    ("settings", "loaded"),
    [
        ("NovaWorkers: 2", set()),
        ("TimeZone: UTC", {"choices"}),
        ("ComputeParameters: {NovaNfsEnabled: true}", {"nfs"}),
    ],
)
def test_a_module_is_loaded_only_for_its_settings(tmp_path, settings, loaded):
    modules = {module.name for module in pkgutil.iter_modules(features.__path__)}
    idle = features.idle_modules(Overcloud(load(tmp_path, site(settings))))
    assert modules - {*idle} == loaded


def test_tuning_in_the_baremetal_file_counts(tmp_path, monkeypatch):
    nodes = """
    - name: Compute
      count: 1
      ansible_playbooks:
      - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-kernelargs.yaml
        extra_vars:
          kernel_args: hugepagesz=2G hugepages=8 isolcpus=4-9
          tuned_profile: cpu-partitioning
          tuned_isolated_cores: 4-9
    """
    write(tmp_path, "nodes.yaml", nodes)
    write(tmp_path, "site.yaml", site("NovaComputeCpuDedicatedSet: 2-9"))
    monkeypatch.chdir(tmp_path)
    found = composer.check(["-b", "nodes.yaml", "-e", "site.yaml"], release="wallaby")
    assert sorted(graded(each for each in found if each.rule.startswith(NFV_RULES))) == [
        "warning: 2G is not a size of huge pages.",
        "warning: NovaComputeCpuDedicatedSet has 2-3, which tuned_isolated_cores does not isolate.",
    ]


UUID = "4c4c4544-0051-4a10-8036-b7c04f4b3d32"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (f"NodeDataLookup: {{{UUID}: {{devices: [/dev/disk/by-id/wwn-0x5]}}}}", []),
        (f"NodeDataLookup: {{{UUID.upper()}: {{nova::debug: true}}}}", []),
        (
            f"NodeDataLookup: {{{UUID.upper()}: {{devices: [/dev/sdb]}}}}",
            ["warning: A node's UUID is looked up in lower case, so no node gets these disks."],
        ),
        (
            "NodeDataLookup: {ceph-0: {devices: [/dev/sdb]}}",
            ["warning: This key of NodeDataLookup is no UUID, so no node gets its disks."],
        ),
        (
            "CephAnsibleDisksConfig: {devices: [/dev/dev/sdb]}",
            ["error: This path has dev/dev in it, and so names no disk."],
        ),
        (
            "CephAnsibleDisksConfig: {devices: [{data: a, data_vg: b}]}",
            ["error: devices takes paths, but this entry is a map."],
        ),
    ],
)
def test_disks_that_ceph_ansible_does_not_find(tmp_path, settings, expected):
    assert graded(check(tmp_path, ANSIBLE, site(CEPH + settings), only="ceph-map")) == expected


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("data_devices: {rotational: 1, limit: 2}, db_devices: {rotational: 0}", []),
        ("data_devices: {paths: [{path: /dev/sdb, crush_device_class: ssd}]}, method: raw", []),
        ("data_devices: {all: false, size: '1T:'}", []),
        (
            "data_devices: {all: true, rotational: 0}",
            ["error: cephadm refuses all beside rotational in data_devices."],
        ),
        (
            "data_devices: {paths: [/dev/sdb], model: X}",
            ["error: cephadm refuses paths beside model in data_devices."],
        ),
        ("data_devices: {limit: 2}", ["error: data_devices selects no disks."]),
        (
            "data_devices: {rotational: 1}, db_devices: {all: true}",
            ["error: cephadm takes all only for data_devices, not for db_devices."],
        ),
    ],
)
def test_selections_that_cephadm_refuses(tmp_path, spec, expected):
    text = site(f"{CEPH}CephOsdSpec: {{{spec}}}")
    assert graded(check(tmp_path, CEPHADM, text, release="17.1", only="ceph-map")) == expected


LIBVIRT = "nova::compute::libvirt::"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("NovaLibvirtCPUMode: host-passthrough; NovaLibvirtCPUModelExtraFlags: pcid", None),
        (
            f"NovaLibvirtCPUModels: EPYC; ExtraConfig: {{{LIBVIRT}libvirt_cpu_mode: custom}}",
            None,
        ),
        ("NovaLibvirtCPUMode: custom; ComputeParameters: {NovaLibvirtCPUModels: EPYC}", None),
        (
            "ComputeParameters: {NovaLibvirtCPUModels: EPYC}",
            "NovaLibvirtCPUModels has no effect, as the CPU mode is not custom.",
        ),
        ("NovaLibvirtCPUMode: custom", "The CPU mode is custom, but no CPU model is given."),
        (
            "NovaLibvirtCPUModels: host-model",
            "host-model is a CPU mode, but NovaLibvirtCPUModels takes a model.",
        ),
        (
            "NovaLibvirtCPUMode: none; NovaLibvirtCPUModelExtraFlags: pcid",
            "NovaLibvirtCPUModelExtraFlags has no effect, as the CPU mode is none.",
        ),
        (
            f"ExtraConfig: {{{LIBVIRT}libvirt_cpu_mode: passthrough}}",
            'Nova has no CPU mode "passthrough".',
        ),
    ],
)
def test_the_guests_cpu_mode_and_model_agree(tmp_path, settings, expected):
    found = check(tmp_path, site(settings), deploys=True, only="guest-cpu")
    assert graded(found) == ([f"warning: {expected}"] if expected else [])


def fence(host="control0", agent="fence_ipmilan", mac="52:54:00:aa:bb:cc"):
    options = {"ipaddr": f"bmc-{next(BMCS)}", "pcmk_host_list": host}
    return {"agent": agent, "host_mac": mac, "params": options}


@pytest.mark.parametrize(
    ("devices", "expected"),
    [
        ([fence(), fence("control1", mac="52:54:00:aa:bb:cd")], None),
        ({"level1": [fence()], "level2": [fence("control0.example.org")]}, None),
        ([fence(), fence(agent="fence_kdump")], None),
        ([fence(agent="ipmilan")], "warning: Puppet makes no fence device for the agent ipmilan."),
        (
            [fence(mac=None)],
            "warning: No node takes this fence device, as its host_mac is no MAC address.",
        ),
        (
            [fence(), fence()],
            "error: Puppet refuses a second fence_ipmilan device for one host_mac.",
        ),
        ([fence("node-7")], "warning: No pcmk_host_list names a node of this overcloud."),
        (
            {"level1": [fence("overcloud-controller-0")]},
            "warning: pcmk_host_list names overcloud-controller-0, which HostnameMap renames.",
        ),
    ],
)
def test_fence_devices_that_fence_nothing(tmp_path, devices, expected):
    settings = {
        "EnableFencing": True,
        "HostnameMap": {"overcloud-controller-0": "control0"},
        "FencingConfig": {"devices": devices},
    }
    text = yaml.safe_dump({"parameter_defaults": settings})
    assert graded(check(tmp_path, text, only="fence-device")) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("CloudName: cloud.example.org", None),
        (
            "CloudDomain: example.org; CloudNameInternal: api.example.org",
            "warning: Set CloudNameCtlplane, CloudNameStorage and CloudNameStorageManagement too.",
        ),
        (
            "CloudNameInternal: api.example.org",
            "warning: Set CloudDomain to the domain that IdM manages.",
        ),
        (
            "CloudDomain: a.test; CloudNameCtlplane: c.a.test; CloudNameInternal: i.b.test; "
            "CloudNameStorage: s.a.test; CloudNameStorageManagement: m.a.test",
            "note: Correct it, unless IdM manages its zone.",
        ),
    ],
)
def test_internal_certificates_name_one_domain(tmp_path, settings, expected):
    files = (
        stock("environments/network-isolation.yaml"),
        site(f"EnableInternalTLS: true; {settings}"),
    )
    found = check(tmp_path, *files, deploys=True, only="cloud-name-domain")
    assert [f"{each.severity}: {each.fix}" for each in found] == ([expected] if expected else [])


def test_red_hats_registry_needs_a_login_in_a_whole_deploy(tmp_path):
    entry = "{push_destination: true, set: {namespace: registry.redhat.io/rhosp-rhel8}}"
    text = site(f"ContainerImagePrepare: [{entry}]")
    assert graded(check(tmp_path, text, deploys=True, only="image-prepare")) == [
        "warning: ContainerImageRegistryCredentials has no login for registry.redhat.io."
    ]
    assert check(tmp_path, text, deploys=False, only="image-prepare") == []


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "hugepages=16 hugepagesz=1G",
            ["warning: hugepages comes before hugepagesz, so it counts pages of 2M."],
        ),
        ("default_hugepagesz=1GB hugepages=16 hugepagesz=1G", []),
        ("hugepages=512 hugepagesz=1G hugepages=16", []),
    ],
)
def test_a_count_of_pages_belongs_to_the_size_before_it(tmp_path, arguments, expected):
    text = site(f"ComputeParameters: {{KernelArgs: {arguments}}}")
    assert graded(check(tmp_path, text, only="kernel-arguments")) == expected


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("NovaNfsEnabled: true; NovaNfsShare: 'nas.example.com:/nova'", None),
        ("ComputeParameters: {NovaNfsEnabled: true}; NovaNfsShare: '[2001:db8::9]:/nova'", None),
        (
            "GlanceBackend: file; GlanceNetappNfsEnabled: true; NetappShareLocation: 'nas:/a'",
            None,
        ),
        ("CinderEnableNfsBackend: true; CinderNfsServers: 'nas:/a,nas:/b'", None),
        ("CinderEnableNfsBackend: false; CinderNfsServers: ''", None),
        (
            "GlanceBackend: file; GlanceNfsEnabled: true",
            "error: GlanceNfsEnabled is on, but GlanceNfsShare names no share.",
        ),
        (
            "CinderEnableNfsBackend: true; CinderNfsServers: ['nas:/a', nas/b]",
            "error: CinderNfsServers has a malformed share.",
        ),
        (
            "NovaNfsEnabled: true; NovaNfsShare: 'nfs://nas/nova'",
            "error: NovaNfsShare has a malformed share.",
        ),
        (
            "NovaNfsEnabled: true; NovaNfsShare: 'fd00::9:/nova'",
            "error: NovaNfsShare has a malformed share.",
        ),
        (
            "NovaNfsShare: 'nas:/a'",
            "warning: NovaNfsShare has no effect, as NovaNfsEnabled is off.",
        ),
    ],
)
def test_nfs_shares(tmp_path, settings, expected):
    found = check(tmp_path, site(settings), deploys=True)
    assert graded(each for each in found if each.rule == "nfs-share") == [expected] * bool(expected)

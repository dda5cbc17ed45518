"""The baremetal, VIP and network files: what comes of them, and what is wrong with them."""

import pytest

import composer
from composer.api.inputs import load_one_deployment
from composer.base.unknown import with_placeholders
from composer.deployment.provisioning.records import OUTPUTS
from tests.unit.provisioned_site import FAULTS, TREE, findings, save

SAID = {
    "misspelt key": (
        "baremetal.yaml:11:3: error: Compute has an unknown key, instance. Did you mean "
        "instances? [baremetal-shape]"
    ),
    "count as text": (
        "baremetal.yaml:7:10: error: Compute.count must be a whole number, but is text. Correct "
        "it. [baremetal-shape]"
    ),
    "name among defaults": (
        "baremetal.yaml:10:5: error: Provisioning refuses name among a role's defaults. Move it "
        "under instances. [baremetal-shape]"
    ),
    "nics": (
        "baremetal.yaml:10:5: error: Provisioning gives every node networks, and refuses nics "
        "beside them. Write networks, with vif: true for each port that Ironic attaches. "
        "[baremetal-shape]"
    ),
    "key of Wallaby only": (
        "baremetal.yaml:10:22: error: Provisioning in Zed does not take role_tags. Remove it. "
        "[baremetal-shape]"
    ),
    "web image without checksum": (
        "baremetal.yaml:10:5: error: An image on a web server needs a checksum. Add it. "
        "[baremetal-shape]"
    ),
    "port without network": (
        "baremetal.yaml:5:9: error: Controller.defaults.networks[1] lacks the key network. Add "
        "it. [baremetal-shape]"
    ),
    "too many instances": (
        "baremetal.yaml:7:3: error: Compute has 3 instances, but its count is 2. Set count: 3, or"
        " mark those that leave with provisioned: false. [too-many-instances]"
    ),
    "node of a removed instance": (
        "baremetal.yaml:18:29: error: The node node0 is also asked for on line 12. Give each "
        "instance its own node. [repeated-node]"
    ),
    "host name of a removed instance": (
        "baremetal.yaml:18:18: error: old is also the name of the instance on line 12. Give each "
        "host its own name. [repeated-hostname]"
    ),
    "one generated name twice": (
        "baremetal.yaml:18:18: error: cmp-1 is also the name of the instance on line 13. Give "
        "each host its own name. [repeated-hostname]"
    ),
    "unknown network": (
        "baremetal.yaml:4:18: error: The network data has no network with the name_lower "
        "External. Write external. [unknown-port-network]"
    ),
    "unknown subnet": (
        "baremetal.yaml:10:48: error: internal_api has no subnet internal_api_leaf2. Did you mean"
        " internal_api_leaf1? [unknown-port-subnet]"
    ),
    "no subnet chosen": (
        "baremetal.yaml:10:16: error: internal_api has several subnets, and this port names none."
        " Add subnet: internal_api_subnet or internal_api_leaf1. [unknown-port-subnet]"
    ),
    "address with a prefix": (
        "baremetal.yaml:17:45: error: fixed_ip is not an IP address. Write it like 172.16.2.4, "
        "with no prefix length. [invalid-port-address]"
    ),
    "broadcast address": (
        "baremetal.yaml:17:45: error: No port can have 172.16.2.255, which is an end of "
        "172.16.2.0/24. Take an address between the ends. [invalid-port-address]"
    ),
    "address outside": (
        "baremetal.yaml:17:45: error: 172.16.3.33, the address of mine, lies outside "
        "InternalApi's 172.16.2.0/24 and its other subnets. Correct one of them. "
        "[invalid-fixed-address]"
    ),
    "management address alone": (
        "baremetal.yaml:13:7: error: mine is not managed, and has no fixed address on ctlplane. "
        "Give the instance networks: [{network: ctlplane, fixed_ip: ADDRESS}]. [unreachable-node]"
    ),
    "unmanaged with vif": (
        "baremetal.yaml:16:56: error: mine is not managed, so Ironic makes no port for it on "
        "ctlplane. Remove vif. [unreachable-node]"
    ),
    "unmanaged with capitals": (
        "baremetal.yaml:13:17: error: Mine has capitals and is not managed, so provisioning loses"
        " its port. Write mine. [unreachable-node]"
    ),
    "missing playbook": (
        "baremetal.yaml:18:34: error: The playbook tune.yaml does not exist. Correct the path, or"
        " create the file before the check. [missing-file]"
    ),
    "misspelt role": (
        "baremetal.yaml:1:9: error: The roles data has no role Controler, so its nodes are never "
        "deployed. Did you mean Controller? [unknown-provisioned-role]"
    ),
    "role left out": (
        "baremetal.yaml:1:1: error: There is no port for overcloud-novacompute-0: the baremetal "
        "file lacks Compute, whose count is 1. Add the role to it, with count: 0 if it is to have"
        " no nodes. [node-without-port]"
    ),
    "count only in the baremetal file": (
        "baremetal.yaml:18:3: error: The client counts no nodes for ObjectStorage before it reads"
        " this file, and so leaves the role without services. Set ObjectStorageCount: 1 in an "
        "environment too. [role-without-services]"
    ),
    "network of a role left out": (
        "baremetal.yaml:3:5: error: Controller is on external, but its nodes get no port there, "
        "and use their ctlplane addresses. List each under defaults.networks, or take the role "
        "off it in the roles data. [network-without-ports]"
    ),
    "network of one node only": (
        "baremetal.yaml:7:3: error: There is no port for cmp-2 on internal_api. Add internal_api "
        "to the networks of the role's defaults. [node-without-port]"
    ),
    "default route nowhere": (
        "baremetal.yaml:10:46: error: The default route is to be on external, where the node has "
        "no port. Add external to its networks, or name another. [unknown-port-network]"
    ),
    "higher count": (
        "site.yaml:3:17: error: There is no port for cmp-3: the baremetal file provisions 2 "
        "nodes. Make the counts equal. [node-without-port]"
    ),
    "lower count": (
        "site.yaml:3:17: warning: This deploys 1 of the 2 nodes that baremetal.yaml:7 provisions."
        " Make the counts equal. [idle-nodes]"
    ),
    "other host names": (
        "site.yaml:3:3: error: There is no port for cmp-1 and 1 more node: this replaces the "
        "HostnameMap that provisioning writes. Remove it, and say it in the baremetal file. "
        "[node-without-port]"
    ),
    "VIP on an unknown network": (
        "vips.yaml:4:12: error: The network data has no network with the name_lower internalapi. "
        "Write internal_api. [unknown-port-network]"
    ),
    "VIP on an unknown subnet": (
        "vips.yaml:3:11: error: external has no subnet public. It has external_subnet. "
        "[unknown-port-subnet]"
    ),
    "VIP without a subnet": (
        "vips.yaml:4:3: error: internal_api has several subnets, and this port names none. Add "
        "subnet: internal_api_subnet or internal_api_leaf1. [unknown-port-subnet]"
    ),
    "VIP with a node's key": (
        "vips.yaml:3:3: error: external has an unknown key, fixed_ip. Write ip_address. "
        "[vips-shape]"
    ),
    "no VIP on ctlplane": (
        "vips.yaml:1:1: error: The file lacks ctlplane, whose virtual IP every overcloud needs. "
        "Add - network: ctlplane. [missing-vip]"
    ),
    "no VIP on ctlplane in Zed": (
        "vips.yaml:1:1: error: The file lacks ctlplane, whose virtual IP every overcloud needs. "
        "Add - network: ctlplane. [missing-vip]"
    ),
    "no public VIP": (
        "vips.yaml:1:1: error: The VIP file lacks external, which has vip: true; Keystone is "
        "reached there. Add - network: external to the file given with --vip-file. [missing-vip]"
    ),
    "VIP that the network lacks": (
        "networks.yaml:9:3: error: InternalApi lacks vip: true, so Heat uses no virtual IP on it;"
        " CinderApi, GlanceApi, HeatApi and 6 more are reached there. Set vip: true. "
        "[missing-vip]"
    ),
    "key of version 1": (
        "networks.yaml:12:3: error: InternalApi has an unknown key, enabled. Provisioning refuses"
        " that. Remove it. [unprovisionable-network]"
    ),
    "quoted VLAN": (
        "networks.yaml:8:13: error: External.subnets.external_subnet.vlan must be a whole number,"
        " but is text. Provisioning refuses that. Correct it. [unprovisionable-network]"
    ),
    "both IP versions": (
        "networks.yaml:8:7: error: Provisioning in Wallaby fails on a subnet with two ranges. "
        "Keep the range of one IP version. [unprovisionable-network]"
    ),
    "version 1 with a VIP file": (
        "networks.yaml:26:22: error: This makes the network data version 1, with which the client"
        " refuses --vip-file. Move each network's addresses under subnets. "
        "[deprecated-network-data]"
    ),
    "no provisioning": (
        "deploy.sh:1:1: error: Nothing provides ports for the nodes and the control plane's "
        "virtual IP, and Wallaby's Heat cannot make any. Pass -b with the baremetal file, or -e "
        "with the environments that provisioning wrote. To check these files on their own, pass "
        "--files-only. [no-ports]"
    ),
    "no provisioning in Zed": (
        "deploy.sh:1:1: error: Nothing provides ports for the nodes and the control plane's "
        "virtual IP, and Zed's Heat cannot make any. Pass -b with the baremetal file, or -e with "
        "the environments that provisioning wrote. To check these files on their own, pass "
        "--files-only. [no-ports]"
    ),
    "bare -b": (
        "deploy.sh:2:41: error: Nothing provides ports for the nodes, and Wallaby's Heat cannot "
        "make any. Give -b a baremetal file that lists the roles. [no-ports]"
    ),
    "missing baremetal file": (
        "deploy.sh:2:44: error: nodes.yaml does not exist. Correct the path, or create the file "
        "before the check. [missing-file]"
    ),
    "protected port": (
        "site.yaml:4:3: error: The Wallaby client refuses "
        "OS::TripleO::Compute::Ports::InternalApiPort: with -b it maps this type itself. Remove "
        "the mapping, or pass --disable-protected-resource-types. [refused-mapping]"
    ),
    "server that Nova makes": (
        "site.yaml:4:3: error: This leads to OS::Nova::Server, which Wallaby's Heat does not "
        "have. Remove it: provisioning makes the networks, ports and nodes. [no-ports]"
    ),
    "list merged with itself": (
        "site.yaml:3:3: warning: The client sends this file twice, so merge joins NtpServer to "
        "itself. Give the whole value in one file, without the strategy. [doubled-value]"
    ),
    "cephadm before Ceph": (
        "/usr/share/openstack-tripleo-heat-templates/environments/cephadm/cephadm.yaml:3:3: "
        "error: The Zed client refuses OS::TripleO::Services::CephMgr: Ceph must be deployed "
        "before the overcloud. Run openstack overcloud ceph deploy, and pass its output, which "
        "sets DeployedCeph. [refused-mapping]"
    ),
    "empty environment": (
        "empty.yaml:1:1: error: empty.yaml is empty, or holds only comments. Leave it out of the "
        "command, or restore its content. [empty-file]"
    ),
}


def loaded(folder, monkeypatch, edits=(), release="wallaby"):
    save(folder, edits)
    monkeypatch.chdir(folder)
    return load_one_deployment(script="deploy.sh", release=release)


@pytest.mark.parametrize("release", ["wallaby", "17.1", "zed"])
def test_the_sound_site_is_clean(tmp_path, monkeypatch, release):
    assert findings(tmp_path, monkeypatch, release=release) == []


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_gives_one_finding(tmp_path, monkeypatch, name):
    edits, _, release = FAULTS[name]
    assert findings(tmp_path, monkeypatch, edits, release) == [SAID[name]]


def test_counts_names_and_addresses_come_from_the_files(tmp_path, monkeypatch):
    deployment = loaded(tmp_path, monkeypatch)
    assert [role.nodes for role in deployment.roles] == [1, 2, 0, 0, 0]
    assert deployment.value("ComputeRemovalPolicies") == [{"resource_list": [0]}]
    assert deployment.value("HostnameMap") == {
        "overcloud-controller-0": "overcloud-controller-0",
        "cmp-0": "old",
        "cmp-1": "mine",
        "cmp-2": "cmp-2",
    }
    ports = with_placeholders(deployment.value("NodePortMap"))
    assert ports["mine"]["internal_api"]["ip_subnet"] == "172.16.2.33/24"
    assert ports["cmp-2"]["internal_api"]["ip_subnet"] == "<internal_api address of cmp-2>/24"
    assert deployment.value("VipPortMap")["external"]["ip_address"] == "198.51.100.5"


@pytest.mark.parametrize(
    ("path", "place"),
    [
        (["ComputeCount"], "baremetal.yaml:7:10"),
        (["HostnameMap", "cmp-1"], "baremetal.yaml:13:17"),
        (["NodePortMap", "mine", "internal_api", "ip_address"], "baremetal.yaml:17:45"),
        (["NodePortMap", "cmp-2", "internal_api"], "baremetal.yaml:10:16"),
        (["VipPortMap", "external", "ip_subnet"], "vips.yaml:3:15"),
        (["DeployedNetworkEnvironment", "net_cidr_map", "internal_api"], "networks.yaml:9:3"),
    ],
)
def test_a_generated_value_is_placed_at_its_cause(tmp_path, monkeypatch, path, place):
    setting = loaded(tmp_path, monkeypatch).setting(path[0])
    assert str(setting.locate(*path[1:], value=True)) == f"{tmp_path}/{place}"


@pytest.mark.parametrize("release", ["wallaby", "zed"])
def test_an_ipv6_address_gets_brackets_for_urls(tmp_path, monkeypatch, release):
    edits = [
        (
            "networks.yaml",
            "",
            "- {name: Six, vip: true, ipv6: true, subnets: {a: {ipv6_subnet: '2001:db8::/64'}}}\n",
        ),
        ("vips.yaml", "", "- {network: six, ip_address: '2001:DB8:0::5'}\n"),
    ]
    deployment = loaded(tmp_path, monkeypatch, edits, release)
    assert deployment.value("DeployedNetworkEnvironment")["net_ip_version_map"]["six"] == 6
    assert deployment.value("VipPortMap")["six"] == {
        "ip_address": "2001:db8::5",
        "ip_address_uri": "[2001:db8::5]",
        "ip_subnet": "2001:db8::5/64",
    }


def test_ganesha_needs_the_virtual_ip_of_its_network(tmp_path, monkeypatch):
    network = "- name: StorageNFS\n  name_lower: storage_nfs\n  vip: true\n"
    network += "  subnets: {storage_nfs_subnet: {ip_subnet: 10.9.0.0/24}}\n"
    services = "  ControllerServices: [OS::TripleO::Services::CephNfs]\n"
    ganesha = f"-e {TREE}/environments/manila-cephfsganesha-config.yaml -e site.yaml"
    edits = [("networks.yaml", "", network), ("deploy.sh", "-e site.yaml", ganesha)]

    def about_vips(*more):
        found = findings(tmp_path, monkeypatch, [*edits, *more])
        return [line for line in found if line.endswith("[missing-vip]")]

    start = "vips.yaml:1:1: {}: The VIP file lacks storage_nfs, which has vip: true"
    fix = "Add - network: storage_nfs to the file given with --vip-file. [missing-vip]"
    assert about_vips(("site.yaml", "", services)) == [
        f"{start.format('error')}; CephNfs is reached there. {fix}"
    ]
    assert (
        about_vips(("site.yaml", "", services), ("vips.yaml", "", "- network: storage_nfs\n")) == []
    )


def test_the_control_planes_subnets_come_from_undercloud_conf(tmp_path, monkeypatch):
    conf = "[DEFAULT]\nsubnets = ctlplane-subnet,leaf1\n[leaf1]\ncidr = 192.168.25.0/24\n"
    save(tmp_path, [("undercloud.conf", "", conf)])
    monkeypatch.chdir(tmp_path)
    options = {"script": "deploy.sh", "release": "wallaby", "undercloud_conf": "undercloud.conf"}
    ports = load_one_deployment(**options).value("NodePortMap")
    assert ports["mine"]["ctlplane"]["ip_subnet"] == "192.168.24.33/24"
    assert [str(f) for f in composer.check(**options) if f.rule == "unknown-port-subnet"] == [
        "vips.yaml:1:3: error: ctlplane has several subnets, and this port names none. "
        "Add subnet: ctlplane-subnet or leaf1. [unknown-port-subnet]"
    ]


def test_train_provisions_nodes_only(tmp_path, monkeypatch):
    servers = f"{TREE}/environments/deployed-server-environment.yaml"
    flags = f"--deployed-server --disable-validations -e {servers}"
    edits = [
        (
            "deploy.sh",
            "-n networks.yaml --vip-file vips.yaml -b baremetal.yaml",
            f"{flags} -b nodes.yaml",
        ),
        ("deploy.sh", " -e nics.yaml", ""),
        ("nodes.yaml", "", "- name: Controller\n- {name: Compute, count: 3}\n"),
    ]
    deployment = loaded(tmp_path, monkeypatch, edits, "train")
    assert (deployment.value("ComputeCount"), deployment.value("NodePortMap")) == (3, None)
    assert findings(tmp_path, monkeypatch, edits, "train") == []
    edits.append(("nodes.yaml", "count: 3", "defaults: {managed: false}"))
    assert findings(tmp_path, monkeypatch, edits, "train") == [
        "nodes.yaml:2:30: error: Provisioning in Train does not take managed. Remove it. "
        "[baremetal-shape]"
    ]


def test_a_count_past_the_limit_is_refused_at_once(tmp_path, monkeypatch):
    assert findings(
        tmp_path, monkeypatch, [("baremetal.yaml", "count: 2", "count: 2000000000")]
    ) == [
        "baremetal.yaml:7:10: error: The roles up to here have more than 20,000 nodes. "
        "Correct the count. [input-limit]"
    ]


def test_files_that_are_swapped_are_named_for_what_they_are(tmp_path, monkeypatch):
    edits = [("deploy.sh", "vips.yaml -b baremetal.yaml", "baremetal.yaml -b vips.yaml")]
    assert findings(tmp_path, monkeypatch, edits) == [
        "baremetal.yaml:1:1: error: This file is a list of nodes to provision, but --vip-file "
        "takes a list of virtual IPs. Pass it with -b. [vips-shape]",
        "vips.yaml:1:1: error: This file is a list of virtual IPs, but -b takes a list of nodes to "
        "provision. Pass it with --vip-file. [baremetal-shape]",
    ]


def test_a_forgotten_dash_is_one_finding(tmp_path, monkeypatch):
    edits = [
        ("vips.yaml", "- network: external\n  ip_address: 198.51.100.5\n", "  network: external\n")
    ]
    assert [line for line in findings(tmp_path, monkeypatch, edits) if "shape" in line] == [
        "vips.yaml:2:3: error: network is also on line 1; only the last counts. "
        "Start this entry with a dash. [vips-shape]"
    ]


_EARLIER = [
    (
        "deploy.sh",
        "--vip-file vips.yaml -b baremetal.yaml \\\n  -e site.yaml -e nics.yaml",
        "-e networks-out.yaml -e vips-out.yaml -e site.yaml -e nics.yaml -e nodes-out.yaml\n"
        + "".join(f"# compose-env: absent {kind}-out.yaml={kind}\n" for kind in OUTPUTS),
    ),
    ("site.yaml", "", "  ComputeCount: 7\n"),
]


def test_the_outputs_of_an_earlier_run_are_generated_at_their_places(tmp_path, monkeypatch):
    edits = [*_EARLIER, *FAULTS["count only in the baremetal file"].edits]
    inputs = ["-b", "baremetal.yaml", "--vip-file", "vips.yaml"]
    assert findings(tmp_path, monkeypatch, edits, arguments=inputs) == []
    deployment = load_one_deployment(inputs, script="deploy.sh", release="wallaby")
    assert [role.nodes for role in deployment.roles if not role.emptied] == [1, 2, 1]
    edits += FAULTS["no public VIP"].edits
    assert findings(tmp_path, monkeypatch, edits, arguments=inputs) == [SAID["no public VIP"]]


@pytest.mark.parametrize("release", ["wallaby", "zed"])
def test_absent_outputs_without_their_inputs_leave_the_counts_unknown(
    tmp_path, monkeypatch, release
):
    assert findings(tmp_path, monkeypatch, _EARLIER, release) == []
    deployment = load_one_deployment(script="deploy.sh", release=release)
    assert (deployment.complete, deployment.nodes_are_known) == (True, False)
    assert list(deployment.value("VipPortMap")) == ["external", "internal_api"]


def test_a_misspelt_role_hides_no_wrong_count(tmp_path, monkeypatch):
    edits = [("baremetal.yaml", "Controller\n", "Controler\n  count: 2\n")]
    assert findings(tmp_path, monkeypatch, edits) == [
        SAID["misspelt role"],
        "baremetal.yaml:2:10: warning: Two nodes of Controller have no majority once either one is "
        "lost. Use one node, or three. [no-quorum]",
    ]


@pytest.mark.parametrize(("written", "deployed"), [('"2"', 2), ("null", 2), ("-2", 0)])
def test_a_malformed_count_is_compared_with_no_other(tmp_path, monkeypatch, written, deployed):
    edits = [
        ("baremetal.yaml", "count: 2", f"count: {written}"),
        ("site.yaml", "", f"  ComputeCount: {deployed}\n"),
    ]
    (finding,) = findings(tmp_path, monkeypatch, edits)
    assert finding.startswith("baremetal.yaml:7:")
    assert finding.endswith("[baremetal-shape]")

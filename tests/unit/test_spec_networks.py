"""Networks, leaves and NICs, in the form that each release takes."""

import textwrap
from pathlib import Path

import pytest
import yaml

import composer
from tests.sites.large import spec_text
from tests.unit.deployments import write
from tests.unit.process import invoke
from tests.unit.specs import TREE, composed, environment, folder_of, refusals

ROOT = Path(__file__).resolve().parents[2]
ROUTED = ROOT / "examples/specs/routed-ceph.yaml"
SITE = """\
extends: overcloud-minimal
networks:
  ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}
  External: {vlan: 10, cidr: 198.51.100.0/24, gateway: 198.51.100.1, vip: 198.51.100.5}
  InternalApi: {vlan: 20, cidr: 172.16.2.0/24, gateway: 172.16.2.1, mtu: 9000}
"""
LEAF = "networks.InternalApi.leaves={leaf1: {vlan: 21, cidr: 172.16.12.0/24, gateway: 172.16.12.1}}"


def loaded(folder, *overrides, release="17.1", spec=SITE):
    files = folder_of(folder, spec, release=release, overrides=overrides)
    return {
        name: yaml.safe_load(text) if name.endswith(".yaml") else text
        for name, text in files.items()
    }


def named(entries):
    return {entry["name"]: entry for entry in entries}


def items_of(heat_layout):
    config = heat_layout["resources"]["OsNetConfigImpl"]["properties"]["config"]
    return config["str_replace"]["params"]["$network_config"]["network_config"]


def test_version_2_has_pools_without_fixed_addresses_and_routes_between_leaves(tmp_path):
    hosts = "roles.Compute.hosts=[{name: c0, addresses: {InternalApi: 172.16.12.10}}]"
    files = loaded(tmp_path, LEAF, "roles.Compute.leaf=leaf1", hosts)
    assert named(files["network_data.yaml"])["InternalApi"] == {
        "name": "InternalApi",
        "name_lower": "internal_api",
        "vip": True,
        "mtu": 9000,
        "subnets": {
            "internal_api_subnet": {
                "vlan": 20,
                "ip_subnet": "172.16.2.0/24",
                "gateway_ip": "172.16.2.1",
                "allocation_pools": [{"start": "172.16.2.4", "end": "172.16.2.250"}],
                "routes": [{"destination": "172.16.12.0/24", "nexthop": "172.16.2.1"}],
            },
            "internal_api_leaf1": {
                "vlan": 21,
                "ip_subnet": "172.16.12.0/24",
                "gateway_ip": "172.16.12.1",
                "allocation_pools": [
                    {"start": "172.16.12.4", "end": "172.16.12.9"},
                    {"start": "172.16.12.11", "end": "172.16.12.250"},
                ],
                "routes": [{"destination": "172.16.2.0/24", "nexthop": "172.16.12.1"}],
            },
        },
    }
    roles = named(files["roles_data.yaml"])
    assert roles["Compute"]["networks"] == {"InternalApi": {"subnet": "internal_api_leaf1"}}
    assert [role["default_route_networks"] for role in roles.values()] == [
        ["External"],
        ["ControlPlane"],
    ]
    assert files["vip_data.yaml"] == [
        {"network": "ctlplane"},
        {"network": "external", "subnet": "external_subnet", "ip_address": "198.51.100.5"},
        {"network": "internal_api", "subnet": "internal_api_subnet"},
    ]


def test_version_1_puts_the_first_subnet_in_the_network_and_vips_in_parameters(tmp_path):
    files = loaded(tmp_path, LEAF, "roles.Controller.leaf=leaf1", release="16.2")
    network = named(files["network_data.yaml"])["InternalApi"]
    assert (network["ip_subnet"], list(network["subnets"])) == (
        "172.16.2.0/24",
        ["internal_api_leaf1"],
    )
    parameters = files["env.yaml"]["parameter_defaults"]
    assert parameters["PublicVirtualFixedIPs"] == [{"ip_address": "198.51.100.5"}]
    assert parameters["VipSubnetMap"] == dict.fromkeys(
        ["InternalApi", "redis", "ovn_dbs"], "internal_api_leaf1"
    )
    assert f"-e {TREE}/environments/network-isolation.yaml" in files["deploy.sh"]
    assert not {"vip_data.yaml", "baremetal_deployment.yaml"} & files.keys()


@pytest.mark.parametrize("release", ["13", "rocky", "stein", "victoria", "zed"])
def test_what_is_composed_passes_a_strict_check(tmp_path, monkeypatch, release):
    composition = composed(tmp_path, SITE, release=release)
    composition.write(str(tmp_path / "out"))
    monkeypatch.chdir(tmp_path / "out")
    result = invoke("check", "--strict", "--release", release, "--script", "deploy.sh")
    assert (composition.findings, result.exit_code) == ([], 0), result.stdout


@pytest.mark.parametrize("release", ["16.2", "17.1"])
@pytest.mark.parametrize(
    "spec", [ROUTED, ROOT / "tests/sites/flat.yaml", ROOT / "tests/sites/ipv6.yaml"]
)
def test_the_sites_of_the_deploy_gate_pass_a_strict_check(tmp_path, monkeypatch, spec, release):
    ceph = ["environments=[$templates/environments/ceph-ansible/ceph-ansible.yaml]"]
    overrides = ceph if (spec, release) == (ROUTED, "16.2") else []
    composer.compose(spec, release=release, overrides=overrides).write(str(tmp_path))
    monkeypatch.chdir(tmp_path)
    result = invoke("check", "--strict", "--release", release, "--script", "deploy.sh")
    assert result.exit_code == 0, result.stdout


def test_stated_pools_and_routes_replace_those_that_follow(tmp_path):
    files = loaded(
        tmp_path,
        LEAF,
        "networks.InternalApi.pools=[{start: 172.16.2.1, end: 172.16.2.20}]",
        "networks.InternalApi.routes=[{destination: 172.16.0.0/16}, {destination: 10.0.0.0/8, "
        "nexthop: 172.16.2.9}]",
    )
    subnet = named(files["network_data.yaml"])["InternalApi"]["subnets"]["internal_api_subnet"]
    assert [tuple(pool.values()) for pool in subnet["allocation_pools"]] == [
        ("172.16.2.2", "172.16.2.8"),
        ("172.16.2.10", "172.16.2.20"),
    ]
    assert [route["nexthop"] for route in subnet["routes"]] == ["172.16.2.1", "172.16.2.9"]


def test_a_renamed_stock_network_keeps_its_services(tmp_path):
    files = loaded(tmp_path, "networks.InternalApi.name_lower=api")
    assert (
        named(files["network_data.yaml"])["InternalApi"]["service_net_map_replace"]
        == "internal_api"
    )
    assert "{{ api_ip }}/{{ api_cidr }}" in files["nics/compute.j2"]


@pytest.mark.parametrize(
    ("release", "switched"), [("queens", True), ("train", True), ("wallaby", False)]
)
def test_ipv6_sets_the_switches_that_the_release_still_reads(tmp_path, release, switched):
    network = "networks.InternalApi={cidr: 'fd00:20::/64', gateway: 'fd00:20::1'}"
    files = loaded(tmp_path, network, release=release)
    assert ("MysqlIPv6" in files["env.yaml"]["parameter_defaults"]) == switched
    assert named(files["network_data.yaml"])["InternalApi"]["ipv6"] is True
    port = files["env.yaml"]["resource_registry"].get(
        "OS::TripleO::Compute::Ports::InternalApiPort"
    )
    assert port == (f"{TREE}/network/ports/internal_api_v6.yaml" if release == "queens" else None)


def test_a_role_without_nics_gets_a_default_that_says_so(tmp_path):
    files = loaded(tmp_path, "networks.Storage.cidr=172.16.1.0/24", release="16.2")
    bridge, storage = items_of(files["nics/controller.yaml"])
    assert (bridge["name"], storage["name"]) == ("br-ex", "nic2")
    assert [(member["type"], member["mtu"]) for member in bridge["members"]] == [
        ("interface", 9000),
        ("vlan", 1500),
        ("vlan", 9000),
    ]
    remark = "# A default, since the spec gives Compute no nics: VLANs on the first NIC.\n"
    texts = folder_of(tmp_path, SITE, release="16.2")
    assert remark in texts["env.yaml"]
    assert remark in texts["nics/compute.yaml"]


def test_queens_layouts_carry_what_its_heat_does_not_pass(tmp_path):
    declared = loaded(tmp_path, release="queens")["nics/controller.yaml"]["parameters"]
    names = ("ControlPlaneSubnetCidr", "EC2MetadataIp", "ExternalInterfaceDefaultRoute")
    assert [declared[name]["default"] for name in names] == ["24", "192.0.2.1", "198.51.100.1"]


@pytest.mark.parametrize(
    ("nic", "expected"),
    [
        (
            "bond: [nic2, nic3]",
            {"type": "linux_bond", "bonding_options": "mode=active-backup miimon=100"},
        ),
        (
            "bond: [nic2, nic3], mode: 802.3ad, options: miimon=50, name: api",
            {"name": "api", "bonding_options": "mode=802.3ad miimon=50"},
        ),
        ("sriov: nic2, vfs: 4", {"type": "sriov_pf", "numvfs": 4, "mtu": 9000}),
        (
            "interface: nic2, untagged: InternalApi",
            {"addresses": [{"ip_netmask": {"get_param": "InternalApiIpSubnet"}}]},
        ),
    ],
)
def test_kinds_of_nic(tmp_path, nic, expected):
    nics = f"[{{interface: nic1, networks: [ctlplane]}}, {{{nic}, networks: [InternalApi]}}]"
    layout = loaded(tmp_path, f"roles.Compute.nics={nics}", release="16.2")["nics/compute.yaml"]
    assert expected.items() <= items_of(layout)[1].items()


@pytest.mark.parametrize(
    ("more", "mappings"),
    [
        ("bridge: br-ex", None),
        ("bridge: br-x, physnet: tenant", ["tenant:br-x"]),
        ("bridge: br-x", []),
    ],
)
def test_bridge_mappings_follow_from_the_bridges(tmp_path, more, mappings):
    nics = f"roles.Compute.nics=[{{interface: nic1, networks: [ctlplane, InternalApi], {more}}}]"
    parameters = loaded(tmp_path, nics)["env.yaml"]["parameter_defaults"]
    assert parameters.get("ComputeParameters", {}).get("NeutronBridgeMappings") == mappings


@pytest.mark.parametrize(
    ("release", "key", "layout"),
    [
        (
            "train",
            "OS::TripleO::Compute::Net::SoftwareConfig",
            f"{TREE}/network/config/single-nic-vlans/compute.yaml",
        ),
        (
            "victoria",
            "ComputeNetworkConfigTemplate",
            "templates/single_nic_vlans/single_nic_vlans.j2",
        ),
    ],
)
def test_networks_isolated_by_an_environment_get_a_layout_and_narrower_pools(
    tmp_path, release, key, layout
):
    spec = """
        extends: k8s
        environments: [$templates/environments/network-isolation.yaml]
        roles: {Controller: {hosts: [{name: m0, address: 172.16.2.11}]}}
        kubernetes: {network: internal_api, loadbalancer_apiserver: {address: 172.16.2.5}}
    """
    env = environment(tmp_path, spec, release=release)
    assert {**env["resource_registry"], **env["parameter_defaults"]}[key] == layout
    assert env["parameter_defaults"]["ControllerIPs"] == {"internal_api": ["172.16.2.11"]}
    assert [
        tuple(pool.values()) for pool in env["parameter_defaults"]["InternalApiAllocationPools"]
    ] == [
        ("172.16.2.4", "172.16.2.4"),
        ("172.16.2.6", "172.16.2.10"),
        ("172.16.2.12", "172.16.2.250"),
    ]


def test_the_users_own_network_data_gets_ports_and_vips(tmp_path):
    networks = write(tmp_path, "n.yaml", folder_of(tmp_path, SITE)["network_data.yaml"])
    composition = composed(tmp_path, "extends: overcloud-minimal", networks_file=networks)
    controller, _ = yaml.safe_load(composition.emit("baremetal"))
    assert [port["network"] for port in controller["defaults"]["networks"]] == [
        "ctlplane",
        "external",
        "internal_api",
    ]
    assert [vip["network"] for vip in yaml.safe_load(composition.emit("vips"))] == [
        "ctlplane",
        "external",
        "internal_api",
    ]
    balancer = (
        "{extends: k8s, kubernetes: {loadbalancer_apiserver: {address: 172.16.2.9, port: 8443}}}"
    )
    assert refusals(tmp_path, balancer, networks_file=networks) == [
        "spec.yaml:1:63 host-address: 172.16.2.9 lies in the pool of InternalApi, 172.16.2.4 to "
        "172.16.2.250, so a node may get it. Choose an address outside the pool, or narrow the "
        "pool."
    ]


def test_a_role_cannot_choose_among_networks_from_files(tmp_path):
    spec = """
        extends: k8s
        environments: [$templates/environments/network-isolation.yaml]
        roles: {Compute: {networks: []}}
    """
    assert refusals(tmp_path, spec, release="train") == [
        "spec.yaml:3:19 spec-unused: The networks come from files, so the roles data decides a "
        "role's networks. Set it in a roles file, or state the networks in the spec."
    ]


def test_emitted_data_files_may_be_given_back(tmp_path):
    files = folder_of(tmp_path, SITE)
    roles, networks = (
        write(tmp_path, name, files[name]) for name in ("roles_data.yaml", "network_data.yaml")
    )
    text = composed(tmp_path, SITE, roles_file=roles, networks_file=networks).emit()
    assert f"#     -r {roles} \\\n#     -n {networks} \\\n" in text
    assert refusals(tmp_path, SITE.replace("20,", "22,"), networks_file=networks) == [
        f"spec.yaml:2:1 spec-conflict: The spec states the networks, and {networks} states others. "
        "Leave -n out, or remove all but ctlplane from the spec's networks."
    ]


def compute_nics(*entries):
    return f"roles: {{Compute: {{nics: [{', '.join(entries)}]}}}}"


ALL = "networks: [ctlplane, InternalApi]"


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (
            "  Tenant: {cidr: 172.16.0.1/24}",
            '6:18 spec-network: "172.16.0.1/24" is not a range of addresses. Write the range\'s '
            "first address: 172.16.0.0/24.",
        ),
        (
            "  Tenant: {cidr: 172.16.0.0/24, gateway: 172.16.0.255}",
            "6:42 spec-network: 172.16.0.255 is not among the hosts of 172.16.0.0/24. Correct "
            "the address or the range.",
        ),
        ("  Tenant: {vlan: 50, cidr: 172.16.2.0/25}", "6:28 overlapping-ranges"),
        (
            "  Tenant: {vlan: 5000, cidr: 172.16.0.0/24}",
            "6:18 spec-schema: networks.Tenant.vlan must be at most 4094. Correct it.",
        ),
        (
            "  Tenant: {cidr: 10.0.0.0/24, gateway: 10.0.0.1, leaves: {a: {cidr: 10.0.1.0/24}}}",
            "6:59 spec-network: 10.0.1.0/24 has no gateway, so it cannot reach the other leaves "
            "of Tenant. Add gateway.",
        ),
        (
            "  Tenant: {cidr: 10.0.0.0/24, leaves: {a: {cidr: 'fd00::/64'}}}",
            "6:50 spec-network: Tenant is IPv4, but its leaf a is not. Use one IP version on a "
            "network.",
        ),
        (
            "  Tenant: {cidr: 10.0.0.0/24, name_lower: external}",
            "6:43 spec-network: External and Tenant would both be called external. Give one "
            "another name_lower.",
        ),
        ("  Tenant:", "6:3 spec-schema: networks.Tenant lacks the key cidr. Add it."),
        (
            "  Tenant: {cidr: 192.0.0.0/16}",
            "6:18 spec-network: 192.0.0.0/16 overlaps 192.0.2.0/24 of the control plane.",
        ),
        (
            "  Tenant: {vlan: 20, cidr: 10.0.0.0/24}",
            "6:18 spec-network: Tenant has the VLAN of InternalApi, 20, and a role is on both.",
        ),
        ("roles: {Compute: {nic_config: a.j2}}", "6:31 missing-file: a.j2 does not exist."),
        (
            "roles: {Compute: {networks: [InternalAPI]}}",
            "6:30 spec-network: The spec has no network InternalAPI. Did you mean InternalApi?",
        ),
        (
            "roles: {Compute: {leaf: leaf1}}",
            "6:25 spec-network: Compute lies in leaf1, but none of its networks has leaves. Add "
            "the leaf to its networks, under leaves.",
        ),
        (
            "roles: {Compute: {default_route: [External]}}",
            "6:34 spec-network: Compute cannot have its default route there: it is not on "
            "External. Name one of its networks that has a gateway.",
        ),
        (
            "parameters: {InternalApiNetCidr: 10.0.0.0/24}",
            "6:14 spec-conflict: networks states InternalApi, so InternalApiNetCidr would "
            "contradict it or be lost. Remove it here, and set it under networks.InternalApi.",
        ),
        (
            compute_nics("{interface: nic1, networks: [ctlplane]}"),
            "6:19 spec-nics: Compute is on InternalApi, which none of its NICs carries. Add each "
            "to an entry's networks, or leave it out of the role's networks.",
        ),
        (
            compute_nics(f"{{interface: nic1, {ALL}}}", "{bond: [nic1, nic2]}"),
            "6:88 spec-nics: Compute uses the device nic1 twice. Keep one.",
        ),
        (
            compute_nics(f"{{interface: nic1, {ALL}, untagged: InternalApi}}"),
            "6:54 spec-nics: ctlplane and InternalApi would both be untagged on one link. Give "
            "one a vlan, or a NIC of its own.",
        ),
        (
            compute_nics(f"{{bond: [nic1, nic2], mode: balance-slb, {ALL}}}"),
            "6:26 spec-nics: An OVS bond works only inside a bridge. Add bridge, or use a mode "
            "of Linux bonds.",
        ),
        (
            compute_nics(f"{{interface: nic1, mtu: 1500, {ALL}}}"),
            "6:49 spec-nics: InternalApi has an MTU of 9000, more than this. Raise or remove it.",
        ),
        (
            compute_nics(f"{{interface: nic1, vfs: 2, {ALL}}}"),
            "6:44 spec-nics: vfs does not go with interface. Remove it: interface takes "
            "networks, untagged, mtu, bridge and physnet.",
        ),
        (
            compute_nics(f"{{interface: '{{{{ x }}}}', {ALL}}}"),
            "6:38 spec-schema: roles.Compute.nics[0].interface must be a device's name, or an "
            'alias such as nic1. Write it like "nic1".',
        ),
    ],
)
def test_one_mistake_gives_one_error(tmp_path, more, expected):
    (error,) = refusals(tmp_path, SITE + more)
    assert error.startswith(f"spec.yaml:{expected}")


def test_a_dpdk_bond_has_its_network_as_the_tag_of_a_user_bridge():
    files = composer.compose(ROOT / "tests/sites/flat.yaml").files()
    (layout,) = (file.content.decode() for name, file in files.items() if "dpdk" in name)
    assert (
        "  - type: ovs_user_bridge\n    name: br-dpdk0\n    mtu: 1500\n    ovs_extra:\n"
        "      - set port br-dpdk0 tag={{ tenant_vlan_id }}\n"
    ) in layout
    assert "      - type: ovs_dpdk_bond\n        name: dpdkbond0\n" in layout


def test_queens_has_no_leaves(tmp_path):
    assert refusals(tmp_path, SITE, release="13", overrides=[LEAF]) == [
        "--set:1:1 spec-unused: Red Hat OpenStack 13 gives a network one subnet, so it has no "
        "leaves. Make each leaf a network of its own, or compose for Stein or later."
    ]


def test_queens_layouts_need_the_control_plane(tmp_path):
    assert refusals(tmp_path, SITE, release="queens", overrides=["networks.ctlplane=null"]) == [
        "spec.yaml:2:1 unknown-control-plane: The spec does not give the control plane's range and "
        "gateway, which the layout of Controller and Compute needs. Add networks.ctlplane, with "
        "cidr and gateway."
    ]


def test_the_summary_shows_networks_and_wiring(tmp_path):
    nics = (
        "[{interface: nic1, networks: [ctlplane]}, {bond: [nic2, nic3], networks: [InternalApi]}]"
    )
    overrides = [LEAF, "roles.Compute.leaf=leaf1", f"roles.Compute.nics={nics}"]
    summary = composed(tmp_path, SITE, overrides=overrides).emit("summary")
    assert summary[summary.index("Networks") :] == textwrap.dedent("""\
        Networks       range            VLAN  gateway       MTU   VIP
          ctlplane     192.0.2.0/24     -     192.0.2.1     -     from the pool
          External     198.51.100.0/24  10    198.51.100.1  -     198.51.100.5
          InternalApi  172.16.2.0/24    20    172.16.2.1    9000  from the pool
            leaf1      172.16.12.0/24   21    172.16.12.1   9000  -

        Wiring
          Controller  nic1 in br-ex      ctlplane, External (10, default route), InternalApi (20)
          Compute     nic1               ctlplane (default route)
                      bond0 (nic2+nic3)  InternalApi (21)
    """)


def test_more_leaves_than_neutron_takes_routes_are_joined(tmp_path):
    composition = composed(tmp_path, spec_text(hosts=30, roles=4, leaves=31))
    subnets = yaml.safe_load(composition.emit("network-data"))[0]["subnets"]
    assert [route["destination"] for route in subnets["internal_api_subnet"]["routes"]] == [
        f"10.11.{start}.0/{prefix}"
        for start, prefix in ((1, 24), (2, 23), (4, 22), (8, 21), (16, 20))
    ]


def test_ipv6_addresses_on_one_line_are_quoted_for_old_yaml_readers():
    text = composer.compose(ROOT / "tests/sites/ipv6.yaml", release="16.2").emit("network-data")
    assert "- {destination: 'fd00:21::/64', nexthop: 'fd00:20::1'}\n" in text


@pytest.mark.parametrize(
    ("release", "told"),
    [
        (
            "queens",
            {"InternalApiNetworkVlanID": 20, "InternalApiInterfaceDefaultRoute": "172.16.2.1"},
        ),
        ("train", {"InternalApiInterfaceDefaultRoute": "172.16.2.1"}),
    ],
)
def test_a_layout_of_the_users_is_told_what_heat_does_not_pass(tmp_path, release, told):
    layout = loaded(tmp_path, release=release)["nics/compute.yaml"]
    layout["parameters"]["InternalApiInterfaceDefaultRoute"] = {
        "type": "string",
        "default": "10.0.0.1",
    }
    del layout["parameters"]["InternalApiMtu"]["default"]
    mine = write(tmp_path, "mine.yaml", yaml.safe_dump(layout))
    files = loaded(tmp_path, f"roles.Compute.nic_config={mine}", release=release)
    parameters = files["env.yaml"]["parameter_defaults"]
    assert parameters.pop("InternalApiMtu", None) == (9000 if release == "queens" else None)
    assert {key: parameters[key] for key in parameters if key.startswith("InternalApi")} == told


def test_a_network_from_files_has_the_range_that_the_specs_parameters_give(tmp_path):
    spec = """
        extends: overcloud-minimal
        environments: [$templates/environments/network-isolation.yaml]
        networks: {ctlplane: {vip: 192.168.24.40}}
        roles: {Controller: {hosts: [{name: c0, addresses: {External: 192.168.122.201}}]}}
        parameters:
          ExternalNetCidr: 192.168.122.0/24
          ExternalInterfaceDefaultRoute: 192.168.122.1
          ExternalAllocationPools: [{start: 192.168.122.10, end: 192.168.122.50}]
    """
    parameters = environment(tmp_path, spec, release="train")["parameter_defaults"]
    assert parameters["ControllerIPs"] == {"external": ["192.168.122.201"]}
    assert parameters["ControlFixedIPs"] == [{"ip_address": "192.168.24.40"}]


def test_each_node_of_a_routed_control_plane_names_its_subnet():
    roles = named(yaml.safe_load(composer.compose(ROUTED).emit("baremetal")))
    assert roles["ComputeLeaf2"]["instances"][1] == {
        "hostname": "overcloud-computeleaf2-1",
        "networks": [{"network": "ctlplane", "vif": True, "subnet": "leaf2"}],
    }


def test_a_role_is_on_the_subnets_that_its_own_roles_file_names(tmp_path):
    networks = write(
        tmp_path,
        "networks.yaml",
        """
        - name: Storage
          name_lower: storage
          subnets:
            storage_subnet: {ip_subnet: 172.16.1.0/24}
            annex: {ip_subnet: 172.16.11.0/24, gateway_ip: 172.16.11.1}
        """,
    )
    roles = write(
        tmp_path,
        "roles.yaml",
        """
        - {name: Core, tags: [primary, controller], networks: [Storage], ServicesDefault: []}
        - name: Edge
          networks: {Storage: {subnet: annex}}
          default_route_networks: [Storage]
          ServicesDefault: []
        """,
    )
    spec = "roles: {Core: {services: [Sshd]}, Edge: {services: [Sshd]}}"
    files = {"roles_file": roles, "networks_file": networks}
    site = composed(tmp_path, spec, release="17.1", **files).cluster.spec.site
    assert [(role.subnets["Storage"], role.default_route) for role in site.roles] == [
        ("storage_subnet", ("ctlplane",)),
        ("annex", ("Storage",)),
    ]


def test_a_whole_mtu_of_a_control_plane_with_no_range_is_written_as_an_integer(tmp_path):
    spec = SITE.replace("{cidr: 192.0.2.0/24, gateway: 192.0.2.1}", "{mtu: 9100.0}")
    layout = loaded(tmp_path, spec=spec)["nics/controller.j2"]
    assert "9100" in layout
    assert "9100.0" not in layout

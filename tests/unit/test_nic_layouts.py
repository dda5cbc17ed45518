"""NIC layouts: what each node gets, and the rules on it."""

import textwrap

import pytest

import composer
from composer.base.unknown import with_placeholders
from composer.overcloud.overcloud import Overcloud
from tests.unit.deployments import Named, brief, check, load, said, stock, write
from tests.unit.reported_cases import ROOT, write_twin

NETWORKS = """
- name: InternalApi
  name_lower: internal_api
  vip: true
  subnets:
    internal_api_subnet: {ip_subnet: 172.16.2.0/24, gateway_ip: 172.16.2.1, vlan: 20}
    leaf1: {ip_subnet: 172.16.12.0/24, gateway_ip: 172.16.12.1, vlan: 21}
"""
CONTROL_PLANE = """\
network_config:
- type: interface
  name: nic1
  addresses: [{ip_netmask: '{{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}'}]
  routes: {{ ctlplane_host_routes }}
"""
API = """\
- type: vlan
  device: nic1
  vlan_id: {{ internal_api_vlan_id }}
  addresses: [{ip_netmask: '{{ internal_api_ip }}/{{ internal_api_cidr }}'}]
  routes: {{ internal_api_host_routes }}
"""
SOUND = CONTROL_PLANE + API


def site(folder, layout, *settings):
    write(folder, "compute.j2", layout)
    lines = [f"ComputeNetworkConfigTemplate: {folder}/compute.j2", *settings]
    return "parameter_defaults:\n" + "".join(f"  {line}\n" for line in lines)


def found(folder, layout, *settings, **options):
    options = {"release": "wallaby", "networks": NETWORKS, **options}
    findings = check(folder, site(folder, layout, *settings), **options)
    return [(f.rule, f.severity, f.position.line, f.message) for f in findings]


def test_a_node_gets_its_networks_values_and_placeholders_for_the_rest(tmp_path):
    deployment = load(tmp_path, site(tmp_path, SOUND), release="wallaby", networks=NETWORKS)
    overcloud = Overcloud(deployment)
    (node,) = (node for node in overcloud.nodes if node.role.name == "Compute")
    control, api = with_placeholders(overcloud.nic_layouts.applied(node).shown)
    assert control["routes"] == [{"default": True, "next_hop": "<gateway of ctlplane>"}]
    assert api == {
        "type": "vlan",
        "device": "nic1",
        "vlan_id": 20,
        "addresses": [{"ip_netmask": "<address of overcloud-novacompute-0 on internal_api>/24"}],
        "routes": [{"destination": "172.16.12.0/24", "nexthop": "172.16.2.1"}],
    }


@pytest.mark.parametrize(
    "layout",
    [
        SOUND,
        SOUND.replace("\n", "\r\n"),
        "\ufeff---\n" + SOUND,
        SOUND + "  mtu: '1500'\n  use_dhcp: 'False'\n  dns_servers:\n",
        SOUND + "  mtu: {{ [ctlplane_mtu, internal_api_mtu] | max }}\n",
        "{% set seen = [] %}{{ seen.append(no.such.thing | default(1)) }}\n" + SOUND,
        SOUND + "- {type: sriov_pf, name: nic3, numvfs: 2}\n"
        "- {type: sriov_vf, device: nic3, vfid: 1}\n",
    ],
)
def test_sound_layouts(tmp_path, layout):
    assert found(tmp_path, layout) == []


def bridge(members, kind="ovs_bridge"):
    return f"- {{type: {kind}, name: br-ex, members: [{members}]}}"


def bond(options, kind="linux_bond", more=""):
    members = f"[{{type: interface, name: nic2{more}}}, {{type: interface, name: nic3{more}}}]"
    return f"{{type: {kind}, name: bond0, {options}, members: {members}}}"


FAULTS = {
    "broken-nic-layout": {
        "- {{ storage_ip }}": "On Compute, storage_ip is undefined at deploy time.",
        "- {{ lookup('vars', 'tenant_mtu') }}": (
            "On Compute, tenant_mtu is undefined at deploy time."
        ),
        "- {{ 1 | defualt(2) }}": "The layout cannot be rendered: No filter named 'defualt'.",
        "{% for n in range(99999) %}{% for m in range(99999) %}{% endfor %}{% endfor %}": (
            "The layout cannot be rendered: it loops too often, or makes too much text."
        ),
    },
    "nic-schema": {
        "- {type: vlann, vlan_id: 5}": "os-net-config has no device type vlann.",
        "- {type: interface}": "This interface has no name.",
        "- {type: interface, name: nic2, mtu: big}": "mtu must be a whole number.",
        "- {type: interface, name: nic2, use_dchp: no}": (
            "An interface has no key use_dchp, so os-net-config ignores it."
        ),
        "- {type: interface, name: nic2, mtu: {get_param: Mtu}}": (
            "get_param is not evaluated here, and reaches os-net-config as it is written."
        ),
        "- {type: interface, name: nic2, addresses: [{ip_netmask: 10.0.0.5}]}": (
            "This address has no prefix length."
        ),
        "- {type: interface, name: nic2, addresses: {ip_netmask: 10.0.0.5/24}}": (
            "addresses must be a list, but is a map."
        ),
        "- {type: interface, name: nic2, routes: [{ip_netmask: 10.0.0.0/8}]}": (
            "On Compute this route has no next hop."
        ),
    },
    "nic-wiring": {
        bridge("{type: interface, name: nic1}"): (
            "nic1 is also set up on line 3, and only one of the two takes effect."
        ),
        "- " + bond("bonding_options: mode=1", more=", primary: true"): (
            "bond0 has more than one primary member: nic2 and nic3."
        ),
        "- " + bond("mtu: 1500", "ovs_bond"): (
            "The ovs_bond bond0 works only inside ovs_bridge or ovs_user_bridge."
        ),
        "- {type: ovs_bridge, name: br-storage-management}": (
            "br-storage-management is longer than the 15 characters that Linux allows."
        ),
        "- {type: vlan, device: nic1, vlan_id: 5000}": "5000 is no VLAN ID.",
        "- {type: vlan, vlan_id: 50}": "vlan50 is on no device.",
        "- {type: vlan, device: bond1, vlan_id: 50}": (
            "vlan50 is on bond1, which the layout does not make."
        ),
        "- {type: interface, name: nic99}": "No NIC is numbered 99.",
        "- {type: sriov_vf, device: nic4, vfid: 0}": "No sriov_pf makes virtual functions on nic4.",
        "- {type: route_table, name: custom, table_id: 254}": (
            "The route table custom has a name or number that Linux reserves."
        ),
    },
    "bond-options": {
        "- " + bond("bonding_options: bond_mode=active-backup"): (
            "The Linux bond bond0 has no option bond_mode, which is for Open vSwitch bonds."
        ),
        "- " + bond("bonding_options: mode=lacp"): "The Linux bond bond0 has no mode lacp.",
        "- " + bond("ovs_options: mode=4"): "The linux_bond bond0 ignores ovs_options.",
        bridge(bond("ovs_options: bond_mode=balance-tcp", "ovs_bond")): (
            "The Open vSwitch bond bond0 drops all traffic: balance-tcp needs LACP."
        ),
    },
    "nic-mtu": {
        "- {type: ovs_bridge, name: br-ex, mtu: 9000, members: [{type: interface, name: nic2, "
        "mtu: 1500}]}": "nic2 has an MTU of 1500, but carries br-ex with 9000.",
    },
    "default-route": {
        "- {type: interface, name: nic2, routes: [{default: true, next_hop: 10.0.0.1}]}": (
            "Compute gets two default routes, on nic1 and nic2."
        ),
    },
    "network-not-on-nic": {
        "- {type: interface, name: nic2, addresses: [{ip_netmask: '{{ internal_api_ip }}/24'}]}": (
            "The InternalApi address of Compute is on both vlan20 and nic2."
        ),
    },
}


@pytest.mark.parametrize(
    ("rule", "line", "message"),
    [(rule, line, message) for rule, lines in FAULTS.items() for line, message in lines.items()],
)
def test_a_fault_is_one_error_at_its_line(tmp_path, rule, line, message):
    assert found(tmp_path, f"{SOUND}{line}\n") == [(rule, "error", 11, message)]


def test_a_fault_in_a_loop_lies_at_its_line_of_the_template(tmp_path):
    loop = "{# note #}\n{% for n in [2, 3, 4] %}\n- type: nic\n  name: a{{ n }}\n{% endfor %}\n"
    assert [finding[:3] for finding in found(tmp_path, SOUND + loop)] == [
        ("nic-schema", "error", 13)
    ]


def test_what_only_ansible_knows_is_said_and_not_passed(tmp_path):
    assert found(tmp_path, SOUND + "- {{ ansible_facts.interfaces }}\n") == [
        (
            "broken-nic-layout",
            "warning",
            11,
            "The layout uses ansible_facts, which only Ansible can work out.",
        )
    ]


def test_a_layout_that_asks_for_its_host_is_checked_on_each(tmp_path):
    odd = "{% if inventory_hostname.endswith('2') %}\n- {type: vlan, vlan_id: 9}\n{% endif %}\n"
    assert found(tmp_path, SOUND + odd) == []
    assert found(tmp_path, SOUND + odd, "ComputeCount: 3") == [
        ("nic-wiring", "error", 12, "vlan9 is on no device.")
    ]


def test_a_network_needs_a_device_and_a_node_a_default_route(tmp_path):
    assert found(tmp_path, CONTROL_PLANE.replace("  routes: {{ ctlplane_host_routes }}\n", "")) == [
        ("default-route", "warning", 1, "Compute gets no default route."),
        (
            "network-not-on-nic",
            "error",
            1,
            "Compute is on InternalApi, but no device here has its address there.",
        ),
    ]


LEAVES = """
- {name: Controller, CountDefault: 1, ServicesDefault: [], networks: [InternalApi]}
- {name: Compute, CountDefault: 1, ServicesDefault: [], networks: {InternalApi: {subnet: leaf1}}}
"""


def test_a_leaf_needs_routes_to_the_others(tmp_path):
    controller = "ControllerNetworkConfigTemplate: templates/bonds_vlans/bonds_vlans.j2"
    assert found(tmp_path, SOUND, controller, roles=LEAVES) == []
    unrouted = SOUND.replace("  routes: {{ internal_api_host_routes }}\n", "")
    assert found(tmp_path, unrouted, controller, roles=LEAVES) == [
        ("unreachable-route", "warning", 9, "vlan21 on Compute has no route to InternalApi.")
    ]


def test_roles_must_agree_on_a_subnets_vlan(tmp_path):
    write(tmp_path, "controller.j2", SOUND + bridge("{type: interface, name: nic2}"))
    controller = f"ControllerNetworkConfigTemplate: {tmp_path}/controller.j2"
    layout = SOUND.replace("{{ internal_api_vlan_id }}", "30")
    assert found(tmp_path, layout, controller, only="nic-network-mismatch") == [
        (
            "nic-network-mismatch",
            "error",
            8,
            "InternalApi is on VLAN 30 on Compute, but on 20 on Controller.",
        )
    ]


def test_distributed_routing_needs_the_external_bridge_on_computes(tmp_path):
    assert found(tmp_path, SOUND, "NeutronEnableDVR: true") == [
        (
            "missing-bridge",
            "warning",
            2,
            "datacentre is mapped to br-ex, which is no OVS bridge in the NIC layout of Compute.",
        )
    ]


def test_provisioning_gives_other_variables_than_the_deploy(tmp_path, monkeypatch):
    write(tmp_path, "compute.j2", CONTROL_PLANE + "  mtu: {{ local_mtu }}\n")
    nodes = "- name: Compute\n  defaults: {network_config: {template: /home/stack/compute.j2}}"
    write(tmp_path, "nodes.yaml", nodes)
    monkeypatch.chdir(tmp_path)
    findings = composer.check(
        ["-b", "nodes.yaml", "--network-config"], release="17.1", path_map={"/home/stack": "."}
    )
    assert [
        str(f.position) + " " + f.message for f in findings if f.rule == "broken-nic-layout"
    ] == ["compute.j2:6:1 On Compute, local_mtu is undefined while the node is provisioned."]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("templates/ci/multinode.j2", []),
        ("/usr/share/ansible/roles/tripleo_network_config/templates/ci/multinode.j2", []),
        ("templates/a_vendors_layout.j2", [("broken-nic-layout", "warning")]),
        ("templates/bonds_vlans/bond_vlans.j2", [("missing-nic-layout", "error")]),
        ("/home/stack/nowhere.j2", [("missing-nic-layout", "error")]),
        ("compute.j2", [("missing-nic-layout", "warning")]),
    ],
)
def test_the_path_of_a_layout(tmp_path, path, expected):
    text = f"parameter_defaults: {{ComputeNetworkConfigTemplate: {path}}}"
    findings = check(tmp_path, text, release="zed", files={"compute.j2": CONTROL_PLANE})
    assert [finding[:2] for finding in brief(findings)] == expected


def test_a_heat_layout_is_evaluated_with_the_sites_values(tmp_path):
    folder = tmp_path / "site"
    write_twin(ROOT / "reports" / "nic-lacks-role-network.yaml", folder)
    data = {
        "roles": Named(f"{folder}/roles_data.yaml"),
        "networks": Named(f"{folder}/network_data.yaml"),
    }
    files = [stock("environments/network-isolation.yaml"), Named(f"{folder}/network.yaml")]
    change = textwrap.dedent("""
        parameter_defaults:
          ComputeCount: 1
          ControlPlaneDefaultRoute: 192.0.2.300
    """)
    findings = check(tmp_path, *files, change, release="queens", only="nic-schema", **data)
    assert set(said(findings)) == {
        "The next hop is not an address. Write it with no prefix length."
    }


def test_faults_behind_an_open_block_and_an_undefined_variable_are_told_in_one_run(tmp_path):
    layout = "{% for n in role_networks %}\n- type: vlann\n  vlan_id: {{ internalapi_vlan_id }}\n"
    findings = found(tmp_path, CONTROL_PLANE + layout)
    assert sorted((line, rule, message.split(":")[0]) for rule, _, line, message in findings) == [
        (7, "nic-schema", "os-net-config has no device type vlann."),
        (8, "broken-nic-layout", "On Compute, internalapi_vlan_id is undefined at deploy time."),
        (8, "broken-nic-layout", "The layout cannot be rendered"),
    ]


def test_an_address_typed_into_a_layout_must_be_its_one_nodes_own(tmp_path):
    layout = SOUND.replace("{{ internal_api_ip }}", "172.16.2.9")
    message = (
        "overcloud-novacompute-0 gets 172.16.2.9, but its services bind to the address of its port."
    )
    assert found(tmp_path, layout) == [("shared-nic-address", "warning", 9, message)]
    assert found(tmp_path, layout, "ComputeIPs: {internal_api: [172.16.2.9]}") == []
    message = "overcloud-novacompute-0 and overcloud-novacompute-1 both get the address 172.16.2.9."
    assert found(tmp_path, layout, "ComputeCount: 3") == [
        ("shared-nic-address", "error", 9, message)
    ]

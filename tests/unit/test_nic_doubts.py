"""Layouts that os-net-config builds, and that do not do what was meant."""

import shutil

import pytest

import composer
from composer.templates.releases import INSTALLED_TREE
from tests.unit.reported_cases import ROOT, change
from tests.unit.test_network_settings import told

ARGUMENTS = (
    "-r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml "
    "--network-config -e site.yaml"
)
HEAT_ARGUMENTS = (
    "-r roles_data.yaml -n network_data.yaml -e site.yaml "
    f"-e {INSTALLED_TREE}/environments/network-isolation.yaml "
    f"-e {INSTALLED_TREE}/environments/ssl/tls-endpoints-public-ip.yaml"
)
COMPUTE = "nics/compute.yaml"
BOND = "members: [{type: interface, name: nic3}, {type: interface, name: nic4}]"


def found(folder, monkeypatch, old="", new="", settings=""):
    """Changes the Compute layout of the Wallaby site. With no `old`, `new` is its line 30."""
    shutil.copytree(ROOT / "sites/wallaby", folder, dirs_exist_ok=True)
    monkeypatch.chdir(folder)
    layout, site = folder / "nics/compute.j2", folder / "site.yaml"
    text = layout.read_text()
    assert old in text
    layout.write_text(text.replace(old, new, 1) if old else text + new.replace("BOND", BOND))
    site.write_text(site.read_text() + settings)
    findings = composer.check(ARGUMENTS.split(), release="wallaby", path_map={"/home/stack": "."})
    return told(each for each in findings if each.severity != "note")


@pytest.mark.parametrize(
    ("old", "new", "settings", "expected"),
    [
        (
            "use_dhcp: false",
            "use_dhcp: true",
            "",
            (
                "4:3 warning nic-wiring: nic1 has both use_dhcp and addresses, and only one of "
                "them "
                "takes effect."
            ),
        ),
        (
            "primary: true",
            "use_dhcp: true",
            "",
            ("14:5 warning nic-wiring: nic2 is a member of br-ex, so DHCP gets no answer on it."),
        ),
        (
            "name: br-ex",
            "name: br-int",
            "",
            ("10:3 warning nic-wiring: Neutron takes br-int for itself, and clears its flows."),
        ),
        (
            "name: nic2",
            "name: interface_name",
            "",
            (
                "13:5 warning nic-wiring: interface_name is filled in only in a Heat layout, and "
                "here"
                " stays as it is."
            ),
        ),
        (
            "name: nic2",
            "name: NIC2",
            "",
            ("13:5 error nic-wiring: No device can be found or made under the name NIC2."),
        ),
        (
            "name: nic2",
            "name: eno1 eno2",
            "",
            ("13:5 error nic-wiring: No device can be found or made under the name eno1 eno2."),
        ),
        (
            "  - type: interface\n    name: nic2\n    primary: true\n",
            "",
            "",
            (
                "10:3 warning nic-wiring: br-ex carries InternalApi, Tenant and Storage, but has "
                "no "
                "NIC, so nothing leaves the node."
            ),
        ),
        (
            "type: ovs_bridge",
            "type: ovs_user_bridge",
            "",
            (
                "9:9 warning nic-device-mismatch: br-ex is a bridge for DPDK, which no service of "
                "Compute turns on."
            ),
        ),
        (
            "",
            "- {type: vlan, vlan_id: 7, device: nic2}",
            "",
            (
                "30:28 warning nic-wiring: vlan7 is on nic2, a port of br-ex, and bypasses that "
                "bridge."
            ),
        ),
        (
            "",
            "- {type: interface, name: nic3, use_dhcp: true}",
            "",
            ("30:33 warning default-route: DHCP on nic3 may replace the default route on nic1."),
        ),
        (
            "",
            "- {type: linux_bond, name: b0, BOND}",
            "",
            ("30:22 warning bond-options: The Linux bond b0 has no mode, so it runs round-robin."),
        ),
        (
            "",
            "- {type: linux_bond, name: b0, bonding_options: mode=1 miimon=on, BOND}",
            "",
            ("30:49 error bond-options: The Linux bond b0 takes a number for miimon, not on."),
        ),
        (
            "{{ ctlplane_host_routes }}",
            "[{default: true, next_hop: 10.21.0.1}]",
            "",
            (
                "8:38 warning unreachable-route: The next hop 10.21.0.1 lies in InternalApi's "
                "10.21.0.0/24, but nic1 is on ctlplane."
            ),
        ),
        (
            "{{ tenant_host_routes }}",
            "[{ip_netmask: 10.9.0.0/24, next_hop: {{ ctlplane_gateway_ip }} }]",
            "",
            (
                "24:14 warning unreachable-route: vlan51 is on Tenant, but this next hop is on "
                "ctlplane."
            ),
        ),
        (
            "{{ tenant_host_routes }}",
            "[{ip_netmask: 10.9.0.1/24, next_hop: 10.51.0.1}]",
            "",
            ("24:15 error nic-schema: The kernel refuses a route to an address within a range."),
        ),
        (
            "{{ tenant_host_routes }}",
            "[{ip_netmask: 10.9.0.0/24, next_hop: 10.51.0.1, table: blue}]",
            "",
            ("24:68 warning unreachable-route: No route_table entry makes the table blue."),
        ),
        (
            "    primary: true\n  - type: vlan\n",
            "    mtu: 9000\n  - type: vlan\n    mtu: 9000\n",
            "",
            (
                "23:7 warning nic-mtu: InternalApi has an MTU of 1500 on Controller, but of 9000 "
                "on "
                "Compute, so large packets are lost."
            ),
        ),
        (
            "",
            "",
            "  NeutronGlobalPhysnetMtu: 9000",
            (
                "8:28 warning nic-mtu: Neutron counts on 9000, but its tunnels run on Tenant with "
                "1500."
            ),
        ),
        (
            "",
            "",
            "  BondInterfaceOvsOptions: bond_mode=balance-slb",
            (
                "8:3 warning unused-nic-setting: Provisioning sets up the NICs, and does not read "
                "BondInterfaceOvsOptions."
            ),
        ),
        (
            "",
            "",
            "  NeutronNetworkType: vlan\n  NeutronNetworkVLANRanges: datacentre:1:25",
            (
                "9:29 warning vlan-overlap: Tenants may be given VLAN 21 of datacentre, where the "
                "nodes have addresses of their own."
            ),
        ),
    ],
)
def test_a_doubt_gives_one_finding(tmp_path, monkeypatch, old, new, settings, expected):
    assert found(tmp_path, monkeypatch, old, new, settings) == [expected]


def test_what_is_plainly_meant_gives_none(tmp_path, monkeypatch):
    devices = (
        "- {type: interface, name: nic5, use_dhcp: true, defroute: false}\n"
        "- {type: ovs_bridge, name: br-local}\n"
        "- {type: linux_bond, name: b0, bonding_options: mode=4 miimon=100, BOND}\n"
    )
    settings = "  NeutronNetworkType: vlan\n  NeutronNetworkVLANRanges: datacentre:1:20"
    assert found(tmp_path, monkeypatch, new=devices, settings=settings) == []


def test_a_layout_without_name_servers_loses_the_setting(tmp_path, monkeypatch):
    line = "  dns_servers: {{ ctlplane_dns_nameservers }}\n"
    assert found(tmp_path, monkeypatch, line, "", "  DnsServers: [192.0.2.53]")[0] == (
        "1:1 warning unused-nic-setting: No device of Compute has dns_servers, so it "
        "gets no DnsServers."
    )


def spoilt(folder, monkeypatch, site, changes):
    shutil.copytree(ROOT / "sites" / site, folder, dirs_exist_ok=True)
    monkeypatch.chdir(folder)
    for name, old, new in changes:
        change(folder, {name: [{"old": old, "new": new}]})
    arguments = ARGUMENTS if site == "wallaby" else HEAT_ARGUMENTS
    (folder / "deploy.sh").write_text(f"openstack overcloud deploy --templates {arguments}")
    findings = composer.check(script="deploy.sh", release=site, path_map={"/home/stack": "."})
    return told(each for each in findings if each.severity != "note")


ROUTES = "  ControlPlaneStaticRoutes: [{ip_netmask: 10.9.0.0/24, next_hop: 192.0.2.2}]"
BROKEN = "error broken-nic-layout:"


@pytest.mark.parametrize(
    ("site", "changes", "expected"),
    [
        (
            "train",
            [(COMPUTE, "$network_config:", "$networkconfig:")],
            f"67:13 {BROKEN} This key is not $network_config, "
            "so run-os-net-config.sh finds no devices.",
        ),
        (
            "train",
            [(COMPUTE, " network_config:", " network-config:")],
            f"68:15 {BROKEN} This key is not network_config, "
            "so run-os-net-config.sh finds no devices.",
        ),
        (
            "train",
            [(COMPUTE, "OS::stack_id", "stack_id")],
            f"109:1 {BROKEN} Without the output OS::stack_id, "
            "the deploy does not find this layout.",
        ),
        (
            "train",
            [
                (COMPUTE, "SoftwareConfig", "StructuredConfig"),
                (COMPUTE, "group: script", "group: os-apply-config"),
                (COMPUTE, "str_replace:", "os_net_config:"),
            ],
            f"61:14 {BROKEN} Since Queens, nothing applies a layout of the group os-apply-config.",
        ),
        (
            "train",
            [("site.yaml", "  ComputeCount: 1", f"  ComputeCount: 0\n{ROUTES}")],
            "102:19 warning unreachable-route: ControlPlane is given a route to 10.9.0.0/24, "
            "but nic1 on Controller does not take it.",
        ),
        (
            "wallaby",
            [("baremetal.yaml", "      default_route_network:\n      - external\n", "")],
            "13:7 warning default-route: The roles data routes Controller through External, "
            "but provisioning goes by this file, and takes ctlplane.",
        ),
        (
            "train",
            [
                ("roles_data.yaml", "- name: Compute\n  CountDefault: 1", "- name: Worker"),
                ("site.yaml", "::Compute::", "::Worker::"),
                ("site.yaml", "  ComputeCount: 1\n", ""),
            ],
            "3:3 warning setting-for-empty-role: Worker has no count, and so no nodes. "
            "The overcloud gets no compute node.",
        ),
    ],
)
def test_what_keeps_a_layout_from_its_node(tmp_path, monkeypatch, site, changes, expected):
    assert spoilt(tmp_path, monkeypatch, site, changes) == [expected]

"""Settings of the networks that Heat passes on unread, each with its one finding."""

import pytest

import composer
from composer.templates.releases import INSTALLED_TREE
from tests.unit import provisioned_site
from tests.unit.deployments import check, stock, write

ISOLATED = "network-isolation.yaml net-single-nic-with-vlans.yaml"
OVS = "services/neutron-ovs.yaml"
PORTS = f"{INSTALLED_TREE}/network/ports"
PLAYBOOKS = "/usr/share/ansible/tripleo-playbooks/cli-overcloud-node"


def told(findings):
    return [
        f"{f.position.line}:{f.position.column} {f.severity} {f.rule}: {f.message}"
        for f in findings
    ]


def found(folder, lines, before="", release="train", **options):
    """The lines start on line 2 of one environment, after the stock ones named in `before`."""
    section = "resource_registry" if lines.startswith("OS::") else "parameter_defaults"
    text = f"{section}:\n  " + lines.replace("PORTS", PORTS).replace("\n", "\n  ")
    earlier = [stock(f"environments/{name}") for name in before.split()]
    return told(check(folder, *earlier, text, release=release, deploys=True, **options))


FLAT = {
    "DnsServers: [ns.example.org]": (
        '2:16 error name-service: "ns.example.org" is not an IP address, and resolv.conf '
        "takes nothing else."
    ),
    "NtpServer: a.example.org b.example.org": (
        '2:14 error name-service: "a.example.org b.example.org" is not one host, so the nodes'
        " cannot set their clocks by it."
    ),
    "CloudDomain: .example.org": (
        '2:16 error name-service: ".example.org" is not a DNS domain, so no name that ends in'
        " it is valid."
    ),
    "NeutronDnsDomain: my_cloud": (
        '2:21 warning name-service: "my_cloud" is not a DNS domain, so no name that ends in '
        "it is valid."
    ),
    "NeutronServicePlugins: qos,router": (
        "2:26 warning neutron-drivers: The plug-in router makes no routers for the ovn driver."
    ),
    "NeutronServicePlugins: qos": (
        "2:26 warning neutron-drivers: NeutronServicePlugins replaces the default whole, and "
        "leaves Neutron without routers."
    ),
    "NeutronPluginExtensions: dns": (
        "2:28 warning neutron-drivers: NeutronPluginExtensions replaces the default whole, so"
        " ports lose port_security and qos."
    ),
    "NeutronMechanismDrivers: sriovnicswitch": (
        "2:28 warning neutron-drivers: The nodes run OVNController, but Neutron loads no "
        "driver that binds its ports."
    ),
    "ControllerParameters: {OVNCMSOptions: enable-chassis-as-gateway}": (
        "2:41 warning neutron-drivers: Neutron passes over the chassis option "
        "enable-chassis-as-gateway."
    ),
    "NeutronNetworkType: flat": (
        "2:23 warning network-type-mismatch: Neutron has no tunnel type or VLAN range to make"
        " a tenant's network from."
    ),
    (
        "NeutronTypeDrivers: geneve,flat\nNeutronNetworkType: geneve\n"
        "NeutronNetworkVLANRanges: datacentre:1:9"
    ): (
        "2:23 warning network-type-mismatch: vlan is not among the NeutronTypeDrivers, so "
        "NeutronNetworkVLANRanges is not read."
    ),
    "NeutronBridgeMappings: physnet1:br-ex": (
        "2:26 warning unknown-physical-network: Neutron can make no network on physnet1."
    ),
    "NeutronBridgeMappings: ''": (
        "2:26 warning unknown-physical-network: No role maps a physical network, so no router"
        " or instance reaches the outside."
    ),
    "NeutronNetworkVLANRanges: datacentre:1:9,datacentre:9:20": (
        '2:29 warning vlan-overlap: "datacentre:9:20" overlaps "datacentre:1:9".'
    ),
    "ComputeCount: 2\nComputeSchedulerHints: {'capabilities:node': c-0}": (
        '3:48 warning scheduler-hints: All 2 nodes of Compute ask for the machine "c-0".'
    ),
    "ComputeSchedulerHints: {'capabilities:node': c-%index}": (
        "2:48 warning scheduler-hints: Heat fills in only %index%, so Nova looks for a "
        "machine with a % in its tag."
    ),
    "ComputeSchedulerHints: {'capabilites:node': c-%index%}": (
        "2:27 warning scheduler-hints: No filter of Nova's reads the hint capabilites:node."
    ),
    (
        "ControllerSchedulerHints: {'capabilities:node': n-%index%}\n"
        "ComputeSchedulerHints: {'capabilities:node': n-%index%}"
    ): (
        "3:48 warning scheduler-hints: Controller and Compute both ask for the machines "
        '"n-%index%".'
    ),
    "ComputeRemovalPolicies: [{resource_list: [compute-0]}]": (
        '2:45 error unknown-removed-node: "compute-0" is no index or UUID, so Heat removes no'
        " node for it."
    ),
    "ComputeHostnameFormat: '%stack%-c%index%'": (
        "2:26 warning unfit-hostname: The host name %stack%-c0 keeps a % sign: Heat fills in "
        "only %stackname% and %index%."
    ),
    "HostnameMap: {overcloud-controller-0: overcloud-novacompute-0}": (
        "2:41 error repeated-hostname: HostnameMap gives overcloud-controller-0 the name of "
        "overcloud-novacompute-0."
    ),
    "NetworkDeploymentActions: [CREATE, update]": (
        '2:38 warning unused-nic-setting: "update" is none of Heat\'s actions, so the NICs are'
        " left as they are."
    ),
    "ControlFixedIPs: [192.0.2.9]": (
        "2:21 error invalid-fixed-address: An entry of ControlFixedIPs is not a port's "
        "address as Neutron takes it."
    ),
    (
        "ControlPlaneDefaultRoute: 192.0.2.1\nControlPlaneSubnetCidr: 25\n"
        "ControlFixedIPs: [{ip_address: 192.0.2.200}]"
    ): (
        "4:34 warning invalid-fixed-address: 192.0.2.200, the ctlplane address of the "
        "ControlPlane virtual IP, lies outside 192.0.2.0/25, where ControlPlaneDefaultRoute "
        "is."
    ),
    "PublicVirtualFixedIPs: [{ip_address: 10.0.0.251}]": (
        "2:40 warning ignored-address: The External virtual IP has no port, so that of "
        "ctlplane stands in for it."
    ),
    "ComputeIPs: {tenant: [172.16.0.251]}": (
        "2:16 warning ignored-address: Compute does not get these tenant addresses: it has no"
        " port there."
    ),
}
WITH_OVS = {
    "NeutronServicePlugins: ovn-router": (
        "2:26 warning neutron-drivers: The plug-in ovn-router makes no routers for the "
        "openvswitch driver."
    ),
    "NeutronEnableDVR: true": (
        "2:21 error neutron-drivers: With tunnels, distributed routing needs L2 population, "
        "or the agent stops."
    ),
    "NeutronEnableL2Pop: true": (
        "2:23 warning neutron-drivers: The agents wait for L2 population to build tunnels, "
        "but Neutron lacks it."
    ),
}
ON_ISOLATED = {
    "ComputeIPs: {tenant: 172.16.0.251}": (
        "2:24 error invalid-fixed-address: The tenant addresses must be a list, but are text."
    ),
    "ComputeIPs: {tenant: [172.16.0.255]}": (
        "2:25 error invalid-fixed-address: No port can have 172.16.0.255, which is an end of "
        "172.16.0.0/24."
    ),
    "ComputeIPs: {ctlplane: [172.16.0.251]}": (
        "2:27 warning invalid-fixed-address: 172.16.0.251, the ctlplane address of Compute "
        "node 0, lies in Tenant's 172.16.0.0/24."
    ),
    "ComputeIPs: {external: [10.0.0.251]}": (
        "2:16 warning ignored-address: Compute does not get these external addresses: it is "
        "not on the network."
    ),
    "ServiceNetMap: {ComputeHostnameResolveNetwork: external}": (
        "2:50 warning role-lacks-network: Compute is not on External, where its names are to "
        "resolve."
    ),
    "StorageRoutes: [{destination: 10.9.0.1/24, nexthop: 172.16.1.1}]": (
        '2:33 error invalid-address: "10.9.0.1/24" is an address within a range, and no route'
        " can lead there."
    ),
    "OS::TripleO::Compute::Ports::TenantPort: PORTS/tenant_from_pool.yaml": (
        "2:3 error too-few-addresses: Compute takes its tenant addresses from ComputeIPs, "
        "which has none for its 1 node."
    ),
    "OS::TripleO::Compute::Ports::TenantPort: PORTS/storage.yaml": (
        "2:44 warning wrong-port-template: This template is for Storage, not for Tenant."
    ),
    "OS::TripleO::Network::Ports::StorageVipPort: PORTS/noop.yaml": (
        "2:3 warning wrong-port-template: Storage gets no virtual IP, so its services are "
        "reached on ctlplane."
    ),
    "OS::TripleO::Network::Storage: OS::Heat::None": (
        "2:3 warning wrong-port-template: Heat does not make Storage, but asks for ports on "
        "it for Controller."
    ),
}
CASES = [
    (before, *case)
    for before, cases in (("", FLAT), (OVS, WITH_OVS), (ISOLATED, ON_ISOLATED))
    for case in cases.items()
]


@pytest.mark.parametrize(("before", "lines", "expected"), CASES, ids=[case[1] for case in CASES])
def test_a_fault_gives_one_finding(tmp_path, before, lines, expected):
    assert found(tmp_path, lines, before) == [expected]


def test_their_sound_forms_give_none(tmp_path):
    lines = """\
DnsServers: 192.0.2.53,2001:db8::53
NtpServer: [ntp.example.org., 192.0.2.123 prefer]
CloudDomain: Example.org
NeutronServicePlugins: neutron.services.ovn_l3.plugin.OVNL3RouterPlugin
NeutronPluginExtensions: port_security
NeutronBridgeMappings: physnet1:br-ex
NeutronFlatNetworks: '*'
NeutronNetworkVLANRanges: physnet1:1:9,physnet1:10:20
ControllerParameters: {OVNCMSOptions: 'enable-chassis-as-gw,availability-zones=a:b'}
ComputeSchedulerHints: {'capabilities:node': the-only-one}
ComputeRemovalPolicies: [{resource_list: [1, 1b4e28ba-2fa1-11d2-883f-0016d3cca427]}]
ComputeIPs: {tenant: [172.16.0.251], ctlplane: [192.0.2.9]}
ControlFixedIPs: [{subnet: ctlplane-subnet}]
NetworkDeploymentActions: CREATE,UPDATE"""
    assert found(tmp_path, lines, ISOLATED) == []


def test_an_external_load_balancer_leaves_heat_no_virtual_ips(tmp_path):
    lines = (
        "OS::TripleO::Network::Ports::StorageVipPort: PORTS/noop.yaml\n"
        "OS::TripleO::Network::Ports::NetVipMap: PORTS/net_vip_map_external.yaml"
    )
    assert found(tmp_path, lines, ISOLATED) == []


def test_queens_reads_addresses_only_through_the_ports_for_lists(tmp_path):
    lines = "ComputeIPs: {tenant: [172.16.0.251]}\nControlPlaneDefaultRoute: 192.0.2.1"
    assert found(tmp_path, f"{lines}\nEC2MetadataIp: 192.0.2.1", ISOLATED, "queens") == [
        "2:16 warning ignored-address: "
        "Compute does not get these tenant addresses: its port template reads none."
    ]


def test_the_domain_is_held_against_the_underclouds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "undercloud.conf", "[DEFAULT]\novercloud_domain_name = example.org")
    write(tmp_path, "site.yaml", "parameter_defaults: {CloudDomain: example.com}")
    arguments = ["-e", "site.yaml"]
    findings = composer.check(arguments, release="train", undercloud_conf="undercloud.conf")
    assert told(findings) == [
        "1:35 warning name-service: "
        'The undercloud names the nodes under example.org, not "example.com".'
    ]


@pytest.mark.parametrize(
    ("name", "added", "expected"),
    [
        (
            "site.yaml",
            ("  PublicVirtualFixedIPs: [{ip_address: 198.51.100.6}]\n"),
            (
                "site.yaml:3:40: warning: The External virtual IP is provisioned, so it does not "
                "get "
                "198.51.100.6. Give it as ip_address in the VIP file. [ignored-address]"
            ),
        ),
        (
            "site.yaml",
            ("  ControllerIPs: {external: [198.51.100.7]}\n"),
            (
                "site.yaml:3:19: warning: Controller does not get these external addresses: its "
                "ports"
                " are provisioned. Give each as fixed_ip in the baremetal file. [ignored-address]"
            ),
        ),
        (
            "site.yaml",
            ("  ComputeSchedulerHints: {'capabilities:node': c-%index%}\n"),
            (
                "site.yaml:3:3: warning: The baremetal file places the nodes, so nothing reads "
                "ComputeSchedulerHints. Give each instance there its name or capabilities. "
                "[scheduler-hints]"
            ),
        ),
        (
            "baremetal.yaml",
            ("  ansible_playbooks: [{playbook: PLAYBOOKS-growvol.yaml}]\n"),
            (
                "baremetal.yaml:18:34: error: The undercloud's packages have no playbook at this "
                "path. Write "
                "/usr/share/ansible/tripleo-playbooks/cli-overcloud-node-growvols.yaml. "
                "[node-playbook]"
            ),
        ),
        (
            "baremetal.yaml",
            (
                "  ansible_playbooks: [{playbook: PLAYBOOKS-kernelargs.yaml, extra_vars: "
                "{kernel_arg: a}}]\n"
            ),
            (
                "baremetal.yaml:18:120: warning: cli-overcloud-node-kernelargs.yaml does not read "
                "kernel_arg. Did you mean kernel_args? [node-playbook]"
            ),
        ),
        (
            "baremetal.yaml",
            (
                "  ansible_playbooks:\n"
                "  - playbook: PLAYBOOKS-growvols.yaml\n"
                "    extra_vars: {growvols_args: /=90% /a=20%}\n"
            ),
            (
                "baremetal.yaml:20:33: warning: These volumes take 110% of the free space. Keep "
                "their"
                " sum within 100%. [node-playbook]"
            ),
        ),
        (
            "baremetal.yaml",
            ("      image: {href: /images/full.raw}\n"),
            (
                "baremetal.yaml:18:21: error: A path without file:// is taken for the name of a "
                "Glance image. Start the href with file://. [baremetal-shape]"
            ),
        ),
    ],
)
def test_what_provisioning_passes_over(tmp_path, monkeypatch, name, added, expected):
    edits = [(name, "", added.replace("PLAYBOOKS", PLAYBOOKS))]
    findings = provisioned_site.findings(tmp_path, monkeypatch, edits)
    assert findings == [expected]


def test_a_range_must_be_of_its_networks_ip_version(tmp_path):
    lines = (
        "TenantNetCidr: 'fd00:5::/64'\n"
        "TenantAllocationPools: [{start: 'fd00:5::5', end: 'fd00:5::9'}]"
    )
    assert found(tmp_path, lines, ISOLATED) == [
        "2:18 error invalid-address: Heat makes Tenant as IPv4, so Neutron refuses fd00:5::/64."
    ]


@pytest.mark.parametrize(
    ("port", "expected"),
    [
        ("{fixed_ips: [{ip_address: 192.0.2.5}], subnets: [{cidr: 24}]}", None),
        (
            "{fixed_ips: [{ip: 192.0.2.5}]}",
            "8:5 error node-without-port: This port gives overcloud-controller-0 no address.",
        ),
        (
            "{fixed_ips: [{ip_address: 192.0.2.5}], subnets: [{cidr: 10.0.0.0/24}]}",
            "8:94 warning node-without-port: "
            "The port of overcloud-controller-0 has 192.0.2.5, outside its 10.0.0.0/24.",
        ),
    ],
)
def test_the_port_of_a_running_node_holds_its_address(tmp_path, port, expected):
    text = f"""
        resource_registry:
          OS::TripleO::DeployedServer::ControlPlanePort:
            {INSTALLED_TREE}/deployed-server/deployed-neutron-port.yaml
        parameter_defaults:
          ComputeCount: 0

          DeployedServerPortMap:
            overcloud-controller-0-ctlplane: {port}
    """
    running = stock("environments/deployed-server-environment.yaml")
    findings = check(tmp_path, running, text, only="node-without-port")
    assert told(findings) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("setting", "rule"),
    [
        ("NeutronML2PhysicalNetworkMtus: datacentre=9000", "value-form"),
        ("NeutronML2PhysicalNetworkMtus: other:9000", "unknown-physical-network"),
        ("NeutronNetworkVLANRanges: datacentre=1:100", "invalid-physical-network"),
        ("NeutronBridgeMappings: datacentre=br-ex", "invalid-physical-network"),
        ("NeutronFlatNetworks: other:br-ex", "neutron-list"),
    ],
)
def test_a_faulty_entry_for_a_physical_network_gives_one_finding(tmp_path, setting, rule):
    assert [each.rule for each in check(tmp_path, f"parameter_defaults:\n  {setting}")] == [rule]

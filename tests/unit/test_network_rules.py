"""Networks, addresses, host names and endpoints."""

import pytest
import yaml

from tests.unit.deployments import Named, brief, check, said, stock

ISOLATION = stock("environments/network-isolation.yaml")


def defaults(**values):
    return yaml.safe_dump({"parameter_defaults": values}, sort_keys=False)


def pool(start, end):
    return {"start": f"172.16.2.{start}", "end": f"172.16.2.{end}"}


def vip(address):
    return [{"ip_address": address}]


def told(findings):
    return [(f.rule, f.severity, f.position.line, f.message) for f in findings]


# The stock InternalApi is 172.16.2.0/24, with the pool .4 to .250. The first value is on line 2.
CASES = [
    (
        {"InternalApiAllocationPools": [pool(4, 6)], "ComputeCount": 3},
        "pool-too-small",
        "error",
        2,
        "4 nodes are on InternalApi, but its pools hold only 3.",
    ),
    (
        {"InternalApiNetCidr": "172.16.2.0/33"},
        "invalid-address",
        "error",
        2,
        '"172.16.2.0/33" is not an address range.',
    ),
    (
        {"InternalApiAllocationPools": [pool(4, 256)]},
        "invalid-address",
        "error",
        4,
        '"172.16.2.256" is not an IP address.',
    ),
    (
        {"InternalApiRoutes": [{"ip_netmask": "10.0.0.0/8"}]},
        "invalid-address",
        "error",
        3,
        "A route in InternalApiRoutes has other keys than Heat takes.",
    ),
    (
        {"InternalApiNetCidr": "10.9.0.0/24"},
        "outside-subnet",
        "error",
        2,
        "The range of InternalApi, 10.9.0.0/24, does not hold the pool 172.16.2.4 to 172.16.2.250.",
    ),
    (
        {"ExternalNetCidr": "10.9.0.0/24"},
        "outside-subnet",
        "error",
        2,
        "The range of External, 10.9.0.0/24, holds neither the pool 10.0.0.4 to 10.0.0.250 nor "
        "the gateway 10.0.0.1.",
    ),
    (
        {"ExternalInterfaceDefaultRoute": "10.9.0.1"},
        "outside-subnet",
        "warning",
        2,
        "The range of External, 10.0.0.0/24, does not hold the gateway 10.9.0.1.",
    ),
    (
        {"InternalApiAllocationPools": [pool(9, 4)]},
        "invalid-pool",
        "error",
        3,
        "The pool 172.16.2.9 to 172.16.2.4 of InternalApi ends before it starts.",
    ),
    (
        {"InternalApiAllocationPools": [pool(4, 9), pool(9, 20)]},
        "invalid-pool",
        "error",
        5,
        "The pool 172.16.2.9 to 172.16.2.20 of InternalApi overlaps the pool 172.16.2.4 to "
        "172.16.2.9.",
    ),
    (
        {"InternalApiAllocationPools": [pool(4, 255)]},
        "invalid-pool",
        "error",
        3,
        "The pool 172.16.2.4 to 172.16.2.255 of InternalApi holds the broadcast address.",
    ),
    (
        {"ExternalInterfaceDefaultRoute": "10.0.0.9"},
        "invalid-pool",
        "error",
        2,
        "The pool 10.0.0.4 to 10.0.0.250 of External holds its gateway, 10.0.0.9.",
    ),
    (
        {"TenantNetCidr": "172.16.2.0/24", "TenantAllocationPools": [pool(9, 20)]},
        "overlapping-ranges",
        "error",
        2,
        "The range of Tenant, 172.16.2.0/24, overlaps that of InternalApi, 172.16.2.0/24.",
    ),
    (
        {"TenantNetCidr": "172.16.0.0/23"},
        "overlapping-ranges",
        "warning",
        2,
        "The range of Storage, 172.16.1.0/24, overlaps that of Tenant, 172.16.0.0/23.",
    ),
    (
        {"PublicVirtualFixedIPs": vip("10.9.0.2")},
        "invalid-fixed-address",
        "error",
        3,
        "10.9.0.2, the address of the External virtual IP, lies outside External's 10.0.0.0/24.",
    ),
    (
        {"ComputeIPs": {"internal_api": ["172.16.2.251/24"]}},
        "invalid-fixed-address",
        "error",
        4,
        '"172.16.2.251/24" is not an IP address.',
    ),
    (
        {"NovaComputeIPs": {"internal_api": ["DELETED", "10.9.0.2"]}},
        "invalid-fixed-address",
        "warning",
        5,
        "10.9.0.2, the address of Compute node 1, lies outside InternalApi's 172.16.2.0/24.",
    ),
    (
        {
            "RedisVirtualFixedIPs": vip("172.16.2.4"),
            "ComputeIPs": {"internal_api": ["172.16.2.250"]},
        },
        "fixed-address-in-pool",
        "warning",
        3,
        "172.16.2.4, the address of the Redis virtual IP, lies in the pool 172.16.2.4 to "
        "172.16.2.250 of InternalApi, so Neutron may give it to another port first. The same goes "
        "for 1 more.",
    ),
    (
        {"ControllerIPs": {"ctlplane": ["192.0.2.9"]}, "ComputeIPs": {"ctlplane": ["192.0.2.9"]}},
        "repeated-address",
        "error",
        7,
        "192.0.2.9 is the address of both Controller node 0 and Compute node 0.",
    ),
    (
        {"PublicVirtualFixedIPs": vip("10.0.0.1")},
        "repeated-address",
        "error",
        3,
        "10.0.0.1 is the address of both the External gateway and the External virtual IP.",
    ),
    (
        {"ComputeIPs": {"internalapi": ["172.16.2.251"]}},
        "unknown-network",
        "error",
        3,
        "ComputeIPs names the network internalapi, which the network data lacks.",
    ),
    (
        {"ServiceNetMap": {"MysqlNetwork": "backend"}},
        "unknown-network",
        "error",
        3,
        "ServiceNetMap names the network backend, which the network data lacks.",
    ),
    (
        {"VipSubnetMap": {"Storage": "leaf1"}},
        "unknown-subnet",
        "error",
        3,
        "Storage has no subnet leaf1.",
    ),
    (
        {"ServiceNetMap": {"GlanceApiNetwrk": "storage"}},
        "unknown-service-network",
        "warning",
        3,
        "No service looks for GlanceApiNetwrk in ServiceNetMap.",
    ),
    (
        {"ServiceNetMap": {"NovaLibvirtNetwork": "external"}},
        "role-lacks-network",
        "warning",
        3,
        "ServiceNetMap puts NovaLibvirt on External, but Compute is not on that network.",
    ),
    (
        {"HostnameMap": {"overcloud-compute-0": "a"}},
        "unknown-host",
        "error",
        3,
        "No host is called overcloud-compute-0, so HostnameMap does not rename it.",
    ),
    (
        {"HostnameMap": {"overcloud-controller-0": "a", "overcloud-novacompute-0": "A"}},
        "repeated-hostname",
        "error",
        4,
        'HostnameMap calls both overcloud-controller-0 and overcloud-novacompute-0 "A".',
    ),
    (
        {"ComputeHostnameFormat": "overcloud-controller-%index%"},
        "repeated-hostname",
        "error",
        2,
        "The nodes of Controller and of Compute are both called overcloud-controller-%index%.",
    ),
    (
        {"ComputeHostnameFormat": "node", "ComputeCount": 2},
        "repeated-hostname",
        "error",
        2,
        "All 2 nodes of Compute are called node.",
    ),
    (
        {"NeutronNetworkVLANRanges": "datacentre:100-200"},
        "invalid-physical-network",
        "error",
        2,
        '"datacentre:100-200" is not a VLAN range, so Neutron does not start.',
    ),
    (
        {"NeutronBridgeMappings": ["datacentre:br-ex", "datacentre:br-b"]},
        "invalid-physical-network",
        "error",
        4,
        "The physical network datacentre has two bridges.",
    ),
    (
        {"NeutronFlatNetworks": "datacenter"},
        "unknown-physical-network",
        "error",
        2,
        "No bridge or device is mapped to the physical network datacenter.",
    ),
    (
        {"NeutronNetworkVLANRanges": "datacentre:1:9,lab:1:9"},
        "unknown-physical-network",
        "warning",
        2,
        "No bridge or device is mapped to the physical network lab.",
    ),
    (
        {"NeutronTypeDrivers": "vlan,flat"},
        "network-type-mismatch",
        "error",
        2,
        "geneve is not among the NeutronTypeDrivers, so Neutron does not start.",
    ),
    (
        {"NeutronMechanismDrivers": "openvswitch"},
        "backend-not-deployed",
        "warning",
        2,
        "NeutronMechanismDrivers is openvswitch, but no role with nodes runs NeutronOvsAgent, "
        "ComputeNeutronOvsAgent or ComputeNeutronOvsDpdk.",
    ),
    (
        {"GlanceBackend": "rbd"},
        "backend-not-deployed",
        "warning",
        2,
        "GlanceBackend is rbd, but no role with nodes runs CephMon, CephExternal or CephClient.",
    ),
    (
        {"EndpointMap": {}},
        "endpoint-map",
        "error",
        2,
        "EndpointMap replaces the default whole, and lacks AodhAdmin, AodhInternal, AodhPublic, "
        "BarbicanAdmin and 90 more.",
    ),
]


@pytest.mark.parametrize(("values", "rule", "severity", "line", "message"), CASES)
def test_one_mistake_gives_one_finding(tmp_path, values, rule, severity, line, message):
    findings = check(tmp_path, ISOLATION, defaults(**values))
    findings = [finding for finding in findings if finding.rule != "deprecated-parameter"]
    assert told(findings) == [(rule, severity, line, message)]
    assert findings[0].position.file.endswith("2.yaml")


def test_a_sound_site(tmp_path):
    site = defaults(
        ComputeCount=2,
        InternalApiAllocationPools=[pool(100, 200), pool(201, 254)],
        InternalApiVirtualFixedIPs=vip("172.16.2.9"),
        ComputeIPs={"internal_api": ["172.16.2.10", "172.16.2.99"]},
        ComputeHostnameFormat="rack1%index%-compute",
        HostnameMap={"lab-controller-0": "a", "rack10-compute": "b", "rack112-compute": "c"},
        ServiceNetMap={"GlanceApiNetwork": "storage", "MysqlNetwork": "ctlplane"},
        NeutronNetworkVLANRanges="datacentre:1:9,fast:1:4094",
        ComputeParameters={"NeutronBridgeMappings": "datacentre:br-ex,fast:br-fast"},
    )
    assert check(tmp_path, ISOLATION, site, stack="lab") == []


def test_values_that_are_not_used_give_no_error(tmp_path):
    findings = check(
        tmp_path, defaults(InternalApiAllocationPools=[pool(9, 4)]), only="invalid-pool"
    )
    assert [finding.severity for finding in findings] == ["warning"]


def test_an_unread_file_may_set_the_other_value(tmp_path):
    site = defaults(InternalApiNetCidr="10.9.0.0/24", HostnameMap={"web-0": "a"})
    findings = check(tmp_path, ISOLATION, site, Named("absent.yaml"))
    assert [finding.rule for finding in findings] == ["missing-file"]


def test_a_value_is_placed_in_the_file_that_wrote_it(tmp_path):
    first = defaults(ComputeIPs={"storage": ["10.9.0.2"]})
    second = defaults(ComputeIPs={"tenant": ["172.16.0.251"]})
    assert brief(check(tmp_path, ISOLATION, first, second)) == [
        ("invalid-fixed-address", "error", "2.yaml:4:7")
    ]


def test_network_environment_only_repeats_the_network_data(tmp_path):
    networks = """
        - name: Storage
          ip_subnet: 10.9.0.0/24
          allocation_pools: [{start: 10.8.0.4, end: 10.8.0.9}]
    """
    repeated = stock("environments/network-environment.yaml")
    findings = check(tmp_path, ISOLATION, repeated, networks=networks, only="outside-subnet")
    assert brief(findings) == [("outside-subnet", "error", "networks.yaml:3:22")]


def test_ipv6_isolation_uses_the_ipv6_values(tmp_path):
    isolation = stock("environments/network-isolation-v6.yaml")
    assert (
        check(tmp_path, isolation, defaults(PublicVirtualFixedIPs=vip("2001:db8:fd00:1000::5")))
        == []
    )
    findings = check(tmp_path, isolation, defaults(PublicVirtualFixedIPs=vip("10.0.0.2")))
    assert [finding.rule for finding in findings] == ["invalid-fixed-address"]


@pytest.mark.parametrize(("release", "count"), [("queens", 1), ("train", 0)])
def test_an_ipv6_address_on_an_ipv4_port(tmp_path, release, count):
    site = defaults(RedisVirtualFixedIPs=vip("fd00::5"))
    findings = check(tmp_path, ISOLATION, site, release=release, only="wrong-ip-version")
    assert [finding.fix for finding in findings] == ["Map it to network/ports/vip_v6.yaml."] * count


def test_ports_from_a_list_that_is_too_short(tmp_path):
    ports = stock("environments/ips-from-pool-all.yaml")
    findings = check(tmp_path, ISOLATION, ports, defaults(ComputeCount=2), only="too-few-addresses")
    assert (
        findings[0].message
        == "Compute has 2 nodes, but ComputeIPs has internal_api addresses for only 1."
    )


VERSION_2 = """
    - name: Storage
      vlan: 30
      subnets:
        storage_subnet: {ip_subnet: 10.9.0.0/24, ipv6_subnet: 'fd00::/64'}
        leaf1: {ip_subnet: 10.9.0.128/25}
"""


def test_version_2(tmp_path):
    assert told(check(tmp_path, networks=VERSION_2 + "      vip: true", release="zed")) == [
        (
            "network-data-version",
            "error",
            2,
            "In version 2 of the network data, vlan belongs to a subnet.",
        ),
        (
            "overlapping-ranges",
            "error",
            5,
            "The range of Storage (leaf1), 10.9.0.128/25, overlaps that of Storage, 10.9.0.0/24.",
        ),
    ]


def test_version_2_before_wallaby(tmp_path):
    findings = check(tmp_path, ISOLATION, networks=VERSION_2, only="network-data-version")
    assert told(findings) == [
        (
            "network-data-version",
            "error",
            1,
            "Storage has no range of its own, so Heat cannot create its subnet.",
        )
    ]


def test_networks_and_subnets_of_a_role(tmp_path):
    roles = """
        - name: Web
          ServicesDefault: []
          networks:
            InternalAPI: {}
            Storage: {subnet: storage_subet}
            Backup: {}
    """
    findings = check(tmp_path, ISOLATION, roles=roles)
    assert [(f.rule, f.severity, f.position.line, f.fix) for f in findings] == [
        ("unknown-network", "error", 4, "Did you mean InternalApi?"),
        ("unknown-subnet", "error", 5, "Did you mean storage_subnet?"),
        ("unknown-network", "warning", 6, "Add it to the network data, or remove it here."),
    ]


def test_keys_for_other_hosts_are_harmless_when_all_hosts_are_renamed(tmp_path):
    names = {
        "overcloud-controller-0": "a",
        "overcloud-novacompute-0": "b",
        "edge-novacompute-0": "c",
    }
    findings = check(tmp_path, defaults(HostnameMap=names), only="unknown-host")
    assert [finding.severity for finding in findings] == ["note"]


def test_ovn_and_vxlan(tmp_path):
    site = defaults(NeutronNetworkType="vxlan", NeutronMechanismDrivers="ovn")
    findings = check(tmp_path, site, release="queens", only="network-type-mismatch")
    assert said(findings) == ["The OVN driver cannot carry vxlan networks. Write geneve."]
    assert check(tmp_path, site, release="zed") == []


@pytest.mark.parametrize(
    ("entries", "severity", "message"),
    [
        ({"KeystonePubic": {}}, "error", "No template reads the endpoint KeystonePubic."),
        (
            {"NovaPublic": {"port": "https"}},
            "error",
            "The port of the endpoint NovaPublic is not a number from 1 to 65535.",
        ),
        (
            {"NovaInternal": {"port": 8775}},
            "warning",
            "NovaInternal has port 8775, but the service listens on 8774.",
        ),
        (
            {"GaneshaInternal": {"host": "CLOUDNAME"}},
            "warning",
            "The NFS server binds to the host of GaneshaInternal, and takes only an address.",
        ),
    ],
)
def test_endpoints(tmp_path, entries, severity, message):
    whole = stock("environments/ssl/tls-endpoints-public-ip.yaml")
    findings = check(tmp_path, whole, defaults(EndpointMap=entries), only="endpoint-map")
    assert [(finding.severity, finding.message) for finding in findings] == [(severity, message)]


def test_internal_tls_needs_https_endpoints(tmp_path):
    tls = stock("environments/ssl/enable-internal-tls.yaml")
    endpoints = stock("environments/ssl/tls-everywhere-endpoints-dns.yaml")
    assert len(check(tmp_path, tls, only="endpoint-map")) == 1
    assert check(tmp_path, tls, endpoints, only="endpoint-map") == []


@pytest.mark.parametrize(
    ("count", "found"), [(2, [("no-quorum", "warning", "1.yaml:2:20")]), (3, [])]
)
def test_quorum(tmp_path, count, found):
    assert brief(check(tmp_path, defaults(ControllerCount=count), release="zed")) == found


def test_internal_tls_needs_host_names(tmp_path):
    tls = stock("environments/ssl/enable-internal-tls.yaml")
    endpoints = stock("environments/ssl/tls-everywhere-endpoints-dns.yaml")
    own = defaults(EndpointMap={"NovaInternal": {"host": "IP_ADDRESS"}})
    assert told(check(tmp_path, tls, endpoints, own, only="endpoint-map")) == [
        (
            "endpoint-map",
            "warning",
            4,
            "Internal certificates hold host names, but an address is used for NovaInternal.",
        )
    ]


def test_an_address_that_provisioning_took_from_the_pool_is_no_fault(tmp_path):
    networks = """
    - name: Storage
      vip: true
      subnets:
        storage_subnet:
          {ip_subnet: 10.9.0.0/24, allocation_pools: [{start: 10.9.0.10, end: 10.9.0.99}]}
    """

    def findings(setting):
        text, rule = f"parameter_defaults: {{{setting}}}", "fixed-address-in-pool"
        return check(tmp_path, text, networks=networks, release="zed", only=rule)

    assert findings("VipPortMap: {storage: {ip_address: 10.9.0.50}}") == []
    assert len(findings("StorageVirtualFixedIPs: [{ip_address: 10.9.0.50}]")) == 1


def test_the_virtual_ip_takes_an_address_from_the_pool_unless_it_is_fixed(tmp_path):
    values = {"InternalApiAllocationPools": [pool(4, 5)]}
    assert said(check(tmp_path, ISOLATION, defaults(**values), only="pool-too-small")) == [
        "2 nodes and a virtual IP are on InternalApi, but its pools hold only 2. "
        "Widen the allocation pools."
    ]
    fixed = defaults(**values, InternalApiVirtualFixedIPs=vip("172.16.2.9"))
    assert check(tmp_path, ISOLATION, fixed, only="pool-too-small") == []


@pytest.mark.parametrize(
    "settled",
    [
        {"VipSubnetMap": {"ctlplane": "leaf0"}},
        {"ControlPlaneSubnet": "leaf0"},
        {"ControlFixedIPs": vip("192.168.10.9")},
    ],
)
def test_the_control_planes_virtual_ip_lies_on_the_controllers_leaf(tmp_path, settled):
    leaves = {"ControllerControlPlaneSubnet": "leaf0", "ComputeControlPlaneSubnet": "leaf1"}
    assert said(check(tmp_path, defaults(**leaves), only="vip-off-its-nodes")) == [
        "The virtual IP of ctlplane is on ctlplane-subnet, but Controller, which runs HAProxy, "
        "is on leaf0. Set ctlplane in VipSubnetMap to leaf0."
    ]
    assert check(tmp_path, defaults(**leaves, **settled), only="vip-off-its-nodes") == []


def test_a_networks_virtual_ip_lies_on_the_controllers_leaf(tmp_path):
    files = {
        "networks": """
        - name: InternalApi
          name_lower: internal_api
          vip: true
          ip_subnet: 172.16.2.0/24
          subnets: {api_leaf1: {ip_subnet: 172.16.12.0/24}}
        """,
        "roles": """
        - name: Controller
          CountDefault: 1
          tags: [primary, controller]
          networks: {InternalApi: {subnet: api_leaf1}}
          ServicesDefault: [OS::TripleO::Services::HAproxy]
        """,
        "only": "vip-off-its-nodes",
    }
    assert said(check(tmp_path, ISOLATION, **files)) == [
        "The virtual IP of InternalApi is on internal_api_subnet, but Controller, which runs "
        "HAProxy, is on api_leaf1. Set InternalApi to api_leaf1 in VipSubnetMap."
    ]
    moved = defaults(VipSubnetMap={"InternalApi": "api_leaf1"})
    assert check(tmp_path, ISOLATION, moved, **files) == []


@pytest.mark.parametrize(
    ("release", "expected"),
    [("train", ["Set CorosyncIPv6, MemcachedIPv6 and RedisIPv6 to true."]), ("ussuri", [])],
)
def test_older_releases_must_be_told_of_ipv6(tmp_path, release, expected):
    text = defaults(
        InternalApiNetCidr="fd00:20::/64", RabbitIPv6=True, ExtraConfig={"mysql_ipv6": True}
    )
    files = (ISOLATION, stock("environments/docker-ha.yaml"), text)
    found = check(tmp_path, *files, release=release, only="ipv6-switch-off")
    assert [each.fix for each in found] == expected


def test_a_host_name_format_with_a_domain_is_reported_once(tmp_path):
    text = defaults(ComputeCount=3, ComputeHostnameFormat="c%index%.example.org")
    assert told(check(tmp_path, text)) == [
        (
            "unfit-hostname",
            "warning",
            3,
            "The host name c0.example.org gets CloudDomain appended to it.",
        )
    ]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"NeutronVniRanges": "1:1000,70000:80000", "CloudName": "2001:db8::5"}, None),
        (
            {"NeutronVniRanges": "1-4094"},
            '"1-4094" is not a range of tunnel IDs, so Neutron does not start.',
        ),
        (
            {"NeutronFlatNetworks": "datacentre:br-ex"},
            '"datacentre:br-ex" is taken whole for the name of a physical network.',
        ),
        (
            {"ComputeHostnameFormat": "compute_%index%"},
            "The host name compute_0 is not the one that Nova gives the node.",
        ),
        (
            {"CloudName": "https://cloud.example.org"},
            "CloudName goes into the endpoints' URLs as their host, but holds more than that.",
        ),
    ],
)
def test_texts_that_heat_passes_on_in_the_wrong_form(tmp_path, values, expected):
    found = check(tmp_path, defaults(**values))
    assert [each.message for each in found] == ([expected] if expected else [])


def test_the_open_vswitch_agent_takes_one_physical_network_on_a_bridge(tmp_path):
    text = defaults(NeutronBridgeMappings="datacentre:br-ex,other:br-ex")
    agent = stock("environments/services/neutron-ovs.yaml")
    assert check(tmp_path, text, only="neutron-list") == []
    assert [each.message for each in check(tmp_path, agent, text, only="neutron-list")] == [
        "The Open vSwitch agent refuses two networks on br-ex."
    ]


def test_queens_must_tell_nova_of_ipv6_too(tmp_path):
    text = defaults(InternalApiNetCidr="fd00:20::/64")
    (found,) = check(tmp_path, ISOLATION, text, release="queens", only="ipv6-switch-off")
    assert found.fix == "Set MemcachedIPv6, MysqlIPv6, NovaIPv6, RabbitIPv6 and RedisIPv6 to true."

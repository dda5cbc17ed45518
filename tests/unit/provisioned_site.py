"""A sound site that provisions its own networks and nodes, and ways to spoil it."""

from typing import NamedTuple

import composer
from tests.unit.deployments import write

TREE = "/usr/share/openstack-tripleo-heat-templates"
FILES = {
    "deploy.sh": """\
openstack overcloud deploy --templates \\
  -n networks.yaml --vip-file vips.yaml -b baremetal.yaml \\
  -e site.yaml -e nics.yaml
""",
    "nics.yaml": """\
parameter_defaults:
  ControllerNetworkConfigTemplate: &layout templates/single_nic_vlans/single_nic_vlans.j2
  ComputeNetworkConfigTemplate: *layout
  ObjectStorageNetworkConfigTemplate: *layout
""",
    "networks.yaml": """\
- name: External
  vip: true
  subnets:
    external_subnet:
      ip_subnet: 198.51.100.0/24
      gateway_ip: 198.51.100.1
      allocation_pools: [{start: 198.51.100.100, end: 198.51.100.200}]
      vlan: 10
- name: InternalApi
  name_lower: internal_api
  vip: true
  mtu: 9000
  subnets:
    internal_api_subnet:
      ip_subnet: 172.16.2.0/24
      gateway_ip: 172.16.2.1
      allocation_pools: [{start: 172.16.2.100, end: 172.16.2.200}]
      routes: [{destination: 172.16.12.0/24, nexthop: 172.16.2.1}]
      vlan: 20
    internal_api_leaf1:
      ip_subnet: 172.16.12.0/24
      gateway_ip: 172.16.12.1
      allocation_pools: [{start: 172.16.12.100, end: 172.16.12.200}]
      routes: [{destination: 172.16.2.0/24, nexthop: 172.16.12.1}]
      vlan: 21
""",
    "vips.yaml": """\
- network: ctlplane
- network: external
  ip_address: 198.51.100.5
- network: internal_api
  subnet: internal_api_subnet
""",
    "baremetal.yaml": """\
- name: Controller
  defaults:
    networks:
      - network: external
      - {network: internal_api, subnet: internal_api_subnet}
- name: Compute
  count: 2
  hostname_format: cmp-%index%
  defaults:
    networks: [{network: internal_api, subnet: internal_api_subnet}]
  instances:
    - {hostname: old, name: node0, provisioned: false}
    - hostname: mine
      managed: false
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.33}
        - {network: internal_api, fixed_ip: 172.16.2.33}
""",
    "site.yaml": """\
parameter_defaults:
  TimeZone: UTC
""",
}


class Fault(NamedTuple):
    # (file, old text, new text). With no old text, the new is added at the end.
    edits: list
    # Where the real deploy stops: "client" (provisioning included), "heat" or None.
    stops_at: str | None
    release: str = "wallaby"


def save(folder, edits=()):
    files = dict(FILES)
    for name, old, new in edits:
        assert old in files.get(name, ""), old
        files[name] = files[name].replace(old, new, 1) if old else files.get(name, "") + new
    for name, text in files.items():
        write(folder, name, text)


def findings(folder, monkeypatch, edits=(), release="wallaby", arguments=()):
    """The errors and warnings, each as the line that a report gives it."""
    save(folder, edits)
    monkeypatch.chdir(folder)
    found = composer.check(arguments, script="deploy.sh", release=release)
    return [str(finding) for finding in found if finding.severity != "note"]


def _nodes(old, new, stops_at="client", release="wallaby"):
    return Fault([("baremetal.yaml", old, new)], stops_at, release)


def _vips(old, new, stops_at="client", release="wallaby"):
    return Fault([("vips.yaml", old, new)], stops_at, release)


def _networks(old, new, stops_at="client", release="wallaby"):
    return Fault([("networks.yaml", old, new)], stops_at, release)


def _site(text, stops_at, release="wallaby"):
    return Fault([("site.yaml", "", text)], stops_at, release)


def _command(old, new, stops_at, release="wallaby"):
    return Fault([("deploy.sh", old, new)], stops_at, release)


_DEFAULTS = "  hostname_format: cmp-%index%\n  defaults:\n"
_CTLPLANE = "        - {network: ctlplane, fixed_ip: 192.168.24.33}\n"
_COMPUTE = "".join(FILES["baremetal.yaml"].partition("- name: Compute")[1:])
_MINE = "    - hostname: mine\n"

FAULTS = {
    "misspelt key": _nodes("  instances:", "  instance:"),
    "count as text": _nodes("count: 2", "count: '2'"),
    "name among defaults": _nodes(_DEFAULTS, f"{_DEFAULTS}    name: node7\n"),
    "nics": _nodes(_DEFAULTS, f"{_DEFAULTS}    nics: [{{network: ctlplane}}]\n"),
    "key of Wallaby only": _nodes(
        _DEFAULTS, f"{_DEFAULTS}    network_config: {{role_tags: [compute]}}\n", release="zed"
    ),
    "web image without checksum": _nodes(
        _DEFAULTS, f"{_DEFAULTS}    image: {{href: 'http://example.org/a.qcow2'}}\n"
    ),
    "port without network": _nodes(
        "- network: external", "- network: external\n      - {vif: true}"
    ),
    "too many instances": _nodes("", "    - {name: node1}\n    - {name: node2}\n"),
    "node of a removed instance": _nodes("", "    - {hostname: new, name: node0}\n"),
    "host name of a removed instance": _nodes("", "    - {hostname: old, name: node1}\n"),
    "one generated name twice": Fault(
        [("baremetal.yaml", "mine", "cmp-1"), ("baremetal.yaml", "", "    - {hostname: cmp-1}\n")],
        "client",
    ),
    "unknown network": _nodes("network: external", "network: External"),
    "unknown subnet": _nodes("subnet: internal_api_subnet}]", "subnet: internal_api_leaf2}]"),
    "no subnet chosen": _nodes(", subnet: internal_api_subnet}]", "}]"),
    "address with a prefix": _nodes("172.16.2.33", "172.16.2.33/24"),
    "broadcast address": _nodes("172.16.2.33", "172.16.2.255"),
    "address outside": _nodes("172.16.2.33", "172.16.3.33"),
    "management address alone": Fault(
        [
            ("baremetal.yaml", _CTLPLANE, ""),
            ("baremetal.yaml", _MINE, f"{_MINE}      management_ip: 192.168.24.33\n"),
        ],
        "client",
    ),
    "unmanaged with vif": _nodes("192.168.24.33}", "192.168.24.33, vif: true}"),
    "unmanaged with capitals": _nodes("mine", "Mine"),
    "missing playbook": _nodes("", "  ansible_playbooks: [{playbook: tune.yaml}]\n"),
    "misspelt role": _nodes("Controller", "Controler", None),
    "role left out": _nodes(_COMPUTE, "", None),
    "count only in the baremetal file": _nodes(
        "",
        "- name: ObjectStorage\n"
        "  defaults: {networks: [{network: internal_api, subnet: internal_api_subnet}]}\n",
        None,
    ),
    "network of a role left out": _nodes("      - network: external\n", "", None),
    "network of one node only": _nodes(
        "    networks: [{network: internal_api, subnet: internal_api_subnet}]\n",
        "    profile: compute\n",
        None,
    ),
    "default route nowhere": _nodes(
        _DEFAULTS, f"{_DEFAULTS}    network_config: {{default_route_network: [external]}}\n", None
    ),
    "higher count": _site("  ComputeCount: 3\n", None),
    "lower count": _site("  ComputeCount: 1\n", None),
    "other host names": _site("  HostnameMap: {cmp-2: compute2}\n", None),
    "VIP on an unknown network": _vips("internal_api\n", "internalapi\n"),
    "VIP on an unknown subnet": _vips("ip_address: 198.51.100.5", "subnet: public"),
    "VIP without a subnet": _vips("  subnet: internal_api_subnet\n", ""),
    "VIP with a node's key": _vips("ip_address", "fixed_ip", None),
    "no VIP on ctlplane": _vips("- network: ctlplane\n", "", "heat"),
    "no VIP on ctlplane in Zed": _vips("- network: ctlplane\n", "", "heat", "zed"),
    "no public VIP": _vips("- network: external\n  ip_address: 198.51.100.5\n", "", None),
    "VIP that the network lacks": _networks("internal_api\n  vip: true\n", "internal_api\n", None),
    "key of version 1": _networks("  mtu: 9000\n", "  enabled: true\n"),
    "quoted VLAN": _networks("vlan: 10", "vlan: '10'"),
    "both IP versions": _networks("      vlan: 10\n", "      ipv6_subnet: 2001:db8::/64\n"),
    "version 1 with a VIP file": Fault(
        [
            ("networks.yaml", "", "- {name: Management, ip_subnet: 10.0.1.0/24}\n"),
            ("deploy.sh", "--templates", "--templates --yes"),
        ],
        "client",
    ),
    "no provisioning": _command(" --vip-file vips.yaml -b baremetal.yaml", "", "heat"),
    "no provisioning in Zed": _command(
        " --vip-file vips.yaml -b baremetal.yaml", "", "heat", "zed"
    ),
    "bare -b": _command("-b baremetal.yaml", "-b", "heat"),
    "missing baremetal file": _command("-b baremetal.yaml", "-b nodes.yaml", "client"),
    "protected port": _site(
        "resource_registry:\n"
        f"  OS::TripleO::Compute::Ports::InternalApiPort: {TREE}/network/ports/noop.yaml\n",
        "client",
    ),
    "server that Nova makes": _site(
        "resource_registry:\n  OS::TripleO::ComputeServer: OS::Nova::Server\n", "heat"
    ),
    "list merged with itself": _site(
        "  NtpServer: [ntp.example.org]\nparameter_merge_strategies: {NtpServer: merge}\n", None
    ),
    "cephadm before Ceph": _command(
        "-e site.yaml", f"-e {TREE}/environments/cephadm/cephadm.yaml -e site.yaml", "client", "zed"
    ),
    "empty environment": Fault(
        [
            ("deploy.sh", "-e site.yaml", "-e empty.yaml -e site.yaml"),
            ("empty.yaml", "", "# Nothing.\n"),
        ],
        "client",
    ),
}

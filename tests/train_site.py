"""A small Red Hat OpenStack 16.2 site, with a leaf, a removed node and a Heat NIC layout."""

from composer.templates.releases import INSTALLED_TREE

SERVICES = "".join(
    f"    - OS::TripleO::Services::{name}\n" for name in ("Kernel", "Podman", "Sshd", "Timezone")
)
ROLES = f"""\
# Our roles
- name: Core
  CountDefault: 1
  tags: [primary, controller]
  networks:
    External: {{subnet: external_subnet}}
    InternalApi: {{subnet: internal_api_subnet}}
  default_route_networks: [External]
  ServicesDefault:
{SERVICES}    - OS::TripleO::Services::PankoApi
- name: Edge
  networks:
    InternalApi: {{subnet: internal_api_leaf}}
  default_route_networks: [ControlPlane]
  ServicesDefault:
{SERVICES}"""
NETWORKS = """\
- name: External
  name_lower: external
  vip: true
  vlan: 10
  ip_subnet: 10.0.0.0/24
  gateway_ip: 10.0.0.1
  allocation_pools: [{start: 10.0.0.100, end: 10.0.0.200}]
- name: InternalApi
  name_lower: internal_api
  vip: true
  vlan: 20
  mtu: 9000
  ip_subnet: 172.16.2.0/24
  gateway_ip: 172.16.2.1
  allocation_pools: [{start: 172.16.2.100, end: 172.16.2.200}]
  subnets:
    internal_api_leaf:
      vlan: 21
      ip_subnet: 172.16.3.0/24
      gateway_ip: 172.16.3.1
      allocation_pools: [{start: 172.16.3.100, end: 172.16.3.200}]
"""
SITE = """\
resource_registry:
  OS::TripleO::Core::Net::SoftwareConfig: nics/core.yaml
  OS::TripleO::Edge::Net::SoftwareConfig: nics/edge.yaml
parameter_defaults:
  EdgeCount: 2  # in the annex
  EdgeRemovalPolicies: [{resource_list: ['1']}]
  HostnameMap: {lab-core-0: ctl, lab-edge-0: annex-a, lab-edge-2: annex-c}
  ExternalNetCidr: 10.9.0.0/25
  ExternalInterfaceDefaultRoute: 10.9.0.1
  ExternalAllocationPools: [{start: 10.9.0.100, end: 10.9.0.120}]
  ExternalNetworkVlanID: 90
  DnsServers: [10.9.0.2]
  UplinkName: eno1
  ControlFixedIPs: [{ip_address: 192.168.24.9}]
  PublicVirtualFixedIPs: [{ip_address: 10.9.0.9}]
  InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.9}]
  CoreIPs:
    ctlplane: [192.168.24.10]
    external: [10.9.0.10]
    internal_api: [172.16.2.10]
  EdgeIPs:
    ctlplane: [192.168.24.20, DELETED, 192.168.24.22]
    internal_api: [172.16.3.20, DELETED, 172.16.3.22]
"""
DEPLOY = f"""\
#!/bin/bash
THT={INSTALLED_TREE}
openstack overcloud deploy --templates --stack lab --ntp-server 10.9.0.3 \\
  -r roles.yaml -n networks.yaml \\
  -e $THT/environments/network-isolation.yaml \\
  -e $THT/environments/network-environment.yaml \\
  -e site.yaml
"""


def _vlan(network, default_route=False):
    route = f"[{{default: true, next_hop: {{get_param: {network}InterfaceDefaultRoute}}}}]"
    return f"""\
                - type: vlan
                  vlan_id: {{get_param: {network}NetworkVlanID}}
                  mtu: {{get_param: {network}Mtu}}
                  addresses: [{{ip_netmask: {{get_param: {network}IpSubnet}}}}]
                  routes:
                    list_concat_unique:
                      - get_param: {network}InterfaceRoutes
                      - {route if default_route else "[]"}
"""


def _layout(networks, routed):
    declared = "".join(
        f"""\
  {name}IpSubnet: {{type: string, default: ''}}
  {name}NetworkVlanID: {{type: number, default: 1}}
  {name}Mtu: {{type: number, default: 1500}}
  {name}InterfaceRoutes: {{type: json, default: []}}
  {name}InterfaceDefaultRoute: {{type: string, default: ''}}
"""
        for name in networks
    )
    routes = "{ip_netmask: 10.7.0.0/16, next_hop: 192.168.24.7}"
    if not routed:
        routes += ", {default: true, next_hop: {get_param: ControlPlaneDefaultRoute}}"
    return f"""\
heat_template_version: rocky
parameters:
  ControlPlaneIp: {{type: string, default: ''}}
  ControlPlaneSubnetCidr: {{type: string, default: ''}}
  ControlPlaneDefaultRoute: {{type: string, default: ''}}
  ControlPlaneStaticRoutes: {{type: json, default: []}}
  ControlPlaneMtu: {{type: number, default: 1500}}
  DnsServers: {{type: comma_delimited_list, default: []}}
  UplinkName: {{type: string}}
{declared}resources:
  Largest:
    type: OS::Heat::Value
    properties:
      type: number
      value:
        yaql:
          expression: $.data.max()
          data: [{{get_param: ControlPlaneMtu}}, {{get_param: InternalApiMtu}}]
  OsNetConfigImpl:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config:
        str_replace:
          template:
            get_file: {INSTALLED_TREE}/network/scripts/run-os-net-config.sh
          params:
            $network_config:
              network_config:
              - type: ovs_bridge
                name: bridge_name
                mtu: {{get_attr: [Largest, value]}}
                dns_servers: {{get_param: DnsServers}}
                addresses:
                - ip_netmask:
                    list_join:
                      - /
                      - [{{get_param: ControlPlaneIp}}, {{get_param: ControlPlaneSubnetCidr}}]
                routes:
                  list_concat_unique:
                    - get_param: ControlPlaneStaticRoutes
                    - [{routes}]
                members:
                - type: interface
                  name: {{get_param: UplinkName}}
                  mtu: {{get_attr: [Largest, value]}}
                  primary: true
{"".join(_vlan(name, name == routed) for name in networks)}outputs:
  OS::stack_id:
    value: {{get_resource: OsNetConfigImpl}}
"""


FILES = {
    "deploy.sh": DEPLOY,
    "roles.yaml": ROLES,
    "networks.yaml": NETWORKS,
    "site.yaml": SITE,
    "nics/core.yaml": _layout(["External", "InternalApi"], "External"),
    "nics/edge.yaml": _layout(["InternalApi"], None),
}


def write_site(folder, changes=()):
    """Each change is a file's name, a text in it, and what replaces that."""
    files = dict(FILES)
    for name, old, new in changes:
        assert old in files.get(name, "")
        files[name] = files.get(name, "").replace(old, new)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)

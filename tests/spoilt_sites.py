"""Sound sites with every kind of file that users write, and seeded ways to spoil their structure.

    name, text = spoilt(SITES["17.1"].files, random.Random(seed))

`python -m tests.spoilt_sites SITE FIRST COUNT` tries many seeds, and prints those that crash.
"""

import contextlib
import functools
import json
import operator
import os
import random
import re
import sys
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

import yaml

import composer
from composer.checks.engine import RULE_CRASHED
from composer.templates.releases import INSTALLED_TREE
from tests import train_site
from tests.hot_snippets import CONDITIONS, FUNCTIONS, PARAMETERS, Snippets
from tests.trees import published_tree
from tests.unit.test_certificates import SOUND as TLS

UNDERCLOUD = """\
[DEFAULT]
local_ip = 192.168.24.1/24
local_mtu = 1500
subnets = ctlplane-subnet,leaf1
overcloud_domain_name = localdomain
undercloud_nameservers = 192.168.24.4

[ctlplane-subnet]
cidr = 192.168.24.0/24
dhcp_start = 192.168.24.50
dhcp_end = 192.168.24.90
dhcp_exclude = 192.168.24.60-192.168.24.62
gateway = 192.168.24.1
inspection_iprange = 192.168.24.100,192.168.24.120
host_routes = [{destination: 10.10.0.0/16, nexthop: 192.168.24.254}]

[leaf1]
cidr = 192.168.25.0/24
gateway = 192.168.25.1
"""
_NETWORKS = """\
- name: External
  name_lower: external
  vip: true
  dns_domain: external.example.org.
  subnets:
    external_subnet:
      ip_subnet: 10.0.0.0/24
      gateway_ip: 10.0.0.1
      allocation_pools: [{start: 10.0.0.100, end: 10.0.0.200}]
      vlan: 10
- name: InternalApi
  name_lower: internal_api
  service_net_map_replace: internal_api
  vip: true
  mtu: 9000
  ipv6: true
  subnets:
    internal_api_subnet:
      ipv6_subnet: fd00:2::/64
      gateway_ipv6: fd00:2::1
      ipv6_allocation_pools: [{start: "fd00:2::100", end: "fd00:2::200"}]
      routes_ipv6: [{destination: "fd00:3::/64", nexthop: "fd00:2::1"}]
      vlan: 20
    internal_api_leaf:
      ipv6_subnet: fd00:3::/64
      gateway_ipv6: fd00:3::1
      routes_ipv6: [{destination: "fd00:2::/64", nexthop: "fd00:3::1"}]
      vlan: 21
"""
_NEXT_SERVICE = "\n    - OS::TripleO::Services::"
_ROLES = (
    train_site.ROLES.replace("PankoApi", _NEXT_SERVICE.join(("Own", "HAproxy", "Pacemaker")))
    .replace("Kernel", f"Kernel{_NEXT_SERVICE}BootParams")
    .replace("Podman", f"Podman{_NEXT_SERVICE}TripleoFirewall")
)
_VIPS = """\
- {network: ctlplane, ip_address: 192.168.24.9, name: control_virtual_ip, dns_name: cloud}
- {network: external, ip_address: 10.0.0.5}
- {network: internal_api, subnet: internal_api_subnet}
"""
_BAREMETAL = """\
- name: Core
  count: 1
  defaults:
    profile: control
    image: {href: overcloud-full}
    networks:
      - {network: ctlplane, vif: true}
      - {network: external, subnet: external_subnet}
      - {network: internal_api, subnet: internal_api_subnet}
    network_config:
      template: /home/stack/core.j2
      default_route_network: [external]
      physical_bridge_name: br-ex
      public_interface_name: nic1
      bond_interface_ovs_options: bond_mode=active-backup
      net_config_data_lookup: {}
  instances:
    - {hostname: ctl, name: rack-1, capabilities: {node: ctl}}
- name: Edge
  count: 2
  hostname_format: edge-%index%
  defaults:
    networks: [{network: internal_api, subnet: internal_api_leaf}]
    network_config: {template: /home/stack/edge.j2}
  instances:
    - {hostname: old, name: rack-2, provisioned: false}
    - hostname: annex
      managed: false
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.33}
        - {network: internal_api, fixed_ip: "fd00:3::33"}
  ansible_playbooks:
    - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-kernelargs.yaml
      extra_vars: {kernel_args: iommu=pt, hugepages: {1048576: {count: 4, default: true}}}
"""
_EDGE_LAYOUT = """\
network_config:
- type: interface
  name: nic1
  addresses: [{ip_netmask: "{{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}"}]
  routes: [{default: true, next_hop: "{{ ctlplane_gateway_ip }}"}]
- type: ovs_bridge
  name: br-ex
  mtu: 9000
  members:
  - type: ovs_bond
    name: bond1
    mtu: 9000
    ovs_options: bond_mode=active-backup
    members:
    - {type: interface, name: nic2, mtu: 9000, primary: true}
    - {type: interface, name: nic3, mtu: 9000}
  - type: vlan
    vlan_id: 21
    mtu: 9000
    addresses: [{ip_netmask: "{{ internal_api_ip }}/{{ internal_api_cidr }}"}]
    routes: [{ip_netmask: "fd00:2::/64", next_hop: "fd00:3::1"}]
- {type: sriov_pf, name: nic4, numvfs: 4}
- type: linux_bond
  name: bond2
  bonding_options: mode=802.3ad
  members: [{type: sriov_vf, device: nic4, vfid: 1}, {type: interface, name: nic5}]
"""
_CORE_LAYOUT = """\
---
{% set mtus = [ctlplane_mtu] %}
{% for network in role_networks %}
{{ mtus.append(lookup('vars', networks_lower[network] ~ '_mtu')) }}
{%- endfor %}
network_config:
- type: ovs_bridge
  name: {{ neutron_physical_bridge_name }}
  mtu: {{ mtus | max }}
  dns_servers: {{ ctlplane_dns_nameservers }}
  addresses:
  - ip_netmask: {{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}
  routes: {{ ctlplane_host_routes }}
  members:
  - type: interface
    name: nic1
    mtu: {{ mtus | max }}
    primary: true
{% for network in role_networks %}
  - type: vlan
    mtu: {{ lookup('vars', networks_lower[network] ~ '_mtu') }}
    vlan_id: {{ lookup('vars', networks_lower[network] ~ '_vlan_id') }}
    addresses:
    - ip_netmask: {{ lookup('vars', networks_lower[network] ~ '_ip') }}/{{
        lookup('vars', networks_lower[network] ~ '_cidr') }}
    routes: {{ lookup('vars', networks_lower[network] ~ '_host_routes') }}
{% endfor %}
"""
_SETTINGS = """\
resource_registry:
  OS::TripleO::EdgeExtraConfigPre:
    /usr/share/openstack-tripleo-heat-templates/puppet/extraconfig/pre_deploy/per_node.yaml
  OS::TripleO::NodeExtraConfigPost: post.yaml
  OS::TripleO::Services::Own: own.yaml
parameter_defaults:
  CoreNetworkConfigTemplate: /home/stack/core.j2
  EdgeNetworkConfigTemplate: /home/stack/edge.j2
  NtpServer: [ntp.example.org]
  EdgeCount: 2
  ServiceNetMap: {OwnNetwork: internal_api}
  EdgeParameters:
    KernelArgs: hugepagesz=1G hugepages=4
    ExtraSysctlSettings: {vm.swappiness: {value: 10}}
    ExtraFirewallRules: {300 own: {dport: [80], proto: tcp, source: 10.0.0.0/8}}
  ExtraConfig: {own::level: 2}
  NodeDataLookup: {32e87b4c-c4a7-418e-865b-191684a6883b: {own::level: 3}}
  ContainerImagePrepare: [{push_destination: true, set: {tag: "17.1"}, excludes: [ceph]}]
  CAMap: {ours: {content: ""}}
"""
_SERVICE = """\
heat_template_version: wallaby
parameters:
  ServiceData: {type: json, default: {}}
  ServiceNetMap: {type: json, default: {}}
  EndpointMap: {type: json, default: {}}
  RoleName: {type: string, default: ''}
  RoleParameters: {type: json, default: {}}
  OwnLevel: {type: number, default: 2, constraints: [{range: {min: 1, max: 5}}]}
  OwnMode:
    type: string
    default: fast
    constraints: [{allowed_values: [fast, slow]}, {allowed_pattern: '[a-z]+'}, {length: {max: 9}}]
conditions:
  is_fast: {and: [{equals: [{get_param: OwnMode}, fast]}, {not: false}]}
resources:
  Parts:
    type: OS::Heat::ResourceGroup
    condition: is_fast
    properties:
      count: 2
      index_var: '%n%'
      removal_policies: [{resource_list: ['0']}]
      resource_def: {type: part.yaml, properties: {Text: 'part-%n%'}}
  Chain:
    type: OS::Heat::ResourceChain
    depends_on: [Parts]
    properties: {resources: [part.yaml], resource_properties: {Text: a}}
  Word: {type: OS::Heat::RandomString, properties: {length: 8}, metadata: {a: b}}
  Level: {type: OS::Heat::Value, properties: {type: number, value: {get_param: OwnLevel}}}
outputs:
  role_data:
    description: Our service
    value:
      service_name: own
      firewall_rules: {'200 own': {dport: [8000, 8001]}}
      config_settings:
        own::parts: {get_attr: [Parts, out]}
        own::first: {get_attr: [Chain, resource.0.out]}
        own::word: {get_attr: [Word, value]}
        own::level: {if: [is_fast, {get_attr: [Level, value]}, 0]}
        own::network: {get_param: [ServiceNetMap, OwnNetwork]}
      service_config_settings: {sshd: {own::seen: true}}
      puppet_config: {config_volume: own, step_config: include own, config_image: own}
      docker_config: {step_4: {own: {image: own, volumes: [/etc/own:/etc/own]}}}
      host_prep_tasks: [{name: Greet, debug: {msg: hello}}]
      ansible_group_vars: {own_level: 1}
"""
_PART = {
    "heat_template_version": "wallaby",
    "parameters": PARAMETERS,
    "conditions": CONDITIONS,
    "outputs": {
        "out": {
            "value": [
                {"repeat": {"for_each": {"a": {"get_param": "Words"}}, "template": {"a": "a"}}},
                {"list_join": [",", {"str_split": ["-", {"get_param": "Text"}]}]},
                {"map_replace": [{"map_merge": [{"get_param": "Map"}]}, {"keys": {"b": "d"}}]},
                {"make_url": {"scheme": "http", "host": "a", "port": 80, "query": {"a": 1}}},
                {"yaql": {"expression": "$.data.len()", "data": {"get_param": "Rows"}}},
                {"digest": ["md5", {"str_replace": {"template": "a", "params": {"a": "b"}}}]},
            ]
        }
    },
}
_POST = """\
heat_template_version: wallaby
parameter_groups: [{label: all, parameters: [servers]}]
parameters:
  servers: {type: json}
  EndpointMap: {type: json, default: {}}
resources:
  Config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      inputs: [{name: level, default: 1}]
      config: {get_file: post.sh}
  Deployments:
    type: OS::Heat::SoftwareDeploymentGroup
    properties:
      name: Post
      servers: {get_param: servers}
      config: {get_resource: Config}
      actions: [CREATE]
      input_values: {level: 2}
"""
_SPEC = """\
description: Two racks
extends: overcloud-minimal
release: "17.1"
stack: lab
provisioning: ironic
networks:
  ctlplane:
    cidr: 192.168.24.0/24
    gateway: 192.168.24.1
    name_servers: [192.168.24.4]
    mtu: 1500
    vip: 192.168.24.9
    leaves:
      leaf1: {cidr: 192.168.25.0/24, gateway: 192.168.25.1, subnet: leaf1}
  External: {vlan: 10, cidr: 10.0.0.0/24, gateway: 10.0.0.1, vip: 10.0.0.5}
  InternalApi:
    vlan: 20
    cidr: fd00:2::/64
    gateway: fd00:2::1
    mtu: 9000
    leaves:
      leaf1: {vlan: 21, cidr: "fd00:3::/64", gateway: "fd00:3::1"}
  Tenant:
    vlan: 50
    name_lower: tenant
    cidr: 172.20.0.0/24
    gateway: 172.20.0.1
    pools: [{start: 172.20.0.100, end: 172.20.0.200}]
    routes: [{destination: 10.8.0.0/16, nexthop: 172.20.0.7}]
    leaves:
      leaf1: {vlan: 51, cidr: 172.20.1.0/24, gateway: 172.20.1.1}
roles:
  Controller:
    networks: [External, InternalApi, Tenant]
    default_route: [External]
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], mode: 802.3ad, networks: [InternalApi, Tenant]}
      - {interface: nic4, bridge: br-ex, physnet: datacentre, networks: [External]}
    hosts:
      - {name: ctl, address: 192.168.24.31, addresses: {Tenant: 172.20.0.11}}
  Compute:
    leaf: leaf1
    baremetal: {profile: compute}
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], name: bond7, mtu: 9000, networks: [InternalApi, Tenant]}
    hosts:
      - {name: cmp-0, baremetal: {name: rack-2}}
      - {name: cmp-1, retired: true}
      - {name: cmp-2}
parameters:
  NtpServer: [ntp.example.org]
  NeutronEnableDVR: false
"""
_EXPORTED_NODES = """\
- name: Edge
  count: 2
  hostname_format: '%stackname%-edge-%index%'
  instances:
  - hostname: annex-a
    name: rack-20
    networks:
    - {network: ctlplane, vif: true, fixed_ip: 192.168.24.20}
    - {network: internal_api, fixed_ip: 172.16.3.20}
  - {hostname: lab-edge-1, provisioned: false}
  - hostname: annex-c
    name: rack-22
    networks:
    - {network: ctlplane, vif: true, fixed_ip: 192.168.24.22}
    - {network: internal_api, fixed_ip: 172.16.3.22}
"""
_EXPORTED_NETWORKS = """\
- name: External
  name_lower: external
  vip: true
  subnets:
    external_subnet:
      ip_subnet: 10.9.0.0/25
      gateway_ip: 10.9.0.1
      allocation_pools: [{start: 10.9.0.100, end: 10.9.0.120}]
      vlan: 90
- name: InternalApi
  name_lower: internal_api
  vip: true
  mtu: 9000
  subnets:
    internal_api_subnet:
      ip_subnet: 172.16.2.0/24
      gateway_ip: 172.16.2.1
      allocation_pools: [{start: 172.16.2.100, end: 172.16.2.200}]
      vlan: 20
    internal_api_leaf:
      ip_subnet: 172.16.3.0/24
      gateway_ip: 172.16.3.1
      allocation_pools: [{start: 172.16.3.100, end: 172.16.3.200}]
      vlan: 21
"""
_EXPORTED_VIPS = """\
- {network: ctlplane, subnet: ctlplane-subnet, ip_address: 192.168.24.9}
- {network: external, subnet: external_subnet, ip_address: 10.9.0.9}
- {network: internal_api, subnet: internal_api_subnet, ip_address: 172.16.2.9}
"""


class Site(NamedTuple):
    release: str
    branch: str
    files: dict
    commands: tuple


SITES = {
    "17.1": Site(
        "17.1",
        "wallaby",
        {
            "deploy.sh": "openstack overcloud deploy --templates -r roles.yaml -n networks.yaml "
            "--vip-file vips.yaml -b baremetal.yaml --network-config "
            f"-e {INSTALLED_TREE}/environments/ssl/tls-endpoints-public-dns.yaml "
            "-e site.yaml -e tls.yaml\n",
            "roles.yaml": _ROLES,
            "networks.yaml": _NETWORKS,
            "vips.yaml": _VIPS,
            "baremetal.yaml": _BAREMETAL,
            "core.j2": _CORE_LAYOUT,
            "edge.j2": _EDGE_LAYOUT,
            "site.yaml": _SETTINGS,
            "tls.yaml": yaml.safe_dump({"parameter_defaults": TLS}, default_style="|"),
            "own.yaml": _SERVICE,
            "part.yaml": yaml.safe_dump(_PART),
            "post.yaml": _POST,
            "post.sh": "echo done\n",
            "undercloud.conf": UNDERCLOUD,
        },
        ("check", "preview", "diff", "explain", "import"),
    ),
    "16.2": Site(
        "16.2",
        "train",
        {
            **train_site.FILES,
            "undercloud.conf": UNDERCLOUD,
            "kept/tripleo-lab-baremetal-deployment.yaml": _EXPORTED_NODES,
            "kept/tripleo-lab-network-data.yaml": _EXPORTED_NETWORKS,
            "kept/tripleo-lab-virtual-ips.yaml": _EXPORTED_VIPS,
        },
        ("check", "preview", "diff", "explain", "import", "upgrade"),
    ),
    "spec": Site("17.1", "wallaby", {"spec.yaml": _SPEC}, ("compose",)),
}

_ODD = (
    *(None, True, False, 0, -1, 1, 3, 70000, 10**30, 1.5, 1e308, float("inf"), float("nan")),
    *("", " ", "a b", "a\nb", "é", "٣", "²", "\0", "%", "%index%", "{", "{{", "$x", "(", "../a"),
    *("x" * 300, "9" * 5000, "-1", "1-0", "0.0.0.0/0", "::/0", "10.0.0.0/32", "10.0.0.7", "::1"),
    *("fe80::1%a", "2020-01-01", "ctlplane", "Core", "OS::Heat::None", "/", "."),
    *([], [None], [[]], [{}], [1, "a"], [["a"]], [{"a": 1}], {}, {"a": None}, {1: 2, "a": 3}),
    *({None: []}, {"name": {}}, {"get_param": "Nothing"}, {"get_attr": []}, b"\xff"),
)
_TOKENS = re.compile(r"[\w./:-]+|\S")


def spoilt(files, chance):
    """One file's name, and its text after up to three changes."""
    names = [name for name in files if not name.endswith(".sh")]
    [name] = chance.choices(names, [len(files[name].split()) ** 0.5 for name in names])
    text, count = files[name], chance.choice((1, 1, 2, 3))
    try:
        top = json.loads(json.dumps([yaml.safe_load(text)], default=str))
    except yaml.YAMLError:
        for _ in range(count):
            token = chance.choice(list(_TOKENS.finditer(text)))
            other = chance.choice((str(chance.choice(_ODD)), chance.choice(_TOKENS.findall(text))))
            text = text[: token.start()] + other + text[token.end() :]
        return name, text
    for _ in range(count):
        _change(top, chance, "heat_template_version" in text)
    return name, yaml.safe_dump(top[0] if top else None, sort_keys=False)


def _paths(value, path=()):
    steps = range(len(value)) if isinstance(value, list) else ()
    for step in value if isinstance(value, dict) else steps:
        yield (*path, step)
        yield from _paths(value[step], (*path, step))


def _change(top, chance, is_template):
    def at(path):
        return functools.reduce(operator.getitem, path, top)

    def copied(value):
        return yaml.safe_load(yaml.safe_dump(value))

    if not (paths := list(_paths(top))):
        return
    path, kind = chance.choice(paths), chance.randrange(12)
    holder, step = at(path[:-1]), path[-1]
    if kind == 0:
        del holder[step]
    elif kind == 1:
        holder[step] = [holder[step]]
    elif kind == 2:
        holder[step] = copied(at(chance.choice(paths)))
    elif kind == 3 and isinstance(holder, dict):
        keys = [each for each in _ODD if not isinstance(each, (list, dict))]
        holder[chance.choice([*keys, *(each[-1] for each in paths)])] = holder.pop(step)
    elif kind == 3:
        holder.append(copied(holder[step]))
    elif kind in (4, 5) and is_template:
        holder[step] = Snippets(chance.random()).call(chance.choice(FUNCTIONS))
    else:
        holder[step] = copied(chance.choice(_ODD))


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def findings_of(site, command, folder, sound):
    """Runs a command on the site in `folder`. `diff` compares it with the one in `sound`."""
    common = {"release": site.release, "undercloud_conf": "undercloud.conf"}
    deployment = {"script": "deploy.sh", "path_map": {"/home/stack": "."}, **common}
    tree = {"templates": published_tree(site.branch)}
    before = os.getcwd()
    os.chdir(folder)
    try:
        if command == "check":
            return composer.check(**deployment, **tree)
        if command == "upgrade":
            return composer.upgrade(to="17.1", exports="kept", output="new", **deployment).findings
        if command == "compose":
            composition = composer.compose("spec.yaml")
            composition.write("new")
            return composition.findings
        if command == "preview":
            json.dumps(composer.preview(**deployment, **tree).hosts, default=str)
        elif command == "diff":
            home = deployment["path_map"]
            composer.diff(sound / "deploy.sh", "deploy.sh", path_map=home, **common, **tree)
        elif command == "explain":
            composer.explain("EdgeCount", **deployment)
        else:
            composer.import_deployment(**deployment)
    except composer.InputError as error:
        return error.findings
    finally:
        os.chdir(before)
    return []


def crashes(site, seed, folder, sound):
    """What no input may cause, from one spoilt file under `check` and one more command."""
    chance = random.Random(seed)
    name, text = spoilt(site.files, chance)
    save(folder, {**site.files, name: text})
    commands = {site.commands[0], chance.choice(site.commands[1:] or site.commands)}
    found = []
    for command in ["upgrade"] if name.startswith("kept/") else sorted(commands):
        try:
            with contextlib.suppress(composer.CannotRunError):
                crashed = filter(RULE_CRASHED.made, findings_of(site, command, folder, sound))
                found += [f"{command} on {name}: {finding.message}" for finding in crashed]
        except Exception:
            found.append(f"{command} on {name}: {traceback.format_exc(limit=-3)}")
    return found


if __name__ == "__main__":
    chosen, first, count = SITES[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3])
    with tempfile.TemporaryDirectory() as scratch:
        save(Path(scratch, "sound"), chosen.files)
        for each in range(first, first + count):
            for crash in crashes(chosen, each, Path(scratch, str(each)), Path(scratch, "sound")):
                sys.stdout.write(f"seed {each}, {crash}\n")

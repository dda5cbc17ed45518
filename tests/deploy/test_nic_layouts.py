"""Our NIC layouts against real Ansible's and Heat's, and our rules against os-net-config."""

import copy
import random
import re

import pytest
import yaml

import composer
from composer.api.inputs import load_one_deployment
from composer.base.unknown import CLOSE, OPEN
from composer.overcloud.nics.stock import JINJA_LAYOUTS, PHYSICAL_BRIDGE
from composer.overcloud.overcloud import Overcloud
from tests.deploy.harness import TEMPLATES
from tests.sampling import sampled
from tools.upstream import source_of

NETWORKS = ("External", "InternalApi", "Storage", "StorageMgmt", "Tenant")
# For the undercloud and for standalone, and one for a network that only its CI job has.
NOT_FOR_THESE_NODES = ("standalone", "undercloud", "custom_network")
BROKEN = [path for path, layout in JINJA_LAYOUTS.items() if layout.is_broken]


def save(folder, **files):
    for name, data in files.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(data))


def role(name, **more):
    networks = {network: {"subnet": f"{lower(network)}_subnet"} for network in NETWORKS}
    return {
        "name": name,
        "CountDefault": 1,
        "ServicesDefault": [],
        "tags": ["primary", "controller"] if name == "Layout0" else [],
        "networks": networks,
        "default_route_networks": ["External"],
        **more,
    }


def lower(network):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", network).lower()


def matches(ours, real):
    """Equal, but for our unknowns, which stand for any text."""
    if isinstance(ours, dict):
        is_alike = isinstance(real, dict) and ours.keys() == real.keys()
        return is_alike and all(matches(ours[key], real[key]) for key in ours)
    if isinstance(ours, list):
        return isinstance(real, list) and len(ours) == len(real) and all(map(matches, ours, real))
    if isinstance(ours, str) and OPEN in ours:
        pattern = "[^/]+".join(map(re.escape, re.split(f"{OPEN}[^{CLOSE}]*{CLOSE}", ours)))
        return bool(re.fullmatch(pattern, str(real)))
    return ours == real


def assert_as_real(layout, real):
    assert matches(layout.shown, real.config), (layout.name, layout.shown, real.config)
    text = str(layout.shown)
    assert layout.stock.carries_networks == ("on internal_api" in text), layout.name
    bridges = {device.name for device in layout.devices if device.type.endswith("_bridge")}
    recorded = {"br-ex" if name == PHYSICAL_BRIDGE else name for name in layout.stock.bridges}
    assert bridges <= recorded, layout.name


def layout_errors(arguments, **options):
    findings = composer.check(arguments, **options)
    about_nics = ("nic", "bond", "route", "bridge")
    return [f for f in findings if f.severity == "error" and any(w in f.rule for w in about_nics)]


def jinja_site(folder, layouts):
    """A role with one node for each layout. Gives the deploy's arguments."""
    names = {f"Layout{number}": path for number, path in enumerate(layouts)}
    ports = [{"network": lower(network)} for network in NETWORKS]
    save(
        folder,
        roles=[role(name) for name in names],
        vips=[{"network": name} for name in ("ctlplane", *map(lower, NETWORKS[:4]))],
        nodes=[
            {
                "name": name,
                "defaults": {
                    "managed": False,
                    "networks": ports,
                    "network_config": {"template": path, "default_route_network": ["external"]},
                },
                "instances": [
                    {
                        "hostname": name.lower(),
                        "networks": [{"network": "ctlplane", "fixed_ip": f"192.168.24.{30 + n}"}],
                    }
                ],
            }
            for n, (name, path) in enumerate(names.items())
        ],
        site={
            "parameter_defaults": {
                "BondInterfaceOvsOptions": "bond_mode=active-backup",
                **{f"{name}NetworkConfigTemplate": path for name, path in names.items()},
                **{f"{name}NetworkConfigUpdate": True for name in names},
                **{f"{name}ExtraGroupVars": {"num_dpdk_interface_rx_queues": 2} for name in names},
            }
        },
    )
    networks = f"{TEMPLATES}/network-data-samples/default-network-isolation.yaml"
    arguments = ["--templates", "-r", "roles.yaml", "-n", networks, "--vip-file", "vips.yaml"]
    arguments += ["-b", "nodes.yaml", "--network-config", "-e", "site.yaml"]
    return arguments


def test_each_stock_jinja_layout_renders_as_in_ansible(undercloud, tmp_path, monkeypatch):
    ansible = source_of("tripleo-ansible", "wallaby") / "tripleo_ansible" / "roles"
    home = ansible / "tripleo_network_config"
    shipped = sorted(str(path.relative_to(home)) for path in home.glob("templates/**/*.j2"))
    assert set(shipped) <= JINJA_LAYOUTS.keys()
    layouts = [path for path in shipped if not any(word in path for word in NOT_FOR_THESE_NODES)]
    layouts = sampled([path for path in layouts if path not in BROKEN], 6)
    arguments = jinja_site(tmp_path, layouts)
    outcome = undercloud("wallaby").deploy(tmp_path, arguments)
    assert outcome.refusal is None
    monkeypatch.chdir(tmp_path)
    options = {"release": "wallaby", "path_map": {"/usr/share/ansible/roles": ansible}}
    overcloud = Overcloud(load_one_deployment(arguments, **options))
    assert len(overcloud.nodes) == len(outcome.deployed_layouts) == len(layouts)
    for node in overcloud.nodes:
        first, second = overcloud.nic_layouts.of(node)
        assert_as_real(first, outcome.provisioned_layouts[node.hostname])
        assert_as_real(second, outcome.deployed_layouts[node.hostname])
    errors = layout_errors(arguments, **options)
    # The plain layouts are for nodes with no isolated networks, and the sample site has some.
    plain = {path for path in layouts if not JINJA_LAYOUTS[path].carries_networks}
    others = [f for f in errors if not any(path in f.message for path in plain)]
    # The site has one text of options for all bonds, which cannot suit Linux's as well as OVS's.
    assert {(f.rule, f.position.file) for f in others} == {("bond-options", "site.yaml")}


@pytest.mark.parametrize("path", sampled(BROKEN, 1))
def test_a_stock_layout_that_fails_is_reported(undercloud, tmp_path, monkeypatch, path):
    ansible = source_of("tripleo-ansible", "wallaby") / "tripleo_ansible" / "roles"
    arguments = jinja_site(tmp_path, [path])
    assert undercloud("wallaby").deploy(tmp_path, arguments).refusal.stage == "layouts"
    monkeypatch.chdir(tmp_path)
    for path_map, severity in (({"/usr/share/ansible/roles": ansible}, "error"), ({}, "warning")):
        findings = composer.check(arguments, release="wallaby", path_map=path_map)
        faults = [f for f in findings if f.rule in ("broken-nic-layout", "nic-wiring")]
        assert {fault.severity for fault in faults} == {severity}


def test_each_stock_heat_layout_is_what_heat_makes(undercloud, tmp_path, monkeypatch):
    tree = source_of("tripleo-heat-templates", "train")
    sources = sorted([*tree.glob("network/config/*/*.j2.yaml"), *tree.glob("net-config-*")])
    paths = [str(path.relative_to(tree)) for path in sources]
    paths = [path for path in paths if not any(w in path for w in (*NOT_FOR_THESE_NODES, "noop"))]
    paths = sampled(paths, 5)
    names = {
        f"Layout{n}": path.replace("role.role.j2", f"layout{n}").replace(".j2", "")
        for n, path in enumerate(paths)
    }
    # These are written for fewer networks.
    fewer = {
        "net-config-": (),
        "no-external": NETWORKS[1:],
        "compute-dvr": ("InternalApi", "Storage", "Tenant"),
    }
    roles = [role(name) for name in names]
    for each, path in zip(roles, names.values()):
        for kept in (kept for word, kept in fewer.items() if word in path):
            each["networks"] = {name: each["networks"][name] for name in kept}
            each["default_route_networks"] = ["ControlPlane"]
    registry = {
        f"OS::TripleO::{name}::Net::SoftwareConfig": f"{TEMPLATES}/{path}"
        for name, path in names.items()
    }
    save(tmp_path, roles=roles, site={"resource_registry": registry})
    isolation = f"{TEMPLATES}/environments/network-isolation.yaml"
    arguments = ["--templates", "-r", "roles.yaml", "-e", isolation, "-e", "site.yaml"]
    outcome = undercloud("train").deploy(tmp_path, arguments)
    monkeypatch.chdir(tmp_path)
    overcloud = Overcloud(load_one_deployment(arguments[1:], templates=tree))
    assert len(overcloud.nodes) == len(outcome.layouts) == len(names), outcome.refusal
    for node in overcloud.nodes:
        assert_as_real(overcloud.nic_layouts.applied(node), outcome.layouts[node.hostname])
    errors = layout_errors(arguments[1:], templates=tree, quick=True)
    assert [f for f in errors if "net-config-" not in f.message] == []


SOUND = yaml.safe_load("""
- type: interface
  name: nic1
  mtu: 1500
  dns_servers: [192.0.2.53]
  addresses: [{ip_netmask: 192.0.2.10/24}]
  routes: [{default: true, next_hop: 192.0.2.1}]
- {type: route_table, name: storage, table_id: 100}
- type: linux_bond
  name: bond0
  bonding_options: mode=802.3ad
  members: [{type: interface, name: nic2, primary: true}, {type: interface, name: nic3, primary: false}]
- type: vlan
  device: bond0
  vlan_id: 20
  addresses: [{ip_netmask: 172.16.2.10/24}]
  routes: [{ip_netmask: 172.16.12.0/24, next_hop: 172.16.2.1, table: 100}]
  rules: [{rule: from 172.16.2.0/24 table 100}]
- type: ovs_bridge
  name: br-ex
  use_dhcp: false
  members:
  - type: ovs_bond
    name: bond1
    ovs_options: bond_mode=balance-slb
    members: [{type: interface, name: nic4, primary: true}, {type: interface, name: nic5}]
  - {type: vlan, vlan_id: 10, mtu: 1500, addresses: [{ip_netmask: 'fd00::10/64'}]}
""")  # noqa: E501
ODD_VALUES = [
    None,
    "",
    "text",
    0,
    254,
    5000,
    True,
    [],
    ["text"],
    {"a": 1},
    "10.0.0.300/24",
    "10.0.0.1",
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


def mutated(seed):
    chance, layout = random.Random(seed), copy.deepcopy(SOUND)
    holder, key = chance.choice(list(places(layout)))
    change = chance.choice(["remove", "misspell", "replace", "replace", "unlist"])
    if change == "misspell" and isinstance(key, str):
        cut = chance.randrange(len(key))
        holder[key[:cut] + key[cut + 1 :]] = holder.pop(key)
    elif change == "unlist" and isinstance(holder[key], list):
        holder[key] = holder[key][0]
    elif change == "remove":
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return yaml.safe_dump({"network_config": layout})


def test_whatever_os_net_config_refuses_is_an_error(undercloud, tmp_path):
    texts = [yaml.safe_dump({"network_config": SOUND}), *map(mutated, range(200))]
    verdicts = undercloud("wallaby").judge(texts)
    names = [f"Layout{number}" for number in range(len(texts))]
    for name, text in zip(names, texts):
        (tmp_path / f"{name}.j2").write_text(text)
    settings = {f"{name}NetworkConfigTemplate": str(tmp_path / f"{name}.j2") for name in names}
    roles = [{"name": name, "CountDefault": 1, "ServicesDefault": []} for name in names]
    save(tmp_path, roles=roles, site={"parameter_defaults": settings})
    errors = layout_errors(
        ["-r", tmp_path / "roles.yaml", "-e", tmp_path / "site.yaml"], release="wallaby"
    )
    faulty = {re.search(r"Layout\d+", finding.position.file)[0] for finding in errors}
    refused = {name: verdict.error for name, verdict in zip(names, verdicts) if verdict.error}
    print(f"os-net-config refuses {len(refused)}; {len(faulty)} have an error here.")
    assert names[0] not in {*refused, *faulty}
    assert len(refused) > len(texts) / 5
    assert {name: error for name, error in refused.items() if name not in faulty} == {}

"""No shape of roles data, network data or parameters stops the rules that look inside them."""

import functools
import json
import operator

import pytest
import yaml
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from composer.base.document import Document
from composer.checks.rule import CHECKS
from composer.command.model import DeployCommand
from composer.deployment.data_files import data_file
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import Layer
from composer.deployment.load import assemble
from composer.overcloud.overcloud import Overcloud
from composer.templates.folder import FolderTree
from tests.trees import published_tree

S = "OS::TripleO::Services::"
SUBNET = {
    "ip_subnet": "10.0.0.0/24",
    "gateway_ip": "10.0.0.1",
    "allocation_pools": [{"start": "10.0.0.4", "end": "10.0.0.9"}],
    "routes": [{"destination": "10.1.0.0/16", "nexthop": "10.0.0.1"}],
}
RULES = {"300 a": {"dport": [80], "proto": "tcp", "source": "10.0.0.0/8", "action": "drop"}}
SOUND = {
    "roles": [
        {
            "name": "Web",
            "CountDefault": 1,
            "HostnameFormatDefault": "web-%index%",
            "tags": ["primary"],
            "networks": {"Storage": {"subnet": "leaf"}},
            "RoleParametersDefault": {"NeutronBridgeMappings": "a:b"},
            "ServicesDefault": [
                f"{S}{name}" for name in ("NeutronApi", "MySQL", "TripleoFirewall")
            ],
        }
    ],
    "networks": [
        {"name": "Storage", "name_lower": "storage", **SUBNET, "subnets": {"leaf": SUBNET}}
    ],
    "environment": {
        "resource_registry": {"OS::TripleO::Network::Storage": "/x.yaml", f"{S}Aide": "/y.yaml"},
        "parameter_defaults": {
            "WebCount": 2,
            "WebIPs": {"storage": ["10.0.0.5"]},
            "StorageVirtualFixedIPs": [{"ip_address": "10.0.0.5"}],
            "StorageAllocationPools": SUBNET["allocation_pools"],
            "HostnameMap": {"web-0": "a", "webb-1": "a"},
            "ServiceNetMap": {"MysqlNetwork": "storage"},
            "VipSubnetMap": {"Storage": "leaf"},
            "EndpointMap": {"NovaAdmin": {"protocol": "http", "port": 1, "host": "a"}},
            "NeutronNetworkVLANRanges": ["a:1:2"],
            "NeutronNetworkType": "vxlan",
            "ExtraFirewallRules": RULES,
            "WebParameters": {"ExtraFirewallRules": RULES, "NeutronBridgeMappings": "a:b"},
            "ExtraConfig": {"tripleo::firewall::firewall_rules": RULES},
        },
    },
}
WORDS = st.sampled_from(
    ["", "name", "Storage", "::/0", "fd00::1", "10.0.0.0/32", "٣", "a b", "1-0"]
)
SCALARS = st.one_of(st.none(), st.booleans(), st.integers(-1, 70000), st.floats(), WORDS)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(SCALARS, inner, max_size=2),
    max_leaves=3,
)


def paths(value, path=()):
    steps = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


def spoilt(changes):
    files = json.loads(json.dumps(SOUND))
    # The deepest first, so that each path is still there.
    for path, value in sorted(changes, key=lambda change: -len(change[0])):
        holder = functools.reduce(operator.getitem, path[:-1], files)
        holder[path[-1]] = value
    return {name: Document(f"/{name}.yaml", yaml.safe_dump(data)) for name, data in files.items()}


@pytest.fixture(scope="module", params=["train", "zed"])
def sound(request):
    tree, files = FolderTree(published_tree(request.param)), spoilt([])
    roles, nets = (data_file(files[name], stock=False) for name in ("roles", "networks"))
    return assemble(DeployCommand(), tree, roles, nets, (), ())


@settings(derandomize=True, max_examples=50, phases=[Phase.generate], deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(list(paths(SOUND))), VALUES), min_size=1, max_size=6))
def test_every_problem_has_a_place_a_cause_and_a_fix(sound, changes):
    files = spoilt(changes)
    roles, nets = (data_file(files[name], stock=False) for name in ("roles", "networks"))
    layer = Layer(
        files["environment"], Location("/environment.yaml", False), sound.command.position
    )
    # The sound deployment's rendering serves for all: it is most of the cost.
    deployment = Deployment(
        sound.command, sound.files, roles, nets, [*sound.layers, layer], (), True
    )
    overcloud = Overcloud(deployment)
    for check in CHECKS:
        for position, key, message, fix, *_ in check.find(overcloud):
            assert position.line > 0
            assert isinstance(key, str)
            assert message.endswith(".")
            assert fix.endswith((".", "?"))

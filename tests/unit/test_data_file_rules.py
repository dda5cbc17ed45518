"""The shape of roles data and network data."""

import glob
import json
import os
import shutil

import pytest
from jsonschema import Draft7Validator

from composer.base.document import Document
from composer.base.findings import Position
from composer.base.schema import load_schema
from composer.checks.engine import run_rules
from composer.command.model import DeployCommand, PathArgument
from composer.deployment.load import load_deployment
from composer.templates.releases import RELEASES
from tests.trees import published_tree
from tests.unit.deployments import brief, check, said, write

ROLE = "- name: Controller\n  ServicesDefault: []\n"
STORAGE = "- name: Storage\n  ip_subnet: 172.16.1.0/24\n"


def told(findings):
    return [
        (f.severity, os.path.basename(str(f.position)), f"{f.message} {f.fix}") for f in findings
    ]


@pytest.mark.parametrize("release", RELEASES)
def test_the_schemas_accept_every_stock_role_and_default_network(release):
    root = published_tree(release)
    for schema, pattern in (("roles", "roles/*.yaml"), ("networks", "network_data*.yaml")):
        Draft7Validator.check_schema(load_schema(schema))
        paths = glob.glob(os.path.join(root, pattern))
        assert paths
        for path in paths:
            Draft7Validator(load_schema(schema)).validate(Document.read(path).data or [])


@pytest.mark.parametrize("name", ["roles", "networks"])
def test_every_key_is_described_for_editors(name):
    described = []
    json.loads(
        json.dumps(load_schema(name)),
        object_hook=lambda o: described.extend(o.get("properties", {}).values()) or o,
    )
    assert len(described) > 20
    assert all(key["description"] for key in described)


@pytest.mark.parametrize(
    ("roles", "severity", "place", "text"),
    [
        ("# none\n", "error", "1:1", "The file holds no roles. List some, or leave out -r."),
        (
            STORAGE,
            "error",
            "1:1",
            "This file is network data, but -r takes roles data. Pass it with -n.",
        ),
        (
            "parameter_defaults: {}",
            "error",
            "1:1",
            "This file is an environment, but -r takes roles data. Pass it with -e.",
        ),
        (
            ROLE + "  CountDefualt: 1\n",
            "error",
            "3:3",
            "Controller has an unknown key, CountDefualt. Did you mean CountDefault?",
        ),
        (
            ROLE + "- nme: Compute\n",
            "error",
            "3:3",
            "The entry has an unknown key, nme. Did you mean name?",
        ),
        (
            ROLE + "  CountDefault: many\n",
            "error",
            "3:17",
            "Controller.CountDefault must be a whole number, 0 or more. Correct it.",
        ),
        (
            ROLE + "  tags: primary\n",
            "error",
            "3:9",
            'Controller.tags must be a list, but is text. Write it like ["primary", "controller"].',
        ),
    ],
)
def test_roles_shape(tmp_path, roles, severity, place, text):
    findings = check(tmp_path, roles=roles, only="roles-shape")
    assert told(findings) == [(severity, f"roles.yaml:{place}", text)]


def test_a_key_that_resembles_none_is_a_warning_unless_the_tree_reads_it(tmp_path):
    roles = write(tmp_path, "roles.yaml", ROLE + "  rack: 7\n")
    assert brief(check(tmp_path, roles=roles.read_text())) == [
        ("roles-shape", "warning", "roles.yaml:3:3")
    ]

    vendor = shutil.copytree(published_tree("train"), tmp_path / "vendor")
    write(
        vendor, "environments/racks.j2.yaml", "{% for role in roles %}# {{role.rack}}{% endfor %}"
    )
    command = DeployCommand(roles_file=PathArgument(str(roles), Position("script")))
    findings = run_rules(load_deployment(command, templates=str(vendor)))
    assert "roles-shape" not in {finding.rule for finding in findings}


def test_a_service_that_is_not_text_is_one_finding(tmp_path):
    roles = "- name: Controller\n  ServicesDefault: [7]\n"
    assert brief(check(tmp_path, roles=roles)) == [("roles-shape", "error", "roles.yaml:2:21")]


def test_unknown_keys_of_a_route_are_errors_and_the_missing_ones_are_not_added(tmp_path):
    networks = STORAGE + "  routes: [{ip_netmask: 10.0.0.0/8, nexthop: 172.16.1.1}]\n"
    assert told(check(tmp_path, networks=networks)) == [
        (
            "error",
            "networks.yaml:3:13",
            "Storage.routes[0] has an unknown key, ip_netmask. The keys are destination and "
            "nexthop.",
        )
    ]


def test_no_networks(tmp_path):
    assert check(tmp_path, networks="[]") == []
    assert brief(check(tmp_path, networks="# none\n")) == [
        ("networks-shape", "warning", "networks.yaml:1:1")
    ]


def test_a_quoted_false_would_count_as_true(tmp_path):
    assert said(check(tmp_path, networks=STORAGE + "  vip: 'false'\n")) == [
        "Storage.vip must be true or false, without quotes. Correct it."
    ]


def test_a_forgotten_dash_is_one_finding(tmp_path):
    networks = STORAGE + "  name: Tenant\n  ip_subnet: 172.16.0.0/24\n"
    assert told(check(tmp_path, networks=networks)) == [
        (
            "error",
            "networks.yaml:3:3",
            "name is also on line 1; only the last counts. Start this entry with a dash.",
        )
    ]


def test_names_clash_in_lower_case_too(tmp_path):
    networks = STORAGE + "- {name: Backup, name_lower: storage, ip_subnet: 10.9.0.0/24}\n"
    assert told(check(tmp_path, networks=networks, only="repeated-name")) == [
        (
            "error",
            "networks.yaml:3:10",
            "The network on line 1 is also called storage in lower case. Rename or remove one.",
        )
    ]
    assert brief(check(tmp_path, roles=ROLE + ROLE)) == [
        ("repeated-name", "warning", "roles.yaml:3:9")
    ]


def test_tags(tmp_path):
    findings = check(
        tmp_path, roles=ROLE + "  tags: [primary, controler, rack7]\n", only="unknown-role-tag"
    )
    assert [finding.severity for finding in findings] == ["warning", "note"]
    assert said(findings)[0] == "No template looks for the tag controler. Did you mean controller?"


def test_deprecated_parameters_must_be_named(tmp_path):
    roles = ROLE + "  uses_deprecated_params: true\n"
    assert brief(check(tmp_path, roles=roles)) == [
        ("no-deprecated-parameters", "error", "roles.yaml:3:3")
    ]
    assert check(tmp_path, roles=roles + "  deprecated_param_image: oldImage\n") == []
    assert check(tmp_path, roles=roles, release="zed") == []


def test_an_idle_key_in_many_entries_is_one_warning(tmp_path):
    roles = f"{ROLE}  owner: a\n{ROLE.replace('Controller', 'Compute')}  owner: b\n"
    assert brief(check(tmp_path, roles=roles, only="roles-shape")) == [
        ("roles-shape", "warning", "roles.yaml:3:3"),
        ("roles-shape", "note", "roles.yaml:6:3"),
    ]


def test_the_first_subnet_with_an_idle_key_has_the_warning(tmp_path):
    subnets = "".join(f"    leaf{n}: {{zone: a}}\n" for n in range(20))
    findings = check(tmp_path, networks=f"{STORAGE}  subnets:\n{subnets}", only="networks-shape")
    assert [f.position.line for f in findings if f.severity == "warning"] == [4]

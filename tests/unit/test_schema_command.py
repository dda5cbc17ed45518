import functools
import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

import composer
from composer.base.document import Document
from composer.deployment.values import TYPES, refusal
from composer.spec.builtin import builtin_specs
from composer.templates import fetch
from composer.templates.template import Parameter
from tests.trees import published_tree
from tests.unit.adopting import in_own_folder, run, save  # noqa: F401

OF_TYPE = {
    "string": "TimeZone",
    "number": "ComputeCount",
    "boolean": "NovaEnableRbdBackend",
    "json": "ExtraConfig",
    "comma_delimited_list": "NtpServer",
}
VALUES = [3, 1, 1.5, "3", " 3 ", "-1e3", "three", "", "TRUE", "n", True, "[1]", "a,b", [], {"a": 1}]


@functools.cache
def validator(kind, release="train"):
    return Draft7Validator(composer.schema(kind, release=release))


def takes(name, value):
    return validator("environment").is_valid({"parameter_defaults": {name: value}})


@pytest.mark.parametrize("kind", ["spec", "environment", "roles", "networks", "baremetal", "vips"])
@pytest.mark.parametrize("options", ["", "--release zed"])
def test_each_is_a_schema_that_stands_alone(kind, options, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path.cwd()))
    monkeypatch.delattr(fetch, "download_tree")
    text = run(f"schema {kind} {options}").stdout
    schema = json.loads(text)
    Draft7Validator.check_schema(schema)
    for line in (line for line in text.splitlines() if '"$ref"' in line):
        assert line.split('"')[3].removeprefix("#/definitions/") in schema["definitions"]


@pytest.mark.parametrize("kind", TYPES)
def test_values_are_taken_as_heat_takes_them(kind):
    by_heat = [value for value in VALUES if refusal(Parameter(kind), value) is None]
    by_schema = [value for value in VALUES if takes(OF_TYPE[kind], value)]
    # An editor reads an unquoted n or TRUE as text, where Heat may read a boolean.
    assert [v for v in by_schema if kind != "json" or v not in ("TRUE", "n")] == by_heat


def test_allowed_values_and_ranges():
    assert (takes("GlanceBackend", "rbd"), takes("GlanceBackend", "rdb")) == (True, False)
    assert (takes("MaxPoll", 10), takes("MaxPoll", 99)) == (True, False)
    assert (takes("KubesprayVars", {}), takes("KubesprayVars", "text")) == (True, False)
    assert takes("ParameterOfOurOwn", "anything")


def test_stock_environments_are_accepted():
    files = sorted(Path(published_tree("train"), "environments").glob("[a-d]*.yaml"))
    plain = [file for file in files if ".j2" not in file.name]
    assert len(plain) > 40
    refused = [
        f.name for f in plain if not validator("environment").is_valid(Document.read(f).data)
    ]
    assert refused == []


def test_roles_data_adds_names():
    save("roles.yaml", "- {name: Gpu}")
    schema = composer.schema("environment", release="train", roles_file="roles.yaml")
    assert "GpuCount" in schema["definitions"]["parameters"]["properties"]


@pytest.mark.parametrize("name", builtin_specs())
@pytest.mark.parametrize("release", [None, "wallaby"])
def test_built_in_specs_are_accepted(name, release):
    validator("spec", release).validate(Document.read(builtin_specs()[name]).data)


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("kubernetes: null", True),
        ("release: null", True),
        ("kubernetes: {loadbalancer_apiserver: null, network_plugin: null}", True),
        ("kubernetes: {loadbalancer_apiserver: {port: 443}}", True),
        ("roles: {Compute: null, Gpu: {add: [OurService]}}", True),
        ("parameters: {Debug: null}", True),
        ("kubernetes: {network_plugin: calicoo}", False),
        ("kubernetes: {loadbalancer_apiserver: {port: 0}}", False),
        ("roles: {Compute: {hosts: [{address: 192.0.2.1}]}}", False),
        ("parameters: {NovaReservedHostMemory: lots}", False),
        ("release: '16.2'", True),
        ("kubernetes: {vars: {kube_proxy_mode: ipvs, of_our_own: 1}}", True),
        ("kubernetes: {role_vars: {Compute: {kubelet_max_pods: [1]}}}", False),
        ("role: {}", False),
    ],
)
def test_one_file_of_a_spec(text, valid):
    assert validator("spec").is_valid(yaml.safe_load(text)) == valid


def test_the_spec_schema_offers_the_trees_names():
    offered = validator("spec").schema["definitions"]["service"]["examples"]
    assert {"base", "NovaCompute", "Kubernetes::Etcd"} <= set(offered)


def test_roles_are_not_ignored_for_want_of_templates():
    result = run("schema environment -r roles.yaml")
    assert result.exit_code == 2
    assert "Give --release or --templates." in result.stderr

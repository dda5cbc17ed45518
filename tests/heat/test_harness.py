"""The harness can refuse: other tests rely on that when they assert that Heat accepts."""

import json
import socket

import pytest

from composer.hot.yaql import library
from tests.heat import harness
from tests.heat.harness.engine import NetworkUse, offline

SERVER = """
heat_template_version: queens
parameters:
  image: {type: string, constraints: [custom_constraint: glance.image]}
resources:
  subnet:
    type: OS::Neutron::Subnet
    properties: {network: private, cidr: 192.0.2.0/24}
  group:
    type: OS::Neutron::SecurityGroup
    properties: {rules: [{protocol: tcp, port_range_min: 22, port_range_max: 22}]}
  port:
    type: OS::Neutron::Port
    properties: {network: private, security_groups: [get_resource: group]}
  server:
    type: OS::Nova::Server
    properties:
      image: {get_param: image}
      flavor: m1.small
      key_name: mine
      metadata: {group: masters}
      tags: [master]
      networks: [port: {get_resource: port}]
"""


def environment(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def test_a_refusal_leaves_nothing_behind(rendered, tmp_path):
    train = rendered("train")
    bad_count = environment(tmp_path, "a.yaml", "parameter_defaults: {ControllerCount: three}")
    bad_path = environment(tmp_path, "b.yaml", "resource_registry: {A::B: absent.yaml}")

    refusal = harness.validate(train, [bad_count])
    assert refusal.stage == "validation"
    assert "ControllerCount" in refusal.message
    assert harness.validate(train, [bad_path]).stage == "client"
    assert harness.validate(train) is None


@pytest.mark.parametrize(
    ("release", "merged"), [("victoria", {"a": 1, "b": 2}), ("wallaby", {"b": 2})]
)
def test_files_merge_as_in_the_release(rendered, tmp_path, release, merged):
    files = [
        environment(tmp_path, "a.yaml", "parameter_defaults: {HostnameMap: {a: 1}}"),
        environment(tmp_path, "b.yaml", "parameter_defaults: {HostnameMap: {b: 2}}"),
    ]
    parameters = harness.merged_environment(rendered(release), files)["parameter_defaults"]
    assert parameters["HostnameMap"] == merged


def test_a_template_meets_the_real_resource_schemas():
    def refusal(text):
        return harness.validate_template(text, parameters={"image": "centos"})

    assert refusal(SERVER) is None
    assert "Unknown Property key_nam" in refusal(SERVER.replace("key_name", "key_nam")).message
    assert "192.0.2.0/99" in refusal(SERVER.replace("/24", "/99")).message
    assert "65535" in refusal(SERVER.replace("max: 22", "max: 70000")).message


def test_the_network_is_out_of_reach(tmp_path):
    with socket.socket(socket.AF_UNIX) as unused, offline(), pytest.raises(NetworkUse):
        unused.connect(str(tmp_path / "socket"))


def test_heat_has_the_underclouds_yaql_and_compose_env_its_own(tmp_path):
    """Only the older one can format text, and Heat's default limit is 200 items."""
    expression = "'{0}!'.format(range(300).toList().len())"
    outputs = {"text": {"value": {"yaql": {"expression": expression}}}}
    template = {"heat_template_version": "queens", "outputs": outputs}
    path = environment(tmp_path, "a.yaml", json.dumps(template))
    assert harness.create_template(path, {}) == {"text": "300!"}

    with pytest.raises(library.exceptions.NoMatchingMethodException):
        library.yaql.eval(expression)

"""Real Heat, with its own Neutron, Nova and Cinder resource types, on `--emit heat-stack`."""

import re

import pytest
import yaml

from composer.cluster.model import GlusterDisks
from composer.emit import heat_stack
from tests.cluster_specs import composed
from tests.heat import harness
from tests.stack_specs import (
    BUILT_IN,
    PUBLIC_KEY,
    VARIANTS,
    Stack,
    composition_of,
    on_cloud,
    unplaced,
)


def validate(text):
    """Heat puts off checking a value that refers to a resource, so it is asked a second time."""
    template = Stack(text).template
    given = {"public_key": PUBLIC_KEY} if "public_key" in template["parameters"] else {}
    resolved = yaml.safe_dump(without_references(template))
    refusals = (harness.validate_template(each, parameters=given) for each in (text, resolved))
    return next(filter(None, refusals), None)


def without_references(value):
    if isinstance(value, list):
        return [without_references(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "get_attr" in value or "yaql" in value:
        return "2001:db8::9" if "':' in" in str(value) else "192.0.2.9"
    return value.get("get_resource") or {k: without_references(v) for k, v in value.items()}


@pytest.fixture
def with_disks(tmp_path):
    cluster = composed(tmp_path, on_cloud(volume_type="ssd")).cluster
    disks = {"Compute": GlusterDisks(("/dev/vdb", "/dev/vdc"), ())}
    return heat_stack.render(cluster._replace(disks=disks))


@pytest.mark.parametrize("name", [*BUILT_IN, *VARIANTS])
def test_heat_accepts_the_stack(tmp_path, name):
    assert validate(composition_of(tmp_path, name).emit("heat-stack")) is None


def test_heat_accepts_volumes(with_disks):
    assert validate(with_disks) is None


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("port_range_max: 22", "port_range_max: 70000", "70000 is out of range"),
        ("protocol: udp", "protocol: udb", '"udb" is not an allowed value'),
        ("cidr: 192.0.2.0/24", "cidr: 192.0.2.0/33", "Invalid net cidr"),
        ("ip_address: 192.0.2.11", "ip_address: 192.0.2.311", "Invalid IP address"),
        ("user_data_format:", "userdata_format:", "Unknown Property userdata_format"),
        ("floating_network:", "network:", "Unknown Property network"),
        ("size: 100", "size: 0", "0 is out of range"),
        ("floating_ip_address]", "floating_address]", "floating_address) is incorrect"),
        ("get_resource: group_etcd", "get_resource: group_etc", '"group_etc"'),
    ],
)
def test_heat_refuses_a_damaged_stack(with_disks, right, wrong, complaint):
    assert right in with_disks
    refusal = validate(with_disks.replace(right, wrong, 1))
    assert refusal.stage == "validation"
    assert complaint in refusal.message


@pytest.mark.parametrize("parameters", [{}, {"public_key": ""}, {"public_key": "id_rsa.pub"}])
def test_heat_wants_a_public_key(with_disks, parameters):
    assert "public_key" in harness.validate_template(with_disks, parameters=parameters).message


def test_the_header_names_the_limits_that_heat_enforces(tmp_path):
    spec = on_cloud(unplaced(vars={"kube_pods_subnet": "10.128.0.0/12"}))
    spec["roles"]["Compute"]["count"] = 1000
    text = composed(tmp_path, spec).emit("heat-stack")
    limits = {name: int(size) for name, size in re.findall(r"(max_\w+) = (\d+)", text)}
    assert len(limits) == 3
    assert harness.past_limit(text, limits) is None
    for name in limits:
        assert harness.past_limit(text, {key: limits[key] for key in limits if key != name})


def outputs_of(tmp_path, name, fixed_ips):
    """Heat works them out, with stand-ins for the ports and floating addresses."""
    template = Stack(composition_of(tmp_path, name).emit("heat-stack")).template
    attributes = {"fixed_ips": fixed_ips, "floating_ip_address": "198.51.100.77"}
    stand_in = {
        "heat_template_version": "2016-10-14",
        "outputs": {key: {"value": value} for key, value in attributes.items()},
    }
    template["resources"] = {
        key: {"type": "stand-in.yaml"}
        for key in template["resources"]
        if key.startswith(("port_", "floating_"))
    }
    (tmp_path / "stand-in.yaml").write_text(yaml.safe_dump(stand_in))
    (tmp_path / "stack.yaml").write_text(yaml.safe_dump(template))
    return harness.create_template(tmp_path / "stack.yaml", {"public_key": PUBLIC_KEY})


@pytest.mark.parametrize(
    ("name", "addresses"),
    [("no hosts", ["192.168.79.250"]), ("dual stack", ["2001:db8:1::fffe", "192.168.79.250"])],
)
def test_the_outputs_tell_the_addresses_that_neutron_chose(tmp_path, name, addresses):
    master, worker = "overcloud-controller-0", "overcloud-novacompute-0"
    assert outputs_of(tmp_path, name, [{"ip_address": each} for each in addresses]) == {
        "hosts": {"Controller": {master: "192.168.79.250"}, "Compute": {worker: "192.168.79.250"}},
        "floating_addresses": {master: "198.51.100.77"},
        "ssh_config": (
            f"Host {master} 192.168.79.250\n  HostName 198.51.100.77\n  ProxyJump none\n"
            f"Host {worker}\n  HostName 192.168.79.250\n"
            f"Host *\n  User cloud-user\n  ProxyJump {master}\n"
        ),
    }

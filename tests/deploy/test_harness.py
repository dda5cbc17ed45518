"""The harness can refuse at each stage: other tests rely on that when they see it accept."""

import random

import pytest

from tests.deploy.seeded import Site

LAYOUT = """network_config:
- type: interface
  name: nic1
  addresses: [{ip_netmask: "{{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}"}]
"""


@pytest.fixture
def site():
    return Site("wallaby", random.Random(0), stock_roles=False)


def test_each_stage_before_heat_refuses(undercloud, tmp_path, site):
    wallaby = undercloud("wallaby")
    (tmp_path / "deploy.sh").write_text("echo done")
    assert wallaby.run_script(tmp_path).refusal == ("script", "it deploys nothing")
    assert wallaby.deploy(tmp_path, ["--templates", "--bogus"]).refusal.stage == "client"

    site.vips[1]["network"] = "outside"
    stage, message = wallaby.deploy(tmp_path, site.write(tmp_path)).refusal
    assert (stage, "outside" in message) == ("provisioning", True)


def test_nothing_stands_in_for_ports(undercloud, tmp_path, site):
    site.drop("-b", "--vip-file", "-n", "-r")
    stage, message = undercloud("wallaby").deploy(tmp_path, site.write(tmp_path)).refusal
    assert (stage, "neutron" in message.lower()) == ("validation", True)


def test_layouts_are_rendered_at_provisioning_and_judged(undercloud, tmp_path, site):
    site.flags.append(["--network-config"])
    for role, text in zip(site.nodes, [LAYOUT, LAYOUT.replace("  name: nic1\n", "")]):
        site.files[f"{role['name']}.j2"] = text
        role["defaults"]["network_config"] = {"template": f"/home/stack/{role['name']}.j2"}
    arguments = site.write(tmp_path)
    before = sorted(tmp_path.rglob("*"))

    outcome = undercloud("wallaby").deploy(tmp_path, arguments)

    assert outcome.refusal.stage == "layouts"
    controller, compute = outcome.provisioned_layouts.values()
    assert controller.config[0]["addresses"] == [{"ip_netmask": "192.168.24.11/24"}]
    assert (controller.error, controller.warnings) == (None, [])
    assert "require 'name'" in compute.error
    assert sorted(tmp_path.rglob("*")) == before


def test_the_undercloud_has_no_network(undercloud, tmp_path):
    (tmp_path / "deploy.sh").write_text("tail -n +3 /proc/net/dev >&2; false")
    interfaces = undercloud("wallaby").run_script(tmp_path).refusal.message.splitlines()
    assert [line.split(":")[0].strip() for line in interfaces] == ["lo"]

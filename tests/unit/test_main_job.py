import subprocess
import sys

import pytest
import yaml

import composer
from composer.templates.releases import RELEASES
from tests.unit.process import run
from tests.unit.specs import SERVICES, TREE, services, turned_off

# From scenario006 of tripleo-heat-templates at a314d1b546.
COMMON = "Docker Kernel Ntp Snmp Timezone TripleoPackages TripleoFirewall Sshd"
DISABLED = """
    SwiftProxy SwiftStorage SwiftRingBuilder Keystone GlanceApi MySQL MySQLClient NeutronBgpVpnApi
    NeutronDhcpAgent NeutronL3Agent NeutronMetadataAgent NeutronServer NeutronCorePlugin
    NeutronOvsAgent RabbitMQ HAproxy Keepalived Memcached NovaConductor NovaApi NovaPlacement
    NovaMetadata NovaScheduler NovaCompute NovaLibvirt
"""


def main_job(release):
    composition = composer.compose("multinode-k8s", release=release)
    return composition, yaml.safe_load(composition.emit())


def test_queens_gives_the_reference_deployment():
    _, env = main_job("queens")
    assert services(env, "Controller") == [
        *COMMON.split(),
        "Kubernetes::Master",
        "Kubernetes::Worker",
    ]
    assert services(env, "Compute") == [*COMMON.split(), "Kubernetes::Worker"]
    assert env["parameter_defaults"]["Debug"] is True
    for role in ("Controller", "Compute"):
        layout = env["resource_registry"][f"OS::TripleO::{role}::Net::SoftwareConfig"]
        assert layout == f"{TREE}/ci/common/net-config-multinode.yaml"


@pytest.mark.parametrize("release", RELEASES)
def test_every_listed_service_is_on_and_no_disabled_one(release):
    composition, env = main_job(release)
    is_on = composition.deployment.registry.is_on
    assert composition.findings == []
    assert [name for name in DISABLED.split() if is_on(SERVICES + name)] == []
    assert [name for name in services(env, "Controller") if not is_on(SERVICES + name)] == []
    assert env["parameter_defaults"]["KubesprayVars"]["loadbalancer_apiserver_localhost"] is False


@pytest.mark.parametrize(
    ("release", "runtime", "clock", "remark"),
    [
        ("rocky", "Docker", "Ntp", None),
        ("stein", "Docker", "Timesync", "Stein has Timesync in place of Ntp."),
        ("train", "Podman", "Timesync", "Train has Podman in place of Docker and Timesync in"),
        ("zed", "Podman", "Timesync", "Zed has Podman in place of Docker and Timesync in"),
    ],
)
def test_services_follow_the_release(release, runtime, clock, remark):
    composition, env = main_job(release)
    assert services(env, "Compute")[:3] == [runtime, "Kernel", clock]
    text = composition.emit()
    assert f"  # {remark}" in text if remark else "in place of" not in text


def test_nic_layouts_are_parameters_from_victoria():
    _, env = main_job("victoria")
    assert env["parameter_defaults"]["ComputeNetworkConfigTemplate"] == "templates/ci/multinode.j2"
    assert not [key for key in env["resource_registry"] if "SoftwareConfig" in key]


@pytest.mark.parametrize(
    ("release", "shared"),
    [
        ("queens", {"NeutronCorePluginML2OVN", "Logging::Keystone", "TLSProxyBase"}),
        ("train", {"Chrony", "Logging::NovaApi"}),
    ],
)
def test_nested_keys_and_alias_targets_are_never_disabled(release, shared):
    _, env = main_job(release)
    assert "Keystone" in turned_off(env)
    assert not turned_off(env) & shared


def test_the_header_gives_the_deploy_command_in_order():
    composition, _ = main_job("queens")
    environments = f"#     -e {TREE}/environments"
    assert composition.emit().splitlines()[1:19] == [
        "# Composed by compose-env from the spec multinode-k8s, for Queens.",
        "#",
        "# With this file saved as env.yaml, deploy it with:",
        "#   openstack overcloud deploy \\",
        f"#     --templates {TREE} \\",
        "#     --config-download \\",
        "#     --deployed-server \\",
        "#     --disable-validations \\",
        "#     -r roles_data.yaml \\",
        f"{environments}/config-download-environment.yaml \\",
        f"{environments}/deployed-server-environment.yaml \\",
        f"{environments}/deployed-server-bootstrap-environment-centos.yaml \\",
        "#     -e env.yaml",
        "#",
        "# The undercloud's control plane must have 192.168.24.0/24 (ctlplane-subnet).",
        "#",
        "# It needs these files beside it, which the same spec gives:",
        "#   roles_data.yaml, with --emit roles-data",
    ]


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("spec", ["k8s", "overcloud-minimal", "overcloud-ha"])
def test_the_other_builtin_specs_serve_every_release(spec, release):
    assert composer.compose(spec, release=release).findings == []


def test_the_command_prints_the_same_bytes_each_time(tmp_path):
    first, second = (run("multinode-k8s", "--release", "queens") for _ in range(2))
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout == second.stdout == main_job("queens")[0].emit()


def test_options_may_come_before_the_spec():
    assert run("--release", "16.2", "k8s").stdout == composer.compose("k8s", release="16.2").emit()


def test_errors_leave_standard_output_empty():
    result = run("multinode-k8s", "--set", "parameters.Debgu=true")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("--set:1:1: error: No template declares Debgu.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["multinode-k8"],
            "multinode-k8 is neither a built-in spec nor a file. Did you mean multinode-k8s?",
        ),
        (["chek", "-e", "a.yaml"], "chek is neither a command nor a spec. Did you mean check?"),
        (["k8s", "--release", "Train"], "There is no release Train. Did you mean train?"),
        (
            ["k8s", "--templates", "/"],
            "/ is not a TripleO template tree: it has no overcloud.j2.yaml. "
            "Correct --templates, or name a release with --release.",
        ),
    ],
)
def test_what_cannot_run_exits_with_2(arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout, result.stderr) == (2, "", f"compose-env: {message}\n")


@pytest.mark.parametrize("arguments", [["--help"], ["list"]])
def test_help_and_list_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "composer", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    heavy = "jsonschema jsonschema_rs ruamel.yaml jinja2 tripleo_common tree_sitter"
    assert not imported & set(heavy.split())

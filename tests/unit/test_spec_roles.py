import pytest
import yaml

import composer
from tests.unit.deployments import write
from tests.unit.specs import (
    SERVICES,
    TREE,
    composed,
    environment,
    refusals,
    services,
    turned_off,
)

CUSTOM = """
    release: train
    roles:
      Controller: {services: [Sshd]}
      Gpu: {from: ComputeSriov, count: 2, remove: [Snmp], parameters: {TunedProfileName: fast}}
"""


def test_add_and_remove_build_on_what_is_extended(tmp_path):
    write(
        tmp_path, "base/a.yaml", "{extends: k8s, roles: {Compute: {add: [Tuned], remove: [Snmp]}}}"
    )
    env = environment(
        tmp_path,
        """
        extends: base/a.yaml
        roles:
          Compute: {add: [Snmp, CACerts], remove: [Ntp, Docker]}
        """,
    )
    assert services(env, "Compute") == [
        *("Kernel", "Snmp", "Timezone", "TripleoPackages", "TripleoFirewall", "Sshd"),
        *("Kubernetes::Worker", "Tuned", "CACerts"),
    ]


def test_new_services_replace_inherited_changes(tmp_path):
    write(tmp_path, "a.yaml", "{release: train, roles: {Compute: {add: [Tuned]}}}")
    env = environment(tmp_path, "{extends: a.yaml, roles: {Compute: {services: [Sshd]}}}")
    assert services(env, "Compute") == ["Sshd"]


def test_null_removes_and_a_default_role_left_out_gets_no_nodes(tmp_path):
    spec = "{extends: multinode-k8s, roles: {Compute: null}, parameters: {Debug: null}}"
    env = environment(tmp_path, spec, release="train")
    counts = {k: v for k, v in env["parameter_defaults"].items() if k.endswith("Count")}
    assert counts == {"ControllerCount": 1, "ComputeCount": 0}
    assert "Debug" not in env["parameter_defaults"]


def test_a_count_from_an_environment_is_zeroed_too(tmp_path):
    write(tmp_path, "n.yaml", "parameter_defaults: {BlockStorageCount: 2}")
    env = environment(tmp_path, "{extends: k8s, environments: [n.yaml]}")
    assert env["parameter_defaults"]["BlockStorageCount"] == 0


def test_hosts_replace_an_inherited_count_and_become_names(tmp_path):
    env = environment(
        tmp_path,
        """
        extends: overcloud-ha
        stack: lab
        roles:
          Compute: {hosts: [{name: cpu-a}]}
        """,
    )
    assert env["parameter_defaults"]["ComputeCount"] == 1
    assert env["parameter_defaults"]["HostnameMap"] == {"lab-novacompute-0": "cpu-a"}


def test_a_role_with_nothing_under_it_is_the_stock_role(tmp_path):
    env = environment(tmp_path, "release: train\nroles:\n  Controller:\n")
    assert {"Keystone", "BarbicanApi"} <= set(services(env, "Controller"))
    assert SERVICES + "Etcd" not in env["resource_registry"]
    assert "NovaCompute" in turned_off(env)


def test_groups_nest_and_builtin_ones_bring_their_environments(tmp_path):
    composition = composed(
        tmp_path,
        """
        release: train
        groups: {mine: [Tuned, safe], safe: [hardening, Tuned]}
        roles:
          Controller: {services: [mine]}
        """,
    )
    (role,) = composition.cluster.spec.roles
    assert role.services == ("Tuned", "AuditD", "LoginDefs", "Securetty", "Sshd", "TripleoFirewall")
    assert role.enabled == set(role.services)
    assert composition.environments[0] == f"{TREE}/environments/auditd.yaml"


def test_naming_a_service_turns_it_on_and_the_registry_has_the_last_word(tmp_path):
    spec = "{extends: overcloud-minimal, release: train, roles: {Controller: {add: [Etcd]}}"
    key = SERVICES + "Etcd"
    on = environment(tmp_path, spec + "}")["resource_registry"]
    off = environment(tmp_path, spec + ", registry: {Etcd: OS::Heat::None}}")
    assert on[key] == f"{TREE}/deployment/etcd/etcd-container-puppet.yaml"
    assert off["resource_registry"][key] == "OS::Heat::None"


def test_a_service_that_a_users_template_nests_stays_on(tmp_path):
    write(
        tmp_path,
        "hook.yaml",
        "{heat_template_version: rocky, resources: {a: {type: 'OS::TripleO::Services::Tuned'}}}",
    )
    assert "Tuned" in turned_off(environment(tmp_path, "{extends: k8s, release: train}"))
    spec = "{extends: k8s, release: train, registry: {OS::TripleO::NodeUserData: hook.yaml}}"
    assert "Tuned" not in turned_off(environment(tmp_path, spec))


def test_a_custom_role_needs_a_roles_file(tmp_path):
    assert refusals(tmp_path, CUSTOM) == [
        "spec.yaml:4:3 needs-roles-file: The templates' default roles data has no role Gpu, so the "
        "deploy would ignore it. Write a roles file with --emit roles-data and give it with -r, "
        "or use -o DIR."
    ]


def test_the_emitted_roles_data_serves_as_that_file(tmp_path):
    text = composed(tmp_path, CUSTOM).emit("roles-data")
    roles = write(tmp_path, "roles.yaml", text)
    composition = composed(tmp_path, CUSTOM, roles_file=roles)
    defaults = yaml.safe_load(composition.emit())["parameter_defaults"]
    _, gpu = yaml.safe_load(text)
    assert (gpu["name"], gpu["CountDefault"]) == ("Gpu", 2)
    assert gpu["ServicesDefault"] == defaults["GpuServices"]
    assert not {"HostnameFormatDefault", "deprecated_nic_config_name"} & gpu.keys()
    assert defaults["GpuParameters"] == {"TunedProfileName": "fast"}
    assert "ComputeCount" not in defaults
    assert f"#     -r {roles} \\\n" in composition.emit()


def test_only_the_first_of_two_controllers_is_primary(tmp_path):
    spec = "{release: train, roles: {Controller: {}, Second: {from: Controller}}}"
    roles = yaml.safe_load(composed(tmp_path, spec).emit("roles-data"))
    assert ["primary" in role["tags"] for role in roles] == [True, False]


def test_roles_of_a_roles_file_that_the_spec_leaves_out_keep_their_services(tmp_path):
    roles = write(
        tmp_path,
        "roles.yaml",
        """
        - {name: Controller}
        - {name: Other, CountDefault: 1, ServicesDefault: ['OS::TripleO::Services::Tuned']}
        """,
    )
    spec = "{release: train, roles: {Controller: {services: [Sshd]}}}"
    env = environment(tmp_path, spec, roles_file=roles)
    assert "Tuned" not in turned_off(env)
    assert "OtherCount" not in env["parameter_defaults"]


@pytest.mark.parametrize(
    ("override", "key", "value"),
    [
        ("roles.Compute.count=4", "ComputeCount", 4),
        ("parameters.NtpServer=[a, b]", "NtpServer", ["a", "b"]),
        ('parameters.ExtraConfig."a.b"=x=y', "ExtraConfig", {"a.b": "x=y"}),
    ],
)
def test_set_overrides_one_value(override, key, value):
    env = yaml.safe_load(composer.compose("k8s", release="train", overrides=[override]).emit())
    assert env["parameter_defaults"][key] == value

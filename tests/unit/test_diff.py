import json
import os

import pytest

import composer
from composer.templates.releases import INSTALLED_TREE
from tests.unit.adopting import SECRET, in_own_folder, run, save  # noqa: F401

HOOK = "heat_template_version: rocky\noutputs:\n  'OS::stack_id': {value: {get_file: run.sh}}\n"


def lines(old, new, options="--release train"):
    save("old.yaml", old), save("new.yaml", new)
    result = run(f"diff old.yaml new.yaml {options}")
    assert result.exit_code == int(bool(result.stdout)), result.stderr
    return [line.strip() for line in result.stdout.splitlines() if line]


def defaults(text):
    return f"parameter_defaults: {{{text}}}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("TimeZone: CET, Debug: true", "Debug: yes, TimeZone: CET"),
        ("ComputeCount: '2', NtpServer: 'a,b'", "ComputeCount: 2, NtpServer: [a, b]"),
        ("NovaReservedHostMemory: 4096", ""),
        ("NtpServr: a, BarbicanWorkers: 1", "BarbicanWorkers: 2"),
        ("ComputeParameters: {Nonsense: 1}", ""),
        (
            "ComputeServices: [OS::TripleO::Services::Sshd, OS::TripleO::Services::Kernel]",
            "ComputeServices: [OS::TripleO::Services::Sshd, OS::TripleO::Services::Kernel,"
            " OS::TripleO::Services::BarbicanApi]",
        ),
    ],
)
def test_the_same_effect_is_no_change(old, new):
    assert lines(defaults(old), defaults(new)) == []


def test_what_has_no_effect_is_named_on_standard_error():
    save("old.yaml", ""), save("new.yaml", defaults("BarbicanWorkers: 2"))
    result = run("diff old.yaml new.yaml --release train")
    left_out, templates, *gaps = result.stderr.splitlines()
    assert left_out == "Left out, since no template in use reads them: BarbicanWorkers."
    assert templates.startswith("Templates: the built-in catalog of Train")
    assert "Not examined: the effect on hiera and containers, which needs --templates" in gaps


def test_each_kind_of_change():
    new = f"""
        resource_registry:
          OS::TripleO::Services::NovaMigrationTarget: OS::Heat::None
          OS::TripleO::Services::Memcached:
            {INSTALLED_TREE}/deployment/time/timezone-baremetal-ansible.yaml
          OS::TripleO::Compute::Net::SoftwareConfig: {INSTALLED_TREE}/net-config-noop.yaml
        parameter_defaults:
          ControllerCount: 3
          TimeZone: CET
          ExtraConfig: {{a: 1, b: true}}
    """
    assert lines(defaults("ExtraConfig: {b: 1, c: 3}"), new) == [
        "Dangers",
        "! NovaMigrationTarget would be taken off Compute, which runs it.",
        "! The NIC layout of Compute changes, and this deploy leaves running nodes as they are"
        " unless NetworkDeploymentActions has UPDATE.",
        "Role Compute",
        "- service NovaMigrationTarget",
        "Role Controller",
        "~ nodes: 1 -> 3",
        "~ service Memcached: deployment/memcached/memcached-container-puppet.yaml"
        " -> deployment/time/timezone-baremetal-ansible.yaml",
        "Mappings",
        "~ OS::TripleO::Compute::Net::SoftwareConfig: net-config-bridge.yaml"
        " -> net-config-noop.yaml",
        "Parameters",
        "+ ExtraConfig.a: 1",
        "~ ExtraConfig.b: 1 -> true",
        "- ExtraConfig.c: 3",
        '~ TimeZone: "UTC" -> "CET"',
    ]


def test_own_templates_are_compared_by_content():
    for folder in "ab":
        save(f"{folder}/hook.yaml", f"# In {folder}\n{HOOK}"), save(f"{folder}/run.sh", "true")
    old, new = (f"resource_registry: {{'OS::TripleO::NodeUserData': {x}/hook.yaml}}" for x in "ab")
    assert lines(old, new) == []
    save("b/run.sh", "false")
    assert lines(old, new)[1] == "~ OS::TripleO::NodeUserData: a/hook.yaml -> b/hook.yaml"


def test_ports_of_specs():
    rule = (
        "extends: k8s\nfirewall: {{{}: {{roles: [Compute], ports: [{}], sources: [10.0.0.0/8]}}}}"
    )
    assert lines(rule.format("one", "80, 443"), rule.format("another", "443, 8080"), "")[:3] == [
        "Role Compute",
        "- port 80/tcp from 10.0.0.0/8",
        "+ port 8080/tcp from 10.0.0.0/8",
    ]


def test_the_api_port_shows_as_a_port_and_a_variable():
    found = lines("extends: k8s", "extends: k8s\nkubernetes: {vars: {kube_apiserver_port: 7}}", "")
    assert {"- port 6443/tcp", "+ port 7/tcp"} <= {line.split(" from")[0] for line in found}
    assert found[-1].startswith(("+ KubesprayVars.kube_apiserver_port: 7", "~ KubesprayVars.kube_"))


def test_ports_in_puppets_data():
    new = "ComputeExtraConfig: {'tripleo::firewall::firewall_rules': {'300 x': {dport: 9100}}}"
    assert lines("", defaults(new)) == ["Role Compute", "+ port 9100/tcp"]


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ("AdminPassword: {}", "AdminPassword"),
        ("ExtraConfig: {{'a::password': {}}}", "ExtraConfig.a::password"),
        (
            "ContainerImageRegistryCredentials: {{a: {{{}: b}}}}",
            "ContainerImageRegistryCredentials",
        ),
    ],
)
def test_a_changed_secret_is_reported_but_not_shown(entry, shown):
    old, new = (defaults(entry.format(SECRET + end)) for end in "12")
    assert lines(old, new) == ["Parameters", f"~ {shown}: <hidden> -> <hidden>"]
    result = run("diff old.yaml new.yaml --release train --format json")
    assert json.loads(result.stdout)["changes"][0]["new"] == "<hidden>"
    assert SECRET not in result.output


def test_a_spec_equals_its_output_and_its_folder():
    composition = composer.compose("k8s-external-lb")
    save("env.yaml", composition.emit())
    composition.write("out")
    assert composer.diff("k8s-external-lb", "env.yaml").changes == []
    assert composer.diff("out/env.yaml", "k8s-external-lb").changes == []
    assert composer.diff("k8s-ha", "env.yaml").changes != []


def test_a_script_lends_its_roles():
    save("roles.yaml", "- {name: Gpu, tags: [primary, controller], ServicesDefault: []}")
    save("a.yaml", defaults("GpuCount: 1")), save("b.yaml", defaults("GpuCount: 2"))
    save("deploy", "touch ran\nopenstack overcloud deploy --templates -r roles.yaml -e a.yaml")
    assert composer.diff("deploy", "b.yaml", release="train").changes == [
        ("nodes", "Gpu", (), 1, 2)
    ]
    assert not os.path.exists("ran")


@pytest.mark.parametrize(
    ("side", "said"),
    [
        ("absent.yaml", "neither a built-in spec nor a file"),
        ("broken.yaml", "invalid-yaml"),
        ("list.yaml", "environment-shape"),
        ("deploy.sh", "gone.yaml does not exist"),
        ("stray.sh", "No flag takes good.yaml."),
        (".", "is no plain file"),
    ],
)
def test_trouble_is_not_taken_for_a_difference(side, said):
    save("good.yaml", ""), save("broken.yaml", "a: ["), save("list.yaml", "- a")
    save("deploy.sh", "openstack overcloud deploy --templates -e gone.yaml")
    save("stray.sh", "openstack overcloud deploy --stack a good.yaml --templates")
    result = run(f"diff good.yaml {side} --release train")
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


def deploy(name, flags):
    save(name, f"openstack overcloud deploy --templates {flags}")


def test_flags_that_shape_the_stack():
    deploy("old.sh", "--ntp-server a --timeout 90 --skip-deploy-identifier")
    deploy("new.sh", "--ntp-server b --timeout 60 --skip-tags ceph")
    assert run("diff old.sh new.sh --release train").stdout == (
        'Parameters\n  ~ NtpServer: ["a"] -> ["b"]\n\n'
        'Flags\n  - --skip-deploy-identifier\n  + --skip-tags: "ceph"\n'
    )


@pytest.mark.parametrize("old", ["../old", "old copy"])
@pytest.mark.parametrize("path", ["env/a.yaml", "~/env/a.yaml"])
def test_each_script_reads_its_own_checkout(monkeypatch, old, path):
    for folder, count in (("new", 3), (f"new/{old}", 2)):
        save(f"{folder}/env/a.yaml", defaults(f"ComputeCount: {count}"))
        deploy(f"{folder}/bin/deploy.sh", f"-e {path}")
    monkeypatch.chdir("new")
    sides, options = [f"{old}/bin/deploy.sh", "bin/deploy.sh"], {"/home/stack": "."}
    for order, counts in ((sides, (2, 3)), (sides[::-1], (3, 2))):
        found = composer.diff(*order, release="train", path_map=options).changes
        assert found == [("nodes", "Compute", (), *counts)]


def test_a_namesake_in_a_subfolder_is_no_checkout():
    save("a.yaml", defaults("ComputeCount: 2")), save("edge/b.yaml", defaults("ComputeCount: 3"))
    deploy("deploy.sh", "-e ~/a.yaml"), deploy("edge/deploy.sh", "-e ~/a.yaml -e ~/edge/b.yaml")
    result = run("diff deploy.sh edge/deploy.sh --release train --map /home/stack=.")
    assert result.stdout == "Role Compute\n  ~ nodes: 2 -> 3\n"


def test_a_script_equals_the_folder_composed_from_its_import():
    save("secret.yaml", defaults(f"AdminPassword: {SECRET}"))
    deploy("deploy.sh", "-e secret.yaml --ntp-server a")
    composer.import_deployment(script="deploy.sh", release="train", output="spec.yaml")
    composer.compose("spec.yaml").write("out")
    assert composer.diff("deploy.sh", "out/deploy.sh", release="train").changes == []

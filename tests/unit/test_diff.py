import json
import os
import shutil
from pathlib import Path

import pytest

import composer
from composer.templates.releases import INSTALLED_TREE
from tests.trees import published_tree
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


def test_a_service_that_is_listed_again_is_a_change():
    def listing(names):
        return defaults(
            f"ComputeServices: {[f'OS::TripleO::Services::{x}' for x in names.split()]}"
        )

    assert lines(listing("Sshd Kernel"), listing("Sshd Kernel Sshd")) == [
        "Role Compute",
        "~ listings of Sshd: 1 -> 2",
    ]
    assert "order of services" in lines(listing("Sshd Kernel Sshd"), listing("Sshd Sshd Kernel"))[1]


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


LOOKS_UP = """
    heat_template_version: rocky
    parameters:
      RoleParameters: {type: json, default: {}}
    outputs:
      role_data: {value: {service_name: tuned, config_settings: {'my::size': %s}}}
"""
OWN_SERVICE = "resource_registry: {'OS::TripleO::Services::Tuned': service.yaml}\n"


@pytest.mark.parametrize(
    "lookup",
    [
        "{get_param: [RoleParameters, MySize]}",
        "{get_param: RoleParameters}",
        "{map_replace: [{size: MySize}, {values: {get_param: RoleParameters}}]}",
    ],
)
def test_a_value_that_a_template_looks_up_by_role(lookup):
    save("service.yaml", LOOKS_UP % lookup)
    old, new = (OWN_SERVICE + defaults(f"ComputeParameters: {{MySize: {n}}}") for n in (10, 99))
    assert lines(old, new) == ["Parameters", "~ ComputeParameters.MySize: 10 -> 99"]


def test_the_order_of_firewall_rules():
    rules = (
        "ExtraConfig: {'tripleo::firewall::firewall_rules': {"
        "'%s allow': {dport: 22, source: 192.0.2.0/24}, '002 drop': {dport: 22, action: drop}}}"
    )
    found = lines(defaults(rules % "001"), defaults(rules % "009"))
    assert [line.partition(": ")[0] for line in found] == [
        "Parameters",
        "- ExtraConfig.tripleo::firewall::firewall_rules.001 allow",
        "+ ExtraConfig.tripleo::firewall::firewall_rules.009 allow",
    ]


def test_parameters_are_not_parameter_defaults():
    assert lines(
        defaults("CloudDomain: example.org"), "parameters: {CloudDomain: example.org}"
    ) == [
        "Dangers",
        "! CloudDomain changes from example.org to localdomain.",
        "Parameters",
        '~ CloudDomain: "example.org" -> "localdomain"',
        '+ parameters.CloudDomain: "example.org"',
    ]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("ExtraConfig: {}", "ExtraConfig: {'a::b': null}", "+ ExtraConfig.a::b: null"),
        ("", "TimeZone: null", '~ TimeZone: "UTC" -> null'),
        ("ExtraConfig: {a: 1}", "ExtraConfig: {a: 1.0}", "~ ExtraConfig.a: 1 -> 1.0"),
        ("ComputeCount: 1", "ComputeCount: one", '~ ComputeCount: 1 -> "one"'),
        ("", "ObjectStorageServices: []", "- service SwiftStorage"),
        (
            "ComputeServices: [OS::TripleO::Services::Sshd, OS::TripleO::Services::Kernel]",
            "ComputeServices: [OS::TripleO::Services::Kernel, OS::TripleO::Services::Sshd]",
            '~ order of services: ["Sshd", "Kernel"] -> ["Kernel", "Sshd"]',
        ),
    ],
)
def test_what_only_looks_alike(old, new, line):
    assert line in lines(defaults(old), defaults(new))


@pytest.mark.parametrize(("release", "found"), [("train", []), ("16.2", ["+ VendorOnlyKnob: 1"])])
def test_a_vendor_may_declare_what_the_catalog_lacks(release, found):
    assert lines("", defaults("VendorOnlyKnob: 1"), f"--release {release}")[1:] == found


def test_specs_of_two_releases_differ():
    old, new = (f"extends: overcloud-minimal\nrelease: '{number}'" for number in ("16.1", "16.2"))
    assert "~ release: Red Hat OpenStack 16.1 -> Red Hat OpenStack 16.2" in lines(old, new, "")


def test_a_catalog_does_not_make_two_trees_equal():
    save("old.sh", "openstack overcloud deploy --templates /srv/a")
    save("new.sh", "openstack overcloud deploy --templates /srv/b")
    assert (
        run("diff old.sh new.sh --release train").stdout
        == "Templates\n  ~ tree: /srv/a -> /srv/b\n"
    )


def test_a_changed_tree():
    for name in "ab":
        shutil.copytree(published_tree("train"), name, copy_function=os.symlink)
        save(f"{name}.sh", f"openstack overcloud deploy --templates {name}")
    used = "deployment/time/timezone-baremetal-ansible.yaml"
    for path in (used, "deployment/barbican/barbican-api-container-puppet.yaml"):
        text = Path("b", path).read_text()
        Path("b", path).unlink()
        save(f"b/{path}", text.replace("UTC", "CET") + "# Patched\n")
    assert composer.diff("a.sh", "b.sh", quick=True).changes == [
        ("templates", None, (used,), used, used)
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [("prod/deploy-prod.sh", "stage/deploy-stage.sh"), ("prod/bin/a.sh", "stage/ci/jobs/b.sh")],
)
def test_checkouts_whose_scripts_have_other_names(old, new):
    save("prod/site.yaml", defaults("ComputeCount: 50"))
    save("stage/site.yaml", defaults("ComputeCount: 2"))
    deploy(old, "-e /home/stack/site.yaml"), deploy(new, "-e /home/stack/site.yaml")
    found = composer.diff(old, new, release="train", path_map={"/home/stack": "stage"})
    assert found.changes == [("nodes", "Compute", (), 50, 2)]


def test_a_file_that_a_parameter_names():
    for name in ("old", "new"):
        save(f"{name}/site.yaml", defaults("ExtraConfig: {source: /home/stack/motd.txt}"))
        save(f"{name}/motd.txt", name), deploy(f"{name}/deploy.sh", "-e ~/site.yaml")
    result = run("diff old/deploy.sh new/deploy.sh --release train --map /home/stack=new")
    assert result.stdout == "Files\n  ~ ExtraConfig: old/motd.txt -> new/motd.txt\n"


def test_variables_and_absent_files_hold_for_both_sides():
    save("a.yaml", defaults("ComputeCount: 2"))
    deploy("old.sh", '-e "$SITE.yaml" -e keys.yaml'), deploy("new.sh", '-e "$SITE.yaml"')
    assert run("diff old.sh new.sh --release train").exit_code == 2
    options = "--release train --var SITE=a --absent keys.yaml=secrets"
    assert (
        run(f"diff old.sh new.sh {options}").stdout == 'Files\n  - declared absent: ["keys.yaml"]\n'
    )
    same = run(f"diff old.sh old.sh {options}")
    assert same.exit_code == 0
    assert "Not examined: keys.yaml (secrets), declared absent" in same.stderr


def test_a_secret_flag_is_compared_but_not_shown():
    for name in "ab":
        deploy(f"{name}.sh", f"--rhel-reg --reg-org 1 --reg-activation-key {SECRET}{name}")
    assert run("diff a.sh a.sh --release queens").exit_code == 0
    result = run("diff a.sh b.sh --release queens")
    assert result.stdout == "Flags\n  ~ --reg-activation-key: <hidden> -> <hidden>\n"
    assert f"{SECRET}b" in run("diff a.sh b.sh --release queens --show-secrets").stdout


def test_markdown_keeps_the_users_text_as_text():
    save("old.yaml", ""), save("new.yaml", defaults("CloudDomain: a_b, TimeZone: '``` x'"))
    page = run("diff old.yaml new.yaml --release train --format markdown --show-secrets").stdout
    assert page.startswith(
        "## compose-env diff: 2 changes, 1 danger\n\n### Dangers\n\n"
        "- CloudDomain changes from localdomain to a\\_b.\n\n### Parameters\n\n````diff\n"
    )
    assert '"``` x"\n````\n\nTemplates: the built-in' in page


def test_a_file_that_a_flag_names():
    for name in ("old", "new"):
        save(f"{name}/site.yaml", ""), save(f"{name}/ansible.cfg", name)
        deploy(f"{name}/deploy.sh", "-e ~/site.yaml --override-ansible-cfg ~/ansible.cfg")
    result = run("diff old/deploy.sh new/deploy.sh --release train --map /home/stack=new")
    assert (
        result.stdout == "Files\n  ~ --override-ansible-cfg: old/ansible.cfg -> new/ansible.cfg\n"
    )


def test_a_setting_that_moves_past_an_absent_file():
    save("a.yaml", defaults(f"AdminPassword: {SECRET}"))
    deploy("old.sh", "-e a.yaml -e keys.yaml"), deploy("new.sh", "-e keys.yaml -e a.yaml")
    found = composer.diff("old.sh", "new.sh", release="train", absent={"keys.yaml": "secrets"})
    assert found.changes == [("file", None, ("set after", "keys.yaml"), [], ["AdminPassword"])]


def test_an_unused_mapping_that_stops_the_client():
    assert lines("", "resource_registry: {'OS::Site::Unused': gone.yaml}") == [
        "Stack",
        '+ OS::Site::Unused: "is mapped to no file, which may stop the deploy"',
    ]


def test_a_template_on_a_server_may_read_anything():
    remote = "resource_registry: {'OS::TripleO::NodeUserData': 'https://example.org/a.yaml'}\n"
    assert lines(remote, remote) == []
    assert lines(remote, remote + defaults("SiteKnob: 1")) == ["Parameters", "+ SiteKnob: 1"]
    assert "what the server gives" in run("diff old.yaml new.yaml --release train").stderr

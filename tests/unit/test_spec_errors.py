import pytest

import composer
from composer.templates import releases
from tests.trees import published_tree
from tests.unit.deployments import write
from tests.unit.specs import composed, refusals, told


def test_all_errors_come_at_once(tmp_path):
    found = refusals(
        tmp_path,
        """
        extends: k8s
        release: train
        descripton: A site
        roles:
          Compute: {add: [Tunned]}
        parameters:
          NtpServr: a
          MaxPoll: 99
          Debug: maybe
        registry: {OS::TripleO::NodeUserData: gone.yaml}
        """,
    )
    assert found[:2] == [
        "spec.yaml:3:1 spec-schema: The file has an unknown key, descripton. "
        "Did you mean description?",
        "spec.yaml:5:19 unknown-service: The Train templates have no service Tunned. "
        "Did you mean Tuned?",
    ]
    assert [line.split(":")[1] for line in found[2:]] == ["7", "8", "9", "10"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "roles: {Compute: {count: three}}",
            "3:26 spec-schema: roles.Compute.count must be a whole number, but is text. "
            "Correct it.",
        ),
        (
            "roles: {Controller: {services: [TripleoFirewall, Kubernetes::Mastr]}}",
            "3:50 unknown-service: The Train templates have no service Kubernetes::Mastr. "
            "Did you mean Kubernetes::Master?",
        ),
        (
            "roles: {Compute: {remove: [Snmpp]}}",
            "3:28 unknown-service: The Train templates have no service Snmpp. Did you mean Snmp?",
        ),
        (
            "roles: {Compute: {add: [Securetty]}}",
            "3:25 service-off: Securetty is off, and the environments that turn it on also set "
            "parameters that it needs. Put $templates/environments/securetty.yaml under "
            "environments.",
        ),
        (
            "roles: {Compute: {add: [Aide]}}",
            "3:25 service-off: Aide is off, and no stock environment turns it on. Map "
            "OS::TripleO::Services::Aide to $templates/deployment/aide/aide-baremetal-ansible.yaml "
            "under registry.",
        ),
        (
            "roles: {Gpu: {from: Comptue}}",
            "3:21 unknown-role: There is no role Comptue, in this spec or in the templates. "
            "Did you mean Compute?",
        ),
        (
            "roles: {Netwroker: {count: 2}}",
            "3:9 unknown-role: Netwroker is no stock role, and the spec gives it no services. "
            "Did you mean Networker?",
        ),
        (
            "roles: {A: {from: B}, B: {from: A}}",
            "3:33 spec-cycle: The role B starts from A, which leads back to B. "
            "Start one of them from a stock role.",
        ),
        (
            "groups: {a: [b], b: [a]}\nroles: {Compute: {add: [a]}}",
            "3:22 spec-cycle: The group a holds itself. Remove this entry.",
        ),
        (
            "roles: {Compute: {nic_config: multinod}}",
            "3:31 missing-file: multinod does not exist. Did you mean multinode?",
        ),
        (
            "roles: {Compute: {nic_config: templates/a.j2}}",
            "3:31 nic-config: This deploy lays out NICs by a Heat template, and would ignore a.j2. "
            "Name a Heat template.",
        ),
        (
            "environments: [$templates/environments/auditdd.yaml]",
            "3:16 missing-file: The Train templates have no environments/auditdd.yaml. "
            "Did you mean environments/auditd.yaml?",
        ),
        (
            "parameters: {NtpServr: a}",
            "3:14 unknown-parameter: No template declares NtpServr. Write NtpServer.",
        ),
        (
            "parameters: {NovaWorkers: many}",
            "3:27 invalid-value: NovaWorkers must be a number. Correct the value.",
        ),
        (
            "roles: {Compute: {parameters: {KernelPidMax: many}}}",
            "3:46 invalid-value: KernelPidMax must be a number. Correct the value.",
        ),
        (
            "firewall: {ssh: {ports: [22], roles: }}",
            "3:31 spec-schema: firewall.ssh.roles must be a list, but is empty. Correct it.",
        ),
        (
            "parameters: {ComputeCount: 3}",
            "3:14 spec-conflict: ComputeCount is composed from another part of the spec, so one "
            "value would be lost. Remove it here, and set it under roles, networks, kubernetes, "
            "openshift or firewall.",
        ),
        (
            "parameters: {ObjectStorageCount: 3}",
            "3:14 spec-conflict: ObjectStorageCount gives nodes to a role that the spec leaves "
            "out, whose services are off. Put ObjectStorage under roles, with its count.",
        ),
        (
            "parameters: {loadbalancer_apiserver_localhost: false}",
            "3:14 unknown-parameter: No template declares loadbalancer_apiserver_localhost. "
            "Move it under kubernetes.",
        ),
        (
            "parameters: {Debug: true}\nparameters: {TimeZone: UTC}",
            "4:1 spec-repeated-key: parameters is also written on line 3, and only one can count. "
            "Keep one.",
        ),
    ],
)
def test_one_mistake_gives_one_error(tmp_path, lines, expected):
    assert refusals(tmp_path, f"extends: k8s\nrelease: train\n{lines}") == [f"spec.yaml:{expected}"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "1:1 spec-schema: A spec is a map with roles or extends, but this file is empty."),
        ("- name: A", "1:1 spec-schema: A spec is a map with roles or extends, but this file is a"),
        ("parameter_defaults: {}", "1:1 spec-schema: This is a Heat environment, not a role spec."),
        ("release: train", "1:1 spec-schema: The spec has no roles."),
        ("roles:\n\tCompute: {}", "2:1 invalid-yaml: A tab stands where YAML allows only spaces."),
        ("extends: spec.yaml", "1:10 spec-cycle: Extending spec.yaml leads back to this file."),
        ("extends: k8", "1:10 missing-file: k8 is neither a built-in spec nor a file beside"),
        ("roles: {Compute: {}}", "1:1 spec-release: The spec names no release, and no templates"),
        ("{extends: k8s, release: Train}", "1:25 spec-schema: release must be queens, rocky,"),
    ],
)
def test_a_file_that_is_no_spec(tmp_path, text, expected):
    (found,) = refusals(tmp_path, text)
    assert found.startswith(f"spec.yaml:{expected}")


def test_an_error_is_shown_in_the_file_that_is_extended(tmp_path):
    write(tmp_path, "a.yaml", "extends: k8s\nroles: {Compute: {add: [CACerts, Tunned]}}")
    (found,) = refusals(tmp_path, "extends: a.yaml\nroles: {Compute: {add: [Sshd]}}")
    assert found.startswith("a.yaml:2:34 unknown-service")


@pytest.mark.parametrize("override", ["count", "=3", "a..b=1"])
def test_a_malformed_override(override):
    with pytest.raises(composer.InputError) as refused:
        composer.compose("k8s", overrides=["release=zed", override])
    assert told(refused.value.findings) == [
        "--set:2:1 spec-schema: This --set is not of the form PATH=VALUE. "
        "Write it like roles.Compute.count=3."
    ]


def test_the_installed_tree_wins_and_a_users_other_release_is_told(tmp_path, monkeypatch):
    installed = published_tree("train")
    monkeypatch.setattr(releases, "INSTALLED_TREE", installed)
    assert composer.compose("multinode-k8s").findings == []
    composition = composed(tmp_path, "extends: k8s\nrelease: queens")
    assert composition.deployment.release.name == "train"
    assert told(composition.findings) == [
        "spec.yaml:2:10 spec-release: The spec names queens, but this is composed for train, the "
        f"release of {installed}. Give --release queens if you mean that one, or correct the spec."
    ]


@pytest.mark.parametrize("name", ["'a b'", "'[a'", "'a\"b'", "'a\\b'", '"a\\n"'])
@pytest.mark.parametrize(
    ("option", "entry", "subject"),
    [
        ("roles_file", "name", "The entry.name"),
        ("roles_file", "name: Web\n  deprecated_param_image", "Web.deprecated_param_image"),
        ("networks_file", "name", "The entry.name"),
        ("networks_file", "name: Web\n  name_lower", "Web.name_lower"),
    ],
)
def test_a_name_that_cannot_stand_in_a_template(tmp_path, option, entry, subject, name):
    usual = "- name: Controller\n- name: Compute\n" if option == "roles_file" else ""
    data = write(tmp_path, "data.yaml", f"{usual}- {entry}: {name}\n")
    with pytest.raises(composer.InputError) as refused:
        composer.compose("k8s", **{option: data})
    message = f"{subject} must be a name of letters, digits, dots, hyphens and underscores."
    assert message in [finding.message for finding in refused.value.findings]


def test_a_value_that_yaml_changes_is_not_written(tmp_path):
    spec = "extends: k8s\nparameters: {ExtraConfig: {a::mode: 0644}}"
    assert refusals(tmp_path, spec, overrides=["parameters.BannerText=1.10"]) == [
        "--set:1:1 changed-scalar: YAML reads 1.10 as 1.1, and that is what BannerText gets. "
        "Put it in quotes.",
        "spec.yaml:2:37 changed-scalar: YAML reads 0644 as 420, and that is what ExtraConfig gets. "
        "Put it in quotes.",
    ]

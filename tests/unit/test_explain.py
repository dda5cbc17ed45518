import json
from pathlib import Path

import pytest

import composer
from tests.trees import published_tree
from tests.unit.adopting import SECRET, STOCK, environments, in_own_folder, run, save  # noqa: F401

TWO_MAPS = (
    "parameter_defaults: {ExtraSysctlSettings: {a: {value: 1}}}",
    "\n\nparameter_defaults:\n  ExtraSysctlSettings: {b: {value: 2}}",
)


def explained(key, *texts, release="train"):
    (explanation,) = composer.explain(key, environments(*texts), release=release).explanations
    return explanation


def test_a_parameter_with_each_place_that_set_it():
    found = explained(
        "NovaReservedHostMemory",
        "parameter_defaults: {NovaReservedHostMemory: 1}",
        "parameter_defaults:\n  NovaReservedHostMemory: 2\n"
        "  ComputeParameters:\n    NovaReservedHostMemory: 3",
    )
    assert (found.value, found.reason) == (2, "The last file wins.")
    assert found.origins == [
        ("1.yaml", 1, 1, "sets it"),
        ("2.yaml", 2, 2, "comes later, so it replaces the value"),
        ("2.yaml", 4, 3, "sets it for the role Compute"),
    ]
    assert (found.types, found.defaults) == (["number"], [4096])
    assert found.users == [("NovaCompute", ["Compute"])]
    assert found.role_values == {"Compute": 3}


@pytest.mark.parametrize(
    ("release", "keys", "reason"),
    [
        ("train", ["a", "b"], "Several files add to it: on Train, the client merges maps."),
        ("wallaby", ["b"], "The last file wins: on Wallaby, even for a map."),
    ],
)
def test_the_reason_follows_the_release(release, keys, reason):
    found = explained("ExtraSysctlSettings", *TWO_MAPS, release=release)
    assert (list(found.value), found.reason) == (keys, reason)


def test_a_parameter_of_a_service_that_is_off():
    found = explained("BarbicanWorkers", "parameter_defaults: {BarbicanWorkers: 2}")
    assert (found.value, found.users) == (2, [])
    assert found.remarks[0].startswith("It has no effect: it is declared only in deployment/barb")


def test_a_service_through_its_mappings():
    found = explained("HAproxy", f"{STOCK}/docker-ha.yaml")
    assert found.value == "deployment/haproxy/haproxy-pacemaker-puppet.yaml"
    assert [origin.file for origin in found.origins] == [
        "overcloud-resource-registry-puppet.yaml",
        "environments/docker-ha.yaml",
    ]
    assert found.users == [("HAproxy", ["Controller"])]


def test_a_service_that_is_off_names_its_environment():
    found = explained("OS::TripleO::Services::BarbicanApi")
    assert found.reason == "It is off."
    assert "environments/services/barbican.yaml" in found.remarks[0]


def test_a_wildcard_is_named_as_the_winner():
    found = explained("Sshd", "resource_registry: {'OS::TripleO::Services::Ss*': OS::Heat::None}")
    assert found.reason == "It is off. A key that ends in * wins over an exact one."


def test_a_key_of_puppets_data():
    found = explained("nova::debug", "parameter_defaults: {ExtraConfig: {'nova::debug': true}}")
    assert found.origins == [("1.yaml", 1, True, "sets it in ExtraConfig")]


@pytest.mark.parametrize("key", ["a::b", "ExtraConfig.a::b"])
def test_the_final_value_of_a_key_inside_a_map(key):
    texts = (f"parameter_defaults: {{ExtraConfig: {{'a::b': {n}}}}}" for n in (1, 2))
    assert explained(key, *texts).value == 2


def test_a_flag_sets_a_parameter_until_a_file_does():
    flags = ["--ntp-server", "a.example.org"]
    (found,) = composer.explain("NtpServer", flags, release="train").explanations
    assert (found.value, found.reason) == (["a.example.org"], "A flag of the deploy sets it.")
    flags += environments("parameter_defaults: {NtpServer: b}")
    (found,) = composer.explain("NtpServer", flags, release="wallaby").explanations
    assert [origin.value for origin in found.origins] == ["a.example.org", "b"]


def test_no_file_of_the_undercloud_is_offered():
    remark = "To turn it on, pass environments/enable-legacy-telemetry.yaml."
    assert explained("GnocchiApi").remarks == [remark]


def test_a_near_miss_gets_suggestions():
    result = run("explain NtpServr --release train")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Did you mean NtpServer?" in result.stderr


@pytest.mark.parametrize("style", ["text", "json"])
@pytest.mark.parametrize(
    ("key", "entry"),
    [
        ("AdminPassword", f"AdminPassword: {SECRET}"),
        ("AdmnPwrd", f"AdmnPwrd: {SECRET}"),
        ("ExtraConfig", f"ExtraConfig: {{'nova::db::password': {SECRET}}}"),
        ("ExtraConfig", f"""ExtraConfig: '{{"nova::api_key": "{SECRET}"}}'"""),
        ("nova::db::password", f"ExtraConfig: {{'nova::db::password': {SECRET}}}"),
        ("ComputeParameters", f"ComputeParameters: {{NovaPassword: {SECRET}}}"),
        ("user", f"ContainerImageRegistryCredentials: {{user: {SECRET}}}"),
    ],
)
def test_secrets_are_masked(key, entry, style):
    flags = environments(f"parameter_defaults:\n  {entry}")
    result = run(f"explain {key} --release train --format {style}", *flags)
    assert "<hidden>" in result.stdout
    assert SECRET not in result.output


def test_a_number_is_no_secret_whatever_its_name():
    assert explained("TokenExpiration", "parameter_defaults: {TokenExpiration: 60}").value == 60


def test_an_unread_file_is_reported_beside_the_answer():
    result = run("explain TimeZone --release train --format json -e absent.yaml")
    assert json.loads(result.stdout)["explanations"][0]["value"] == "UTC"
    assert result.exit_code == 1
    assert "absent.yaml does not exist" in result.stderr


def test_a_value_is_shown_as_the_templates_get_it():
    assert (
        explained("NovaEnableRbdBackend", "parameter_defaults: {NovaEnableRbdBackend: 'yes'}").value
        is True
    )


def test_a_value_that_no_template_reads_by_role_is_not_the_roles():
    found = explained("CloudDomain", "parameter_defaults: {ComputeParameters: {CloudDomain: a}}")
    assert found.role_values == {}
    assert found.origins[0].effect.endswith("but no template is known to read it by role")


def test_a_count_from_the_baremetal_file():
    save("nodes.yaml", "- name: Compute\n  count: 3")
    (found,) = composer.explain("ComputeCount", ["-b", "nodes.yaml"], release="zed").explanations
    assert (found.value, found.origins[-1]) == (
        3,
        ("nodes.yaml", 2, 3, "sets it through provisioning"),
    )


def test_a_hiera_key_with_what_lies_behind_it_and_what_it_overrode():
    key = "nova::compute::reserved_host_memory"
    flags = environments(
        "parameter_defaults:\n  ComputeParameters: {NovaReservedHostMemory: 2048}\n"
        f"  ComputeExtraConfig: {{'{key}': 3072}}"
    )
    (found,) = composer.explain(key, flags, templates=published_tree("train")).explanations
    assert (found.kind, found.value, found.role_values) == ("hiera", 3072, {"Compute": 3072})
    given, template, winner = found.origins
    assert given == ("1.yaml", 2, 2048, "sets ComputeParameters.NovaReservedHostMemory, on Compute")
    assert template.effect.endswith("and is overridden, on Compute")
    assert (
        key
        in Path(published_tree("train"), template.file).read_text().splitlines()[template.line - 1]
    )
    assert winner == ("1.yaml", 3, 3072, "sets it in ComputeExtraConfig, on Compute")
    (parameter,) = composer.explain(
        "NovaReservedHostMemory", templates=published_tree("train")
    ).explanations
    assert parameter.description == "Reserved RAM for host processes."


def test_a_password_stays_hidden_in_the_hiera_that_it_flows_to():
    flags = environments(f"parameter_defaults: {{NovaPassword: {SECRET}}}")
    line = f"explain nova::database_connection --templates {published_tree('train')}"
    hidden, shown = run(line, *flags), run(f"{line} --show-secrets", *flags)
    assert "1.yaml:1 sets NovaPassword, on Controller: <hidden>" in hidden.stdout
    assert SECRET not in hidden.output
    assert SECRET in shown.stdout


def test_computed_hiera_needs_a_tree():
    result = run("explain nova::logging::debug --release train")
    assert result.exit_code == 1
    assert "Give a tree with --templates." in result.stderr

import json

import pytest

import composer
from tests.unit.adopting import SECRET, STOCK, environments, in_own_folder, run  # noqa: F401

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

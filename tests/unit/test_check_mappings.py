import pytest

from composer.templates.releases import INSTALLED_TREE
from tests.unit.deployments import Named, brief, check, said

SERVICE = "OS::TripleO::Services::"
USER_DATA = "OS::TripleO::NodeUserData"
BARE = "heat_template_version: queens\n"


def registry(*lines):
    return "resource_registry:\n" + "".join(f"  {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("../own/boot.yaml", "own/boot.yaml"),
        ("own/boots.yaml", "own/boot.yaml"),
        ("../firstboot/userdata_default.yaml", f"{INSTALLED_TREE}/firstboot/userdata_default.yaml"),
        (
            f"{INSTALLED_TREE}/puppet/userdata_default.yaml",
            f"{INSTALLED_TREE}/firstboot/userdata_default.yaml",
        ),
    ],
)
def test_a_dangling_path_gets_the_right_one(tmp_path, written, meant):
    findings = check(tmp_path, registry(f"{USER_DATA}: {written}"), files={"own/boot.yaml": BARE})
    assert brief(findings) == [("dangling-path", "error", "1.yaml:2:30")]
    assert findings[0].fix == f"Did you mean {meant}?"


def test_an_overridden_path_must_exist_too(tmp_path):
    findings = check(
        tmp_path, registry(f"{USER_DATA}: None"), registry(f"{USER_DATA}: OS::Heat::None")
    )
    assert said(findings) == [
        f"{USER_DATA} is mapped to None, which does not exist. Write OS::Heat::None to turn it off."
    ]


def test_a_url_is_not_fetched_and_base_url_is_followed(tmp_path):
    remote = registry(f"{USER_DATA}: https://example.org/boot.yaml")
    based = registry(f"base_url: file://{tmp_path}/own", f"{USER_DATA}: boot.yaml")
    assert check(tmp_path, remote, based, files={"own/boot.yaml": BARE}) == []


def test_files_that_a_template_names(tmp_path):
    template = BARE + "outputs:\n  script:\n    value: {get_file: run.sh}\n"
    findings = check(tmp_path, registry(f"{USER_DATA}: a.yaml"), files={"a.yaml": template})
    assert brief(findings) == [("dangling-path", "error", "a.yaml:4:23")]


@pytest.mark.parametrize(
    ("key", "name", "text", "found"),
    [
        (USER_DATA, "a.yml", BARE, ("not-a-template", "error")),
        (USER_DATA, "a.yaml", "parameter_defaults: {}", ("not-a-template", "error")),
        (USER_DATA, "a.yaml", "a: [", ("invalid-yaml", "error")),
        ("OS::TripleO::CephStorageExtraConfigPre", "a.yaml", "a: [", ("invalid-yaml", "warning")),
    ],
)
def test_files_that_are_no_templates(tmp_path, key, name, text, found):
    findings = check(tmp_path, registry(f"{key}: {name}"), files={name: text})
    assert [(finding.rule, finding.severity) for finding in findings] == [found]


def test_an_alias_that_leads_nowhere(tmp_path):
    findings = check(tmp_path, registry(f"{SERVICE}Snmp: OS::Heat::none"))
    assert brief(findings) == [("broken-alias", "error", "1.yaml:2:32")]
    assert findings[0].fix == "Did you mean OS::Heat::None?"


def test_an_unread_file_may_define_an_alias_target(tmp_path):
    findings = check(tmp_path, Named("gone.yaml"), registry(f"{SERVICE}Snmp: Site::Snmp"))
    assert [finding.rule for finding in findings] == ["missing-file"]


def test_a_loop_is_one_finding(tmp_path):
    findings = check(tmp_path, registry(f"{SERVICE}Chrony: {SERVICE}Timesync"))
    assert said(findings) == [
        f"{SERVICE}Chrony leads back to itself, through {SERVICE}Timesync. "
        "Map one of them to a template."
    ]


def test_an_unknown_type_in_a_template(tmp_path):
    template = BARE + "resources:\n  a:\n    type: OS::Heat::SoftwareConfg\n"
    findings = check(tmp_path, registry(f"{USER_DATA}: a.yaml"), files={"a.yaml": template})
    assert brief(findings) == [("unknown-type", "error", "a.yaml:4:5")]
    assert findings[0].fix == "Did you mean OS::Heat::SoftwareConfig?"


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        (f"{SERVICE}HAProxy", f"{SERVICE}HAproxy"),
        ("OS::Tripleo::Services::Snmp", f"{SERVICE}Snmp"),
        ("OS::TripleO::Snmp", f"{SERVICE}Snmp"),
        ("Snmp", f"{SERVICE}Snmp"),
        (
            "OS::TripleO::Controler::Net::SoftwareConfig",
            "OS::TripleO::Controller::Net::SoftwareConfig",
        ),
    ],
)
def test_misspelt_keys(tmp_path, key, meant):
    findings = check(tmp_path, registry(f"{key}: OS::Heat::None"))
    assert brief(findings) == [("unused-mapping", "error", "1.yaml:2:3")]
    assert findings[0].fix == f"Write {meant}."


def test_leftover_keys(tmp_path):
    environment = registry(
        f"{SERVICE}Fuel: OS::Heat::None",
        "OS::TripleO::Gpu::Net::SoftwareConfig: a.yaml",
        "OS::TripleO::ControllerExtraConfigPost: a.yaml",
    )
    findings = check(
        tmp_path, environment, files={"a.yaml": BARE}, release="ussuri", only="unused-mapping"
    )
    assert [finding.severity for finding in findings] == ["note", "note", "warning"]


def test_a_wildcard_beats_a_later_exact_key(tmp_path):
    exact = registry(f"{SERVICE}SwiftProxy: {SERVICE}Snmp")
    findings = check(
        tmp_path, registry(f"{SERVICE}Swift*: OS::Heat::None"), exact, only="wildcard-mapping"
    )
    assert [(finding.severity, finding.message) for finding in findings] == [
        (
            "error",
            f"{SERVICE}Swift* overrides {SERVICE}SwiftProxy (2.yaml:2): "
            "a wildcard wins over an exact key, whatever their order.",
        )
    ]


@pytest.mark.parametrize(
    ("line", "severities"),
    [
        (f"{SERVICE}Swift*: OS::Heat::None", []),
        (f"{SERVICE}Nothing*: OS::Heat::None", ["warning"]),
        (f"{SERVICE}Swift*: a.yaml", ["error"]),
        ("OS::TripleO::*::Net::SoftwareConfig: OS::Heat::None", ["error"]),
        ("OS::TripleO::Tasks::*PreConfig: OS::Heat::None", ["warning"]),
    ],
)
def test_wildcards(tmp_path, line, severities):
    findings = check(tmp_path, registry(line), files={"a.yaml": BARE}, only="wildcard-mapping")
    assert [finding.severity for finding in findings] == severities


@pytest.mark.parametrize(
    ("key", "refusing"),
    [
        ("OS::TripleO::Network::Ports::RedisVipPort", ["wallaby", "zed"]),
        ("OS::TripleO::Compute::Net::SoftwareConfig", ["victoria", "wallaby"]),
    ],
)
def test_the_client_refuses_some_mappings(tmp_path, key, refusing):
    def is_refused(release):
        options = {"files": {"a.yaml": BARE}, "release": release, "only": "refused-mapping"}
        return check(tmp_path, registry(f"{key}: a.yaml"), **options)

    assert list(filter(is_refused, ["train", "victoria", "wallaby", "zed"])) == refusing


@pytest.mark.parametrize(
    ("role", "severity"), [("Controller", "error"), ("CephStorage", "warning")]
)
def test_a_template_must_take_its_properties(tmp_path, role, severity):
    key = f"OS::TripleO::{role}ExtraConfigPre"
    findings = check(tmp_path, registry(f"{key}: a.yaml"), files={"a.yaml": BARE})
    assert brief(findings) == [("refused-property", severity, "1.yaml:2:3")]
    assert findings[0].message == f"{key} is given server, which a.yaml does not declare."


def test_a_service_must_take_what_its_release_passes(tmp_path):
    names = ("EndpointMap", "RoleName", "RoleParameters", "ServiceData", "ServiceNetMap")
    declared = "".join(f"  {name}: {{type: json, default: {{}}}}\n" for name in names)
    files = {"a.yaml": f"{BARE}parameters:\n{declared}outputs: {{role_data: {{value: {{}}}}}}"}

    def messages(release):
        options = {"files": files, "release": release, "only": "refused-property"}
        return [f.message for f in check(tmp_path, registry(f"{SERVICE}Snmp: a.yaml"), **options)]

    assert messages("zed") == []
    assert messages("train") == [
        f"{SERVICE}Snmp is given DefaultPasswords, which a.yaml does not declare."
    ]


def nesting(kind):
    return f"{BARE}resources:\n  inner: {{type: {kind}}}\n"


@pytest.mark.parametrize(
    ("key", "back", "severity"),
    [
        (USER_DATA, "a.yaml", "error"),
        (USER_DATA, USER_DATA, "error"),
        ("Site::Spare", "a.yaml", "error"),
        ("Site::Spare", "Site::Spare", "warning"),
    ],
)
def test_templates_that_nest_each_other(tmp_path, key, back, severity):
    files = {"a.yaml": nesting("b.yaml"), "b.yaml": nesting(back)}
    findings = check(tmp_path, registry(f"{key}: a.yaml"), files=files, only="nesting-cycle")
    assert brief(findings) == [("nesting-cycle", severity, "a.yaml:3:11")]
    assert findings[0].message == "a.yaml nests itself, through b.yaml."


def test_a_wrapper_may_use_the_type_of_heats_that_it_stands_for(tmp_path):
    files = {"a.yaml": nesting("b.yaml"), "b.yaml": nesting("OS::Heat::RandomString")}
    mapped = registry("OS::Heat::RandomString: a.yaml")
    assert check(tmp_path, mapped, files=files, only="nesting-cycle") == []


def test_ports_without_network_data_are_one_error(tmp_path):
    vips = Named(f"{INSTALLED_TREE}/environments/external-loadbalancer-vip.yaml")
    findings = check(tmp_path, vips, release="zed", only="dangling-path")
    assert [finding.fix for finding in findings] == [
        "Pass network data with -n: these files are rendered for each network."
    ]


@pytest.mark.parametrize(
    ("path", "fix"),
    [
        ("site.yml", "Did you mean site.yaml?"),
        ("other.yaml", "Correct the path, or create the file before the check."),
        ("/home/stack/absent/a.yaml", "Say where its folder is here, with --map FROM=TO."),
        (".", "Name a file in it, or pass it with --environment-directory."),
        (
            f"{INSTALLED_TREE}/environments/docker_ha.yaml",
            "Did you mean environments/docker-ha.yaml?",
        ),
        (f"{INSTALLED_TREE}/environments/nope.yaml", "Correct the path."),
    ],
)
def test_a_missing_environment_gets_advice_that_fits(tmp_path, path, fix):
    findings = check(tmp_path, Named(path), files={"site.yaml": "{}"})
    assert [(finding.rule, finding.fix) for finding in findings] == [("missing-file", fix)]

import pytest

from composer.base.spelling import Speller
from composer.deployment.values import refusal
from composer.templates.template import Parameter
from tests.trees import published_tree
from tests.unit.deployments import Named, brief, check, said, stock

OWN_TEMPLATE = """
heat_template_version: queens
parameters:
  SiteBanner: {type: string}
  SitePin: {type: number, default: 1, hidden: true}
"""
MAPPED = "resource_registry: {OS::TripleO::NodeUserData: own.yaml}\n"


def defaults(*lines):
    return "parameter_defaults:\n" + "".join(f"  {line}\n" for line in lines)


def test_a_near_miss_is_an_error_that_names_the_parameter(tmp_path):
    (finding,) = check(tmp_path, defaults("Debug: true", "NtpServr: a"), release="queens")
    assert brief([finding]) == [("unknown-parameter", "error", "1.yaml:3:3")]
    assert (finding.key, *said([finding])) == (
        "NtpServr",
        "No template declares NtpServr. Write NtpServer.",
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ntpserver", "NtpServer"),
        ("ntp_server", "NtpServer"),
        ("NptServer", "NtpServer"),
        ("EnableNeutronDVR", "NeutronEnableDVR"),
        ("CephAnsibleDiskConfig", "CephAnsibleDisksConfig"),
        ("ControlerCount", "ControllerCount"),
        ("ComputeExtaConfg", None),
        ("ContainerNovaAppiImage", "ContainerNovaApiImage"),
    ],
)
def test_slips(tmp_path, typed, meant):
    findings = check(tmp_path, defaults(f"{typed}: 1"))
    if meant:
        assert said(findings) == [f"No template declares {typed}. Write {meant}."]
    else:
        assert [(f.severity, f.fix) for f in findings] == [
            ("warning", "Did you mean ComputeExtraConfig?")
        ]


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("StorageIpv4Mode", ["StorageIpv6Mode"]),
        ("FernetKey0", ["FernetKeys"]),
        ("OvsBridge", ["OvnBridge", "OvsMode"]),
        ("PoolMinSize", ["PoolMaxSize"]),
    ],
)
def test_another_name_is_no_slip(typed, known):
    assert Speller(known).slip(typed) is None


def test_an_unknown_name_is_a_warning(tmp_path):
    findings = check(tmp_path, defaults("CeilometerStoreEvents: true", "NovaRetryCount: 3"))
    assert [(f.rule, f.severity) for f in findings] == [("unknown-parameter", "warning")] * 2


def test_what_the_client_reads_or_generates_is_known(tmp_path):
    names = "AdditionalArchitectures PankoPassword DockerSaharaApiImage DockerFutureImage"
    environment = defaults(*(f"{name}: a" for name in names.split()))
    assert check(tmp_path, environment, release="queens", only="unknown-parameter") == []


def test_a_missing_file_hides_what_it_could_explain_but_not_a_slip(tmp_path):
    findings = check(tmp_path, Named("gone.yaml"), defaults("SiteBanner: a", "NtpServr: a"))
    assert sorted(f.key for f in findings if f.rule != "missing-file") == ["NtpServr"]


def test_a_blemish_in_a_stock_file_is_a_note(tmp_path):
    file = stock("environments/metrics/ceilometer-write-qdr.yaml")
    findings = check(tmp_path, file, only="unknown-parameter", templates=published_tree("train"))
    assert [(f.severity, f.fix) for f in findings] == [
        ("note", "Write CeilometerQdrPublishMetrics.")
    ]


def test_inactive_parameters_and_idle_files(tmp_path):
    mixed = defaults("TimeZone: UTC", "BarbicanWorkers: 2")
    assert check(tmp_path, mixed) == []
    assert said(check(tmp_path, mixed, only="inactive-parameter")) == [
        "BarbicanWorkers has no effect: deployment/barbican/barbican-api-container-puppet.yaml "
        "declares it, but is not in use. Turn on the service barbican_api and list it in a role, "
        "or remove the setting."
    ]
    alone = defaults("BarbicanWorkers: 2")
    assert brief(check(tmp_path, alone)) == [("idle-file", "warning", "1.yaml:1:1")]
    on = stock("environments/services/barbican.yaml")
    assert check(tmp_path, on, alone, only="idle-file") == []


@pytest.mark.parametrize(
    ("lines", "severities"),
    [
        (["ComputeHCICount: 3", "ComputeHCIExtraConfig: {}"], ["error", "note"]),
        (["GpuCount: 1"], ["error"]),
        (["SwiftStorageCount: 1"], ["error"]),
        (["SwiftStorageCount: 0", "OvercloudNetworkerFlavor: a"], ["note", "warning"]),
        (["ComputeBParameters: {}"], ["warning"]),
    ],
)
def test_absent_roles(tmp_path, lines, severities):
    findings = check(tmp_path, defaults(*lines), notes=True)
    found = [(f.rule, f.severity) for f in findings if f.position.file.endswith("1.yaml")]
    assert found == [("absent-role", severity) for severity in severities]


def test_a_count_for_the_wrong_role_names_the_right_one(tmp_path):
    roles = "- {name: ControllerOpenstack, tags: [primary, controller], ServicesDefault: []}"
    findings = check(tmp_path, defaults("ControllerCount: 3"), roles=roles, only="absent-role")
    assert said(findings) == [
        "ControllerCount deploys no nodes: the roles data has no role Controller. Did you mean "
        "the role ControllerOpenstack? If not, pass roles data that has Controller with -r."
    ]


def test_entries_of_role_parameters_and_hiera(tmp_path):
    environment = """
    parameter_defaults:
      ComputeParameters:
        KernelArgs: quiet
        KernelArg: quiet
        NtpServer: a
        nova::logging::debug: true
      ControllerExtraConfig:
        TokenExpiration: 60
        nova::logging::debug: true
    """
    assert brief(check(tmp_path, environment)) == [
        ("unknown-parameter", "error", "1.yaml:4:5"),
        ("misplaced-parameter", "warning", "1.yaml:5:5"),
        ("misplaced-parameter", "error", "1.yaml:6:5"),
        ("misplaced-parameter", "error", "1.yaml:8:5"),
    ]


def test_deprecated(tmp_path):
    findings = check(tmp_path, defaults("OvercloudControlFlavor: control"))
    assert brief(findings) == [("deprecated-parameter", "warning", "1.yaml:2:3")]


def test_a_required_parameter(tmp_path):
    files = {"own.yaml": OWN_TEMPLATE}
    findings = check(tmp_path, MAPPED, files=files)
    assert brief(findings) == [("missing-parameter", "error", "1.yaml:1:21")]
    assert said(findings) == [
        "own.yaml needs SiteBanner, which nothing sets. Set it under parameter_defaults."
    ]
    assert check(tmp_path, MAPPED + defaults("SiteBanner: a"), files=files) == []
    misspelt = check(tmp_path, MAPPED + defaults("SiteBaner: a"), files=files)
    assert [finding.rule for finding in misspelt] == ["unknown-parameter"]


def test_generated_images_are_not_required(tmp_path):
    dashboard = stock("environments/ceph-ansible/ceph-dashboard.yaml")
    assert check(tmp_path, dashboard, only="missing-parameter") == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ControllerCount: three", 'ControllerCount must be a number, but is "three".'),
        ("ComputeCount: -1", "ComputeCount must be a whole number of nodes, but is -1."),
        ("MaxPoll: 99", "MaxPoll must be from 4 to 17, but is 99."),
        (
            "EnablePackageInstall: maybe",
            'EnablePackageInstall must be true or false, but is "maybe".',
        ),
        ("NtpServer: 5", "NtpServer must be a list, or text with commas, but is 5."),
        ("ExtraConfig: [a]", "ExtraConfig must be a map, but is a list."),
        ("ServiceNetMap: 5", "ServiceNetMap must be a map, but is 5."),
    ],
)
def test_invalid_values(tmp_path, line, message):
    findings = check(tmp_path, defaults(line), only="invalid-value")
    assert [(f.severity, f.message) for f in findings] == [("error", message)]
    assert findings[0].position[1:] == (2, line.index(":") + 5)


def test_a_wrong_choice_gets_the_nearest(tmp_path):
    (finding,) = check(tmp_path, defaults("GlanceBackend: swfit"))
    assert finding.fix == "Did you mean swift?"


def test_coercible_and_overridden_values_pass(tmp_path):
    first = defaults("ControllerCount: three", "EnablePackageInstall: 'no'", "ExtraConfig: '{}'")
    assert check(tmp_path, first, defaults("ControllerCount: '1'")) == []


def test_no_secret_is_quoted(tmp_path):
    values = defaults("SiteBanner: a", "SitePin: hunter2", "AdminPassword: 0123456")
    findings = check(tmp_path, MAPPED + values, files={"own.yaml": OWN_TEMPLATE})
    assert [finding.message for finding in findings] == [
        "SitePin must be a number.",
        "YAML reads this value of AdminPassword as a number or a boolean, and changes it.",
    ]


def test_a_list_for_text(tmp_path):
    findings = check(tmp_path, defaults("CloudDomain: [example.org]"))
    assert brief(findings) == [("stringified-value", "warning", "1.yaml:2:16")]


@pytest.mark.parametrize(
    ("line", "severity", "reading"),
    [
        ("MigrationSshPort: 022", "warning", "022 as 18"),
        ("CloudDomain: 0644", "error", "0644 as 420"),
        ("CloudDomain: 1.10", "warning", "1.10 as 1.1"),
        ("CloudDomain: no", "warning", "no as False"),
        ("ExtraConfig: {a::mac: 52:54:00:12:34:56}", "error", "52:54:00:12:34:56 as 41135085296"),
        ("ExtraConfig: {a::version: 1.10}", "warning", "1.10 as 1.1"),
    ],
)
def test_changed_scalars(tmp_path, line, severity, reading):
    (finding,) = check(tmp_path, defaults(line), only="changed-scalar")
    name = line.partition(":")[0]
    assert finding.severity == severity
    assert finding.message == f"YAML reads {reading}, and that is what {name} gets."


def test_scalars_that_keep_their_meaning(tmp_path):
    lines = [
        "CloudDomain: '0644'",
        "EnablePackageInstall: no",
        "ExtraConfig: {a::ratio: 1.50, a::b: yes}",
    ]
    assert check(tmp_path, defaults(*lines), only="changed-scalar") == []


@pytest.mark.parametrize(
    ("value", "found"),
    [("lots", [("invalid-value", "warning", "1.yaml:3:29")]), ("'4096'", []), ("''", [])],
)
def test_a_number_for_one_role(tmp_path, value, found):
    text = defaults("ComputeParameters:", f"  NovaReservedHostMemory: {value}")
    assert brief(check(tmp_path, text)) == found


@pytest.mark.parametrize(
    ("key", "lost"),
    [
        ("nova::compute:reserved_host_memory", True),
        ("nova:debug", True),
        ("nova:::debug", True),
        ("nova::logging::debug", False),
        ("tripleo.nova_api.firewall_rules", False),
    ],
)
def test_the_colons_of_a_hiera_key(tmp_path, key, lost):
    findings = check(tmp_path, defaults("ExtraConfig:", f"  {key}: 1"), only="misspelt-hiera-key")
    assert brief(findings) == [("misspelt-hiera-key", "warning", "1.yaml:3:5")] * lost


@pytest.mark.parametrize(
    ("value", "broken"),
    [
        ("hiera('a')", True),
        ("%hiera('a')", True),
        ("{hiera('a')}:80", True),
        ("%{lookup('a')", True),
        ("%{hiera('a')}:%{alias('b')}", False),
        ("%{hiera(hiera('a'))}", False),
        ("see hiera('a')", False),
    ],
)
def test_the_braces_of_a_hiera_lookup(tmp_path, value, broken):
    findings = check(tmp_path, defaults("ExtraConfig:", f'  a::b: ["{value}"]'))
    assert brief(findings) == [("broken-lookup", "warning", "1.yaml:3:12")] * broken


def test_a_value_that_a_resource_group_refuses(tmp_path):
    findings = check(tmp_path, "parameter_defaults: {ComputeRemovalPoliciesMode: updat}")
    assert brief(findings) == [("invalid-value", "error", "1.yaml:1:50")]
    assert said(findings) == [
        'ComputeRemovalPoliciesMode must be "append" or "update", but is "updat". '
        "Did you mean update?"
    ]
    assert check(tmp_path, "parameter_defaults: {ComputeRemovalPoliciesMode: update}") == []


def test_a_value_that_only_a_template_of_the_users_reads_by_role(tmp_path):
    service = """
    heat_template_version: queens
    parameters:
      {ServiceData: &json {type: json}, ServiceNetMap: *json, DefaultPasswords: *json,
       EndpointMap: *json, RoleParameters: *json, RoleName: {type: string}}
    outputs:
      role_data:
        value: {service_name: a, config_settings: {size: {get_param: [RoleParameters, MySize]}}}
    """
    site = """
    resource_registry: {OS::TripleO::Services::Snmp: service.yaml}
    parameter_defaults: {ComputeParameters: {MySize: 3, MyOther: 3}}
    """
    findings = check(tmp_path, site, files={"service.yaml": service})
    assert [(f.rule, f.key) for f in findings] == [("unknown-parameter", "MyOther")]


def test_a_key_with_no_value_takes_a_nested_default_away(tmp_path):
    findings = check(tmp_path, "parameter_defaults:\n  TimeZone:\n")
    assert brief(findings) == [("missing-parameter", "error", "1.yaml:2:3")]
    assert check(tmp_path, "parameter_defaults:\n  TimeZone:\n", release="wallaby") == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("pattern", "good", "bad"), [("^(?i)abc", "ABC", "abd"), ("[[:alpha:]]", "a]", "b")]
)
def test_a_pattern_is_read_as_the_python_of_an_undercloud_reads_it(pattern, good, bad):
    parameter = Parameter("string", constraints=({"allowed_pattern": pattern},))
    assert refusal(parameter, good) is None
    assert refusal(parameter, bad).wanted == f"text that matches {pattern}"

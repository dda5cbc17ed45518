import pytest

from tests.unit.deployments import brief, check, said, stock

MAPPED = "resource_registry: {OS::TripleO::NodeUserData: a.yaml}"
BARE = "heat_template_version: queens\n"


@pytest.mark.parametrize(
    ("text", "rule", "place", "fix"),
    [
        (
            "paramater_defaults: {TimeZone: a}",
            "environment-shape",
            "1:1",
            "Did you mean parameter_defaults?",
        ),
        ("parameter_defaults: [a]", "environment-shape", "1:21", "Correct it."),
        (
            "resource_registry:\n  OS::TripleO::NodeUserData:",
            "environment-shape",
            "2:3",
            'Write it like "OS::Heat::None".',
        ),
        (
            "resource_registry: {resources: {a: {hooks: pre-creat}}}",
            "environment-shape",
            "1:44",
            "Did you mean pre-create?",
        ),
        (
            "- name: Compute",
            "environment-shape",
            "1:1",
            "Pass roles data with -r, and network data with -n.",
        ),
        (
            BARE + "parameters: {Banner: {type: string}}",
            "environment-shape",
            "1:1",
            "Map a type to it in resource_registry instead.",
        ),
        (
            "parameter_defaults:\nTimeZone: a",
            "wrong-section",
            "2:1",
            "Indent it under parameter_defaults.",
        ),
        (
            "parameter_defaults:\n  OS::TripleO::Services::Snmp: OS::Heat::None",
            "wrong-section",
            "2:3",
            "Move it to resource_registry.",
        ),
        (
            "parameter_defaults:\n  nova::debug: true",
            "wrong-section",
            "2:3",
            "Indent it under ExtraConfig or <Role>ExtraConfig.",
        ),
        (
            "parameter_defaults:\n  resource_registry: {}",
            "wrong-section",
            "2:3",
            "Remove its indentation.",
        ),
        (
            "resource_registry:\n  TimeZone: UTC",
            "wrong-section",
            "2:3",
            "Move it to parameter_defaults.",
        ),
        (
            "resource_registry:\n  ComputeCount: 2",
            "wrong-section",
            "2:3",
            "Move it to parameter_defaults.",
        ),
        ("parameters:\n  TimeZone: UTC", "wrong-section", "2:3", "Move it to parameter_defaults."),
        (
            "parameter_defaults:\n  TimeZone: UTC\n  TimeZone: CET",
            "repeated-key",
            "3:3",
            "Join the two, or remove one.",
        ),
        (
            "parameter_defaults: {MaxPoll: 9}\nparameter_defaults: {}",
            "repeated-key",
            "2:1",
            "Join the two, or remove one.",
        ),
    ],
)
def test_one_mistake_is_one_error(tmp_path, text, rule, place, fix):
    findings = check(tmp_path, text)
    assert brief(findings) == [(rule, "error", f"1.yaml:{place}")]
    assert findings[0].fix == fix


def test_the_rarer_sections_pass(tmp_path):
    environment = """
    parameters: {ComputeCount: 2}
    encrypted_param_names: []
    resource_registry:
      resources:
        "*": {hooks: [pre-update], restricted_actions: replace}
    """
    assert check(tmp_path, environment) == []


def test_an_equal_repeat_is_a_note(tmp_path):
    findings = check(
        tmp_path, "parameter_defaults:\n  MaxPoll: 9\n  MaxPoll: 9", only="repeated-key"
    )
    assert brief(findings) == [("repeated-key", "note", "1.yaml:3:3")]
    assert said(findings) == [
        "MaxPoll is written on line 2 too, with the same value. Remove one of them."
    ]


def test_an_empty_file(tmp_path):
    assert brief(check(tmp_path, "# nothing\n")) == [("empty-file", "warning", "1.yaml:1:1")]


@pytest.mark.parametrize(
    ("release", "section", "severity"),
    [
        ("train", "parameter_defaults", "warning"),
        ("train", "parameters", "error"),
        ("wallaby", "parameter_defaults", "error"),
    ],
)
def test_an_empty_section(tmp_path, release, section, severity):
    findings = check(tmp_path, f"{section}:\n", release=release)
    assert brief(findings) == [("empty-section", severity, "1.yaml:1:1")]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        (
            "heat_template_version: wallaby",
            "This release's Heat does not know this heat_template_version.",
        ),
        (BARE + "resource: {}", "The template has an unknown key, resource."),
        (BARE + "parameters: {A: {default: a}}", "parameters.A lacks the key type."),
        (
            BARE + "parameters: {A: {type: list, default: a}}",
            "parameters.A.type must be string, number, boolean, json or comma_delimited_list.",
        ),
        (
            BARE + "parameters: {A: {type: number, default: 9, constraints: [range: {max: 5}]}}",
            "The default of A must be at most 5.",
        ),
        (BARE + "resources: {a: 5}", "resources.a must be a map, but is a number."),
        (BARE + "resources: {a: {type: OS::Heat::Value}}", "a lacks the property value."),
        (
            BARE + "resources: {a: {type: OS::Heat::SoftwareConfig, properties: {inputs: a}}}",
            "a.inputs must be a list, but is text.",
        ),
        (
            BARE + "outputs: {a: {value: {str_replace: {template: a}}}}",
            "str_replace takes a map with template and params.",
        ),
        (
            BARE + "outputs: {a: {value: {get_parm: A}}}",
            "Heat has no function get_parm, and takes this for plain data.",
        ),
        (
            BARE + "outputs: {OS::stack_id: {value: {get_param: A}}}",
            "The template has no parameter A.",
        ),
        (BARE + "outputs: {a: {value: {get_attr: [b, c]}}}", "The template has no resource b."),
        (BARE + "outputs: {a: {value: {if: [b, 1, 2]}}}", "The template has no condition b."),
    ],
)
def test_faults_in_own_templates(tmp_path, template, message):
    findings = check(tmp_path, MAPPED, files={"a.yaml": template})
    assert [(finding.severity, finding.message) for finding in findings] == [("error", message)]


def test_a_reference_that_may_never_be_followed_is_a_warning(tmp_path):
    template = BARE + "conditions: {b: false}\noutputs: {a: {value: {if: [b, {get_param: A}, 2]}}}"
    findings = check(tmp_path, MAPPED, files={"a.yaml": template})
    assert brief(findings) == [("undefined-reference", "warning", "a.yaml:3:43")]


def test_a_broken_stock_template_counts_once_it_is_in_use(tmp_path):
    nuage = stock("environments/nova-nuage-config.yaml")
    (finding,) = check(tmp_path, nuage, release="wallaby", only="template-shape")
    assert finding.message == "outputs.role_data has an unknown key, firewall_rules."
    assert finding.position.file.endswith("neutron-compute-plugin-nuage.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "resource_registry:\n  SitePassword:\n    hunter2",
        "resource_registry:\n  nova::db::password: hunter2::a",
        "parameter_defaults: {AdminPassword:hunter2}",
        "parameter_defaults:\n  ExtraConfig:\n    nova::db::user hunter2",
    ],
)
def test_a_misplaced_secret_is_not_repeated(tmp_path, text):
    (finding,) = check(tmp_path, text)
    assert finding.severity == "error"
    assert "hunter2" not in repr(finding)


def test_a_template_given_as_an_environment_is_one_finding(tmp_path):
    findings = check(tmp_path, stock("ci/environments/multinode-core.yaml"), notes=True)
    assert [f.rule for f in findings if f.severity != "note"] == ["environment-shape"]

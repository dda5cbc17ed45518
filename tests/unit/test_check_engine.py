"""What holds for all rules together."""

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from composer.base.document import Document
from composer.base.rule import Rule
from composer.checks import engine
from composer.checks.rule import Check
from composer.command.model import DeployCommand
from composer.deployment.files import Location
from composer.deployment.layer import SECTIONS, Layer
from composer.deployment.load import read_deployment
from composer.templates.builtin import BuiltinCatalog, BuiltinTree
from composer.templates.releases import RELEASES
from tests.unit.deployments import brief, check, load, write

WORDS = st.sampled_from(
    """
    ExtraConfig ComputeParameters ComputeCount ComputeServices NtpServer MaxPoll KernelArgs
    ServiceNetMap GlanceBackend GpuCount OS::TripleO::NodeUserData OS::TripleO::Services::Snmp
    OS::TripleO::Services::* OS::Heat::None OS::Heat::Value own.yaml resources base_url hooks
    merge deep_merge default a::b * . :: [ type properties string json number constraints range
    length allowed_values allowed_pattern min value condition depends_on get_param get_attr get_file
    if str_replace
    """.split()  # noqa: SIM905
)
SCALARS = st.one_of(WORDS, st.sampled_from([None, True, 0, -1, 1.5, float("nan"), "", "\0"]))
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(SCALARS, inner, max_size=3),
    max_leaves=8,
)
ENTRIES = st.dictionaries(WORDS, VALUES, max_size=4)
ENVIRONMENTS = st.dictionaries(st.sampled_from(list(SECTIONS)), ENTRIES | VALUES, max_size=3)
TEMPLATES = st.dictionaries(
    st.sampled_from(["heat_template_version", "parameters", "resources", "outputs", "conditions"]),
    st.dictionaries(WORDS, ENTRIES, max_size=3) | VALUES,
)
SEEDED = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("release", RELEASES)
def test_the_default_deployment_has_no_error_and_no_warning(tmp_path, release):
    assert check(tmp_path, release=release) == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_built_in_catalog_passes_without_being_read_whole(monkeypatch, release):
    mentioning = BuiltinCatalog.templates_mentioning

    def refuse_all(catalog, word):
        assert word
        return mentioning(catalog, word)

    monkeypatch.setattr(BuiltinCatalog, "templates_mentioning", refuse_all)
    assert engine.run_rules(read_deployment(DeployCommand(), BuiltinTree(RELEASES[release]))) == []


def test_a_rule_that_crashes_is_an_error_and_quotes_nothing(tmp_path, monkeypatch):
    engine.run_rules(load(tmp_path))
    monkeypatch.setattr("composer.base.rule._DEFINED", {})
    broken = Check(Rule("broken", "note", "", ""), lambda _: {}["hunter2"], False, False)
    monkeypatch.setattr(engine, "CHECKS", [*engine.CHECKS, broken])
    findings = engine.run_rules(load(tmp_path, "parameter_defaults: {NtpServr: a}"))
    assert [finding[:2] for finding in brief(findings)] == [
        ("unknown-parameter", "error"),
        ("rule-crashed", "error"),
    ]
    assert findings[1].message.startswith("The rule broken stopped with KeyError at ")
    assert "hunter2" not in str(findings[1])


def test_only_the_chosen_rules_run(tmp_path):
    deployment = load(tmp_path, "parameter_defaults: {NtpServr: a, MaxPoll: 99}")
    assert [f.rule for f in engine.run_rules(deployment, {"invalid-value"})] == ["invalid-value"]


@pytest.mark.stress
@pytest.mark.parametrize("release", ["train", "wallaby"])
def test_no_shape_of_input_crashes_a_rule(tmp_path, release):
    base = load(tmp_path, release=release)
    numbers = iter(range(10**6))

    @settings(SEEDED, max_examples=60)
    @given(st.lists(ENVIRONMENTS | VALUES, min_size=1, max_size=3), TEMPLATES)
    def run(environments, template):
        folder = tmp_path / str(next(numbers))
        write(folder, "own.yaml", yaml.dump({"heat_template_version": "queens", **template}))
        mapped = {"resource_registry": {"OS::TripleO::NodeUserData": "own.yaml"}}
        location = Location(str(folder / "site.yaml"), False)
        documents = [Document(location.path, yaml.dump(data)) for data in (mapped, *environments)]
        layers = [Layer(document, location, base.command.position) for document in documents]
        findings = engine.run_rules(base.with_layers(*layers))
        assert [f.message for f in findings if f.rule == engine.RULE_CRASHED.id] == []

    run()

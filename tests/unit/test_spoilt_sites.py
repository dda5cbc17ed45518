"""No spoilt file gives a traceback, or makes a rule crash."""

import json
import random

import pytest

import composer
from composer.base.rule import every_rule
from tests.rule_examples import version
from tests.sampling import sampled
from tests.spoilt_sites import SITES, crashes, findings_of, save, spoilt
from tests.trees import published_tree
from tests.unit.process import invoke


@pytest.mark.stress
@pytest.mark.parametrize(("name", "sample"), [("17.1", 8), ("16.2", 6), ("spec", 30)])
def test_no_command_crashes(tmp_path, name, sample):
    site, sound = SITES[name], tmp_path / "sound"
    save(sound, site.files)
    # An error in the sound site would keep the commands from the spoilt part.
    found = findings_of(site, site.commands[0], sound, sound)
    assert [each for each in found if each.severity == "error"] == []
    for seed in sampled(range(10 * sample), sample):
        assert crashes(site, seed, tmp_path / str(seed), sound) == [], seed


def test_no_spoilt_example_of_a_rule_crashes(tmp_path, monkeypatch):
    """The examples reach every rule, each with the settings that it reads."""
    examples = [version(rule.example, "-") for rule in every_rule().values() if rule.example]
    examples = [
        each
        for each in sorted(examples, key=repr)
        if any(text.strip() and not name.endswith(".sh") for name, text in each.files.items())
    ]
    for seed in sampled(range(3 * len(examples)), 12):
        arguments, files = examples[seed // 3]
        name, text = spoilt(files, random.Random(seed))
        save(tmp_path / str(seed), {**files, name: text})
        monkeypatch.chdir(tmp_path / str(seed))
        assert "[rule-crashed]" not in invoke(*arguments).output, (arguments, text)


def test_network_data_that_a_catalog_cannot_work_with_fails_as_in_a_tree(tmp_path, monkeypatch):
    files = SITES["17.1"].files
    networks = files["networks.yaml"].replace("replace: internal_api", "replace: {a: b}")
    save(tmp_path, {"networks.yaml": networks})
    monkeypatch.chdir(tmp_path)
    for templates in ({"release": "wallaby"}, {"templates": published_tree("wallaby")}):
        found = composer.check(["-n", "networks.yaml"], **templates)
        reasons = {
            each.message.partition(": ")[2] for each in found if each.rule == "render-failed"
        }
        assert reasons == {"cannot use 'dict' as a dict key (unhashable type: 'dict')."}


def test_layouts_share_one_allowance(tmp_path, monkeypatch):
    def errors(*names):
        loop = "{% for n in range(3000) %}{% endfor %}\n"
        files = SITES["17.1"].files
        save(tmp_path, {**files, **{name: loop + files[name] for name in names}})
        found = composer.check(script="deploy.sh", release="17.1", path_map={"/home/stack": "."})
        return [(each.position[:2], each.message) for each in found if each.severity == "error"]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("composer.overcloud.nics.from_jinja.USUAL_ALLOWANCE", 80_000)
    monkeypatch.setattr("composer.overcloud.nics.from_jinja._ALLOWANCE_PER_VARIABLE", 500)
    message = "The layout cannot be rendered: it loops too often, or makes too much text."
    assert errors("core.j2") == []
    assert errors("core.j2", "edge.j2") == [(("edge.j2", 1), message)]


@pytest.mark.parametrize(
    ("data", "rules"),
    [(1, ["evaluation-limit"]), ({"get_param": "ControlPlaneIp"}, ["broken-nic-layout"] * 2)],
)
def test_a_heat_layout_that_runs_away_is_not_passed(tmp_path, monkeypatch, data, rules):
    files = SITES["16.2"].files
    endless = json.dumps({"yaql": {"expression": "[1] * 99999999", "data": data}})
    layout = files["nics/core.yaml"].replace("name: bridge_name", f"name: {endless}", 1)
    save(tmp_path, {**files, "nics/core.yaml": layout})
    monkeypatch.chdir(tmp_path)
    found = composer.check(script="deploy.sh", release="16.2", path_map={"/home/stack": "."})
    assert [each.rule for each in found if each.severity != "note"] == rules


def test_a_layout_of_endless_devices_is_refused(tmp_path):
    loop = "{% for n in range(9000) %}- {type: vlan, vlan_id: {{ n }}}\n{% endfor %}"
    save(tmp_path, {**SITES["17.1"].files, "core.j2": f"network_config:\n{loop}"})
    found = findings_of(SITES["17.1"], "check", tmp_path, tmp_path)
    (error,) = [each for each in found if each.severity == "error"]
    assert (error.rule, error.position.file) == ("broken-nic-layout", "core.j2")
    assert "more than 40,000 values" in error.message

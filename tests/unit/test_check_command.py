import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from composer.api.check import check
from composer.api.inputs import load_one_deployment
from composer.base.errors import CannotRunError
from tests.trees import published_tree
from tests.unit.process import invoke

SITE = Path(__file__).parents[2] / "examples" / "site"
SCRIPT = "--release train --script deploy.sh --map /home/stack=."


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SITE, tmp_path / "my site"))


def run(text, *more):
    return invoke("check", *text.split(), *more)


def failing(result):
    findings = json.loads(result.stdout)["findings"]
    return [(f["rule"], f["file"], f["line"]) for f in findings if f["severity"] != "note"]


def test_the_example_passes():
    result = run(f"{SCRIPT} --strict")
    assert (result.exit_code, result.stdout[:20]) == (0, "0 errors, 0 warnings")


def test_a_mistake_fails_with_its_line():
    result = run(f"{SCRIPT} -e templates/mistake.yaml --format json")
    assert result.exit_code == 1
    assert failing(result) == [("unknown-parameter", "templates/mistake.yaml", 3)]


def test_the_api_gives_the_same_findings():
    findings = check(
        ["-e", Path("templates/mistake.yaml")],
        script=Path("deploy.sh"),
        release="train",
        path_map={"~": "."},
    )
    errors = [finding for finding in findings if finding.severity == "error"]
    assert [(str(each.position), each.key) for each in errors] == [
        ("templates/mistake.yaml:3:3", "NtpServr")
    ]


def test_templates_beside_a_script_stand_in_for_its_own():
    tree = published_tree("train")
    assert run("--script deploy.sh --map /home/stack=. --strict --templates", tree).exit_code == 0


def test_a_missing_file_is_reported_in_the_script():
    Path("templates/site.yaml").unlink()
    assert failing(run(f"{SCRIPT} --format json")) == [("missing-file", "deploy.sh", 14)]


def test_the_deploys_flags_are_not_taken_for_ours():
    result = run("--templates -e/home/nobody/a.yaml --release=train --format json")
    assert failing(result) == [("missing-file", "<command line>", 1)]


def test_warnings_fail_only_when_strict():
    Path("a.sh").write_text("openstack overcloud deploy --templates\r\n")
    flags = "--release train --script a.sh"
    assert [run(f"{flags} {strict}").exit_code for strict in ("", "--strict")] == [0, 1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (f"{SCRIPT} --stirct", "--strict"),
        (f"{SCRIPT} --map here", "Write FROM=TO"),
        (f"{SCRIPT} --map /a=nowhere", "--map leads to nowhere, which does not exist."),
        (f"{SCRIPT} --baseline nowhere", "nowhere does not exist. Write it with --write-baseline."),
        ("--release trian", "Did you mean train?"),
        ("--release", "requires an argument"),
    ],
)
def test_exit_2_when_it_cannot_run(flags, message):
    result = run(flags)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_baseline_accepts_old_findings_only():
    flags = f"{SCRIPT} -e templates/mistake.yaml"
    assert run(f"{flags} --write-baseline accepted.json").exit_code == 0
    mistake = Path("templates/mistake.yaml")
    mistake.write_text(f"\n{mistake.read_text()}  TimeZon: UTC\n")
    result = run(f"{flags} --baseline accepted.json --format json")
    assert failing(result) == [("unknown-parameter", "templates/mistake.yaml", 5)]


def test_a_baseline_of_the_first_release_still_accepts_its_findings(monkeypatch):
    monkeypatch.chdir(Path(__file__).with_name("released_baseline"))
    entries = json.loads(Path("baseline.json").read_text())["accepted"]
    accepted = {(entry["rule"], entry["key"]) for entry in entries}
    before, after = (
        {(f.rule, f.key) for f in check(script="deploy.sh", release="train", baseline=baseline)}
        for baseline in (None, "baseline.json")
    )
    assert accepted <= before
    assert not accepted & after


BROKEN = "parameter_defaults:\n  NtpServr: x\n  A: [\n"


@pytest.mark.parametrize(
    ("flag", "content", "rule"),
    [
        ("-e", BROKEN, "invalid-yaml"),
        ("-e", "a: &a [*a]", "input-limit"),
        ("-e", None, "missing-file"),
        ("-r", "parameter_defaults: {}", "roles-shape"),
    ],
)
def test_what_was_not_read_cannot_be_accepted(flag, content, rule):
    comment = f"# compose-env: ignore-file[{rule}] we know\n"
    if content:
        Path("a.yaml").write_text(comment + content)
    Path("a.sh").write_text(f"{comment}openstack overcloud deploy --templates {flag} a.yaml\n")
    result = run("--release train --script a.sh --write-baseline b.json --format json")
    assert result.exit_code == 1
    assert rule in [each[0] for each in failing(result)]
    assert f'"rule": "{rule}"' not in Path("b.json").read_text()
    gaps = json.loads(result.stdout)["coverage"]["not_examined"]
    assert "a.yaml, which could not be read" in gaps


def test_an_old_baseline_does_not_accept_a_file_that_does_not_parse():
    Path("a.yaml").write_text(BROKEN)
    entry = {"file": "a.yaml", "rule": "invalid-yaml", "severity": "error", "key": "", "count": 1}
    Path("b.json").write_text(json.dumps({"version": 1, "accepted": [entry]}))
    result = run("--release train -e a.yaml --baseline b.json --notes")
    assert result.exit_code == 1
    assert "A baseline cannot accept invalid-yaml in a.yaml" in result.stdout


def test_a_comment_in_a_value_suppresses_nothing():
    text = "To accept: # compose-env: ignore-file[unknown-parameter] reason"
    Path("a.yaml").write_text(f"parameter_defaults:\n  BannerText: |\n    {text}\n  NtpServr: x\n")
    result = run("--release train -e a.yaml --format json")
    assert failing(result) == [("unknown-parameter", "a.yaml", 4)]


def test_an_unknown_argument_lowers_no_error():
    Path("a.yaml").write_text(
        "parameter_defaults: {ComputeServices: [OS::TripleO::Services::Tunned]}"
    )
    Path("a.sh").write_text("openstack overcloud deploy --templates -e a.yaml $EXTRA\n")
    result = run("--release train --script a.sh")
    assert result.exit_code == 1
    assert "Not examined: the arguments that could not be worked out\n" in result.stdout


@pytest.mark.parametrize("style", ["text", "json", "sarif", "junit", "github"])
def test_every_format_says_what_was_examined(style):
    Path("a.sh").write_text("openstack overcloud deploy --templates -e keys.yaml\n")
    flags = f"--script a.sh --absent keys.yaml=secrets --quick --format {style} --templates"
    said = run(flags, str(published_tree("train"))).stdout
    assert "(Train)" in said
    assert "what the stock templates compute, which --quick leaves out" in said
    assert "keys.yaml (secrets), declared absent" in said


def test_comments_suppress_in_environments_and_scripts():
    comment = "# compose-env: ignore[{}] our vendor adds it"
    Path("a.yaml").write_text(
        f"parameter_defaults:\n  NtpServr: a  {comment.format('unknown-parameter')}\n"
    )
    Path("a.sh").write_text(
        f"{comment.format('unknown-flag')}\n"
        "openstack overcloud deploy --templates \\\n--vendor -e a.yaml\n"
    )
    assert failing(run("--release 16.2 --script a.sh --format json")) == []


def test_each_deploy_of_a_script_is_checked():
    deploy = "openstack overcloud deploy --templates --stack"
    Path("two.sh").write_text(f"{deploy} a -e a.yaml\n{deploy} b -e b.yaml\n")
    result = run("--release train --script two.sh --format json")
    assert failing(result) == [("missing-file", "two.sh", 1), ("missing-file", "two.sh", 2)]
    with pytest.raises(CannotRunError, match="Pick one with --stack NAME"):
        load_one_deployment(script="two.sh", release="train")
    assert load_one_deployment(["--stack=b"], script="two.sh", release="train").command.stack == "b"


@pytest.mark.parametrize("style", ["text", "json", "sarif", "junit", "github"])
@pytest.mark.parametrize(
    "content",
    [
        "parameter_defaults:\n  AdminPasword: hunter2 # or hunter2\n",
        "parameter_defaults: {NtpServr: a, AdminPassword: hunter2}\n",
        "parameter_defaults:\n  SSLKey: |\n    hunter2\n hunter2\n",
        "parameter_defaults:\n  AdminPassword: hunter2: x\n",
        "parameter_defaults:\n  AdminPassword: *hunter2\n",
        "parameter_defaults: {AdminPassword: abc,hunter2}\n",
        "parameter_defaults: {ComputeCount: x, AdminPassword:hunter2}\n",
    ],
)
def test_no_report_shows_a_secret(style, content):
    Path("a.yaml").write_text(content)
    result = run(f"--release train -e a.yaml --notes --format {style}")
    assert result.exit_code == 1
    assert "hunter2" not in result.output


def test_loading_the_command_imports_nothing_heavy():
    code = "import sys, composer.cli.check; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"yaml", "tree_sitter", "jinja2", "jsonschema"} & set(modules)


@pytest.mark.parametrize(
    ("order", "severity"),
    [(("keys.yaml", "secrets.yaml"), "note"), (("secrets.yaml", "keys.yaml"), "error")],
)
def test_a_placeholder_may_be_replaced_by_a_later_file_that_is_not_here(order, severity):
    Path("keys.yaml").write_text("parameter_defaults: {CephClientKey: fill-me-in}")
    ceph = "/usr/share/openstack-tripleo-heat-templates/environments/ceph-ansible"
    paths = (f"{ceph}/ceph-ansible-external.yaml", *order)
    findings = check([f"-e{path}" for path in paths], release="train")
    assert [each.severity for each in findings if each.rule == "invalid-value"] == [severity]


def test_a_template_on_a_server_is_named_as_not_examined():
    mapping = "OS::TripleO::NodeUserData: https://example.org/boot.yaml"
    Path("a.yaml").write_text(f"resource_registry:\n  {mapping}\n")
    said = run("--release train -e a.yaml").stdout
    assert "Not examined: what the server gives for OS::TripleO::NodeUserData\n" in said

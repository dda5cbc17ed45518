# ruff: noqa: E501
"""`check --script`, from the command line to the report."""

import json
import shlex
from pathlib import Path

import pytest

from composer.api.inputs import load_one_deployment
from composer.base.errors import CannotRunError
from tests.unit.deployments import write
from tests.unit.process import invoke
from tests.unit.script_cases import DEPLOY
from tests.unit.test_arguments import folder  # noqa: F401

GOOD = "parameter_defaults: {TimeZone: UTC}\n"
TYPO = ("unknown-parameter", "typo.yaml", 1)


def check(text, *options, script="deploy.sh"):
    """The exit code, and the errors and warnings."""
    files = {
        "ok.yaml": GOOD,
        "typo.yaml": "parameter_defaults: {NtpServr: x}\n",
        "args.txt": "-e typo.yaml\n-e ok.yaml\n",
        "vars.sh": 'EXTRA="-e typo.yaml"\n',
    }
    for name, content in files.items():
        write(Path(), name, content)
    Path(script).write_bytes(text.replace("DEPLOY", DEPLOY).encode())
    result = invoke("check", "--release", "train", "--script", script, "--format", "json", *options)
    findings = json.loads(result.stdout)["findings"]
    return result.exit_code, [each for each in findings if each["severity"] != "note"]


def places(findings):
    return [(each["rule"], each["file"], each["line"]) for each in findings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat args.txt | xargs DEPLOY", [("unknown-argument", "deploy.sh", 1)]),
        ("EXTRA=''; eval \"$(cat vars.sh)\"\nDEPLOY $EXTRA", [TYPO]),
        ("DEPLOY -e ok.yaml\nbash <<EOF\nDEPLOY -e typo.yaml\nEOF\n", [TYPO]),
        ('[ "$1" = a ] && F=typo || F=ok\nDEPLOY -e $F.yaml', [TYPO]),
        ("DEPLOY -e typo.yaml $EXTRA", [("unknown-argument", "deploy.sh", 1), TYPO]),
        ("DEPLOY \\\r\n -e typo.yaml\r\n", [("crlf-script", "deploy.sh", 1), TYPO]),
        ("DEPLOY\nopenstack overcloud update prepare --templates -y -e typo.yaml", [TYPO]),
    ],
)
def test_a_fault_is_found_or_the_check_says_what_it_did_not_read(text, expected):
    code, findings = check(text)
    assert (code, places(findings)) == (1, expected)


def test_an_unknown_argument_lowers_no_other_error():
    write(Path(), "svc.yaml", "resource_registry: {OS::TripleO::Services::Sshd: nowhere.yaml}\n")
    _, alone = check("DEPLOY -e svc.yaml")
    _, beside = check("DEPLOY -e svc.yaml $EXTRA")
    assert [each["severity"] for each in alone] == ["error"]
    assert beside[1:] == alone


def test_generated_roles_and_a_supplied_variable():
    write(Path(), "count.yaml", "parameter_defaults: {ComputeSriovHostnameFormat: s-%index%}\n")
    text = (
        "openstack overcloud roles generate -o roles.yaml Controller ComputeSriov\n"
        "DEPLOY -r roles.yaml -e $SITE/count.yaml\n"
    )
    assert places(check(text)[1]) == [("unknown-argument", "deploy.sh", 2)]
    assert check(text, "--var", "SITE=.") == (0, [])
    assert not Path("roles.yaml").exists()


@pytest.mark.parametrize(
    ("text", "maps"),
    [
        ("DEPLOY -e /home/stack/templates/a.yaml", "--map /home/stack=."),
        ("DEPLOY -e ~/site/templates/a.yaml", "--map /home/stack/site=."),
        ("cd /srv/tht\nDEPLOY -e a.yaml", "--map /srv/tht=templates"),
        ("F=/home/stack/templates/a.yaml\n[ -f $F ] && A=\"-e $F\"\nDEPLOY $A", "--map /home/stack=."),
        (". /home/stack/templates/flags.sh\nDEPLOY", "--map /home/stack=."),
        ("DEPLOY --environment-directory /home/stack/my/templates", "--map /home/stack/my=."),
        ("DEPLOY -e /home/stack/t/boot.yaml", "--map /home/stack/boot=first --map /home/stack/t=templates"),
    ],
)  # fmt: skip
def test_the_first_run_gives_the_maps_with_which_the_second_passes(
    text, maps, tmp_path, monkeypatch
):
    (tmp_path / "checkout").mkdir()
    monkeypatch.chdir(tmp_path / "checkout")
    write(Path(), "templates/a.yaml", GOOD)
    write(Path(), "templates/flags.sh", "A=1\n")
    if "boot" in text:
        mapping = "resource_registry: {OS::TripleO::NodeUserData: /home/stack/boot/data.yaml}\n"
        write(Path(), "templates/boot.yaml", mapping)
        template = "heat_template_version: rocky\noutputs: {OS::stack_id: {value: x}}\n"
        write(Path(), "first/data.yaml", template)
    code, findings = check(text)
    assert (code, [each["fix"] for each in findings]) == (1, [f"Add {maps}"])
    assert check(text, *shlex.split(maps)) == (0, [])


def test_work_on_one_deployment_names_the_conditions_to_settle():
    write(Path(), "deploy.sh", f'[ "$TLS" ] && A="-e ok.yaml"\n{DEPLOY} $A')
    with pytest.raises(CannotRunError) as caught:
        load_one_deployment(script="deploy.sh", release="train")
    assert str(caught.value) == (
        "The deploy command at deploy.sh:2:1 has 2 forms, which depend on $TLS at deploy.sh:1:1. "
        "Pick one with --var NAME=VALUE, or give its flags without --script."
    )


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--var=SITE", "Write NAME=VALUE, as in SITE=prod."),
        ("--var=$SITE=a", "--var cannot set $SITE."),
        ("--absent=a.yaml=keys", "--absent says that a.yaml holds keys."),
    ],
)
def test_a_bad_declaration_is_refused(option, message):
    write(Path(), "deploy.sh", DEPLOY)
    result = invoke("check", "--release", "train", "--script", "deploy.sh", option)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "expected"),
    # The installed tree holds only the source of a rendered file.
    [("debug.yaml", [TYPO]), ("nothing.yaml", []), ("network-isolation.yaml", [])],
)
def test_the_release_decides_whether_an_installed_file_exists(name, expected):
    file = f"/usr/share/openstack-tripleo-heat-templates/environments/{name}"
    _, findings = check(f'if [ -f {file} ]; then A="-e {file} -e typo.yaml"; fi\nDEPLOY $A')
    assert places(findings) == expected


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("passwords.yaml", "If it is kept out of git, add --absent passwords.yaml=secrets"),
        ("overcloud_images.yaml", "If it is kept out of git, add --absent overcloud_images.yaml=images"),
        ("baremetal-deployed.yaml", "If provisioning writes it, add --absent baremetal-deployed.yaml=nodes, and its input with -b."),
        ("baremetal-deplo.yaml", "Did you mean baremetal-deploy.yaml?"),
        ("site.yaml", "Correct the path. If the file is kept out of git, say what it holds with --absent PATH=KIND: secrets, images, networks, vips or nodes."),
    ],
)  # fmt: skip
def test_a_missing_environment_says_how_to_declare_it(name, fix):
    write(Path(), "baremetal-deploy.yaml", "[]")
    assert [each["fix"] for each in check(f"DEPLOY -e {name}")[1]] == [fix]


def test_network_isolation_is_not_replaced_by_a_file_of_upstreams_ci():
    file = "/usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml"
    _, findings = check(f"DEPLOY -e {file}", "--release", "17.1", "--files-only")
    assert [each["fix"] for each in findings] == [
        "Leave it out: this release provisions the networks of its network data."
    ]


@pytest.mark.parametrize("url", ["https://me:FAKE01xx@h.example/a.yaml", "https://h.example/a?sig=FAKE01xx"])  # fmt: skip
def test_a_url_that_is_taken_for_a_path_keeps_its_secret(url):
    write(
        Path(), "spec.yaml", f"extends: k8s\nregistry: {{OS::TripleO::NodeUserData: '{url}.yaml'}}"
    )
    for result in (invoke("check", "--release", "train", "-e", url), invoke("spec.yaml")):
        said = result.stdout + result.stderr
        assert "<hidden>" in said
        assert "FAKE" not in said

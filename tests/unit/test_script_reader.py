import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from composer.base.errors import InputError
from composer.base.findings import Position
from composer.command.model import PathMap
from composer.command.script.reader import read_script
from tests.unit.script_cases import CASES, DEPLOY, expected_files, write_case


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TRIPLEO_ENVIRONMENT_DIRECTORY", raising=False)


def read(text, *args):
    write_case(Path(), text)
    return read_script("deploy.sh", *args).commands


def files(command):
    return [file.path for file in command.environments]


def said(command):
    return [
        (each.rule, each.severity, each.position[1:], each.message) for each in command.findings
    ]


def refusal(text):
    with pytest.raises(InputError) as caught:
        read(text)
    return caught.value.findings


@pytest.mark.parametrize("name", CASES)
def test_scripts_are_read_as_bash_runs_them(name):
    commands = read(CASES[name][0])
    assert [files(command) for command in commands] == expected_files(name)
    assert all(command.complete and not command.findings for command in commands)


def test_files_are_placed_where_they_are_written():
    (command,) = read(
        '# é\nT=x\nS="-e s1\n  -e $T/s2"\n. lib/settings.sh\nev() { eval "$@"; }\n'
        'ev DEPLOY $S "${ARGS[@]}" \\\n  -e "é" -e $T/a'
    )
    assert [str(file.position) for file in command.environments] == [
        "deploy.sh:3:7",
        "deploy.sh:4:6",
        "lib/settings.sh:2:11",
        "deploy.sh:8:7",
        "deploy.sh:8:13",
    ]


@pytest.mark.parametrize(
    ("between", "place", "start"),
    [
        (" \\\n  # -e x \\\n", (2, 3), "This comment ends the command"),
        (" # why \\\n", (1, 45), "This comment ends the command"),
        (" \\\n\n", (2, 1), "This empty line ends the command"),
        (" \\ \n", (1, 45), "A space follows this backslash"),
        ("\\\t\n", (1, 44), "A space follows this backslash"),
        (" \\ # why\n", (1, 45), "A space follows this backslash"),
        (" \\\\\n --debug \\\\\n", (1, 45), "A doubled backslash continues no line"),
        ("\n", (1, 44), "No backslash ends this line"),
    ],
)
def test_a_broken_continuation_is_one_error_and_the_rest_is_still_read(between, place, start):
    (command,) = read(f"DEPLOY -e a{between}  -e b \\\n  -e c")
    ((rule, severity, at, message),) = said(command)
    assert (rule, severity, at) == ("broken-continuation", "error", place)
    assert message.startswith(start)
    assert files(command) == ["a", "b", "c"]


def test_cuts_that_lose_no_deploy_flag_are_not_reported():
    (command,) = read("ls \\\n# x\n -l\nDEPLOY -e a \\\n# -e x \\\n# -e y\n\necho done")
    assert (files(command), command.findings) == (["a"], ())


def test_a_data_file_that_cannot_be_known_is_marked():
    (command,) = read("DEPLOY -r $ROLES -n networks.yaml")
    assert (command.roles_file, command.unknown_files) == (None, ("--roles-file",))


def test_each_branch_that_may_deploy_is_read():
    commands = read('if [ "$1" = tls ]; then DEPLOY -e a; else DEPLOY -e b; fi')
    assert list(map(files, commands)) == [["a"], ["b"]]


@pytest.mark.parametrize(
    "text",
    [
        "[ -f ~/stackrc ] || exit 1\nDEPLOY -e a",
        "if [ $# -ne 1 ]; then echo usage; exit 2; fi\nDEPLOY -e a",
        "[ -d env ] && A=a || A=b\n[ $PWD = $HOME ] || exit\nDEPLOY -e $A",
        "if [ -f ~/stackrc ]; then DEPLOY -e a; fi",
        "sudo -u stack DEPLOY -e a",
        'ssh undercloud "source stackrc; DEPLOY -e $PWD/a"',
    ],
)
def test_a_command_behind_a_guard_or_a_wrapper_is_found(text):
    assert list(map(files, read(text))) == [["a"]]


def test_a_file_that_the_script_writes_is_not_called_missing():
    (command,) = read(
        "prepare --output-env-file a\ncat > b <<EOF\nx\nEOF\ncp -r x d\nDEPLOY -ea -eb -ec -ed/e"
    )
    assert [finding.key for finding in command.findings] == ["a", "b", "d/e"]
    assert (files(command), command.complete) == (["c"], False)


def test_home_is_the_underclouds_when_that_is_mapped():
    (command,) = read("cd\nDEPLOY -e ~/a -e b", PathMap({"/home/stack": os.path.abspath("env")}))
    assert files(command) == ["env/a", "env/b"]


def test_a_script_is_read_from_its_own_folder_if_its_files_are_there():
    write_case(Path(), "")
    Path("env/go.sh").write_text(f"{DEPLOY} -e 10-a.yaml")
    assert files(read_script("env/go.sh").commands[0]) == ["env/10-a.yaml"]


def test_a_copy_of_a_deployment_is_read_in_place_of_the_original():
    Path("copy").mkdir()
    for name in ("a.yaml", "copy/a.yaml"):
        Path(name).write_text("{}")
    Path("copy/go.sh").write_text(f"{DEPLOY} -e a.yaml")
    assert files(read_script("copy/go.sh").commands[0]) == ["copy/a.yaml"]


def test_added_arguments_follow_the_scripts_own_and_stack_picks_a_command():
    text = "cd env\nDEPLOY --stack one -e a\nDEPLOY --stack two -e b"
    (command,) = read(text, None, ["--stack", "two", "-e", "c"])
    assert files(command) == ["env/b", "c"]


def test_the_script_may_set_the_environment_directory():
    first, second = read("TRIPLEO_ENVIRONMENT_DIRECTORY=env DEPLOY\nDEPLOY")
    assert (files(first), files(second)) == (["env/10-a.yaml", "env/20-b.yaml"], [])


def test_a_script_needs_templates():
    (command,) = read("openstack overcloud deploy -e a")
    assert [(finding.rule, finding.fix) for finding in command.findings] == [
        ("invalid-argument", "Add --templates.")
    ]


def test_a_script_without_a_deploy_is_refused_and_nothing_in_it_runs():
    (finding,) = refusal("touch ran\nA=$(touch ran)\n# DEPLOY")
    assert finding.message == "deploy.sh runs no openstack overcloud deploy."
    assert not os.path.exists("ran")


@pytest.mark.stress
@pytest.mark.parametrize(
    "text",
    [
        "f() { f; }\nf",
        ". deploy.sh",
        "A=xx\n" + "A=$A$A\n" * 60,
        "A=(x)\n" + 'A=("${A[@]}" "${A[@]}")\n' * 60,
        "echo " + "{a,b}" * 40,
        "echo {1..999999999}",
        "echo " + "$(" * 500 + ")" * 500,
        "{ " * 500 + "a" + "; }" * 500,
        "for n in {1..99}; do DEPLOY -e $n; done",
        "for a in {1..999}; do for b in {1..999}; do :; done; done",
        "#" * 300_000,
    ],
    ids=lambda text: text[:20],
)
def test_a_script_past_a_limit_is_refused(text):
    assert [finding.rule for finding in refusal(text)] == ["input-limit"]


SHELL_WORDS = """
    if then elif else fi for in do done while until case esac ;; function time eval
    $( ${ $(( [[ ]] << <<EOF EOF && || A= A+=( $A ${A[@]} $@ $1 -e -r --stack a.yaml
    cd echo printf set shift local unset read exit return break . cat dirname test
"""
PUNCTUATION = "\"'`\\\n\t ;&|<>(){}[]#$~*?=,!-/:%@é\r"
FRAGMENTS = [*PUNCTUATION, *SHELL_WORDS.split(), "DEPLOY ", " \\\n", "f() {"]


@settings(
    derandomize=True, max_examples=300, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    st.sampled_from([text for text, _ in CASES.values()]),
    st.lists(st.tuples(st.integers(0, 200), st.sampled_from(FRAGMENTS), st.booleans()), max_size=8),
)
def test_any_text_gives_commands_or_findings(text, edits):
    for offset, fragment, spaced in edits:
        text = text[:offset] + (f" {fragment} " if spaced else fragment) + text[offset:]
    try:
        commands = read(text)
        places = [each.position for one in commands for each in (*one.findings, *one.environments)]
    except InputError as error:
        places = [finding.position for finding in error.findings]
    for place in places:
        assert Position(place.file) <= place
        assert place.line <= Path(place.file).read_text("utf-8").count("\n") + 1

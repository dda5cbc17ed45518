import os
import re
from pathlib import Path

import pytest

from composer.base.findings import Position
from composer.command.arguments import read_arguments
from composer.command.model import COMMAND_LINE, PathMap


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("TRIPLEO_ENVIRONMENT_DIRECTORY", raising=False)


def read(text):
    return read_arguments(text.split())


def files(command):
    return [file.path for file in command.environments]


def touch(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def test_every_spelling_of_a_flag_is_read():
    command = read(
        "--templates -e a -eb -e=c --environment-file d --environment-file=e --environment-f f "
        "--roles=r -nn --network n2 --stack one --stack two"
    )
    assert files(command) == list("abcdef")
    assert [file.position for file in command.environments[:2]] == [
        Position(COMMAND_LINE, 1, 3),
        Position(COMMAND_LINE, 1, 4),
    ]
    assert (command.templates, command.roles_file.path) == (None, "r")
    assert (command.networks_file.path, command.stack, command.findings) == ("n2", "two", ())


def test_other_flags_take_their_own_values():
    command = read(
        "--debug -vvy --os-cloud undercloud --os-password hunter2 -t 90 --deployed-server "
        "-b --templates tht --ntp-server=a,b"
    )
    assert (command.templates.path, command.findings) == ("tht", ())
    assert command.flags == {
        "--debug": "",
        "--verbose": "",
        "--yes": "",
        "--os-cloud": "<hidden>",
        "--os-password": "<hidden>",
        "--timeout": "90",
        "--deployed-server": "",
        "--baremetal-deployment": "",
        "--ntp-server": "a,b",
    }


@pytest.mark.parametrize(
    ("text", "rule", "column", "fix", "environments"),
    [
        ("--enviroment-file a", "unknown-flag", 1, "Write --environment-file.", ["a"]),
        ("-e a -stack b", "unknown-flag", 3, "Write --stack.", ["a"]),
        (
            "-e a.yaml b.yaml",
            "invalid-argument",
            3,
            "Put -e before each file.",
            ["a.yaml", "b.yaml"],
        ),
        ("\N{EN DASH}e a", "invalid-argument", 1, "Type it again with hyphens.", ["a"]),
        ("-e -e a", "invalid-argument", 1, "Add the value, or remove the flag.", ["a"]),
        ("deploy.sh", "invalid-argument", 1, "Put --script before it.", []),
        ("--timeout 2h", "invalid-argument", 1, "Write one.", []),
        ("--dry-run=yes", "invalid-argument", 1, "Remove the value.", []),
        (
            "--environment a",
            "invalid-argument",
            1,
            "Write --environment-directory or --environment-file.",
            [],
        ),
        (
            "--dry-run echo hunter2 -e a",
            "invalid-argument",
            2,
            "Remove it, or quote it together with the value before it.",
            ["a"],
        ),
    ],
)
def test_a_mistake_is_one_error(text, rule, column, fix, environments):
    command = read(text)
    (finding,) = command.findings
    assert (finding.rule, finding.severity, finding.fix) == (rule, "error", fix)
    assert finding.position == Position(COMMAND_LINE, 1, column)
    assert files(command) == environments


@pytest.mark.parametrize("flag", ["--vendor-mode fast", "--vendor=1", "--no-deployed-server", "-Z"])
def test_a_flag_of_no_release_is_left_for_the_release_to_judge(flag):
    command = read(f"{flag} -e a")
    assert [each.written for each in command.typed_flags] == [re.split("[ =]", flag)[0], "-e"]
    assert command.findings == ()
    assert (files(command), command.complete) == (["a"], True)


def test_files_come_in_the_clients_order(monkeypatch):
    touch("home/.tripleo/environments/z.yaml", "d/b.yaml", "d/a.yaml", "d/.x.yaml", "v/a.yaml")
    monkeypatch.setenv("TRIPLEO_ENVIRONMENT_DIRECTORY", "v")
    Path("answers").write_text("templates: t\nroles: r\nenvironments:\n  - one\n  - two\n")
    command = read("-e last --answers-file answers --environment-directory d -r mine")
    assert files(command) == [
        *("home/.tripleo/environments/z.yaml", "d/a.yaml", "d/b.yaml", "v/a.yaml"),
        *("one", "two", "last"),
    ]
    assert command.environments[5].position == Position("answers", 5, 5)
    assert (command.templates.path, command.roles_file.path, command.findings) == ("t", "mine", ())


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("templates: t\nenviroments: [a]", 2, "The client ignores enviroments in an answers file."),
        ("templates: t\nenvironments: a", 2, "environments must be a list of paths."),
        ("environments: []", 1, "The answers file lacks templates, and so does the command."),
        ("", 1, "The answers file lacks templates, and so does the command."),
    ],
)
def test_a_bad_answers_file(content, line, message):
    Path("answers").write_text(content)
    command = read("--answers-file answers")
    assert [(each.position.line, each.message) for each in command.findings] == [(line, message)]
    assert not command.complete


@pytest.mark.parametrize(
    ("directory", "message"),
    [
        (".", "The client skips a directory written as a dot."),
        ("d", "The client skips d/a.yml: it reads only *.yaml in a directory."),
    ],
)
def test_what_the_client_skips_in_silence_is_reported(directory, message):
    touch("a.yaml", "d/a.yml")
    command = read(f"--environment-directory {directory}")
    assert ([each.message for each in command.findings], files(command)) == ([message], [])


def test_mapped_folders_are_redirected():
    touch("site/.tripleo/environments/a.yaml")
    path_map = PathMap({"/home/stack": os.path.abspath("site")})
    command = read_arguments(["-e", "/home/stack//b.yaml", "-e", "/home/stacked/c"], path_map)
    assert files(command) == ["site/.tripleo/environments/a.yaml", "site/b.yaml", "/home/stacked/c"]

"""What goes wrong around a command, and input that is past a limit."""

import os
import resource
import signal
import subprocess

import pytest

from tests.unit.process import COMMAND, run

CHECK = ["check", "--release", "train"]
INCOMPLETE = "compose-env: Cannot write to standard output: {}. The output is incomplete.\n"
PRINTING = [["k8s"], ["list"], CHECK, ["schema", "spec"]]


@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_a_full_disk(arguments):
    with open("/dev/full", "w") as full:
        result = run(*arguments, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (2, INCOMPLETE.format("No space left on device"))


def test_help_on_a_full_disk():
    with open("/dev/full", "w") as full:
        result = run("--help", capture_output=False, stdout=full, stderr=subprocess.PIPE)
    message = "compose-env: Output: No space left on device.\n"
    assert (result.returncode, result.stderr) == (2, message)


@pytest.mark.parametrize("arguments", PRINTING, ids=" ".join)
def test_no_standard_output(arguments):
    result = run(*arguments, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (2, INCOMPLETE.format("Bad file descriptor"))


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    result = run("k8s", capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, INCOMPLETE.format("Broken pipe"))


def test_a_working_folder_that_is_gone(tmp_path):
    (tmp_path / "gone").mkdir()
    result = run("k8s", cwd=tmp_path / "gone", preexec_fn=(tmp_path / "gone").rmdir)
    message = "compose-env: The working folder no longer exists. Change to another.\n"
    assert (result.returncode, result.stdout, result.stderr) == (2, "", message)


def test_an_interrupt(tmp_path):
    os.mkfifo(tmp_path / "spec.yaml")
    words = [*COMMAND, "spec.yaml", "-o", "out"]
    process = subprocess.Popen(
        words,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening returns once the command is reading its spec.
    with open(tmp_path / "spec.yaml", "w"):
        process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == "compose-env: Interrupted. Nothing was left half-written.\n"
    assert process.returncode == 130
    assert os.listdir(tmp_path) == ["spec.yaml"]


def within_a_gigabyte():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def nesting(other):
    return f"heat_template_version: rocky\nresources: {{a: {{type: {other}}}}}"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
PAST_A_LIMIT = {
    "size": "#" * (16 * 2**20 + 1),
    "depth": "a: " + "[" * 2**20,
    "values": "a: [" + "1," * 2**20 + "]",
    "aliases": BOMB,
    "an alias in itself": "a: &a [*a]",
}


@pytest.mark.stress
@pytest.mark.parametrize("kind", PAST_A_LIMIT)
@pytest.mark.parametrize("before", [[], [*CHECK, "-e"], [*CHECK, "-r"]], ids=["spec", "-e", "-r"])
def test_yaml_past_a_limit(tmp_path, before, kind):
    (tmp_path / "a.yaml").write_text(PAST_A_LIMIT[kind])
    result = run(*before, "a.yaml", cwd=tmp_path, preexec_fn=within_a_gigabyte)
    lines = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    assert lines[0].endswith("[input-limit]")
    assert "1 error, 0 warnings" in lines


@pytest.mark.stress
@pytest.mark.parametrize(
    ("arguments", "files", "rule"),
    [
        (["/dev/zero"], {}, "input-limit"),
        ([*CHECK, "--script", "/dev/zero"], {}, "input-limit"),
        (["k8s", "--set", "roles.Compute.count=1000000000"], {}, "spec-schema"),
        (["a.yaml"], {"a.yaml": "extends: b.yaml", "b.yaml": "extends: a.yaml"}, "spec-cycle"),
        ([*CHECK, "--script", "a.sh"], {"a.sh": "source a.sh"}, "input-limit"),
        (
            [*CHECK, "-e", "a.yaml"],
            {
                "a.yaml": "resource_registry: {OS::TripleO::NodeUserData: My::A, My::A: My::A2, "
                "My::A2: My::A}"
            },
            "broken-alias",
        ),
        (
            [*CHECK, "-e", "a.yaml"],
            {
                "a.yaml": "resource_registry: {OS::TripleO::NodeUserData: b.yaml}",
                "b.yaml": nesting("c.yaml"),
                "c.yaml": nesting("b.yaml"),
            },
            "nesting-cycle",
        ),
    ],
)
def test_endless_input(tmp_path, arguments, files, rule):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run(*arguments, cwd=tmp_path, preexec_fn=within_a_gigabyte)
    assert result.returncode == 1
    assert f"[{rule}]\n" in result.stdout + result.stderr

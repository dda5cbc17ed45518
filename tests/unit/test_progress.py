"""Each run here waits on its input, which is a pipe, until the test has seen what it needs."""

import os
import pty
import signal
import subprocess
import threading

import pytest

from tests.unit.process import COMMAND

ERASE = "\r\x1b[K"


def on_a_terminal(tmp_path, then):
    os.mkfifo(tmp_path / "spec.yaml")
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "spec.yaml"],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"},
        stdout=theirs,
        stderr=theirs,
        # Under a shell's `&`, interrupts are ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    # Ends the test if no line is ever drawn.
    guard = threading.Timer(60, process.kill)
    guard.start()
    with open(ours, "rb", buffering=0) as terminal:
        shown = b""
        while b" s  Composing" not in shown:
            shown += terminal.read(1000)
        then(process)
        with pytest.raises(OSError, match="Input/output error"):
            while True:
                shown += terminal.read(2**16)
    guard.cancel()
    before, *_, after = shown.decode().split(ERASE)
    return process.wait(), before, after.splitlines()[0]


def test_a_long_run_says_what_it_does_and_erases_that_before_its_result(tmp_path):
    def write(_):
        (tmp_path / "spec.yaml").write_text("extends: multinode-k8s")

    status, before, after = on_a_terminal(tmp_path, write)
    assert (status, before, after[0]) == (0, "", "#")


def test_an_interrupted_run_erases_it_too(tmp_path):
    assert on_a_terminal(tmp_path, lambda process: process.send_signal(signal.SIGINT)) == (
        130,
        "",
        "compose-env: Interrupted. Nothing was left half-written.",
    )

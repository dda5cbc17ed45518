"""Each `$ compose-env` line in the docs is run, and must print what is shown below it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def sessions(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        yield from re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M)


@pytest.mark.parametrize("page", [p for p in PAGES if any(sessions(p))], ids=lambda p: p.name)
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for command, shown in sessions(page):
        ran = subprocess.run(
            ["bash", "-c", f"exec 2>&1\n{command}"],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        lines = (
            "(?:.*\n)*" if x.strip() == "..." else re.escape(x) + "\n" for x in shown.splitlines()
        )
        assert re.fullmatch("".join(lines), ran.stdout), f"$ {command}\n{ran.stdout}"
        assert ran.returncode in (0, 1), command
        assert "Traceback" not in ran.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

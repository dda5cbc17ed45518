"""Each rule's wrong example gives its finding, and the right one gives no error or warning."""

import re

import pytest

from composer.base.rule import every_rule
from tests.rule_examples import version
from tests.unit.deployments import write
from tests.unit.process import invoke

RULES = {name: rule for name, rule in every_rule().items() if rule.example}


def reported(example, mark, folder, monkeypatch):
    arguments, files = version(example, mark)
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, text in files.items():
        write(folder, name, text)
    notes = ["--notes"] if arguments[0] in ("check", "upgrade") else []
    result = invoke(*arguments, *notes)
    text = result.stdout + result.stderr
    assert result.exit_code in (0, 1), text
    return set(re.findall(r": (error|warning|note): .* \[([a-z0-9-]+)\]$", text, re.M)), text


@pytest.mark.parametrize("name", sorted(RULES))
def test_example(name, tmp_path, monkeypatch):
    rule = RULES[name]
    wrong, text = reported(rule.example, "-", tmp_path / "wrong", monkeypatch)
    assert (rule.severity, name) in wrong, text
    right, text = reported(rule.example, "+", tmp_path / "right", monkeypatch)
    assert [each for each in right if each[0] != "note" or each[1] == name] == [], text

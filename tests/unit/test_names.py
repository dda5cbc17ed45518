"""What holds for the source as a whole."""

import importlib.metadata
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path

import composer
from composer.base.rule import every_rule

SOURCES = [path.read_text() for path in Path(composer.__file__).parent.rglob("*.py")]


def repeated(pattern):
    counts = Counter(name for text in SOURCES for name in re.findall(pattern, text, re.M))
    return sorted(name for name, count in counts.items() if count > 1)


def test_no_two_classes_share_a_name():
    assert repeated(r"^class (\w+)") == []


def test_no_two_rules_share_an_id():
    assert repeated(r'\bRule\(\s*"([^"]+)"') == []


def test_each_rule_that_input_can_cause_has_an_example():
    assert [name for name, rule in every_rule().items() if not rule.example] == ["rule-crashed"]


def test_the_packages_that_are_declared_are_those_that_are_used():
    pattern = r'^(?:lazy )?(?:import (\w+)|from (\w+)\S* import )|find_spec\("(\w+)"'
    used = {"".join(names) for text in SOURCES for names in re.findall(pattern, text, re.M)}
    homes = importlib.metadata.packages_distributions()
    needed = {homes[name][0] for name in used - sys.stdlib_module_names - {"composer"}}
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    declared = (re.split("[<=>]", each)[0] for each in project["dependencies"])
    assert sorted(map(spelt_alike, needed)) == sorted(map(spelt_alike, declared))


def spelt_alike(distribution):
    return distribution.lower().replace("_", "-")

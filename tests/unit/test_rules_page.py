import re

from composer.checks.docs import rules_page
from composer.checks.registry import FAMILIES


def test_each_rule_has_one_section_with_its_id_as_the_anchor():
    page = rules_page()
    rules = [rule for family in FAMILIES.values() for rule in family]
    ids = [rule.id for rule in rules]

    assert re.findall(r"^### (.*)$", page, re.MULTILINE) == ids
    assert re.findall(r"\]\(#(.*?)\)", page) == ids
    assert len(set(ids)) == len(ids)
    for rule in rules:
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", rule.id)
        assert " ".join(rule.explanation.split()) in " ".join(page.split())

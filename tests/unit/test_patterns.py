"""The count of a regular expression's work follows the choices that `re` makes."""

import random
import re

import pytest

from composer.base.patterns import TooSlowError, Trial, steps_to_match, steps_to_scan
from tests.sampling import sampled

ATOMS = ("a", "b", "A", ".", "[ab]", "[^a]", r"\w", r"\s", r"\b", "^", "$", "(?<=a)", "(?<!b)", "")
GROUPS = ("({})", "(?:{})", "(?i:{})", "(?>{})", "(?={})", "(?!{})", "(?:{}|{})", "(?:{}{})")
REPEATS = ("", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}?", "*+")


def drawn(chance, depth):
    if not depth:
        return chance.choice(ATOMS) + chance.choice(REPEATS)
    parts = [drawn(chance, chance.randrange(depth)) for _ in range(2)]
    return chance.choice(GROUPS).format(*parts) + chance.choice(REPEATS)


def test_a_match_ends_where_it_does_for_re(monkeypatch):
    monkeypatch.setattr("composer.base.patterns.MOST_STEPS", 3_000)
    matched = 0
    for seed in sampled(range(30_000), 1_000):
        chance = random.Random(seed)
        start, end = chance.choice([("", ""), ("", "$"), ("(a|B)?", r"\1"), ("(a)?", "(?(1)b|a)")])
        try:
            pattern = re.compile(start + drawn(chance, 3) + drawn(chance, 1) + end)
        except re.error:
            continue
        for _ in range(4):
            text, at = "".join(chance.choices("aabA ", k=chance.randrange(1, 7))), seed % 2
            try:
                counted = Trial(pattern, text).end_of_match(at)
            except TooSlowError:
                continue
            found = pattern.match(text, at)
            assert counted == (found and found.end()), (pattern, text)
            matched += bool(found)
    assert matched > 500


@pytest.mark.parametrize(
    "pattern",
    [
        "(a*)*b",
        "(a|aa)+b",
        "a*a*a*a*a*a*b",
        "(?=(a+)+b)",
        r"(a*)(\1|a)*b",
        "(){99999999}",
        "(a?){40}a{40}",
    ],
)
def test_endless_backtracking_is_refused(pattern, monkeypatch):
    monkeypatch.setattr("composer.base.patterns.MOST_STEPS", 20_000)
    assert steps_to_match.__wrapped__(pattern, "a" * 60) > 20_000


def test_only_the_choices_that_are_tried_count():
    assert steps_to_match(r"(\w+\s?)*$", "many plain words " * 20) < 1_500
    pattern, text = re.compile("b|(a*)*c"), "b" + "a" * 60
    assert steps_to_scan(pattern, text, once=True) < 20
    with pytest.raises(TooSlowError):
        steps_to_scan(pattern, text)


def test_an_empty_match_is_tried_again():
    with pytest.raises(TooSlowError):
        steps_to_scan(re.compile("|(a*)*c"), "a" * 60)

"""Wherever the shortcut gives a result, the library gives the same."""

import json
import random

import pytest

from composer.hot.budget import EvaluationBudget
from composer.hot.failure import MisuseError
from composer.hot.yaql.library import Library
from composer.hot.yaql.shortcut import Shortcut
from composer.hot.yaql.values import UnsureError
from tests.hot_snippets import YAQL_DATA, Expressions
from tests.sampling import sampled

LIMITS = (10_000, 200_000)


def unbounded():
    budget = EvaluationBudget()
    budget.steps_allowed = float("inf")
    return budget


def by_library(library, expression, data):
    try:
        return json.dumps(library.evaluate(expression, data))
    except MisuseError as error:
        return error.message


@pytest.mark.parametrize("seed", sampled(range(40), 2))
def test_random_expressions(seed):
    expressions, shortcut, library = (
        Expressions(random.Random(seed)),
        Shortcut(*LIMITS, unbounded()),
        Library(*LIMITS, unbounded()),
    )
    compared = 0
    for expression in dict.fromkeys(expressions.any(depth) for depth in (1, 2, 3) * 500):
        try:
            ours = json.dumps(shortcut.evaluate(expression, YAQL_DATA))
        except UnsureError:
            continue
        assert ours == by_library(library, expression, YAQL_DATA), expression
        compared += 1
    assert compared > 400


@pytest.mark.parametrize(
    ("expression", "data", "cause"),
    [
        ("$.data.where($ != null)", list(range(11)), "10 items"),
        ("$.data.flatten()", [[1] * 6, [2] * 6], "10 items"),
        ("$.data", {"deep": [{"er": list(range(11))}]}, "10 items"),
        ("$.data.toUpper()", "a" * 3000, "2,000 bytes"),
        ("$.data.join('')", ["a" * 900] * 3, "2,000 bytes"),
    ],
)
def test_heats_limits_are_left_to_the_library(expression, data, cause):
    with pytest.raises(UnsureError):
        Shortcut(10, 2000, unbounded()).evaluate(expression, data)
    said = by_library(Library(10, 2000, unbounded()), expression, data)
    assert said == f"The yaql expression passes the undercloud's limit of {cause}."


def test_format_reaches_no_attribute():
    library = Library(*LIMITS, unbounded())
    assert library.evaluate("format('{0}/{a}', 1, a => 2)", None) == "1/2"
    said = by_library(library, "'{0.__class__}'.format(1)", None)
    assert said == "The yaql expression asks for 0.__class__, which its data lacks."

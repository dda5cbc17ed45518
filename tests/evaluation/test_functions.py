"""Each function against Heat's own, on random arguments: the same value, or both refuse."""

import json
import re

import pytest

from composer.api.inputs import load_one_deployment
from composer.deployment.files import Location
from composer.hot import versions
from composer.hot.evaluation import Evaluation
from composer.hot.stack import NestedStack
from composer.hot.template import HotTemplate, prepared
from composer.hot.validation import validate
from tests.heat.harness.engine import admin_context, engine, offline
from tests.hot_snippets import CONDITION_FUNCTIONS, CONDITIONS, FUNCTIONS, PARAMETERS, Snippets
from tests.sampling import sampled

REFUSED = "refused"


@pytest.fixture(scope="module")
def deployment():
    return load_one_deployment(release="wallaby")


def by_heat(data):
    engine()
    from heat.engine import function, stack, template
    from oslo_serialization import jsonutils

    try:
        with offline():
            made = stack.Stack(admin_context(), "test", template.Template(data))
            parsed = made.t.parse(made.defn, data["outputs"]["result"]["value"])
            function.validate(parsed)
            return jsonutils.loads(jsonutils.dumps(function.resolve(parsed)))
    except Exception:
        return REFUSED


def by_us(evaluation, data):
    evaluation.recorded.clear()
    template = HotTemplate(
        Location("/test.yaml", False), prepared(data, versions.WALLABY), is_own=True
    )
    stack = NestedStack(evaluation, template, {}, None)
    stack.start()
    validate(stack)
    value = stack.output("result")
    return REFUSED if evaluation.recorded else json.loads(json.dumps(value))


def as_text(value):
    """Without the address that Python gives in the text of an iterator."""
    return re.sub(r" at 0x\w+", "", json.dumps(value))


def template_with(value, date):
    data = {
        "heat_template_version": date,
        "parameters": PARAMETERS,
        "outputs": {"result": {"value": value}},
    }
    return json.loads(
        json.dumps({**data, "conditions": CONDITIONS} if date >= versions.NEWTON else data)
    )


@pytest.mark.parametrize("seed", sampled(range(10), 1))
@pytest.mark.parametrize(
    "name", [*FUNCTIONS, *(f"{x} as a condition" for x in CONDITION_FUNCTIONS)]
)
def test_a_function(deployment, name, seed):
    evaluation = Evaluation(deployment)
    snippets, outcomes, wrong = Snippets(f"{name} {seed}"), set(), []
    function = name.split()[0]
    since = {**versions.FUNCTIONS, **versions.CONDITION_FUNCTIONS}[function]
    for _ in range(300):
        value = snippets.call(function)
        value = value if function == name else {"if": [value, "yes", "no"]}
        dates = [date for date in versions.DATES[1:] if date >= since]
        data = template_with(value, snippets.random.choice([*dates, *dates[-2:] * 4]))
        ours, heats = by_us(evaluation, data), by_heat(data)
        outcomes.add(heats == REFUSED)
        # A set of yaql's comes in any order.
        arranged = sorted if re.search(r"keys\(|items\(|set\(", str(value)) else str
        if arranged(as_text(ours)) != arranged(as_text(heats)):
            wrong.append((len(str(value)), data["heat_template_version"], str(value), ours, heats))
    assert not wrong, "\n".join(map(str, sorted(wrong, key=lambda case: case[0])[:4]))
    assert outcomes == {True, False}

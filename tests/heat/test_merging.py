"""Merging, the registry and values, held against heatclient's and Heat's own code."""

import copy
import json
import logging

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from composer.base.document import Document
from composer.base.findings import Position
from composer.command.model import PathMap
from composer.deployment.files import Files, Location
from composer.deployment.heat_types import (
    CORE_TYPES,
    PROPERTIES,
    is_heat_type,
)
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, STRATEGIES, Layer
from composer.deployment.merge import merge_as_client, merge_as_heat
from composer.deployment.registry import Registry
from composer.deployment.values import TYPES, coerced, refusal
from composer.templates.builtin import BuiltinTree
from composer.templates.releases import RELEASES
from composer.templates.template import Parameter
from tests.heat.harness.engine import engine, offline

SEEDED = settings(
    derandomize=True, deadline=None, max_examples=600, suppress_health_check=list(HealthCheck)
)

SCALARS = st.sampled_from([None, True, False, 0, 2, 1.5, "", "a", "a,b", "7", '{"p": 1}'])
MAPS = st.recursive(
    st.dictionaries(st.sampled_from("pq"), SCALARS | st.lists(SCALARS, max_size=2)),
    lambda inner: st.dictionaries(st.sampled_from("pq"), inner | SCALARS),
    max_leaves=4,
)
VALUES = st.one_of(SCALARS, st.lists(SCALARS, max_size=2), MAPS)
# Each parameter is named after its type.
NAMES = st.sampled_from(["json", "json", "comma_delimited_list", *TYPES, "undeclared"])
SETTINGS = st.fixed_dictionaries({}, optional={"json": MAPS}) | st.dictionaries(
    NAMES, VALUES, max_size=2
)
STRATEGY = st.sampled_from(["merge", "deep_merge", "overwrite", "misspelt"])
FILES = st.lists(
    st.fixed_dictionaries(
        {DEFAULTS: SETTINGS},
        optional={
            PARAMETERS: SETTINGS,
            STRATEGIES: st.dictionaries(NAMES | st.just("default"), STRATEGY, max_size=2),
        },
    ),
    min_size=2,
    max_size=4,
)


@pytest.fixture(autouse=True, scope="module")
def heat():
    with offline():
        engine()
        logging.disable(logging.WARNING)
        yield
        logging.disable(logging.NOTSET)


def layers(files):
    location = Location("/site/env.yaml", False)
    return [Layer(Document(location.path, json.dumps(f)), location, Position("")) for f in files]


def outcome(merged):
    """Each section's values as JSON, which tells 0 from false, or None if the merge fails."""
    steps = [step for each in merged.values() for h in each.history.values() for step in h]
    if any(step.effect in ("conflict", "unmergeable") for step in steps):
        return None
    return json.dumps({name: section.values for name, section in merged.items()}, sort_keys=True)


def sections(environment):
    return json.dumps({n: environment.get(n, {}) for n in (DEFAULTS, PARAMETERS)}, sort_keys=True)


def schema(kind, constraints=()):
    from heat.engine.hot.parameters import HOTParamSchema20170224

    return HOTParamSchema20170224.from_dict(
        "name", {"type": kind, "constraints": list(constraints)}
    )


@SEEDED
@given(FILES)
def test_the_client_merges_alike(files):
    from heatclient.common.template_utils import deep_update

    merged = {}
    try:
        for file in files:
            merged = deep_update(merged, json.loads(json.dumps(file)))
        expected = sections(merged)
    except AttributeError, TypeError:
        expected = None
    assert outcome(merge_as_client(layers(files))) == expected


@settings(SEEDED, max_examples=1500)
@given(FILES, st.none() | STRATEGY, st.booleans())
def test_heat_merges_alike(files, throughout, twice):
    from heat.common.environment_util import merge_environments
    from heat.common.exception import HeatException

    if throughout:
        files = [{**file, STRATEGIES: {"default": throughout}} for file in files]
    texts = {str(number): json.dumps(file) for number, file in enumerate(files)}
    merged, times = {DEFAULTS: {}, PARAMETERS: {}}, 2 if twice else 1
    try:
        merge_environments(
            list(texts) * times, texts, merged, {kind: schema(kind) for kind in TYPES}
        )
        expected = sections(merged)
    except HeatException, AttributeError, TypeError, ValueError:
        expected = None
    ours = merge_as_heat(layers(files) * times, lambda name: name if name in TYPES else None)
    assert outcome(ours) == expected


KINDS = ["A::a", "A::b", "A::a::c", "B::a", "B::b", "OS::Heat::None", "OS::Heat::Value"]
WILDCARDS = ["A::*", "A::a*", "B::*"]
REGISTRIES = st.dictionaries(
    st.sampled_from([*KINDS[:5], KINDS[-1], *WILDCARDS]),
    st.sampled_from([*KINDS, *WILDCARDS, "/one.yaml", "/two.yaml"]),
    max_size=4,
)


@pytest.fixture(scope="module")
def files():
    return Files(BuiltinTree(RELEASES["zed"]).render([], []), PathMap(), ())


@settings(SEEDED, max_examples=1000)
@given(st.lists(REGISTRIES, min_size=1, max_size=2), st.sampled_from(KINDS))
def test_types_resolve_alike(files, registries, name):
    from heat.common.exception import EntityNotFound
    from heat.engine.environment import Environment, TemplateResourceInfo

    environment = Environment({REGISTRY: {k: v for each in registries for k, v in each.items()}})
    try:
        found = environment.get_resource_info(name)
        expected = found.value if isinstance(found, TemplateResourceInfo) else found.name
    except EntityNotFound:
        expected = "nowhere"
    except RecursionError:
        expected = "loop"
    ours = Registry(layers({REGISTRY: each} for each in registries), files).resolve(name)
    ending = "loop" if ours.outcome == "loop" else "nowhere" if ours.is_dead_end else ours.type
    assert (ours.location.path if ours.location else ending) == expected


def test_heats_own_types_are_known():
    from heat.engine import resources

    environment = resources.global_env()
    names = {name for name in environment.registry._registry if name.startswith("OS::")}
    assert {name for name in names if name.startswith("OS::Heat::")} == CORE_TYPES
    assert all(is_heat_type(name) for name in names)
    kinds = {
        "String": "string",
        "Map": "json",
        "List": "comma_delimited_list",
        "Any": "any",
        "Integer": "integer",
        "Boolean": "boolean",
        "Number": "number",
    }
    for name, properties in PROPERTIES.items():
        real = environment.get_class_to_instantiate(name).properties_schema
        theirs = {key: (kinds[each.type], bool(each.required)) for key, each in real.items()}
        assert {key: (each[0], each.required) for key, each in properties.items()} == theirs, name


LENGTH = {"length": {"min": 1, "max": 2}}
CONSTRAINTS = {
    "string": [LENGTH, {"allowed_pattern": "a|ab|[0-9]+"}, {"allowed_values": ["a", 7, True, ""]}],
    "number": [
        {"range": {"min": 1, "max": 7}},
        {"modulo": {"step": 2, "offset": 1}},
        {"allowed_values": [2, "7"]},
    ],
    "boolean": [{"allowed_values": [True]}],
    "json": [LENGTH],
    "comma_delimited_list": [LENGTH, {"allowed_values": ["a", "b", 2]}],
}
WRITTEN = [
    *(True, False, 0, 1, 2, 7, -3, 1.5, 7.0, float("inf")),
    *("", "a", "ab", "a,b", "a, b", "7", " 7 ", "1e1", "1_0", "0x1", "nan", "True", " yes ", "N"),
    *("{}", '{"a": 1}', "[1, 2, 3]", "null", "{a: 1}"),
    *([], ["a"], [2], ["a", "b", "a"], [["a"]], [{"a": 1}], {}, {"a": 1}),
]


@pytest.mark.parametrize("kind", TYPES)
def test_values_are_taken_and_coerced_alike(kind):
    from heat.common.exception import HeatException
    from heat.engine.parameters import Parameter as HeatParameter

    for constraints in [(), *((constraint,) for constraint in CONSTRAINTS[kind])]:
        for value in WRITTEN:
            theirs = HeatParameter("name", schema(kind, constraints), copy.deepcopy(value))
            try:
                theirs.validate()
                expected = repr(theirs.value())
            except HeatException, TypeError, ValueError:
                expected = None
            taken = refusal(Parameter(kind, constraints=constraints), value) is None
            assert (repr(coerced(kind, value)) if taken else None) == expected, (constraints, value)

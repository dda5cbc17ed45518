"""The quick validator may pass only what jsonschema passes."""

import copy
import datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator

from composer.base.document import leaves
from composer.base.schema import is_plainly_valid, load_schema
from composer.checks.shape.environments import is_usual

SPECS = Path(__file__).resolve().parents[2] / "roles_data"
ODD_VALUES = st.sampled_from(
    [
        *(None, True, 0, -1, 1.0, 1.5, 65536, 2**70, float("nan"), float("inf")),
        *("", " ", "a\n", "é", "٣", "1-2\n", "\ud800", b"bytes", datetime.date(2020, 1, 1)),
        *([], {}, [1, 1.0], [1, True], {1: "a"}, {None: "a"}, {True: "a"}, {"a"}),
    ]
)


def built_in(name):
    return yaml.safe_load((SPECS / f"{name}.yaml").read_text())


SAMPLES = {
    "spec": built_in("k8s-ha"),
    "kubernetes": built_in("k8s-external-lb")["kubernetes"],
    "openshift": built_in("openshift-gluster")["openshift"],
    "openstack": built_in("openshift-gluster")["openstack"],
    "environment": {"resource_registry": {"OS::A": "a.yaml"}, "parameter_defaults": {"A": [1]}},
    "roles": [{"name": "A", "CountDefault": 1, "tags": ["primary"], "ServicesDefault": ["OS::A"]}],
    "networks": [{"name": "A", "vip": True, "vlan": 10, "ip_subnet": "192.0.2.0/24"}],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_what_is_plainly_valid_is_valid(name):
    assert is_plainly_valid(SAMPLES[name], name)
    paths = [path[:end] for path, _ in leaves(SAMPLES[name]) for end in range(1, len(path) + 1)]

    @settings(derandomize=True, database=None, deadline=None, max_examples=150)
    @given(st.sampled_from(paths), ODD_VALUES)
    def damage(path, value):
        data = holder = copy.deepcopy(SAMPLES[name])
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = value
        if is_plainly_valid(data, name):
            assert list(Draft7Validator(load_schema(name)).iter_errors(data)) == []

    damage()


def test_a_usual_environment_is_valid():
    validator = Draft7Validator(load_schema("environment"))
    keys = st.sampled_from(["OS::A", "A", "base_url", "resources", "", 1, None])
    entries = st.dictionaries(keys, ODD_VALUES | st.just("a.yaml"), max_size=2)
    sections = st.sampled_from([*load_schema("environment")["properties"], "other"])
    assert is_usual(SAMPLES["environment"])

    @settings(derandomize=True, database=None, deadline=None, max_examples=500)
    @given(st.dictionaries(sections, entries | ODD_VALUES, max_size=1))
    def judge(data):
        assert not is_usual(data) or validator.is_valid(data)

    judge()

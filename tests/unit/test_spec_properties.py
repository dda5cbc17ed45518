"""Whatever a spec holds, it is refused in words or comes out as the text that it was."""

import copy
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import composer
from composer.base.document import leaves
from composer.emit.kinds import KINDS
from composer.overcloud.overcloud import Overcloud
from composer.spec.builtin import builtin_specs
from composer.spec.load import load_spec
from tests.sites.drawn import drawn_spec
from tests.unit.deployments import write

seeded = settings(derandomize=True, deadline=None, database=None, phases=[Phase.generate])
MARK = "escaped"
BREAKS = [*"\n\r\x85\u2028\0\t #'\"\\;:`", "$(", ")", "{{", "}}", "{%", "---", "é"]
# Each tries to start a line, a command or an expression with the mark.
TEXTS = st.lists(st.sampled_from(BREAKS), min_size=1, max_size=4).map(
    lambda breaks: f"a{''.join(breaks)}{MARK}"
)
VALUES = TEXTS | st.sampled_from(
    [
        *(None, True, 0, -1, 70000, 2**70, 1.5, float("nan"), "", " ", "..", "/", "$templates/"),
        *("::", "192.0.2.0/24", "OS::Heat::None", "Controller", "base", "Kubernetes::Etcd"),
        *([], {}, [None], [[]], [{}], ["x"], [1], {"x": None}, {1: 2}, {"name": "x"}),
    ]
)
EXTRAS = {
    "stack": "site",
    "environments": ["$templates/environments/debug.yaml"],
    "groups": {"mine": ["Tuned"]},
    "firewall": {"exporter": {"ports": [9100], "protocol": "tcp", "sources": ["192.0.2.0/24"]}},
    "registry": {"OS::TripleO::NodeUserData": "OS::Heat::None"},
    "parameters": {"MessageOfTheDay": "hello"},
}


def whole_spec(name):
    spec = {**load_spec(name)[0].data, **EXTRAS}
    spec.pop("extends", None)
    return spec


SITES = Path(__file__).resolve().parents[1] / "sites"
SPECS = {name: whole_spec(name) for name in builtin_specs()}
SPECS.update((name, whole_spec(str(SITES / f"{name}.yaml"))) for name in ("flat", "ipv6"))


def places(spec):
    return sorted(
        {path[:end] for path, _ in leaves(spec) for end in range(1, len(path) + 1)}, key=str
    )


def changed(spec, path, value, *, as_key):
    spec = parent = copy.deepcopy(spec)
    for step in path[:-1]:
        parent = parent[step]
    if as_key and isinstance(parent, dict) and not isinstance(value, (list, dict)):
        parent[value] = parent.pop(path[-1])
    else:
        parent[path[-1]] = value
    return spec


def outputs(folder, spec):
    """Each output that is not refused."""
    (folder / "spec.yaml").write_text(yaml.safe_dump(spec, sort_keys=False))
    texts = {}
    try:
        composition = composer.compose(folder / "spec.yaml")
        for kind in KINDS:
            try:
                texts[kind] = composition.emit(kind)
            except composer.InputError as error:
                assert error.findings
    except composer.InputError as error:
        assert all(f.message.endswith((".", "?")) and f.fix for f in error.findings)
    return texts


def assert_nothing_escaped(kind, text):
    if kind == "haproxy":
        assert all(line.lstrip().startswith("#") for line in text.splitlines() if MARK in line)
    elif kind == "summary":
        assert all(line.isprintable() for line in text.split("\n"))
    else:
        # The mark is inside the text that carried it, and Ansible is told not to evaluate that.
        for event in yaml.parse(text):
            value = getattr(event, "value", "")
            assert not value.startswith(MARK)
            if kind in ("kubespray", "openshift-inventory") and MARK in value:
                assert event.tag == "!unsafe" or not re.search(r"{[{%#]", value)


@pytest.mark.stress
@pytest.mark.parametrize("name", SPECS)
@settings(seeded, max_examples=10)
@given(st.data(), VALUES, st.booleans())
def test_any_value_in_any_place(tmp_path_factory, name, data, value, as_key):
    path = data.draw(st.sampled_from(places(SPECS[name])))
    spec = changed(SPECS[name], path, value, as_key=as_key)
    for kind, text in outputs(tmp_path_factory.getbasetemp(), spec).items():
        assert_nothing_escaped(kind, text)


@settings(seeded, max_examples=12)
@given(TEXTS)
def test_free_text_stays_text(tmp_path_factory, text):
    spec = copy.deepcopy(SPECS["k8s-external-lb"])
    spec.update(description=text, parameters={"MessageOfTheDay": text})
    spec["kubernetes"]["vars"] = {"site_note": text}
    texts = outputs(tmp_path_factory.getbasetemp(), spec)
    parameters = yaml.safe_load(texts["environment"])["parameter_defaults"]
    assert parameters["MessageOfTheDay"] == parameters["KubesprayVars"]["site_note"] == text
    assert {"haproxy", "kubespray", "summary"} <= texts.keys()
    for kind, output in texts.items():
        assert_nothing_escaped(kind, output)


@settings(seeded, max_examples=8)
@given(TEXTS.filter(lambda text: "\0" not in text))
def test_a_path_stays_one_shell_word(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("folder")
    spec = {"extends": "k8s", "release": "train", "description": text}
    (folder / "spec.yaml").write_text(yaml.safe_dump(spec))
    composer.compose(folder / "spec.yaml", templates_path=f"/{text}").write(str(folder))
    (folder / "openstack").write_text("#!/bin/sh\nprintf '%s\\0' \"$@\"\n")
    (folder / "openstack").chmod(0o755)
    env = {"PATH": f"{folder}:{os.environ['PATH']}"}
    ran = subprocess.run([folder / "deploy.sh"], env=env, capture_output=True, check=True)
    words = ["overcloud", "deploy", "--templates", f"/{text}", "-e", "env.yaml"]
    assert (ran.stdout.decode().split("\0")[:-1], ran.stderr) == (words, b"")


def layouts_of(path, release):
    overcloud = Overcloud(composer.compose(path, release=release).deployment)
    return {node.hostname: overcloud.nic_layouts.applied(node).shown for node in overcloud.nodes}


def settled(value):
    """Without the control plane's routes, which the undercloud gives."""
    if isinstance(value, list):
        return [settled(item) for item in value]
    if not isinstance(value, dict):
        return value
    is_control = "dns_servers" in value
    return {k: settled(v) for k, v in value.items() if not (is_control and k == "routes")}


@pytest.mark.parametrize("seed", range(4))
def test_a_site_has_the_same_layouts_on_16_2_and_17_1(tmp_path, seed):
    spec = drawn_spec(random.Random(seed))
    path = write(tmp_path, "spec.yaml", yaml.safe_dump(spec, sort_keys=False))
    older, newer = (layouts_of(path, release) for release in ("16.2", "17.1"))
    assert settled(older) == settled(newer)
    for host in (host for role in spec["roles"].values() for host in role["hosts"]):
        text = str(newer.get(host["name"], ""))
        assert {f"'{x}/" in text for x in host["addresses"].values()} == {not host["retired"]}

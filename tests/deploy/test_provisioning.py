"""Provisioning as we model it, held against the real client, playbooks and Heat."""

import importlib.util
import json
import os
import random

import pytest

from composer.api.inputs import load_one_deployment
from composer.base.document import Document
from composer.base.unknown import holds_unknown
from composer.checks.engine import run_rules
from composer.command.model import DeployCommand
from composer.deployment.data_files import read_data_files
from composer.deployment.layer import DEFAULTS
from composer.deployment.load import assemble
from composer.templates.builtin import BuiltinTree
from composer.templates.releases import RELEASES
from tests.sampling import sampled
from tests.unit.provisioned_site import FAULTS, TREE, save
from tools.upstream import source_of

PROVISIONING_RELEASES = ("wallaby", "zed")
# The rules for what tripleo-ansible refuses while it expands the roles.
EXPANSION_RULES = {
    "baremetal-shape",
    "repeated-hostname",
    "repeated-node",
    "too-many-instances",
    "unreachable-node",
}


def with_unknowns_filled(ours, real):
    """`ours`, with the real value wherever only the deploy decides it."""
    if isinstance(ours, dict) and isinstance(real, dict):
        return {key: with_unknowns_filled(value, real.get(key)) for key, value in ours.items()}
    if isinstance(ours, list) and isinstance(real, list) and len(ours) == len(real):
        return list(map(with_unknowns_filled, ours, real))
    if isinstance(ours, str) and holds_unknown(ours) and isinstance(real, str):
        return real
    return TREE + ours[2:] if str(ours).startswith("../") else ours


@pytest.mark.parametrize("release", PROVISIONING_RELEASES)
def test_the_generated_environments_and_the_order_are_the_real_ones(
    undercloud, tmp_path, monkeypatch, release
):
    save(tmp_path)
    outcome = undercloud(release).run_script(tmp_path, until="validation")
    assert outcome.refusal is None
    monkeypatch.chdir(tmp_path)
    deployment = load_one_deployment(script="deploy.sh", release=release)
    names = [os.path.basename(layer.location.path) for layer in deployment.sent]
    ours = {
        name: layer.source.data for name, layer in zip(names, deployment.sent) if layer.generated
    }
    assert with_unknowns_filled(ours, outcome.generated) == outcome.generated
    # The client's own parameters are a layer only where a flag sets one.
    sent = [path for path in outcome.environment_files if "tripleoclient-parameters" not in path]
    assert len(sent) == len(names)
    assert all(name.removesuffix(".yaml") in path for name, path in zip(names, sent))
    services = outcome.environment[DEFAULTS]
    emptied = [role.name for role in deployment.roles if role.emptied]
    assert emptied == [
        role.name for role in deployment.roles if not services[f"{role.name}Services"]
    ]


IN_CI = ["nics", "unmanaged with vif", "both IP versions", "no provisioning", "protected port"]


@pytest.mark.parametrize("name", sampled(FAULTS, IN_CI))
def test_a_fault_stops_the_real_deploy_where_it_is_said_to(undercloud, tmp_path, name):
    edits, stops_at, release = FAULTS[name]
    save(tmp_path, edits)
    until = "client" if stops_at == "client" else "creation"
    outcome = undercloud(release).run_script(tmp_path, until=until)
    stages = {"provisioning": "client", "validation": "heat", "creation": "heat"}
    stage = outcome.refusal and stages.get(outcome.refusal.stage, outcome.refusal.stage)
    assert (stage or ("heat" if outcome.output_errors else None)) == stops_at, outcome.refusal


def random_roles(draw):
    def some(**choices):
        return {key: draw.choice(values) for key, values in choices.items() if draw.random() < 0.3}

    def instance(stem):
        number = draw.randrange(2, 250)
        return some(
            hostname=["a0", "a1", "a2", "b0", *(f"{stem}-{index}" for index in range(5))],
            name=[f"node{index}" for index in range(12)],
            provisioned=[False, False, True],
            profile=["compute"] * 20 + [7],
            networks=[[{"network": "ctlplane", "fixed_ip": f"192.168.24.{number}"}]],
        )

    return [
        {
            "name": name,
            "count": draw.randrange(1, 6),
            "hostname_format": f"{name.lower()}-%index%",
            "instances": [instance(name.lower()) for _ in range(draw.randrange(4))],
            **some(defaults=[{"profile": "a"}] * 8 + [{"name": "a"}, {"nics": []}, {"prof": "a"}]),
        }
        for name in ("Controller", "Compute")
    ]


@pytest.mark.parametrize("release", PROVISIONING_RELEASES)
def test_roles_expand_as_in_tripleo_ansible(release):
    from jsonschema import ValidationError

    plugins = os.path.join(source_of("tripleo-ansible", release), "tripleo_ansible/ansible_plugins")
    spec = importlib.util.spec_from_file_location(
        "real", f"{plugins}/module_utils/baremetal_deploy.py"
    )
    real = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(real)
    tree, command, draw = BuiltinTree(RELEASES[release]), DeployCommand(), random.Random(release)
    data = read_data_files(command, tree, (), [])
    verdicts = []
    for _ in range(150):
        text = json.dumps(random_roles(draw))
        nodes = Document("nodes.yaml", text)
        ours = assemble(command, tree, *data, (), (), baremetal=nodes)
        findings = run_rules(ours, EXPANSION_RULES, quick=True)
        refused = any(f.severity == "error" and f.rule in EXPANSION_RULES for f in findings)
        verdicts.append(refused)
        try:
            image, ctlplane = {"href": "overcloud-full"}, [{"network": "ctlplane", "vif": True}]
            _, made, _, _ = real.expand(json.loads(text), "overcloud", True, image, ctlplane)
        except ValidationError, ValueError:
            assert refused, text
            continue
        assert not refused, text
        assert {name: ours.value(name) for name in made[DEFAULTS]} == made[DEFAULTS], text
    assert 30 < sum(verdicts) < 120

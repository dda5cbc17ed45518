"""Seeded faults that pass Heat's validation. Each that fails creation must be an error."""

import itertools
import json
import random

import pytest

import composer
from composer.api.inputs import load_one_deployment
from composer.base.findings import errors_in
from composer.base.unknown import with_placeholders
from composer.hot.evaluation import Evaluation
from composer.hot.resources.nested import ResourceChain
from tests.evaluation import real_heat, sites
from tests.hot_snippets import CONDITIONS, FUNCTIONS, PARAMETERS, Snippets
from tests.sampling import sampled

TYPES = ("string", "number", "boolean", "json", "comma_delimited_list")
WRONG_SHAPES = (["a"], [1], [{"a": 1}], {"a": "b"}, {"a": [1]}, {"a": {"b": None}}, [["a"]], "5")


def own_stack(seed):
    """A value that validation cannot see flows into a function, a property or a nested template."""
    snippets = Snippets(seed, slips=0)
    pick = snippets.random.choice
    hidden = {"get_attr": ["source", "value"]}
    call = snippets.call(pick(FUNCTIONS), 1)
    ((name, argument),) = call.items()
    if name != "if" and argument and isinstance(argument, (list, dict)):
        places = list(argument) if isinstance(argument, dict) else range(len(argument))
        argument[pick(places)] = hidden
    passing = {"type": "inner.yaml", "properties": {"Given": hidden}}

    def heat(kind, **properties):
        return {"type": f"OS::Heat::{kind}", "properties": properties}

    user = pick(
        [
            *[heat("Value", value=call)] * 6,
            passing,
            passing,
            heat("Value", type=pick(TYPES), value=hidden),
            heat("SoftwareConfig", **{pick(("config", "inputs", "options")): hidden}),
            heat("CloudConfig", cloud_config=hidden),
            heat("MultipartMime", parts=hidden),
            heat("RandomString", length=hidden),
            heat("ResourceGroup", count=2, resource_def=passing),
            heat("ResourceGroup", removal_policies=hidden, resource_def=heat("Value", value=1)),
            heat("ResourceChain", resources=["OS::Heat::Value"], resource_properties=hidden),
        ]
    )
    source = heat("Value", value=snippets.of_kind("any", 0))
    outer = {"parameters": PARAMETERS, "conditions": CONDITIONS}
    inner = {"parameters": {"Given": {"type": pick(TYPES)}}}
    return {
        "outer.yaml": {**outer, "resources": {"source": source, "user": user}},
        "inner.yaml": inner,
    }


@pytest.mark.parametrize("batch", sampled(range(10), 3))
def test_faults_in_own_templates(tmp_path, batch):
    """Twenty to a batch. What Heat creates must pass too."""
    site, failed, wrong = tmp_path / "site.yaml", 0, []
    site.write_text("resource_registry: {OS::TripleO::NodeUserData: outer.yaml}")
    for seed in itertools.count(batch * 1000):
        stack = own_stack(seed)
        for name, data in stack.items():
            (tmp_path / name).write_text(json.dumps({"heat_template_version": "rocky", **data}))
        refusal = real_heat.refusal_of(real_heat.read(tmp_path / "outer.yaml"))
        errors = errors_in(composer.check(["-e", site], release="train"))
        if bool(errors) != bool(refusal):
            wrong.append(
                (seed, stack["outer.yaml"]["resources"], stack["inner.yaml"], refusal, errors)
            )
        failed += bool(refusal and refusal.stage == "creation")
        if failed == 20:
            break
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("name", sampled(["train-ha", "wallaby-ceph"], ["train-ha"]))
def test_settings_that_break_a_stock_service(tmp_path, name):
    """Heat creates only the service that reads the setting, with what its role passes to it."""
    written = sites.write(sites.SITES[name], tmp_path)
    tree = real_heat.rendered_for(written, tmp_path)
    evaluation = Evaluation(load_one_deployment(written.arguments))
    evaluation.create_overcloud()
    services = [stack for stack in evaluation.stacks if is_service(stack)]
    readers = {
        parameter: stack
        for stack in services
        for parameter in sorted(stack.read - stack.given.keys())
        if stack.template.parameters[parameter][0] == "json"
    }
    cases = list(itertools.product(readers, WRONG_SHAPES))
    random.Random(name).shuffle(cases)
    layers = ("overcloud-resource-registry-puppet.yaml", *written.environments)
    base = real_heat.read(tree.file("overcloud.yaml"), [tree.file(layer) for layer in layers])
    fault, failed, wrong = tmp_path / "fault.yaml", 0, []
    for parameter, value in cases:
        fault.write_text(json.dumps({"parameter_defaults": {parameter: value}}))
        refusal = real_heat.refusal_of(one_service(base, readers[parameter], parameter, value))
        if refusal and refusal.stage == "creation":
            failed += 1
            if not errors_in(composer.check([*written.arguments, "-e", fault])):
                wrong.append((parameter, value, refusal))
        if failed == len(sampled(range(25), 12)):
            break
    assert not wrong, "\n".join(map(str, wrong))
    assert failed >= 12


def is_service(stack):
    return stack.owner is not None and isinstance(stack.owner.stack.owner, ResourceChain)


def one_service(base, stack, parameter, value):
    service = {"type": stack.owner.definition["type"], "properties": with_placeholders(stack.given)}
    data = {
        "type": "OS::Heat::Value",
        "properties": {"value": {"get_attr": ["service", "role_data"]}},
    }
    template = {"heat_template_version": "rocky", "resources": {"service": service, "data": data}}
    defaults = {**base.environment["parameter_defaults"], parameter: value}
    return base._replace(
        template=template, environment={**base.environment, "parameter_defaults": defaults}
    )

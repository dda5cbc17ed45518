"""Any text in a spec reaches Heat as it was written."""

import json

import yaml
from heat.common import environment_format
from heatclient.common import environment_format as client_format
from hypothesis import given, settings

import composer
from tests.unit.test_yaml import texts, values


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(texts, values)
def test_both_loaders_read_what_the_spec_holds(tmp_path_factory, text, value):
    parameters = {"MessageOfTheDay": text, "ExtraConfig": {"site::note": [value, {text: text}]}}
    spec = {"extends": "k8s", "description": text, "parameters": parameters}
    path = tmp_path_factory.getbasetemp() / "spec.yaml"
    path.write_text(yaml.safe_dump(spec, sort_keys=False))
    written = composer.compose(path, release="wallaby").emit()
    for loader in (client_format, environment_format):
        read = loader.parse(written)["parameter_defaults"]
        assert json.dumps({name: read[name] for name in parameters}) == json.dumps(parameters)

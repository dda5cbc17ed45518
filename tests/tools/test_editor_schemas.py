import json

import pytest

import composer
from composer.spec.builtin import builtin_specs
from composer.templates.releases import RELEASES


def saved_schema(folder, kind, release):
    (folder / "schema.json").write_text(json.dumps(composer.schema(kind, release=release)))
    return "check-jsonschema", "--schemafile", "schema.json"


@pytest.mark.parametrize("release", RELEASES)
def test_composed_environments_are_accepted(run, tmp_path, release):
    names = ["multinode-k8s", "k8s", "k8s-ha", "k8s-external-lb", "overcloud-minimal"]
    for name in names:
        (tmp_path / f"{name}.yaml").write_text(composer.compose(name, release=release).emit())
    command = saved_schema(tmp_path, "environment", release)
    assert "ok" in run(*command, *(f"{name}.yaml" for name in names))


def test_a_wrong_type_is_refused(run, tmp_path):
    text = composer.compose("k8s", release="train").emit()
    (tmp_path / "env.yaml").write_text(text.replace("ComputeCount: 1", "ComputeCount: three"))
    with pytest.raises(AssertionError, match=r"\$\.parameter_defaults\.ComputeCount: 'three'"):
        run(*saved_schema(tmp_path, "environment", "train"), "env.yaml")


def test_built_in_specs_are_accepted(run, tmp_path):
    assert "ok" in run(*saved_schema(tmp_path, "spec", "wallaby"), *builtin_specs().values())

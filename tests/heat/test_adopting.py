"""Real Heat on what import and upgrade write."""

import pytest

import composer
from tests.heat import harness

ROLES = ["Controller", "Compute"]


@pytest.mark.parametrize(
    ("release", "name"),
    [
        ("queens", "scenario006-multinode.yaml"),
        ("train", "multinode-containers.yaml"),
        ("wallaby", "multinode-containers.yaml"),
    ],
)
def test_an_imported_spec_enables_the_same_services(rendered, tmp_path, release, name):
    tree, original = rendered(release), f"ci/environments/{name}"
    spec, composed = tmp_path / "spec.yaml", tmp_path / "env.yaml"
    flags = ["-e", f"/usr/share/openstack-tripleo-heat-templates/{original}"]
    composer.import_deployment(flags, release=release, output=spec)
    composition = composer.compose(spec, release=release, templates_path=tree.path)
    assert composition.environments == []
    composed.write_text(composition.emit())

    def services(file):
        chains = harness.create_chains(tree, [file], ROLES)
        return {role: sorted(chains[role]["service_names"]) for role in ROLES}

    wanted = services(original)
    assert len(wanted["Controller"]) > 5
    assert services(composed) == wanted


def test_upgraded_copies_deploy_on_wallaby_with_the_values_of_train(rendered, tmp_path):
    files = [tmp_path / "1.yaml", tmp_path / "2.yaml"]
    files[0].write_text(
        "parameter_defaults:\n"
        "  ExtraConfig: {a: 1}\n"
        "  ComputeServices:\n"
        "    - OS::TripleO::Services::Sshd\n"
        "    - OS::TripleO::Services::PankoApi\n"
    )
    files[1].write_text(
        "resource_registry:\n"
        "  OS::TripleO::Services::SaharaApi: OS::Heat::None\n"
        "parameter_defaults: {ExtraConfig: {b: 2}}\n"
    )
    flags = ["-e", files[0], "-e", files[1]]
    composer.upgrade(flags, release="train", to="wallaby", output=tmp_path / "out")
    copies = [tmp_path / "out" / file.name for file in files]

    assert "PankoApi" in harness.validate(rendered("wallaby"), files).message
    merged = harness.merged_environment(rendered("wallaby"), copies)
    assert merged["parameter_defaults"]["ExtraConfig"] == {"a": 1, "b": 2}

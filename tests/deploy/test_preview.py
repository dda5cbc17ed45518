"""Outputs against a whole deploy: the real client's passwords and files, provisioning and Heat."""

import pytest

import composer
from tests.evaluation.comparing import differences
from tests.sampling import sampled
from tests.unit.provisioned_site import save
from tools.upstream import source_of


@pytest.mark.parametrize("release", sampled(["wallaby", "zed"], ["wallaby"]))
def test_the_outputs_are_those_of_the_deploy(undercloud, tmp_path, monkeypatch, release):
    save(tmp_path)
    outcome = undercloud(release).run_script(tmp_path, until="creation")
    assert outcome.refusal is None
    monkeypatch.chdir(tmp_path)
    tree = source_of("tripleo-heat-templates", release)
    ours = composer.preview(script="deploy.sh", templates=tree).overcloud.evaluated.outputs
    assert "\n".join(f"{each!r:.600}" for each in differences(ours, outcome.outputs)) == ""

"""The stack's outputs, value for value against the real Heat's."""

import json

import pytest

import composer
from composer.base.unknown import with_placeholders
from tests.evaluation import real_heat, sites
from tests.evaluation.comparing import differences
from tests.sampling import sampled

IN_CI = ["train-ha", "wallaby-tls", "zed-isolated"]


@pytest.mark.parametrize("name", sampled(sites.SITES, IN_CI))
def test_the_outputs_are_heats(tmp_path, name):
    written = sites.write(sites.SITES[name], tmp_path)
    heats = real_heat.overcloud_outputs(written, tmp_path)
    preview = composer.preview(written.arguments, show_secrets=True)
    ours = preview.overcloud.evaluated.outputs
    assert list(differences(ours, heats))[:3] == []
    assert preview.outputs == with_placeholders(ours)
    # Unknowns match anything, so most of the text must be known.
    assert len(json.dumps(ours["RoleData"])) > 0.9 * len(json.dumps(heats["RoleData"])) > 10_000

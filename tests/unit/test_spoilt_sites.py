"""No spoilt file gives a traceback, or makes a rule crash."""

import pytest

from tests.sampling import sampled
from tests.spoilt_sites import SITES, crashes, findings_of, save


@pytest.mark.parametrize(("name", "sample"), [("17.1", 8), ("16.2", 6), ("spec", 30)])
def test_no_command_crashes(tmp_path, name, sample):
    site, sound = SITES[name], tmp_path / "sound"
    save(sound, site.files)
    # An error in the sound site would keep the commands from the spoilt part.
    found = findings_of(site, site.commands[0], sound, sound)
    assert [each for each in found if each.severity == "error"] == []
    for seed in sampled(range(10 * sample), sample):
        assert crashes(site, seed, tmp_path / str(seed), sound) == [], seed


def test_a_layout_of_endless_devices_is_refused(tmp_path):
    loop = "{% for n in range(9000) %}- {type: vlan, vlan_id: {{ n }}}\n{% endfor %}"
    save(tmp_path, {**SITES["17.1"].files, "core.j2": f"network_config:\n{loop}"})
    found = findings_of(SITES["17.1"], "check", tmp_path, tmp_path)
    (error,) = [each for each in found if each.severity == "error"]
    assert (error.rule, error.position.file) == ("broken-nic-layout", "core.j2")
    assert "more than 40,000 values" in error.message

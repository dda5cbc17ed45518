"""No spoilt file gives a traceback, or makes a rule crash."""

import pytest

from tests.sampling import sampled
from tests.spoilt_sites import SITES, crashes, findings_of, save


@pytest.mark.parametrize(("name", "sample"), [("17.1", 12), ("16.2", 8), ("spec", 30)])
def test_no_command_crashes(tmp_path, name, sample):
    site, sound = SITES[name], tmp_path / "sound"
    save(sound, site.files)
    # An error in the sound site would keep the commands from the spoilt part.
    found = findings_of(site, site.commands[0], sound, sound)
    assert [each for each in found if each.severity == "error"] == []
    for seed in sampled(range(10 * sample), sample):
        assert crashes(site, seed, tmp_path / str(seed), sound) == [], seed

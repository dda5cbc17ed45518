from pathlib import Path

import pytest

from composer.templates.releases import RELEASES
from tests.heat import harness


@pytest.fixture(scope="session")
def rendered(tmp_path_factory):
    """rendered("train", roles_file=None, networks_file=None): its last commit, rendered.

    Tests that ask for the same content share one copy, so they must not change it.
    """
    copies = {}

    def render_once(release, roles_file=None, networks_file=None):
        data = (roles_file, networks_file)
        key = (release, *(file and Path(file).read_bytes() for file in data))
        if key not in copies:
            copies[key] = harness.render(
                RELEASES[release],
                tmp_path_factory.mktemp(release) / "templates",
                roles_file=roles_file,
                networks_file=networks_file,
            )
        return copies[key]

    return render_once

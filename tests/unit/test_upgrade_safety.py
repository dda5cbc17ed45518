"""`Site.run` fails if an input changed, or a planted secret is shown or left readable."""

import pytest

from tests.planted_site import DEPLOYMENT, Site


@pytest.mark.parametrize("seed", range(2))
def test_converting(tmp_path, seed):
    arguments = ["upgrade", "--to", "17.1", *DEPLOYMENT, "--notes", "-o", "new"]
    result = Site(tmp_path, seed).run(*arguments)
    assert result.exit_code in (0, 1), result.output
    assert (tmp_path / "new/CHECKLIST.md").exists()


@pytest.mark.parametrize("folder", [".", "site", "link"])
def test_writing_among_the_inputs(tmp_path, folder):
    result = Site(tmp_path, 1).run("upgrade", "--to", "17.1", *DEPLOYMENT, "-o", folder)
    assert result.exit_code in (0, 1), result.output
    assert (tmp_path / folder / "CHECKLIST.md").exists()


@pytest.mark.parametrize("style", ["text", "json"])
def test_files_with_slips(tmp_path, style):
    site = Site(tmp_path, 1, slips=True)
    assert site.run("upgrade", "--to", "17.1", *DEPLOYMENT, "--format", style).exit_code == 1

"""Real template trees for tests, from the package index."""

from __future__ import annotations

from composer.templates.official import official_tree
from composer.templates.releases import RELEASES


def published_tree(release_name: str) -> str:
    """The folder of the branch's last published version. All runs share it: do not write there."""
    return official_tree(RELEASES[release_name])

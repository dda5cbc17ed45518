"""Real template trees for tests, from the package index."""

import functools

from composer.templates.published import PublishedTree
from composer.templates.releases import RELEASES


@functools.cache
def published_tree(release_name: str) -> str:
    """The folder of the branch's last published version. All runs share it: do not write there."""
    return PublishedTree(RELEASES[release_name].version).root

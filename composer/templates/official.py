from composer.templates.cache import cache_folder as cache_folder
from composer.templates.published import PublishedTree
from composer.templates.releases import Release


def official_tree(release: Release) -> str:
    return PublishedTree(release.version).root

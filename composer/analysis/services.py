"""How a service that is off can be turned on."""

from composer.deployment.deployment import Deployment
from composer.deployment.layer import REGISTRY
from composer.templates.names import NONE


def enabling_environments(deployment: Deployment, key: str) -> list[str]:
    """The stock environments for an overcloud that map `key`, the shortest first."""
    paths = (
        path
        for path, sections in deployment.catalog.environments_mentioning(key)
        if path.startswith("environments/") and "undercloud" not in path
        if sections.get(REGISTRY, {}).get(key, NONE) != NONE
    )
    return sorted(paths, key=lambda path: (len(path), path))

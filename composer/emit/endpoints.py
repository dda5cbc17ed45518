"""The API URL that each host will use."""

from typing import Any

from composer.base.yaml_writer import Noted, dump
from composer.cluster.model import Cluster
from composer.emit.needs import no_hostname, no_kubernetes, without_address


def applies(cluster: Cluster) -> bool:
    return bool(cluster.access)


def render(cluster: Cluster) -> str:
    if not applies(cluster):
        if cluster.openshift:
            raise no_hostname(cluster, "list of endpoints")
        raise no_kubernetes(cluster, "API endpoint")
    urls: dict[str, Any] = {}
    for access in (access for access in cluster.access if access.nodes):
        first, *others = access.nodes
        urls[first.name] = Noted(access.url, f"\n{access.who.capitalize()}: {access.how}")
        urls.update((node.name, access.url) for node in others)
    header = [f"API endpoints of {cluster.spec.name}: {cluster.platform}."]
    header += [f"For {access.who}: {access.url}" for access in cluster.access if not access.nodes]
    unplaced = without_address(cluster.all_nodes)
    if any(f"//{node.name}:" in access.url for node in unplaced for access in cluster.access):
        header.append("A host's name stands for the address that the deploy will give it.")
    return dump(urls, header)

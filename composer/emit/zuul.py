"""A Zuul job and nodeset with an undercloud and one node for each of the spec's."""

import os
import re
from typing import Any

from composer.base.wording import listed
from composer.base.yaml_writer import Inline, dump
from composer.cluster.model import Cluster
from composer.cluster.secrets import ENVIRONMENT, secret_names
from composer.emit.needs import cannot_emit
from composer.templates.releases import Release

# Zuul's default for max-nodes-per-job.
_USUAL_NODE_LIMIT = 5
# The overlay's bridge, under the name that TripleO's layouts for CI expect.
BRIDGE = "br-ex"


def applies(cluster: Cluster) -> bool:
    placed = all(address for role in cluster.spec.roles for address in role.control_addresses)
    return (
        bool(cluster.all_nodes)
        and cluster.spec.preprovisioned
        and placed
        and not cluster.undeployable
    )


def require_job(cluster: Cluster) -> None:
    if not cluster.all_nodes:
        message = "A CI job needs nodes, and every role has a count of 0."
        raise cannot_emit(cluster, ("roles",), message, "Give a role at least one node.")
    if not applies(cluster):
        message = "A CI job's nodes already run, and it must know their addresses on ctlplane."
        fix = "Set provisioning: preprovisioned, and let the spec give each host its address."
        raise cannot_emit(cluster, ("provisioning",), message, fix)


def control_addresses(cluster: Cluster) -> dict[str, str]:
    return {
        node.name: str(address)
        for role in cluster.spec.roles
        for node, address in zip(cluster.nodes[role.name], role.control_addresses)
    }


def render(cluster: Cluster, folder: str = ".") -> str:
    """`folder` holds deploy.sh, within the project."""
    require_job(cluster)
    spec = cluster.spec
    stem = re.sub(r"\.ya?ml$", "", os.path.basename(spec.name))
    slug = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-") or "overcloud"
    name = f"{slug}-{spec.release.spelling}"
    nodeset = _nodeset(cluster, name)
    job = {
        "name": name,
        "parent": "multinode",
        "description": f"Deploy {slug} on {spec.release.label}.",
        "nodeset": name,
        "run": "playbooks/deploy-overcloud.yaml",
        "timeout": 10800,
        "vars": {
            "tripleo_release": spec.release.name,
            "tripleo_repositories": _repositories(spec.release),
            "bridge_name": BRIDGE,
            "bridge_configure_address": False,
            "overcloud_roles": {role: len(nodes) for role, nodes in cluster.nodes.items() if nodes},
        },
    }
    header = [
        f"Zuul configuration for {spec.name}. The parent job comes from zuul-jobs;",
        "the labels are your site's. Commit all that -o writes at the project's root:",
        f"the job runs {job['run']}, which runs {os.path.join(folder, 'deploy.sh')}.",
    ]
    if names := secret_names(spec.source.data, ENVIRONMENT):
        header.append(f"Give the job a secret named overcloud_secrets with {listed(names)}.")
    if len(nodeset["nodes"]) > _USUAL_NODE_LIMIT:
        header.append(f"The tenant needs max-nodes-per-job: {len(nodeset['nodes'])}.")
    return dump([{"nodeset": nodeset}, {"job": job}], header)


def _repositories(release: Release) -> list[str]:
    """RDO's. Red Hat's own come with the subscription of the label's image."""
    base = f"https://trunk.rdoproject.org/centos{release.nodes.centos}-{release.name}"
    files = () if release.red_hat else ("current-tripleo/delorean.repo", "delorean-deps.repo")
    return [f"{base}/{file}" for file in files]


def _nodeset(cluster: Cluster, name: str) -> dict[str, Any]:
    centos = cluster.spec.release.nodes.centos
    label = "centos-7" if centos == 7 else f"centos-{centos}-stream"
    if cluster.spec.release.red_hat:
        label = f"rhel-{centos}"
    overcloud = [node.name for node in cluster.all_nodes]
    undercloud = "undercloud"
    while undercloud in overcloud:
        undercloud = f"ci-{undercloud}"
    # zuul-jobs joins `peers` to the `switch` with an overlay network.
    groups = {
        "switch": [undercloud],
        "peers": overcloud,
        **{role: [node.name for node in nodes] for role, nodes in cluster.nodes.items() if nodes},
    }
    return {
        "name": name,
        "nodes": [Inline({"name": node, "label": label}) for node in (undercloud, *overcloud)],
        "groups": [{"name": group, "nodes": Inline(nodes)} for group, nodes in groups.items()],
    }

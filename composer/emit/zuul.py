"""A Zuul job and nodeset with an undercloud and one node for each of the spec's."""

from __future__ import annotations

import os
import re
from typing import Any

from composer.base.yaml_writer import Inline, dump
from composer.cluster.model import Cluster
from composer.emit.needs import cannot_emit

# Zuul's default for max-nodes-per-job.
_USUAL_NODE_LIMIT = 5


def applies(cluster: Cluster) -> bool:
    return bool(cluster.all_nodes) and not cluster.undeployable


def render(cluster: Cluster) -> str:
    if not cluster.all_nodes:
        message = "A CI job needs nodes, and every role has a count of 0."
        raise cannot_emit(cluster, ("roles",), message, "Give a role at least one node.")
    spec = cluster.spec
    stem = re.sub(r"\.ya?ml$", "", os.path.basename(spec.name))
    slug = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-") or "overcloud"
    name = f"{slug}-{spec.release.name}"
    nodeset = _nodeset(cluster, name)
    job = {
        "name": name,
        "parent": "multinode",
        "description": f"Deploy {slug} on TripleO {spec.release.title}.",
        "nodeset": name,
        "run": "playbooks/deploy-overcloud.yaml",
        "timeout": 10800,
        "vars": {
            "tripleo_release": spec.release.name,
            "overcloud_roles": {role: len(nodes) for role, nodes in cluster.nodes.items() if nodes},
        },
    }
    header = [
        f"Zuul configuration for {spec.name}. The parent job comes from zuul-jobs;",
        "the labels and the playbook under run are your site's to provide.",
    ]
    if len(nodeset["nodes"]) > _USUAL_NODE_LIMIT:
        header.append(f"The tenant needs max-nodes-per-job: {len(nodeset['nodes'])}.")
    return dump([{"nodeset": nodeset}, {"job": job}], header)


def _nodeset(cluster: Cluster, name: str) -> dict[str, Any]:
    centos = cluster.spec.release.nodes.centos
    label = "centos-7" if centos == 7 else f"centos-{centos}-stream"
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

"""The kinds of output. Nothing heavy is imported here, since `--help` reads it."""

from __future__ import annotations

from typing import NamedTuple


class Kind(NamedTuple):
    # A module of this package with `render(cluster)` and `applies(cluster)`.
    module: str
    # Its name in the folder that `-o` writes.
    file: str


CLUSTER_KINDS = {
    "kubespray": Kind("kubespray", "kubespray-inventory.yaml"),
    "openshift-inventory": Kind("openshift_inventory", "openshift-inventory.yaml"),
    "endpoints": Kind("endpoints", "endpoints.yaml"),
    "haproxy": Kind("haproxy", "haproxy.cfg"),
    "heat-stack": Kind("heat_stack", "heat-stack.yaml"),
    "zuul": Kind("zuul", "zuul.yaml"),
    "summary": Kind("summary", "summary.txt"),
}
# Those that serve only a TripleO deploy.
DEPLOY_KINDS = ("environment", "roles-data", "zuul")
KINDS = ("environment", "roles-data", *CLUSTER_KINDS)

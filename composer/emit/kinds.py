"""The kinds of output. Nothing heavy is imported here, since `--help` reads it."""

from typing import NamedTuple


class ClusterOutput(NamedTuple):
    # A module of this package with `render(cluster)` and `applies(cluster)`.
    module: str
    # Its name in the folder that `-o` writes.
    file: str
    # The section of the spec whose variables it holds, secrets and all.
    section: str | None = None


CLUSTER_KINDS = {
    "kubespray": ClusterOutput("kubespray", "kubespray-inventory.yaml", "kubernetes"),
    "openshift-inventory": ClusterOutput(
        "openshift_inventory", "openshift-inventory.yaml", "openshift"
    ),
    "endpoints": ClusterOutput("endpoints", "endpoints.yaml"),
    "haproxy": ClusterOutput("haproxy", "haproxy.cfg"),
    "heat-stack": ClusterOutput("heat_stack", "heat-stack.yaml"),
    "zuul": ClusterOutput("zuul", "zuul.yaml"),
    "zuul-playbook": ClusterOutput("zuul_playbook", "playbooks/deploy-overcloud.yaml"),
    "summary": ClusterOutput("summary", "summary.txt"),
}
_DEPLOY_FILES = ("environment", "roles-data", "network-data", "baremetal", "vips")
# Those whose `render` also takes the folder of the deploy that the job runs.
CI_KINDS = ("zuul", "zuul-playbook")
# Those that serve only a TripleO deploy.
DEPLOY_KINDS = (*_DEPLOY_FILES, *CI_KINDS)
KINDS = (*_DEPLOY_FILES, *CLUSTER_KINDS)

"""The kinds of output. Nothing heavy is imported here, since `--help` reads it."""

from collections.abc import Callable
from types import ModuleType

from composer.base.record import Record
lazy from composer.emit import (
    endpoints,
    haproxy,
    heat_stack,
    kubespray,
    openshift_inventory,
    summary,
    zuul,
    zuul_playbook,
)


class ClusterOutput(Record):
    # Imports the module, which has `render(cluster)` and `applies(cluster)`.
    writer: Callable[[], ModuleType]
    # Its name in the folder that `-o` writes.
    file: str
    # The section of the spec whose variables it holds, secrets and all.
    section: str | None = None


CLUSTER_KINDS = {
    "kubespray": ClusterOutput(lambda: kubespray, "kubespray-inventory.yaml", "kubernetes"),
    "openshift-inventory": ClusterOutput(
        lambda: openshift_inventory, "openshift-inventory.yaml", "openshift"
    ),
    "endpoints": ClusterOutput(lambda: endpoints, "endpoints.yaml"),
    "haproxy": ClusterOutput(lambda: haproxy, "haproxy.cfg"),
    "heat-stack": ClusterOutput(lambda: heat_stack, "heat-stack.yaml"),
    "zuul": ClusterOutput(lambda: zuul, "zuul.yaml"),
    "zuul-playbook": ClusterOutput(lambda: zuul_playbook, "playbooks/deploy-overcloud.yaml"),
    "summary": ClusterOutput(lambda: summary, "summary.txt"),
}
_DEPLOY_FILES = ("environment", "roles-data", "network-data", "baremetal", "vips")
# Those whose `render` also takes the folder of the deploy that the job runs.
CI_KINDS = ("zuul", "zuul-playbook")
# Those that serve only a TripleO deploy.
DEPLOY_KINDS = (*_DEPLOY_FILES, *CI_KINDS)
KINDS = (*_DEPLOY_FILES, *CLUSTER_KINDS)

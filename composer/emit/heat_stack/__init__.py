"""One Heat template that builds a cluster's servers on an OpenStack cloud.

Every folder that `-o` writes asks `applies`, so the rest is imported only when it is needed.
"""

from composer.base.document import leaves
from composer.base.errors import InputError
from composer.cluster.model import Cluster
from composer.emit.needs import cannot_emit
from composer.spec.builtin import is_builtin
lazy from composer.cluster.openstack.plan import plan_stack
lazy from composer.emit.heat_stack.template import template_text


def applies(cluster: Cluster) -> bool:
    source = cluster.spec.source
    if "openstack" not in source.data:
        return False
    settings = leaves(source.data["openstack"], ("openstack",))
    if not all(is_builtin(source.locate(path).file) for path, _ in settings):
        return True
    # A section that came with a built-in spec is no reason to refuse the other outputs.
    try:
        return bool(cluster.platform and plan_stack(cluster))
    except InputError:
        return False


def render(cluster: Cluster) -> str:
    if not cluster.platform:
        message = "There is no Heat stack: no role runs Kubernetes or OpenShift."
        raise cannot_emit(cluster, ("roles",), message, "Extend k8s-ha or openshift-ha.")
    return template_text(cluster, plan_stack(cluster))

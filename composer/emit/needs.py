"""What an output needs from a spec, and the refusal when it is not there."""

from composer.base.document import KeyPath
from composer.base.errors import InputError
from composer.cluster.faults import CANNOT_EMIT
from composer.cluster.model import Cluster, ClusterNode


def cannot_emit(cluster: Cluster, path: KeyPath, message: str, fix: str) -> InputError:
    position = cluster.spec.source.locate(path)
    return CANNOT_EMIT.refusal(position, str(path[-1]), message, fix)


def no_kubernetes(cluster: Cluster, output: str) -> InputError:
    message = f"There is no {output}: no role runs compose-env's Kubernetes services."
    fix = "Extend k8s, or add Kubernetes::Master and Kubernetes::Worker to roles."
    if cluster.openshift:
        fix = "For OpenShift, use --emit openshift-inventory."
    return cannot_emit(cluster, ("roles",), message, fix)


def no_hostname(cluster: Cluster, output: str) -> InputError:
    message = f"The {output} needs a name for the API, which only a TripleO deploy would make."
    fix = "Set openshift.hostname to the name of a load balancer."
    place = ("openshift",) if "openshift" in cluster.spec.source.data else ("roles",)
    return cannot_emit(cluster, place, message, fix)


def without_address(nodes: tuple[ClusterNode, ...]) -> list[ClusterNode]:
    return [node for node in nodes if node.address is None]

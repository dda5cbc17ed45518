"""From a resolved spec to its cluster."""

from composer.base.findings import Finding, in_order
from composer.base.schema import schema_findings
from composer.cluster.exposure import check_balancer_hosts, check_firewall_service
from composer.cluster.faults import Faults
from composer.cluster.hosts import read_nodes
from composer.cluster.kubernetes.build import with_kubernetes
from composer.cluster.model import Cluster
from composer.cluster.site_flows import read_site_flows
from composer.spec.model import ResolvedSpec
from composer.spec.rules import SPEC_SCHEMA
lazy from composer.cluster.openshift.build import with_openshift


def build_cluster(spec: ResolvedSpec) -> tuple[Cluster, list[Finding]]:
    """The cluster and all that is wrong with it. If there are errors, it must not be emitted."""
    faults = Faults(spec.source)
    cluster = Cluster(spec, read_nodes(spec, faults), read_site_flows(spec, faults))
    cluster = with_kubernetes(cluster, faults)
    if spec.openshift:
        cluster = with_openshift(cluster, spec.openshift, faults)
    check_firewall_service(cluster, faults)
    check_balancer_hosts(cluster, faults)
    # Only its shape: the rest matters to one output, and must not keep the others from a user.
    if "openstack" in spec.source.data:
        faults.findings += schema_findings(spec.source, "openstack", SPEC_SCHEMA, ("openstack",))
    return cluster, in_order(faults.findings)

"""The address ranges of pods and services, against each other and against the hosts."""

from composer.base.addresses import Range
from composer.cluster.faults import Faults
from composer.cluster.hosts import host_ranges, overlapping
from composer.cluster.inner_ranges import ADDRESS_RANGE, paired, read_range, shortage
from composer.cluster.model import Cidr, Cluster
from composer.cluster.openshift.section import OpenShiftSection

_PODS = "osm_cluster_network_cidr"
_SERVICES = "openshift_portal_net"
_HOST_BITS = "osm_host_subnet_length"


def read_ranges(cluster: Cluster, section: OpenShiftSection, faults: Faults) -> tuple[Cidr, ...]:
    """That of pods, then that of services; none if either is invalid."""
    pods = _read(_PODS, "pod", cluster, section, faults)
    services = _read(_SERVICES, "service", cluster, section, faults)
    if not (pods and services):
        return ()
    ranges = paired(pods, services, section.path(_PODS, _SERVICES), faults)
    nodes = len(cluster.members(cluster.groups["nodes"]))
    if message := shortage(pods, 32 - section.value(_HOST_BITS), nodes):
        fix = f"Widen openshift.vars.{_PODS}, or lower {_HOST_BITS}."
        faults.error(ADDRESS_RANGE, section.path(_PODS, _HOST_BITS), message, fix)
    return ranges


def _read(
    variable: str, what: str, cluster: Cluster, section: OpenShiftSection, faults: Faults
) -> Range | None:
    text, name, path = section.value(variable), section.name_of(variable), section.path(variable)
    value = read_range(text, 4, section.version.defaults[name], path, faults)
    if value and (clash := overlapping(value, host_ranges(cluster))):
        message = f"The {what} range {value} overlaps {clash.text} ({clash.owner})."
        fix = f"Set openshift.vars.{name} to a range that no host uses."
        faults.error(ADDRESS_RANGE, path if name in section.vars else clash.path, message, fix)
    return value

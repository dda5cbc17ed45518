"""The address ranges of pods and services, against each other and against the hosts."""

from composer.base.addresses import Range, parse_range, range_fix
from composer.base.secrets import shown
from composer.base.wording import counted
from composer.cluster.faults import Faults
from composer.cluster.hosts import host_ranges, overlapping
from composer.cluster.kubernetes.ranges import ADDRESS_RANGE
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
    if pods.overlaps(services):
        message = f"The pod range {pods} overlaps the service range {services}."
        faults.error(ADDRESS_RANGE, section.path(_PODS, _SERVICES), message, "Move one of them.")
    prefix = 32 - section.value(_HOST_BITS)
    shares = 2 ** (prefix - pods.prefixlen) if prefix >= pods.prefixlen else 0
    nodes = len(cluster.members(cluster.groups["nodes"]))
    if shares < nodes:
        message = (
            f"The pod range {pods} holds {counted(shares, f'/{prefix} subnet')}, "
            f"but the cluster has {counted(nodes, 'node')}."
        )
        fix = f"Widen openshift.vars.{_PODS}, or lower {_HOST_BITS}."
        faults.error(ADDRESS_RANGE, section.path(_PODS, _HOST_BITS), message, fix)
    return Cidr(str(pods), "pods"), Cidr(str(services), "services")


def _read(
    variable: str, what: str, cluster: Cluster, section: OpenShiftSection, faults: Faults
) -> Range | None:
    text, name, path = section.value(variable), section.name_of(variable), section.path(variable)
    value = parse_range(text)
    if not value or value.version != 4 or "/" not in text:
        fix = f"Write it like {section.version.defaults[name]}."
        message = f"{shown('', text)} is not an IPv4 range."
        faults.error(ADDRESS_RANGE, path, message, fix if value else range_fix(text, fix))
        return None
    if clash := overlapping(value, host_ranges(cluster)):
        message = f"The {what} range {value} overlaps {clash.text} ({clash.owner})."
        fix = f"Set openshift.vars.{name} to a range that no host uses."
        faults.error(ADDRESS_RANGE, path if name in section.vars else clash.path, message, fix)
    return value

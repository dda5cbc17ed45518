"""The address ranges of pods and services, against each other and against the hosts."""

import ipaddress
from collections.abc import Iterator

from composer.base.addresses import Range
from composer.base.record import Record
from composer.base.rule import Rule
from composer.cluster.faults import Faults
from composer.cluster.hosts import HostRange, host_ranges, overlapping
from composer.cluster.inner_ranges import ADDRESS_RANGE, paired, read_range, shortage, subnets_in
from composer.cluster.kubernetes.variables import KubesprayVariables, for_family
from composer.cluster.model import Cidr, Cluster

_NODE_PREFIX = "kube_network_node_prefix"
_USUAL_CTLPLANE = "192.168.24.0/24"

TIGHT_RANGE = Rule(
    "tight-range",
    "warning",
    "Calico has fewer address blocks than nodes, or a range overlaps the default ctlplane.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {kube_pods_subnet: 10.234.0.0/26}
    +   vars: {kube_pods_subnet: 10.234.0.0/16}
    """,
)


class InnerRanges(Record):
    """Those of one IP version."""

    pods: Cidr
    services: Cidr


class _RangeSetting(Record):
    variable: str
    what: str
    value: Range


def read_ranges(
    cluster: Cluster, variables: KubesprayVariables, faults: Faults
) -> list[InnerRanges]:
    found = []
    for family in variables.families:
        pods = _read("kube_pods_subnet", "pod", family, variables, faults)
        services = _read("kube_service_addresses", "service", family, variables, faults)
        for setting in filter(None, (pods, services)):
            _check_hosts(setting, cluster, variables, faults)
        if pods:
            _check_size(pods, len(cluster.members(cluster.groups["nodes"])), variables, faults)
        if pods and services:
            path = variables.path(pods.variable, services.variable)
            found.append(InnerRanges(*paired(pods.value, services.value, path, faults)))
    return found


def _read(
    name: str, what: str, family: int, variables: KubesprayVariables, faults: Faults
) -> _RangeSetting | None:
    variable = for_family(name, family)
    example, path = variables.version.defaults[variable], variables.path(variable)
    value = read_range(variables[variable], family, example, path, faults)
    return _RangeSetting(variable, what, value) if value else None


def _host_ranges(cluster: Cluster, variables: KubesprayVariables) -> Iterator[HostRange]:
    yield from host_ranges(cluster)
    for balancer in cluster.balancers:
        if balancer.address:
            path = (*variables.path("loadbalancer_apiserver"), "address")
            yield HostRange(balancer.address, "the load balancer", path)


def _check_hosts(
    setting: _RangeSetting, cluster: Cluster, variables: KubesprayVariables, faults: Faults
) -> None:
    subject = f"The {setting.what} range {setting.value}"
    fix = f"Set kubernetes.vars.{setting.variable} to a range that no host uses."
    if clash := overlapping(setting.value, _host_ranges(cluster, variables)):
        is_set = setting.variable in variables.given
        place = variables.path(setting.variable) if is_set else clash.path
        message = f"{subject} overlaps {clash.text} ({clash.owner})."
        faults.error(ADDRESS_RANGE, place, message, fix)
        return
    unplaced = not any(node.address for node in cluster.all_nodes)
    if unplaced and setting.value.overlaps(ipaddress.ip_network(_USUAL_CTLPLANE)):
        message = f"{subject} overlaps {_USUAL_CTLPLANE}, the undercloud's default ctlplane."
        faults.warn(TIGHT_RANGE, variables.path(setting.variable), message, fix)


def _check_size(
    pods: _RangeSetting, nodes: int, variables: KubesprayVariables, faults: Faults
) -> None:
    family, plugin = pods.value.version, variables["kube_network_plugin"]
    # Calico hands out blocks as it needs them, and lends addresses between them.
    calico = plugin == "calico"
    sized_by = variables.version.calico_block_variable if calico else _NODE_PREFIX
    size_variable = for_family(sized_by, family)
    prefix = variables[size_variable]
    if message := shortage(pods.value, prefix, nodes):
        resizable = size_variable in variables.version.defaults
        fix = f"Widen kubernetes.vars.{pods.variable}"
        fix += f", or raise {size_variable}." if resizable else "."
        path = variables.path(pods.variable, size_variable)
        if calico and subnets_in(pods.value, prefix) and pods.value.num_addresses >= nodes:
            faults.warn(TIGHT_RANGE, path, message, fix)
        else:
            faults.error(ADDRESS_RANGE, path, message, fix)
    room = max(2 ** (pods.value.max_prefixlen - prefix) - 2, 0)
    most = variables["kubelet_max_pods"]
    if most and most > room and sized_by == _NODE_PREFIX and plugin != "none":
        message = f"A node may run {most} pods, but its /{prefix} subnet has room for {room}."
        path = variables.path("kubelet_max_pods", size_variable)
        faults.error(ADDRESS_RANGE, path, message, f"Lower kubelet_max_pods or {size_variable}.")

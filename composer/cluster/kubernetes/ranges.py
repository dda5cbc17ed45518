"""The address ranges of pods and services, against each other and against the hosts."""

import ipaddress
from collections.abc import Iterator
from typing import NamedTuple

from composer.base.addresses import Range, parse_range, range_fix
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import counted
from composer.cluster.faults import Faults
from composer.cluster.hosts import HostRange, host_ranges, overlapping
from composer.cluster.kubernetes.variables import KubesprayVariables, for_family
from composer.cluster.model import Cidr, Cluster

_NODE_PREFIX = "kube_network_node_prefix"
_USUAL_CTLPLANE = "192.168.24.0/24"

ADDRESS_RANGE = Rule(
    "address-range",
    "error",
    "A pod or service range is invalid, overlaps the other one or the hosts, or is too small.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {kube_pods_subnet: 10.233.0.0/16}
    +   vars: {kube_pods_subnet: 10.234.0.0/16}
    """,
)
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


class InnerRanges(NamedTuple):
    """Those of one IP version."""

    pods: Cidr
    services: Cidr


class _RangeSetting(NamedTuple):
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
            if pods.value.overlaps(services.value):
                message = f"The pod range {pods.value} overlaps the service range {services.value}."
                path = variables.path(pods.variable, services.variable)
                faults.error(ADDRESS_RANGE, path, message, "Move one of them.")
            found.append(
                InnerRanges(Cidr(str(pods.value), "pods"), Cidr(str(services.value), "services"))
            )
    return found


def _read(
    name: str, what: str, family: int, variables: KubesprayVariables, faults: Faults
) -> _RangeSetting | None:
    variable = for_family(name, family)
    text = variables[variable]
    value = parse_range(text)
    if value and value.version == family and "/" in text:
        return _RangeSetting(variable, what, value)
    fix = f"Write it like {variables.version.defaults[variable]}."
    message = f"{shown('', text)} is not an IPv{family} range."
    faults.error(
        ADDRESS_RANGE, variables.path(variable), message, fix if value else range_fix(text, fix)
    )
    return None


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
    shares = 2 ** (prefix - pods.value.prefixlen) if prefix >= pods.value.prefixlen else 0
    if shares < nodes:
        message = (
            f"The pod range {pods.value} holds {counted(shares, f'/{prefix} subnet')}, "
            f"but the cluster has {counted(nodes, 'node')}."
        )
        resizable = size_variable in variables.version.defaults
        fix = f"Widen kubernetes.vars.{pods.variable}"
        fix += f", or raise {size_variable}." if resizable else "."
        path = variables.path(pods.variable, size_variable)
        if calico and shares and pods.value.num_addresses >= nodes:
            faults.warn(TIGHT_RANGE, path, message, fix)
        else:
            faults.error(ADDRESS_RANGE, path, message, fix)
    room = max(2 ** (pods.value.max_prefixlen - prefix) - 2, 0)
    most = variables["kubelet_max_pods"]
    if most and most > room and sized_by == _NODE_PREFIX and plugin != "none":
        message = f"A node may run {most} pods, but its /{prefix} subnet has room for {room}."
        path = variables.path("kubelet_max_pods", size_variable)
        faults.error(ADDRESS_RANGE, path, message, f"Lower kubelet_max_pods or {size_variable}.")

"""The nodes of each role, and what is wrong with the spec's `hosts`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from composer.base.addresses import Range, is_dns_name, parse_range
from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import counted
from composer.cluster.faults import Faults
from composer.cluster.model import Cluster, ClusterNode
from composer.spec.hosts import host_path
from composer.spec.model import ResolvedSpec, SpecRole
from composer.spec.networks import subnet_path
from composer.spec.rules import REPEATED_HOST

HOST_COUNT = Rule(
    "host-count",
    "error",
    "A role's `count` differs from the number of its `hosts` that are not retired.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - roles: {Compute: {count: 2, hosts: [{name: worker-0}]}}
    + roles: {Compute: {hosts: [{name: worker-0}, {name: worker-1}]}}
    """,
)
HOST_NAME = Rule(
    "host-name",
    "error",
    """A host's name is no lower-case DNS name, which Kubernetes and OpenShift need, or is too short
    for the baremetal file.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - roles: {Compute: {hosts: [{name: Worker_0}]}}
    + roles: {Compute: {hosts: [{name: worker-0}]}}
    """,
)


class HostRange(Record):
    """An address or range that the spec gives to hosts: whose it is, and where."""

    text: str
    owner: str
    path: tuple[Any, ...]


def read_nodes(spec: ResolvedSpec, faults: Faults) -> dict[str, tuple[ClusterNode, ...]]:
    """A role without `hosts` gets TripleO's names."""
    for role in spec.roles:
        _check_listed(role, faults)
    _check_repeats(spec, faults)
    return {
        role.name: tuple(ClusterNode(x.name, x.address, role.name, x.path) for x in role.members)
        for role in spec.roles
    }


def _check_listed(role: SpecRole, faults: Faults) -> None:
    if role.nodes != len(role.members):
        listed = counted(len(role.members), "host")
        message = f"{role.name} has a count of {role.nodes} but lists {listed}."
        fix = "List one host for each node, or remove count."
        faults.error(HOST_COUNT, ("roles", role.name, "count"), message, fix)
    for host in role.hosts:
        if not is_dns_name(host.name) or host.name == "localhost":
            message = f"{shown('', host.name)} is not a valid name for a host."
            faults.error(HOST_NAME, (*host.path, "name"), message, _name_fix(host.name))


def unprovisionable_names(spec: ResolvedSpec) -> Iterator[Finding]:
    """These stop a deploy by a baremetal file, but no output that stands alone."""
    for host in (host for role in spec.roles for host in role.hosts if len(host.name) == 1):
        message = f"Provisioning refuses {host.name}: a host's name has at least two characters."
        yield spec.source.fault(HOST_NAME, (*host.path, "name"), message, "Choose a longer one.")


def _name_fix(name: str) -> str:
    tidied = re.sub(r"[_ ]+", "-", name.lower()).strip("-.")
    if tidied != "localhost" and is_dns_name(tidied):
        return f"Write {tidied}."
    return "Give it a DNS name of its own: lower-case letters, digits and inner hyphens."


def _check_repeats(spec: ResolvedSpec, faults: Faults) -> None:
    hosts = [
        (host.name, host_path(spec.source, role.name, index))
        for role in spec.site.roles
        for index, host in enumerate(role.hosts)
    ]
    owners: dict[str, tuple[Any, ...]] = {}
    # Names that the spec did not write go first, so that a clash is shown where it can be fixed.
    for name, path in sorted(hosts, key=lambda host: len(host[1])):
        if name in owners:
            first = owners[name]
            place = faults.source.locate(first)
            message = f"The name {name} is already that of a {first[1]} host ({place})."
            faults.error(REPEATED_HOST, (*path, "name"), message, "Give each host its own name.")
        owners.setdefault(name, path)


def fixed_addresses(cluster: Cluster) -> Iterator[HostRange]:
    for node in cluster.all_nodes:
        if node.address:
            yield HostRange(node.address, node.name, (*node.path, "address"))
    for virtual in cluster.virtual_addresses:
        yield HostRange(virtual.address, "a virtual address", virtual.path)


def host_ranges(cluster: Cluster) -> Iterator[HostRange]:
    yield from fixed_addresses(cluster)
    for network in cluster.spec.site.networks.values():
        for subnet in network.subnets:
            path = (*subnet_path(network, subnet), "cidr")
            if subnet.cidr and cluster.spec.source.at(path):
                yield HostRange(subnet.cidr, f"the network {network.name}", path)
    for name, value in (cluster.spec.source.data.get("parameters") or {}).items():
        if str(name).endswith("NetCidr") and isinstance(value, str):
            yield HostRange(value, name, ("parameters", name))


def overlapping(inner: Range, candidates: Iterable[HostRange]) -> HostRange | None:
    for candidate in candidates:
        theirs = parse_range(candidate.text, strict=False)
        if theirs and theirs.version == inner.version and inner.overlaps(theirs):
            return candidate
    return None

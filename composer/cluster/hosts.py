"""The nodes of each role, and what is wrong with the spec's `hosts`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from composer.base.addresses import Range, host_address, is_dns_name, parse_range
from composer.base.secrets import shown
from composer.base.wording import counted
from composer.cluster.faults import Faults
from composer.cluster.model import Cluster, Node
from composer.spec.model import ResolvedSpec, Role


class HostRange(NamedTuple):
    """An address or range that the spec gives to hosts: whose it is, and where."""

    text: str
    owner: str
    path: tuple[Any, ...]


def read_nodes(spec: ResolvedSpec, faults: Faults) -> dict[str, tuple[Node, ...]]:
    """A role without `hosts` gets TripleO's names. An invalid address is left out."""
    renamed = (spec.source.data.get("parameters") or {}).get("HostnameMap")
    nodes = {
        role.name: _listed_nodes(role, faults) if role.hosts else _default_nodes(role, renamed)
        for role in spec.roles
    }
    # Names that the spec did not write go first, so that a clash is shown where it can be fixed.
    by_origin = sorted(spec.roles, key=lambda role: bool(role.hosts))
    _check_repeats([node for role in by_origin for node in nodes[role.name]], faults)
    return nodes


def _default_nodes(role: Role, renamed: object) -> tuple[Node, ...]:
    names = renamed if isinstance(renamed, dict) else {}
    return tuple(
        Node(str(names.get(name, name)), None, role.name, ("roles", role.name))
        for name in role.default_hostnames[: role.nodes]
    )


def _listed_nodes(role: Role, faults: Faults) -> tuple[Node, ...]:
    if role.nodes != len(role.hosts):
        message = (
            f"{role.name} has a count of {role.nodes} but lists {counted(len(role.hosts), 'host')}."
        )
        fix = "List one host for each node, or remove count."
        faults.error("host-count", ("roles", role.name, "count"), message, fix)
    nodes = []
    for index, host in enumerate(role.hosts):
        path = ("roles", role.name, "hosts", index)
        if not is_dns_name(host.name) or host.name == "localhost":
            message = f"{shown('', host.name)} is not a valid name for a host."
            faults.error("host-name", (*path, "name"), message, _name_fix(host.name))
        address = None if host.address is None else host_address(host.address)
        if host.address is not None and address is None:
            message = f"{shown('', host.address)} is not the IP address of a host."
            fix = "Write one IPv4 or IPv6 address, with no prefix length or port."
            faults.error("host-address", (*path, "address"), message, fix)
        nodes.append(Node(host.name, str(address) if address else None, role.name, path))
    return tuple(nodes)


def _name_fix(name: str) -> str:
    tidied = re.sub(r"[_ ]+", "-", name.lower()).strip("-.")
    if tidied != "localhost" and is_dns_name(tidied):
        return f"Write {tidied}."
    return "Give it a DNS name of its own: lower-case letters, digits and inner hyphens."


def _check_repeats(nodes: list[Node], faults: Faults) -> None:
    owners: dict[tuple[str, str], Node] = {}
    for node in nodes:
        for field, value in (("name", node.name), ("address", node.address)):
            first = owners.setdefault((field, value), node) if value else node
            if first is not node:
                place = faults.source.locate(first.path)
                message = f"The {field} {value} is already that of a {first.role} host ({place})."
                fix = f"Give each host its own {field}."
                faults.error("repeated-host", (*node.path, field), message, fix)


def fixed_addresses(cluster: Cluster) -> Iterator[HostRange]:
    for node in cluster.all_nodes:
        if node.address:
            yield HostRange(node.address, node.name, (*node.path, "address"))
    for virtual in cluster.virtual_addresses:
        yield HostRange(virtual.address, "a virtual address", virtual.path)


def host_ranges(cluster: Cluster) -> Iterator[HostRange]:
    yield from fixed_addresses(cluster)
    for name, value in (cluster.spec.source.data.get("parameters") or {}).items():
        if str(name).endswith("NetCidr") and isinstance(value, str):
            yield HostRange(value, name, ("parameters", name))


def overlapping(inner: Range, candidates: Iterable[HostRange]) -> HostRange | None:
    for candidate in candidates:
        theirs = parse_range(candidate.text, strict=False)
        if theirs and theirs.version == inner.version and inner.overlaps(theirs):
            return candidate
    return None

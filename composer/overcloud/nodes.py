"""The nodes of a role: their indexes, names and fixed addresses."""

import itertools
from collections.abc import Container, Iterator, Mapping

from composer.base.record import Record
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE, INDEX
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.overcloud.roles import Role

MAX_NODES = 10_000


class Node(Record):
    role: Role
    # Heat's index. Those of removed nodes are skipped.
    number: int
    # By the role's host name format, before HostnameMap.
    generated_name: str
    hostname: str
    # By the network's lower-case name. One that a pool will give is left out.
    addresses: Mapping[str, Value]


def nodes_of(overcloud: Overcloud, role: Role) -> list[Node]:
    renamed = overcloud.parameter("HostnameMap")
    indexes = free_indexes(role.removed_indexes)
    listed = role.listed_addresses
    nodes = []
    for index in itertools.islice(indexes, min(max(role.count, 0), MAX_NODES)):
        generated = role.hostname_format.value.replace(INDEX, str(index))
        hostname = str(renamed.part(generated).value or generated)
        addresses = {name: items[index] for name, items in listed.items() if index < len(items)}
        addresses.update(_provisioned_addresses(overcloud, hostname.lower()))
        fixed = {name: each for name, each in addresses.items() if each.value and each.known}
        nodes.append(Node(role, index, generated, hostname, fixed))
    return nodes


def free_indexes(removed: Container[str]) -> Iterator[int]:
    """Those that Heat gives to a role's nodes, in order."""
    return (index for index in itertools.count() if str(index) not in removed)


def _provisioned_addresses(overcloud: Overcloud, hostname: str) -> Iterator[tuple[str, Value]]:
    port = overcloud.parameter("DeployedServerPortMap").part(f"{hostname}-{CONTROL_PLANE}")
    for first in port.part("fixed_ips").items()[:1]:
        yield CONTROL_PLANE, first.part("ip_address")
    for network, port in overcloud.parameter("NodePortMap").part(hostname).entries():
        yield network, port.part("ip_address")

"""What each role's servers are given, and which of them can be reached from outside."""

import ipaddress
from collections.abc import Mapping
from typing import Any

from composer.base.addresses import Range, is_dns_name
from composer.base.record import Record
from composer.base.secrets import shown
from composer.base.wording import did_you_mean, listed
from composer.cluster.model import Cluster, ClusterNode
from composer.cluster.openstack.section import SECTION, OpenStackSection
from composer.cluster.openstack.subnets import balancer_addresses

_DEVICE_STEMS = ("/dev/vd", "/dev/sd")
_DEVICE_LETTERS = "bcdefghijklmnopqrstuvwxyz"


class RoleServers(Record):
    """Those of one role."""

    role: str
    nodes: tuple[ClusterNode, ...]
    settings: Mapping[str, Any]
    # What its ports may send from and receive for, besides their own addresses.
    address_pairs: tuple[str, ...]
    # In the order in which they must be attached.
    devices: tuple[str, ...]


class ReservedAddress(Record):
    """An address in the subnet that is no host's own."""

    address: str
    floating: bool
    # The roles that may answer on it.
    holders: tuple[str, ...]
    # Those of a load balancer there, for which the platform has no flows.
    ports: tuple[int, ...] = ()

    @property
    def is_vacant(self) -> bool:
        return bool(self.ports) and not self.holders


def read_extra_addresses(
    cluster: Cluster, section: OpenStackSection
) -> dict[str, tuple[Range, ...]]:
    """To Neutron these are members of the role's security groups, so they must be no one else's."""
    extra = {role: section.ranges("roles", role, "extra_addresses") for role in cluster.nodes}
    for role, ranges in list(extra.items()):
        others = (node for node in cluster.all_nodes if node.address and node.role != role)
        covered = (n for n in others for r in ranges if ipaddress.ip_address(str(n.address)) in r)
        whom = "everyone" if any(each.prefixlen == 0 for each in ranges) else None
        if whom := whom or next((node.name for node in covered), None):
            message = f"These addresses would give {whom} the access that {role} has."
            path = (SECTION, "roles", role, "extra_addresses")
            section.refuse(path, message, "List only the addresses that its hosts use.")
            extra[role] = ()
    return extra


def plan_servers(
    cluster: Cluster, section: OpenStackSection, extra: Mapping[str, tuple[Range, ...]]
) -> list[RoleServers]:
    planned = []
    for role, nodes in cluster.nodes.items():
        if not nodes:
            continue
        _check_names(section, nodes)
        pairs = [each.address for each in cluster.virtual_addresses if role in each.holders.roles]
        pairs += [str(each[0] if each.num_addresses == 1 else each) for each in extra[role]]
        if role in cluster.groups["nodes"].roles:
            pairs += [pods.cidr for pods in cluster.routed_ranges]
        devices = _devices(cluster, section, role)
        settings = section.of_role(role)
        planned.append(RoleServers(role, nodes, settings, tuple(dict.fromkeys(pairs)), devices))
    return planned


def _check_names(section: OpenStackSection, nodes: tuple[ClusterNode, ...]) -> None:
    unfit = next((node for node in nodes if not is_dns_name(node.name)), None)
    if unfit:
        message = f"{shown('', unfit.name)} cannot be the host name of a server."
        fix = "List the role's hosts, with lower-case DNS names."
        section.refuse(unfit.path, message, fix, at_key=True)


def _devices(cluster: Cluster, section: OpenStackSection, role: str) -> tuple[str, ...]:
    if role not in cluster.disks:
        return ()
    written, path = cluster.disks[role]
    devices = sorted(set(written))
    # Nova cannot choose a device's name: the guest names volumes in the order of their arrival.
    arriving = [[stem + c for c in _DEVICE_LETTERS[: len(devices)]] for stem in _DEVICE_STEMS]
    if devices not in arriving:
        message = f"The volumes of {role} would appear as {listed(arriving[0])}."
        section.refuse(path, message, "Name those devices, or /dev/sdb and on for a SCSI image.")
    return tuple(devices)


def plan_reserved(
    cluster: Cluster, subnet: Range, extra: Mapping[str, tuple[Range, ...]]
) -> list[ReservedAddress]:
    translated = subnet.version == 4
    reserved: dict[str, ReservedAddress] = {}
    for address, holders, public, _ in cluster.virtual_addresses:
        if public or address not in reserved:
            reserved[address] = ReservedAddress(address, translated and public, holders.roles)
    known = {*reserved, *(node.address for node in cluster.all_nodes)}
    for front in balancer_addresses(cluster):
        if front in subnet and (address := str(front)) not in known:
            ports = tuple(each.port for each in cluster.balancers if each.address == address)
            roles = tuple(
                role
                for role, ranges in extra.items()
                if cluster.nodes[role] and any(front in each for each in ranges)
            )
            reserved[address] = ReservedAddress(address, translated, roles, ports)
    return list(reserved.values())


def plan_entry(
    cluster: Cluster, section: OpenStackSection, subnet: Range
) -> tuple[ClusterNode, list[ClusterNode]]:
    """The host through which SSH goes, and all hosts that get a floating address."""
    choices = {role: section.of_role(role).get("floating") for role in cluster.nodes}
    entrances = cluster.entrances
    if entrances is None:
        entrances = () if cluster.balancers else (cluster.groups["masters"],)
    entered = {role for group in entrances for role in group.roles}
    fronts = {balancer.address for balancer in cluster.balancers if balancer.address}
    allowed = [node for node in cluster.all_nodes if choices[node.role] is not False]
    floating = [n for n in allowed if choices[n.role] or n.role in entered or n.address in fronts]
    masters = cluster.members(cluster.groups["masters"])
    candidates = [*floating, *(node for node in masters if node in allowed), *masters]
    jump = _named_jump_host(cluster, section) or candidates[0]
    if subnet.version == 6:
        for role in (role for role, choice in choices.items() if choice):
            message = "Floating addresses are IPv4, and the hosts have only IPv6."
            section.refuse((SECTION, "roles", role, "floating"), message, "Remove floating.")
        return jump, []
    return jump, [jump, *floating] if jump in allowed and jump not in floating else floating


def _named_jump_host(cluster: Cluster, section: OpenStackSection) -> ClusterNode | None:
    name = section.values.get("jump_host")
    nodes = {node.name: node for node in cluster.all_nodes}
    if name is not None and name not in nodes:
        fix = did_you_mean(name, nodes, f"The hosts are {listed(nodes)}.")
        section.refuse((SECTION, "jump_host"), f"The spec has no host {shown('', name)}.", fix)
    return nodes.get(str(name))

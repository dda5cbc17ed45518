"""The stack's subnets, laid out around the addresses that the spec has fixed."""

import ipaddress
from collections.abc import Iterable, Iterator

from composer.base.addresses import USUAL_PREFIX, Address, Range, host_address
from composer.base.document import KeyPath
from composer.base.record import Record
from composer.base.secrets import shown
from composer.cluster.hosts import fixed_addresses
from composer.cluster.model import Cluster
from composer.cluster.openstack.section import SECTION, OpenStackSection
from composer.site.pools import gaps

# For hosts without addresses. It is wide, because a subnet cannot grow once it is in use.
_DEFAULT = "192.168.64.0/20"
_EXAMPLES = {4: "192.0.2.0/24", 6: "2001:db8::/64"}
# Neutron takes addresses from the pool for its DHCP agents, metadata service and SNAT.
_FOR_NEUTRON = 5


class StackSubnet(Record):
    cidr: Range
    gateway: Address
    # First and last addresses. Neutron hands out only these, so it cannot take a host's.
    pools: tuple[tuple[Address, Address], ...]
    dns_servers: tuple[Address, ...]


class _ClaimedAddress(Record):
    address: Address
    owner: str
    path: KeyPath


def plan_subnets(
    cluster: Cluster, section: OpenStackSection, extra: Iterable[Range]
) -> list[StackSubnet]:
    """The hosts' own subnet first. `extra` are further addresses that Neutron must leave alone."""
    claims = list(_claims(cluster))
    families = sorted({ipaddress.ip_network(inner.cidr).version for inner in cluster.inner_ranges})
    family = claims[0].address.version if claims else min(families, default=4)
    before = len(section.faults.findings)
    cidrs = {"subnet": _own_range(section, family, claims)}
    if family == 4 and (6 in families or "ipv6_subnet" in section.values):
        cidrs["ipv6_subnet"] = _stated_range(section, "ipv6_subnet", 6)
    elif "ipv6_subnet" in section.values:
        message = "The hosts' own subnet is IPv6 already."
        section.refuse((SECTION, "ipv6_subnet"), message, "Give the range as subnet.", at_key=True)
    ranges = {key: cidr for key, cidr in cidrs.items() if cidr}
    for key, cidr in ranges.items():
        _check_clear(cluster, section, key, cidr)
    if "subnet" in ranges:
        _check_claims(cluster, section, ranges["subnet"], claims)
    if len(section.faults.findings) > before:
        return []

    addresses = [claim.address for claim in claims] + balancer_addresses(cluster)
    taken = [*extra, *map(ipaddress.ip_network, addresses)]
    dns_servers = _dns_servers(section, {cidr.version for cidr in ranges.values()})
    subnets = []
    for key, cidr in ranges.items():
        unplaced = sum(key != "subnet" or not node.address for node in cluster.all_nodes)
        subnet = _laid_out(cidr, taken, unplaced + _FOR_NEUTRON, dns_servers)
        if subnet is None:
            message = (
                f"{cidr} has no room for the hosts, a gateway and {_FOR_NEUTRON} addresses "
                "for Neutron."
            )
            section.refuse((SECTION, key), message, f"Set {SECTION}.{key} to a wider range.")
            return []
        subnets.append(subnet)
    return subnets


def balancer_addresses(cluster: Cluster) -> list[Address]:
    written = dict.fromkeys(balancer.address for balancer in cluster.balancers)
    return [ipaddress.ip_address(address) for address in written if address]


def _claims(cluster: Cluster) -> Iterator[_ClaimedAddress]:
    for text, owner, path in fixed_addresses(cluster):
        yield _ClaimedAddress(ipaddress.ip_address(text), owner, path)


def _own_range(
    section: OpenStackSection, family: int, claims: list[_ClaimedAddress]
) -> Range | None:
    if "subnet" in section.values or (family == 6 and not claims):
        return _stated_range(section, "subnet", family)
    if not claims:
        return ipaddress.ip_network(_DEFAULT)
    # Never wider by itself: a range that grew with the hosts would be replaced under them.
    cidr = ipaddress.ip_network(f"{claims[0].address}/{USUAL_PREFIX[family]}", strict=False)
    return cidr if _is_usable(section, cidr, claims[0].path) else None


def _stated_range(section: OpenStackSection, key: str, family: int) -> Range | None:
    path, example = (SECTION, key), _EXAMPLES[family]
    if key not in section.values:
        fix = f"Set {SECTION}.{key} to a range like {example}."
        section.refuse(path, "The cluster uses IPv6, and the stack has no range for it.", fix, True)
        return None
    cidr = section.range(section.values[key], path)
    if cidr and (cidr.version != family or (family == 6 and cidr.prefixlen != 64)):
        wanted = "an IPv4 range" if family == 4 else "an IPv6 /64"
        section.refuse(path, f"The hosts need {wanted} here.", f"Write it like {example}.")
        return None
    return cidr if cidr and _is_usable(section, cidr, path) else None


def _is_usable(section: OpenStackSection, cidr: Range, path: KeyPath) -> bool:
    first = cidr.network_address
    if first.is_unspecified or first.is_loopback or first.is_multicast or first.is_link_local:
        fix = f"Use addresses like those of {_EXAMPLES[cidr.version]}."
        section.refuse(path, f"{cidr} cannot be the range of a subnet.", fix)
        return False
    return True


def _check_clear(cluster: Cluster, section: OpenStackSection, key: str, cidr: Range) -> None:
    for inner in cluster.inner_ranges:
        theirs = ipaddress.ip_network(inner.cidr)
        if theirs.version == cidr.version and theirs.overlaps(cidr):
            message = f"The subnet {cidr} overlaps {theirs}, the range of {inner.label}."
            section.refuse((SECTION, key), message, f"Set {SECTION}.{key} to another range.")


def _check_claims(
    cluster: Cluster, section: OpenStackSection, cidr: Range, claims: list[_ClaimedAddress]
) -> None:
    outside = [claim for claim in claims if claim.address not in cidr]
    if outside:
        address, owner, path = outside[0]
        lie = f"and {len(outside) - 1} more are" if len(outside) > 1 else "is"
        message = f"{address} ({owner}) {lie} outside the stack's subnet, {cidr}."
        fix = f"Move it, or set {SECTION}.subnet to a range that holds every host."
        section.refuse(path, message, fix)
    ends = {cidr.network_address: "network"}
    if cidr.version == 4:
        ends[cidr.broadcast_address] = "broadcast"
    fronts = balancer_addresses(cluster)
    balancers = [
        _ClaimedAddress(front, "the load balancer", (SECTION, "subnet")) for front in fronts
    ]
    for address, owner, path in (*claims, *balancers):
        if address in ends:
            message = f"{address} ({owner}) is the {ends[address]} address of {cidr}."
            section.refuse(path, message, f"Move it, or set {SECTION}.subnet to a wider range.")


def _dns_servers(section: OpenStackSection, families: set[int]) -> list[Address]:
    servers = []
    for index, text in enumerate(section.values.get("dns_servers", ())):
        address = host_address(text)
        if address and address.version in families:
            servers.append(address)
        else:
            wanted = " or ".join(f"IPv{family}" for family in sorted(families))
            message = f"{shown('', text)} is not the {wanted} address of a name server."
            section.refuse((SECTION, "dns_servers", index), message, "Write one address.")
    return list(dict.fromkeys(servers))


def _laid_out(
    cidr: Range, taken: list[Range], wanted: int, dns: list[Address]
) -> StackSubnet | None:
    """The gateway is the lowest free address and the pool the highest: hosts grow in between."""
    base = cidr.network_address
    free = list(_free_offsets(cidr, taken))
    if sum(map(len, free)) <= wanted:
        return None
    pools: list[tuple[Address, Address]] = []
    for gap in reversed(free):
        if wanted:
            used = gap[-wanted:]
            pools.insert(0, (base + used[0], base + used[-1]))
            wanted -= len(used)
    own_dns = tuple(server for server in dns if server.version == cidr.version)
    return StackSubnet(cidr, base + free[0][0], tuple(pools), own_dns)


def _free_offsets(cidr: Range, taken: list[Range]) -> Iterator[range]:
    """Runs of free addresses, as offsets into the range."""
    base = int(cidr.network_address)
    # The top of an IPv6 range is kept for anycast, and makes long addresses.
    end = cidr.num_addresses - 1 if cidr.version == 4 else 2**16
    spans = (
        range(int(each[0]) - base, int(each[-1]) - base + 1)
        for each in taken
        if each.version == cidr.version
    )
    return gaps(range(1, end), spans)

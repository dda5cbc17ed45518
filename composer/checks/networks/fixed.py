"""Fixed addresses of nodes and virtual IPs."""

import re
from collections.abc import Iterator

from composer.base.addresses import Address, is_host_of
from composer.base.findings import Severity
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import counted
from composer.checks.blame import (
    at_key,
    at_value,
    blamed,
    gravest_for_clash,
    gravest_on_network,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.overcloud.networks import (
    Network,
    Pool,
    Subnet,
    isolated_subnet_holding,
    stated_control_plane,
)
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME, vip_port_type


class _FixedAddress(Record):
    given: Value
    # Completes "the address of ...".
    owner: str
    # None for ctlplane, which the undercloud defines, and for unknown networks.
    network: Network | None
    # The registry key of its port.
    port: str
    # False for a spare address, past the role's count.
    assigned: bool = True


def _fixed(overcloud: Overcloud) -> Iterator[_FixedAddress]:
    for vip in overcloud.vips:
        yield _FixedAddress(vip.address, f"the {vip.owner} virtual IP", vip.network, vip.port_type)
    for role in overcloud.roles:
        for lower, address, owner, assigned in _node_addresses(role):
            network = overcloud.networks_by_lower.get(lower)
            port = role.port_type(network.name if network else lower)
            yield _FixedAddress(address, owner, network, port, assigned)


def _node_addresses(role: Role) -> Iterator[tuple[str, Value, str, bool]]:
    """Those that the nodes have, then the spare ones."""
    for node in role.nodes:
        for lower, address in node.addresses.items():
            owner = (
                node.hostname
                if address.name.endswith("PortMap")
                else f"{role.name} node {node.number}"
            )
            yield lower, address, owner, True
    for lower, addresses in role.listed_addresses.items():
        for index, address in enumerate(addresses[role.next_index :], role.next_index):
            yield lower, address, f"{role.name} node {index}", False


INVALID_FIXED_ADDRESS = Rule(
    "invalid-fixed-address",
    "error",
    """An address in `<Role>IPs` or a `FixedIPs` parameter is malformed, or lies in no subnet of its
    network. For a spare address, past the role's count, it is a warning, and so is a ctlplane
    address that other settings put on another network. Words such as `DELETED` may hold the place
    of a removed node.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   InternalApiVirtualFixedIPs: [{ip_address: 172.16.9.251}]
    +   InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.251}]
    """,
)


@checks(INVALID_FIXED_ADDRESS)
def misplaced(overcloud: Overcloud) -> Iterator[Problem]:
    for fixed in _fixed(overcloud):
        given, network = fixed.given, fixed.network
        address = given.address
        most: Severity = "error" if fixed.assigned else "warning"
        # Words such as DELETED hold the place of a node that was removed.
        if address is None and isinstance(given.value, str) and re.search(r"\d[.:]", given.value):
            message = f"{given.shown} is not an IP address."
            fix = "Write it like 172.16.2.4, with no prefix length."
            yield at_value(given, message, fix, most)
        if address and _is_on_control_plane(fixed):
            yield from _off_the_control_plane(overcloud, fixed, address)
        if address is None or network is None or not network.ranges_are_known:
            continue
        holder = network.subnet_holding(address)
        if (
            holder
            and holder.range
            and not given.generated
            and not is_host_of(address, holder.range)
        ):
            message = f"No port can have {address}, which is an end of {holder.range}."
            severity = mildest(most, gravest_on_network(overcloud, network, given, holder.cidr))
            yield at_value(given, message, "Take an address between the ends.", severity)
        elif holder is None:
            first = network.subnets[0]
            others = " and its other subnets" if len(network.subnets) > 1 else ""
            message = (
                f"{address}, the address of {fixed.owner}, "
                f"lies outside {network.name}'s {first.range}{others}."
            )
            severity = mildest(most, gravest_on_network(overcloud, network, given, first.cidr))
            yield at_value(blamed(given, first.cidr), message, "Correct one of them.", severity)


def _is_on_control_plane(fixed: _FixedAddress) -> bool:
    return fixed.port == vip_port_type(CONTROL_PLANE_NAME) or fixed.port.endswith(
        f"::{CONTROL_PLANE}Port"
    )


def _off_the_control_plane(
    overcloud: Overcloud, fixed: _FixedAddress, address: Address
) -> Iterator[Problem]:
    """What can be told without undercloud.conf."""
    deployment = overcloud.deployment
    if deployment.control_plane or deployment.is_standalone or not fixed.assigned:
        return
    subject = f"{address}, the {CONTROL_PLANE} address of {fixed.owner},"
    if subnet := isolated_subnet_holding(overcloud, address):
        message = f"{subject} lies in {subnet}'s {subnet.range}."
    elif (within := stated_control_plane(overcloud)) and address not in within:
        message = f"{subject} lies outside {within}, where ControlPlaneDefaultRoute is."
    else:
        return
    yield at_value(fixed.given, message, "Correct one of them.", "warning")


FIXED_ADDRESS_IN_POOL = Rule(
    "fixed-address-in-pool",
    "warning",
    """A fixed address lies in an allocation pool. Neutron may hand it to another port first, so the
    deploy fails on some runs and not on others.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.50}]
    +   InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.251}]
    """,
)


@checks(FIXED_ADDRESS_IN_POOL)
def in_pool(overcloud: Overcloud) -> Iterator[Problem]:
    inside: dict[Subnet, list[tuple[_FixedAddress, Address, Pool]]] = {}
    for fixed in _fixed(overcloud):
        # An earlier provisioning wrote these, for ports that exist and mostly came from the pool.
        if fixed.given.name.endswith("PortMap") and not fixed.given.generated:
            continue
        address = fixed.given.address
        subnet = fixed.network.subnet_holding(address) if address and fixed.network else None
        if address and subnet and (pool := subnet.pool_holding(address)):
            inside.setdefault(subnet, []).append((fixed, address, pool))
    # One pool that is too wide is one mistake, however many addresses it takes in.
    for subnet, ((fixed, address, pool), *more) in inside.items():
        others = f" The same goes for {len(more)} more." if more else ""
        yield at_value(
            blamed(fixed.given, pool.written),
            f"{address}, the address of {fixed.owner}, lies in the pool {pool} of {subnet}, "
            f"so Neutron may give it to another port first.{others}",
            "Narrow the pool, or take an address outside it.",
            mildest(
                "warning", gravest_on_network(overcloud, subnet.network, fixed.given, pool.written)
            ),
        )


REPEATED_ADDRESS = Rule(
    "repeated-address",
    "error",
    """Two nodes, virtual IPs or gateways have one address. If one is a spare address, past its
    role's count, it is a warning.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        InternalApiVirtualFixedIPs: [{ip_address: 172.16.2.251}]
    -   RedisVirtualFixedIPs: [{ip_address: 172.16.2.251}]
    +   RedisVirtualFixedIPs: [{ip_address: 172.16.2.252}]
    """,
)


@checks(REPEATED_ADDRESS)
def repeated(overcloud: Overcloud) -> Iterator[Problem]:
    # `tripleo deploy` gives its one node and all virtual IPs the same address.
    if overcloud.deployment.is_standalone:
        return
    holders: dict[Address, _FixedAddress] = {}
    for subnet in overcloud.subnets:
        if gateway := subnet.gateway.address:
            holders[gateway] = _FixedAddress(
                subnet.gateway, f"the {subnet} gateway", subnet.network, ""
            )
    for fixed in sorted(_fixed(overcloud), key=lambda fixed: not fixed.assigned):
        address = fixed.given.address
        first = holders.setdefault(address, fixed) if address else fixed
        # A network that is not isolated has the addresses of ctlplane.
        homes = {fixed.network, first.network}
        if first is fixed or (len(homes) > 1 and any(n and not n.isolated for n in homes)):
            continue
        pair = fixed.given, first.given
        limit = (
            gravest_on_network(overcloud, fixed.network, *pair)
            if fixed.network
            else gravest_for_clash(overcloud, *pair)
        )
        yield at_value(
            blamed(*pair),
            f"{address} is the address of both {first.owner} and {fixed.owner}.",
            "Give each its own.",
            mildest(limit, "error" if fixed.assigned and first.assigned else "warning"),
        )


TOO_FEW_ADDRESSES = Rule(
    "too-few-addresses",
    "error",
    """A role takes its ports from `<Role>IPs` (the `_from_pool` templates), and has more nodes than
    addresses. The other nodes get an empty address.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::Compute::Ports::TenantPort:
          /usr/share/openstack-tripleo-heat-templates/network/ports/tenant_from_pool.yaml
      parameter_defaults:
        ComputeCount: 2
    -   ComputeIPs: {tenant: [172.16.0.251]}
    +   ComputeIPs: {tenant: [172.16.0.251, 172.16.0.252]}
    """,
)


@checks(TOO_FEW_ADDRESSES, even_in_stock=True)
def too_few(overcloud: Overcloud) -> Iterator[Problem]:
    named = overcloud.networks_by_lower
    for role in (role for role in overcloud.roles if role.count_is_known):
        for name, listed in (e for m in role.address_maps[:1] for e in m.entries()):
            if name not in named or not isinstance(listed.value, list):
                continue
            port = role.port_type(named[name].name)
            template = overcloud.deployment.registry.resolve(port).location
            if len(listed.value) < role.next_index and template and "_from_pool" in template.path:
                yield at_key(
                    listed,
                    f"{role.name} has {counted(role.count, 'node')}, but {listed.name} has "
                    f"{name} addresses for only {len(listed.value)}.",
                    "List one for each node.",
                    "error",
                )


WRONG_IP_VERSION = Rule(
    "wrong-ip-version",
    "warning",
    """A fixed IPv6 address has the IPv4 port template. Before Train only the `_v6` templates put
    the brackets that URLs need around it.""",
    """
      $ compose-env check --release queens -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::Network::Ports::ExternalVipPort:
    -     /usr/share/openstack-tripleo-heat-templates/network/ports/external.yaml
    +     /usr/share/openstack-tripleo-heat-templates/network/ports/external_v6.yaml
      parameter_defaults:
        PublicVirtualFixedIPs: [{ip_address: '2001:db8:fd00:1000::5'}]
    +   ExternalNetCidr: '2001:db8:fd00:1000::/64'
    +   ExternalAllocationPools: []
    +   ExternalInterfaceDefaultRoute: '2001:db8:fd00:1000::1'
    """,
)


@checks(WRONG_IP_VERSION, even_in_stock=True)
def wrong_ip_version(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    said = set()
    for fixed in _fixed(overcloud):
        address = fixed.given.address
        resolution = deployment.registry.resolve(fixed.port)
        if not address or address.version == 4 or not resolution.location or fixed.port in said:
            continue
        said.add(fixed.port)
        sibling = Location(resolution.location.path.removesuffix(".yaml") + "_v6.yaml", True)
        if overcloud.release.networking.separate_ipv6_ports and deployment.files.exists(sibling):
            yield Problem(
                resolution.chain[-1].locate(value=True),
                fixed.port,
                f"{address}, the address of {fixed.owner}, is IPv6, but this port template "
                "writes it into URLs without brackets.",
                f"Map it to {sibling.path}.",
            )

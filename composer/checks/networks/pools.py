"""Allocation pools that Neutron refuses, or runs out of."""

from collections import Counter
from collections.abc import Iterator

from composer.base.addresses import Range
from composer.base.rule import Rule
from composer.base.wording import counted
from composer.checks.blame import (
    at_key,
    at_value,
    blamed,
    gravest_on_network,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network, Pool, Subnet, order
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.vips import vip_subnet

INVALID_POOL = Rule(
    "invalid-pool",
    "error",
    """An allocation pool runs backwards, overlaps another, or holds the gateway, network or
    broadcast address. Neutron refuses the subnet.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   StorageAllocationPools: [{start: 172.16.1.200, end: 172.16.1.10}]
    +   StorageAllocationPools: [{start: 172.16.1.10, end: 172.16.1.200}]
    """,
)


@checks(INVALID_POOL)
def bad_pools(overcloud: Overcloud) -> Iterator[Problem]:
    for subnet in overcloud.subnets:
        network, within = subnet.network, subnet.range
        furthest: Pool | None = None
        for pool in subnet.pools:
            if fault := _pool_fault(pool, furthest, within):
                message = f"The pool {pool} of {subnet} {fault[0]}."
                yield at_value(
                    pool.written,
                    message,
                    fault[1],
                    gravest_on_network(overcloud, network, pool.written),
                )
            if furthest is None or order(pool.end) > order(furthest.end):
                furthest = pool
        gateway = subnet.gateway.address
        if gateway and (holder := subnet.pool_holding(gateway)):
            yield at_value(
                blamed(subnet.gateway, holder.written),
                f"The pool {holder} of {subnet} holds its gateway, {gateway}.",
                "Leave the gateway out of the pool.",
                gravest_on_network(overcloud, network, subnet.gateway, holder.written),
            )


def _pool_fault(pool: Pool, before: Pool | None, within: Range | None) -> tuple[str, str] | None:
    if order(pool.start) > order(pool.end):
        return "ends before it starts", "Swap start and end."
    if before and order(pool.start) <= order(before.end):
        return f"overlaps the pool {before}", "Move or join them."
    if within and within.version == 4 and within.prefixlen < 31:
        for kind, edge in (("network", within[0]), ("broadcast", within[-1])):
            if edge in (pool.start, pool.end):
                return f"holds the {kind} address", f"Leave {edge} out."
    return None


POOL_TOO_SMALL = Rule(
    "pool-too-small",
    "error",
    """The nodes and the virtual IP take more addresses from a network's pools than these hold, so
    Neutron runs out part of the way through the deploy.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeCount: 20
    -   StorageAllocationPools: [{start: 172.16.1.10, end: 172.16.1.19}]
    +   StorageAllocationPools: [{start: 172.16.1.10, end: 172.16.1.99}]
    """,
)


@checks(POOL_TOO_SMALL, even_in_stock=True)
def small_pools(overcloud: Overcloud) -> Iterator[Problem]:
    drawn: Counter[Subnet] = Counter()
    for role in (role for role in overcloud.roles if role.count_is_known):
        for network, subnet in role.subnets.items():
            if subnet and _draws_on(overcloud, role, network):
                drawn[subnet] += sum(network.lower not in node.addresses for node in role.nodes)
    for subnet, nodes in drawn.items():
        sizes = [int(pool.end) - int(pool.start) + 1 for pool in subnet.pools]
        if not sizes or min(sizes) <= 0 or nodes < sum(sizes):
            continue
        if nodes > sum(sizes):
            users = f"{nodes} nodes"
        elif vip_subnet(overcloud, subnet.network) is subnet and overcloud.deployment.complete:
            users = f"{counted(nodes, 'node')} and a virtual IP"
        else:
            continue
        message = f"{users} are on {subnet}, but its pools hold only {sum(sizes)}."
        yield at_key(subnet.written_pools, message, "Widen the allocation pools.")


def _draws_on(overcloud: Overcloud, role: Role, network: Network) -> bool:
    if network.version_2:
        return overcloud.deployment.provisioning.runs and role.maps_port(network)
    port = overcloud.deployment.registry.resolve(role.port_type(network.name)).location
    is_usual = port and port.path.startswith(f"network/ports/{network.lower}")
    return network.created and bool(port and is_usual and "_from_pool" not in port.path)

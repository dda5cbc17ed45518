"""Allocation pools that Neutron refuses, or runs out of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from composer.base.addresses import Range
from composer.checks.given import blamed, counts_are_known
from composer.checks.networks.fixed import address_maps
from composer.checks.networks.plan import (
    Network,
    Pool,
    address_of,
    networks_of,
    order,
    subnets_of,
)
from composer.checks.rule import Problem

if TYPE_CHECKING:
    from composer.deployment.deployment import DeployedRole, Deployment


def bad_pools(deployment: Deployment) -> Iterator[Problem]:
    for subnet in subnets_of(deployment):
        limit, within = subnet.network.limit, subnet.range
        furthest: Pool | None = None
        for pool in subnet.pools:
            if fault := _pool_fault(pool, furthest, within):
                message = f"The pool {pool} of {subnet} {fault[0]}."
                yield pool.given.problem(message, fault[1], limit(pool.given))
            if furthest is None or order(pool.end) > order(furthest.end):
                furthest = pool
        gateway = address_of(subnet.gateway)
        if gateway and (holder := subnet.pool_holding(gateway)):
            yield blamed(subnet.gateway, holder.given).problem(
                f"The pool {holder} of {subnet} holds its gateway, {gateway}.",
                "Leave the gateway out of the pool.",
                limit(subnet.gateway, holder.given),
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


def small_pools(deployment: Deployment) -> Iterator[Problem]:
    if not counts_are_known(deployment):
        return
    for network in networks_of(deployment):
        if not network.created or len(network.subnets) != 1 or not network.subnets[0].pools:
            continue
        subnet = network.subnets[0]
        sizes = [int(pool.end) - int(pool.start) + 1 for pool in subnet.pools]
        nodes = sum(role.nodes for role in deployment.roles if _draws_on(deployment, role, network))
        if min(sizes) > 0 and nodes > sum(sizes):
            yield subnet.written_pools.problem(
                f"{nodes} nodes are on {network.name}, but its pools hold only {sum(sizes)}.",
                "Widen the pools.",
                "warning" if subnet.written_pools.stock else "error",
                key=True,
            )


def _draws_on(deployment: Deployment, role: DeployedRole, network: Network) -> bool:
    port = deployment.registry.resolve(f"OS::TripleO::{role.name}::Ports::{network.name}Port")
    usual = port.location and port.location.path.startswith(f"network/ports/{network.lower}")
    fixed = any(given.part(network.lower).value for given in address_maps(deployment, role))
    return bool(usual) and not fixed

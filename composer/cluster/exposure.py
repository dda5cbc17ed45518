"""Whether a platform's flows leave the right ports open and the right ones shut."""

from __future__ import annotations

from collections.abc import Iterable

from composer.base.wording import listed
from composer.cluster.faults import Faults
from composer.cluster.model import Cluster, Flow
from composer.cluster.site_flows import FIREWALL_SERVICE


def check_firewall_service(cluster: Cluster, faults: Faults) -> None:
    needing = {role for flow in cluster.platform_flows for role in flow.target.roles}
    for role in cluster.spec.roles:
        if role.nodes and role.name in needing and FIREWALL_SERVICE not in role.enabled:
            message = (
                f"{role.name} does not run {FIREWALL_SERVICE}, so nothing opens the cluster's "
                "ports on it or shields them."
            )
            fix = f"Add {FIREWALL_SERVICE} to the role."
            faults.warn("no-firewall", ("roles", role.name), message, fix, at_key=True)


def check_private(cluster: Cluster, private: Iterable[Flow], faults: Faults) -> None:
    """Refuses any flow that opens a port of the `private` ones to the world."""
    guarded = [(flow, ports.first) for flow in private for ports in flow.ports]
    for flow in (flow for flow in cluster.flows if flow.public):
        exposed = [
            f"{port} ({own.name})"
            for own, port in guarded
            if flow.opens(own.protocol, port) and set(own.target.roles) & set(flow.target.roles)
        ]
        if exposed:
            message = f"This opens {flow.protocol} {listed(exposed)} to the world."
            narrowable = flow in cluster.site_flows
            fix = "Give the rule sources, or other ports." if narrowable else "Use other ports."
            faults.error("exposed-port", flow.path, message, fix)


def check_balancer_hosts(cluster: Cluster, faults: Faults) -> None:
    """A balancer on one of the spec's own hosts stands behind that host's firewall."""
    guarded = {role.name for role in cluster.spec.roles if FIREWALL_SERVICE in role.enabled}
    for balancer in cluster.balancers:
        open_on = {
            role
            for flow in cluster.flows
            if flow.opens("tcp", balancer.port)
            for role in flow.target.roles
        }
        shut_on = guarded - open_on
        for node in cluster.all_nodes:
            if node.address and node.address == balancer.address and node.role in shut_on:
                message = f"{node.name} is the load balancer, but keeps port {balancer.port} shut."
                fix = f"Add a firewall rule that opens the port on {node.role}."
                faults.error("dead-endpoint", (*node.path, "address"), message, fix)

"""Flows as TripleO firewall rules, in the form that the release acts on."""

from collections.abc import Iterable, Iterator
from typing import Any

from composer.base.yaml_writer import Inline
from composer.cluster.model import Cidr, Cluster, DeployNetwork, Flow, HostGroup, PortRange
from composer.cluster.protocols import MULTIPORT_LIMIT
from composer.cluster.site_flows import split_number
lazy from composer.cluster.protocols import PUPPET_NAMES

_PLATFORM_NUMBER = "200"
_SITE_NUMBER = "300"


def platform_rules(cluster: Cluster, flows: Iterable[Flow], prefix: str) -> dict[str, Inline]:
    """The rules that one service carries."""
    return {
        name: rule
        for flow in flows
        for name, rule in _rules(cluster, flow, f"{_PLATFORM_NUMBER} {prefix} {flow.name}")
    }


def role_rules(cluster: Cluster) -> dict[str, dict[str, Inline]]:
    """The rules that no service of a platform carries, for each role that has any."""
    by_role: dict[str, dict[str, Inline]] = {role: {} for role in cluster.nodes}
    # TripleO's own OpenShift services take no rules.
    flows = cluster.platform_flows if cluster.openshift else ()
    named = [(flow, f"{_PLATFORM_NUMBER} {flow.name} (openshift)") for flow in flows]
    for flow in cluster.site_flows:
        number, words = split_number(flow.name)
        named.append((flow, f"{number or _SITE_NUMBER} {words}"))
    for flow, name in named:
        rules = dict(_rules(cluster, flow, name))
        for role in flow.target.roles:
            by_role[role].update(rules)
    return {role: rules for role, rules in by_role.items() if rules}


def _rules(cluster: Cluster, flow: Flow, name: str) -> Iterator[tuple[str, Inline]]:
    # A deploy knows no addresses by group, so a group stands for the network that it is on.
    networks = [DeployNetwork(each) for each in (cluster.network, *flow.also_on)]
    sources = dict.fromkeys(
        each
        for source in flow.sources
        for each in (networks if isinstance(source, HostGroup) else [source])
    )
    batches = _batches(flow.ports, cluster)
    for source in sources or [None]:
        for index, ports in enumerate(batches, 1):
            rule: dict[str, Any] = {"proto": _protocol(flow.protocol, source, cluster)}
            if ports:
                # Always a list: the nftables templates split a lone string into its characters.
                rule["dport"] = [p.first if p.first == p.last else str(p) for p in ports]
            if isinstance(source, Cidr):
                rule["source"] = source.cidr
            elif source:
                rule["network"] = source.name_lower
            if flow.destination:
                rule["destination"] = flow.destination.cidr
            if flow.untracked:
                # Every release's firewall would otherwise match new connections only.
                rule["state"] = []
            # A spec's rule names cannot hold brackets, so no two names come out the same.
            part = f" (part {index})" if len(batches) > 1 else ""
            origin = f" ({_source_name(source)})" if source and len(sources) > 1 else ""
            yield name + part + origin, Inline(rule)


def _source_name(source: Cidr | DeployNetwork) -> str:
    if isinstance(source, DeployNetwork):
        return source.name_lower
    if source.label:
        return f"ipv6 {source.label}" if ":" in source.cidr else source.label
    return source.cidr


def _protocol(protocol: str, source: Cidr | DeployNetwork | None, cluster: Cluster) -> str:
    if cluster.spec.release.nodes.firewall == "puppet":
        return PUPPET_NAMES.get(protocol, protocol)
    if protocol == "icmp" and isinstance(source, Cidr) and ":" in source.cidr:
        return "ipv6-icmp"
    return protocol


def _batches(ports: tuple[PortRange, ...], cluster: Cluster) -> list[list[PortRange]]:
    batches: list[list[PortRange]] = [[]]
    used = 0
    for entry in ports:
        weight = 1 if entry.first == entry.last else 2
        if used + weight > MULTIPORT_LIMIT and cluster.spec.release.nodes.firewall == "puppet":
            batches.append([])
            used = 0
        batches[-1].append(entry)
        used += weight
    return batches

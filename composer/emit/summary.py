"""A cluster on one screen: roles, hosts, services, networks, wiring, API access and ports."""

from collections.abc import Sequence
lazy import textwrap

from composer.base.wording import counted, listed, printable, table
from composer.cluster.model import Cidr, Cluster, ClusterNode, DeployNetwork, Flow, HostGroup
from composer.cluster.protocols import ESP, IPIP
from composer.site.records import Site, SiteNic, SiteRole
from composer.spec.model import SpecRole

_WIDTH = 100
_MOST_ROLES = 8
_MOST_HOSTS = 3
_MOST_SUBNETS = 5
_MOST_SERVICES = 14
_PROTOCOL_TITLES = {IPIP: "ipip", ESP: "esp"}


def applies(cluster: Cluster) -> bool:
    return True


def render(cluster: Cluster) -> str:
    spec = cluster.spec
    size = f"{counted(len(cluster.all_nodes), 'node')} in {counted(len(spec.roles), 'role')}"
    release = spec.release.label if spec.release.red_hat else f"TripleO {spec.release.title}"
    running = ", which already run" if spec.preprovisioned else ""
    title = [f"{spec.name}: {release}, {size}{running}", cluster.platform]
    head = [*filter(None, title), *cluster.remarks]
    sections = (
        head,
        _roles(cluster),
        _networks(spec.site),
        _wiring(spec.site),
        _access(cluster),
        _ports(cluster),
    )
    return "\n".join("".join(f"{printable(line)}\n" for line in part) for part in sections if part)


def _roles(cluster: Cluster) -> list[str]:
    lines = []
    for role in cluster.spec.roles[:_MOST_ROLES]:
        nodes = cluster.nodes[role.name]
        jobs = [
            g.name for g in cluster.groups.values() if role.name in g.roles and g.name != "nodes"
        ]
        duties = f" ({', '.join(jobs)})" if jobs else ""
        lines.append(f"{role.name}: {counted(len(nodes), 'node')}{duties}")
        lines += _wrapped("hosts", listed(map(_host, nodes), most=_MOST_HOSTS))
        lines += _wrapped("services", listed(_services(role), most=_MOST_SERVICES))
    others = cluster.spec.roles[_MOST_ROLES:]
    return lines + _wrapped("also", listed(f"{role.name} ({role.nodes})" for role in others))


def _host(node: ClusterNode) -> str:
    return f"{node.name} ({node.address})" if node.address else node.name


def _services(role: SpecRole) -> list[str]:
    return [service for service in role.services if service in role.enabled]


def _wrapped(label: str, text: str) -> list[str]:
    first = f"  {label:<10}"
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_on_hyphens=False,
        break_long_words=False,
    )


def _networks(site: Site) -> list[str]:
    rows: list[Sequence[str]] = [("Networks", "range", "VLAN", "gateway", "MTU", "VIP")]
    for network in site.networks.values():
        for subnet in (subnet for subnet in network.subnets[:_MOST_SUBNETS] if subnet.cidr):
            vip = network.vip if network.vip and network.vip.subnet == subnet.name else None
            name = (
                f"    {subnet.leaf or subnet.name}"
                if subnet != network.subnets[0]
                else f"  {network.name}"
            )
            facts = (subnet.cidr, subnet.vlan, subnet.gateway, network.mtu)
            shown = (str(fact or "-") for fact in facts)
            rows.append((name, *shown, (vip.address or "from the pool") if vip else "-"))
        if more := len(network.subnets[_MOST_SUBNETS:]):
            rows.append((f"    {more} more", *[""] * 5))
    return table(rows) if len(rows) > 1 else []


def _wiring(site: Site) -> list[str]:
    """Roles that are cabled alike, down to their VLANs, are shown once."""
    roles: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for role in (role for role in site.roles if role.nics):
        links = tuple((_link(nic), _carried(site, role, nic)) for nic in role.nics)
        roles.setdefault(links, []).append(role.name)
    rows = []
    for links, names in list(roles.items())[:_MOST_ROLES]:
        labels = (f"  {listed(names, most=2)}", *[""] * len(links))
        rows += [(label, *link) for label, link in zip(labels, links)]
    others = [name for names in list(roles.values())[_MOST_ROLES:] for name in names]
    return ["Wiring", *table(rows), *_wrapped("also", listed(others))] if rows else []


def _link(nic: SiteNic) -> str:
    devices = "+".join(nic.devices)
    words = [f"{nic.name} ({devices})" if nic.name else devices]
    words += ["DPDK"] * (nic.kind == "dpdk")
    words += [f"{nic.virtual_functions} VFs"] * (nic.kind == "sriov")
    return ", ".join(words) + (f" in {nic.bridge}" if nic.bridge else "")


def _carried(site: Site, role: SiteRole, nic: SiteNic) -> str:
    def told(name: str) -> str:
        vlan = [] if name == nic.untagged else [str(site.subnet_of(role, name).vlan)]
        notes = vlan + ["default route"] * (name in role.default_route)
        return f"{name} ({', '.join(notes)})" if notes else name

    return ", ".join([*map(told, nic.networks), *[f"physnet {nic.physnet}"] * bool(nic.physnet)])


def _access(cluster: Cluster) -> list[str]:
    rows = [(f"  {access.who}", access.url, access.how) for access in cluster.access]
    for balancer in cluster.balancers:
        servers = listed((node.name for node in balancer.servers), most=_MOST_HOSTS)
        front = f"{balancer.address or 'any address'} port {balancer.port}"
        rows.append(("  balancer", front, f"to {servers}, port {balancer.server_port}"))
    return ["API access", *table(rows)] if rows else []


def _ports(cluster: Cluster) -> list[str]:
    if not cluster.flows:
        return []
    rows = [("Open ports", "", "on", "from")]
    for flow in cluster.flows:
        ports = ",".join(map(str, flow.ports))
        protocol = _PROTOCOL_TITLES.get(flow.protocol, flow.protocol)
        sources = ", ".join(map(_source, flow.sources)) or "anywhere"
        if flow.destination:
            sources += f", for {flow.destination.label}"
        rows.append((f"  {flow.name}", f"{protocol} {ports}", _target(cluster, flow), sources))
    note = f"In a deploy, a group as a source means the {cluster.network} network."
    grouped = any(
        isinstance(source, HostGroup) for flow in cluster.flows for source in flow.sources
    )
    return table(rows) + ([note] if grouped else [])


def _target(cluster: Cluster, flow: Flow) -> str:
    roles = flow.target.roles
    if len(roles) == len(cluster.nodes):
        return "all roles"
    return flow.target.name if flow.target.name and len(roles) > 2 else listed(roles, most=2)


def _source(source: HostGroup | Cidr | DeployNetwork) -> str:
    if isinstance(source, Cidr):
        return f"{source.label} ({source.cidr})" if source.label else source.cidr
    return source.name if isinstance(source, HostGroup) else source.name_lower

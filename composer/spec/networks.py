"""A spec's `networks`, with the pools, routes and VIPs that follow from them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.addresses import Address, Range, host_address, is_host_of, parse_range, range_fix
from composer.base.document import leaves
from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.scalars import as_integer
from composer.base.secrets import shown
from composer.site.pools import default_pool, pools_without, routes_to
from composer.site.records import SiteNetwork, SiteRoute, SiteSubnet, SiteVip
from composer.spec.rules import SPEC_UNUSED
from composer.spec.source import Spec, SpecPath
from composer.templates.names import (
    CONTROL_PLANE,
    CONTROL_SUBNET,
    SERVICES_WITH_VIPS,
    vip_parameter,
)
from composer.templates.releases import Release

SPEC_NETWORK = Rule(
    "spec-network",
    "error",
    """A network of the spec has a malformed range or address, an address outside its range, or a
    leaf that could not reach the others. Or a role names a network or a leaf that there is not.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      networks:
    -   InternalApi: {vlan: 20, cidr: 172.16.2.0/24, gateway: 172.16.3.1}
    +   InternalApi: {vlan: 20, cidr: 172.16.2.0/24, gateway: 172.16.2.1}
    """,
)

SECTION = "networks"
# The stock networks, and whether each has a VIP.
_STOCK = {
    **dict.fromkeys(("External", "InternalApi", "Storage", "StorageMgmt", "StorageNFS"), True),
    **dict.fromkeys(("Tenant", "Management"), False),
}
# Addresses that something outside the deploy takes.
_RESERVED = (
    ("kubernetes", "loadbalancer_apiserver", "address"),
    ("kubernetes", "vars", "loadbalancer_apiserver", "address"),
    ("openshift", "pacemaker", "vip"),
    ("openshift", "pacemaker", "public_vip"),
)


def read_networks(
    spec: Spec, release: Release, controller_leaf: str | None, findings: list[Finding]
) -> dict[str, SiteNetwork]:
    """By name, the control plane first. A VIP with no address lies in `controller_leaf`."""
    networks = {
        CONTROL_PLANE: SiteNetwork(CONTROL_PLANE, CONTROL_PLANE, (SiteSubnet(CONTROL_SUBNET),))
    }
    if SECTION in spec.data:
        reader = _NetworkReader(spec, release, findings)
        for name in spec.data[SECTION]:
            if network := reader.network(name, controller_leaf):
                networks[name] = network
        findings += _repeated_names(spec, networks)
        findings += _on_the_control_plane(spec, networks)
    return networks


def _on_the_control_plane(spec: Spec, networks: Mapping[str, SiteNetwork]) -> Iterator[Finding]:
    """The control plane is in no composed file, so no rule on those sees it."""
    control: list[Range] = []
    for network in networks.values():
        for subnet in network.subnets:
            cidr = parse_range(subnet.cidr or "")
            for other in (x for x in control if cidr and x.overlaps(cidr)):
                message = f"{cidr} overlaps {other} of the control plane."
                path = (*subnet_path(network, subnet), "cidr")
                yield spec.fault(SPEC_NETWORK, path, message, "Give each a range of its own.")
            control += [cidr] if cidr and network.name == CONTROL_PLANE else []


def _repeated_names(spec: Spec, networks: Mapping[str, SiteNetwork]) -> Iterator[Finding]:
    by_lower: dict[str, str] = {}
    for name, network in networks.items():
        if (first := by_lower.setdefault(network.name_lower, name)) != name:
            message = f"{first} and {name} would both be called {network.name_lower}."
            path: SpecPath = (SECTION, name, "name_lower")
            yield spec.fault(SPEC_NETWORK, path, message, "Give one another name_lower.")
        by_name: dict[str, SiteSubnet] = {}
        for subnet in (x for x in network.subnets if by_name.setdefault(x.name, x) is not x):
            message = f"Two subnets of {name} would be called {subnet.name}."
            path = (*subnet_path(network, subnet), "subnet")
            yield spec.fault(SPEC_NETWORK, path, message, "Give this one another name, as subnet.")


def subnet_path(network: SiteNetwork, subnet: SiteSubnet) -> SpecPath:
    return (SECTION, network.name, *(("leaves", subnet.leaf) if subnet.leaf else ()))


def network_named(networks: Mapping[str, SiteNetwork], written: str) -> str | None:
    """A spec may write InternalApi as internal_api, as the rest of TripleO does."""
    by_lower = (name for name, network in networks.items() if network.name_lower == written)
    return written if written in networks else next(by_lower, None)


def reserved_addresses(spec: Spec) -> Iterator[tuple[SpecPath, Address]]:
    for path in _RESERVED:
        if address := host_address(str(spec.at(path))):
            yield path, address


def fixed_addresses(spec: Spec) -> list[Address]:
    """Every address that the spec gives to something, which no pool may hand out."""
    holders: list[Any] = [role.get("hosts") for role in spec.data["roles"].values()]
    holders += (network.get("vip") for network in spec.data.get(SECTION, {}).values())
    holders += (spec.at(("parameters", vip_parameter(name))) for name in SERVICES_WITH_VIPS)
    holders += (spec.at(("parameters", f"{role}IPs")) for role in spec.data["roles"])
    texts = (text for path, text in leaves(holders) if path[-1] != "name")
    addresses = (host_address(text) for text in texts if isinstance(text, str))
    return [*filter(None, addresses), *(address for _, address in reserved_addresses(spec))]


def has_vip_by_default(name: str) -> bool:
    return _STOCK.get(name, name == CONTROL_PLANE)


def default_name_lower(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


class _NetworkReader:
    def __init__(self, spec: Spec, release: Release, findings: list[Finding]) -> None:
        self._spec = spec
        self._release = release
        self._findings = findings
        self._fixed = fixed_addresses(spec)

    def network(self, name: str, controller_leaf: str | None) -> SiteNetwork | None:
        path = (SECTION, name)
        written = self._spec.at(path)
        if "cidr" not in written:
            return self._control_plane_without_range(written)
        lower = written.get("name_lower", default_name_lower(name))
        paths = {None: path, **{x: (*path, "leaves", x) for x in written.get("leaves", ())}}
        ranges = {leaf: self._range((*at, "cidr")) for leaf, at in paths.items()}
        valid = {leaf: cidr for leaf, cidr in ranges.items() if cidr}
        if len(valid) < len(ranges) or not self._leaves_fit(name, valid):
            return None
        subnets = tuple(self._subnet(name, lower, leaf, paths[leaf], valid) for leaf in paths)
        domain = self._spec.at(("parameters", "CloudDomain"))
        return SiteNetwork(
            name,
            lower,
            subnets,
            as_integer(written.get("mtu")),
            self._vip(name, subnets, valid, controller_leaf),
            default_name_lower(name)
            if name in _STOCK and lower != default_name_lower(name)
            else None,
            f"{name.lower()}.{domain}." if domain else None,
        )

    def _control_plane_without_range(self, written: Mapping[str, Any]) -> SiteNetwork:
        path = (SECTION, CONTROL_PLANE)
        for key in sorted(written.keys() & {"gateway", "leaves"}):
            self._refuse((*path, key), f"{key} needs the range.", "Add cidr.", at_key=True)
        name = written.get("subnet", CONTROL_SUBNET)
        address = self._address((*path, "vip"), None) if "vip" in written else None
        subnet = SiteSubnet(name, name_servers=tuple(self._name_servers()))
        vip = SiteVip(name, str(address) if address else None)
        mtu = as_integer(written.get("mtu"))
        return SiteNetwork(CONTROL_PLANE, CONTROL_PLANE, (subnet,), mtu, vip)

    def _leaves_fit(self, name: str, ranges: Mapping[str | None, Range]) -> bool:
        path = (SECTION, name, "leaves")
        if len(ranges) > 1 and name != CONTROL_PLANE and not self._release.composing.leaves:
            message = f"{self._release.label} gives a network one subnet, so it has no leaves."
            fix = "Make each leaf a network of its own, or compose for Stein or later."
            self._findings.append(self._spec.fault(SPEC_UNUSED, path, message, fix, at_key=True))
            return False
        for leaf in (x for x, cidr in ranges.items() if cidr.version != ranges[None].version):
            message = f"{name} is IPv{ranges[None].version}, but its leaf {leaf} is not."
            self._refuse((*path, leaf, "cidr"), message, "Use one IP version on a network.")
            return False
        return True

    def _subnet(
        self,
        network: str,
        lower: str,
        leaf: str | None,
        path: SpecPath,
        ranges: Mapping[str | None, Range],
    ) -> SiteSubnet:
        written, cidr = self._spec.at(path), ranges[leaf]
        gateway = self._address((*path, "gateway"), cidr) if "gateway" in written else None
        next_hop = str(gateway) if gateway else None
        routes = self._stated_routes(path, cidr, next_hop)
        others = [each for key, each in ranges.items() if key != leaf]
        if others and "gateway" not in written:
            message = f"{cidr} has no gateway, so it cannot reach the other leaves of {network}."
            self._refuse(path, message, "Add gateway.", at_key=True)
        elif next_hop and "routes" not in written:
            routes = routes_to(others, next_hop)
        if network == CONTROL_PLANE:
            name = written.get("subnet", leaf or CONTROL_SUBNET)
            servers = tuple(self._name_servers())
            return SiteSubnet(name, str(cidr), next_hop, None, (), routes, leaf, servers)
        hops = filter(None, (host_address(route.nexthop) for route in routes))
        taken = [x for x in (*self._fixed, *{gateway, *hops}) if x and x in cidr]
        pools = pools_without(self._pools(path, cidr), taken)
        name = written.get("subnet", f"{lower}_{leaf or 'subnet'}")
        vlan = as_integer(written.get("vlan"))
        return SiteSubnet(name, str(cidr), next_hop, vlan, pools, routes, leaf)

    def _name_servers(self) -> Iterator[str]:
        path = (SECTION, CONTROL_PLANE, "name_servers")
        for index in range(len(self._spec.at(path) or ())):
            if address := self._address((*path, index), None):
                yield str(address)

    def _pools(self, path: SpecPath, cidr: Range) -> Iterator[tuple[Address, Address]]:
        written = self._spec.at((*path, "pools"))
        if written is None:
            yield default_pool(cidr)
        for index in range(len(written or ())):
            first, last = (
                self._address((*path, "pools", index, x), cidr) for x in ("start", "end")
            )
            if first and last and int(first) > int(last):
                message = f"This pool ends at {last}, before its start at {first}."
                self._refuse((*path, "pools", index), message, "Swap them.")
            elif first and last:
                yield first, last

    def _stated_routes(
        self, path: SpecPath, cidr: Range, gateway: str | None
    ) -> tuple[SiteRoute, ...]:
        routes = []
        for index, route in enumerate(self._spec.at((*path, "routes")) or ()):
            at = (*path, "routes", index)
            destination = self._range((*at, "destination"), of_hosts=False)
            hop = self._address((*at, "nexthop"), cidr) if "nexthop" in route else gateway
            if "nexthop" not in route and not self._spec.at((*path, "gateway")):
                message = f"This route has no nexthop, and {cidr} has no gateway."
                self._refuse(at, message, "Add either.")
            elif destination and destination.version != cidr.version:
                message = f"{destination} cannot be reached over IPv{cidr.version}."
                self._refuse((*at, "destination"), message, "Move the route to another network.")
            elif destination and hop:
                routes.append(SiteRoute(str(destination), str(hop)))
        return tuple(routes)

    def _vip(
        self,
        name: str,
        subnets: tuple[SiteSubnet, ...],
        ranges: Mapping[str | None, Range],
        controller_leaf: str | None,
    ) -> SiteVip | None:
        path = (SECTION, name, "vip")
        wanted = self._spec.at(path)
        subnet = next((each for each in subnets if each.leaf == controller_leaf), subnets[0])
        if isinstance(wanted, str):
            address = self._address(path, ranges[subnet.leaf], ", where the controllers are")
            return SiteVip(subnet.name, str(address) if address else None)
        has_one = has_vip_by_default(name) if wanted is None else wanted
        return SiteVip(subnet.name) if has_one else None

    def _range(self, path: SpecPath, *, of_hosts: bool = True) -> Range | None:
        text = self._spec.at(path)
        cidr = parse_range(text) if "/" in text else None
        if cidr is None:
            fix = "Write it like 172.16.2.0/24."
            fix = range_fix(text, fix) if "/" in text else fix
            self._refuse(path, f"{shown('', text)} is not a range of addresses.", fix)
        elif of_hosts and cidr.num_addresses < 4:
            self._refuse(path, f"{cidr} has no room for hosts.", "Shorten the prefix.")
            return None
        return cidr

    def _address(self, path: SpecPath, cidr: Range | None, remark: str = "") -> Address | None:
        text = self._spec.at(path)
        address = host_address(text)
        if address is None:
            fix = "Write one address, with no prefix length."
            self._refuse(path, f"{shown('', text)} is not an IP address.", fix)
        elif cidr and not is_host_of(address, cidr):
            message = f"{address} is not among the hosts of {cidr}{remark}."
            self._refuse(path, message, "Correct the address or the range.")
            return None
        return address

    def _refuse(self, path: SpecPath, message: str, fix: str, *, at_key: bool = False) -> None:
        self._findings.append(self._spec.fault(SPEC_NETWORK, path, message, fix, at_key=at_key))

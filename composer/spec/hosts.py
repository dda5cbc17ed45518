"""Each role's nodes, and the addresses that the deploy must give them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.addresses import Address, host_address, is_host_of, parse_range
from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import did_you_mean
from composer.site.records import Site, SiteHost, SiteNetwork, SiteRole
from composer.spec.builtin import is_builtin
from composer.spec.networks import network_named
from composer.spec.rules import HOST_ADDRESS, REPEATED_HOST, SPEC_CONFLICT, SPEC_UNUSED
from composer.spec.source import Spec, SpecPath
from composer.templates.names import CONTROL_PLANE

FIRST_ADDRESS = "first_address"


def host_path(spec: Spec, role: str, index: int) -> SpecPath:
    """Its entry in `hosts`, else its role."""
    return ("roles", role, "hosts", index) if spec.at(("roles", role, "hosts")) else ("roles", role)


def address_path(spec: Spec, role: str, index: int, network: SiteNetwork) -> SpecPath:
    path = host_path(spec, role, index)
    ways = [*((*path, "addresses", name) for name in network[:2]), (*path, "address")]
    return next((way for way in ways if spec.at(way)), (FIRST_ADDRESS,))


def main_network(spec: Spec, networks: Mapping[str, SiteNetwork], on: Mapping[str, str]) -> str:
    """The one that a host's `address` is on. A network that is not isolated lies on ctlplane."""
    name = network_named(networks, str(spec.at(("kubernetes", "network"))))
    return name if name and name in on else CONTROL_PLANE


class HostReader:
    """`removes_by_address` says that the deploy needs even a retired node's address."""

    def __init__(
        self,
        spec: Spec,
        networks: Mapping[str, SiteNetwork],
        findings: list[Finding],
        *,
        removes_by_address: bool,
    ) -> None:
        self._removes_by_address = removes_by_address
        self._spec = spec
        self._networks = networks
        self._findings = findings
        self._ranges = {
            (name, subnet.name): subnet.cidr and parse_range(subnet.cidr)
            for name, network in networks.items()
            for subnet in network.subnets
        }
        # Whose each address is, by network.
        self._owners: dict[tuple[str, str | None], str] = {}
        for name, network in networks.items():
            self._owners.update(((name, x.gateway), "the gateway") for x in network.subnets)
            if network.vip:
                self._owners[name, network.vip.address] = "the VIP"

    def hosts(self, role: SiteRole, nodes: int, names: Sequence[tuple[str, str]]) -> SiteRole:
        """`names` gives each index its default name, and that after the spec's HostnameMap."""
        written = self._spec.at(("roles", role.name, "hosts"))
        if not written:
            return role._replace(hosts=tuple(SiteHost(b, a) for a, b in names[:nodes]))
        hosts = (
            SiteHost(
                entry["name"],
                names[index][0],
                dict(self._addresses(role, entry, ("roles", role.name, "hosts", index))),
                bool(entry.get("retired")),
                entry.get("baremetal", {}),
            )
            for index, entry in enumerate(written)
        )
        return role._replace(hosts=tuple(hosts))

    def with_control_addresses(self, site: Site, *, required: bool) -> Site:
        """Nodes that already run are counted up from `first_address` where they have none."""
        written, path = self._spec.data.get(FIRST_ADDRESS), (FIRST_ADDRESS,)
        if written and not site.preprovisioned and not is_builtin(self._spec.locate(path).file):
            message = f"{FIRST_ADDRESS} is for nodes that already run."
            self._add(SPEC_UNUSED, path, message, "Add provisioning: preprovisioned, or remove it.")
        if not site.preprovisioned:
            return site
        first = self._parsed(path) if written else None
        if written and not first:
            return site
        free = _counted_from(first, self._owners) if first else None
        return site._replace(roles=tuple(self._reached(r, free, required) for r in site.roles))

    def _reached(self, role: SiteRole, free: Iterator[Address] | None, required: bool) -> SiteRole:
        hosts = list(role.hosts)
        for index, host in enumerate(hosts):
            path = host_path(self._spec, role.name, index)
            is_needless = host.retired and free is None and not self._removes_by_address
            if CONTROL_PLANE in host.addresses or is_needless or self._is_faulty(path):
                continue
            if free is None or (address := next(free, None)) is None:
                if required:
                    message = f"{host.name} already runs, but the spec does not say where."
                    fix = f"Give each host its address on ctlplane, or set {FIRST_ADDRESS}."
                    if is_builtin(self._spec.locate(("provisioning",)).file):
                        fix += " For nodes that are yet to be installed, set provisioning: ironic."
                    self._add(HOST_ADDRESS, path, message, fix, at_key=True)
                break
            if not self._fits(role, CONTROL_PLANE, address, (FIRST_ADDRESS,)):
                break
            hosts[index] = host._replace(addresses={CONTROL_PLANE: str(address), **host.addresses})
        return role._replace(hosts=tuple(hosts))

    def _is_faulty(self, path: SpecPath) -> bool:
        line = self._spec.locate(path)[:2] if self._findings else None
        return any(finding.position[:2] == line for finding in self._findings)

    def _addresses(
        self, role: SiteRole, entry: Mapping[str, Any], path: SpecPath
    ) -> Iterator[tuple[str, str]]:
        paths: dict[str, SpecPath] = {}
        if "address" in entry:
            paths[main_network(self._spec, self._networks, role.subnets)] = (*path, "address")
        for written in entry.get("addresses", ()):
            name, at = network_named(self._networks, written), (*path, "addresses", written)
            if name is None or name not in role.subnets:
                fix = did_you_mean(written, role.subnets, "Put the role on it, or remove this.")
                message = f"{role.name} has no port on a network {written}."
                self._add(HOST_ADDRESS, at, message, fix, at_key=True)
            elif self._spec.at(paths.setdefault(name, at)) != self._spec.at(at):
                message = f"{entry['name']} already has another address on {name}."
                self._add(SPEC_CONFLICT, at, message, "Keep one.")
        for name, at in paths.items():
            address = self._parsed(at)
            if address and self._fits(role, name, address, at):
                if not entry.get("retired"):
                    self._claim(name, str(address), f"a {role.name} host", path, at)
                yield name, str(address)

    def _parsed(self, path: SpecPath) -> Address | None:
        text = self._spec.at(path)
        if (address := host_address(text)) is None:
            message = f"{shown('', text)} is not the IP address of a host."
            fix = "Write one IPv4 or IPv6 address, with no prefix length or port."
            self._add(HOST_ADDRESS, path, message, fix)
        return address

    def _fits(self, role: SiteRole, network: str, address: Address, path: SpecPath) -> bool:
        cidr = self._ranges[network, role.subnets[network]]
        if cidr and not is_host_of(address, cidr):
            message = (
                f"{address} is not among the hosts of {cidr}, where {role.name} is on {network}."
            )
            self._add(HOST_ADDRESS, path, message, "Correct the address, or the network's range.")
            return False
        return True

    def _claim(self, network: str, address: str, whose: str, host: SpecPath, at: SpecPath) -> None:
        owner = self._owners.get((network, address))
        if owner is None:
            self._owners[network, address] = f"{whose} ({self._spec.locate(host)})"
        else:
            message = f"The address {address} is already that of {owner}."
            self._add(REPEATED_HOST, at, message, "Give each host its own address.")

    def _add(
        self, rule: Rule, path: SpecPath, message: str, fix: str, at_key: bool = False
    ) -> None:
        self._findings.append(self._spec.fault(rule, path, message, fix, at_key=at_key))


def _counted_from(first: Address, taken: Mapping[tuple[str, str | None], str]) -> Iterator[Address]:
    addresses = (first + offset for offset in range(2**first.max_prefixlen - int(first)))
    return (address for address in addresses if (CONTROL_PLANE, str(address)) not in taken)

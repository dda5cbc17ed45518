"""The entries by which the environment gives nodes their names, places and addresses."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.addresses import Address
from composer.base.findings import Finding
from composer.base.nested import as_map
from composer.base.yaml_writer import Inline
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.deployment.provisioning.records import NODE_PORT
from composer.site import parameters
from composer.site.pools import pools_without
from composer.site.records import Site, SiteNetwork, SiteRole
from composer.spec.entries import ComposedEntry
from composer.spec.hosts import address_path, host_path
from composer.spec.networks import SECTION, fixed_addresses, reserved_addresses
from composer.spec.rules import HOST_ADDRESS, SPEC_CONFLICT
from composer.spec.source import Spec, SpecPath
from composer.spec.stated import has_own_ports, stated_value
from composer.templates.names import (
    CONTROL_PLANE,
    NETWORK_OVERRIDES,
    heat_layout_type,
    node_port_type,
    vip_parameter,
    vip_port_type,
)
from composer.templates.releases.networking import IPV6_SWITCHES
lazy from composer.overcloud.networks import Network

_FIXED = "Fixed addresses. Each list goes by the node's index."
_RUNNING = "Nodes that already run"
_VIPS = "Virtual IPs"
_PORTS = "Ports that the stock environments do not give"


class Addressing:
    def __init__(
        self, spec: Spec, enabled: Deployment, site: Site, findings: list[Finding]
    ) -> None:
        self._spec = spec
        self._enabled = enabled
        self._site = site
        self._findings = findings
        self._facts = enabled.release.composing
        self._stated = [x for x in site.isolated if x.name in spec.data.get(SECTION, ())]

    def entries(self, from_files: Sequence[Network], running: set[str]) -> Iterator[ComposedEntry]:
        """`running` are the services of all roles."""
        self._refuse_restated()
        yield from self._host_names()
        for role in self._site.roles:
            for key, value in parameters.placement_parameters(role).items():
                heading = "Each role's subnet of the control plane, and its retired nodes"
                yield self._entry(DEFAULTS, key, value, heading, ("roles", role.name))
        yield from self._narrowed_pools(from_files)
        yield from self._ipv6_switches(running)
        if not self._facts.provisions_by_file:
            yield from self._ipv6_ports()
            for role in self._site.roles:
                yield from self._fixed_addresses(role)
            yield from self._vips()
            yield from self._running_nodes()

    def _host_names(self) -> Iterator[ComposedEntry]:
        renamed = as_map(stated_value(self._spec, self._enabled, "HostnameMap"))
        names, parts = {}, {}
        for role in self._site.roles:
            for index, (name, default, *_) in enumerate(role.hosts):
                if name != str(renamed.get(default, default)):
                    names[default] = name
                    parts[default] = (*host_path(self._spec, role.name, index), "name")
        if names:
            heading = f"Host names, in the stack {self._enabled.command.stack}"
            entry = self._entry(DEFAULTS, "HostnameMap", names, heading, ("roles",))
            yield entry._replace(parts=parts)

    def _fixed_addresses(self, role: SiteRole) -> Iterator[ComposedEntry]:
        lists = parameters.fixed_address_lists(self._site, role)
        parts: dict[Any, SpecPath] = {}
        for network in (x for x in self._site.networks.values() if x.name_lower in lists):
            parts[network.name_lower] = ("roles", role.name, "hosts")
            for index in range(len(role.hosts)):
                at = address_path(self._spec, role.name, index, network)
                parts[network.name_lower, index] = at
            if self._facts.ports_from_pool and network.name != CONTROL_PLANE:
                yield self._port_from_pool(role, network)
        if lists:
            entry = self._entry(DEFAULTS, f"{role.name}IPs", lists, _FIXED, ("roles", role.name))
            yield entry._replace(parts=parts)

    def _port_from_pool(self, role: SiteRole, network: SiteNetwork) -> ComposedEntry:
        for index, host in enumerate(role.hosts):
            if not host.retired and network.name not in host.addresses:
                message = (
                    f"{self._enabled.release.label} fixes all of a role's addresses on a network, "
                    f"or none, and {host.name} has none on {network.name}."
                )
                path = host_path(self._spec, role.name, index)
                self._findings.append(self._spec.fault(HOST_ADDRESS, path, message, "Add it."))
        suffix = "_from_pool_v6" if network.subnets[0].is_ipv6 else "_from_pool"
        key = node_port_type(role.name, network.name)
        return self._port(key, network.name_lower + suffix, ("roles", role.name, "hosts"))

    def _ipv6_ports(self) -> Iterator[ComposedEntry]:
        """Only these put brackets around an address in a URL."""
        for network in self._stated if self._enabled.release.networking.separate_ipv6_ports else ():
            if network.subnets[0].is_ipv6:
                template, at = f"{network.name_lower}_v6", (SECTION, network.name)
                roles = (role.name for role in self._site.roles if network.name in role.subnets)
                keys = [node_port_type(role, network.name) for role in roles]
                keys += [vip_port_type(network.name)] * bool(network.vip)
                yield from (self._port(key, template, at) for key in keys)
                if _carries(network, "internal_api"):
                    yield self._port(vip_port_type("Redis"), "vip_v6", at)

    def _ipv6_switches(self, running: set[str]) -> Iterator[ComposedEntry]:
        on_ipv6 = [network for network in self._stated if network.subnets[0].is_ipv6]
        for key, (lower, services, _) in IPV6_SWITCHES.items() if on_ipv6 else ():
            network = next((each for each in on_ipv6 if _carries(each, lower)), None)
            is_free = stated_value(self._spec, self._enabled, key) is None
            if network and is_free and running & set(services):
                declared = [each for _, each in self._enabled.catalog.declarations(key)]
                if declared and not any(each.deprecated for each in declared):
                    at = (SECTION, network.name)
                    yield self._entry(DEFAULTS, key, True, "Services on IPv6 networks", at)

    def _vips(self) -> Iterator[ComposedEntry]:
        for network in self._site.networks.values():
            if network.vip and network.vip.address:
                key, at = vip_parameter(network.name), (SECTION, network.name, "vip")
                value = [Inline({"ip_address": network.vip.address})]
                yield self._entry(DEFAULTS, key, value, _VIPS, at)
        subnets = parameters.vip_subnets(self._site) if SECTION in self._spec.data else {}
        if subnets and self._facts.leaves:
            entry = self._entry(DEFAULTS, "VipSubnetMap", subnets, _VIPS, (SECTION,))
            yield entry._replace(parts=dict.fromkeys(subnets, (SECTION,)))
        elif CONTROL_PLANE in subnets:
            yield self._entry(
                DEFAULTS, "ControlPlaneSubnet", subnets[CONTROL_PLANE], _VIPS, (SECTION,)
            )

    def _running_nodes(self) -> Iterator[ComposedEntry]:
        if not self._site.preprovisioned or has_own_ports(self._spec, self._enabled):
            return
        if ports := parameters.deployed_server_ports(self._site):
            template = Location("deployed-server/deployed-neutron-port.yaml", True)
            yield self._entry(REGISTRY, NODE_PORT, template, _RUNNING, ("provisioning",))
            parts = {
                f"{host.name}-{CONTROL_PLANE}": self._spec.locate(
                    address_path(self._spec, role.name, index, self._site.control_plane), value=True
                )
                for role in self._site.roles
                for index, host in enumerate(role.hosts)
            }
            entry = self._entry(DEFAULTS, "DeployedServerPortMap", ports, _RUNNING, ("roles",))
            yield entry._replace(parts=parts)

    def layout_entries(self, entries: Sequence[ComposedEntry]) -> list[ComposedEntry]:
        """What layouts that were not composed must be told, since Heat does not pass it."""
        if self._facts.jinja_layouts or SECTION not in self._spec.data:
            return []
        mapped = {each.key: each.value for each in entries}
        mapped.update((key, None) for key in self._spec.data.get("registry", ()))
        told: dict[str, ComposedEntry] = {}
        for role in (role for role in self._site.roles if not role.nics):
            key = heat_layout_type(role.name)
            file = mapped.get(key) or self._enabled.registry.resolve(key).location
            template = self._enabled.files.template(file) if file else None
            for name, value, network in self._unpassed(
                role, is_own=bool(file and not file.in_tree)
            ):
                is_read = template and name in template.parameters
                if value and is_read and stated_value(self._spec, self._enabled, name) is None:
                    heading = "What the NIC layouts are not passed"
                    told[name] = self._entry(DEFAULTS, name, value, heading, (SECTION, network))
        return list(told.values())

    def _unpassed(self, role: SiteRole, *, is_own: bool) -> Iterator[tuple[str, Any, str]]:
        """Each parameter, its value and its network. Stock layouts have the network data's."""
        is_told = self._facts.layouts_are_told
        subnet, *leaves = self._site.control_plane.subnets
        if subnet.cidr and not leaves and not is_told:
            yield "ControlPlaneSubnetCidr", subnet.cidr.partition("/")[2], CONTROL_PLANE
            yield "ControlPlaneDefaultRoute", subnet.gateway, CONTROL_PLANE
            yield "EC2MetadataIp", subnet.gateway, CONTROL_PLANE
            yield "DnsServers", list(subnet.name_servers), CONTROL_PLANE
        for network in self._stated if is_own else ():
            name, base = network.name, network.subnets[0]
            if not is_told or name not in role.subnets:
                yield f"{name}NetworkVlanID", base.vlan, name
                yield f"{name}Mtu", network.mtu, name
            if not is_told or name not in role.default_route:
                yield f"{name}InterfaceDefaultRoute", base.gateway, name

    def _narrowed_pools(self, from_files: Sequence[Network]) -> Iterator[ComposedEntry]:
        """The pools of networks that the spec does not state leave its addresses out too."""
        fixed = fixed_addresses(self._spec) if from_files else []
        for subnet in (subnet for network in from_files for subnet in network.subnets):
            network = subnet.network
            suffix = "" if subnet.is_base else f"_{subnet.name}"
            key = f"{network.name}AllocationPools{suffix}"
            if network.version_2 or key in self._spec.data.get("parameters", ()):
                for path, address in reserved_addresses(self._spec):
                    if pool := subnet.pool_holding(address):
                        message = (
                            f"{address} lies in the pool of {subnet}, {pool}, so a node may get it."
                        )
                        fix = "Choose an address outside the pool, or narrow the pool."
                        self._findings.append(self._spec.fault(HOST_ADDRESS, path, message, fix))
            elif any(map(subnet.pool_holding, self._own(fixed))):
                pools = pools_without(((pool.start, pool.end) for pool in subnet.pools), fixed)
                value = [Inline({"start": start, "end": end}) for start, end in pools]
                heading = "Pools, without the spec's fixed addresses"
                yield self._entry(DEFAULTS, key, value, heading, ("roles",))

    def _own(self, fixed: Sequence[Address]) -> Iterator[Address]:
        """Those of hosts and balancers. What only `parameters` fixes is left to its writer."""
        hosts = (host for role in self._site.roles for host in role.hosts)
        own = {address for host in hosts for address in host.addresses.values()}
        own.update(str(address) for _, address in reserved_addresses(self._spec))
        return (address for address in fixed if str(address) in own)

    def _refuse_restated(self) -> None:
        given = self._spec.data.get("parameters", ())
        for network in self._stated:
            keys = [network.name + word for word in NETWORK_OVERRIDES]
            for key in (*keys, vip_parameter(network.name)):
                if key in given:
                    message = (
                        f"networks states {network.name}, so {key} would contradict it or be lost."
                    )
                    fix = f"Remove it here, and set it under networks.{network.name}."
                    at = ("parameters", key)
                    self._findings.append(
                        self._spec.fault(SPEC_CONFLICT, at, message, fix, at_key=True)
                    )

    def _port(self, key: str, template: str, at: SpecPath) -> ComposedEntry:
        return self._entry(
            REGISTRY, key, Location(f"network/ports/{template}.yaml", True), _PORTS, at
        )

    def _entry(
        self, section: str, key: str, value: Any, heading: str, at: SpecPath
    ) -> ComposedEntry:
        return ComposedEntry(section, key, value, heading, self._spec.locate(at, value=len(at) > 2))


def _carries(network: SiteNetwork, lower: str) -> bool:
    return lower in (network.name_lower, network.replaces)

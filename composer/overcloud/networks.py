"""The networks and subnets of a deployment: network data, overridden by parameters."""

import bisect
import functools
import itertools
from collections.abc import Iterator

from composer.base.addresses import Address, Range, parse_range
from composer.base.record import Record
from composer.overcloud.parameters import definitions
from composer.overcloud.value import Value
from composer.templates.names import DEFAULT_MTU, SUBNET_KEYS, base_subnet, network_type
from composer.templates.render import lower_name
lazy from composer.overcloud.overcloud import Overcloud


class Pool(Record):
    start: Address
    end: Address
    written: Value

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


def _further(one: Pool, other: Pool) -> Pool:
    return other if order(other.end) > order(one.end) else one


class Subnet:
    """One IP version of one subnet. `values` are in the order of SubnetKeys."""

    def __init__(self, network: Network, name: str, vlan: Value, values: list[Value]) -> None:
        self.network = network
        self.name = name
        self.cidr, self.gateway, self.routes, self.written_pools = values
        self.vlan = vlan
        self.range = self.cidr.range
        written = self.written_pools.items()
        ends = ((p.part("start").address, p.part("end").address, p) for p in written)
        pools = (Pool(a, b, entry) for a, b, entry in ends if a and b and a.version == b.version)
        self.pools = sorted(pools, key=lambda pool: order(pool.start))
        self._starts = [order(pool.start) for pool in self.pools]
        # The pool that reaches furthest, among those up to each one.
        self._widest = list(itertools.accumulate(self.pools, _further))

    def __str__(self) -> str:
        return self.network.name if self.is_base else f"{self.network.name} ({self.name})"

    @property
    def is_base(self) -> bool:
        return self.name == base_subnet(self.network.lower)

    def pool_holding(self, address: Address) -> Pool | None:
        index = bisect.bisect_right(self._starts, order(address)) - 1
        pool = self._widest[index] if index >= 0 else None
        return pool if pool and order(address) <= order(pool.end) else None


class Network:
    def __init__(self, overcloud: Overcloud, entry: Value, *, version_2: bool) -> None:
        self._overcloud = overcloud
        self.definition = entry
        self.name = entry.name
        self.lower = lower_name(entry.value)
        self.enabled = entry.part("enabled").value is not False
        further = entry.part("subnets").entries()
        self.version_2 = version_2
        template = overcloud.deployment.registry.resolve(network_type(self.name)).location
        # Without network isolation all traffic stays on ctlplane, and these values are not used.
        self.isolated = self.enabled and (
            template is not None or (self.version_2 and not entry.stock)
        )
        self._ipv6 = entry.part("ipv6").value is True or bool(template and "_v6" in template.path)
        # What the tree's template tells Neutron of its subnets, whatever their ranges are.
        self.ip_version = 6 if self._ipv6 or ":" in str(entry.part("ip_subnet").value) else 4
        # Whether Heat creates its subnets, from the tree's own template.
        self.created = template is not None and template.path.startswith(f"network/{self.lower}")
        parts = [] if self.version_2 else [(base_subnet(self.lower), "", entry)]
        parts += [(name, f"_{name}", part) for name, part in further]
        self.subnet_names = dict.fromkeys(name for name, _, _ in parts)
        self.subnets = [
            subnet
            for name, suffix, part in parts
            if self.enabled and part.part("enabled").value is not False
            for subnet in self._subnets(name, suffix, part)
        ]

    @functools.cached_property
    def ranges_are_known(self) -> bool:
        return bool(self.subnets) and all(subnet.range for subnet in self.subnets)

    @functools.cached_property
    def mtu(self) -> int:
        override = self._overcloud.parameter(f"{self.name}Mtu").if_set
        written = self.definition.part("mtu") if self.version_2 or not override.value else override
        return DEFAULT_MTU if written.number is None else written.number

    def subnet(self, name: object) -> Subnet | None:
        """The one of that name, else the network's first. Its IP version is the network's."""
        named = [each for each in self.subnets if each.name == name] or self.subnets
        version = 6 if self._ipv6 else 4
        fitting = (each for each in named if each.range and each.range.version == version)
        return next(fitting, named[0] if named else None)

    def subnet_holding(self, address: Address) -> Subnet | None:
        found = (
            subnets.get(int(address) >> bits)
            for (version, bits), subnets in self._by_prefix.items()
            if version == address.version
        )
        return next(filter(None, found), None)

    @functools.cached_property
    def _by_prefix(self) -> dict[tuple[int, int], dict[int, Subnet]]:
        """By IP version and host bits, then by prefix, so that a look-up need not try each."""
        index: dict[tuple[int, int], dict[int, Subnet]] = {}
        for subnet in self.subnets:
            if within := subnet.range:
                bits = within.max_prefixlen - within.prefixlen
                index.setdefault((within.version, bits), {})[int(within[0]) >> bits] = subnet
        return index

    def _subnets(self, name: str, suffix: str, part: Value) -> Iterator[Subnet]:
        four, six = ([part.part(key) for key in SUBNET_KEYS[version]] for version in (4, 6))
        vlan = part.part("vlan")
        if self.version_2:
            yield from (
                Subnet(self, name, vlan, values) for values in (four, six) if values[0].value
            )
            return
        # Version 1 uses one IP version, and parameters override the values of that one.
        values = six if self._ipv6 and six[0].value else four
        words = ["SubnetCidr" if suffix else "NetCidr", "InterfaceDefaultRoute"]
        words += ["Routes", "AllocationPools", "NetworkVlanID"]
        *values, vlan = map(self._overridden, (*values, vlan), (word + suffix for word in words))
        yield Subnet(self, name, vlan, values)

    def _overridden(self, written: Value, word: str) -> Value:
        override = self._overcloud.parameter(self.name + word).if_set
        # network-environment.yaml only repeats the network data.
        repeats = override.stock and override.value == written.value
        return written if override.value is None or repeats else override


def networks_of(overcloud: Overcloud) -> list[Network]:
    networks = definitions(overcloud.deployment.network_data)
    # As the client decides it: one network with a range of its own makes the file version 1.
    version_2 = overcloud.release.networking.network_data_version_2 and all(
        entry.part("subnets").value and not entry.value.keys() & {"ip_subnet", "ipv6_subnet"}
        for entry in networks
    )
    return [Network(overcloud, entry, version_2=version_2) for entry in networks]


def order(address: Address) -> tuple[int, int]:
    """Addresses of two IP versions cannot be compared themselves."""
    return address.version, int(address)


def stated_control_plane(overcloud: Overcloud) -> Range | None:
    """The range that the older NIC parameters give ctlplane, unless it has leaves."""
    route, prefix = (
        overcloud.parameter(f"ControlPlane{name}") for name in ("DefaultRoute", "SubnetCidr")
    )
    leaves = (overcloud.parameter(f"{role.name}ControlPlaneSubnet") for role in overcloud.roles)
    if route.stock or prefix.stock or not all(each.stock for each in leaves):
        return None
    return parse_range(f"{route.value}/{prefix.value}", strict=False)


def isolated_subnet_holding(overcloud: Overcloud, address: Address) -> Subnet | None:
    holders = (each.subnet_holding(address) for each in overcloud.networks if each.isolated)
    return next((each for each in holders if each and overcloud.is_certain(each.cidr)), None)

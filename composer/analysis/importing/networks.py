"""A deployment's networks as a spec's `networks`. Composing them shows whether they are right."""

from collections.abc import Iterator
from typing import Any

from composer.analysis.importing.keys import SiteKeys
from composer.base.addresses import Address, Range, parse_range
from composer.base.yaml_writer import Inline, plain
from composer.overcloud.networks import Network, Subnet
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.site.network_data import stated
from composer.site.pools import default_pool, pools_without, routes_to
from composer.spec.networks import default_name_lower, has_vip_by_default
from composer.templates.names import (
    CONTROL_PLANE,
    CONTROL_PLANE_NAME,
    CONTROL_SUBNET,
    DEFAULT_MTU,
    NETWORK_ISOLATION,
    NETWORK_OVERRIDES,
    vip_parameter,
)

_OVERRIDES = (*NETWORK_OVERRIDES, "SubnetCidr")


def network_keys(overcloud: Overcloud) -> SiteKeys | None:
    """None without isolated networks, or with one that no spec can state."""
    networks = [each for each in overcloud.networks if each.enabled]
    is_plain = all(
        each.isolated and each.ranges_are_known and len(each.subnets) == len(each.subnet_names)
        for each in networks
    )
    return _NetworkWriter(overcloud, networks).keys() if networks and is_plain else None


def control_plane_keys(overcloud: Overcloud) -> SiteKeys:
    """Empty unless it has a fixed VIP, or nodes that already run are told its range."""
    vip = next((each.address for each in overcloud.vips if each.owner == CONTROL_PLANE_NAME), None)
    is_running = bool(overcloud.parameter("DeployedServerPortMap").if_set.value)
    is_running = is_running and not overcloud.release.composing.provisions_by_file
    known = next(_control_plane(overcloud), {}) if is_running else {}
    if not (entry := stated({**known, "vip": vip and vip.value})):
        return SiteKeys()
    replaced = frozenset([vip_parameter(CONTROL_PLANE)] if vip else ())
    return SiteKeys({"networks": {CONTROL_PLANE: Inline(entry)}}, replaced=replaced)


def _control_plane(overcloud: Overcloud) -> Iterator[dict[str, Any]]:
    for _, port in overcloud.parameter("DeployedServerPortMap").entries():
        for first in port.part("subnets").items()[:1]:
            cidr, gateway = first.part("cidr").range, first.part("gateway_ip").address
            if cidr and cidr.num_addresses > 1:
                yield {"cidr": str(cidr), "gateway": gateway and str(gateway)}
    gateway = overcloud.parameter("ControlPlaneDefaultRoute").if_set.address
    length = overcloud.parameter("ControlPlaneSubnetCidr").if_set.value
    if gateway and (cidr := parse_range(f"{gateway}/{length}", strict=False)):
        yield {"cidr": str(cidr), "gateway": str(gateway)}


class _NetworkWriter:
    def __init__(self, overcloud: Overcloud, networks: list[Network]) -> None:
        self._overcloud = overcloud
        self._networks = networks
        self._vips = {vip.owner: vip.address for vip in overcloud.vips}
        fixed = [each for node in overcloud.nodes for each in node.addresses.values()]
        addresses = (each.address for each in (*fixed, *self._vips.values()))
        self._fixed: list[Address] = [address for address in addresses if address]
        # The subnets that one role is on together make one leaf.
        self._leaves: dict[Subnet, str] = {}
        for role in overcloud.roles:
            own = self._further_subnets(role)
            self._leaves.update({x: self._leaf(own[0]) for x in own if x not in self._leaves})

    def keys(self) -> SiteKeys:
        control = control_plane_keys(self._overcloud)
        stated_control = control.top.get("networks", {})
        if leaves := self._control_plane_leaves():
            entry = plain(stated_control.get(CONTROL_PLANE, {}))
            stated_control = {CONTROL_PLANE: {**entry, **leaves}}
        section = {network.name: self._network(network) for network in self._networks}
        replaced = {NETWORK_ISOLATION, "VipSubnetMap", *control.replaced}
        for network in self._networks:
            suffixes = ["", *(f"_{subnet.name}" for subnet in network.subnets)]
            replaced.update(network.name + word + end for word in _OVERRIDES for end in suffixes)
            replaced.add(vip_parameter(network.name))
        return SiteKeys(
            {"networks": {**stated_control, **section}},
            {role.name: self._role(role) for role in self._overcloud.roles},
            frozenset(replaced),
        )

    def _control_plane_leaves(self) -> dict[str, Any]:
        """Only undercloud.conf gives the ranges of a routed control plane."""
        conf, roles = self._overcloud.deployment.control_plane, self._overcloud.roles
        if conf is None or len(conf.subnets) < 2:
            return {}
        by_subnet = {role.control_plane_subnet: self._leaf_of(role) for role in roles}
        entries = {
            name: stated({"cidr": str(x.cidr), "gateway": x.gateway and str(x.gateway)})
            for name, x in conf.subnets.items()
        }
        first = CONTROL_SUBNET if CONTROL_SUBNET in entries else next(iter(entries))
        base = {**entries.pop(first), **({} if first == CONTROL_SUBNET else {"subnet": first})}
        leaves = {by_subnet.get(x) or x: Inline({**entries[x], "subnet": x}) for x in entries}
        return {**base, "leaves": leaves}

    def _leaf_of(self, role: Role) -> str | None:
        return next(map(self._leaf, self._further_subnets(role)), None)

    def _network(self, network: Network) -> dict[str, Any]:
        base, *others = sorted(network.subnets, key=lambda subnet: not subnet.is_base)
        has_vip, fixed = network.definition.part("vip").value is True, self._vips.get(network.name)
        is_usual = has_vip == has_vip_by_default(network.name)
        leaves = {}
        for subnet in others:
            leaf = self._leaf(subnet)
            name = None if subnet.name == f"{network.lower}_{leaf}" else subnet.name
            leaves[leaf] = {**self._subnet(subnet), **stated({"subnet": name})}
        more = {
            "mtu": None if network.mtu == DEFAULT_MTU else network.mtu,
            "vip": fixed.value if fixed else None if is_usual else has_vip,
            "name_lower": None
            if network.lower == default_name_lower(network.name)
            else network.lower,
            "leaves": leaves,
        }
        return {**self._subnet(base), **stated(more)}

    def _subnet(self, subnet: Subnet) -> dict[str, Any]:
        cidr, gateway = subnet.range, subnet.gateway.address
        assert cidr is not None
        entry = {"vlan": subnet.vlan.number, "cidr": str(cidr)}
        entry = stated({**entry, "gateway": gateway and str(gateway)})
        pools = tuple((str(pool.start), str(pool.end)) for pool in subnet.pools)
        if pools != pools_without([default_pool(cidr)], [*self._fixed, *filter(None, [gateway])]):
            entry.update(stated({"pools": [Inline({"start": a, "end": b}) for a, b in pools]}))
        others: list[Range] = [
            x.range for x in subnet.network.subnets if x.range and x is not subnet
        ]
        usual = [route._asdict() for route in routes_to(others, str(gateway))]
        written = subnet.routes.value or []
        if not written and not subnet.network.version_2:
            # Version 1 takes the routes of both IP versions from this key.
            part = subnet.network.definition
            part = part if subnet.is_base else part.part("subnets").part(subnet.name)
            written = part.part("routes").value or []
        return entry if written == usual else {**entry, "routes": written}

    def _role(self, role: Role) -> dict[str, Any]:
        routes = [
            CONTROL_PLANE if x == CONTROL_PLANE_NAME else x for x in role.default_route_networks
        ]
        outer = next((x for x in role.subnets.values() if x and x.network.name == "External"), None)
        usual = ["External" if outer and outer.gateway.address else CONTROL_PLANE]
        is_ipv6 = bool(outer and outer.range and outer.range.version == 6)
        keys = {
            "networks": Inline([network.name for network in role.subnets]),
            "leaf": self._leaf_of(role),
            "default_route": Inline(routes) if routes != usual or is_ipv6 else None,
        }
        return stated(keys)

    def _further_subnets(self, role: Role) -> list[Subnet]:
        return [subnet for subnet in role.subnets.values() if subnet and not subnet.is_base]

    def _leaf(self, subnet: Subnet) -> str:
        return self._leaves.get(subnet) or subnet.name.removeprefix(f"{subnet.network.lower}_")

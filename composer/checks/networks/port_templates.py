"""The templates of networks and ports, against the addresses that they are given."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.schema import kind_of
from composer.base.wording import counted, listed
from composer.checks.blame import at_key, at_value, bare, gravest_on_role
from composer.checks.networks.fixed import INVALID_FIXED_ADDRESS, TOO_FEW_ADDRESSES
from composer.checks.rule import Problem, checks
from composer.deployment.layer import Setting
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.overcloud.vips import vip_requests
from composer.templates.names import NONE, network_type, vip_port_type

_FIXED_IP_KEYS = ("ip_address", "subnet", "subnet_id")


def _stock_template(overcloud: Overcloud, kind: str) -> str:
    location = overcloud.deployment.registry.resolve(kind).location
    return location.path if location and location.in_tree else ""


def _own_mapping(overcloud: Overcloud, kind: str) -> Setting | None:
    chain = overcloud.deployment.registry.resolve(kind).chain
    return next((each for each in chain if not (each.layer.stock or each.layer.generated)), None)


def _heat_has_the_vips(overcloud: Overcloud) -> bool:
    """Not so behind an external load balancer, whose addresses come from other parameters."""
    vip_map = _stock_template(overcloud, "OS::TripleO::Network::Ports::NetVipMap")
    return overcloud.ports_are_known and "_external" not in vip_map


@checks(INVALID_FIXED_ADDRESS)
def misshapen_lists(overcloud: Overcloud) -> Iterator[Problem]:
    for _, _, given in vip_requests(overcloud):
        for item in (each for each in given.items() if each.known):
            if not isinstance(item.value, dict) or item.value.keys() - {
                *_FIXED_IP_KEYS,
                "use_neutron",
            }:
                message = f"An entry of {given.name} is not a port's address as Neutron takes it."
                yield at_value(item, message, "Write it like [{ip_address: 172.16.2.4}].")
    for role in overcloud.roles:
        for name, given in (entry for each in role.address_maps for entry in each.entries()):
            if given.value and given.known and isinstance(given.value, str):
                message = (
                    f"The {bare(name)} addresses must be a list, but are {kind_of(given.value)}."
                )
                fix = "List one for each node, by its index."
                yield at_value(given, message, fix, gravest_on_role(role))


@checks(TOO_FEW_ADDRESSES, even_in_stock=True)
def ports_without_lists(overcloud: Overcloud) -> Iterator[Problem]:
    for role in (r for r in overcloud.roles if r.count > 0 and overcloud.counts_are_known):
        bare_networks = [
            network
            for network in role.subnets
            if "_from_pool" in _stock_template(overcloud, role.port_type(network.name))
            if all(overcloud.networks_by_lower.get(n) is not network for n in role.listed_addresses)
        ]
        # A misspelt name has a finding of its own.
        if bare_networks and role.listed_addresses.keys() <= {
            *overcloud.networks_by_lower,
            "ctlplane",
        }:
            kind = role.port_type(bare_networks[0].name)
            message = (
                f"{role.name} takes its {listed(n.lower for n in bare_networks)} addresses from "
                f"{role.name}IPs, which has none for its {counted(role.count, 'node')}."
            )
            position = overcloud.deployment.registry.resolve(kind).chain[0].position
            yield Problem(position, kind, message, "List one for each node.")


IGNORED_ADDRESS = Rule(
    "ignored-address",
    "warning",
    """A fixed address reaches no port, so the node or virtual IP gets another. The role is not on
    that network, or has no port there; up to Rocky only the `_from_pool` templates read
    `<Role>IPs`; and a port that was provisioned keeps the address of the baremetal or VIP file.""",
    r"""
      $ compose-env check --release queens \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeIPs: {tenant: [172.16.0.251]}
    + resource_registry:
    +   OS::TripleO::Compute::Ports::TenantPort:
    +     /usr/share/openstack-tripleo-heat-templates/network/ports/tenant_from_pool.yaml
    """,
)


@checks(IGNORED_ADDRESS)
def ignored_node_addresses(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.counts_are_known or not overcloud.networks_are_known:
        return
    for role in (each for each in overcloud.roles if each.count > 0):
        causes: dict[tuple[str, str], list[tuple[str, Value]]] = {}
        for name, given in (entry for each in role.address_maps for entry in each.entries()):
            network = overcloud.networks_by_lower.get(name)
            is_own = given.items() and not given.stock
            if network and is_own and (cause := _why_unread(overcloud, role, network, given)):
                causes.setdefault(cause, []).append((name, given))
        for (why, fix), lost in causes.items():
            message = (
                f"{role.name} does not get these {listed(n for n, _ in lost)} addresses: {why}."
            )
            yield at_key(lost[0][1], message, fix)


def _why_unread(
    overcloud: Overcloud, role: Role, network: Network, given: Value
) -> tuple[str, str] | None:
    template = _stock_template(overcloud, role.port_type(network.name))
    # Files that are checked on their own may go with other roles and ports.
    if not overcloud.ports_are_known and not (network in role.subnets and role.maps_port(network)):
        return None
    if network not in role.subnets:
        return "it is not on the network", "Add the network to the role, or remove them."
    if not role.maps_port(network):
        return "it has no port there", "Add the environment that isolates the networks."
    if "/deployed_" in template:
        has = {
            str(n.addresses[network.lower].value)
            for n in role.nodes
            if network.lower in n.addresses
        }
        if len(has) < role.count or not has <= {str(each.value) for each in given.items()}:
            return "its ports are provisioned", "Give each as fixed_ip in the baremetal file."
    elif template and "_from_pool" not in template and not role.port_is_given(network, "FixedIPs"):
        return "its port template reads none", "Map its ports to the _from_pool templates."
    return None


@checks(IGNORED_ADDRESS)
def ignored_vips(overcloud: Overcloud) -> Iterator[Problem]:
    actual = {vip.owner: vip.address.value for vip in overcloud.vips}
    for owner, _, given in vip_requests(overcloud) if _heat_has_the_vips(overcloud) else ():
        address = next((each.part("ip_address") for each in given.items()), None)
        if not address or not address.address or address.stock or address.generated:
            continue
        template = _stock_template(overcloud, vip_port_type(owner))
        if "/deployed_vip_" in template and actual.get(owner) != address.value:
            message = (
                f"The {owner} virtual IP is provisioned, so it does not get {address.address}."
            )
            yield at_value(address, message, "Give it as ip_address in the VIP file.")
        elif template.endswith("/noop.yaml"):
            message = f"The {owner} virtual IP has no port, so that of ctlplane stands in for it."
            yield at_value(address, message, "Add the environment that isolates the networks.")


WRONG_PORT_TEMPLATE = Rule(
    "wrong-port-template",
    "warning",
    """A network or a port is mapped to the stock template of another network, and so lies there. Or
    a network or its virtual IP is turned off while nodes still have ports on it.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::Compute::Ports::TenantPort:
    -     /usr/share/openstack-tripleo-heat-templates/network/ports/storage.yaml
    +     /usr/share/openstack-tripleo-heat-templates/network/ports/tenant.yaml
    """,
)


@checks(WRONG_PORT_TEMPLATE)
def templates_of_other_networks(overcloud: Overcloud) -> Iterator[Problem]:
    by_stem = {network.lower: network for network in overcloud.networks}
    for network in (each for each in overcloud.networks if each.enabled):
        roles = [role for role in overcloud.roles if role.count > 0 and network in role.subnets]
        kinds = [network_type(network.name), vip_port_type(network.name)]
        for kind in (*kinds, *(role.port_type(network.name) for role in roles)):
            path = _stock_template(overcloud, kind)
            stem = re.sub(r"^.*/(deployed_(vip_)?)?|(_from_pool)?(_v6)?\.yaml$", "", path)
            other = by_stem.get(stem, network)
            if other is not network and (own := _own_mapping(overcloud, kind)):
                message = f"This template is for {other.name}, not for {network.name}."
                fix = f"Did you mean {path.replace(stem, network.lower)}?"
                yield Problem(own.locate(value=True), kind, message, fix)
        on_it = [role for role in roles if role.maps_port(network)]
        if on_it and overcloud.ports_are_known:
            yield from _turned_off(overcloud, network, on_it)


def _turned_off(overcloud: Overcloud, network: Network, roles: list[Role]) -> Iterator[Problem]:
    kind = network_type(network.name)
    own = _own_mapping(overcloud, kind)
    # Another stack may have made the network, and a port from a list needs none.
    templates = [_stock_template(overcloud, role.port_type(network.name)) for role in roles]
    asks_neutron = f"network/ports/{network.lower}.yaml" in templates
    if own and own.value == NONE and asks_neutron and overcloud.stack_name == "overcloud":
        message = (
            f"Heat does not make {network.name}, but asks for ports on it for {roles[0].name}."
        )
        yield Problem(
            own.position, kind, message, "Keep the network, or map its ports to noop.yaml."
        )
    kind = vip_port_type(network.name)
    own = _own_mapping(overcloud, kind)
    serves = any("HAproxy" in role.running and role.uses(network.lower) for role in roles)
    is_off = _stock_template(overcloud, kind).endswith("/noop.yaml")
    if own and serves and is_off and _heat_has_the_vips(overcloud):
        message = f"{network.name} gets no virtual IP, so its services are reached on ctlplane."
        yield Problem(own.position, kind, message, f"Map it to network/ports/{network.lower}.yaml.")

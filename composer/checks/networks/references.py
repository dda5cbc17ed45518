"""Names of networks and subnets, wherever they are used."""

import re
from collections.abc import Collection, Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.spelling import letters_of
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.blame import (
    at_value,
    bare,
    blamed,
    gravest_on_network,
    gravest_on_role,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME

# Stock roles name these whether or not a site has them.
_USUAL = ("external", "internalapi", "management", "storage", "storagemgmt", "storagenfs", "tenant")


def _known(overcloud: Overcloud) -> list[Network] | None:
    """None where the user's network data could not be used."""
    data = overcloud.deployment.network_data
    usable = data.readable and (data.entries or not data.source.data)
    return overcloud.networks if usable else None


UNKNOWN_NETWORK = Rule(
    "unknown-network",
    "error",
    """A role, `<Role>IPs` or `ServiceNetMap` names a network that the network data lacks. The role
    goes without that network, the addresses are ignored, or the service gets no address. Outside
    `ServiceNetMap`, a name that resembles no network is a warning, and a stock network that the
    site has dropped is a note.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ServiceNetMap: {NovaLibvirtNetwork: internalapi}
    +   ServiceNetMap: {NovaLibvirtNetwork: internal_api}
    """,
)


@checks(UNKNOWN_NETWORK)
def unknown_networks(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    networks = _known(overcloud)
    if networks is None:
        return
    names = dict.fromkeys(network.name for network in networks)
    for role in overcloud.roles:
        for key in ("networks", "default_route_networks", "networks_skip_config"):
            for name, given in role.network_names(key):
                # Zed's default network data is empty: its stock roles then stay on ctlplane.
                expected = (
                    deployment.network_data.stock and letters_of(name) in _USUAL and not names
                )
                if (
                    name not in names
                    and name not in (CONTROL_PLANE_NAME, CONTROL_PLANE)
                    and not expected
                ):
                    yield _unknown(name, given, names, "warning", on_key=True)
    yield from _unknown_in_parameters(overcloud)


def _unknown_in_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    lower = dict.fromkeys([CONTROL_PLANE, *overcloud.networks_by_lower])
    for deployed in overcloud.roles:
        for name, given in (e for m in deployed.address_maps for e in m.entries()):
            if name not in lower:
                yield _unknown(name, given, lower, "warning", on_key=True)
    for _, given in overcloud.service_networks.written:
        if isinstance(given.value, str) and given.value not in lower and not given.stock:
            yield _unknown(given.value, given, lower, "error", on_key=False)


def _unknown(
    name: str, given: Value, known: Collection[str], otherwise: Severity, *, on_key: bool
) -> Problem:
    usual = letters_of(name) in _USUAL
    respelt = next((other for other in known if letters_of(other) == letters_of(name)), None)
    meant = respelt or (None if usual else nearest(name, known, cutoff=0.85))
    # Net2 beside Net1 is another network, not a slip of the finger.
    slip = meant is not None and re.findall(r"\d+", meant) == re.findall(r"\d+", name)
    severity: Severity = "error" if slip else otherwise
    if usual and on_key and not slip:
        severity = "note"
    fix = f"Did you mean {meant}?" if meant else "Add it to the network data, or remove it here."
    message = f"{given.name} names the network {bare(name)}, which the network data lacks."
    return Problem(given.locate(value=not on_key), bare(name), message, fix, severity)


UNKNOWN_SUBNET = Rule(
    "unknown-subnet",
    "error",
    """A role or `VipSubnetMap` names a subnet that its network does not have, so the port cannot be
    created. With network data version 2 it is a warning.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   VipSubnetMap: {InternalApi: internal_api_subnett}
    +   VipSubnetMap: {InternalApi: internal_api_subnet}
    """,
)


@checks(UNKNOWN_SUBNET)
def unknown_subnets(overcloud: Overcloud) -> Iterator[Problem]:
    networks = {network.name: network for network in _known(overcloud) or ()}
    uses = overcloud.parameter("VipSubnetMap").entries()
    for role in overcloud.roles:
        uses += [
            (name, given.part("subnet"))
            for name, given in role.definition.part("networks").entries()
        ]
    for name, given in uses:
        network = networks.get(name)
        if not network or not network.enabled or not isinstance(given.value, str):
            continue
        # The role template reads the stock name of a renamed network's subnet as the new one.
        former = f"{network.definition.part('service_net_map_replace').value}_subnet"
        renamed = overcloud.parameter(f"{name}SubnetName").if_set.value
        if given.value not in network.subnet_names and given.value not in (former, renamed):
            known = network.subnet_names
            yield at_value(
                given,
                f"{name} has no subnet {bare(given.value)}.",
                did_you_mean(given.value, known, f"It has {listed(known)}."),
                mildest(
                    gravest_on_network(overcloud, network, given),
                    "warning" if network.version_2 else "error",
                ),
            )


UNKNOWN_SERVICE_NETWORK = Rule(
    "unknown-service-network",
    "warning",
    """A key of `ServiceNetMap` is a near miss of a stock one. The service stays on its default
    network.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ServiceNetMap: {NovaLibvirNetwork: storage}
    +   ServiceNetMap: {NovaLibvirtNetwork: storage}
    """,
)


@checks(UNKNOWN_SERVICE_NETWORK)
def unknown_service_keys(overcloud: Overcloud) -> Iterator[Problem]:
    written = [(key, given) for key, given in overcloud.service_networks.written if not given.stock]
    known = overcloud.service_networks.stock if written else {}
    plain = set(map(letters_of, known))
    for key, given in written:
        if letters_of(key) in plain or key.endswith("HostnameResolveNetwork"):
            continue
        # Any service may have a key, so only a near miss tells.
        meant = nearest(key, known, cutoff=0.93)
        if meant and not _names_a_service(overcloud, key):
            message = f"No service looks for {key} in {given.name}."
            yield Problem(given.locate(value=False), key, message, f"Did you mean {meant}?")


def _names_a_service(overcloud: Overcloud, key: str) -> bool:
    names = (
        template.service_name or "" for template in overcloud.deployment.stack.templates.values()
    )
    return any(letters_of(f"{name}network") == letters_of(key) for name in names)


ROLE_LACKS_NETWORK = Rule(
    "role-lacks-network",
    "warning",
    """`ServiceNetMap` puts a service on an isolated network that its role is not on. The service
    then gets the node's ctlplane address, or none. It is the same with the network of the role's
    default route, or of its host names.""",
    r"""
      $ compose-env check --release train \
          -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ServiceNetMap: {NovaLibvirtNetwork: storage_mgmt}
    +   ServiceNetMap: {NovaLibvirtNetwork: storage}
    """,
)


@checks(ROLE_LACKS_NETWORK)
def absent_networks(overcloud: Overcloud) -> Iterator[Problem]:
    named = {name: each for name, each in overcloud.networks_by_lower.items() if each.isolated}
    if not named or _known(overcloud) is None or not overcloud.deployment.complete:
        return
    for role in overcloud.roles:
        joined = {name for name, _ in role.network_names()}
        for service, home in overcloud.service_networks.of(role):
            network = named.get(str(home.value))
            if not network or network.name in joined or role.maps_port(network):
                continue
            joined.add(network.name)
            culprit = blamed(home, role.definition.part("networks"))
            yield Problem(
                culprit.locate(value=culprit is home),
                network.name,
                f"ServiceNetMap puts {service} on {network.name}, "
                f"but {role.name} is not on that network.",
                f"Add {network.name} to the role's networks, or move the service.",
                mildest("warning", gravest_on_role(role)),
            )


@checks(ROLE_LACKS_NETWORK)
def settings_off_the_role(overcloud: Overcloud) -> Iterator[Problem]:
    if _known(overcloud) is None or not overcloud.deployment.complete:
        return
    written = dict(overcloud.service_networks.written)
    for role in (each for each in overcloud.roles if each.count > 0):
        joined = {name for name, _ in role.network_names()}
        others = [each for each in overcloud.networks if each.isolated and each.name not in joined]
        routed = dict(role.network_names("default_route_networks"))
        resolved = written.get(f"{role.name}HostnameResolveNetwork")
        for network in (each for each in others if not role.maps_port(each)):
            fix = f"Add {network.name} to the role's networks, or name another."
            if network.name in routed and not routed[network.name].stock:
                message = (
                    f"{role.name} is to have its default route on {network.name}, but is not on it."
                )
                yield Problem(routed[network.name].locate(), network.name, message, fix)
            if resolved and resolved.value == network.lower and not resolved.stock:
                message = f"{role.name} is not on {network.name}, where its names are to resolve."
                yield at_value(resolved, message, fix)

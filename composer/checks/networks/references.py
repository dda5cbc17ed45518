"""Names of networks and subnets, wherever they are used."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from composer.base.findings import Severity
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.given import (
    Given,
    bare,
    blamed,
    definitions,
    mildest,
    parameter,
    parameter_or_default,
)
from composer.checks.networks.fixed import address_maps, by_lower_name
from composer.checks.networks.plan import CONTROL_PLANE, Network, networks_of, role_networks
from composer.checks.rule import Problem
from composer.checks.services.roster import Roster, rosters, service_name_of
from composer.checks.spelling import letters_of

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

# Stock roles name these whether or not a site has them.
_USUAL = ("external", "internalapi", "management", "storage", "storagemgmt", "storagenfs", "tenant")
# Networks that a service needs under other keys of ServiceNetMap than its own name.
_FURTHER_KEYS = {"ceph_osd": ("ceph_cluster", "ceph_mon"), "ovn_controller": ("neutron_tenant",)}


def _known(deployment: Deployment) -> list[Network] | None:
    """None where the user's network data could not be used."""
    data = deployment.network_data
    usable = data.readable and (data.entries or not data.source.data)
    return networks_of(deployment) if usable else None


def unknown_networks(deployment: Deployment) -> Iterator[Problem]:
    networks = _known(deployment)
    if networks is None:
        return
    names = dict.fromkeys(network.name for network in networks)
    for role in definitions(deployment.roles_data):
        for key in ("networks", "default_route_networks", "networks_skip_config"):
            for name, given in role_networks(role, key):
                # Zed's default network data is empty: its stock roles then stay on ctlplane.
                expected = (
                    deployment.network_data.stock and letters_of(name) in _USUAL and not names
                )
                if (
                    name not in names
                    and name not in ("ControlPlane", CONTROL_PLANE)
                    and not expected
                ):
                    yield _unknown(name, given, names, "warning", at_key=True)
    yield from _unknown_in_parameters(deployment, networks)


def _unknown_in_parameters(deployment: Deployment, networks: list[Network]) -> Iterator[Problem]:
    lower = dict.fromkeys([CONTROL_PLANE, *by_lower_name(deployment, networks)])
    for deployed in deployment.roles:
        for name, given in (e for m in address_maps(deployment, deployed) for e in m.entries()):
            if name not in lower:
                yield _unknown(name, given, lower, "warning", at_key=True)
    for _, given in _service_networks(deployment):
        if isinstance(given.value, str) and given.value not in lower and not given.stock:
            yield _unknown(given.value, given, lower, "error", at_key=False)


def _unknown(
    name: str, given: Given, known: Collection[str], otherwise: Severity, *, at_key: bool
) -> Problem:
    usual = letters_of(name) in _USUAL
    respelt = next((other for other in known if letters_of(other) == letters_of(name)), None)
    meant = respelt or (None if usual else nearest(name, known, cutoff=0.85))
    # Net2 beside Net1 is another network, not a slip of the finger.
    slip = meant is not None and re.findall(r"\d+", meant) == re.findall(r"\d+", name)
    severity: Severity = "error" if slip else otherwise
    if given.stock or (usual and at_key and not slip):
        severity = "note"
    fix = f"Did you mean {meant}?" if meant else "Add it to the network data, or remove it here."
    message = f"{given.name} names the network {bare(name)}, which the network data lacks."
    return Problem(given.locate(value=not at_key), name, message, fix, severity)


def _service_networks(deployment: Deployment) -> list[tuple[str, Given]]:
    names = ["ServiceNetMap", *(f"{role.name}ServiceNetMap" for role in deployment.roles)]
    return [entry for name in names for entry in parameter(deployment, name).entries()]


def unknown_subnets(deployment: Deployment) -> Iterator[Problem]:
    networks = {network.name: network for network in _known(deployment) or ()}
    uses = parameter(deployment, "VipSubnetMap").entries()
    for role in definitions(deployment.roles_data):
        uses += [(name, given.part("subnet")) for name, given in role.part("networks").entries()]
    for name, given in uses:
        network = networks.get(name)
        if not network or not network.enabled or not isinstance(given.value, str):
            continue
        # The role template reads the stock name of a renamed network's subnet as the new one.
        former = f"{network.given.part('service_net_map_replace').value}_subnet"
        renamed = deployment.value(f"{name}SubnetName")
        if given.value not in network.subnet_names and given.value not in (former, renamed):
            known = network.subnet_names
            yield given.problem(
                f"{name} has no subnet {bare(given.value)}.",
                did_you_mean(given.value, known, f"It has {listed(known)}."),
                # Version 2 takes each node's subnet from the provisioning file.
                mildest(network.limit(given), "warning" if network.version_2 else "error"),
            )


def _stock_service_networks(deployment: Deployment) -> dict[str, Given]:
    defaults = parameter_or_default(deployment, "ServiceNetMapDefaults")
    base = deployment.layers[0].section("parameter_defaults").get("ServiceNetMap")
    stock = defaults if defaults.value else defaults._replace(value=base)
    return dict(stock.entries())


def unknown_service_keys(deployment: Deployment) -> Iterator[Problem]:
    written = [(key, given) for key, given in _service_networks(deployment) if not given.stock]
    known = _stock_service_networks(deployment) if written else {}
    plain = set(map(letters_of, known))
    for key, given in written:
        if letters_of(key) in plain or key.endswith("HostnameResolveNetwork"):
            continue
        # Any service may have a key, so only a near miss tells.
        meant = nearest(key, known, cutoff=0.93)
        if meant and not _names_a_service(deployment, key):
            message = f"No service looks for {key} in {given.name}."
            yield Problem(given.locate(value=False), key, message, f"Did you mean {meant}?")


def _names_a_service(deployment: Deployment, key: str) -> bool:
    names = (template.service_name or "" for template in deployment.stack.templates.values())
    return any(letters_of(f"{name}network") == letters_of(key) for name in names)


def absent_networks(deployment: Deployment) -> Iterator[Problem]:
    networks = [network for network in _known(deployment) or () if network.isolated]
    if not networks or not deployment.complete:
        return
    named = by_lower_name(deployment, networks)
    entries = [*_stock_service_networks(deployment).items()]
    entries += parameter(deployment, "ServiceNetMap").entries()
    shared = {letters_of(key): given for key, given in entries}
    for roster, role in zip(rosters(deployment), definitions(deployment.roles_data)):
        own = parameter(deployment, f"{role.name}ServiceNetMap").entries()
        homes = {**shared, **{letters_of(key): given for key, given in own}}
        joined = {name for name, _ in role_networks(role)}
        for service, keys in _needs(deployment, roster):
            for home in (homes[key] for key in keys if key in homes):
                network = named.get(str(home.value))
                if not network or network.name in joined or _has_port(deployment, role, network):
                    continue
                joined.add(network.name)
                culprit = blamed(home, role.part("networks"))
                yield Problem(
                    culprit.locate(value=culprit is home),
                    network.name,
                    f"ServiceNetMap puts {service} on {network.name}, "
                    f"but {role.name} is not on that network.",
                    f"Add {network.name} to the role's networks, or move the service.",
                    mildest("note" if culprit.stock else "warning", roster.ceiling),
                )


def _needs(deployment: Deployment, roster: Roster) -> Iterator[tuple[str, list[str]]]:
    """What on the role has a network, and under which keys of ServiceNetMap."""
    for service in roster.running:
        name = service_name_of(deployment, service)
        yield (
            service,
            [letters_of(f"{key}_network") for key in (name, *_FURTHER_KEYS.get(name, ()))],
        )
    if "MySQLClient" in roster.running and not roster.role.definition.get("networks"):
        yield "MySQLClient's database", ["mysqlnetwork"]


def _has_port(deployment: Deployment, role: Given, network: Network) -> bool:
    port = f"OS::TripleO::{role.name}::Ports::{network.name}Port"
    template = deployment.registry.resolve(port).location
    return template is not None and not template.path.endswith("noop.yaml")

"""Neutron's physical networks, network types and drivers."""

import re
from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import (
    at_value,
    bare,
    blamed,
    gravest_for_clash,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.deployment.layer import DEFAULTS
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import physical_networks, well_formed
from composer.overcloud.value import Value

_BRIDGES = "NeutronBridgeMappings"
_VLAN_RANGES = "NeutronNetworkVLANRanges"
# Parameters and hiera keys that tie a physical network to a bridge or device.
_MAPPING = re.compile(r"Mappings?$|Physnets$|_mappings$|PCIPassthrough$")
_TUNNELS = ("geneve", "gre", "vxlan")


def _for_all_roles(overcloud: Overcloud, name: str) -> list[Value]:
    own = (role.parameter(name) for role in overcloud.roles)
    return [overcloud.parameter(name), *(value for value in own if value.inside)]


INVALID_PHYSICAL_NETWORK = Rule(
    "invalid-physical-network",
    "error",
    """An entry of `NeutronNetworkVLANRanges` or `NeutronBridgeMappings` is not in the form that
    Neutron takes. Heat passes it on, and the server or agent does not start.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NeutronNetworkVLANRanges: datacentre:200:100
    +   NeutronNetworkVLANRanges: datacentre:100:200
    """,
)


@checks(INVALID_PHYSICAL_NETWORK, even_in_stock=True)
def malformed(overcloud: Overcloud) -> Iterator[Problem]:
    for word in overcloud.parameter(_VLAN_RANGES).words():
        parts = well_formed(_VLAN_RANGES, word)
        if not parts or (parts[1] and not 1 <= int(parts[1]) <= int(parts[2]) <= 4094):
            message = f"{word.shown} is not a VLAN range, so Neutron does not start."
            fix = "Write it like datacentre:1:1000, with IDs from 1 to 4094, the lower one first."
            yield at_value(word, message, fix, "error")
    for mappings in _for_all_roles(overcloud, _BRIDGES):
        seen = set()
        for word in mappings.words():
            name = word.value.partition(":")[0]
            if word.value.strip("'\"") and not well_formed(_BRIDGES, word):
                message = f"{word.shown} does not map a physical network to a bridge."
                yield at_value(word, message, "Write it like datacentre:br-ex.", "error")
            elif name in seen:
                message = f"The physical network {bare(name)} has two bridges."
                yield at_value(word, message, "Keep one.", "error")
            seen.add(name)


def _mapped(overcloud: Overcloud) -> set[str]:
    deployment = overcloud.deployment
    names = set() if deployment.value(_BRIDGES) is not None else {"datacentre"}
    for key, value in deployment.merged[DEFAULTS].values.items():
        if not _MAPPING.search(key) and not key.endswith(("Parameters", "ExtraConfig")):
            continue
        for path, text in leaves(value, (key,)):
            if isinstance(text, str) and any(_MAPPING.search(str(step)) for step in path):
                names.update(re.findall(r"[\w.-]+", text))
                names.update(map(str, path[-1:]))
    for role in overcloud.roles:
        defaults = role.definition.part("RoleParametersDefault").value
        names.update(re.findall(r"([\w.-]+):", str(defaults)))
    return names


UNKNOWN_PHYSICAL_NETWORK = Rule(
    "unknown-physical-network",
    "warning",
    """`NeutronNetworkVLANRanges` or `NeutronFlatNetworks` names a physical network that no bridge
    or device mapping has, so no port on it can be bound. A near miss of a mapped name is an error.
    In a stack that is not called `overcloud` it is a note, as edge stacks may map it. A compute
    role that maps no network of the tenants' VLANs is a warning too, and so is a bridge for a
    physical network that neither list has.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NeutronNetworkVLANRanges: provider:100:200
    +   NeutronBridgeMappings: datacentre:br-ex,provider:br-provider
    """,
)


@checks(UNKNOWN_PHYSICAL_NETWORK)
def unmapped(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    names = (_VLAN_RANGES, "NeutronFlatNetworks", "NeutronML2PhysicalNetworkMtus")
    lists = [overcloud.parameter(name) for name in names]
    if all(given.stock for given in lists):
        return
    mapped = _mapped(overcloud)
    # The stack that runs Neutron also lists the physical networks of edge stacks.
    alone = deployment.complete and deployment.command.stack == "overcloud"
    for given in lists:
        used = physical_networks(given)
        spare = mapped - used.keys()
        for name, word in used.items():
            if name in mapped or name in ("", "*") or word.stock:
                continue
            if not well_formed(given.name, word):
                # That has a finding of its own.
                continue
            meant = nearest(name, spare, cutoff=0.8)
            slip = meant and re.findall(r"\d+", meant) == re.findall(r"\d+", name)
            severity: Severity = "warning" if alone or slip else "note"
            if slip and nearest(name, spare, cutoff=0.9):
                severity = "error"
            yield at_value(
                word,
                f"No bridge or device is mapped to the physical network {bare(name)}.",
                f"Did you mean {meant}?" if meant else f"Map it in {_BRIDGES}, or remove it.",
                severity,
            )


@checks(UNKNOWN_PHYSICAL_NETWORK)
def computes_off_the_tenant_vlans(overcloud: Overcloud) -> Iterator[Problem]:
    types = overcloud.parameter("NeutronNetworkType").words()
    if not overcloud.deployment.complete or [word.value for word in types[:1]] != ["vlan"]:
        return
    ranges = (word.value for word in overcloud.parameter(_VLAN_RANGES).words())
    # One that nothing maps has a finding of its own.
    carriers = {each.partition(":")[0] for each in ranges if ":" in each} & _mapped(overcloud)
    for role in (each for each in overcloud.roles if each.count > 0 and carriers):
        bridges, cards = role.parameter(_BRIDGES), role.parameter("NeutronPhysicalDevMappings")
        own = physical_networks(bridges, cards).keys()
        if "NovaCompute" in role.running and bridges.inside and not own & carriers:
            names = listed(map(bare, sorted(carriers)), "or")
            message = f"Tenant networks are VLANs on {names}, which {role.name} does not map."
            yield at_value(bridges, message, f"Map it in this {_BRIDGES}.", "warning")


NETWORK_TYPE_MISMATCH = Rule(
    "network-type-mismatch",
    "warning",
    """`NeutronNetworkType` names a type that the mechanism driver or `NeutronTunnelTypes` cannot
    carry, leaves tenants no type that they can have, or both the OVN and Open vSwitch drivers are
    loaded. A type that is not in `NeutronTypeDrivers` is an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NeutronMechanismDrivers: ovn,openvswitch
    +   NeutronMechanismDrivers: ovn
    """,
)


@checks(NETWORK_TYPE_MISMATCH)
def mismatched_types(overcloud: Overcloud) -> Iterator[Problem]:
    running = overcloud.running
    if not running & {"NeutronApi", "NeutronServer"}:
        return
    types, drivers, type_drivers, tunnels = (
        overcloud.parameter(f"Neutron{name}")
        for name in ("NetworkType", "MechanismDrivers", "TypeDrivers", "TunnelTypes")
    )
    mechanisms = _values(drivers)
    if {"ovn", "openvswitch"} <= mechanisms:
        message = "The ovn and openvswitch drivers exclude each other."
        yield at_value(drivers, message, "Keep one.", "warning")
        return
    carried = overcloud.release.networking.ovn_tunnels
    # Neutron tries the types in order, so those after the first only come into play later.
    for place, kind in enumerate(types.words()):
        name = kind.value
        if "ovn" in mechanisms and name in _TUNNELS and name not in carried:
            message = f"The OVN driver cannot carry {name} networks."
            other, fix = drivers, "Write geneve."
        elif type_drivers.value and name not in _values(type_drivers):
            message = (
                f"{bare(name)} is not among the NeutronTypeDrivers, so Neutron does not start."
            )
            other, fix = (
                type_drivers,
                f"Add it there, or use {listed(sorted(_values(type_drivers)), 'or')}.",
            )
            place = 0
        elif "NeutronOvsAgent" in running and name in _TUNNELS and _lacks(tunnels, name):
            message = f"{name} is not among the NeutronTunnelTypes, so no port can be bound to it."
            other, fix = tunnels, f"Add {name} there."
        else:
            continue
        fatal = other is type_drivers and not (kind.stock and other.stock)
        severity = mildest(
            "error" if fatal else "warning", gravest_for_clash(overcloud, kind, other)
        )
        yield at_value(
            blamed(kind, other), message, fix, "note" if place and kind.stock else severity
        )


def _values(given: Value) -> set[str]:
    return {word.value for word in given.words()}


def _lacks(given: Value, word: str) -> bool:
    return given.value is not None and word not in _values(given)

"""Neutron's physical networks, network types and drivers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.wording import listed, nearest
from composer.checks.given import (
    Given,
    bare,
    blamed,
    ceiling,
    mildest,
    parameter,
    parameter_or_default,
)
from composer.checks.rule import Problem
from composer.checks.services.roster import running_anywhere
from composer.deployment.layer import DEFAULTS

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

_BRIDGES = "NeutronBridgeMappings"
_VLAN_RANGES = "NeutronNetworkVLANRanges"
# Parameters and hiera keys that tie a physical network to a bridge or device.
_MAPPING = re.compile(r"Mappings?$|Physnets$|_mappings$|PCIPassthrough$")
_TUNNELS = ("geneve", "gre", "vxlan")
# The first release whose OVN driver carries VXLAN is Victoria.
_OVN_VXLAN_FROM = 13


def _for_all_roles(deployment: Deployment, name: str) -> list[Given]:
    own = (parameter(deployment, f"{role.name}Parameters").part(name) for role in deployment.roles)
    return [parameter(deployment, name), *(given._replace(name=name) for given in own)]


def malformed(deployment: Deployment) -> Iterator[Problem]:
    for word in parameter(deployment, _VLAN_RANGES).words():
        parts = re.fullmatch(r"[^:]+(?::([0-9]{1,9}):([0-9]{1,9}))?", word.value)
        if not parts or (parts[1] and not 1 <= int(parts[1]) <= int(parts[2]) <= 4094):
            message = f"{word.shown} is not a VLAN range, so Neutron does not start."
            fix = "Write it like datacentre:1:1000, with IDs from 1 to 4094, the lower one first."
            yield word.problem(message, fix, "error")
    for mappings in _for_all_roles(deployment, _BRIDGES):
        seen = set()
        for word in mappings.words():
            name, _, bridge = word.value.partition(":")
            if word.value.strip("'\"") and (not name or not bridge or ":" in bridge):
                message = f"{word.shown} does not map a physical network to a bridge."
                yield word.problem(message, "Write it like datacentre:br-ex.", "error")
            elif name in seen:
                message = f"The physical network {bare(name)} has two bridges."
                yield word.problem(message, "Keep one.", "error")
            seen.add(name)


def _mapped(deployment: Deployment) -> set[str]:
    names = set() if deployment.value(_BRIDGES) is not None else {"datacentre"}
    for key, value in deployment.merged[DEFAULTS].values.items():
        if not _MAPPING.search(key) and not key.endswith(("Parameters", "ExtraConfig")):
            continue
        for path, text in leaves(value, (key,)):
            if isinstance(text, str) and any(_MAPPING.search(str(step)) for step in path):
                names.update(re.findall(r"[\w.-]+", text))
                names.update(map(str, path[-1:]))
    for role in deployment.roles:
        defaults = role.definition.get("RoleParametersDefault")
        names.update(re.findall(r"([\w.-]+):", str(defaults)))
    return names


def unmapped(deployment: Deployment) -> Iterator[Problem]:
    lists = [parameter(deployment, name) for name in (_VLAN_RANGES, "NeutronFlatNetworks")]
    if all(given.stock for given in lists):
        return
    mapped = _mapped(deployment)
    # The stack that runs Neutron also lists the physical networks of edge stacks.
    alone = deployment.complete and deployment.command.stack == "overcloud"
    for given in lists:
        used = {word.value.partition(":")[0].strip("'\""): word for word in given.words()}
        spare = mapped - used.keys()
        for name, word in used.items():
            if name in mapped or name in ("", "*") or word.stock:
                continue
            meant = nearest(name, spare, cutoff=0.8)
            slip = meant and re.findall(r"\d+", meant) == re.findall(r"\d+", name)
            severity: Severity = "warning" if alone or slip else "note"
            if slip and deployment.complete and nearest(name, spare, cutoff=0.9):
                severity = "error"
            yield word.problem(
                f"No bridge or device is mapped to the physical network {bare(name)}.",
                f"Did you mean {meant}?" if meant else f"Map it in {_BRIDGES}, or remove it.",
                severity,
            )


def mismatched_types(deployment: Deployment) -> Iterator[Problem]:
    running = running_anywhere(deployment)
    if not running & {"NeutronApi", "NeutronServer"}:
        return
    types, drivers, type_drivers, tunnels = (
        parameter_or_default(deployment, f"Neutron{name}")
        for name in ("NetworkType", "MechanismDrivers", "TypeDrivers", "TunnelTypes")
    )
    mechanisms = _values(drivers)
    if {"ovn", "openvswitch"} <= mechanisms:
        message = "The ovn and openvswitch drivers exclude each other."
        yield drivers.problem(message, "Keep one.", "warning")
        return
    carried = ("geneve", "vxlan") if deployment.release.major >= _OVN_VXLAN_FROM else ("geneve",)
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
        severity = mildest("error" if fatal else "warning", ceiling(deployment, (kind, other)))
        yield blamed(kind, other).problem(
            message, fix, "note" if place and kind.stock else severity
        )


def _values(given: Given) -> set[str]:
    return {word.value for word in given.words()}


def _lacks(given: Given, word: str) -> bool:
    return given.value is not None and word not in _values(given)

"""The spec's `firewall` rules as flows."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.addresses import parse_range, range_fix
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import did_you_mean, listed
from composer.cluster import protocols
from composer.cluster.faults import Faults
from composer.cluster.model import Cidr, DeployNetwork, Flow, HostGroup, PortRange
from composer.spec.model import ResolvedSpec

FIREWALL_SERVICE = "TripleoFirewall"

# The name ends up in Ansible variables, and beside a source and a service's name in a quoted
# nftables comment of at most 128 bytes.
_NAME = r"[A-Za-z0-9]([-A-Za-z0-9 _.,:/+]{0,38}[-A-Za-z0-9_.+])?"
type _Path = tuple[Any, ...]

FIREWALL_RULE = Rule(
    "firewall-rule",
    "error",
    "A firewall rule of the spec has a name, role, port, protocol or source that the release "
    "cannot act on.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      firewall:
    -   metrics: {ports: [91000], sources: [ctlplane]}
    +   metrics: {ports: [9100], sources: [ctlplane]}
    """,
)


def read_site_flows(spec: ResolvedSpec, faults: Faults) -> tuple[Flow, ...]:
    flows = []
    names: dict[str, str] = {}
    for name, rule in (spec.source.data.get("firewall") or {}).items():
        path = ("firewall", name)
        before = len(faults.findings)
        _check_name(str(name), names, path, faults)
        for key in (key for key in ("roles", "sources") if not rule.get(key, True)):
            fix = f"Name some, or remove the key to mean all {key}."
            faults.error(FIREWALL_RULE, (*path, key), f"{key} is empty.", fix, at_key=True)
        protocol = protocols.parse_protocol(rule.get("protocol", "tcp"))
        _check_protocol(spec, protocol, rule, path, faults)
        flow = Flow(
            str(name),
            HostGroup("", _roles(spec, rule, path, faults)),
            protocol,
            tuple(dict.fromkeys(_ports(rule, path, faults))),
            tuple(dict.fromkeys(_sources(spec, rule, path, faults))),
            path=(*path, "ports"),
        )
        # A rule that lost its sources to a typo would be reported again as open to the world.
        if len(faults.findings) == before:
            flows.append(flow)
    return tuple(flows)


def split_number(name: str) -> tuple[str, str]:
    """The number by which TripleO orders a rule, if the name starts with one, and the rest."""
    match = re.fullmatch(r"([0-9]{3}) +(.+)", name)
    return (match[1], match[2]) if match else ("", name)


def parse_ports(value: object) -> PortRange | None:
    match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", str(value))
    ports = PortRange(int(match[1]), int(match[2] or match[1])) if match else None
    return ports if ports and 1 <= ports.first <= ports.last <= 65535 else None


def _check_name(name: str, seen: dict[str, str], path: _Path, faults: Faults) -> None:
    number, words = split_number(name)
    if not re.fullmatch(_NAME, name):
        message = f"{shown('', name)} cannot be the name of a firewall rule."
        fix = "Use at most 40 letters, digits, inner spaces and the signs - _ . , : / +."
    elif number and not "005" <= number <= "997":
        message = f"TripleO keeps the number {number} for its own first and last rules."
        fix = "Use 005 to 997, or no number."
    elif seen.setdefault(words, name) != name:
        message = f"The rules {seen[words]} and {name} have the same name."
        fix = "Rename one of them."
    else:
        return
    faults.error(FIREWALL_RULE, path, message, fix, at_key=True)


def _check_protocol(
    spec: ResolvedSpec, protocol: str, rule: Mapping[str, Any], path: _Path, faults: Faults
) -> None:
    release = spec.release
    if not protocol:
        names = protocols.NAMES.values()
        message = f"{shown('', rule['protocol'])} is not a protocol."
        choices = f"Write {listed([*names, 'a number from 1 to 255'], 'or')}."
        fix = did_you_mean(str(rule["protocol"]), names, choices)
        faults.error(FIREWALL_RULE, (*path, "protocol"), message, fix)
    elif protocol in ("tcp", "udp") and not rule.get("ports"):
        message = f"The {protocol} rule {path[-1]} has no ports."
        faults.error(FIREWALL_RULE, path, message, "List them under ports.", at_key=True)
    elif rule.get("ports") and protocol not in protocols.WITH_PORTS:
        message = f"The protocol {protocol} has no ports."
        faults.error(FIREWALL_RULE, (*path, "ports"), message, "Remove ports.")
    elif rule.get("ports") and protocol == "sctp" and release.nodes.firewall == "nftables":
        message = f"{release.title} writes an sctp rule with ports in a form that nft refuses."
        fix = "Remove ports, and limit the rule by its sources."
        faults.error(FIREWALL_RULE, (*path, "ports"), message, fix)
    elif (
        release.nodes.firewall == "puppet"
        and protocols.PUPPET_NAMES.get(protocol, protocol).isdigit()
    ):
        message = f"{release.title}'s firewall has no name for protocol {protocol}."
        fix = f"Use a protocol's name, or {listed(protocols.PUPPET_NAMES, 'or')}."
        faults.error(FIREWALL_RULE, (*path, "protocol"), message, fix)


def _roles(
    spec: ResolvedSpec, rule: Mapping[str, Any], path: _Path, faults: Faults
) -> tuple[str, ...]:
    known = {role.name: role for role in spec.roles}
    names = rule.get("roles", list(known)) or ()
    for index, name in enumerate(names):
        place = (*path, "roles", index) if "roles" in rule else path
        if name not in known:
            fix = did_you_mean(name, known, f"The roles are {listed(known)}.")
            faults.error(FIREWALL_RULE, place, f"The spec has no role {name}.", fix)
        elif known[name].nodes and FIREWALL_SERVICE not in known[name].enabled:
            message = f"{name} does not run {FIREWALL_SERVICE}, so it would ignore this rule."
            fix = f"Add {FIREWALL_SERVICE} to the role, or leave the role out of the rule's roles."
            faults.error(FIREWALL_RULE, place, message, fix, at_key=True)
    return tuple(name for name in known if name in names)


def _ports(rule: Mapping[str, Any], path: _Path, faults: Faults) -> Iterator[PortRange]:
    for index, value in enumerate(rule.get("ports") or ()):
        ports = parse_ports(value)
        if ports:
            yield ports
        else:
            message = f"{shown('', value)} is not a port or a range of ports."
            fix = "Write 1 to 65535, or a rising range such as 8000-8080."
            faults.error(FIREWALL_RULE, (*path, "ports", index), message, fix)


def _sources(
    spec: ResolvedSpec, rule: Mapping[str, Any], path: _Path, faults: Faults
) -> Iterator[Cidr | DeployNetwork]:
    for index, text in enumerate(rule.get("sources") or ()):
        cidr = parse_range(text)
        if cidr:
            yield Cidr(str(cidr))
        elif text in spec.networks:
            yield DeployNetwork(text)
        else:
            message = f"{shown('', text)} is not an address, a range or a network of the deploy."
            choices = f"Write a range such as 192.0.2.0/24, or {listed(spec.networks, 'or')}."
            fix = range_fix(text, did_you_mean(text, spec.networks, choices))
            faults.error(FIREWALL_RULE, (*path, "sources", index), message, fix)

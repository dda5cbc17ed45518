"""One firewall rule, as each of TripleO's three engines reads it."""

import re
from collections.abc import Iterator

from composer.base.addresses import parse_range
from composer.base.findings import Severity
from composer.base.wording import listed, nearest
from composer.checks.blame import (
    at_key,
    at_value,
)
from composer.checks.rule import Problem
from composer.cluster.protocols import MULTIPORT_LIMIT
from composer.overcloud.value import Value
from composer.templates.releases import Release
lazy from composer.cluster.protocols import IPIP, NAMES, PUPPET_NAMES

_COMMON = "action chain destination dport extras ipversion jump port proto source sport state table"
_ANSIBLE = f"{_COMMON} interface limit limit_burst"
_LOGGING = "nft_flags nft_group nft_level nft_prefix nft_queue_threshold nft_snaplen"
_KEYS = {
    "puppet": f"{_COMMON} iniface tag",
    "iptables": _ANSIBLE,
    "nftables": f"{_ANSIBLE} {_LOGGING}",
}
_OTHER_NAMES = {
    "iniface": "interface",
    "interface": "iniface",
    "protocol": "proto",
    "src": "source",
}
_PORT_KEYS = ("dport", "port", "sport")


def rule_problems(name: str, rule: Value, release: Release) -> Iterator[Problem]:
    engine = release.nodes.firewall
    if not isinstance(rule.value, dict):
        message = f"The rule {name} is not a map."
        yield at_key(rule, message, "Indent dport and its other keys under it.", "error")
        return
    unknown = list(_unknown_keys(rule, release))
    yield from unknown
    if not unknown:
        yield from _portless(name, rule, engine)
    yield from _ports(rule, engine)
    yield from _addresses(rule)
    yield from _protocol(rule.part("proto"), engine)
    if engine == "puppet":
        yield from _puppet_name(name, rule)
    else:
        yield from _ansible_forms(rule, release)


def _unknown_keys(rule: Value, release: Release) -> Iterator[Problem]:
    known = _KEYS[release.nodes.firewall].split()
    for key, given in rule.entries():
        if key in known:
            continue
        meant = _OTHER_NAMES.get(key) or nearest(key, known)
        refused = release.nodes.firewall == "puppet"
        message = f"{release.title}'s firewall {'refuses' if refused else 'ignores'} the key {key}."
        fix = (
            f"Did you mean {meant}?" if meant else f"The keys are {listed(sorted(known), most=24)}."
        )
        yield at_key(given, message, fix, "error" if refused or meant else "warning")


def _portless(name: str, rule: Value, engine: str) -> Iterator[Problem]:
    values = rule.value
    extras = rule.part("extras")
    if values.get("proto", "tcp") not in ("tcp", "udp") or any(map(values.get, _PORT_KEYS)):
        return
    if values.get("chain") == "FORWARD" or values.get("table") == "nat":
        return
    if engine == "puppet":
        message = f"The rule {name} has no port, which Puppet refuses for TCP and UDP."
        yield at_key(rule, message, "Add dport, or write proto: all.", "error")
    elif not values.keys() & {"source", "interface", "jump", "action"} and not extras.value:
        message = f"The rule {name} has no port and no source, so it lets everything in."
        yield at_key(rule, message, "Add dport.", "warning")


def _ports(rule: Value, engine: str) -> Iterator[Problem]:
    for key in _PORT_KEYS:
        given = rule.part(key)
        ports = given.items() if isinstance(given.value, list) else [given]
        bad = [port for port in ports if port.value is not None and not _is_port(port.value)]
        for port in bad:
            message = f"{port.shown} is not a port or a range of ports."
            yield at_value(port, message, "Write a list like [80, '30000-32767'].", "error")
        weight = sum(2 if re.search(r"\d[-:]\d", str(port.value)) else 1 for port in ports)
        if engine == "puppet" and weight > MULTIPORT_LIMIT:
            message = f"A rule takes at most {MULTIPORT_LIMIT} ports, and a range counts as two."
            yield at_value(given, message, "Split the rule.", "error")
        elif engine == "nftables" and key != "sport" and isinstance(given.value, str) and not bad:
            message = f"The nftables templates take each character of {given.shown} for a port."
            yield at_value(given, message, f"Write a list: [{given.shown}].", "error")


def _is_port(value: object) -> bool:
    # A word is a service's name, and %{...} or {{ ... }} is looked up later.
    if isinstance(value, str) and re.search(r"^[a-z][\w-]*$|%{|{{", value):
        return True
    numbers = re.fullmatch(r"([0-9]{1,5})(?:[-:]([0-9]{1,5}))?", str(value))
    return bool(numbers and int(numbers[1]) <= int(numbers[2] or numbers[1]) < 2**16)


def _addresses(rule: Value) -> Iterator[Problem]:
    for key in ("source", "destination"):
        given = rule.part(key)
        if isinstance(given.value, (list, dict)):
            message = f"A rule takes one {key}, as text."
            yield at_value(given, message, "Write one rule for each range.", "error")
        elif re.fullmatch(r"[0-9./]+", str(given.value)) and not parse_range(
            str(given.value), strict=False
        ):
            message = f"{given.shown} is not an address or a range."
            yield at_value(given, message, "Write it like 192.0.2.0/24.", "error")


def _protocol(given: Value, engine: str) -> Iterator[Problem]:
    text = str(given.value)
    if text == "ipip":
        right = PUPPET_NAMES[IPIP] if engine == "puppet" else f"'{IPIP}'"
        message = "ipip names protocol 94, not the IP-in-IP that tunnels use."
        yield at_value(given, message, f"Write {right}.", "warning")
    elif engine == "puppet" and text.isdigit():
        name = NAMES.get(text) or PUPPET_NAMES.get(text, "its name")
        yield at_value(given, "Puppet takes no protocol numbers.", f"Write {name}.", "error")


def _puppet_name(name: str, rule: Value) -> Iterator[Problem]:
    severity: Severity = "error"
    if not re.match(r"[0-9]", name):
        message = f"Puppet refuses the rule {name}: its name must start with a number."
    elif name > "999 drop all":
        message, severity = f"The rule {name} comes after the one that drops all.", "warning"
    else:
        return
    yield at_key(rule, message, "Start the name with three digits, 005 to 997.", severity)


def _ansible_forms(rule: Value, release: Release) -> Iterator[Problem]:
    action, port, state = map(rule.part, ("action", "port", "state"))
    if release.nodes.firewall == "nftables":
        if isinstance(state.value, str) and state.value:
            message = f"The nftables templates take each character of {state.shown} for a state."
            yield at_value(state, message, f"Write a list: [{state.shown}].", "error")
        return
    if action.value not in (None, "insert", "append", "drop"):
        message = f"{release.title} hands action to Ansible, which takes insert, append or drop."
        yield at_value(
            action, message, "Remove it: a rule accepts unless jump says otherwise.", "error"
        )
    if port.value is not None and "dport" not in rule.value:
        message = f"{release.title}'s firewall does not read the value of port."
        yield at_key(port, message, "Write dport.", "error")

"""The ports that a deployment's parameters open on a role."""

import json
import re
from collections.abc import Iterator
from typing import Any

from composer.analysis.concealing import Concealer
from composer.base.nested import as_map
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import FIREWALL_HIERA_KEY

_RULES_PARAMETER = re.compile(r"(Extra|Role|Kubernetes\w+)FirewallRules")
_WORDS = {"source": "from", "network": "from network", "destination": "to"}


class OpenPorts:
    def __init__(self, overcloud: Overcloud, concealer: Concealer) -> None:
        self._overcloud = overcloud
        self._concealer = concealer
        stack = overcloud.deployment.stack
        self._declarers = {
            name: {at for at, _ in stack.declarations[name]}
            for name in filter(_RULES_PARAMETER.fullmatch, stack.declarations)
        }

    def of(self, role: Role) -> set[str]:
        """Each as text, such as `6443/tcp from 192.0.2.0/24`."""
        rules = (rule for rules in self._rule_sets(role) for rule in as_map(rules).values())
        safe = (self._concealer.screen.masked("", rule) for rule in rules)
        return {port for rule in safe if isinstance(rule, dict) for port in _ports(rule)}

    def _rule_sets(self, role: Role) -> Iterator[Any]:
        deployment = self._overcloud.deployment
        for name, declarers in self._declarers.items():
            given = role.parameter(name)
            rules = (given.part(role.name) if name == "RoleFirewallRules" else given).value
            starts = (deployment.registry.resolve(service).location for service in role.services)
            if rules and declarers & deployment.stack.reach(starts).keys():
                yield rules
        if "TripleoFirewall" in role.running and deployment.release.nodes.firewall == "puppet":
            yield from (
                each.value for key, each in role.hiera.items() if FIREWALL_HIERA_KEY.fullmatch(key)
            )


def ports_of_plain_rules(path: tuple[Any, ...], value: Any) -> list[str] | None:
    """None unless `value`, at this path into a parameter, is nothing but rules that accept."""
    holders = [n for n, key in enumerate(path) if _holds_rules(str(key))]
    depth = holders[0] + (3 if path[holders[0]] == "RoleFirewallRules" else 2) if holders else None
    if not isinstance(value, dict) or not value or (depth and len(path) > depth):
        return None
    if len(path) == depth:
        is_plain = str(value.get("action", value.get("jump", "accept"))).lower() == "accept"
        return list(_ports(value)) if is_plain else None
    inner = [ports_of_plain_rules((*path, key), item) for key, item in value.items()]
    return None if None in inner else [port for each in inner for port in each or ()]


def _holds_rules(key: str) -> bool:
    return bool(_RULES_PARAMETER.fullmatch(key) or FIREWALL_HIERA_KEY.fullmatch(key))


def _ports(rule: dict[Any, Any]) -> Iterator[str]:
    details = dict(rule)
    protocol = details.pop("proto", "tcp")
    ports = details.pop("dport", None) or details.pop("port", None) or []
    words = [
        f"{_WORDS.get(key, key)} {item if isinstance(item, str) else json.dumps(item, default=str)}"
        for key, item in sorted(details.items(), key=lambda entry: str(entry[0]))
    ]
    numbers = ports if isinstance(ports, list) else [ports]
    for port in [f"{number}/{protocol}".replace(":", "-") for number in numbers] or [protocol]:
        yield " ".join([str(port), *words])

"""The ports that a deployment's parameters open on a role."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from composer.deployment.deployment import DeployedRole, Deployment
from composer.templates.names import full_name

_RULES_PARAMETER = re.compile(r"(Extra|Role|Kubernetes\w+)FirewallRules")
_HIERA_KEY = re.compile(r"tripleo(::|\.)\w+(::|\.)firewall_rules")
_WORDS = {"source": "from", "network": "from network", "destination": "to"}


def holds_rules(deployment: Deployment, key: object) -> bool:
    """Whether a parameter or a key of Puppet's data is one that `open_ports` reads."""
    by_puppet = deployment.release.nodes.firewall == "puppet" and _HIERA_KEY.fullmatch(str(key))
    return bool(by_puppet or _RULES_PARAMETER.fullmatch(str(key)))


def open_ports(deployment: Deployment, role: DeployedRole) -> set[str]:
    """Each as text, such as `6443/tcp from 192.0.2.0/24`. A rule's name does not count."""
    rules = (rule for rules in _rule_sets(deployment, role) for rule in _map(rules).values())
    return {port for rule in rules for port in _ports(_map(rule))}


def _rule_sets(deployment: Deployment, role: DeployedRole) -> Iterator[Any]:
    resolve = deployment.registry.resolve
    templates = deployment.stack.reach(resolve(service).location for service in role.services)
    own = _map(deployment.value(f"{role.name}Parameters"))
    for template in templates.values():
        for name in filter(_RULES_PARAMETER.fullmatch, template.parameters):
            by_role = template.parameters[name].role_specific and name in own
            rules = own[name] if by_role else deployment.value(name)
            yield _map(rules).get(role.name) if name == "RoleFirewallRules" else rules
    firewall = full_name("TripleoFirewall")
    if firewall in role.services and deployment.registry.is_on(firewall):
        older = role.definition.get("deprecated_param_extraconfig", "")
        names = ("ExtraConfig", older, f"{role.name}ExtraConfig")
        hiera = {key: item for name in names for key, item in _map(deployment.value(name)).items()}
        keys = (key for key in hiera if _HIERA_KEY.fullmatch(str(key)))
        yield from (hiera[key] for key in keys if holds_rules(deployment, key))


def _ports(rule: dict[Any, Any]) -> Iterator[str]:
    details = dict(rule)
    protocol = details.pop("proto", "tcp")
    ports = details.pop("dport", None) or details.pop("port", None) or []
    words = [
        f"{_WORDS.get(key, key)} {item if isinstance(item, str) else json.dumps(item)}"
        for key, item in sorted(details.items(), key=lambda entry: str(entry[0]))
    ]
    numbers = ports if isinstance(ports, list) else [ports]
    for port in [f"{number}/{protocol}".replace(":", "-") for number in numbers] or [protocol]:
        yield " ".join([str(port), *words])


def _map(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {}

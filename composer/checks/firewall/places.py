"""Where firewall rules are written, and whether the release looks there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from composer.base.wording import listed, nearest
from composer.checks.firewall.forms import rule_problems
from composer.checks.given import Given, mildest, parameter
from composer.checks.rule import Problem
from composer.checks.services.roster import Roster, rosters

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

_EXTRA_RULES = "ExtraFirewallRules"
_HIERA_KEY = re.compile(r"tripleo(?:::|\.)(\w+)(?:::|\.)firewall_rules")


class _RuleSet(NamedTuple):
    key: str
    rules: Given
    # None if it is for all roles.
    roster: Roster | None


def _hiera_sets(deployment: Deployment, roles: list[Roster]) -> Iterator[_RuleSet]:
    owners: dict[str, Roster | None] = {"ExtraConfig": None}
    for roster in roles:
        older = roster.role.definition.get("deprecated_param_extraconfig")
        owners.update({name: roster for name in (f"{roster.name}ExtraConfig", older) if name})
    for name, owner in owners.items():
        for key, given in parameter(deployment, name).entries():
            if _HIERA_KEY.fullmatch(key) and given.value:
                yield _RuleSet(key, given._replace(name=key), owner)


def _sets_in_force(deployment: Deployment) -> list[_RuleSet]:
    roles, release = rosters(deployment), deployment.release
    if release.nodes.firewall == "puppet":
        return list(_hiera_sets(deployment, roles))
    sets = [_RuleSet(_EXTRA_RULES, parameter(deployment, _EXTRA_RULES), None)]
    for roster in roles if release.nodes.extra_firewall_rules == "role" else ():
        own = parameter(deployment, f"{roster.name}Parameters").part(_EXTRA_RULES)
        sets.append(_RuleSet(_EXTRA_RULES, own._replace(name=_EXTRA_RULES), roster))
    return [rule_set for rule_set in sets if rule_set.rules.value]


def ignored(deployment: Deployment) -> Iterator[Problem]:
    release, roles = deployment.release, rosters(deployment)
    if release.nodes.firewall != "puppet":
        for key, rules, roster in _hiera_sets(deployment, roles):
            by_role = roster and release.nodes.extra_firewall_rules == "role"
            place = f" in {roster.name}Parameters" if roster and by_role else ""
            message = f"{release.title} sets up the firewall with Ansible, and ignores {key}."
            fix = f"Move the rules to {_EXTRA_RULES}{place}."
            yield rules.problem(message, fix, "note" if rules.stock else "error", key=True)
    anywhere = any("TripleoFirewall" in roster.running for roster in roles)
    for key, rules, roster in _sets_in_force(deployment) if roles and deployment.complete else ():
        if not ("TripleoFirewall" in roster.running if roster else anywhere):
            who = f"{roster.name} does not run" if roster else "No role runs"
            yield rules.problem(
                f"{who} TripleoFirewall, so these rules are not applied.",
                "Add the service, or remove the rules.",
                mildest(
                    "note" if rules.stock else "warning", roster.ceiling if roster else "error"
                ),
                key=True,
            )
        elif not rules.stock:
            yield from _unknown_service(deployment, key, rules)


def _unknown_service(deployment: Deployment, key: str, rules: Given) -> Iterator[Problem]:
    match = _HIERA_KEY.fullmatch(key)
    if match and match[1] != "firewall":
        templates = deployment.stack.templates.values()
        names = {t.service_name.replace("-", "_") for t in templates if t.service_name}
        if match[1] not in names:
            meant = nearest(match[1], names, cutoff=0.85)
            fix = f"Did you mean {meant}?" if meant else "Use tripleo::firewall::firewall_rules."
            message = f"No role runs a service called {match[1]}, so these rules are not applied."
            yield rules.problem(message, fix, "warning" if meant else "note", key=True)


def replaced(deployment: Deployment) -> Iterator[Problem]:
    sets = _sets_in_force(deployment)
    shared = {key: dict(rules.entries()) for key, rules, roster in sets if roster is None}
    for key, rules, roster in sets:
        if roster is None or not isinstance(rules.value, dict):
            continue
        own = dict(rules.entries())
        if lost := [name for name in shared.get(key, ()) if name not in own]:
            yield rules.problem(
                f"On {roster.name} these rules replace those for all roles, "
                f"so it goes without {listed(lost, most=3)}.",
                "Repeat them here.",
                mildest("warning", roster.ceiling),
                key=True,
            )


def misread(deployment: Deployment) -> Iterator[Problem]:
    for key, rules, _ in _sets_in_force(deployment):
        if isinstance(rules.value, list):
            message = f"{key} is a list, but must be a map of rules by name."
            yield rules.problem(message, "Remove the dashes.", "error")
        for name, rule in rules.entries():
            yield from rule_problems(name, rule, deployment.release)

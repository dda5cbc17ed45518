"""Where firewall rules are written, and whether the release looks there."""

from collections.abc import Iterator

from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import (
    at_key,
    at_value,
    gravest_on_role,
    mildest,
)
from composer.checks.firewall.forms import rule_problems
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import FIREWALL_HIERA_KEY

_EXTRA_RULES = "ExtraFirewallRules"


class _RuleSet(Record):
    key: str
    rules: Value
    # None if it is for all roles.
    role: Role | None


def _hiera_sets(overcloud: Overcloud) -> Iterator[_RuleSet]:
    for name, role in overcloud.hiera_maps.items():
        for key, rules in overcloud.parameter(name).entries():
            if FIREWALL_HIERA_KEY.fullmatch(key) and rules.value:
                yield _RuleSet(key, rules._replace(name=key), role)


def _sets_in_force(overcloud: Overcloud) -> list[_RuleSet]:
    roles, release = overcloud.roles, overcloud.release
    if release.nodes.firewall == "puppet":
        return list(_hiera_sets(overcloud))
    sets = [_RuleSet(_EXTRA_RULES, overcloud.parameter(_EXTRA_RULES), None)]
    for role in roles:
        if (own := role.parameter(_EXTRA_RULES)).inside:
            sets.append(_RuleSet(_EXTRA_RULES, own, role))
    return [rule_set for rule_set in sets if rule_set.rules.value]


FIREWALL_RULES_IGNORED = Rule(
    "firewall-rules-ignored",
    "error",
    """Firewall rules stand where this release does not look. From Ussuri the hiera keys
    `tripleo::firewall::firewall_rules` and `tripleo.<service>.firewall_rules` are ignored, and the
    ports stay shut. It is a warning when the role does not run TripleoFirewall, or when the service
    in the key is misspelt.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ExtraConfig:
    -     tripleo::firewall::firewall_rules:
    -       300 metrics: {dport: [9100]}
    +   ExtraFirewallRules:
    +     300 metrics: {dport: [9100]}
    """,
)


@checks(FIREWALL_RULES_IGNORED)
def ignored(overcloud: Overcloud) -> Iterator[Problem]:
    release, roles = overcloud.release, overcloud.roles
    if release.nodes.firewall != "puppet":
        for key, rules, role in _hiera_sets(overcloud):
            by_role = any(p.role_specific for p in overcloud.parameters.declarations(_EXTRA_RULES))
            place = f" in {role.name}Parameters" if role and by_role else ""
            message = f"{release.title} sets up the firewall with Ansible, and ignores {key}."
            fix = f"Move the rules to {_EXTRA_RULES}{place}."
            yield at_key(rules, message, fix, "error")
    anywhere = any("TripleoFirewall" in role.running for role in roles)
    for key, rules, role in (
        _sets_in_force(overcloud) if roles and overcloud.deployment.complete else ()
    ):
        if not ("TripleoFirewall" in role.running if role else anywhere):
            who = f"{role.name} does not run" if role else "No role runs"
            yield at_key(
                rules,
                f"{who} TripleoFirewall, so these rules are not applied.",
                "Add the service, or remove the rules.",
                mildest("warning", gravest_on_role(role) if role else "error"),
            )
        elif not rules.stock:
            yield from _unknown_service(overcloud, key, rules)


def _unknown_service(overcloud: Overcloud, key: str, rules: Value) -> Iterator[Problem]:
    match = FIREWALL_HIERA_KEY.fullmatch(key)
    if match and match[1] != "firewall":
        templates = overcloud.deployment.stack.templates.values()
        names = {t.service_name.replace("-", "_") for t in templates if t.service_name}
        if match[1] not in names:
            meant = nearest(match[1], names, cutoff=0.85)
            fix = f"Did you mean {meant}?" if meant else "Use tripleo::firewall::firewall_rules."
            message = f"No role runs a service called {match[1]}, so these rules are not applied."
            yield at_key(rules, message, fix, "warning" if meant else "note")


FIREWALL_RULES_REPLACED = Rule(
    "firewall-rules-replaced",
    "warning",
    """A role has its own firewall rules, and rules for all roles are set too. The role's replace
    the others; they are not merged.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
        ExtraFirewallRules:
          300 metrics: {dport: [9100]}
        ComputeParameters:
          ExtraFirewallRules:
    +       300 metrics: {dport: [9100]}
            310 console: {dport: [5900]}
    """,
)


@checks(FIREWALL_RULES_REPLACED)
def replaced(overcloud: Overcloud) -> Iterator[Problem]:
    sets = _sets_in_force(overcloud)
    shared = {key: dict(rules.entries()) for key, rules, role in sets if role is None}
    for key, rules, role in sets:
        if role is None or not isinstance(rules.value, dict):
            continue
        own = dict(rules.entries())
        if lost := [name for name in shared.get(key, ()) if name not in own]:
            yield at_key(
                rules,
                f"On {role.name} these rules replace those for all roles, "
                f"so it goes without {listed(lost, most=3)}.",
                "Repeat them here.",
                mildest("warning", gravest_on_role(role)),
            )


FIREWALL_RULE_FORM = Rule(
    "firewall-rule-form",
    "error",
    """A firewall rule is in a form that this release refuses or misreads. Puppet (up to Train)
    needs a name that starts with a number and is not one of TripleO's own, and a port for TCP and
    UDP. Ansible (from Ussuri) ignores unknown keys, which widens the rule, and up to Wallaby takes
    neither `action: accept` nor `port`. The nftables templates (Zed) split `dport: '6443'` into the
    ports 6, 4 and 3: write a list.""",
    """
      $ compose-env check --release zed -e site.yaml
      # site.yaml
      parameter_defaults:
        ExtraFirewallRules:
    -     300 api: {dport: '6443'}
    +     300 api: {dport: [6443]}
    """,
)


@checks(FIREWALL_RULE_FORM, even_in_stock=True)
def misread(overcloud: Overcloud) -> Iterator[Problem]:
    for key, rules, _ in _sets_in_force(overcloud):
        if isinstance(rules.value, list):
            message = f"{key} is a list, but must be a map of rules by name."
            yield at_value(rules, message, "Remove the dashes.", "error")
        for name, rule in rules.entries():
            yield from rule_problems(name, rule, overcloud.release)


@checks(FIREWALL_RULE_FORM)
def taken_titles(overcloud: Overcloud) -> Iterator[Problem]:
    sets = _sets_in_force(overcloud)
    # These keys take the place of the templates' own rules for SSH.
    keeps_ssh = not any("sshd" in key or "tripleo_firewall" in key for key, _, _ in sets)
    for _, rules, _ in sets:
        for title, rule in rules.entries():
            if title in overcloud.release.nodes.own_firewall_rules and (
                keeps_ssh or "ssh" not in title
            ):
                message = f"TripleO already declares the rule {title}, so Puppet stops."
                yield at_key(rule, message, "Give yours another name.", "error")

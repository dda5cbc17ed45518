"""Composed rules, loaded by tripleo-ansible's own code: nftables for Zed, iptables for Wallaby."""

import yaml

from tests.cluster.kubespray import NODE_FACTS
from tools.upstream import source_of

CTLPLANE = "192.0.2.0/24"
_LOCALHOST = "all: {hosts: {localhost: null}}"
_NFT_PARTS = ("chains", "ruleset", "jump-chain")


def rules_of(parameters, *services):
    """With `network` replaced as the service templates do it, which tests/heat proves."""
    rules = {}
    for service in services:
        for name, rule in parameters[f"Kubernetes{service}FirewallRules"].items():
            rules[name] = dict(rule)
            if rules[name].pop("network", None):
                rules[name]["source"] = CTLPLANE
    return rules


def _with_tripleos_own(release, rules):
    roles = source_of("tripleo-ansible", release) / "tripleo_ansible/roles"
    defaults = yaml.safe_load((roles / "tripleo_firewall/defaults/main.yml").read_text())
    every = {**defaults["tripleo_firewall_default_rules"], **rules}
    return [{"rule_name": name, "rule": every[name]} for name in sorted(every)]


def nft_scripts(checkout, machine, *rule_sets):
    """For each set of rules, what a node loads when it boots."""
    role = source_of("tripleo-ansible", "zed") / "tripleo_ansible/roles/tripleo_nftables"
    tasks = [
        {
            "template": {"src": f"{part}.j2", "dest": str(machine.root / f"{index}-{part}.nft")},
            "vars": {"tripleo_nftables_rules": _with_tripleos_own("zed", rules)},
        }
        for index, rules in enumerate(rule_sets)
        for part in _NFT_PARTS
    ]
    if not (machine.root / "templates").exists():
        (machine.root / "templates").symlink_to(role / "templates")
    play = {"hosts": "all", "gather_facts": False, "vars": NODE_FACTS, "tasks": tasks}
    checkout.play(machine, _LOCALHOST, [play])
    layout = (role / "files/iptables.nft").read_text()
    return [
        "\n".join([layout, *((machine.root / f"{index}-{p}.nft").read_text() for p in _NFT_PARTS)])
        for index in range(len(rule_sets))
    ]


def load_nft(machine, script):
    machine.run("nft", "-f", "-", input=f"flush ruleset\n{script}")


def load_iptables(checkout, machine, rules):
    plugins = source_of("tripleo-ansible", "wallaby") / "tripleo_ansible/ansible_plugins"
    # Only IPv4, which halves the time.
    named = _with_tripleos_own("wallaby", rules)
    wanted = [
        each for each in reversed(named) if each["rule"].setdefault("ipversion", "ipv4") == "ipv4"
    ]
    task = {"tripleo_iptables": {"tripleo_rules": wanted}}
    play = {"hosts": "all", "gather_facts": False, "vars": NODE_FACTS, "tasks": [task]}
    machine.run("nft", "flush", "ruleset")
    checkout.play(
        machine, _LOCALHOST, [play], variables={"ANSIBLE_ACTION_PLUGINS": str(plugins / "action")}
    )

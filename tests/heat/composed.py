"""Takes composed output to Heat, and reads firewall rules out of what Heat makes."""

import composer
from tests.heat import harness


def environment_files(tree, folder, spec, **options):
    """The -e files, in order, of a spec composed for a rendered tree."""
    composition = composer.compose(
        spec, release=tree.release.name, templates_path=tree.path, **options
    )
    (folder / "env.yaml").write_text(composition.emit())
    return [*composition.environments, folder / "env.yaml"]


def firewall_rules(release, role_data):
    """The rules that a role's hosts get, from the only place where the release looks."""
    if "firewall_rules" in role_data:
        return role_data["firewall_rules"]
    if release.nodes.firewall == "iptables":
        return role_data["host_prep_tasks"][0]["vars"]["tripleo_firewall_rules"]
    # In a whole stack's outputs, the merged settings replace the role's own.
    hiera = role_data.get("merged_config_settings") or role_data["config_settings"]
    rules = {}
    for service in role_data["service_names"]:
        for key in (f"tripleo::{service}::firewall_rules", f"tripleo.{service}.firewall_rules"):
            found = hiera.get(key, {})
            assert rules.keys().isdisjoint(found), "Puppet refuses a name declared twice"
            rules.update(found)
    return rules


def openings(rules, *services):
    """(protocol, port, source) of each port that the named services of ours open."""
    return {
        (rule["proto"], port, rule.get("source"))
        for name, rule in rules.items()
        if name.endswith(tuple(f"({service})" for service in services))
        for port in rule.get("dport", [None])
    }


def chains(tree, folder, spec, roles, *, after=(), **options):
    files = environment_files(tree, folder, spec, **options)
    return harness.create_chains(tree, [*files, *after], roles)

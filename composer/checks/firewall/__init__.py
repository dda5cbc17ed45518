"""Rules about a site's own firewall rules."""

from composer.checks.firewall import places
from composer.checks.rule import Rule

RULES = [
    Rule(
        "firewall-rules-ignored",
        "error",
        "Firewall rules stand where this release does not look. From Ussuri the hiera keys "
        "`tripleo::firewall::firewall_rules` and `tripleo.<service>.firewall_rules` are ignored, "
        "and the ports stay shut. It is a warning when the role does not run TripleoFirewall, or "
        "when the service in the key is misspelt.",
        places.ignored,
    ),
    Rule(
        "firewall-rules-replaced",
        "warning",
        "A role has its own firewall rules, and rules for all roles are set too. The role's "
        "replace the others; they are not merged.",
        places.replaced,
    ),
    Rule(
        "firewall-rule-form",
        "error",
        "A firewall rule is in a form that this release refuses or misreads. Puppet (up to Train) "
        "needs a number at the start of the name and a port for TCP and UDP. Ansible (from "
        "Ussuri) ignores unknown keys, which widens the rule, and up to Wallaby takes neither "
        "`action: accept` nor `port`. The nftables templates (Zed) split `dport: '6443'` into "
        "the ports 6, 4 and 3: write a list.",
        places.misread,
    ),
]

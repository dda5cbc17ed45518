"""The findings that composer.cluster gives while a spec is composed."""

from __future__ import annotations

from composer.checks.rule import Rule

RULES = [
    Rule("host-count", "error", "A role's count disagrees with the number of its hosts."),
    Rule("host-name", "error", "A host's name is not a lower-case DNS name."),
    Rule(
        "host-address",
        "error",
        "The address of a host or load balancer is not one that a host can have.",
    ),
    Rule("repeated-host", "error", "Two hosts have the same name or the same address."),
]

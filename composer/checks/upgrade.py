"""The findings of `compose-env upgrade`, which compares two trees."""

from __future__ import annotations

from composer.checks.rule import Rule

RULES = [
    Rule(
        "removed-service",
        "error",
        "A role lists a service that the later release does not map, so Heat will refuse the "
        "stack. `upgrade -o` renames it if it has a successor, and else comments it out.",
    ),
    Rule(
        "switched-service",
        "warning",
        "A service that runs on a role today will not run there on the later release, or the "
        "reverse, although none of your files changed.",
    ),
    Rule(
        "added-service",
        "warning",
        "The later release adds a service, which is on, to the stock role of this name. Your own "
        "list of the role's services lacks it.",
    ),
    Rule(
        "removed-parameter",
        "error",
        "A template in use reads the parameter today, and none will on the later release, so the "
        "setting is lost in silence. It is a warning if a template that is not in use still "
        "declares it, and a note if it has no effect today either.",
    ),
    Rule(
        "removed-file",
        "error",
        "The command, a mapping or one of your templates names a stock file that the later "
        "release lacks. The client will fail.",
    ),
    Rule(
        "removed-mapping",
        "error",
        "A template asks for this type today, and none will on the later release, so the mapping "
        "is ignored. It is a note if the mapping only turns something off.",
    ),
    Rule(
        "changed-merge",
        "error",
        "Several files set the parameter, and the later release merges them to another value. "
        "From Wallaby on, a later map replaces an earlier one unless a strategy says otherwise.",
    ),
]

"""The rules that are applied while a role spec is read and resolved."""

from __future__ import annotations

from composer.checks.rule import Rule

RULES = [
    Rule(
        "spec-schema",
        "error",
        "The spec has an unknown key, or a value of the wrong kind, by its JSON Schema.",
    ),
    Rule(
        "spec-repeated-key",
        "error",
        "A key is written twice in one map of the spec, so the first value is lost. "
        "A warning if both values are the same.",
    ),
    Rule("spec-cycle", "error", "An `extends`, a role's `from` or a group leads back to itself."),
    Rule(
        "spec-release",
        "error",
        "Nothing says which release to compose for. A warning if the spec names one release "
        "and the templates are of another: the templates win.",
    ),
    Rule(
        "spec-conflict",
        "error",
        "`parameters` sets something that is composed from another part of the spec, "
        "such as a role's count or services.",
    ),
    Rule(
        "unknown-role",
        "error",
        "A role starts from one that neither the spec nor the templates have, or is no stock "
        "role and has no services.",
    ),
    Rule(
        "needs-roles-file",
        "error",
        "The roles data lacks a role of the spec. A deploy ignores such a role without a word.",
    ),
    Rule("unknown-service", "error", "The release has no service or group of this name."),
    Rule(
        "service-off",
        "error",
        "A service that the spec names is off, and cannot be turned on by a mapping alone: the "
        "stock environments disagree on its template, also set parameters, or do not exist.",
    ),
    Rule(
        "nic-config",
        "error",
        "`nic_config` names a Heat template where the deploy uses Ansible ones, or the reverse.",
    ),
]

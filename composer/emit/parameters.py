"""The `parameter_defaults` of the composed environment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.findings import Finding
from composer.base.wording import listed
from composer.deployment.layer import DEFAULTS
from composer.emit.settings import Settings
from composer.spec.entries import Entry
from composer.spec.resolve import Plan
from composer.spec.roles import Draft
from composer.templates.names import full_name


def parameter_entries(
    plan: Plan, platform: Sequence[Settings], findings: list[Finding]
) -> list[Entry]:
    """Each parameter once. One that the spec sets in two ways is added to `findings`."""
    entries: dict[str, Entry] = {e.key: e for e in plan.entries if e.section == DEFAULTS}
    for entry in (
        *(entry for draft in plan.drafts for entry in _role_entries(plan, draft, platform)),
        *_unused_roles(plan),
        *_host_names(plan),
        *(entry for settings in platform for entry in _platform_entries(settings)),
    ):
        entries[entry.key] = entry
    for key, value in plan.spec.data.get("parameters", {}).items():
        own = Entry(DEFAULTS, key, value, "The spec's own parameters", ("parameters", key))
        entries[key] = _joined(plan, entries[key], own, findings) if key in entries else own
    findings += _stray_counts(plan)
    return list(entries.values())


def _platform_entries(settings: Settings) -> Iterator[Entry]:
    for key, value in settings.parameters.items():
        parts = dict.fromkeys(value, settings.origin) if key in settings.shared else {}
        yield Entry(DEFAULTS, key, value, settings.comment, settings.origin, parts)


def _role_entries(plan: Plan, draft: Draft, platform: Sequence[Settings]) -> Iterator[Entry]:
    name, at = draft.name, ("roles", draft.name)
    heading, position = f"The role {name}", plan.spec.locate(at)
    yield Entry(DEFAULTS, f"{name}Count", draft.nodes, heading, plan.spec.locate((*at, "count")))
    swaps = [f"{s.name} in place of {s.instead_of}" for s in draft.services if s.instead_of]
    yield Entry(
        DEFAULTS,
        f"{name}Services",
        [full_name(service.name) for service in draft.services],
        heading,
        position,
        {index: service.position for index, service in enumerate(draft.services)},
        (f"{plan.resolved.release.title} has {listed(swaps)}.",) if swaps else (),
    )
    values: dict[str, Any] = {}
    parts: dict[str, Any] = {}
    for settings in platform:
        for key, value in settings.role_parameters.get(name, {}).items():
            values[key], parts[key] = value, settings.origin
    for key, written in draft.parameters.items():
        values[key], parts[key] = written
    if values:
        yield Entry(DEFAULTS, f"{name}Parameters", values, heading, position, parts)


def _left_out(plan: Plan) -> list[Any]:
    """The tree's default roles that are deployed although the spec lacks them."""
    ours = {draft.name for draft in plan.drafts}
    roles = () if plan.before.command.roles_file else plan.before.roles_data.entries
    return [role for role in roles if role["name"] not in ours]


def _unused_roles(plan: Plan) -> Iterator[Entry]:
    heading = "Default roles that the spec leaves out"
    for role in _left_out(plan):
        key = f"{role['name']}Count"
        if str(plan.before.value(key, role.get("CountDefault", 0))) != "0":
            yield Entry(DEFAULTS, key, 0, heading, plan.spec.locate(("roles",)))


def _stray_counts(plan: Plan) -> Iterator[Finding]:
    for role in _left_out(plan):
        key = f"{role['name']}Count"
        if str(plan.spec.data.get("parameters", {}).get(key, 0)) != "0":
            yield _conflict(
                plan,
                ("parameters", key),
                f"{key} gives nodes to a role that the spec leaves out, whose services are off.",
                f"Put {role['name']} under roles, with its count.",
            )


def _host_names(plan: Plan) -> Iterator[Entry]:
    names, parts = {}, {}
    for role in plan.resolved.roles:
        for index, (default, host) in enumerate(zip(role.default_hostnames, role.hosts)):
            names[default], parts[default] = host.name, ("roles", role.name, "hosts", index, "name")
    if names:
        heading = f"Host names, in the stack {plan.before.command.stack}"
        yield Entry(DEFAULTS, "HostnameMap", names, heading, plan.spec.locate(("roles",)), parts)


def _joined(plan: Plan, ours: Entry, theirs: Entry, findings: list[Finding]) -> Entry:
    """A map under `parameters` may add keys to one that other parts of the spec fill."""
    at = ("parameters", ours.key)
    if ours.value == theirs.value or ours.heading.startswith("Default roles"):
        return ours
    if isinstance(ours.value, dict) and isinstance(theirs.value, dict):
        clashes = [key for key in theirs.value if key in ours.value]
        if not clashes and ours.parts:
            parts = {**ours.parts, **{key: (*at, key) for key in theirs.value}}
            return ours._replace(value={**ours.value, **theirs.value}, parts=parts)
    message = f"{ours.key} is composed from another part of the spec, so one value would be lost."
    fix = "Remove it here, and set it under roles, kubernetes, openshift or firewall."
    findings.append(_conflict(plan, at, message, fix))
    return ours


def _conflict(plan: Plan, at: tuple[str, str], message: str, fix: str) -> Finding:
    return Finding("spec-conflict", "error", plan.spec.locate(at), at[1], message, fix)

"""The `parameter_defaults` of the composed environment."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.findings import Finding
from composer.base.wording import listed
from composer.base.yaml_writer import Inline, plain
from composer.deployment.layer import DEFAULTS
from composer.emit.settings import Settings
from composer.overcloud.physical_networks import BRIDGE_AGENTS
from composer.site.parameters import (
    DEFAULT_BRIDGE,
    DEFAULT_PHYSNET,
    bridge_mappings,
    device_mappings,
)
from composer.site.records import SiteRole
from composer.spec.entries import ComposedEntry
from composer.spec.planned import SpecDeployment
from composer.spec.roles import DraftRole
from composer.spec.rules import SPEC_CONFLICT
from composer.spec.stated import stated_value
from composer.templates.names import full_name

_UNUSED_ROLES = "Default roles that the spec leaves out"


def parameter_entries(
    planned: SpecDeployment, platform: Sequence[Settings], findings: list[Finding]
) -> list[ComposedEntry]:
    """Each parameter once. One that the spec sets in two ways is added to `findings`."""
    entries: dict[str, ComposedEntry] = {}
    roles = zip(planned.drafts, planned.resolved.site.roles)
    for entry in (
        *(entry for each in roles for entry in _role_entries(planned, *each, platform)),
        *_unused_roles(planned),
        *(entry for entry in planned.entries if entry.section == DEFAULTS),
        *(entry for settings in platform for entry in _platform_entries(settings)),
    ):
        entries[entry.key] = entry
    for key, value in planned.spec.data.get("parameters", {}).items():
        own = ComposedEntry(DEFAULTS, key, value, "The spec's own parameters", ("parameters", key))
        entries[key] = _joined(planned, entries[key], own, findings) if key in entries else own
    findings += _stray_counts(planned)
    return list(entries.values())


def _platform_entries(settings: Settings) -> Iterator[ComposedEntry]:
    for key, value in settings.parameters.items():
        parts = dict.fromkeys(value, settings.origin) if key in settings.shared else {}
        yield ComposedEntry(DEFAULTS, key, value, settings.comment, settings.origin, parts)


def _role_entries(
    planned: SpecDeployment, draft: DraftRole, role: SiteRole, platform: Sequence[Settings]
) -> Iterator[ComposedEntry]:
    name, at = draft.name, ("roles", draft.name)
    heading, position = f"The role {name}", planned.spec.locate(at)
    yield ComposedEntry(
        DEFAULTS, f"{name}Count", draft.nodes, heading, planned.spec.locate((*at, "count"))
    )
    swaps = [f"{s.name} in place of {s.instead_of}" for s in draft.services if s.instead_of]
    yield ComposedEntry(
        DEFAULTS,
        f"{name}Services",
        [full_name(service.name) for service in draft.services],
        heading,
        position,
        {index: service.position for index, service in enumerate(draft.services)},
        (f"{planned.resolved.release.label} has {listed(swaps)}.",) if swaps else (),
    )
    values: dict[str, Any] = {}
    parts: dict[str, Any] = {}
    if "nics" in draft.wiring:
        values = _neutron_values(planned, draft, role)
        parts = dict.fromkeys(values, planned.spec.locate(draft.wiring["nics"].path))
    for settings in platform:
        for key, value in settings.role_parameters.get(name, {}).items():
            values[key], parts[key] = value, settings.origin
    for key, written in draft.parameters.items():
        values[key], parts[key] = written
    if values:
        yield ComposedEntry(DEFAULTS, f"{name}Parameters", values, heading, position, parts)


def _left_out(planned: SpecDeployment) -> list[Any]:
    """The tree's default roles that are deployed although the spec lacks them."""
    ours = {draft.name for draft in planned.drafts}
    roles = () if not planned.before.roles_data.stock else planned.before.roles_data.entries
    return [role for role in roles if role["name"] not in ours]


def _unused_roles(planned: SpecDeployment) -> Iterator[ComposedEntry]:
    for role in _left_out(planned):
        key = f"{role['name']}Count"
        if str(planned.before.value(key, role.get("CountDefault", 0))) != "0":
            yield ComposedEntry(DEFAULTS, key, 0, _UNUSED_ROLES, planned.spec.locate(("roles",)))


def _stray_counts(planned: SpecDeployment) -> Iterator[Finding]:
    for role in _left_out(planned):
        key = f"{role['name']}Count"
        if str(planned.spec.data.get("parameters", {}).get(key, 0)) != "0":
            yield _conflict(
                planned,
                ("parameters", key),
                f"{key} gives nodes to a role that the spec leaves out, whose services are off.",
                f"Put {role['name']} under roles, with its count.",
            )


def _neutron_values(planned: SpecDeployment, draft: DraftRole, role: SiteRole) -> dict[str, Any]:
    """The mappings that follow from the role's `nics`, unless the spec sets its own."""
    enabled = next(each.enabled for each in planned.resolved.roles if each.name == role.name)
    bridges, devices = bridge_mappings(role), device_mappings(role)
    values = {}
    if enabled.intersection(BRIDGE_AGENTS) and bridges != [f"{DEFAULT_PHYSNET}:{DEFAULT_BRIDGE}"]:
        values["NeutronBridgeMappings"] = Inline(bridges)
    if devices and "NeutronSriovAgent" in enabled:
        values["NeutronPhysicalDevMappings"] = Inline(devices)
    return {
        key: value
        for key, value in values.items()
        if key not in draft.base.get("RoleParametersDefault", ())
        and stated_value(planned.spec, planned.before, key) is None
    }


def _joined(
    planned: SpecDeployment, ours: ComposedEntry, theirs: ComposedEntry, findings: list[Finding]
) -> ComposedEntry:
    """A map under `parameters` may add keys to one that other parts of the spec fill."""
    at = ("parameters", ours.key)
    # `_stray_counts` has better words for the count of a role that is left out.
    is_stray = any(ours.key == f"{role['name']}Count" for role in _left_out(planned))
    if plain(ours.value) == theirs.value or is_stray:
        return ours
    if isinstance(ours.value, dict) and isinstance(theirs.value, dict):
        clashes = [
            key
            for key in theirs.value
            if plain(ours.value.get(key, theirs.value[key])) != theirs.value[key]
        ]
        if not clashes and ours.parts:
            parts = {**ours.parts, **{key: (*at, key) for key in theirs.value}}
            return ours._replace(value={**ours.value, **theirs.value}, parts=parts)
    message = f"{ours.key} is composed from another part of the spec, so one value would be lost."
    fix = "Remove it here, and set it under roles, networks, kubernetes, openshift or firewall."
    findings.append(_conflict(planned, at, message, fix))
    return ours


def _conflict(planned: SpecDeployment, at: tuple[str, str], message: str, fix: str) -> Finding:
    return SPEC_CONFLICT.finding(planned.spec.locate(at), at[1], message, fix)

"""Parameters that no template in use declares, or that are on their way out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from composer.base.findings import Position, Severity
from composer.checks.parameters.lookup import Stray, lookup_of
from composer.checks.rule import Problem, unless_stock
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, SECTIONS, Layer, Setting
from composer.deployment.usage import file_name
from composer.deployment.values import coerced


def unknown_parameters(deployment: Deployment) -> Iterator[Problem]:
    for setting, stray in _strays(deployment):
        if not stray.declared_in and not stray.absent_role:
            yield unknown(deployment, setting.layer, setting.position, setting.key, stray)


def unknown(
    deployment: Deployment, layer: Layer, position: Position, name: str, stray: Stray
) -> Problem:
    if joined := re.match(r"(\w+)[:= ]", name):
        # What follows is the value, which may be a secret.
        message = f"{joined[1]} and its value have run together into one key."
        fix = "Put a colon and a space between them."
        return Problem(position, joined[1], message, fix, unless_stock(layer, "error"))
    message = f"No template declares {name}."
    if name == "ExtraFirewallRules" and deployment.release.nodes.extra_firewall_rules == "none":
        fix = "Put the rules under tripleo::firewall::firewall_rules in ExtraConfig."
        return Problem(position, name, message, fix, unless_stock(layer, "error"))
    if stray.slip_for:
        fix = f"Write {stray.slip_for}."
        return Problem(position, name, message, fix, unless_stock(layer, "error"))
    fix = f"Did you mean {stray.guess}?" if stray.guess else "Remove it: it has no effect."
    severity = unless_stock(layer) if deployment.usage.whole else "note"
    return Problem(position, name, message, fix, severity)


def inactive_parameters(deployment: Deployment) -> Iterator[Problem]:
    for setting, stray in _strays(deployment):
        if stray.declared_in and not setting.layer.stock and deployment.usage.whole:
            yield inactive(deployment, setting.position, setting.key, stray.declared_in)


def inactive(deployment: Deployment, position: Position, name: str, at: Location) -> Problem:
    message = f"{name} has no effect: {file_name(at)} declares it, but is not in use."
    return Problem(
        position, name, message, f"{_how_to_use(deployment, at)}, or remove the setting."
    )


def idle_files(deployment: Deployment) -> Iterator[Problem]:
    lookup = lookup_of(deployment)
    for layer in lookup.layers:
        settings = list(layer.settings(DEFAULTS))
        if not settings or layer.section(REGISTRY) or layer.section(PARAMETERS):
            continue
        if any(setting.key in lookup.active for setting in settings):
            continue
        strays = [lookup.stray(setting.key, setting.value) for setting in settings]
        unused = [stray.declared_in for stray in strays if stray and stray.declared_in]
        if len(unused) == len(settings) and deployment.usage.whole:
            name = file_name(layer.location)
            message = f"{name} has no effect: no template in use declares any of its parameters."
            fix = f"{_how_to_use(deployment, unused[0])}, or leave the file out."
            position = layer.named_at if layer.stock else layer.source.locate((DEFAULTS,))
            yield Problem(position, name, message, fix)


def absent_roles(deployment: Deployment) -> Iterator[Problem]:
    if not deployment.roles_data.readable:
        return
    roles = lookup_of(deployment).roles
    for setting, stray in _strays(deployment):
        if (role := stray.absent_role) is None:
            continue
        count = deployment.setting(f"{role}Count")
        severity: Severity = "warning" if count is None and not setting.layer.stock else "note"
        message = f"{setting.key} has no effect: the roles data has no role {role}."
        if count and _is_same(count, setting) and _counts_nodes(count):
            message = f"{setting.key} deploys no nodes: the roles data has no role {role}."
            sure = deployment.command.complete and not setting.layer.stock
            severity = "error" if sure else "warning"
        yield Problem(setting.position, setting.key, message, roles.advice(role), severity)


def deprecated_parameters(deployment: Deployment) -> Iterator[Problem]:
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        declarations = lookup.active.get(setting.key, ())
        if declarations and all(parameter.deprecated for _, parameter in declarations):
            where = file_name(declarations[0][0])
            message = f"{setting.key} is deprecated, and a later release may drop it in silence."
            fix = f"See {where} for what replaces it."
            yield Problem(setting.position, setting.key, message, fix, unless_stock(setting.layer))


def _strays(deployment: Deployment) -> Iterator[tuple[Setting, Stray]]:
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        # The rule wrong-section knows more about the others.
        named_like_one = "::" not in setting.key and setting.key not in SECTIONS
        if named_like_one and (stray := lookup.stray(setting.key, setting.value)):
            yield setting, stray


def _how_to_use(deployment: Deployment, location: Location) -> str:
    template = deployment.files.template(location)
    service = template and template.service_name
    if service and service.endswith("_base"):
        return f"Turn on a service of {service.removesuffix('_base')}"
    if service:
        return f"Turn on the service {service} and list it in a role"
    return f"Map a type that is in use to {file_name(location)}"


def _is_same(one: Setting, other: Setting) -> bool:
    return one[:3] == other[:3]


def _counts_nodes(count: Setting) -> bool:
    try:
        return bool(coerced("number", count.value) > 0)
    except ValueError:
        return False

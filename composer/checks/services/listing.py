"""Role lists against the registry: services that are unmapped, unlisted or listed twice."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from composer.base.findings import Severity
from composer.base.wording import listed, nearest
from composer.checks.rule import Problem
from composer.checks.services.roster import Roster, rosters, stock_lists
from composer.deployment.layer import REGISTRY, Layer, Setting
from composer.templates.names import NONE, SERVICE_PREFIX, full_name, short_name

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment


def unmapped(deployment: Deployment) -> Iterator[Problem]:
    advice = functools.cache(lambda service: _advice(deployment, service))
    for roster in rosters(deployment):
        written = roster.role.definition.get("ServicesDefault") or ()
        # roles-shape has reported these.
        malformed = {str(item) for item in written if not isinstance(item, str)}
        for index in roster.listed.values():
            service = roster.role.services[index]
            resolution = deployment.registry.resolve(service)
            if resolution.chain or service.startswith("OS::Heat::") or service in malformed:
                continue
            if service.endswith((".yaml", ".template")):
                continue
            fix, misspelt = advice(service)
            unsure: Severity = "warning" if misspelt else "note"
            yield Problem(
                deployment.locate_service(roster.role, index),
                service,
                f"{roster.name} lists {service}, which the registry does not map.",
                fix,
                None if deployment.complete else unsure,
            )


def _advice(deployment: Deployment, service: str) -> tuple[str, bool]:
    """The fix, and whether the name is surely wrong whatever other files map."""
    short, registry = short_name(service.strip()), deployment.registry
    if full_name(short) in registry.mappings:
        return f"Write exactly {full_name(short)}.", True
    if successor := deployment.release.replacements.get(short):
        return f"{deployment.release.title} has {full_name(successor)} in its place.", True
    environments = [
        path
        for path, sections in deployment.catalog.environments_mentioning(service)
        if service in sections.get(REGISTRY, {}) and not path.startswith("ci/")
    ]
    if environments:
        return f"Add {listed(environments, 'or', most=3)} with -e, or remove the service.", False
    known = [short_name(key) for key in registry.mappings if key.startswith(SERVICE_PREFIX)]
    if meant := nearest(short.rpartition("Services::")[2], known, cutoff=0.88):
        return f"Did you mean {full_name(meant)}?", True
    return "Remove it from the role, or map it in resource_registry.", False


def in_no_role(deployment: Deployment) -> Iterator[Problem]:
    if not deployment.roles_data.readable:
        return
    registry = deployment.registry
    services = {service for role in deployment.roles for service in role.services}
    used = services | {step.key for name in services for step in registry.resolve(name).chain}
    for layer in deployment.layers[1:]:
        enabled = [s for s in layer.settings(REGISTRY) if _turns_on(deployment, s)]
        unused = [setting for setting in enabled if setting.key not in used]
        if unused:
            mapped = sum(target != NONE for target in layer.section(REGISTRY).values())
            yield from _unused(deployment, layer, unused, whole_file=len(unused) == mapped)


def _turns_on(deployment: Deployment, setting: Setting) -> bool:
    registry, key = deployment.registry, setting.key
    if not key.startswith(SERVICE_PREFIX) or not registry.is_on(key):
        return False
    winner = registry.mappings.get(key)
    if winner is None or winner.layer is not setting.layer:
        return False
    # Stock files swap the templates of many services that a site may well not have.
    by_default = deployment.layers[0].section(REGISTRY).get(key, NONE)
    return not setting.layer.stock or by_default == NONE


def _unused(
    deployment: Deployment, layer: Layer, settings: list[Setting], *, whole_file: bool
) -> Iterator[Problem]:
    stock = stock_lists(deployment.catalog.tree)
    base = deployment.layers[0].section(REGISTRY)
    for setting in settings:
        service = short_name(setting.key)
        carriers = sorted(name for name, services in stock.items() if service in services)
        # A key that nothing knows is the registry rules' to report.
        if not carriers and setting.key not in base:
            continue
        if not carriers and setting.key in deployment.catalog.shared_services:
            continue
        wanted = (whole_file or not layer.stock) and deployment.complete
        example = f", as the stock role {min(carriers, key=len)} does" if carriers else ""
        yield Problem(
            setting.position,
            setting.key,
            f"{service} is turned on, but no role lists it, so it is not deployed.",
            f"List it in a role{example}.",
            None if wanted else "note",
        )
        # A stock file that does nothing is one mistake.
        whole_file = False


def repeated(deployment: Deployment) -> Iterator[Problem]:
    for roster in rosters(deployment):
        yield from _listed_twice(deployment, roster)
        yield from _one_template_twice(deployment, roster)


def _listed_twice(deployment: Deployment, roster: Roster) -> Iterator[Problem]:
    last = {name: index for index, name in enumerate(roster.role.services)}
    counts = Counter(roster.role.services)
    for name, index in ((name, last[name]) for name, count in counts.items() if count > 1):
        service = short_name(name)
        matters = service in roster.running and not roster.stock
        yield Problem(
            deployment.locate_service(roster.role, index),
            name,
            f"{roster.name} lists {service} more than once.",
            "Keep one.",
            None if matters else "note",
        )


def _one_template_twice(deployment: Deployment, roster: Roster) -> Iterator[Problem]:
    by_template: dict[object, str] = {}
    for service in roster.running:
        location = deployment.registry.resolve(full_name(service)).location
        first = by_template.setdefault(location, service)
        if first == service or location is None or not location.in_tree:
            continue
        lists = stock_lists(deployment.catalog.tree).values()
        usual = roster.stock or sum({first, service} <= services for services in lists) > 2
        yield Problem(
            roster.locate(service),
            full_name(service),
            f"{roster.name} lists {first} and {service}, which both deploy {location.path}.",
            "Keep one.",
            "note" if usual or roster.ceiling == "note" else None,
        )

"""Role lists against the registry: services that are unmapped, unlisted or listed twice."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from composer.base.findings import Severity
from composer.base.wording import listed
from composer.checks.rule import Problem
from composer.checks.services.roster import Roster, rosters
from composer.checks.spelling import Speller
from composer.deployment.layer import REGISTRY
from composer.templates.names import SERVICE_PREFIX, full_name, short_name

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
    if successor := deployment.release.composing.replacements.get(short):
        return f"{deployment.release.title} has {full_name(successor)} in its place.", True
    environments = [
        path
        for path, sections in deployment.catalog.environments_mentioning(service)
        if service in sections.get(REGISTRY, {}) and not path.startswith("ci/")
    ]
    if environments:
        return f"Add {listed(environments, 'or', most=3)} with -e, or remove the service.", False
    known = [short_name(key) for key in registry.mappings if key.startswith(SERVICE_PREFIX)]
    speller, name = Speller(known), short.rpartition("Services::")[2]
    if meant := name if name in known else speller.slip(name):
        return f"Did you mean {full_name(meant)}?", True
    if meant := speller.guess(name):
        return f"Remove it from the role, unless you meant {full_name(meant)}.", False
    return "Remove it from the role, or map it in resource_registry.", False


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
        lists = deployment.catalog.tree.stock_services.values()
        usual = roster.stock or sum({first, service} <= services for services in lists) > 2
        yield Problem(
            roster.locate(service),
            full_name(service),
            f"{roster.name} lists {first} and {service}, which both deploy {location.path}.",
            "Keep one.",
            "note" if usual or roster.ceiling == "note" else None,
        )

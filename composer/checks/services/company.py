"""Services that need or exclude each other."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from composer.base.findings import Severity
from composer.base.wording import listed
from composer.checks.given import mildest
from composer.checks.rule import Problem
from composer.checks.services.knowledge import (
    CONTAINER,
    EXCLUSIONS,
    NEEDS,
    PACEMAKER_MANAGED,
    TLS_AWARE,
    Need,
)
from composer.checks.services.roster import Roster, rosters, template_of
from composer.templates.names import full_name

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

_IMAGE = re.compile(r"(Docker|Container)\w*Image")


def exclusive(deployment: Deployment) -> Iterator[Problem]:
    roles = rosters(deployment)
    everywhere = {s: roster for roster in roles if roster.role.nodes > 0 for s in roster.running}
    for these, those, reason, severity, same_role in EXCLUSIONS:
        groups = [dict.fromkeys(r.running, r) for r in roles] if same_role else [everywhere]
        for group in groups:
            pairs = ((a, b) for a in these.split() for b in those.split())
            for one, other in (pair for pair in pairs if pair[0] in group and pair[1] in group):
                resolved = (deployment.registry.resolve(full_name(s)) for s in (one, other))
                if len({resolution.location for resolution in resolved}) == 1:
                    continue
                roster = group[one]
                where = f"{roster.name} runs" if same_role else "The overcloud runs"
                yield Problem(
                    roster.locate(one),
                    full_name(one),
                    f"{where} {one} and {other}, which both {reason}.",
                    "Remove one from the role, or map it to OS::Heat::None.",
                    mildest(severity, roster.ceiling if deployment.complete else "note"),
                )


def missing(deployment: Deployment) -> Iterator[Problem]:
    said: set[tuple[str, str]] = set()
    for roster, service, need in unmet_needs(deployment):
        scope = roster.name if need.same_role else ""
        if (scope, need.any_of) not in said:
            said.add((scope, need.any_of))
            yield _missing(deployment, roster, service, need)


def unmet_needs(deployment: Deployment) -> Iterator[tuple[Roster, str, Need]]:
    roles = sorted(rosters(deployment), key=lambda roster: roster.role.nodes <= 0)
    anywhere = {service for roster in roles for service in roster.running}
    kinds = functools.cache(lambda service: _kinds(deployment, service))
    for need in NEEDS:
        options, subjects = need.any_of.split(), set(need.services.split())
        if not need.even_if_off and not _turned_on(deployment, need):
            continue
        for roster in roles:
            here = roster.listed if need.listing_is_enough else roster.running
            present = here if need.same_role else anywhere
            if any(option in present for option in options) or not _holds(deployment, roster, need):
                continue
            for service in roster.running:
                meant = service in subjects or subjects & kinds(service)
                if meant and (need.kind is None or need.kind in kinds(service)):
                    yield roster, service, need
                    break


def _turned_on(deployment: Deployment, need: Need) -> list[str]:
    return [s for s in need.any_of.split() if deployment.registry.is_on(full_name(s))]


def _kinds(deployment: Deployment, service: str) -> set[str]:
    location = deployment.registry.resolve(full_name(service)).location
    template = template_of(deployment, service)
    if template is None or location is None or not location.in_tree:
        return set()
    kinds = {CONTAINER} if any(map(_IMAGE.fullmatch, template.parameters)) else set()
    if "EnableInternalTLS" in template.parameters:
        kinds.add(TLS_AWARE)
    managed = re.search(r"/pacemaker/(?!clustercheck|pacemaker)|-pacemaker-", location.path)
    return kinds | {PACEMAKER_MANAGED} if managed else kinds


def _holds(deployment: Deployment, roster: Roster, need: Need) -> bool:
    if need.beside and need.beside not in roster.running:
        return False
    if need.when is None:
        return True
    name, wanted = need.when
    own = deployment.value(f"{roster.name}Parameters")
    value = own[name] if isinstance(own, Mapping) and name in own else deployment.value(name)
    return str(value).lower() == wanted


def _missing(deployment: Deployment, roster: Roster, service: str, need: Need) -> Problem:
    options = need.any_of.split()
    available = _turned_on(deployment, need)
    off = [option for option in options if option in roster.listed]
    severity: Severity = need.severity
    if off and need.same_role:
        # Vendors' trees turn more on by default, and so may a file that could not be read.
        severity = "warning" if deployment.complete else "note"
    if available:
        fix = f"Add {full_name(available[0])} to {roster.name if need.same_role else 'a role'}"
        fix += f", or turn on {listed(off, 'or', most=3)}." if off else "."
    elif off:
        fix = f"Add the environment that turns {off[0]} on."
    else:
        fix = (
            f"Add {full_name(options[0])} to {roster.name} and turn it on, or use another template."
        )
    known = [option for option in options if full_name(option) in deployment.registry.mappings]
    names = listed(list(dict.fromkeys([*available, *off, *known] or options))[:2], "or")
    where = "on the same role" if need.same_role else "on some role"
    comma = "," if need.reason.startswith(("or ", "as ")) else ""
    return Problem(
        roster.locate(service),
        full_name((available or off or options)[0]),
        f"{service} on {roster.name} needs {names} {where}{comma} {need.reason}.",
        fix,
        mildest(severity, roster.ceiling),
    )

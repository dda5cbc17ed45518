"""Services that the tree's stock roles carry, and that a role like them leaves out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from composer.base.wording import listed
from composer.checks.given import mildest
from composer.checks.rule import Problem
from composer.checks.services.company import unmet_needs
from composer.checks.services.knowledge import ESSENTIAL
from composer.checks.services.roster import Roster, rosters
from composer.deployment.layer import REGISTRY
from composer.templates.names import NONE, full_name

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

# A habit is what this share of some stock roles do.
_SHARE = 0.8
# Two roles are alike when they share this much of what sets them apart from the rest.
_ALIKE = 0.65


def left_out(deployment: Deployment) -> Iterator[Problem]:
    roles = rosters(deployment)
    # A list in an environment is there to differ from the usual one.
    judged = [r for r in roles if r.listed_in_data and not r.stock and r.running]
    if not judged:
        return
    stock = deployment.catalog.tree.stock_services
    everywhere = _habits(stock.values())
    special = {name: services - everywhere for name, services in stock.items()}
    # For each service, what each role that lists it has in particular.
    hosts: dict[str, set[frozenset[str]]] = {}
    for roster in roles:
        particular = frozenset(roster.listed.keys() - everywhere)
        for service in roster.listed:
            hosts.setdefault(service, set()).add(particular)
    needed = {(r.name, s) for r, _, need in unmet_needs(deployment) for s in need.any_of.split()}

    def lacking(roster: Roster, services: set[str]) -> list[str]:
        absent = (s for s in services - roster.listed.keys() if (roster.name, s) not in needed)
        return sorted(s for s in absent if deployment.registry.is_on(full_name(s)))

    for roster in judged:
        for service in lacking(roster, everywhere):
            yield _not_on_every_node(deployment, roster, service, stock, service in hosts)
        own = roster.listed.keys() - everywhere
        # Its own stock version may have the same gap, so that has no say.
        peers = [n for n, services in special.items() if n != roster.name and _alike(own, services)]
        usual = _habits([special[name] for name in peers]) if len(peers) > 1 else set()
        # A service on a role of another kind was moved there on purpose.
        gaps = [s for s in lacking(roster, usual) if all(_alike(own, h) for h in hosts.get(s, ()))]
        if gaps:
            yield Problem(
                roster.locate_list(),
                full_name(gaps[0]),
                f"{roster.name} lacks {listed(gaps)}, which stock roles like it, "
                f"such as {min(peers, key=len)}, run.",
                "Add what these nodes need.",
            )


def _habits(lists: Collection[frozenset[str]]) -> set[str]:
    counts = Counter(service for services in lists for service in services)
    return {service for service, count in counts.items() if count >= _SHARE * len(lists)}


def _alike(one: set[str], other: frozenset[str]) -> bool:
    return len(one & other) > _ALIKE * len(one | other)


def _not_on_every_node(
    deployment: Deployment,
    roster: Roster,
    service: str,
    stock: Mapping[str, frozenset[str]],
    listed_elsewhere: bool,
) -> Problem:
    asked_for = deployment.layers[0].section(REGISTRY).get(full_name(service), NONE) == NONE
    # If the tree's own version of the role lacks it too, that is the tree's blemish.
    essential = service in ESSENTIAL and service in stock.get(roster.name, ESSENTIAL)
    count = sum(service in services for services in stock.values())
    return Problem(
        roster.locate_list(),
        full_name(service),
        f"{roster.name} lacks {service}, which is on and which {count} of the {len(stock)} "
        "stock roles list.",
        f"Add {full_name(service)}, unless these nodes must do without it.",
        mildest(
            "warning" if listed_elsewhere and (essential or asked_for) else "note", roster.ceiling
        ),
    )

"""Services that the tree's stock roles carry together, and that a role leaves out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from composer.checks.given import mildest
from composer.checks.rule import Problem
from composer.checks.services.company import unmet_needs
from composer.checks.services.knowledge import ESSENTIAL
from composer.checks.services.roster import Roster, rosters, stock_lists
from composer.deployment.layer import REGISTRY
from composer.templates.names import NONE, full_name

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

# A habit is what this share of the stock roles do, of at least so many.
_SHARE = 0.8
_FEWEST = 3


class _Habits:
    """Sets of stock roles are bit masks: each role is compared with thousands of them."""

    def __init__(self, lists: Mapping[str, frozenset[str]]) -> None:
        self.bits = {name: 1 << index for index, name in enumerate(lists)}
        self.everyone = (1 << len(lists)) - 1
        self.carriers: dict[str, int] = {}
        for name, services in lists.items():
            for service in services:
                self.carriers[service] = self.carriers.get(service, 0) | self.bits[name]

    def usual(self, service: str, among: int) -> tuple[int, int] | None:
        """How many of the roles `among` list the service, and of how many, if most do."""
        total, count = bin(among).count("1"), bin(among & self.carriers[service]).count("1")
        return (count, total) if total >= _FEWEST and count >= _SHARE * total else None


def left_out(deployment: Deployment) -> Iterator[Problem]:
    roles = rosters(deployment)
    # A list in an environment is there to differ from the usual one.
    judged = [r for r in roles if r.listed_in_data and not r.stock and r.running]
    if not judged:
        return
    habits = _Habits(stock_lists(deployment.catalog.tree))
    candidates = [s for s in sorted(habits.carriers) if deployment.registry.is_on(full_name(s))]
    needed = {(r.name, s) for r, _, need in unmet_needs(deployment) for s in need.any_of.split()}
    hosts = {s: [roster for roster in roles if s in roster.listed] for s in candidates}
    # For each service, those that every role of this deployment lists beside it.
    beside = {s: set.intersection(*(set(r.listed) for r in on)) for s, on in hosts.items() if on}
    for roster in judged:
        # Its own stock version may have the same gap.
        others = habits.everyone & ~habits.bits.get(roster.name, 0)
        for service in candidates:
            if service in roster.listed or (roster.name, service) in needed:
                continue
            if usual := habits.usual(service, others):
                yield _on_every_node(deployment, roster, service, usual, listed=service in beside)
            elif service in beside or _on_by_default(deployment, service):
                yield from _with_partner(roster, service, habits, others, beside.get(service))


def _on_by_default(deployment: Deployment, service: str) -> bool:
    return bool(deployment.layers[0].section(REGISTRY).get(full_name(service), NONE) != NONE)


def _on_every_node(
    deployment: Deployment, roster: Roster, service: str, usual: tuple[int, int], *, listed: bool
) -> Problem:
    wanted = listed and (service in ESSENTIAL or not _on_by_default(deployment, service))
    return Problem(
        roster.locate_list(),
        full_name(service),
        f"{roster.name} lacks {service}, which is on and which {usual[0]} of {usual[1]} "
        "stock roles list.",
        f"Add {full_name(service)}, unless these nodes must do without it.",
        mildest("warning" if wanted else "note", roster.ceiling),
    )


def _with_partner(
    roster: Roster, service: str, habits: _Habits, others: int, beside: set[str] | None
) -> Iterator[Problem]:
    for partner in roster.running:
        # A role that has the service without its partner shows that they were split on purpose.
        if partner not in habits.carriers or (beside is not None and partner not in beside):
            continue
        if usual := habits.usual(service, habits.carriers[partner] & others):
            yield Problem(
                roster.locate_list(),
                full_name(service),
                f"{roster.name} lacks {service}, which is on and which {usual[0]} of the "
                f"{usual[1]} stock roles with {partner} list.",
                f"Add {full_name(service)}, unless these nodes must do without it.",
            )
            return

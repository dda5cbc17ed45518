"""Services that a later release lacks, switches or adds."""

from __future__ import annotations

from collections.abc import Iterator

from composer.analysis.upgrade.edits import Edit
from composer.analysis.upgrade.move import Break, Move
from composer.analysis.upgrade.renames import advice, type_renames
from composer.base.findings import Position
from composer.base.wording import listed
from composer.checks.services.roster import Roster, rosters, stock_lists
from composer.deployment.deployment import Deployment
from composer.deployment.layer import REGISTRY
from composer.templates.names import NONE, full_name, short_name


def service_breaks(move: Move) -> Iterator[Break]:
    later = {roster.name: roster for roster in rosters(move.new)}
    for old in rosters(move.old):
        if (new := later.get(old.name)) is None:
            continue
        yield from _removed(move, old, new)
        if old.ceiling != "note":
            yield from _switched(move, old, new)
            yield from _added(move, old, new)


def _is_mapped(deployment: Deployment, service: str) -> bool:
    return not deployment.registry.resolve(service).is_dead_end


def _removed(move: Move, old: Roster, new: Roster) -> Iterator[Break]:
    taken = set(new.role.services)
    for index, service in enumerate(new.role.services):
        if _is_mapped(move.new, service) or not _was_known(move, service):
            continue
        position, short = move.new.locate_service(new.role, index), short_name(service)
        successors = type_renames(service, move.new.release)
        successor = next((key for key in successors if _is_mapped(move.new, key)), None)
        edit = Edit("remove", position, service)
        ran = short in old.running
        fix = advice(service) or (
            "Remove it, and plan for doing without it." if ran else "Remove it: it is off."
        )
        if successor in taken:
            fix = f"Remove it: the role lists {short_name(successor or '')}, which takes over."
        elif successor and ran:
            taken.add(successor)
            fix, edit = f"Write {successor}.", Edit("rename", position, service, successor)
        if new.stock:
            fix = "Set the role's services in a file of your own."
        message = f"{new.name} {'runs' if ran else 'lists'} {short}, which {move.title} lacks."
        yield Break.of("removed-service", "error", position, service, message, fix, edit)


def _was_known(move: Move, service: str) -> bool:
    """A name that is misspelt today is for `check` to report."""
    return _is_mapped(move.old, service)


def _switched(move: Move, old: Roster, new: Roster) -> Iterator[Break]:
    for service in sorted(old.running.keys() - new.running.keys()):
        key = full_name(service)
        replaced = any(short_name(s) in new.running for s in type_renames(key, move.new.release))
        if replaced or (service in new.listed and not _is_mapped(move.new, key)):
            continue
        cause, fix = "its stock role no longer lists it", "If you need it, list it in a roles file."
        if service in new.listed:
            cause, fix = "it is off", _how_to_turn_on(move.new, key)
        elif not _is_mapped(move.new, key):
            cause, fix = "it is gone", advice(key) or "Plan for doing without it."
        message = f"{old.name} runs {service}, but on {move.title} {cause}."
        yield Break.of("switched-service", "warning", _place(move, old, service), key, message, fix)
    for service in sorted(new.running.keys() & old.listed.keys() - old.running.keys()):
        key = full_name(service)
        if _is_mapped(move.old, key):
            message = f"{old.name} lists {service}, which is off, but on {move.title} it is on."
            fix = f"If you do not want it, map it to {NONE}."
            position = _place(move, old, service)
            yield Break.of("switched-service", "warning", position, key, message, fix)


def _place(move: Move, roster: Roster, service: str) -> Position:
    return move.old.command.position if roster.stock else roster.locate(service)


def _how_to_turn_on(deployment: Deployment, key: str) -> str:
    paths = [
        path
        for path, sections in deployment.catalog.environments_mentioning(key)
        if path.startswith("environments/") and sections.get(REGISTRY, {}).get(key, NONE) != NONE
    ]
    if not paths:
        return "No stock environment turns it on: plan for doing without it."
    return f"If you need it, pass {listed(sorted(paths, key=len), 'or', most=3)}."


def _added(move: Move, old: Roster, new: Roster) -> Iterator[Break]:
    if new.stock:
        return
    earlier, later = (stock_lists(d.catalog.tree).get(new.name) for d in (move.old, move.new))
    renamed = {key for s in old.role.services for key in type_renames(s, move.new.release)}
    for service in sorted(later - earlier - new.listed.keys()) if earlier and later else ():
        key = full_name(service)
        if move.new.registry.is_on(key) and key not in renamed:
            message = f"{move.title} adds {service} to the stock role {new.name}; yours lacks it."
            yield Break.of(
                "added-service", "warning", new.locate_list(), key, message, f"Add {key}."
            )

"""Stock files that a deployment names, and that a later release lacks."""

from __future__ import annotations

import os
from collections.abc import Iterator

from composer.analysis.site_templates import references
from composer.analysis.upgrade.edits import Edit
from composer.analysis.upgrade.move import Break, Move
from composer.analysis.upgrade.renames import advice
from composer.base.findings import Position
from composer.base.wording import listed
from composer.deployment.files import Location
from composer.deployment.layer import REGISTRY


def file_breaks(move: Move) -> Iterator[Break]:
    for layer, successor in move.lost.items():
        path, at = layer.location.path, layer.named_at
        if successor:
            yield _gone(move, at, path, f"Pass {successor}.", Edit("repath", at, path, successor))
        else:
            yield _gone(
                move, at, path, _fix(move, path, "Leave it out, or keep a copy of your own.")
            )
    command = move.old.command
    for argument, was, now in (
        (command.roles_file, move.old.roles_data, move.new.roles_data),
        (command.networks_file, move.old.network_data, move.new.network_data),
    ):
        if argument and was.readable and not now.readable:
            yield _gone(move, argument.position, argument.path, "Keep a copy of your own.")
    for at, location in _named_by_user(move):
        if move.old.files.exists(location) and not move.new.files.exists(location):
            fix = _fix(move, location.path, "Remove this, or name a template of your own.")
            yield _gone(move, at, location.path, fix)


def _named_by_user(move: Move) -> Iterator[tuple[Position, Location]]:
    old = move.old
    for setting in move.own_settings(REGISTRY):
        if target := old.registry.target(setting):
            yield setting.locate(value=True), target
    for template in move.old_usage.user_templates:
        document = old.files.user_templates[template]
        for path, location in references(old.files, template):
            yield document.locate(path, value=True), location


def _gone(move: Move, at: Position, path: str, fix: str, edit: Edit | None = None) -> Break:
    message = f"The {move.title} templates have no {path}."
    return Break.of("removed-file", "error", at, path, message, fix, edit)


def _fix(move: Move, path: str, otherwise: str) -> str:
    if known := advice(path):
        return known
    catalog, name = move.new.catalog, os.path.basename(path)
    alike = [other for other in catalog.paths() if os.path.basename(other) == name]
    template = move.old.files.template(Location(path, True)) if path.endswith(".yaml") else None
    if template and (service := template.service_name):
        templates = catalog.templates_mentioning(service)
        alike = [other for other, each in templates if each.service_name == service]
    return f"See whether {listed(alike, 'or', most=3)} serves instead." if alike else otherwise

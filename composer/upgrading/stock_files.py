"""Stock files that a deployment names, and that a later release lacks."""

import os
from collections.abc import Iterator, Sequence

from composer.base.findings import Position
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.deployment.files import Location
from composer.deployment.layer import REGISTRY
from composer.upgrading.edits import Edit
from composer.upgrading.move import Break, Move
from composer.upgrading.renames import advice

REMOVED_FILE = Rule(
    "removed-file",
    "error",
    """The command, a mapping or one of your templates names a stock file that the later release
    lacks. The client will fail.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml \\
    -     -e /usr/share/openstack-tripleo-heat-templates/environments/disable-panko.yaml \\
          --stack overcloud
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
    """,
)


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
        # What today's tree lacks too may come from a vendor's, and is missed all the same.
        if location.in_tree and move.changes_tree and not move.new.files.exists(location):
            path, heirs = location.path, _same_service(move, location)
            if len(heirs) == 1:
                yield _gone(move, at, path, f"Name {heirs[0]}.", Edit("repath", at, path, heirs[0]))
            else:
                fix = _fix(move, path, "Remove this, or name a template of your own.", heirs)
                yield _gone(move, at, path, fix)


def _named_by_user(move: Move) -> Iterator[tuple[Position, Location]]:
    old = move.old
    for setting in move.own_settings(REGISTRY):
        if (target := old.registry.target(setting)) and not old.registry.is_remote(setting):
            yield setting.locate(value=True), target
    for template in move.old.usage.user_templates:
        yield from ((r.place.value_position, r.target) for r in old.files.references(template))


def _gone(move: Move, at: Position, path: str, fix: str, edit: Edit | None = None) -> Break:
    message = f"The {move.title} templates have no {path}."
    return Break(REMOVED_FILE.finding(at, path, message, fix), edit)


def _same_service(move: Move, location: Location) -> list[str]:
    """The later tree's templates for the service that the file was a template for."""
    template = move.old.files.template(location) if location.path.endswith(".yaml") else None
    if not template or not template.service_name:
        return []
    templates = move.new.catalog.templates_mentioning(template.service_name)
    return [path for path, each in templates if each.service_name == template.service_name]


def _fix(move: Move, path: str, otherwise: str, heirs: Sequence[str] = ()) -> str:
    name = os.path.basename(path)
    alike = heirs or [other for other in move.new.catalog.paths() if other.endswith(f"/{name}")]
    guess = f"See whether {listed(alike, 'or', most=3)} serves instead." if alike else otherwise
    return advice(path) or guess

"""Services that a later release lacks, switches or adds."""

from collections.abc import Iterator

from composer.analysis.services import enabling_environments
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.deployment.deployment import Deployment
from composer.overcloud.roles import Role
from composer.templates.names import NONE, full_name, short_name
from composer.upgrading.edits import Edit
from composer.upgrading.move import Break, Move
from composer.upgrading.renames import advice, type_renames

REMOVED_SERVICE = Rule(
    "removed-service",
    "error",
    """A role lists a service that the later release does not map, so Heat will refuse the stack.
    `upgrade -o` renames it if it has a successor, and else comments it out.""",
    """
      $ compose-env upgrade --release train --to ussuri -r roles.yaml
      # roles.yaml
      - name: Edge
        CountDefault: 1
        tags: [primary, controller]
        ServicesDefault:
          - OS::TripleO::Services::Sshd
    -     - OS::TripleO::Services::PankoApi
    """,
)
SWITCHED_SERVICE = Rule(
    "switched-service",
    "warning",
    """A service that runs on a role today will not run there on the later release, or the reverse,
    although none of your files changed.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -r roles.yaml
      # roles.yaml
      - name: Edge
        CountDefault: 1
        tags: [primary, controller]
        ServicesDefault:
          - OS::TripleO::Services::Sshd
    -     - OS::TripleO::Services::CertmongerUser
    """,
)
ADDED_SERVICE = Rule(
    "added-service",
    "warning",
    """The later release adds a service, which is on, to the stock role of this name. Your own list
    of the role's services lacks it.""",
    """
      $ compose-env upgrade --release queens --to train -r roles.yaml
      # roles.yaml
    - - name: Controller
    + - name: Edge
        CountDefault: 1
        tags: [primary, controller]
        ServicesDefault: [OS::TripleO::Services::Sshd]
    """,
)

# The later release's templates of other services take these for granted.
_FOUNDATIONS = ("Clustercheck", "Pacemaker", "PacemakerRemote", "Podman")


class _Switch(Record):
    position: Position
    service: str
    change: str
    fix: str
    stops: bool


def service_breaks(move: Move) -> Iterator[Break]:
    later = {role.name: role for role in move.later.roles}
    # Stock roles share one place, the command, so each switch is reported once for them all.
    switched: dict[_Switch, list[str]] = {}
    for old in move.today.roles:
        if (new := later.get(old.name)) is None:
            continue
        yield from _removed(move, old, new)
        if not old.is_meant_to_be_empty:
            yield from _added(move, old, new)
            for switch in _switched(move, old, new):
                switched.setdefault(switch, []).append(old.name)
    for (position, service, change, fix, stops), roles in switched.items():
        message = f"On {listed(roles)}, {service} {change}."
        yield Break(
            SWITCHED_SERVICE.finding(position, full_name(service), message, fix),
            stops=service if stops else None,
        )


def _is_mapped(deployment: Deployment, service: str) -> bool:
    return not deployment.registry.resolve(service).is_dead_end


def _removed(move: Move, old: Role, new: Role) -> Iterator[Break]:
    taken = set(new.services)
    for index, service in enumerate(new.services):
        if _is_mapped(move.new, service):
            continue
        position, short = new.locate_listing(index), short_name(service)
        if not _is_mapped(move.old, service):
            # A file that could not be read may map it.
            if move.old.complete and move.changes_tree:
                yield _never_known(move, new.name, service, position)
            continue
        successors = type_renames(service, move.new.release)
        successor = next((key for key in successors if _is_mapped(move.new, key)), None)
        edit = Edit("remove", position, service)
        ran = short in old.running
        then = advice(service) or "Plan for doing without it."
        fix = f"Remove it. {then}" if ran else "Remove it: it is off."
        if successor in taken:
            fix = f"Remove it: the role lists {short_name(successor or '')}, which takes over."
        elif successor and ran:
            taken.add(successor)
            fix, edit = f"Write {successor}.", Edit("rename", position, service, successor)
        if new.has_stock_list:
            fix = "Set the role's services in a file of your own."
        message = f"{new.name} {'runs' if ran else 'lists'} {short}, which {move.title} lacks."
        stops = short if ran and not successor and not old.is_meant_to_be_empty else None
        yield Break(REMOVED_SERVICE.finding(position, service, message, fix), edit, stops)


def _never_known(move: Move, role: str, service: str, position: Position) -> Break:
    """It may be misspelt, or come from a vendor's tree, so no edit is safe."""
    message = f"{role} lists {short_name(service)}, which {move.title} lacks, as does today's tree."
    fix = "Correct or remove it. If your vendor adds it, give the vendor's trees."
    return Break(REMOVED_SERVICE.finding(position, service, message, fix))


def _switched(move: Move, old: Role, new: Role) -> Iterator[_Switch]:
    for service in sorted(old.running.keys() - new.running.keys()):
        key = full_name(service)
        replaced = any(short_name(s) in new.running for s in type_renames(key, move.new.release))
        if replaced or (service in new.listed and not _is_mapped(move.new, key)):
            continue
        if not _is_mapped(move.new, key):
            cause, fix = "is gone", advice(key) or "Plan for doing without it."
        elif move.new.registry.is_on(key):
            cause, fix = "leaves the stock role", "If you need it, list it in a roles file."
        else:
            cause, fix = "is off", _how_to_turn_on(move.new, key)
        change = f"runs today, but {cause} on {move.title}"
        yield _Switch(_place(move, old, service), service, change, fix, True)
    for service in sorted(new.running.keys() & old.listed.keys() - old.running.keys()):
        if _is_mapped(move.old, full_name(service)):
            change = f"is off today, but runs on {move.title}"
            fix = f"If you do not want it, map it to {NONE}."
            if service in _FOUNDATIONS:
                fix = "Leave it on, as other services will need it, and plan for the change."
            yield _Switch(_place(move, old, service), service, change, fix, False)


def _place(move: Move, role: Role, service: str) -> Position:
    return move.old.command.position if role.has_stock_list else role.locate(service)


def _how_to_turn_on(deployment: Deployment, key: str) -> str:
    paths = enabling_environments(deployment, key)
    if not paths:
        return "No stock environment turns it on: plan for doing without it."
    return f"If you need it, pass {listed(paths, 'or', most=3)}."


def _added(move: Move, old: Role, new: Role) -> Iterator[Break]:
    if new.has_stock_list:
        return
    earlier, later = (d.catalog.tree.stock_services.get(new.name) for d in (move.old, move.new))
    renamed = {key for s in old.services for key in type_renames(s, move.new.release)}
    for service in sorted(later - earlier - new.listed.keys()) if earlier and later else ():
        key = full_name(service)
        if move.new.registry.is_on(key) and key not in renamed:
            message = f"{move.title} adds {service} to the stock role {new.name}; yours lacks it."
            yield Break(ADDED_SERVICE.finding(new.locate_list(), key, message, f"Add {key}."))

"""Services that the tree's stock roles carry, and that a role like them leaves out."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import (
    gravest_on_role,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.checks.services.dependencies import unmet_needs
from composer.checks.services.requirements import ESSENTIAL
from composer.deployment.layer import REGISTRY
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import NONE, full_name

# A service is customary if this share of some stock roles list it.
_SHARE = 0.8
# Two roles are alike when they share this much of what sets them apart from the rest.
_ALIKE = 0.65


SERVICE_LEFT_OUT = Rule(
    "service-left-out",
    "note",
    """A role in the roles data lacks a service that is on, and that four in five of the tree's
    stock roles list, or four in five of those that resemble it. This finds roles that were copied
    from an older release. It is a warning where other roles have the service and it is either
    essential (such as Sshd or Timesync) or was turned on for all nodes by an environment (such as
    IpaClient).""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - name: Worker
        CountDefault: 1
        ServicesDefault:
    -     - OS::TripleO::Services::Sshd
    +     - OS::Heat::None
    """,
)


@checks(SERVICE_LEFT_OUT)
def left_out(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    roles = overcloud.roles
    # A list in an environment is there to differ from the usual one.
    judged = [r for r in roles if r.listed_in_data and not r.has_stock_list and r.running]
    if not judged:
        return
    stock = deployment.catalog.tree.stock_services
    everywhere = _customary(stock.values())
    special = {name: services - everywhere for name, services in stock.items()}
    # For each service, what each role that lists it has in particular.
    hosts: dict[str, set[frozenset[str]]] = {}
    for role in roles:
        particular = frozenset(role.listed.keys() - everywhere)
        for service in role.listed:
            hosts.setdefault(service, set()).add(particular)
    needed = {(r.name, s) for r, _, need in unmet_needs(overcloud) for s in need.any_of.split()}

    def lacking(role: Role, services: set[str]) -> list[str]:
        absent = (s for s in services - role.listed.keys() if (role.name, s) not in needed)
        return sorted(s for s in absent if deployment.registry.is_on(full_name(s)))

    for role in judged:
        for service in lacking(role, everywhere):
            yield _not_on_every_node(overcloud, role, service, stock, service in hosts)
        own = role.listed.keys() - everywhere
        # Its own stock version may have the same gap, so that has no say.
        peers = [n for n, services in special.items() if n != role.name and _alike(own, services)]
        usual = _customary([special[name] for name in peers]) if len(peers) > 1 else set()
        # A service on a role of another kind was moved there on purpose.
        gaps = [s for s in lacking(role, usual) if all(_alike(own, h) for h in hosts.get(s, ()))]
        if gaps:
            yield Problem(
                role.locate_list(),
                full_name(gaps[0]),
                f"{role.name} lacks {listed(gaps)}, which stock roles like it, "
                f"such as {min(peers, key=len)}, run.",
                "Add what these nodes need.",
            )


def _customary(lists: Collection[frozenset[str]]) -> set[str]:
    counts = Counter(service for services in lists for service in services)
    return {service for service, count in counts.items() if count >= _SHARE * len(lists)}


def _alike(one: set[str], other: frozenset[str]) -> bool:
    return len(one & other) > _ALIKE * len(one | other)


def _not_on_every_node(
    overcloud: Overcloud,
    role: Role,
    service: str,
    stock: Mapping[str, frozenset[str]],
    listed_elsewhere: bool,
) -> Problem:
    asked_for = (
        overcloud.deployment.layers[0].section(REGISTRY).get(full_name(service), NONE) == NONE
    )
    # If the tree's own version of the role lacks it too, that is the tree's blemish.
    essential = service in ESSENTIAL and service in stock.get(role.name, ESSENTIAL)
    count = sum(service in services for services in stock.values())
    return Problem(
        role.locate_list(),
        full_name(service),
        f"{role.name} lacks {service}, which is on and which {count} of the {len(stock)} "
        "stock roles list.",
        f"Add {full_name(service)}, unless these nodes must do without it.",
        mildest(
            "warning" if listed_elsewhere and (essential or asked_for) else "note",
            gravest_on_role(role),
        ),
    )

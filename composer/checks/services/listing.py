"""Role lists against the registry: services that are unmapped, unlisted or listed twice."""

import functools
from collections import Counter
from collections.abc import Callable, Iterator

from composer.base.findings import Position
from composer.base.rule import Rule
from composer.base.spelling import Speller
from composer.base.wording import listed
from composer.checks.blame import (
    gravest_on_role,
)
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import as_list
from composer.deployment.files import TEMPLATE_SUFFIXES
from composer.deployment.layer import REGISTRY
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import SERVICE_PREFIX, full_name, short_name

UNMAPPED_SERVICE = Rule(
    "unmapped-service",
    "error",
    """A role lists a service that no registry entry maps. Heat refuses the stack, even if the role
    has no nodes. Usually the name is misspelt, its environment file is not passed, or the roles
    data comes from another release.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   BlockStorageServices: [OS::TripleO::Services::Tunned]
    +   BlockStorageServices: [OS::TripleO::Services::Tuned]
    """,
)


@checks(UNMAPPED_SERVICE, even_in_stock=True)
def unmapped(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    advice = functools.cache(lambda service: _advice(overcloud, service))
    for role, service, locate, emptied in _listings(overcloud):
        if deployment.registry.resolve(service).chain or service.startswith("OS::Heat::"):
            continue
        if service.endswith(TEMPLATE_SUFFIXES):
            continue
        fix, misspelt = advice(service)
        yield Problem(
            locate(),
            service,
            f"{role} lists {service}, which the registry does not map.",
            fix,
            # An unread file may be there to map it.
            "warning" if emptied else None if deployment.complete or misspelt else "note",
        )


def _listings(overcloud: Overcloud) -> Iterator[tuple[str, str, Callable[[], Position], bool]]:
    """Each role's name and service, where it is listed, and whether the client drops the list."""
    deployment = overcloud.deployment
    for role in overcloud.roles:
        written = role.definition.part("ServicesDefault").value or ()
        # roles-shape has reported these.
        malformed = {str(item) for item in written if not isinstance(item, str)}
        for index in role.listed.values():
            if (service := role.services[index]) not in malformed:
                locate = functools.partial(role.locate_listing, index)
                yield role.name, service, locate, role.emptied
    # An environment's <Role>Services replaces whatever the unread roles data lists.
    for setting in () if deployment.roles_data.readable else overcloud.parameter_names.settings():
        name = str(setting.key)
        if name.endswith("Services") and not setting.layer.stock:
            in_force = set(as_list(deployment.value(name)))
            for index, service in enumerate(as_list(setting.value)):
                if service in in_force and service.startswith("OS::"):
                    locate = functools.partial(setting.locate, index)
                    yield name.removesuffix("Services"), service, locate, False


def _advice(overcloud: Overcloud, service: str) -> tuple[str, bool]:
    """The fix, and whether the name is surely wrong whatever other files map."""
    deployment = overcloud.deployment
    short, registry = short_name(service.strip()), deployment.registry
    if full_name(short) in registry.mappings:
        return f"Write exactly {full_name(short)}.", True
    if successor := overcloud.release.composing.replacements.get(short):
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


REPEATED_SERVICE = Rule(
    "repeated-service",
    "warning",
    """A role lists a service twice, or under two names that lead to one template. Heat accepts it,
    and the service's tasks and settings are applied twice. It is a note for a service that is off,
    and for a pair that stock roles have too.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeServices:
          - OS::TripleO::Services::Sshd
    -     - OS::TripleO::Services::Sshd
    """,
)


@checks(REPEATED_SERVICE)
def repeated(overcloud: Overcloud) -> Iterator[Problem]:
    for role in overcloud.roles:
        yield from _listed_twice(role)
        yield from _one_template_twice(overcloud, role)


def _listed_twice(role: Role) -> Iterator[Problem]:
    last = {name: index for index, name in enumerate(role.services)}
    counts = Counter(role.services)
    for name, index in ((name, last[name]) for name, count in counts.items() if count > 1):
        service = short_name(name)
        matters = service in role.running
        yield Problem(
            role.locate_listing(index),
            name,
            f"{role.name} lists {service} more than once.",
            "Keep one.",
            None if matters else "note",
        )


def _one_template_twice(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    deployment = overcloud.deployment
    by_template: dict[object, str] = {}
    for service in role.running:
        location = deployment.registry.resolve(full_name(service)).location
        first = by_template.setdefault(location, service)
        if first == service or location is None or not location.in_tree:
            continue
        lists = deployment.catalog.tree.stock_services.values()
        usual = sum({first, service} <= services for services in lists) > 2
        yield Problem(
            role.locate(service),
            full_name(service),
            f"{role.name} lists {first} and {service}, which both deploy {location.path}.",
            "Keep one.",
            "note" if usual or gravest_on_role(role) == "note" else None,
        )

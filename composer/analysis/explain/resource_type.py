"""Explains a service, or another key of the registry."""

from collections.abc import Iterator

from composer.analysis.concealing import Concealer
from composer.analysis.explain.context import (
    description_of,
    origin_of,
    roles_by_service,
    users_of,
)
from composer.analysis.explain.model import Explanation, User
from composer.analysis.services import enabling_environments
from composer.base.wording import listed
from composer.deployment.deployment import Deployment
from composer.deployment.usage import file_name
from composer.templates.names import full_name, short_name


def as_type(deployment: Deployment, written: str, concealer: Concealer) -> Iterator[Explanation]:
    registry, masked = deployment.registry, concealer.screen.masked
    key = written if written in registry.history else full_name(written)
    roles = roles_by_service(deployment).get(key, [])
    resolution = registry.resolve(key)
    offers = [] if resolution.location else enabling_environments(deployment, key)
    if not (key in registry.history or roles or offers):
        return
    steps = registry.history.get(key, [])
    origins = [
        origin_of(s, masked("", s.value), "maps it" if s is steps[0] else "maps it again")
        for s in steps
    ]
    further = [setting for setting in resolution.chain if setting.key != key]
    origins += (origin_of(s, masked("", s.value), f"maps {s.key}") for s in further)
    nesting = (n.parent for n in deployment.usage.nestings if n.type == key and n.parent)
    users = [User(short_name(key), roles)] if roles else []
    users += users_of(deployment, set(nesting))
    location, target = resolution.location, resolution.type if origins else None
    if location:
        last = resolution.chain[-1]
        target = last.value if registry.is_remote(last) else file_name(location)
    remarks = [f"To turn it on, pass {listed(offers, 'or', most=4)}."] if offers else []
    yield Explanation(
        "service" if short_name(key) != key else "type",
        key,
        masked("", target),
        _type_reason(deployment, key, used=bool(users)),
        origins,
        users,
        description_of(deployment, [location] if location else [], None),
        remarks=remarks,
    )


def _type_reason(deployment: Deployment, key: str, *, used: bool) -> str:
    resolution = deployment.registry.resolve(key)
    by_wildcard = resolution.chain and resolution.chain[0].key != key
    rule = " The last file wins." if len(deployment.registry.history.get(key, ())) > 1 else ""
    rule = " A key that ends in * wins over an exact one." if by_wildcard else rule
    if resolution.outcome == "loop":
        return "Its mappings form a loop, so Heat refuses it."
    if resolution.is_dead_end:
        return "No mapping leads it to a template, so Heat refuses a role or template that uses it."
    if resolution.outcome == "off":
        return f"It is off.{rule}"
    return ("It is on." if used else "It is mapped, but no role or template uses it.") + rule

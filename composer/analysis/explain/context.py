"""What is said of parameters and of resource types alike."""

from collections.abc import Iterable
from typing import Any

from composer.analysis.explain.model import Say, User
from composer.base.wording import listed, nearest
from composer.command.model import short_path
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import Setting
from composer.deployment.usage import file_name
from composer.templates.names import role_type, short_name

_SUGGESTIONS = 3


def origin_of(setting: Setting, value: Any, effect: str, *inside: Any) -> Say:
    position, layer = setting.locate(*inside), setting.layer
    file = layer.location.path if layer.stock else short_path(position.file)
    return Say(file, position.line, value, effect)


def users_of(deployment: Deployment, locations: set[Location]) -> list[User]:
    listing = roles_by_service(deployment)
    users, in_services = [], set()
    for service in sorted(listing):
        if reached := locations & deployment.stack.of_service(service).keys():
            in_services |= reached
            users.append(User(short_name(service), listing[service]))
    for location in sorted(locations - in_services):
        roles = [
            role.name
            for role in deployment.roles
            if deployment.registry.resolve(role_type(role.name)).location == location
        ]
        users.append(User(file_name(location), roles))
    return users


def roles_by_service(deployment: Deployment) -> dict[str, list[str]]:
    listing: dict[str, list[str]] = {}
    for role in deployment.roles:
        for service in dict.fromkeys(role.services):
            listing.setdefault(service, []).append(role.name)
    return listing


def description_of(deployment: Deployment, locations: list[Location], name: str | None) -> str:
    """Of the parameter, or of the template itself. The index leaves prose out."""
    # The root template is by far the slowest to parse.
    for location in sorted(locations, key=lambda at: at.path == "overcloud.yaml")[:3]:
        has_text = deployment.catalog.has_text or not location.in_tree
        if has_text and deployment.files.template(location):
            data = deployment.files.environment(location, deployment.command.position).data
            text = (data["parameters"][name] if name else data).get("description")
            if text:
                return " ".join(str(text).split())
    return ""


def suggestion(deployment: Deployment, key: str, more: Iterable[str] = ()) -> str:
    known = {*deployment.catalog.parameter_names, *deployment.stack.declarations, *more}
    known.update(map(short_name, deployment.registry.history))
    known.discard(word := short_name(key))
    near: list[str] = []
    while len(near) < _SUGGESTIONS and (match := nearest(word, known - {*near}, 0.8)):
        near.append(match)
    near = near or sorted(
        (n for n in known if word.lower() in n.lower()), key=lambda n: (len(n), n)
    )
    return f"Did you mean {listed(near[:_SUGGESTIONS], 'or')}?" if near and word else ""

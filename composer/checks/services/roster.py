"""Which services each role lists and runs."""

from __future__ import annotations

import functools
import os
from typing import TYPE_CHECKING

from composer.base.findings import Position, Severity
from composer.checks.given import counts_are_known
from composer.templates.names import BASE_REGISTRY, full_name, short_name

if TYPE_CHECKING:
    from composer.deployment.deployment import DeployedRole, Deployment
    from composer.templates.template import Template


class Roster:
    """One role. Services go by their short names."""

    def __init__(self, deployment: Deployment, role: DeployedRole) -> None:
        self._deployment = deployment
        self.role = role
        self.name = role.name
        # Each with the index of its first listing.
        self.listed: dict[str, int] = {}
        for index, service in enumerate(role.services):
            self.listed.setdefault(short_name(service), index)
        self.running = {
            service: index
            for service, index in self.listed.items()
            if deployment.registry.is_on(role.services[index])
        }

    @functools.cached_property
    def listed_in_data(self) -> bool:
        """Whether the list is that of the roles data, not an environment's <Role>Services."""
        setting = self._deployment.setting(f"{self.name}Services")
        return setting is None or setting.layer.location.path == BASE_REGISTRY

    @functools.cached_property
    def stock(self) -> bool:
        """Whether the list comes with the tree."""
        if self.listed_in_data:
            return self._deployment.roles_data.stock
        setting = self._deployment.setting(f"{self.name}Services")
        return bool(setting and setting.layer.stock)

    @functools.cached_property
    def ceiling(self) -> Severity:
        """The most that a fault in how the services fit together can be."""
        deployment = self._deployment
        if self.role.nodes > 0:
            return "error" if deployment.complete else "warning"
        # A role that the user added is there to get nodes, unless its count says otherwise.
        counted = deployment.setting(f"{self.name}Count") is not None
        defaults = deployment.catalog.tree.default_roles.data
        added = all(role["name"] != self.name for role in defaults)
        return "warning" if added and not counted else "note"

    def locate(self, service: str) -> Position:
        return self._deployment.locate_service(self.role, self.listed[service])

    def locate_list(self) -> Position:
        setting = self._deployment.setting(f"{self.name}Services")
        if setting and not self.listed_in_data:
            return setting.position
        return self._deployment.roles_data.locate(self.name, "ServicesDefault")


@functools.lru_cache(maxsize=1)
def rosters(deployment: Deployment) -> list[Roster]:
    """None, if the roles data could not be read."""
    roles = deployment.roles if deployment.roles_data.readable else ()
    return [Roster(deployment, role) for role in roles]


def running_anywhere(deployment: Deployment) -> set[str]:
    """The services of the roles that have nodes, or may have."""
    roles = rosters(deployment)
    if counts_are_known(deployment):
        roles = [roster for roster in roles if roster.role.nodes > 0]
    return {service for roster in roles for service in roster.running}


def template_of(deployment: Deployment, service: str) -> Template | None:
    location = deployment.registry.resolve(full_name(service)).location
    return deployment.files.template(location) if location else None


def service_name_of(deployment: Deployment, service: str) -> str:
    """Up to Rocky a container template takes its name from the Puppet one, named as it is."""
    location = deployment.registry.resolve(full_name(service)).location
    template = template_of(deployment, service)
    if location is None or template is None:
        return ""
    return template.service_name or stem(location.path).replace("-", "_")


def stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".yaml")

"""The two overclouds of a comparison."""

import os
from collections.abc import Iterator
from typing import Any

from composer.analysis.concealing import Concealer
from composer.analysis.diff.change import Change, Kind, between
from composer.analysis.diff.fingerprints import Fingerprints
from composer.analysis.diff.ports import OpenPorts
from composer.analysis.parameters import Readers
from composer.base.record import Record
from composer.deployment.files import Location
from composer.deployment.usage import file_name
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import NONE


class Target(Record):
    """What a type or a path leads to."""

    fingerprint: str
    name: str


class Side:
    def __init__(self, overcloud: Overcloud) -> None:
        self.overcloud = overcloud
        self.deployment = overcloud.deployment
        self.roles = {role.name: role for role in overcloud.roles}
        self.readers = Readers(overcloud)
        self.fingerprints = Fingerprints(self.deployment.files)
        self._services: dict[str, Target] = {}

    def may_have_nodes(self, role: Role) -> bool:
        """A role in the user's own file is there to get nodes, perhaps from another file."""
        is_open = not self.deployment.command.deploys and not role.is_meant_to_be_empty
        return role.count > 0 or is_open

    def target(self, name: str) -> Target:
        registry = self.deployment.registry
        _, last, chain, location = registry.resolve(name)
        if location is None:
            return Target(last, last)
        if registry.is_remote(chain[-1]):
            base = chain[-1].layer.section(chain[-1].section).get("base_url")
            return Target(f"{base} {chain[-1].value}", chain[-1].value)
        return Target(self.fingerprints.of_template(location), file_name(location))

    def services(self, role: Role | None) -> dict[str, Target]:
        """Those that Heat is given and that are on, in their order."""
        names = () if role is None or self.is_emptied(role) else role.services
        return {name: to for name in names if (to := self._service(name)).name != NONE}

    def is_emptied(self, role: Role) -> bool:
        """Whether the client gives it no services, or would if these files were deployed."""
        if self.deployment.command.deploys or not self.overcloud.release.client.empties_idle_roles:
            return role.emptied
        return role.emptied or (role.listed_in_data and not self.may_have_nodes(role))

    def local_file(self, path: str) -> Location:
        """Where a path on the undercloud, as a parameter gives it, lies here."""
        return self.deployment.files.locate(path, self.deployment.layers[0].location)

    def text(self, location: Location) -> Target:
        return Target(self.fingerprints.of_text(location), file_name(location))

    def _service(self, name: str) -> Target:
        if name not in self._services:
            self._services[name] = self.target(name)
        return self._services[name]


class Sides:
    def __init__(self, old: Overcloud, new: Overcloud, *, show_secrets: bool = False) -> None:
        self.old, self.new = Side(old), Side(new)
        self.show_secrets = show_secrets
        self.concealer = Concealer([old, new], show_secrets=show_secrets)
        self.ports = [OpenPorts(overcloud, self.concealer) for overcloud in (old, new)]

    def __iter__(self) -> Iterator[Side]:
        return iter((self.old, self.new))

    @property
    def shared_roles(self) -> Iterator[tuple[Role, Role]]:
        old = self.old.roles
        return ((old[name], role) for name, role in self.new.roles.items() if name in old)

    def between(
        self, kind: Kind, role: str | None, path: tuple[Any, ...], old: Any, new: Any
    ) -> Iterator[Change]:
        return between(self.concealer, kind, role, path, old, new)

    def retargeted(
        self, kind: Kind, role: str | None, name: str, old: Target | None, new: Target | None
    ) -> Iterator[Change]:
        if (old and old.fingerprint) != (new and new.fingerprint):
            masked = self.concealer.screen.masked
            yield Change(kind, role, (name,), *(to and masked("", to.name) for to in (old, new)))

    def copies_changes(self, name: str, old: Location, new: Location) -> Iterator[Change]:
        """Where both sides give one path, and it leads into two checkouts."""
        if old != new and any(os.path.isfile(each.path) for each in (old, new)):
            yield from self.retargeted("file", None, name, self.old.text(old), self.new.text(new))

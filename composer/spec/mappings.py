"""The registry entries that turn a spec's services on, and all the others off."""

import os
import re
from collections.abc import Iterable, Sequence

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.resources import shipped
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.deployment.registry import Registry
from composer.spec.roles import ROLE_FIREWALL
from composer.spec.rules import UNKNOWN_SERVICE
from composer.spec.services import RoleService
from composer.templates.names import NONE, SERVICE_PREFIX, full_name, is_type, short_name

SERVICE_OFF = Rule(
    "service-off",
    "error",
    """A service that the spec names is off, and cannot be turned on by a mapping alone: the stock
    environments disagree on its template, also set parameters, or do not exist.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: overcloud-minimal
      release: train
      roles: {Controller: {add: [OctaviaApi]}}
    + environments: [$templates/environments/services/octavia.yaml]
    """,
)

OWN_TEMPLATES = {
    "Kubernetes::Master": "kubernetes-master.yaml",
    "Kubernetes::Worker": "kubernetes-worker.yaml",
    "Kubernetes::Etcd": "kubernetes-etcd.yaml",
    ROLE_FIREWALL: "role-firewall.yaml",
}

# A file, or another type.
type Target = Location | str


class ServiceMapping(Record):
    target: Target
    position: Position


def own_template(service: str) -> Location:
    return Location(shipped("environments", "services", OWN_TEMPLATES[service]), False)


class ServiceMapper:
    """Decides each service's mapping, given the deployment that the spec's environments make."""

    def __init__(self, before: Deployment, by_spec: Iterable[str], groups: Sequence[str]) -> None:
        self._before = before
        self._registry = before.registry
        self._by_spec = set(by_spec)
        self._groups = groups
        self.findings: list[Finding] = []
        self.own: dict[str, ServiceMapping] = {}
        self.turned_on: dict[str, ServiceMapping] = {}

    def admit(self, service: RoleService) -> str | None:
        """Map the service if it needs that. Gives its name, or for a typo the likely one."""
        key = full_name(service.name)
        if key in self._by_spec or key in self.own or key in self.turned_on:
            return service.name
        if service.name in OWN_TEMPLATES:
            self.own[key] = ServiceMapping(own_template(service.name), service.position)
        elif service.named and not self._registry.is_on(key):
            if not self.knows(service.name):
                match = self.refuse_unknown(service)
                if match is None or match in self._groups:
                    return None
                return self.admit(service._replace(name=match, named=False))
            self._turn_on(service)
        return service.name

    def knows(self, name: str) -> bool:
        key = full_name(name)
        known = key in self._registry.mappings or key in self._by_spec or name in OWN_TEMPLATES
        return known or not self._before.complete or bool(self._candidates(key))

    def refuse_unknown(self, service: RoleService) -> str | None:
        keys = (key for key in self._registry.mappings if key.startswith(SERVICE_PREFIX))
        names = [
            *map(short_name, keys),
            *OWN_TEMPLATES,
            *self._before.release.composing.replacements,
        ]
        match = nearest(service.name, [*names, *self._groups])
        self._refuse(
            UNKNOWN_SERVICE,
            service,
            f"The {self._before.release.title} templates have no service {service.name}.",
            f"Did you mean {match}?" if match else "Remove it, or map it under registry.",
        )
        return self._before.release.composing.replacements.get(match or "", match)

    def _turn_on(self, service: RoleService) -> None:
        key = full_name(service.name)
        earlier = [s for s in self._registry.history.get(key, ()) if s.value not in (NONE, None)]
        if earlier and (target := self._registry.target(earlier[-1])):
            self.turned_on[key] = ServiceMapping(target, service.position)
            return
        candidates = self._candidates(key)
        targets = {target for target, _ in candidates.values()}
        # A release's own stand-in for a service needs none of those parameters.
        stands_in = service.name in self._before.release.composing.replacements.values()
        if len(targets) == 1 and (stands_in or not all(sets for _, sets in candidates.values())):
            self.turned_on[key] = ServiceMapping(targets.pop(), service.position)
        elif self._before.complete:
            self._refuse_off(service, candidates, several=len(targets) > 1)

    def _candidates(self, key: str) -> dict[str, tuple[Target, bool]]:
        """Stock environments that map the key: to what, and whether they set parameters too."""
        found = {}
        for path, sections in self._before.catalog.environments_mentioning(key):
            value = sections.get(REGISTRY, {}).get(key)
            if isinstance(value, str) and value != NONE and path.startswith("environments/"):
                file = self._before.files.locate(value, Location(path, True))
                target = value if is_type(value) else file
                if is_type(value) or self._before.files.exists(file):
                    found[path] = target, bool(sections.get(DEFAULTS))
        return dict(sorted(found.items()))

    def _refuse_off(
        self, service: RoleService, candidates: Iterable[str], *, several: bool
    ) -> None:
        files = [f"$templates/{path}" for path in candidates]
        if files:
            reason = "disagree on its template" if several else "also set parameters that it needs"
            message = f"{service.name} is off, and the environments that turn it on {reason}."
            fix = f"Put {listed(files, 'or')} under environments."
        else:
            message = f"{service.name} is off, and no stock environment turns it on."
            target = self._likely_template(service.name) or "a template"
            fix = f"Map {full_name(service.name)} to {target} under registry."
        self._refuse(SERVICE_OFF, service, message, fix)

    def _likely_template(self, service: str) -> str | None:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", service).lower()
        templates = self._before.catalog.templates_mentioning(name)
        paths = sorted(path for path, template in templates if template.service_name == name)
        return os.path.join("$templates", paths[0]) if paths else None

    def _refuse(self, rule: Rule, service: RoleService, message: str, fix: str) -> None:
        self.findings.append(rule.finding(service.position, service.name, message, fix))


def unneeded_services(deployment: Deployment, needed: Iterable[str]) -> list[str]:
    """Services that are on by default, that no role needs, and that nothing else leans on."""
    registry, stack = deployment.registry, deployment.stack
    kept = {*needed, *deployment.catalog.shared_services}
    kept.update(setting.value for setting in registry.mappings.values())
    users_own = (registry.target(s) for s in registry.mappings.values() if not s.layer.stock)
    for location in stack.reach(users_own):
        kept.update(edge.use.type for edge in stack.edges(location))
    by_default = Registry(deployment.layers[:1], deployment.files)
    return sorted(
        key
        for key in by_default.mappings
        if key.startswith(SERVICE_PREFIX)
        and key not in kept
        and by_default.is_on(key)
        and registry.is_on(key)
    )

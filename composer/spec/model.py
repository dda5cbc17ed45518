"""A role spec resolved against the templates: what each role really runs."""

from collections.abc import Mapping
from typing import Any

from composer.base.record import Record
from composer.site.records import Site
from composer.spec.source import Spec, SpecPath
from composer.templates.releases import Release
lazy from composer.spec.openshift import OpenShiftRoles


class SpecHost(Record):
    name: str
    # On `kubernetes.network`, else on ctlplane. None if a pool will give it.
    address: str | None
    # Its entry in `hosts`, else its role.
    path: SpecPath


class SpecRole(Record):
    """Written at `("roles", name)` in the spec."""

    name: str
    nodes: int
    # Its nodes, without the retired ones.
    members: tuple[SpecHost, ...]
    # The address of each of them on ctlplane, where it is fixed.
    control_addresses: tuple[str | None, ...]
    # Short names (`Kubernetes::Master`), in the order of <Role>Services.
    services: tuple[str, ...]
    # Those of `services` that end up mapped to a template.
    enabled: frozenset[str]
    # The role as the roles data holds it, or will hold it.
    definition: Mapping[str, Any]

    @property
    def hosts(self) -> tuple[SpecHost, ...]:
        """The members that the spec lists by name."""
        return tuple(host for host in self.members if host.path[2:])


class ResolvedSpec(Record):
    name: str
    # The spec after `extends` and `--set`, valid by its schema.
    source: Spec
    release: Release
    roles: tuple[SpecRole, ...]
    # The enabled services that compose-env's own templates provide.
    own_services: frozenset[str]
    # The deployment's networks by `name_lower`, with `ctlplane`.
    networks: tuple[str, ...]
    site: Site
    # What the spec's `environments` set, under its own `parameters`. Maps are not merged.
    parameters: Mapping[str, Any]
    # None unless the spec leaves OpenShift for compose-env to set up.
    openshift: OpenShiftRoles | None = None

    @property
    def preprovisioned(self) -> bool:
        return self.site.preprovisioned

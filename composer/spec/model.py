"""A role spec resolved against the templates: what each role really runs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from composer.spec.source import Spec
from composer.templates.releases import Release

if TYPE_CHECKING:
    from composer.spec.openshift import OpenShiftRoles


class Host(NamedTuple):
    name: str
    address: str | None


class Role(NamedTuple):
    """Written at `("roles", name)` in the spec; `hosts[i]` at `("roles", name, "hosts", i)`."""

    name: str
    nodes: int
    hosts: tuple[Host, ...]
    # Short names (`Kubernetes::Master`), in the order of <Role>Services.
    services: tuple[str, ...]
    # Those of `services` that end up mapped to a template.
    enabled: frozenset[str]
    # The node names that TripleO gives in the stack `overcloud`, before HostnameMap.
    default_hostnames: tuple[str, ...]
    # The role as the roles data holds it, or will hold it.
    definition: Mapping[str, Any]


class ResolvedSpec(NamedTuple):
    name: str
    # The spec after `extends` and `--set`, valid by its schema.
    source: Spec
    release: Release
    roles: tuple[Role, ...]
    # The enabled services that compose-env's own templates provide.
    own_services: frozenset[str]
    # The deployment's networks by `name_lower`, with `ctlplane`.
    networks: tuple[str, ...]
    # None unless the spec leaves OpenShift for compose-env to set up.
    openshift: OpenShiftRoles | None = None

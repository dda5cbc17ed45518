"""The OpenShift services that a spec names, and what a release's templates run for them."""

from collections.abc import Iterator, Mapping, Sequence

from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.wording import listed, nearest
from composer.deployment.deployment import Deployment
from composer.spec.roles import ROLE_FIREWALL, DraftRole
from composer.spec.rules import UNKNOWN_SERVICE
from composer.spec.services import RoleService
from composer.spec.source import Spec
from composer.templates.names import CONTROL_PLANE, full_name, short_name
from composer.templates.releases import Release
from composer.templates.releases.nodes import OpenShiftDeploy

SECTION = "openshift"
PREFIX = "OpenShift::"
MASTER = "OpenShift::Master"
WORKER = "OpenShift::Worker"
INFRA = "OpenShift::Infra"
GLUSTERFS = "OpenShift::GlusterFS"
# No release has these two.
ETCD = "OpenShift::Etcd"
BALANCER = "OpenShift::LoadBalancer"

NODE_SERVICES = frozenset((MASTER, WORKER, INFRA))
_SERVICES = (MASTER, WORKER, INFRA, GLUSTERFS, ETCD, BALANCER)
_TRIPLEO_BALANCER = ("HAproxy", "Keepalived")


class OpenShiftRoles(Record):
    # By role: its OpenShift services as the spec means them, and where each is written.
    jobs: Mapping[str, Mapping[str, RoleService]]
    # None if the release's templates have no OpenShift.
    deploy: OpenShiftDeploy | None
    network: str


def stock_environments(release: Release) -> tuple[str, ...]:
    return ("environments/openshift.yaml",) if release.nodes.openshift else ()


def with_openshift(
    spec: Spec, drafts: Sequence[DraftRole], before: Deployment, findings: list[Finding]
) -> tuple[list[DraftRole], OpenShiftRoles]:
    """The roles with the services that the release runs for their jobs."""
    jobs = {draft.name: dict(_jobs(spec, draft, before, findings)) for draft in drafts}
    has_infra = any(INFRA in jobs[draft.name] for draft in drafts if draft.nodes)
    for own in jobs.values():
        if WORKER in own and not has_infra:
            own.setdefault(INFRA, own[WORKER])
        # GlusterFS runs in pods.
        if GLUSTERFS in own and NODE_SERVICES.isdisjoint(own):
            own[WORKER] = own[GLUSTERFS]
    deploy = before.release.nodes.openshift
    has_balancer = any(BALANCER in jobs[draft.name] for draft in drafts if draft.nodes)
    drafts = [_deployed(spec, draft, jobs[draft.name], deploy, has_balancer) for draft in drafts]
    return drafts, OpenShiftRoles(jobs, deploy, _network(spec, before, deploy))


def _is_ours(spec: Spec, name: str) -> bool:
    return name in _SERVICES or (
        name.startswith(PREFIX) and full_name(name) not in spec.mapped_types
    )


def _jobs(
    spec: Spec, draft: DraftRole, before: Deployment, findings: list[Finding]
) -> Iterator[tuple[str, RoleService]]:
    for service in (service for service in draft.services if _is_ours(spec, service.name)):
        name: str | None = service.name
        if name not in _SERVICES:
            endings = (known.removeprefix(PREFIX) for known in _SERVICES)
            match = nearest(service.name.removeprefix(PREFIX), endings)
            name = match and PREFIX + match
            message = f"There is no service {service.name}."
            fix = f"Did you mean {name}?" if name else f"Name {listed(_SERVICES, 'or')}."
            findings.append(UNKNOWN_SERVICE.finding(service.position, service.name, message, fix))
        # Stock roles list GlusterFS. Turning it on for another role must not take their disks.
        if name and (name != GLUSTERFS or service.named or before.registry.is_on(full_name(name))):
            yield name, service


def _deployed(
    spec: Spec,
    draft: DraftRole,
    jobs: Mapping[str, RoleService],
    deploy: OpenShiftDeploy | None,
    has_balancer: bool,
) -> DraftRole:
    moved = _TRIPLEO_BALANCER if jobs and has_balancer else ()
    services = {
        service.name: service
        for service in draft.services
        if not _is_ours(spec, service.name) and (service.named or service.name not in moved)
    }
    removed = set(map(short_name, spec.data["roles"][draft.name].get("remove", ())))
    for job, written in jobs.items():
        names = (*deploy.services.get(job, ()), ROLE_FIREWALL) if deploy else ()
        for name in names:
            if name.startswith(PREFIX) or name not in removed:
                services.setdefault(name, RoleService(name, written.position))
    return draft._replace(services=tuple(services.values()))


def _network(spec: Spec, before: Deployment, deploy: OpenShiftDeploy | None) -> str:
    if deploy is None or deploy.network_key is None:
        return CONTROL_PLANE
    maps = (spec.data.get("parameters", {}).get("ServiceNetMap"), before.value("ServiceNetMap"))
    named = (each.get(deploy.network_key) for each in maps if isinstance(each, dict))
    return str(next(filter(None, named), "internal_api"))

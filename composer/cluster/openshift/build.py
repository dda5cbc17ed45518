"""Adds OpenShift to a cluster whose roles run its services."""

from typing import Any

from composer.base.schema import schema_findings
from composer.cluster.exposure import DEAD_ENDPOINT, check_private
from composer.cluster.faults import Faults
from composer.cluster.groups import CLUSTER_TOPOLOGY
from composer.cluster.model import Cluster
from composer.cluster.openshift import flows, topology, tripleo
from composer.cluster.openshift.front import ApiFrontend
from composer.cluster.openshift.model import OpenShiftCluster
from composer.cluster.openshift.placement import ALL_IN_ONE, GROUP_VARIABLE, place_nodes
from composer.cluster.openshift.ranges import read_ranges
from composer.cluster.openshift.section import OPENSHIFT_UNUSED, OpenShiftSection, read_section
from composer.cluster.openshift.storage import storage_variables, with_glusterfs
from composer.spec.openshift import BALANCER, MASTER, SECTION, WORKER, OpenShiftRoles
from composer.spec.rules import SPEC_CONFLICT, SPEC_SCHEMA

# Parameters that would reach the environment alone, and the keys that reach every output.
_PARAMETERS = {
    "OpenShiftGlobalVariables": "vars",
    "OpenShiftDeploymentType": "deployment_type",
    "OpenShiftNodeGroupName": "node_groups",
    "OpenShiftGlusterDisks": "glusterfs.devices",
}


def with_openshift(cluster: Cluster, roles: OpenShiftRoles, faults: Faults) -> Cluster:
    source = cluster.spec.source
    malformed = []
    if SECTION in source.data:
        malformed = schema_findings(source, "openshift", SPEC_SCHEMA, (SECTION,))
        faults.findings += malformed
    if not _is_the_platform(cluster, roles, faults):
        return cluster
    network = roles.network if roles.network in cluster.spec.networks else cluster.network
    cluster = cluster._replace(groups=topology.find_groups(roles), network=network)
    topology.check_groups(cluster, roles, faults)
    _check_parameters(cluster, faults)
    if malformed or not cluster.members(cluster.groups["masters"]):
        return cluster
    section = read_section(source, roles.deploy, faults)
    return _configured(cluster, roles, section, faults) if section else cluster


def _is_the_platform(cluster: Cluster, roles: OpenShiftRoles, faults: Faults) -> bool:
    users = [role for role, jobs in roles.jobs.items() if jobs]
    if not users and SECTION in cluster.spec.source.data:
        message = "The openshift section has no effect: no role runs an OpenShift service."
        fix = f"Add {MASTER} and {WORKER} to roles, or remove the section."
        faults.error(OPENSHIFT_UNUSED, (SECTION,), message, fix, at_key=True)
    elif users and cluster.groups:
        message = f"{users[0]} runs OpenShift, and the spec has a Kubernetes cluster too."
        fix = "Give each cluster a spec of its own."
        faults.error(CLUSTER_TOPOLOGY, ("roles", users[0]), message, fix, at_key=True)
    return bool(users) and not cluster.groups


def _check_parameters(cluster: Cluster, faults: Faults) -> None:
    data = cluster.spec.source.data
    of_roles = ((("roles", name), role) for name, role in data["roles"].items())
    for path, holder in (((), data), *of_roles):
        for name in holder.get("parameters", {}).keys() & _PARAMETERS.keys():
            message = f"{name} is composed from the openshift section."
            fix = f"Remove it here, and set openshift.{_PARAMETERS[name]}."
            faults.error(SPEC_CONFLICT, (*path, "parameters", name), message, fix, at_key=True)


def _configured(
    cluster: Cluster, roles: OpenShiftRoles, section: OpenShiftSection, faults: Faults
) -> Cluster:
    cluster = with_glusterfs(cluster, roles, section, faults)
    placement = place_nodes(cluster, roles, section, faults)
    front = ApiFrontend(cluster, section)
    front.check(faults)
    cluster = cluster._replace(
        platform=f"OpenShift {section.version.name} ({section.deployment_type})",
        access=front.access(),
        balancers=front.balancers(),
        entrances=front.entrances(),
        virtual_addresses=front.virtual_addresses(),
    )
    cluster = cluster._replace(inner_ranges=read_ranges(cluster, section, faults))
    private = tuple(flows.private_flows(cluster, section, front))
    cluster = cluster._replace(
        platform_flows=(
            *flows.entrance_flows(cluster, section, front),
            *private,
            *flows.node_flows(cluster, section, faults),
        )
    )
    check_private(cluster, private, faults)

    masters = (placement.by_role[role] for role in cluster.groups["masters"].roles)
    all_in_one = any(variables.get(GROUP_VARIABLE) == ALL_IN_ONE for variables in masters)
    variables: dict[str, Any] = {
        **front.variables(),
        **placement.variables,
        **storage_variables(cluster, section, faults),
        **section.vars,
    }
    openshift = OpenShiftCluster(
        section.version,
        roles.deploy,
        section.deployment_type,
        variables,
        placement.by_role,
        front.hostname,
        tripleo.is_balanced(cluster, roles.deploy) and not all_in_one,
    )
    obstacles = tripleo.obstacles(cluster, openshift, roles, section)
    if not (front.hostname or front.pacemaker or openshift.balanced_by_tripleo):
        _refuse_nameless(front, faults)
    cluster = cluster._replace(openshift=openshift, undeployable=obstacles)
    return cluster._replace(remarks=_remarks(cluster, openshift))


def _refuse_nameless(front: ApiFrontend, faults: Faults) -> None:
    servers = "lb hosts" if front.hosts else "masters"
    message = f"Nodes need one name for the API, which several {servers} serve."
    fix = "Set openshift.hostname to a name that leads to all of them."
    if not front.hosts:
        fix = f"Set openshift.hostname to an existing load balancer, or run {BALANCER} on a role."
    place = (SECTION,) if SECTION in faults.source.data else ("roles",)
    faults.error(DEAD_ENDPOINT, place, message, fix, at_key=True)


def _remarks(cluster: Cluster, openshift: OpenShiftCluster) -> tuple[str, ...]:
    if cluster.undeployable:
        return tuple(f"No environment: {finding.message}" for finding in cluster.undeployable)
    if openshift.deploy and not openshift.deploy.node_groups:
        return (f"A {cluster.spec.release.title} deploy makes every node an infra node.",)
    return ()

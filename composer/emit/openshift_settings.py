"""The parameters by which an OpenShift cluster reaches TripleO's own services."""

from typing import Any

from composer.base.yaml_writer import Inline
from composer.cluster.groups import member_roles
from composer.cluster.model import Cluster
from composer.cluster.openshift.front import HOSTNAME, PUBLIC_HOSTNAME
from composer.cluster.openshift.model import OpenShiftCluster
from composer.cluster.openshift.placement import GROUP_VARIABLE
from composer.cluster.secrets import secrets_in
from composer.cluster.site_flows import FIREWALL_SERVICE
from composer.emit.settings import Settings
from composer.spec.openshift import SECTION
from composer.templates.releases.nodes import OpenShiftDeploy

GLOBAL_VARIABLES = "OpenShiftGlobalVariables"

# The GlusterFS service gives these to Ansible after the global variables.
_SET_BY_GLUSTERFS = (
    "openshift_storage_glusterfs_storageclass_default",
    "openshift_hosted_registry_storage_kind",
)


def openshift_settings(
    cluster: Cluster, openshift: OpenShiftCluster, deploy: OpenShiftDeploy
) -> list[Settings]:
    origin = cluster.spec.source.locate((SECTION,))
    variables = global_variables(cluster, openshift)
    parameters: dict[str, Any] = {}
    if deploy.type_parameter:
        parameters[deploy.type_parameter] = openshift.deployment_type
    else:
        variables["openshift_deployment_type"] = openshift.deployment_type
    # deploy.sh passes the others.
    parameters[GLOBAL_VARIABLES] = {k: v for k, v in variables.items() if not any(secrets_in(v))}
    if cluster.disks:
        given = parameters[GLOBAL_VARIABLES]
        parameters["OpenShiftGlusterNodeVars"] = {
            name: given.pop(name) for name in _SET_BY_GLUSTERFS if name in given
        }
    by_role = _role_parameters(cluster, openshift) if deploy.node_groups else {}
    settings = [Settings(f"OpenShift {deploy.version}", origin, parameters, by_role)]
    if deploy.open_services:
        comment = "In place of the services' own rules, which open etcd and the kubelet to all"
        hiera = {f"tripleo.{name}.firewall_rules": Inline({}) for name in deploy.open_services}
        settings.append(Settings(comment, origin, {"ExtraConfig": hiera}, shared=("ExtraConfig",)))
    return settings


def global_variables(cluster: Cluster, openshift: OpenShiftCluster) -> dict[str, Any]:
    variables: dict[str, Any] = {}
    if not openshift.balanced_by_tripleo:
        # The templates would name a virtual address that nothing serves.
        variables = dict.fromkeys((HOSTNAME, PUBLIC_HOSTNAME), openshift.hostname)
    shielded = all(FIREWALL_SERVICE in role.enabled for role in member_roles(cluster))
    if shielded and openshift.variables.get("openshift_use_openshift_sdn", True):
        # The installer's own rules would open etcd, DNS and the rest to every address.
        variables["os_firewall_enabled"] = False
    variables.update(openshift.variables)
    return {name: value for name, value in variables.items() if not _is_for_connecting(name)}


def _is_for_connecting(name: str) -> bool:
    """As a global variable, it would override how TripleO reaches its nodes."""
    return name.startswith("ansible_") and not name.startswith("ansible_service_broker_")


def _role_parameters(cluster: Cluster, openshift: OpenShiftCluster) -> dict[str, dict[str, Any]]:
    by_role = {}
    for role in (role for role in cluster.spec.roles if role.name in openshift.placement):
        values = {"OpenShiftNodeGroupName": openshift.placement[role.name][GROUP_VARIABLE]}
        if role.name in cluster.disks:
            values["OpenShiftGlusterDisks"] = Inline(cluster.disks[role.name].devices)
        if "Docker" in role.enabled:
            # Or a stack update would undo what openshift-ansible made of Docker's settings.
            values["DockerSkipUpdateReconfiguration"] = True
        by_role[role.name] = values
    return by_role

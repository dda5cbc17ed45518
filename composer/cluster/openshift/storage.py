"""GlusterFS, and the service broker that may need a volume from it."""

import re
from typing import Any

from composer.base.rule import Rule
from composer.base.wording import counted, listed
from composer.cluster.faults import Faults
from composer.cluster.groups import size_path
from composer.cluster.model import Cluster, GlusterDisks, HostGroup
from composer.cluster.openshift.section import (
    OPENSHIFT_UNUSED,
    OPENSHIFT_VARIABLE,
    OPENSHIFT_VERSION,
    OpenShiftSection,
    check_role_keys,
)
from composer.cluster.openshift.topology import running
from composer.cluster.secrets import from_environment
from composer.spec.openshift import GLUSTERFS, INFRA, NODE_SERVICES, SECTION, OpenShiftRoles

APPLICATIONS = "glusterfs"
REGISTRY = "glusterfs_registry"

_FEWEST_NODES = 3
_PATH = (SECTION, "glusterfs")
_FIRST_DISK = re.compile(r"/dev/((v|s|xv|h)da|nvme0n1)")
_DEFAULT_CLASS = "openshift_storage_glusterfs_storageclass_default"
_REGISTRY_CLASS = "openshift_storage_glusterfs_registry_storageclass"
_DYNAMIC = "openshift_master_dynamic_provisioning_enabled"
_BROKER_ACCOUNT = tuple(
    f"ansible_service_broker_registry_{part}" for part in ("user", "password", "organization")
)

UNFIT_GLUSTERFS = Rule(
    "glusterfs",
    "error",
    "A GlusterFS cluster has fewer than three nodes, no disks, or a host's first disk.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {count: 3, services: [base, OpenShift::Worker, OpenShift::GlusterFS]}
      openshift:
    -   glusterfs: {devices: [/dev/vda]}
    +   glusterfs: {devices: [/dev/vdb]}
    """,
)
SERVICE_BROKER = Rule(
    "service-broker",
    "error",
    "The service broker would lack its catalog or its volume.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
        service_broker: true
    -   vars: {openshift_enable_service_catalog: false}
    """,
)


def with_glusterfs(
    cluster: Cluster, roles: OpenShiftRoles, section: OpenShiftSection, faults: Faults
) -> Cluster:
    """Nodes that are infra and no more make a cluster for the image registry, as in TripleO."""
    listing = running(roles, "", GLUSTERFS)
    storage = [role for role in listing.roles if cluster.nodes[role]]
    if not storage:
        if section.get("glusterfs") is not None:
            message = f"openshift.glusterfs has no effect: no node runs {GLUSTERFS}."
            fix = "Name it under services or add of the roles that have the disks."
            faults.error(OPENSHIFT_UNUSED, _PATH, message, fix, at_key=True)
        return cluster
    if not section.version.glusterfs:
        message = f"The installer of OpenShift {section.version.name} has no GlusterFS."
        fix = f"Remove {GLUSTERFS}, or use 3.6 or later."
        faults.error(OPENSHIFT_VERSION, ("roles", storage[0]), message, fix, at_key=True)
        return cluster
    infra = tuple(r for r in storage if NODE_SERVICES.intersection(roles.jobs[r]) == {INFRA})
    others = tuple(role for role in storage if role not in infra)
    found = [g for g in (HostGroup(APPLICATIONS, others), HostGroup(REGISTRY, infra)) if g.roles]
    for group in found:
        _check_size(cluster, group, faults)
    devices = section.get("glusterfs", {}).get("devices")
    if isinstance(devices, dict):
        check_role_keys(devices, (*_PATH, "devices"), listing, f"runs {GLUSTERFS}", faults)
    return cluster._replace(
        groups={**cluster.groups, **{group.name: group for group in found}},
        disks={role: _disks(role, devices, faults) for role in storage},
    )


def _check_size(cluster: Cluster, group: HostGroup, faults: Faults) -> None:
    size = len(cluster.members(group))
    if size < _FEWEST_NODES:
        whose = "GlusterFS" if group.name == APPLICATIONS else "The infra nodes' own GlusterFS"
        message = f"{whose} would have {counted(size, 'node')}, and keeps each volume on three."
        fix = f"Give {listed(group.roles)} at least {_FEWEST_NODES} nodes in all."
        faults.error(UNFIT_GLUSTERFS, size_path(cluster, group), message, fix, at_key=True)


def _disks(role: str, devices: Any, faults: Faults) -> GlusterDisks:
    path: tuple[str, ...] = (*_PATH, "devices")
    if isinstance(devices, dict):
        devices, path = devices.get(role), (*path, role)
    if not devices:
        message = f"{role} runs GlusterFS, and the spec does not say which disks it may take."
        fix = "List empty ones under openshift.glusterfs.devices, such as [/dev/vdb]."
        faults.error(UNFIT_GLUSTERFS, ("roles", role), message, fix, at_key=True)
        return GlusterDisks((), path)
    for index, device in enumerate(devices):
        if _FIRST_DISK.fullmatch(device):
            message = f"{device} is a host's first disk, which usually holds its system."
            fix = "Name an empty disk. If this is one, write its path under /dev/disk/."
            faults.error(UNFIT_GLUSTERFS, (*path, index), message, fix)
    return GlusterDisks(tuple(devices), path)


def storage_variables(
    cluster: Cluster, section: OpenShiftSection, faults: Faults
) -> dict[str, Any]:
    variables: dict[str, Any] = {}
    if cluster.disks:
        variables["openshift_storage_glusterfs_wipe"] = section.get("glusterfs", {}).get(
            "wipe", False
        )
        variables["openshift_hosted_registry_storage_kind"] = "glusterfs"
        variables[_DYNAMIC] = True
        if APPLICATIONS not in cluster.groups:
            variables[_REGISTRY_CLASS] = True
        # The broker's claim, like most, names no class, and no variable can give it one.
        variables[_default_class(cluster)] = True
    if section.version.broker:
        variables["ansible_service_broker_install"] = section.get("service_broker", False)
    if section.get("service_broker"):
        variables["openshift_enable_service_catalog"] = True
        variables.update(_broker_account(section))
        _check_broker(cluster, section, {**variables, **section.vars}, faults)
    _check_dynamic(section, {**variables, **section.vars}, faults)
    return variables


def _default_class(cluster: Cluster) -> str:
    return _DEFAULT_CLASS if APPLICATIONS in cluster.groups else f"{_REGISTRY_CLASS}_default"


def _check_broker(
    cluster: Cluster, section: OpenShiftSection, given: dict[str, Any], faults: Faults
) -> None:
    version, path = section.version, (SECTION, "service_broker")
    if not version.broker:
        message = f"OpenShift {version.name} has no service broker."
        faults.error(OPENSHIFT_VERSION, path, message, "Remove it, or use 3.6 or later.", True)
        return
    if not given["openshift_enable_service_catalog"]:
        message = "The service broker is installed only with the service catalog."
        place = section.path("openshift_enable_service_catalog")
        faults.error(SERVICE_BROKER, place, message, "Remove this variable.", at_key=True)
    class_variables = (_default_class(cluster), _default_class(cluster).removesuffix("_default"))
    from_glusterfs = cluster.disks and all(given.get(name, True) for name in class_variables)
    own_volume = given.get("openshift_hosted_etcd_storage_kind") not in (None, "dynamic")
    if version.broker_claim and not (
        from_glusterfs or own_volume or "openshift_cloudprovider_kind" in given
    ):
        message = (
            f"The broker of OpenShift {version.name} claims a volume from the default storage "
            "class, and the cluster would have none."
        )
        if cluster.disks:
            place = section.path(*(name for name in class_variables if not given.get(name, True)))
            faults.error(SERVICE_BROKER, place, message, "Remove this variable.", at_key=True)
        else:
            fix = f"Run {GLUSTERFS} on three nodes, or set vars.openshift_hosted_etcd_storage_kind."
            faults.error(SERVICE_BROKER, path, message, fix, at_key=True)


def _broker_account(section: OpenShiftSection) -> dict[str, Any]:
    registry = section.vars.get("ansible_service_broker_registry_type", "dockerhub")
    needed = section.version.broker_account and section.deployment_type == "origin"
    return from_environment(*_BROKER_ACCOUNT) if needed and registry == "dockerhub" else {}


def _check_dynamic(section: OpenShiftSection, given: dict[str, Any], faults: Faults) -> None:
    if given.get(_DYNAMIC) or "openshift_cloudprovider_kind" in given:
        return
    for name, value in section.vars.items():
        if re.fullmatch(r"openshift_\w+_storage_kind", name) and value == "dynamic":
            message = f"{name} is dynamic, but nothing provisions volumes."
            fix = f"Run {GLUSTERFS} on three nodes, or set vars.{_DYNAMIC} to true."
            faults.error(OPENSHIFT_VARIABLE, section.path(name), message, fix)

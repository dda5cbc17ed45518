"""Node groups, or before 3.10 labels: what tells pods which nodes are theirs."""

from collections.abc import Collection, Mapping
from typing import Any

from composer.base.record import Record
from composer.base.wording import did_you_mean
from composer.cluster.faults import Faults
from composer.cluster.model import Cluster
from composer.cluster.openshift.section import (
    OPENSHIFT_VARIABLE,
    OPENSHIFT_VERSION,
    OpenShiftSection,
    check_role_keys,
)
from composer.cluster.openshift.versions import OpenShiftVersion
from composer.spec.openshift import INFRA, MASTER, SECTION, WORKER, OpenShiftRoles

GROUP_VARIABLE = "openshift_node_group_name"
ALL_IN_ONE = "node-config-all-in-one"
INFRA_ONLY = "node-config-infra"

_DEFINITIONS = "openshift_node_groups"
_WORDS = {MASTER: "master", INFRA: "infra", WORKER: "compute"}
_STOCK_GROUPS = {
    "node-config-master": (MASTER,),
    INFRA_ONLY: (INFRA,),
    "node-config-compute": (WORKER,),
    "node-config-master-infra": (MASTER, INFRA),
    ALL_IN_ONE: (MASTER, INFRA, WORKER),
}


class NodePlacement(Record):
    # Host variables, by role.
    by_role: dict[str, dict[str, Any]]
    variables: dict[str, Any]


def place_nodes(
    cluster: Cluster, roles: OpenShiftRoles, section: OpenShiftSection, faults: Faults
) -> NodePlacement:
    nodes, version = cluster.groups["nodes"], section.version
    for key in ("labels", "node_groups"):
        check_role_keys(section.get(key, {}), (SECTION, key), nodes, "is an OpenShift node", faults)
    jobs = {role: [job for job in _WORDS if job in roles.jobs[role]] for role in nodes.roles}
    if version.node_groups:
        return _by_groups(jobs, section, faults)
    if section.get("node_groups"):
        message = f"OpenShift {version.name} has no node groups: they came with 3.10."
        fix = "Use openshift.labels."
        faults.error(OPENSHIFT_VERSION, (SECTION, "node_groups"), message, fix, at_key=True)
    labels = section.get("labels", {})
    return NodePlacement({r: _by_labels(jobs[r], labels.get(r, {}), version) for r in jobs}, {})


def _labels(
    jobs: Collection[str], own: Mapping[str, str], version: OpenShiftVersion
) -> dict[str, str]:
    is_master = MASTER in jobs and version.node_groups
    return {
        **({"node-role.kubernetes.io/master": "true"} if is_master else {}),
        **(version.worker_labels if WORKER in jobs else {}),
        **(version.infra_labels if INFRA in jobs else {}),
        **own,
    }


def _by_labels(
    jobs: list[str], own: Mapping[str, str], version: OpenShiftVersion
) -> dict[str, Any]:
    labels = _labels(jobs, own, version)
    variables: dict[str, Any] = {"openshift_node_labels": labels} if labels else {}
    # Before 3.9, a master takes no pods unless it is told to.
    if MASTER in jobs and len(jobs) > 1:
        variables["openshift_schedulable"] = True
    return variables


def _by_groups(
    jobs: Mapping[str, list[str]], section: OpenShiftSection, faults: Faults
) -> NodePlacement:
    chosen, labels = section.get("node_groups", {}), section.get("labels", {})
    stock_names = {members: name for name, members in _STOCK_GROUPS.items()}
    defined = {name: _labels(own, {}, section.version) for name, own in _STOCK_GROUPS.items()}
    names = {}
    for role, own in jobs.items():
        name = stock_names.get(tuple(own)) or "-".join(
            ["node-config", *map(_WORDS.__getitem__, own)]
        )
        if labels.get(role):
            name = f"node-config-role-{role.lower().replace('_', '-').rstrip('-')}"
        names[role] = chosen.get(role, name)
        if role not in chosen:
            defined[name] = _labels(own, labels.get(role, {}), section.version)
        if labels.get(role) and (role in chosen or _DEFINITIONS in section.vars):
            message = f"{role} takes its labels from a node group that the spec chooses or defines."
            fix = f"Put them in that group under vars.{_DEFINITIONS}."
            faults.error(OPENSHIFT_VARIABLE, (SECTION, "labels", role), message, fix, at_key=True)
    variables = {}
    known = [*defined, *(f"{name}-crio" for name in _STOCK_GROUPS)]
    if _DEFINITIONS in section.vars:
        known = [group["name"] for group in section.vars[_DEFINITIONS]]
    elif defined.keys() != _STOCK_GROUPS.keys():
        # The variable replaces the installer's whole list.
        known = list(defined)
        variables[_DEFINITIONS] = [
            {"name": name, "labels": [f"{key}={value}" for key, value in own.items()]}
            for name, own in defined.items()
        ]
    for role in (role for role in names if names[role] not in known and not labels.get(role)):
        message = f"No node group {names[role]} is defined for {role}."
        if role in chosen:
            fix = did_you_mean(names[role], known, f"Define it under vars.{_DEFINITIONS}.")
            faults.error(OPENSHIFT_VARIABLE, (SECTION, "node_groups", role), message, fix)
        else:
            fix = "Define it here, or name the role's group under openshift.node_groups."
            faults.error(OPENSHIFT_VARIABLE, section.path(_DEFINITIONS), message, fix, True)
    return NodePlacement({role: {GROUP_VARIABLE: name} for role, name in names.items()}, variables)

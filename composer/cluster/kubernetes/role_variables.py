"""`role_vars`: Kubespray's variables for the hosts of one role."""

from collections.abc import Mapping
from typing import Any

from composer.base.wording import did_you_mean, listed
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.variables import KUBESPRAY_VARIABLE, KubesprayVariables
from composer.cluster.kubernetes.versions import SECTION
from composer.cluster.model import Cluster

# Besides those that ports and endpoints follow.
_CLUSTER_WIDE = (
    "cluster_name",
    "dns_domain",
    "dns_mode",
    "kube_version",
    "preinstall_selinux_state",
)
_BY_NODE = ("kubelet_max_pods",)


def read_role_variables(
    cluster: Cluster, section: Mapping[str, Any], variables: KubesprayVariables, faults: Faults
) -> dict[str, dict[str, Any]]:
    """By role, in the spec's order of roles."""
    written = section.get("role_vars", {})
    members = {*cluster.groups["nodes"].roles, *cluster.groups["etcd"].roles}
    for role, own in written.items():
        path = (SECTION, "role_vars", role)
        if role not in members:
            fix = did_you_mean(role, members, f"Name {listed(sorted(members), 'or')}.")
            message = f"The spec has no role {role} that is part of the cluster."
            faults.error(KUBESPRAY_VARIABLE, path, message, fix, at_key=True)
        for name in own:
            shared = name in variables.version.defaults or name in _CLUSTER_WIDE
            if shared and name not in _BY_NODE:
                message = f"{name} must be the same on every host."
                fix = f"Set it under {SECTION}.vars."
                faults.error(KUBESPRAY_VARIABLE, (*path, name), message, fix, at_key=True)
    return {role: written[role] for role in cluster.nodes if role in members and written.get(role)}

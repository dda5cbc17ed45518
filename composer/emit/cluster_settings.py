"""The parameters by which a cluster reaches our own service templates."""

from typing import Any

from composer.base.yaml_writer import Inline
from composer.cluster.kubernetes.topology import SERVICES
from composer.cluster.kubernetes.versions import SECTION
from composer.cluster.model import Cluster, Flow, KubesprayRun
from composer.emit.firewall import platform_rules, role_rules
from composer.emit.settings import Settings
lazy from composer.emit.openshift_settings import openshift_settings

_OPTIONAL_PARAMETERS = {
    "source": "KubespraySource",
    "ansible_playbook": "KubesprayAnsiblePlaybook",
    "network": "KubernetesNetwork",
    "vault": "KubesprayVault",
    "kubeconfig_owner": "KubernetesKubeconfigOwner",
}
_OWNERS = {"masters": "Master", "workers": "Worker", "etcd": "Etcd"}


def cluster_settings(cluster: Cluster) -> list[Settings]:
    locate = cluster.spec.source.locate
    settings = []
    if cluster.kubespray:
        origin = locate((SECTION,))
        settings += [
            Settings(
                "So that a deploy leaves Kubespray's work alone",
                origin,
                cluster.kubespray.parameters,
            ),
            Settings("Kubespray", origin, _kubespray_parameters(cluster, cluster.kubespray)),
            Settings(
                "Kubernetes ports. `network` stands for that network's ranges in the deploy.",
                origin,
                _firewall_parameters(cluster),
            ),
        ]
    if cluster.openshift and cluster.openshift.deploy and not cluster.undeployable:
        settings += openshift_settings(cluster, cluster.openshift, cluster.openshift.deploy)
        comment = "Open ports. `network` stands for that network's ranges in the deploy."
        parameters = {"RoleFirewallRules": role_rules(cluster)}
        settings.append(Settings(comment, locate(("openshift",)), parameters))
    elif cluster.site_flows:
        parameters = {"RoleFirewallRules": role_rules(cluster)}
        settings.append(Settings("The spec's firewall rules", locate(("firewall",)), parameters))
    return settings


def _kubespray_parameters(cluster: Cluster, kubespray: KubesprayRun) -> dict[str, Any]:
    section = cluster.spec.source.data.get(SECTION) or {}
    masters = [node.name for node in cluster.members(cluster.groups["masters"])]
    # A deploy would take the first by name, and the other outputs take the first listed.
    first = {} if masters[0] == min(masters) else {"KubernetesFirstMaster": masters[0]}
    return {
        "KubesprayVersion": kubespray.version,
        **first,
        **{name: section[key] for key, name in _OPTIONAL_PARAMETERS.items() if key in section},
        "KubesprayGroups": Inline(kubespray.group_names),
        "KubesprayVars": kubespray.variables,
        **({"KubesprayRoleVars": kubespray.role_variables} if kubespray.role_variables else {}),
    }


def _firewall_parameters(cluster: Cluster) -> dict[str, Any]:
    carried: dict[str, list[Flow]] = {group: [] for group in _OWNERS}
    for flow in cluster.platform_flows:
        for group in _carriers(cluster, flow):
            carried[group].append(flow)
    return {
        f"Kubernetes{owner}FirewallRules": platform_rules(cluster, carried[group], "k8s")
        for group, owner in _OWNERS.items()
        if carried[group]
    }


def _carriers(cluster: Cluster, flow: Flow) -> list[str]:
    """The groups whose services open the flow, so that it is open on its target and no more."""
    target = flow.target.name
    if target == "nodes":
        all_work = set(flow.target.roles) == set(cluster.groups["workers"].roles)
        return ["workers"] if all_work else ["masters", "workers"]
    if target == "etcd" and SERVICES["etcd"] not in cluster.spec.own_services:
        return ["masters"]
    return [target]

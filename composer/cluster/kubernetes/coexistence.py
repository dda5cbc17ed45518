"""What keeps TripleO and Kubespray, which both run on every deploy, from undoing each other."""

from collections.abc import Mapping
from typing import Any

from composer.base.rule import Rule
from composer.base.scalars import TRUE_WORDS
from composer.base.secrets import shown
from composer.base.wording import listed
from composer.cluster.faults import Faults
from composer.cluster.groups import member_roles
from composer.cluster.kubernetes.variables import KubesprayVariables
from composer.cluster.model import Cluster

_SELINUX_MODE = "SELinuxMode"
_SELINUX_STATE = "preinstall_selinux_state"
_IPV6_FORWARDING = "KernelIpv6ConfAllForwarding"
# Parameters by which TripleO would cut off the pods: the harmful value, and what it does.
_HARMFUL = {
    "PurgeFirewallRules": (True, "delete the rules of kube-proxy and the network plugin"),
    "KernelIpForward": (False, "stop the nodes from forwarding the pods' packets"),
    "BridgeNfCallIpTables": (False, "hide bridged pods' packets from kube-proxy"),
}

INSTALLER_CONFLICT = Rule(
    "installer-conflict",
    "error",
    "TripleO and Kubespray would set one thing two ways, and undo each other on every deploy.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      parameters: {SELinuxMode: enforcing}
      kubernetes:
    -   vars: {preinstall_selinux_state: permissive}
    +   vars: {preinstall_selinux_state: enforcing}
    """,
)
UNREACHABLE_DOWNLOAD = Rule(
    "unreachable-download",
    "warning",
    "The deploy would download from a site that has closed, or that the spec's mirror does not "
    "replace.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
        mirror: {registry: registry.example.org, files: 'https://files.example.org'}
    +   source: /usr/share/kubespray
    """,
)


def agree_with_tripleo(
    cluster: Cluster, variables: KubesprayVariables, by_role: Mapping[str, Any], faults: Faults
) -> dict[str, Any]:
    """Sets the variables that follow TripleO, and gives the parameters that follow Kubespray."""
    stated = cluster.spec.parameters
    parameters = {}
    harmful = dict(_HARMFUL)
    if cluster.spec.release.nodes.sets_selinux:
        parameters[_SELINUX_MODE] = _settle_selinux(cluster, stated, variables, faults)
    if cluster.spec.release.nodes.sets_ipv6_forwarding and 6 in variables.families:
        harmful[_IPV6_FORWARDING] = harmful["KernelIpForward"]
        if any("Kernel" in role.enabled for role in member_roles(cluster)):
            parameters[_IPV6_FORWARDING] = 1
    for name, (value, effect) in harmful.items():
        if name in stated and (str(stated[name]).lower() in TRUE_WORDS) == value:
            message = f"With this {name}, each deploy would {effect}."
            faults.error(INSTALLER_CONFLICT, ("parameters", name), message, "Remove it.")
    _share_runtime(cluster, variables, by_role, faults)
    return {name: value for name, value in parameters.items() if name not in stated}


def _settle_selinux(
    cluster: Cluster, stated: Mapping[str, Any], variables: KubesprayVariables, faults: Faults
) -> Any:
    # SELinuxMode holds for every node, so Kubespray's default must not weaken other roles.
    alone = len(member_roles(cluster)) == sum(bool(role.nodes) for role in cluster.spec.roles)
    state = variables.given.get(_SELINUX_STATE, "permissive" if alone else "enforcing")
    mode = stated.get(_SELINUX_MODE) or state
    path = variables.path(_SELINUX_STATE)
    if _SELINUX_STATE not in variables.given:
        variables.suggest({} if mode == "permissive" else {_SELINUX_STATE: mode})
    elif state not in ("enforcing", "permissive") or state != mode:
        theirs = mode if state != mode else "enforcing or permissive"
        message = f"Kubespray would set SELinux to {shown('', state)}, and TripleO to {theirs}."
        fix = f"Remove it, and set the parameter {_SELINUX_MODE}, which Kubespray then follows."
        faults.error(INSTALLER_CONFLICT, path, message, fix)
    return mode


def _share_runtime(
    cluster: Cluster, variables: KubesprayVariables, by_role: Mapping[str, Any], faults: Faults
) -> None:
    version, roles = variables.version, member_roles(cluster)
    with_docker = [role.name for role in roles if "Docker" in role.enabled]
    if version.removes_runc and any("Podman" in role.enabled for role in roles):
        # It removes the package of this name, and /usr/bin/runc unless its own goes there.
        variables.suggest(
            {"runc_package_name": "runc-stays-for-podman", "runc_bin_dir": "/usr/bin"}
        )
    for name in with_docker:
        own = variables.of_role(name, by_role.get(name, {}))
        if own.given.get("container_manager", "docker") != "docker":
            message = (
                f"Kubespray would replace the Docker that TripleO runs on {listed(with_docker)}."
            )
            fix = "Remove container_manager, or remove Docker from the roles."
            faults.error(INSTALLER_CONFLICT, own.path("container_manager"), message, fix)
    if not version.installs_docker and "docker_rh_repo_base_url" not in variables.given:
        for role in (role for role in roles if role.name not in with_docker):
            message = f"The repository from which Kubespray {version.tag} takes Docker has closed."
            fix = f"Add Docker to {role.name}."
            faults.warn(UNREACHABLE_DOWNLOAD, ("roles", role.name), message, fix, at_key=True)

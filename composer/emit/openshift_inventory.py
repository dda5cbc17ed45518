"""An inventory for running openshift-ansible directly."""

from typing import Any

from composer.base.yaml_writer import Inline, dump
from composer.cluster.model import Cluster, ClusterNode, LoadBalancer
from composer.cluster.openshift.front import HOSTNAME, PUBLIC_HOSTNAME
from composer.cluster.openshift.model import OpenShiftCluster
from composer.cluster.openshift.storage import APPLICATIONS, REGISTRY
from composer.cluster.secrets import (
    from_environment,
)
from composer.emit.ansible import UNPLACED, as_ansible_values, secret_notes, vault_options
from composer.emit.needs import cannot_emit, no_hostname, without_address

_GROUPS = ("masters", "etcd", "nodes", "lb", APPLICATIONS, REGISTRY)


def applies(cluster: Cluster) -> bool:
    return cluster.openshift is not None and cluster.openshift.hostname is not None


def render(cluster: Cluster) -> str:
    openshift = cluster.openshift
    if openshift is None:
        message = "There is no OpenShift inventory: the spec describes no OpenShift cluster."
        fix = "Extend openshift-ha, or give it an openshift section and roles with the services."
        raise cannot_emit(cluster, ("roles",), message, fix)
    if openshift.hostname is None:
        raise no_hostname(cluster, "inventory")
    present = (cluster.groups[name] for name in _GROUPS if name in cluster.groups)
    members = {group.name: cluster.members(group) for group in present}
    groups: dict[str, Any] = {
        name: {"hosts": {n.name: _in_group(cluster, openshift, name, n) for n in nodes}}
        for name, nodes in members.items()
        if nodes
    }
    variables = _variables(cluster, openshift)
    if "lb" in groups and openshift.version.balancer_ports:
        # A group's variables would beat the spec's own.
        ours = _balancer_variables(cluster.balancers)
        groups["lb"]["vars"] = {k: v for k, v in ours.items() if k not in variables}
    names = {node.name for nodes in members.values() for node in nodes}
    nodes = tuple(node for node in cluster.all_nodes if node.name in names)
    inventory = {
        "hosts": {node.name: _addresses(node) for node in nodes},
        "children": {"OSEv3": {"vars": as_ansible_values(variables), "children": groups}},
    }
    return dump({"all": inventory}, _header(cluster, openshift, variables, nodes))


def _variables(cluster: Cluster, openshift: OpenShiftCluster) -> dict[str, Any]:
    version, is_origin = openshift.version, openshift.deployment_type == "origin"
    ours: dict[str, Any] = {
        "ansible_become": True,
        "openshift_deployment_type": openshift.deployment_type,
        "openshift_release": f"v{version.origin_name if is_origin else version.name}",
    }
    if HOSTNAME in openshift.variables or cluster.members(cluster.groups["lb"]):
        ours.update(dict.fromkeys((HOSTNAME, PUBLIC_HOSTNAME), openshift.hostname))
    registry = str(openshift.variables.get("oreg_url", "" if is_origin else "registry.redhat.io"))
    if version.registry_login and "registry.redhat.io" in registry:
        ours.update(from_environment("oreg_auth_user", "oreg_auth_password"))
    for name, value in version.required.items():
        ours[name] = openshift.variables.get(name.replace("_ssh_", "_"), value)
    return {**{version.renamed.get(k, k): v for k, v in ours.items()}, **openshift.variables}


def _addresses(node: ClusterNode) -> Inline | None:
    if node.address is None:
        return None
    return Inline({"ansible_host": node.address, "openshift_ip": node.address})


def _in_group(
    cluster: Cluster, openshift: OpenShiftCluster, group: str, node: ClusterNode
) -> Inline | None:
    if group in (APPLICATIONS, REGISTRY):
        return Inline({"glusterfs_devices": cluster.disks[node.role].devices})
    placement = openshift.placement[node.role] if group == "nodes" else None
    return Inline(placement) if placement else None


def _balancer_variables(balancers: tuple[LoadBalancer, ...]) -> dict[str, Any]:
    """The installer balances the API alone, and opens its statistics page to all."""
    routers = balancers[1:]
    return {
        "r_openshift_loadbalancer_os_firewall_allow": [
            Inline({"service": each.name, "port": f"{each.port}/tcp"}) for each in balancers
        ],
        "openshift_loadbalancer_additional_frontends": list(map(_frontend, routers)),
        "openshift_loadbalancer_additional_backends": list(map(_backend, routers)),
    }


def _frontend(balancer: LoadBalancer) -> dict[str, Any]:
    return {
        "name": balancer.name,
        "mode": "tcp",
        "options": Inline(["tcplog"]),
        "binds": Inline([f"*:{balancer.port}"]),
        "default_backend": balancer.name,
    }


def _backend(balancer: LoadBalancer) -> dict[str, Any]:
    servers = [_server(node, balancer.server_port) for node in balancer.servers]
    return {"name": balancer.name, "mode": "tcp", "balance": balancer.algorithm, "servers": servers}


def _server(node: ClusterNode, port: int) -> Inline:
    address = f"{node.address or node.name}:{port}"
    return Inline({"name": node.name, "address": address, "opts": "check"})


def _header(
    cluster: Cluster,
    openshift: OpenShiftCluster,
    variables: dict[str, Any],
    nodes: tuple[ClusterNode, ...],
) -> list[str]:
    vault = vault_options(variables)
    lines = [
        f"Inventory for OpenShift {openshift.version.name}, composed from {cluster.spec.name}.",
        "In that version's openshift-ansible folder:",
        *(
            f"  ansible-playbook --inventory THIS_FILE{vault} {playbook}"
            for playbook in openshift.version.playbooks
        ),
    ]
    lines += secret_notes(variables)
    if cluster.members(cluster.groups["lb"]) and not openshift.version.balancer_ports:
        lines += [
            "This installer gives lb hosts an open statistics page on port 9000, and no routers.",
            "Replace their haproxy.cfg with the one from --emit haproxy.",
        ]
    return [*lines, UNPLACED] if without_address(nodes) else lines

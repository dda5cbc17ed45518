"""An inventory for running Kubespray directly."""

from typing import Any

from composer.base.yaml_writer import Inline, dump
from composer.cluster.kubernetes.references import EXPRESSION
from composer.cluster.kubernetes.versions import VERSIONS
from composer.cluster.model import Cluster, ClusterNode, KubesprayRun
from composer.emit.ansible import UNPLACED, as_ansible_values, secret_notes, vault_options
from composer.emit.needs import no_kubernetes, without_address


def applies(cluster: Cluster) -> bool:
    return cluster.kubespray is not None


def render(cluster: Cluster) -> str:
    kubespray = cluster.kubespray
    if kubespray is None:
        raise no_kubernetes(cluster, "Kubespray inventory")
    names = kubespray.group_names
    roles = {*cluster.groups["nodes"].roles, *cluster.groups["etcd"].roles}
    nodes = tuple(node for node in cluster.all_nodes if node.role in roles)
    groups: dict[str, Any] = {
        names[group]: {
            "hosts": {node.name: None for node in cluster.members(cluster.groups[group])}
        }
        for group in ("masters", "etcd", "workers")
    }
    groups[names["cluster"]] = {"children": {names["masters"]: None, names["workers"]: None}}
    for role, own in kubespray.role_variables.items():
        groups[f"role_{role}"] = {
            "vars": as_ansible_values(own, EXPRESSION),
            "hosts": {node.name: None for node in cluster.nodes[role]},
        }
    inventory = {
        "vars": as_ansible_values(kubespray.variables, EXPRESSION),
        "hosts": {node.name: _host_variables(node, kubespray) for node in nodes},
        "children": groups,
    }
    return dump({"all": inventory}, _header(cluster, kubespray, nodes))


def _host_variables(node: ClusterNode, kubespray: KubesprayRun) -> Inline | None:
    if node.address is None:
        return None
    return Inline({"ansible_host": node.address, kubespray.address_variable: node.address})


def _header(cluster: Cluster, kubespray: KubesprayRun, nodes: tuple[ClusterNode, ...]) -> list[str]:
    version, variables = VERSIONS[kubespray.version], kubespray.all_variables
    options = vault_options(variables) + ("" if version.installs_docker else " --skip-tags docker")
    lines = [
        f"Inventory for Kubespray {kubespray.version}, composed from {cluster.spec.name}.",
        f"In Kubespray's folder, with {version.ansible}:",
        f"  ansible-playbook --become --inventory THIS_FILE{options} cluster.yml",
        "Keep it away from Kubespray's sample group_vars, which would override these variables.",
        *secret_notes(variables),
    ]
    if not version.installs_docker:
        lines.append("The hosts must run Docker already.")
    if kubespray.variables["kubeconfig_localhost"] is True:
        lines.append(
            "The run leaves the administrator's kubeconfig in artifacts/. Keep it private."
        )
    if without_address(nodes):
        lines.append(UNPLACED)
    return lines

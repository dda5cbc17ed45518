"""Adds Kubernetes to a cluster whose roles run our Kubernetes services."""

from __future__ import annotations

from typing import Any

from composer.base.rule import Rule
from composer.base.schema import schema_findings
from composer.base.wording import listed
from composer.cluster.exposure import check_private
from composer.cluster.faults import Faults
from composer.cluster.kubernetes import topology
from composer.cluster.kubernetes.api import KubernetesApi
from composer.cluster.kubernetes.flows import kubernetes_flows, private_flows
from composer.cluster.kubernetes.plugins import check_plugin, is_tunnelled
from composer.cluster.kubernetes.ranges import read_ranges
from composer.cluster.kubernetes.variables import SECTION, KubesprayVariables, read_variables
from composer.cluster.kubernetes.versions import VERSIONS, KubesprayVersion
from composer.cluster.model import Cluster, KubesprayRun
from composer.spec.model import ResolvedSpec
from composer.templates.releases import Release

KUBERNETES_UNUSED = Rule(
    "kubernetes-unused",
    "error",
    "The kubernetes section cannot take effect, or only some Kubernetes services use compose- "
    "env's templates.",
    """
      $ compose-env spec.yaml
      # spec.yaml
    - extends: overcloud-minimal
    + extends: k8s
      kubernetes: {network_plugin: flannel}
    """,
)


def with_kubernetes(cluster: Cluster, faults: Faults) -> Cluster:
    spec = cluster.spec
    section = spec.source.data.get(SECTION)
    malformed = []
    if section is not None:
        malformed = schema_findings(spec.source, "kubernetes", "spec-schema", (SECTION,))
        faults.findings += malformed
    if not _served_by_us(spec, bool(section), faults):
        return cluster
    cluster = cluster._replace(groups=topology.find_groups(spec))
    topology.check_groups(cluster, faults)
    if malformed:
        return cluster
    return _configured(cluster, section or {}, faults)


def _served_by_us(spec: ResolvedSpec, has_section: bool, faults: Faults) -> bool:
    enabled = {s for s in topology.SERVICES.values() for role in spec.roles if s in role.enabled}
    ours, foreign = sorted(enabled & spec.own_services), sorted(enabled - spec.own_services)
    if ours and foreign:
        message = (
            f"compose-env's template for {listed(ours)} cannot work with another one for "
            f"{listed(foreign)}."
        )
        path = ("registry", f"OS::TripleO::Services::{foreign[0]}")
        faults.error(KUBERNETES_UNUSED, path, message, "Map all of them, or none.", at_key=True)
    elif has_section and not ours:
        cause = "no role runs a Kubernetes service"
        fix = "Add Kubernetes::Master and Kubernetes::Worker to roles, or remove the section."
        if foreign:
            cause = f"other templates than compose-env's serve {listed(foreign)}"
            fix = "Remove their mappings, or the section."
        message = f"The kubernetes section has no effect: {cause}."
        faults.error(KUBERNETES_UNUSED, (SECTION,), message, fix, at_key=True)
    return bool(ours) and not foreign


def _configured(cluster: Cluster, section: dict[str, Any], faults: Faults) -> Cluster:
    version = VERSIONS[section.get("kubespray", cluster.spec.release.nodes.kubespray)]
    cluster = cluster._replace(network=section.get("network", cluster.network))
    topology.check_network(cluster, faults)
    variables = read_variables(section, version, faults)
    _write_out_defaults(variables)
    topology.settle_family(cluster, variables, faults)
    check_plugin(variables, faults)

    masters = cluster.groups["masters"]
    if cluster.members(masters):
        nodes = cluster.members(cluster.groups["workers"])
        workers = tuple(node for node in nodes if node.role not in masters.roles)
        api = KubernetesApi(variables, cluster.members(masters), workers)
        api.check(faults)
        cluster = cluster._replace(access=api.access(), balancers=api.balancers())

    ranges = read_ranges(cluster, variables, faults)
    address_variable = "ip6" if variables.families == (6,) else "ip"
    cluster = cluster._replace(
        platform=f"Kubernetes by Kubespray {version.tag}, with {variables['kube_network_plugin']}",
        remarks=_remarks(version, cluster.spec.release),
        platform_flows=kubernetes_flows(cluster, variables, ranges, faults),
        kubespray=KubesprayRun(version.tag, variables.given, version.group_names, address_variable),
        inner_ranges=tuple(cidr for family in ranges for cidr in family),
        routed_ranges=tuple(
            r.pods for r in ranges if not is_tunnelled(variables, 6 if ":" in r.pods.cidr else 4)
        ),
    )
    check_private(cluster, private_flows(cluster, variables), faults)
    return cluster


def _remarks(version: KubesprayVersion, release: Release) -> tuple[str, ...]:
    if release.nodes.centos in version.systems:
        return ()
    supported, centos = listed(version.systems), release.nodes.centos
    return (f"This Kubespray supports CentOS {supported}; {release.title} runs on {centos}.",)


def _write_out_defaults(variables: KubesprayVariables) -> None:
    variables.given.setdefault("kube_network_plugin", variables["kube_network_plugin"])
    # Under IPVS, pods reach services only if the node's firewall admits them on every port.
    if variables["kube_proxy_mode"] == "ipvs":
        variables.given.setdefault("kube_proxy_mode", "iptables")

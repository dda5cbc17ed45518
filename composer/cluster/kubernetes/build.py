"""Adds Kubernetes to a cluster whose roles run our Kubernetes services."""

from typing import Any

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.schema import schema_findings
from composer.base.wording import listed
from composer.cluster.exposure import check_private
from composer.cluster.faults import NO_ENVIRONMENT, Faults
from composer.cluster.kubernetes import topology
from composer.cluster.kubernetes.api import KubernetesApi
from composer.cluster.kubernetes.coexistence import agree_with_tripleo
from composer.cluster.kubernetes.flows import kubernetes_flows, private_flows
from composer.cluster.kubernetes.plugins import check_plugin, is_tunnelled
from composer.cluster.kubernetes.ranges import read_ranges
from composer.cluster.kubernetes.variables import KubesprayVariables, read_variables
from composer.cluster.kubernetes.versions import SECTION, VERSIONS, KubesprayVersion
from composer.cluster.model import Cluster, KubesprayRun
from composer.cluster.secrets import VAULT, secrets_in
from composer.spec.model import ResolvedSpec
from composer.spec.rules import SPEC_SCHEMA
from composer.templates.names import full_name
from composer.templates.releases import Release
lazy from composer.cluster.kubernetes.site_variables import read_site_variables

KUBERNETES_UNUSED = Rule(
    "kubernetes-unused",
    "error",
    "The kubernetes section cannot take effect, or only some Kubernetes services use "
    "compose-env's templates.",
    """
      $ compose-env spec.yaml
      # spec.yaml
    - extends: overcloud-minimal
    + extends: k8s
      kubernetes: {network_plugin: flannel}
    """,
)
KUBESPRAY_VERSION = Rule(
    "kubespray-version",
    "error",
    "The chosen Kubespray does not support the operating system of the nodes.",
    """
      $ compose-env spec.yaml --release 16.2
      # spec.yaml
      extends: k8s
    - kubernetes: {kubespray: v2.31.0}
    + kubernetes: {kubespray: v2.27.1}
    """,
)


def with_kubernetes(cluster: Cluster, faults: Faults) -> Cluster:
    spec = cluster.spec
    section = spec.source.data.get(SECTION)
    malformed = []
    if section is not None:
        malformed = schema_findings(spec.source, "kubernetes", SPEC_SCHEMA, (SECTION,))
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
        path = ("registry", full_name(foreign[0]))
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
    version = _version(cluster.spec.release, section, faults)
    if version is None:
        return cluster
    cluster = cluster._replace(network=section.get("network", cluster.network))
    topology.check_network(cluster, faults)
    variables = read_variables(section, version, faults)
    _write_out_defaults(variables)
    by_role: dict[str, dict[str, Any]] = {}
    holds_secret = False
    if section.keys() & {"vars", "role_vars", "mirror"}:
        by_role, holds_secret = read_site_variables(cluster, section, variables, faults)
    variables.suggest(version.repairs)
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
    for role in (role for role, own in by_role.items() if "kubelet_max_pods" in own):
        own = {"kubelet_max_pods": by_role[role]["kubelet_max_pods"]}
        read_ranges(cluster, variables.of_role(role, own), faults)
    parameters = agree_with_tripleo(cluster, variables, by_role, faults)
    undeployable = _obstacles(cluster, section)
    address_variable = "ip6" if variables.families == (6,) else "ip"
    cluster = cluster._replace(
        platform=f"Kubernetes by Kubespray {version.tag}, with {variables['kube_network_plugin']}",
        remarks=tuple(f"No environment: {finding.message}" for finding in undeployable),
        undeployable=undeployable,
        platform_flows=kubernetes_flows(cluster, variables, ranges, faults),
        kubespray=KubesprayRun(
            version.tag,
            variables.given,
            version.group_names,
            address_variable,
            by_role,
            parameters,
            holds_secret,
        ),
        inner_ranges=tuple(cidr for family in ranges for cidr in family),
        routed_ranges=tuple(
            r.pods for r in ranges if not is_tunnelled(variables, 6 if ":" in r.pods.cidr else 4)
        ),
    )
    check_private(cluster, private_flows(cluster, variables), faults)
    return cluster


def _version(release: Release, section: dict[str, Any], faults: Faults) -> KubesprayVersion | None:
    system = section.get("node_os_version", release.nodes.centos)
    fitting = [tag for tag, version in VERSIONS.items() if system in version.systems]
    usual = release.nodes.kubespray if release.nodes.kubespray in fitting else fitting[-1]
    version = VERSIONS[section.get("kubespray", usual)]
    if version.tag not in fitting:
        message = (
            f"Kubespray {version.tag} supports CentOS and RHEL {listed(version.systems)}, and the "
            f"nodes of {release.label} run version {system}."
        )
        fix = f"Use {listed(fitting, 'or')}, or set {SECTION}.node_os_version if yours run another."
        faults.error(KUBESPRAY_VERSION, (SECTION, "kubespray"), message, fix)
        return None
    return version


def _obstacles(cluster: Cluster, section: dict[str, Any]) -> tuple[Finding, ...]:
    """What keeps a TripleO deploy from installing a cluster that is sound in itself."""
    faults, release = Faults(cluster.spec.source), cluster.spec.release
    systems = sorted((release.nodes.centos, *release.nodes.other_systems))
    if section.get("node_os_version", systems[0]) not in systems:
        message = f"{release.label} deploys only CentOS and RHEL {listed(systems, 'or')}."
        faults.error(NO_ENVIRONMENT, (SECTION, "node_os_version"), message, "Use another release.")
    for secret in secrets_in(section) if "vault" not in section else ():
        if secret.store == VAULT:
            message = f"A TripleO deploy has no vault in which to find {secret.name}."
            fix = f"Give {SECTION}.vault a file and a password_file, or use from_env."
            faults.error(NO_ENVIRONMENT, (SECTION, *secret.path), message, fix, at_key=True)
    return tuple(faults.findings)


def _write_out_defaults(variables: KubesprayVariables) -> None:
    variables.suggest({"kube_network_plugin": variables["kube_network_plugin"]})
    # Under IPVS, pods reach services only if the node's firewall admits them on every port.
    if variables["kube_proxy_mode"] == "ipvs":
        variables.suggest({"kube_proxy_mode": "iptables"})
    variables.suggest({"kubeconfig_localhost": True})

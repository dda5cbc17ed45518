"""The traffic that each network plugin sends between nodes."""

from collections.abc import Callable, Iterator

from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.cluster.exposure import PLUGIN_PORTS
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.variables import KubesprayVariables, for_family
lazy from composer.cluster.protocols import ESP, IPIP

_WIREGUARD_PORTS = {4: 51820, 6: 51821}

NETWORK_PLUGIN = Rule(
    "network-plugin",
    "error",
    "This Kubespray lacks the network plugin, or the plugin's settings exclude each other.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
        vars:
          calico_network_backend: bird
          calico_ipip_mode: Always
    +     calico_vxlan_mode: Never
    """,
)


class NodeTraffic(Record):
    name: str
    protocol: str
    ports: tuple[int, ...] = ()
    from_pods: bool = False
    untracked: bool = False


def _tunnel(name: str, protocol: str, *ports: int) -> NodeTraffic:
    """Calico and Cilium exempt their tunnels from tracking, more of them with each version."""
    return NodeTraffic(name, protocol, ports, untracked=True)


def plugin_traffic(variables: KubesprayVariables) -> list[NodeTraffic]:
    traffic = _TRAFFIC.get(variables["kube_network_plugin"])
    return list(traffic(variables)) if traffic else []


def plugin_uses_etcd(variables: KubesprayVariables) -> bool:
    stores = {
        "calico": variables["calico_datastore"],
        "cilium": variables["cilium_identity_allocation_mode"],
        "canal": "etcd",
    }
    return stores.get(variables["kube_network_plugin"]) in ("etcd", "kvstore")


def check_plugin(variables: KubesprayVariables, faults: Faults) -> None:
    plugin, version = variables["kube_network_plugin"], variables.version
    path = variables.path("kube_network_plugin")
    if plugin not in version.plugins:
        known = listed((name for name in _TRAFFIC if name in version.plugins), "or")
        message = f"Kubespray {version.tag} has no network plugin {plugin}."
        faults.error(NETWORK_PLUGIN, path, message, f"Use {known}, or another Kubespray.")
    elif plugin not in _TRAFFIC:
        message = f"compose-env does not know which ports {plugin} needs, and opens none for it."
        faults.warn(PLUGIN_PORTS, path, message, "Open them with firewall rules.")
    elif plugin == "calico" and 4 in variables.families:
        _check_calico(variables, faults)


def _check_calico(variables: KubesprayVariables, faults: Faults) -> None:
    path = variables.path("calico_ipip_mode", "calico_vxlan_mode", "calico_network_backend")
    vxlan = _is_on(variables["calico_vxlan_mode"])
    if vxlan and _uses_ipip(variables):
        message = "Calico cannot use IPIP and VXLAN together."
        fix = "For IPIP, set calico_vxlan_mode: Never and calico_network_backend: bird."
        faults.error(NETWORK_PLUGIN, path, message, fix)
    elif not vxlan and variables["calico_network_backend"] == "vxlan":
        message = "With neither VXLAN nor BGP, Calico has no routes between nodes."
        faults.error(NETWORK_PLUGIN, path, message, "Set calico_network_backend: bird.")


def _is_on(mode: str | None) -> bool:
    return mode is not None and mode.lower() != "never"


def _uses_ipip(variables: KubesprayVariables) -> bool:
    mode = variables["calico_ipip_mode"] or variables["ipip_mode"]
    return _is_on(mode) if mode else bool(variables["ipip"])


def _wireguard(name: str, variables: KubesprayVariables) -> NodeTraffic:
    return _tunnel(name, "udp", *(_WIREGUARD_PORTS[family] for family in variables.families))


def _calico(variables: KubesprayVariables) -> Iterator[NodeTraffic]:
    if variables["calico_network_backend"] == "bird":
        yield NodeTraffic("calico bgp", "tcp", (variables["calico_bgp_listen_port"],))
    if 4 in variables.families and _uses_ipip(variables):
        yield NodeTraffic("calico ipip", IPIP)
    if any(_is_on(variables[for_family("calico_vxlan_mode", f)]) for f in variables.families):
        yield _tunnel("calico vxlan", "udp", variables["calico_vxlan_port"])
    if variables["typha_enabled"]:
        yield NodeTraffic("calico typha", "tcp", (5473,))
    if variables["calico_wireguard_enabled"]:
        yield _wireguard("calico wireguard", variables)
    if str(variables["calico_felix_prometheusmetricsenabled"]).lower() == "true":
        port = variables["calico_felix_prometheusmetricsport"]
        yield NodeTraffic("calico metrics", "tcp", (port,), from_pods=True)


def _flannel(variables: KubesprayVariables) -> Iterator[NodeTraffic]:
    backend = variables["flannel_backend_type"]
    if backend == "vxlan":
        yield _tunnel("flannel vxlan", "udp", variables["flannel_vxlan_port"])
    elif backend == "udp":
        yield NodeTraffic("flannel udp", "udp", (8285,))
    elif backend == "wireguard":
        yield _wireguard("flannel wireguard", variables)


def _cilium(variables: KubesprayVariables) -> Iterator[NodeTraffic]:
    tunnel = variables["cilium_tunnel_mode"]
    if tunnel != "disabled":
        yield _tunnel(f"cilium {tunnel}", "udp", 8472 if tunnel == "vxlan" else 6081)
    yield NodeTraffic("cilium health", "tcp", (4240,))
    yield NodeTraffic("cilium ping", "icmp")
    if variables["cilium_enable_hubble"]:
        yield NodeTraffic("cilium hubble", "tcp", (4244,), from_pods=True)
    if variables["cilium_encryption_enabled"]:
        if variables["cilium_encryption_type"] == "wireguard":
            yield _tunnel("cilium wireguard", "udp", 51871)
        else:
            yield _tunnel("cilium ipsec", ESP)
    if variables["cilium_enable_prometheus"]:
        ports = (variables["cilium_agent_scrape_port"], variables["cilium_operator_scrape_port"])
        yield NodeTraffic("cilium metrics", "tcp", tuple(filter(None, ports)), from_pods=True)


_TRAFFIC: dict[str, Callable[[KubesprayVariables], Iterator[NodeTraffic]]] = {
    "calico": _calico,
    "flannel": _flannel,
    "cilium": _cilium,
}


def is_tunnelled(variables: KubesprayVariables, family: int) -> bool:
    """Whether pods' packets are wrapped even between nodes on one subnet."""
    plugin = variables["kube_network_plugin"]
    if plugin == "calico":
        modes = [variables[for_family("calico_vxlan_mode", family)]]
        if family == 4 and _uses_ipip(variables):
            modes.append(variables["calico_ipip_mode"] or variables["ipip_mode"] or "always")
        return any(str(mode).lower() == "always" for mode in modes)
    if plugin == "flannel":
        return bool(variables["flannel_backend_type"] != "host-gw")
    # A plugin whose traffic is unknown gets nothing opened.
    return bool(plugin != "cilium" or variables["cilium_tunnel_mode"] != "disabled")

"""Whether a platform's flows leave the right ports open and the right ones shut."""

from collections.abc import Iterable

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.cluster.faults import Faults
from composer.cluster.model import Cluster, Flow
from composer.cluster.site_flows import FIREWALL_SERVICE

NO_FIREWALL = Rule(
    "no-firewall",
    "warning",
    "A role of the cluster does not run TripleoFirewall, so its rules are never applied.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      roles:
    -   Compute: {remove: [TripleoFirewall]}
    +   Compute: {remove: [Snmp]}
    """,
)
EXPOSED_PORT = Rule(
    "exposed-port",
    "error",
    "A rule or a port setting would open a private port, such as etcd's, to every address.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      firewall:
    -   etcd backups: {ports: [2379]}
    +   etcd backups: {ports: [2379], sources: [192.0.2.7]}
    """,
)
DEAD_ENDPOINT = Rule(
    "dead-endpoint",
    "error",
    "Some node would look for the API where nothing answers.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
        loadbalancer_apiserver: {address: 198.51.100.10, port: 8383}
    -   loadbalancer_apiserver_localhost: true
    """,
)
API_ACCESS = Rule(
    "api-access",
    "warning",
    "Nodes depend on one master of several, or the installer does not use a load balancer or "
    "proxy as the spec suggests.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      roles:
        Controller: {count: 3}
      kubernetes:
    -   loadbalancer_apiserver_localhost: false
    +   loadbalancer_apiserver_localhost: true
    """,
)
PLUGIN_PORTS = Rule(
    "plugin-ports",
    "warning",
    "compose-env opens no ports for this network plugin.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   network_plugin: kube-router
    +   network_plugin: cilium
    """,
)


def check_firewall_service(cluster: Cluster, faults: Faults) -> None:
    needing = {role for flow in cluster.platform_flows for role in flow.target.roles}
    for role in cluster.spec.roles:
        if role.nodes and role.name in needing and FIREWALL_SERVICE not in role.enabled:
            message = (
                f"{role.name} does not run {FIREWALL_SERVICE}, so nothing opens the cluster's "
                "ports on it or shields them."
            )
            fix = f"Add {FIREWALL_SERVICE} to the role."
            faults.warn(NO_FIREWALL, ("roles", role.name), message, fix, at_key=True)


def check_private(cluster: Cluster, private: Iterable[Flow], faults: Faults) -> None:
    """Refuses any flow that opens a port of the `private` ones to the world."""
    guarded = [(flow, ports.first) for flow in private for ports in flow.ports]
    for flow in (flow for flow in cluster.flows if flow.public):
        exposed = [
            f"{port} ({own.name})"
            for own, port in guarded
            if flow.opens(own.protocol, port) and set(own.target.roles) & set(flow.target.roles)
        ]
        if exposed:
            message = f"This opens {flow.protocol} {listed(exposed)} to the world."
            narrowable = flow in cluster.site_flows
            fix = "Give the rule sources, or other ports." if narrowable else "Use other ports."
            faults.error(EXPOSED_PORT, flow.path, message, fix)


def check_balancer_hosts(cluster: Cluster, faults: Faults) -> None:
    """A balancer on one of the spec's own hosts stands behind that host's firewall."""
    guarded = {role.name for role in cluster.spec.roles if FIREWALL_SERVICE in role.enabled}
    for balancer in cluster.balancers:
        open_on = {
            role
            for flow in cluster.flows
            if flow.opens("tcp", balancer.port)
            for role in flow.target.roles
        }
        shut_on = guarded - open_on
        for node in cluster.all_nodes:
            if node.address and node.address == balancer.address and node.role in shut_on:
                message = f"{node.name} is the load balancer, but keeps port {balancer.port} shut."
                fix = f"Add a firewall rule that opens the port on {node.role}."
                faults.error(DEAD_ENDPOINT, (*node.path, "address"), message, fix)

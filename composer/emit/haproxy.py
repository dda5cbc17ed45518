"""HAProxy's configuration for a cluster's load balancers."""

from composer.base.errors import InputError
from composer.base.yaml_writer import comment_block
from composer.cluster.model import Cluster, ClusterNode, LoadBalancer
from composer.emit.needs import cannot_emit, no_kubernetes, without_address

_CONNECTIONS_PER_NODE = 20
_FEWEST_CONNECTIONS = 2000

_PREAMBLE = """
global
    maxconn {connections}

defaults
    mode tcp
    maxconn {connections}
    # A refused connection goes to another server at once, before the checks notice.
    retries 3
    option redispatch
    timeout connect 5s
    timeout check 5s
    # Watches and kubectl exec stay open while idle.
    timeout client 1h
    timeout server 1h
    default-server inter 2s fall 3 rise 2 on-marked-down shutdown-sessions
"""


def applies(cluster: Cluster) -> bool:
    return bool(cluster.balancers) and not _unplaced(cluster)


def render(cluster: Cluster) -> str:
    if not applies(cluster):
        raise _refusal(cluster)
    connections = max(_FEWEST_CONNECTIONS, _CONNECTIONS_PER_NODE * len(cluster.all_nodes))
    header = [
        f"Load balancer for {cluster.spec.name}. TLS passes through to the servers.",
        "To drop privileges and to log, add your system's user, group and log lines under global.",
    ]
    preamble = _PREAMBLE.format(connections=connections)
    return comment_block(header) + preamble + "".join(map(_section, cluster.balancers))


def _unplaced(cluster: Cluster) -> list[ClusterNode]:
    return [node for balancer in cluster.balancers for node in without_address(balancer.servers)]


def _refusal(cluster: Cluster) -> InputError:
    if cluster.balancers:
        node = _unplaced(cluster)[0]
        message = f"HAProxy needs the address of {node.name}."
        fix = f"Give each host of {node.role} a name and an address under hosts."
        return cannot_emit(cluster, node.path, message, fix)
    if not cluster.platform:
        return no_kubernetes(cluster, "load balancer")
    fix = "Give kubernetes.loadbalancer_apiserver an address and a port."
    return cannot_emit(cluster, ("kubernetes",), "The spec has no external load balancer.", fix)


def _section(balancer: LoadBalancer) -> str:
    # HAProxy takes the port from after the last colon, so an IPv6 address needs no brackets.
    if balancer.address:
        bind = f"{balancer.address}:{balancer.port}"
    elif any(":" in str(node.address) for node in balancer.servers):
        bind = f":::{balancer.port} v4v6"
    else:
        bind = f"*:{balancer.port}"
    lines = [f"bind {bind}", f"balance {balancer.algorithm}"]
    check = "check"
    if balancer.health_path:
        lines += [f"option httpchk GET {balancer.health_path}", "http-check expect status 200"]
        # The cluster's CA does not exist yet, and the check sends nothing secret.
        check = "check check-ssl verify none"
    lines += [
        f"server {node.name} {node.address}:{balancer.server_port} {check}"
        for node in balancer.servers
    ]
    return f"\nlisten {balancer.name}\n" + "".join(f"    {line}\n" for line in lines)

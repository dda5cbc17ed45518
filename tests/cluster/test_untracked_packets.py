"""Packets that a plugin or the DNS cache exempts from tracking pass TripleO's firewall.

The tunnel is a real one. The rules that exempt its packets are written after Calico's and the DNS
cache's, neither of which runs here.
"""

import sys

import pytest

from tests.cluster import firewalls
from tests.cluster.namespaces import eventually
from tests.cluster_specs import composed, parameters, two_nodes

PODS, POD, DNS_CACHE = "203.0.113.0/24", "203.0.113.66", "198.51.100.53"
# Each answers for five minutes at most.
ECHO = """
import signal, socket, sys
signal.alarm(300)
with socket.socket(type=socket.SOCK_DGRAM) as server:
    server.bind((sys.argv[1], int(sys.argv[2])))
    print("ready", flush=True)
    while True:
        server.sendto(*server.recvfrom(64))
"""
ASK = """
import socket, sys
answers = 0
for _ in range(5):
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(float(sys.argv[3]))
        client.sendto(b"?", (sys.argv[1], int(sys.argv[2])))
        try:
            answers += client.recv(64) == b"?"
        except OSError:
            pass
print(answers)
"""


def exemptions(port):
    rules = f"udp dport {{ {port}, 53 }} notrack; udp sport 53 notrack;"
    hooks = ("prerouting", "output")
    chains = (f"chain {h} {{ type filter hook {h} priority raw; {rules} }}\n" for h in hooks)
    return f"table ip plugin {{\n{''.join(chains)}}}\n"


class PodNetwork:
    """Two nodes joined by VXLAN. The second has the firewall, a pod and the DNS cache."""

    def __init__(self, lab, port):
        self._port = port
        self.peer, self.node = lab.machine("peer", "192.0.2.11"), lab.machine("node", "192.0.2.21")
        self.pod = lab.machine("pod")
        for machine, own, other, inner in ((self.peer, 11, 21, 1), (self.node, 21, 11, 2)):
            machine.ip(
                f"link add tunnel type vxlan id 4096 dstport {port} "
                f"local 192.0.2.{own} remote 192.0.2.{other}",
                f"address add 203.0.113.{inner}/26 dev tunnel",
                "link set tunnel up",
            )
        self.peer.ip(f"route add {POD} via 203.0.113.2")
        self.node.ip(
            f"link add veth0 type veth peer name eth0 netns {self.pod.namespace}",
            "address add 203.0.113.65/26 dev veth0",
            f"address add {DNS_CACHE}/32 dev lo",
            "link set veth0 up",
        )
        self.node.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        routes = (f"route add {to} via 203.0.113.65" for to in ("203.0.113.0/26", DNS_CACHE))
        self.pod.ip(f"address add {POD}/26 dev eth0", "link set eth0 up", *routes)
        for machine, address, number in ((self.pod, POD, 7), (self.node, DNS_CACHE, 53)):
            machine.start("echo", sys.executable, "-c", ECHO, address, number)
        assert eventually(
            lambda: "ready" in self.pod.log("echo") and "ready" in self.node.log("echo"), 30
        )

    def answers(self, seconds, exempt=True):
        """Of five packets through the tunnel, and of five to the DNS cache."""
        self.node.run("nft", "-f", "-", input=exemptions(self._port) if exempt else "")
        self.peer.ip("neighbour flush all")
        return [
            int(machine.run(sys.executable, "-c", ASK, address, port, seconds).stdout)
            for machine, address, port in ((self.peer, POD, 7), (self.pod, DNS_CACHE, 53))
        ]


def worker_rules(folder, release, plugin):
    """As composed, and as they would be for new connections only."""
    spec = two_nodes(release, network_plugin=plugin, vars={"kube_pods_subnet": PODS})
    if plugin != "calico":
        spec["kubernetes"]["vars"].update(kube_network_node_prefix=26, kubelet_max_pods=60)
    rules = firewalls.rules_of(parameters(composed(folder, spec)), "Worker")
    stateful = {
        name: {k: v for k, v in rule.items() if k != "state"} for name, rule in rules.items()
    }
    return rules, stateful


@pytest.mark.parametrize(
    ("plugin", "port"), [("calico", 4789), ("cilium", 8472), ("flannel", 8472)]
)
def test_nftables(lab, kubespray, plugin, port):
    network = PodNetwork(lab, port)
    rule_sets = worker_rules(lab.folder, "zed", plugin)
    ours, stateful = firewalls.nft_scripts(kubespray("v2.31.0"), network.node, *rule_sets)
    firewalls.load_nft(network.node, ours)
    assert network.answers(5) == [5, 5]
    firewalls.load_nft(network.node, stateful)
    assert network.answers(0.5) == [0, 0]


def test_iptables(lab, kubespray):
    """This firewall drops only new connections, so its control run has tracked packets."""
    network = PodNetwork(lab, 4789)
    firewalls.load_iptables(kubespray("v2.27.1"), network.node, {})
    assert network.answers(0.5, exempt=False) == [0, 0]
    ours, _ = worker_rules(lab.folder, "wallaby", "calico")
    firewalls.load_iptables(kubespray("v2.27.1"), network.node, ours)
    assert network.answers(5, exempt=False) == [5, 5]
    assert network.answers(5) == [5, 5]

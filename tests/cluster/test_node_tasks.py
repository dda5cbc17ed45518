"""The commands by which masters and workers repair what a later TripleO deploy does to them."""

import shlex

import yaml

from composer.base.resources import shipped


def task(name):
    with open(shipped("environments", "services", "kubernetes-node.yaml")) as stream:
        _, own = yaml.safe_load(stream)["outputs"]["role_data"]["value"]["map_merge"]
    return next(each for each in own["deploy_steps_tasks"] if name in each["name"])


def test_flannels_bridge_comes_back_with_its_pods(lab):
    node, pod = lab.machine("node", "192.0.2.21"), lab.machine("pod")
    node.ip(f"link add veth1a2b type veth peer name eth0 netns {pod.namespace}")
    settings = node.root / "subnet.env"
    settings.write_text("FLANNEL_SUBNET=203.0.113.1/24\nFLANNEL_MTU=1450\n")
    script = task("Flannel")["shell"].replace("/run/flannel/subnet.env", shlex.quote(str(settings)))
    node.run("sh", "-c", script)
    assert "inet 203.0.113.1/24" in node.run("ip", "address", "show", "cni0").stdout
    ports = node.run("ip", "-oneline", "link", "show", "master", "cni0").stdout.splitlines()
    assert [port.split()[1].partition("@")[0] for port in ports] == ["veth1a2b"]


SAVED = """\
*filter
:INPUT ACCEPT [0:0]
:FORWARD ACCEPT [0:0]
:KUBE-FIREWALL - [0:0]
:cali-INPUT - [0:0]
-A INPUT -m comment --comment "cali:Cz_u1IQiXIMmKD4c" -j cali-INPUT
-A INPUT -j KUBE-FIREWALL
-A INPUT -p tcp -m tcp --dport 6443 -m comment --comment "200 k8s api ipv4" -j ACCEPT
-A INPUT -m comment --comment "999 drop all ipv4" -j DROP
-A FORWARD -m comment --comment "cali:S93hcgKJrXEqnTfs" -m mark --mark 0x10000/0x10000 -j ACCEPT
-A cali-INPUT -p udp -m set --match-set cali40all-vxlan-net src -j ACCEPT
COMMIT
"""


def test_the_saved_firewall_loads_after_a_reboot(lab):
    node = lab.machine("node")
    saved = node.root / "iptables"
    saved.write_text(SAVED)
    assert node.run("iptables-restore", saved, check=False).returncode
    node.run(*shlex.split(task("saved firewall")["command"].replace("{{ item }}", str(saved))))
    node.run("iptables-restore", saved)
    loaded = [line for line in node.run("iptables", "-S").stdout.splitlines() if line[:2] == "-A"]
    assert loaded == [line for line in SAVED.splitlines() if 'ipv4"' in line]

"""Specs with an openstack section, and a reader of the Heat stacks made from them."""

import ipaddress

import yaml

import composer
from composer.spec.builtin import builtin_specs
from tests.cluster_specs import ETCD, MASTER, WORKER, composed, three_tiers

PUBLIC_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA+/0123456789abcdefghijklmnopqrstuvwxyzABCDE a@b"
CLOUD = {
    "image": "centos",
    "flavor": "small",
    "external_network": "public",
    "ssh_sources": ["203.0.113.0/24", "2001:db8:ffff::/48"],
}
BUILT_IN = [name for name in builtin_specs() if name.startswith(("k8s-", "openshift-"))]

BGP = {"calico_network_backend": "bird", "calico_vxlan_mode": "Never"}
SITE_RULES = {
    "exporter": {"ports": [9100, "9200-9210"], "sources": ["ctlplane", "198.51.100.0/24"]},
    "exporter again": {"ports": [9100], "sources": ["198.51.100.0/24"]},
    "syslog": {"roles": ["Compute"], "ports": [514], "protocol": "udp"},
    "tunnel": {"roles": ["Compute", "BlockStorage"], "protocol": 47, "sources": ["198.51.100.7"]},
    "keepalived": {"roles": ["Controller"], "protocol": "vrrp", "sources": ["ctlplane"]},
    "signalling": {"roles": ["Controller"], "protocol": "sctp"},
}


def on_cloud(spec=None, **section):
    return {**(spec or three_tiers()), "openstack": {**CLOUD, **section}}


def unplaced(**kubernetes):
    """No hosts are listed."""
    services = {"Controller": [MASTER, ETCD], "Compute": [WORKER]}
    roles = {name: {"services": ["TripleoFirewall", *each]} for name, each in services.items()}
    return {"release": "zed", "roles": roles, "kubernetes": kubernetes}


VARIANTS = {
    "three tiers": on_cloud(),
    "no hosts": on_cloud(unplaced()),
    "ipv6": on_cloud(three_tiers("2001:db8::", network_plugin="cilium")),
    "dual stack": on_cloud(unplaced(vars={"ipv6_stack": True}), ipv6_subnet="2001:db8:1::/64"),
    "ip in ip": on_cloud(three_tiers(vars={**BGP, "calico_ipip_mode": "Always"})),
    "no tunnel": on_cloud(unplaced(vars=BGP)),
    "ipvs": on_cloud(three_tiers(network_plugin="flannel", vars={"kube_proxy_mode": "ipvs"})),
    "puppet": on_cloud({**three_tiers(), "release": "queens"}),
    "openshift on rocky": on_cloud({"extends": "openshift-ha", "release": "rocky"}),
    "site rules": on_cloud({**three_tiers(), "firewall": SITE_RULES}),
    "every setting": on_cloud(
        three_tiers(loadbalancer_apiserver={"address": "192.0.2.100", "port": 8383}),
        subnet="192.0.2.0/25",
        dns_servers=["198.51.100.53"],
        key_name="mine",
        availability_zone="east",
        placement="soft-anti-affinity",
        roles={"Compute": {"boot_volume_size": 40, "extra_addresses": ["192.0.2.64/28"]}},
    ),
}


def composition_of(folder, name):
    return composed(folder, VARIANTS[name]) if name in VARIANTS else composer.compose(name)


def stack_of(folder, spec):
    return Stack(composed(folder, spec).emit("heat-stack"))


class Stack:
    def __init__(self, text):
        self.text = text
        self.template = yaml.load(text, yaml.CSafeLoader)
        self.resources = self.template["resources"]
        self.ports = {
            server["name"]: self.follow(server["networks"][0]["port"])
            for server in self.all("Nova::Server")
        }

    def all(self, kind):
        found = (each for each in self.resources.values() if each["type"] == f"OS::{kind}")
        return [each.get("properties") for each in found]

    def follow(self, reference):
        return self.resources[reference["get_resource"]]["properties"]

    def output(self, name):
        return self.template["outputs"][name]["value"]

    def address(self, host):
        return self.ports[host]["fixed_ips"][0].get("ip_address")

    def pairs(self, host):
        return [each["ip_address"] for each in self.ports[host].get("allowed_address_pairs", ())]

    def floating(self):
        """The fixed address behind each floating one."""
        ports = (self.follow(each["port_id"]) for each in self.all("Neutron::FloatingIP"))
        return sorted(port["fixed_ips"][0]["ip_address"] for port in ports)

    def rules(self, port):
        rules = self.all("Neutron::SecurityGroupRule")
        return [rule for rule in rules if rule["security_group"] in port["security_groups"]]

    def admitted(self, host, protocol, number):
        """The hosts and ranges that Neutron would let in, counting address pairs as it does."""
        found = set()
        for rule in self.rules(self.ports[host]):
            first, last = rule.get("port_range_min", 0), rule.get("port_range_max", 65535)
            if rule["protocol"] == protocol and first <= number <= last:
                found.add(rule.get("remote_ip_prefix"))
                for name, port in self.ports.items():
                    if rule.get("remote_group") in port["security_groups"]:
                        found.update([name, *self.pairs(name)])
        addressed = filter(self.address, self.ports)
        names = {str(ipaddress.ip_network(self.address(name))): name for name in addressed}
        return {names.get(source, source) for source in found if source}

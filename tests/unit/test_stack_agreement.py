"""The Heat stack against the other outputs of the same spec, each read from its YAML."""

import re

import pytest
import yaml

from composer.spec.entries import COMPOSED_FILE
from tests.stack_specs import BUILT_IN, VARIANTS, Stack, composition_of

INSIDE, ANYWHERE = "the cluster's network", "anywhere"
# TripleO's own services open the first two, and a host's firewall does not filter the third.
ONLY_IN_THE_STACK = {"ssh", "ping", "pods"}
# No TripleO release installs its version of OpenShift.
WITHOUT_ENVIRONMENT = "openshift-pacemaker"
SAME_PROTOCOL = {"ipv4": "4", "ipv6-icmp": "icmp"}


def opened_by_firewall(values, role):
    rule_sets = [values.get("RoleFirewallRules", {}).get(role, {})]
    for service in values[f"{role}Services"]:
        name = service.removeprefix("OS::TripleO::Services::").replace("::", "")
        rule_sets.append(values.get(f"{name}FirewallRules", {}))
    return {
        (
            SAME_PROTOCOL.get(rule["proto"], rule["proto"]),
            str(ports),
            INSIDE if "network" in rule else rule.get("source", ANYWHERE),
        )
        for rules in rule_sets
        for rule in rules.values()
        # These packets never leave their host.
        if "destination" not in rule
        for ports in rule.get("dport", [None])
    }


def opened_by_neutron(stack, host):
    subnets = [subnet["cidr"] for subnet in stack.all("Neutron::Subnet")]
    opened = set()
    for resource in stack.resources.values():
        rule = resource.get("properties", {})
        attached = rule.get("security_group") in stack.ports[host]["security_groups"]
        if attached and set(resource["metadata"]["for"].split(", ")) - ONLY_IN_THE_STACK:
            first, last = rule.get("port_range_min"), rule.get("port_range_max")
            source = rule.get("remote_ip_prefix")
            if not isinstance(source, str) or source in subnets:
                source = INSIDE
            opened.add(
                (
                    SAME_PROTOCOL.get(rule["protocol"], rule["protocol"]),
                    str(first) if first == last else f"{first}-{last}",
                    ANYWHERE if source.endswith("/0") else source,
                )
            )
    return opened


@pytest.mark.parametrize("name", sorted({*BUILT_IN, *VARIANTS} - {WITHOUT_ENVIRONMENT}))
def test_the_firewall_and_the_security_groups_open_the_same(tmp_path, name):
    files = composition_of(tmp_path, name).files()
    values = yaml.safe_load(files[COMPOSED_FILE].content)["parameter_defaults"]
    stack = Stack(files["heat-stack.yaml"].content.decode())
    for role, hosts in stack.output("hosts").items():
        expected = opened_by_firewall(values, role)
        assert expected
        for host in hosts:
            assert opened_by_neutron(stack, host) == expected, host


@pytest.mark.parametrize("name", [*BUILT_IN, *VARIANTS])
def test_no_rule_is_there_twice_and_no_port_is_without_a_group(tmp_path, name):
    stack = Stack(composition_of(tmp_path, name).emit("heat-stack"))
    rules = [str(rule) for rule in stack.all("Neutron::SecurityGroupRule")]
    assert len(set(rules)) == len(rules)
    # Such a port would join the project's default group.
    assert all(port["security_groups"] for port in stack.all("Neutron::Port"))
    groups, rules = re.search(r"(\d+) security groups and (\d+) rules", stack.text).groups()
    assert int(groups) < 10
    assert int(rules) <= 96, "the default quota, less the rules of the default group"


@pytest.mark.parametrize("name", ["k8s-ha", "k8s-external-lb", "no hosts", "ipv6"])
def test_servers_have_the_inventorys_names_and_addresses(tmp_path, name):
    composition = composition_of(tmp_path, name)
    hosts = yaml.safe_load(composition.emit("kubespray"))["all"]["hosts"]
    stack = Stack(composition.emit("heat-stack"))
    expected = {host: (values or {}).get("ansible_host") for host, values in hosts.items()}
    assert {host: stack.address(host) for host in stack.ports} == expected
    for server in stack.all("Nova::Server"):
        assert server["user_data"].startswith("#cloud-config\n")
        assert set(yaml.safe_load(server["user_data"]).values()) == {server["name"]}


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name.startswith("openshift")])
def test_servers_have_the_openshift_inventorys_names_and_addresses(tmp_path, name):
    composition = composition_of(tmp_path, name)
    stack = Stack(composition.emit("heat-stack"))
    found = dict(addresses_in(yaml.safe_load(composition.emit("openshift-inventory"))))
    assert found == {host: stack.address(host) for host in stack.ports}


def addresses_in(inventory):
    for key, value in inventory.items():
        if isinstance(value, dict):
            yield from [(key, value["ansible_host"])] if "ansible_host" in value else ()
            yield from addresses_in(value)

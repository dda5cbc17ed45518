"""What the Heat stack holds."""

import ipaddress
import random
import subprocess
import sys

import pytest

import composer
from composer.cluster.model import GlusterDisks, VirtualAddress
from composer.emit import heat_stack
from tests.cluster_specs import MASTER, WORKER, composed, role, three_tiers, two_nodes
from tests.stack_specs import BGP, PUBLIC_KEY, VARIANTS, Stack, on_cloud, stack_of, unplaced

MASTERS, ETCD = {"master-0", "master-1"}, {"etcd-0", "etcd-1", "etcd-2"}
PODS = "10.233.64.0/18"


def balanced(address):
    return three_tiers(loadbalancer_apiserver={"address": address, "port": 8383})


def test_private_ports_admit_only_the_hosts_that_need_them(tmp_path):
    stack = stack_of(tmp_path, on_cloud())
    assert stack.admitted("etcd-0", "tcp", 2379) == MASTERS | ETCD
    assert stack.admitted("etcd-0", "tcp", 2380) == ETCD
    assert stack.admitted("master-0", "tcp", 2379) == set()
    assert stack.admitted("worker-0", "tcp", 10250) == {*MASTERS, "worker-0", PODS}
    assert stack.admitted("worker-0", "udp", 4789) == {*MASTERS, "worker-0"}
    assert stack.admitted("worker-0", "udp", 53) == {PODS}
    assert stack.admitted("etcd-0", "tcp", 22) == {"203.0.113.0/24", "master-0"}
    assert stack.admitted("etcd-0", "icmp", 0) == {"203.0.113.0/24", "192.0.2.0/24"}
    assert stack.pairs("worker-0") == []


def test_only_openshifts_balancer_faces_the_world():
    stack = Stack(composer.compose("openshift-ha").emit("heat-stack"))
    assert stack.floating() == [stack.address("lb-0")]
    rules = stack.all("Neutron::SecurityGroupRule")
    public = [rule for rule in rules if rule.get("remote_ip_prefix") == "0.0.0.0/0"]
    assert sorted(rule["port_range_min"] for rule in public) == [80, 443, 8443]
    assert {rule["security_group"]["get_resource"] for rule in public} == {"group_lb"}
    assert "lb-0" in stack.admitted("master-0", "tcp", 8443)
    assert "lb-0" not in stack.admitted("master-0", "udp", 8053)


def test_pacemaker_is_among_the_masters_alone():
    stack = Stack(composer.compose("openshift-pacemaker").emit("heat-stack"))
    masters = {"master-0", "master-1", "master-2", "192.0.2.10"}
    for protocol, port in (("tcp", 2224), ("udp", 5405), ("tcp", 2379)):
        assert stack.admitted("master-0", protocol, port) == masters
    assert stack.floating() == ["192.0.2.10", stack.address("infra-0")]


def test_each_gluster_host_gets_its_device():
    stack = Stack(composer.compose("openshift-gluster").emit("heat-stack"))
    attached = (stack.follow(a["instance_uuid"]) for a in stack.all("Cinder::VolumeAttachment"))
    assert [server["name"] for server in attached] == ["worker-0", "worker-1", "worker-2"]


def test_ipvs_opens_no_port_to_pods(tmp_path):
    assert stack_of(tmp_path, VARIANTS["ipvs"]).admitted("worker-0", "tcp", 8080) == set()


def test_public_sources_stand_for_anywhere(tmp_path):
    spec = on_cloud(balanced("198.51.100.10"), public_sources=["203.0.113.8/29"])
    stack = stack_of(tmp_path, spec)
    wanted = {"203.0.113.8/29", "192.0.2.0/24", "198.51.100.10/32"}
    assert stack.admitted("master-0", "tcp", 6443) == wanted
    assert "0.0.0.0/0" not in stack.text


@pytest.mark.parametrize(
    ("kubernetes", "routed"),
    [
        ({}, False),
        ({"vars": BGP}, True),
        ({"vars": {**BGP, "calico_ipip_mode": "Always"}}, False),
        ({"vars": {**BGP, "calico_ipip_mode": "CrossSubnet"}}, True),
        ({"vars": {"calico_vxlan_mode": "CrossSubnet"}}, True),
        ({"kubespray": "v2.4.0"}, False),
        ({"network_plugin": "flannel"}, False),
        ({"network_plugin": "flannel", "vars": {"flannel_backend_type": "host-gw"}}, True),
        ({"network_plugin": "cilium"}, False),
        ({"network_plugin": "cilium", "vars": {"cilium_tunnel_mode": "disabled"}}, True),
    ],
)
def test_pods_without_a_tunnel_pass_port_security(tmp_path, kubernetes, routed):
    stack = stack_of(tmp_path, on_cloud(two_nodes(**kubernetes)))
    assert stack.pairs("worker") == ([PODS] if routed else [])
    for host in ("master", "worker"):
        senders = {"master", "worker", PODS} if routed else set()
        assert stack.admitted(host, "tcp", 8080) == senders


def test_etcd_stays_shut_to_pods_without_a_tunnel(tmp_path):
    stack = stack_of(tmp_path, on_cloud(two_nodes(vars=BGP)))
    assert stack.admitted("master", "tcp", 2379) == {"master"}
    assert stack.admitted("master", "tcp", 2380) == {"master"}
    assert PODS in stack.admitted("worker", "tcp", 2379)


@pytest.mark.parametrize(
    ("spec", "section", "floating", "jump"),
    [
        (three_tiers(), {}, [11, 12], "master-0"),
        (balanced("198.51.100.10"), {}, [11], "master-0"),
        (balanced("192.0.2.21"), {}, [21], "worker-0"),
        (balanced("192.0.2.100"), {}, [100, 11], "master-0"),
        (three_tiers(), {"jump_host": "etcd-1"}, [11, 12, 32], "etcd-1"),
        (three_tiers(), {"roles": {"Compute": {"floating": True}}}, [11, 12, 21], "master-0"),
        (three_tiers(), {"roles": {"Controller": {"floating": False}}}, [], "master-0"),
    ],
)
def test_floating_addresses_go_where_people_connect(tmp_path, spec, section, floating, jump):
    stack = stack_of(tmp_path, on_cloud(spec, **section))
    assert stack.floating() == [f"192.0.2.{number}" for number in floating]
    assert stack.admitted("etcd-0", "tcp", 22) == {"203.0.113.0/24", jump}
    assert (f"# {jump} has no floating address" in stack.text) == (not floating)


def test_a_balancer_in_the_subnet_gets_a_port(tmp_path):
    stack = stack_of(tmp_path, on_cloud(balanced("192.0.2.100")))
    port = stack.follow(stack.output("reserved_ports")["192.0.2.100"])
    assert {rule.get("port_range_min") for rule in stack.rules(port)} == {None, 22, 8383}
    assert stack.admitted("master-0", "tcp", 8383) == set()


def test_a_balancer_may_move_between_a_roles_hosts(tmp_path):
    roles = {"Controller": {"extra_addresses": ["192.0.2.100"]}}
    stack = stack_of(tmp_path, on_cloud(balanced("192.0.2.100"), roles=roles))
    assert stack.pairs("master-1") == ["192.0.2.100"]
    assert stack.admitted("master-1", "tcp", 8383) == {"0.0.0.0/0"}
    assert "192.0.2.100" in stack.floating()


def test_virtual_addresses_are_reserved_and_paired(tmp_path):
    cluster = composed(tmp_path, on_cloud()).cluster
    masters = cluster.groups["masters"]
    virtual = (
        VirtualAddress("192.0.2.253", masters, False, ()),
        VirtualAddress("192.0.2.1", masters, True, ()),
    )
    stack = Stack(heat_stack.render(cluster._replace(virtual_addresses=virtual, entrances=())))
    assert stack.pairs("master-1") == ["192.0.2.253", "192.0.2.1"]
    assert stack.pairs("worker-0") == []
    assert stack.floating() == ["192.0.2.1", "192.0.2.11"]
    [subnet] = stack.all("Neutron::Subnet")
    assert subnet["gateway_ip"] == "192.0.2.2"
    assert subnet["allocation_pools"] == [
        {"start": "192.0.2.249", "end": "192.0.2.252"},
        {"start": "192.0.2.254", "end": "192.0.2.254"},
    ]


@pytest.mark.parametrize(("delete", "policy"), [(False, "Retain"), (True, "Delete")])
def test_disks_are_volumes_attached_in_order(tmp_path, delete, policy):
    spec = on_cloud(delete_volumes=delete, roles={"Compute": {"volume_size": 500}})
    disks = {"Compute": GlusterDisks(("/dev/vdc", "/dev/vdb"), ())}
    stack = Stack(heat_stack.render(composed(tmp_path, spec).cluster._replace(disks=disks)))
    assert stack.all("Cinder::Volume") == [{"size": 500}, {"size": 500}]
    assert stack.resources["volume_worker-0_vdb"]["deletion_policy"] == policy
    assert "depends_on" not in stack.resources["attachment_worker-0_vdb"]
    assert stack.resources["attachment_worker-0_vdc"]["depends_on"] == "attachment_worker-0_vdb"


def test_neutron_never_hands_out_a_hosts_address(tmp_path):
    chance = random.Random(5)
    for _ in range(15):
        numbers = chance.sample(range(1, 31), chance.randint(2, 22))
        fixed = {f"h{number}": f"192.0.2.{number}" for number in numbers}
        master = dict([fixed.popitem()])
        roles = {"Controller": role(MASTER, hosts=master), "Compute": role(WORKER, hosts=fixed)}
        roles["Compute"]["hosts"] += [{"name": "a"}, {"name": "b"}]
        spec = on_cloud({"release": "zed", "roles": roles}, subnet="192.0.2.0/27")
        [subnet] = stack_of(tmp_path, spec).all("Neutron::Subnet")
        used = [*numbers, last_byte(subnet["gateway_ip"])]
        for pool in subnet["allocation_pools"]:
            used += range(last_byte(pool["start"]), last_byte(pool["end"]) + 1)
        assert len(used) == len(set(used)) == len(numbers) + 1 + 2 + 5
        assert set(used) <= set(range(1, 31))


def last_byte(address):
    return ipaddress.ip_address(address).packed[-1]


def test_ipv6_hosts_are_routed_and_not_translated(tmp_path):
    stack = stack_of(tmp_path, VARIANTS["ipv6"])
    [subnet] = stack.all("Neutron::Subnet")
    assert (subnet["cidr"], subnet["ipv6_address_mode"]) == ("2001:db8::/64", "dhcpv6-stateful")
    assert stack.floating() == []
    assert {rule["ethertype"] for rule in stack.all("Neutron::SecurityGroupRule")} == {"IPv6"}
    assert stack.admitted("worker-0", "tcp", 22) == {"2001:db8:ffff::/48", "master-0"}
    assert "2001:db8::/64" in stack.admitted("worker-0", "ipv6-icmp", 0)


def test_removing_a_host_changes_no_other_resource(tmp_path):
    spec = on_cloud()
    spec["roles"]["Compute"] = role(WORKER, hosts={f"w{n}": f"192.0.2.{n}" for n in (5, 6, 7)})
    before = stack_of(tmp_path, spec).resources
    del spec["roles"]["Compute"]["hosts"][1]
    del before["port_w6"], before["server_w6"]
    assert stack_of(tmp_path, spec).resources == before


def test_a_roles_settings_beat_the_sections(tmp_path):
    spec = on_cloud(public_key=f"{PUBLIC_KEY}\n", roles={"Compute": {"flavor": "large"}})
    declared = stack_of(tmp_path, spec).template["parameters"]
    assert declared["Compute_flavor"]["default"] == "large"
    assert declared["Controller_flavor"]["default"] == "small"
    assert declared["public_key"]["default"] == PUBLIC_KEY


@pytest.mark.parametrize(
    "text",
    ["no", "010", "1:30", "=", "<<", "{get_param: x}", "a: b # c", "- b\n", "é😀", " '\" "],
)
def test_text_stays_text(tmp_path, text):
    stack = stack_of(tmp_path, on_cloud(image=text, availability_zone=text))
    assert stack.template["parameters"]["Compute_image"]["default"] == text
    assert {server["availability_zone"] for server in stack.all("Nova::Server")} == {text}


def test_names_that_look_like_other_values_stay_names(tmp_path):
    spec = on_cloud(two_nodes())
    spec["roles"]["Compute"] = role(WORKER, hosts={"no": "192.0.2.5", "0x1f": "192.0.2.6"})
    stack = stack_of(tmp_path, spec)
    assert stack.output("hosts")["Compute"] == {"no": "192.0.2.5", "0x1f": "192.0.2.6"}


def test_the_specs_file_name_stays_in_its_comment(tmp_path):
    path = tmp_path / "a\nconditions: b.yaml"
    path.write_text("extends: k8s-ha\nopenstack: {ssh_sources: [203.0.113.7]}")
    stack = Stack(composer.compose(path).emit("heat-stack"))
    assert "conditions" not in stack.template


def test_only_a_large_stack_asks_for_higher_limits(tmp_path):
    spec = on_cloud(unplaced())
    assert "heat.conf" not in stack_of(tmp_path, spec).text
    spec["roles"]["Compute"]["count"] = 500
    stack = stack_of(tmp_path, spec)
    size = len(str(stack.template))
    wanted = f"max_resources_per_stack = {len(stack.resources)} and max_template_size = {size}"
    assert f"It needs {wanted} in heat.conf." in stack.text


def test_the_folder_has_a_stack_only_if_the_spec_asks_for_one(tmp_path):
    assert "heat-stack.yaml" in composer.compose("k8s-ha").files()
    assert "heat-stack.yaml" not in composer.compose("k8s").files()
    assert "heat-stack.yaml" in composed(tmp_path, on_cloud()).files()
    hosts = [{"name": "far", "address": "172.16.0.1"}]
    heir = composed(tmp_path, {"extends": "k8s-ha", "roles": {"Compute": {"hosts": hosts}}})
    assert heir.findings == []
    assert "heat-stack.yaml" not in heir.files()


def test_an_environment_is_composed_without_the_stacks_code():
    script = (
        "import sys, composer; composer.compose('k8s-ha').emit();"
        "print([m for m in sys.modules if 'heat_stack' in m or 'cluster.openstack' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"

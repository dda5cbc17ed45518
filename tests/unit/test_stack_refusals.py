"""What keeps a spec from becoming a Heat stack."""

import pytest

import composer
from composer.base.errors import InputError
from composer.cluster.model import GlusterDisks, VirtualAddress
from composer.emit import heat_stack
from tests.cluster_specs import composed, refusal, told

HOSTS = """\
extends: k8s
roles:
  Controller: {hosts: [{name: master, address: 192.0.2.11}]}
  Compute: {hosts: [{name: worker, address: 192.0.2.21}]}
"""
SECTION = """\
openstack:
  image: centos
  flavor: small
  external_network: public
  ssh_sources: [203.0.113.7]
"""
SPEC = HOSTS + SECTION
UNPLACED = f"extends: k8s\n{SECTION}"
HOLD_ALL = "Move it, or set openstack.subnet to a range that holds every host."

REFUSED = [
    (
        "extends: k8s",
        "1:1: error: A Heat stack needs image, flavor, external_network and ssh_sources in the "
        "spec's openstack section. Add `openstack: {image: IMAGE, flavor: FLAVOR, "
        "external_network: NETWORK, ssh_sources: [YOUR_ADDRESS]}`, with your own values. "
        "[cannot-emit]",
    ),
    (
        SPEC.replace("  ssh_sources: [203.0.113.7]\n", ""),
        "5:1: error: A Heat stack needs ssh_sources in the spec's openstack section. "
        "Add `openstack: {ssh_sources: [YOUR_ADDRESS]}`, with your own values. [cannot-emit]",
    ),
    (
        "description: Mine\nextends: k8s-ha",
        "2:1: error: The inherited ssh_sources are an example, and would let nobody in. "
        "Add `openstack: {ssh_sources: [YOUR_ADDRESS]}`. [cannot-emit]",
    ),
    (
        "roles: {Controller: {services: [Sshd]}}\nrelease: zed",
        "1:1: error: There is no Heat stack: no role runs Kubernetes or OpenShift. "
        "Extend k8s-ha or openshift-ha. [cannot-emit]",
    ),
    (
        SPEC.replace("113.7", "113.7/24"),
        '9:17: error: "203.0.113.7/24" is not an address or a range. '
        "Write the range's first address: 203.0.113.0/24. [heat-stack]",
    ),
    (
        SPEC.replace("192.0.2.", "2001:db8::"),
        "9:16: error: The hosts are reached over IPv6, and none of these sources is. "
        "Add one that is. [heat-stack]",
    ),
    (
        SPEC.replace("192.0.2.21", "192.0.3.21"),
        "4:45: error: 192.0.3.21 (worker) is outside the stack's subnet, 192.0.2.0/24. "
        f"{HOLD_ALL} [heat-stack]",
    ),
    (
        f"{SPEC}  subnet: 10.0.0.0/24",
        "3:48: error: 192.0.2.11 (master) and 1 more are outside the stack's subnet, 10.0.0.0/24. "
        f"{HOLD_ALL} [heat-stack]",
    ),
    (
        SPEC.replace("192.0.2.21", "192.0.2.255"),
        "4:45: error: 192.0.2.255 (worker) is the broadcast address of 192.0.2.0/24. "
        "Move it, or set openstack.subnet to a wider range. [heat-stack]",
    ),
    (
        SPEC.replace("192.0.2.", "127.0.0."),
        "3:48: error: 127.0.0.0/24 cannot be the range of a subnet. "
        "Use addresses like those of 192.0.2.0/24. [heat-stack]",
    ),
    (
        f"{UNPLACED}  subnet: 192.0.2.0/29",
        "7:11: error: 192.0.2.0/29 has no room for the hosts, a gateway and 5 addresses for "
        "Neutron. Set openstack.subnet to a wider range. [heat-stack]",
    ),
    (
        f"{UNPLACED}  subnet: 10.233.0.0/24",
        "7:11: error: The subnet 10.233.0.0/24 overlaps 10.233.0.0/18, the range of services. "
        "Set openstack.subnet to another range. [heat-stack]",
    ),
    (
        f"{SPEC}  subnet: 2001:db8::/64",
        "10:11: error: The hosts need an IPv4 range here. Write it like 192.0.2.0/24. [heat-stack]",
    ),
    (
        f"{SPEC}  ipv6_subnet: 2001:db8::/48",
        "10:16: error: The hosts need an IPv6 /64 here. Write it like 2001:db8::/64. [heat-stack]",
    ),
    (
        SPEC + "kubernetes: {vars: {ipv6_stack: true}}",
        "5:1: error: The cluster uses IPv6, and the stack has no range for it. "
        "Set openstack.ipv6_subnet to a range like 2001:db8::/64. [heat-stack]",
    ),
    (
        f"{SPEC}  dns_servers: [dns.example.com]",
        '10:17: error: "dns.example.com" is not the IPv4 address of a name server. '
        "Write one address. [heat-stack]",
    ),
    (
        SPEC.replace("centos", '"cent\\u200bos"'),
        "6:10: error: This holds a character that cannot be printed. Remove it. [heat-stack]",
    ),
    (
        f"{SPEC}  jump_host: mastr",
        '10:14: error: The spec has no host "mastr". Did you mean master? [heat-stack]',
    ),
    (
        SPEC + "  roles: {Computer: {flavor: big}}",
        '10:11: error: The spec has no role "Computer". Did you mean Compute? [heat-stack]',
    ),
    (
        SPEC + "  roles: {Compute: {extra_addresses: [192.0.2.0/28]}}",
        "10:38: error: These addresses would give master the access that Compute has. "
        "List only the addresses that its hosts use. [heat-stack]",
    ),
    (
        UNPLACED + "  roles: {Compute: {extra_addresses: [0.0.0.0/0]}}",
        "7:38: error: These addresses would give everyone the access that Compute has. "
        "List only the addresses that its hosts use. [heat-stack]",
    ),
    (
        SPEC.replace("192.0.2.", "2001:db8::").replace("203.0.113.7", "2001:db8:1::7")
        + "  roles: {Compute: {floating: true}}",
        "10:31: error: Floating addresses are IPv4, and the hosts have only IPv6. "
        "Remove floating. [heat-stack]",
    ),
    (
        f"{SPEC}  public_key: ssh-rsa AAAAB3\n  key_name: mine",
        "11:3: error: key_name takes an existing key pair, and public_key makes a new one. "
        "Keep one of them. [heat-stack]",
    ),
]


def refused(action):
    with pytest.raises(InputError) as raised:
        action()
    return told(raised.value.findings)


@pytest.mark.parametrize(("spec", "expected"), REFUSED)
def test_the_stack_is_refused_and_other_outputs_are_not(tmp_path, spec, expected):
    composition = composed(tmp_path, spec)
    assert refused(lambda: composition.emit("heat-stack")) == [expected]
    assert composition.emit("summary")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("flavour: x", "10:3: error: openstack has an unknown key, flavour. Did you mean flavor?"),
        (
            "public_key: -----BEGIN OPENSSH PRIVATE KEY----- b3BlbnNzaC1rZXk",
            "10:15: error: openstack.public_key must be one OpenSSH public key. "
            'Write it like "ssh-ed25519 AAAAC3Nza... me@example.com".',
        ),
        (
            'ssh_user: "me\\n  ProxyCommand x"',
            '10:13: error: openstack.ssh_user must be a user name. Write it like "cloud-user".',
        ),
        (
            "public_sources:",
            "10:3: error: openstack.public_sources must be a list of addresses or ranges, but is "
            'empty. Write it like ["203.0.113.0/24"].',
        ),
    ],
)
def test_the_sections_shape_is_checked_for_every_output(tmp_path, line, expected):
    assert told(refusal(tmp_path, f"{SPEC}  {line}")) == [f"{expected} [spec-schema]"]


def test_a_folder_is_refused_for_a_fault_in_the_users_own_settings():
    composition = composer.compose("k8s-ha", overrides=["openstack.jump_host=nobody"])
    [finding] = refused(composition.files)
    assert 'The spec has no host "nobody".' in finding


def test_disks_must_have_the_names_that_volumes_get(tmp_path):
    disks = {"Compute": GlusterDisks(("/dev/vdb", "/dev/vdd"), ("roles", "Compute"))}
    cluster = composed(tmp_path, SPEC).cluster._replace(disks=disks)
    assert refused(lambda: heat_stack.render(cluster)) == [
        "4:12: error: The volumes of Compute would appear as /dev/vdb and /dev/vdc. "
        "Name those devices, or /dev/sdb and on for a SCSI image. [heat-stack]"
    ]


def test_a_virtual_address_must_be_in_the_subnet(tmp_path):
    cluster = composed(tmp_path, SPEC).cluster
    virtual = VirtualAddress("198.51.100.9", cluster.groups["masters"], True, ("extends",))
    assert refused(lambda: heat_stack.render(cluster._replace(virtual_addresses=(virtual,)))) == [
        "1:10: error: 198.51.100.9 (a virtual address) is outside the stack's subnet, "
        f"192.0.2.0/24. {HOLD_ALL} [heat-stack]"
    ]

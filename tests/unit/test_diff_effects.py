"""What a change does to running nodes: its dangers, and its effect on each role."""

import json
import os
from pathlib import Path

import pytest

import composer
from tests.trees import published_tree
from tests.unit import provisioned_site
from tests.unit.adopting import SECRET, STOCK, in_own_folder, run, save  # noqa: F401

LEFT = "changes, and this deploy leaves running nodes as they are unless"
APPLIED = "changes, and this deploy applies it to running nodes, which may cut them off."
HEAT_LAYOUT = """
    heat_template_version: rocky
    parameters:
      ControlPlaneIp: {type: string, default: ''}
    resources:
      Config:
        type: OS::Heat::StructuredConfig
        properties:
          config: {os_net_config: {network_config: [{type: interface, name: nic1, %s}]}}
    outputs:
      OS::stack_id: {value: {get_resource: Config}}
"""
JINJA_LAYOUT = """\
network_config:
- {type: interface, name: nic1, mtu: %s, addresses: [{ip_netmask: '{{ ctlplane_ip }}/24'}]}
"""


def compared(old, new, **options):
    save("old.yaml", f"parameter_defaults: {{{old}}}")
    save("new.yaml", f"parameter_defaults: {{{new}}}")
    return composer.diff("old.yaml", "new.yaml", **(options or {"release": "train"}))


def told(difference):
    return [(danger.kind, danger.message) for danger in difference.dangers]


def removing(*indexes):
    return f"ComputeRemovalPolicies: [{{resource_list: {list(indexes)}}}]"


def named(*names):
    pairs = ", ".join(f"overcloud-novacompute-{n}: {name}" for n, name in enumerate(names))
    return f"ComputeCount: {len(names)}, HostnameMap: {{{pairs}}}"


@pytest.mark.parametrize(
    ("old", "new", "dangers"),
    [
        ("ComputeCount: 2", "ComputeCount: 3, TimeZone: CET", []),
        (named("a", "b", "c"), named("a", "b"), [("deleted", "c would be deleted.")]),
        (
            named("a", "b", "c"),
            named("a", "c"),
            [
                ("deleted", "c would be deleted."),
                ("replaced", "c would take the place of b, at index 1 of Compute."),
            ],
        ),
        (named("a"), named("z"), [("renamed", "a would be renamed z.")]),
        (
            f"ComputeCount: 3, {removing(1)}",
            f"ComputeCount: 2, {removing(2)}",
            [("deleted", "overcloud-novacompute-2 would be deleted.")],
        ),
        (
            "ComputeIPs: {ctlplane: [192.0.2.5]}",
            "ComputeIPs: {ctlplane: [192.0.2.6]}",
            [
                (
                    "address",
                    "The address of overcloud-novacompute-0 on ctlplane changes from 192.0.2.5 "
                    "to 192.0.2.6.",
                )
            ],
        ),
        (
            "ControlFixedIPs: [{ip_address: 192.0.2.9}]",
            "",
            [("vip", "The VIP of ControlPlane changes from 192.0.2.9 to one from the pool.")],
        ),
        (
            "",
            "ComputeParameters: {KernelArgs: iommu=pt}",
            [("reboot", "The kernel arguments of Compute change, so its nodes may be rebooted.")],
        ),
        (
            "",
            "ComputeSchedulerHints: {a: b}",
            [
                (
                    "replaced",
                    "ComputeSchedulerHints changes, so Heat may replace or rebuild each "
                    "Compute node.",
                )
            ],
        ),
    ],
)
def test_dangers_need_no_tree(old, new, dangers):
    assert told(compared(old, new)) == dangers


def test_a_changed_subnet():
    options = {"release": "train", "environments": [f"{STOCK}/network-isolation.yaml"]}
    assert told(compared("", "StorageNetCidr: 10.0.9.0/24", **options)) == [
        ("subnet", "The range of storage_subnet changes from 172.16.1.0/24 to 10.0.9.0/24.")
    ]


@pytest.mark.parametrize(
    ("actions", "ending"),
    [("CREATE", f"{LEFT} NetworkDeploymentActions has UPDATE."), ("CREATE, UPDATE", APPLIED)],
)
def test_a_changed_heat_layout(actions, ending):
    for name, keys in (
        ("old", "mtu: 1500"),
        ("new", "mtu: 9000"),
        ("same", "mtu: 1500, use_dhcp: false"),
    ):
        save(f"{name}-nic.yaml", HEAT_LAYOUT % keys)
        save(
            f"{name}.yaml",
            f"resource_registry: {{'OS::TripleO::Compute::Net::SoftwareConfig': {name}-nic.yaml}}\n"
            f"parameter_defaults: {{NetworkDeploymentActions: [{actions}]}}",
        )
    found = composer.diff("old.yaml", "new.yaml", release="train")
    assert found.changes[0] == ("layout", "Compute", ("nic1", "mtu"), 1500, 9000)
    assert told(found) == [("layout", f"The NIC layout of Compute {ending}")]
    assert composer.diff("old.yaml", "same.yaml", release="train").changes == []


def provisioned(*edits, both=()):
    for name, more in (("old", ()), ("new", edits)):
        provisioned_site.save(Path(name).absolute(), [*both, *more])
    os.chdir("new")
    return composer.diff("../old/deploy.sh", "deploy.sh", release="wallaby")


@pytest.mark.parametrize(
    ("edit", "change", "dangers"),
    [
        (
            ("baremetal.yaml", "172.16.2.33", "172.16.2.34"),
            ("baremetal", "Compute", ("mine", "networks", "internal_api", "fixed_ip")),
            [
                (
                    "address",
                    "The address of mine on internal_api changes from 172.16.2.33 to 172.16.2.34.",
                )
            ],
        ),
        (
            (
                "baremetal.yaml",
                "  defaults:\n    networks: [",
                "  defaults:\n    profile: big\n    networks: [",
            ),
            ("baremetal", "Compute", ("each node", "profile")),
            [],
        ),
        (
            ("vips.yaml", "100.5", "100.6"),
            ("vip", None, ("external", "ip_address")),
            [("vip", "The VIP of External changes from 198.51.100.5 to 198.51.100.6.")],
        ),
        (
            ("networks.yaml", "vlan: 21", "vlan: 22"),
            ("network", None, ("InternalApi", "subnets", "internal_api_leaf1", "vlan")),
            [("subnet", "The VLAN of internal_api_leaf1 changes from 21 to 22.")],
        ),
    ],
)
def test_provisioning_files(edit, change, dangers):
    found = provisioned(edit)
    assert [each[:3] for each in found.changes] == [change]
    assert told(found) == dangers


def test_a_provisioning_file_that_says_the_same_in_other_words():
    default = (
        "baremetal.yaml",
        "- network: external",
        "- {network: external, subnet: external_subnet}",
    )
    assert (
        provisioned(
            default,
            ("vips.yaml", "- network: ctlplane", "- {network: ctlplane, dns_name: overcloud}"),
        ).changes
        == []
    )


@pytest.mark.parametrize(
    ("update", "ending"),
    [("false", f"{LEFT} the baremetal file sets network_config_update."), ("true", APPLIED)],
)
def test_a_changed_jinja_layout(update, ending):
    config = f"    network_config: {{template: nic.j2, network_config_update: {update}}}\n"
    both = [
        ("nic.j2", "", JINJA_LAYOUT % 1500),
        ("deploy.sh", "-n networks.yaml", "--network-config -n networks.yaml"),
        ("baremetal.yaml", "    networks: [", f"{config}    networks: ["),
    ]
    found = provisioned(("nic.j2", "1500", "9000"), both=both)
    assert ("layout", "Compute", ("nic1", "mtu"), 1500, 9000) in found.changes
    assert told(found) == [("layout", f"The NIC layout of Compute {ending}")]


def test_the_effect_on_each_role():
    new = "NovaReservedHostMemory: 8192, NovaComputeOptVolumes: ['/a:/a']"
    (effect,) = compared("", new, templates=published_tree("train")).effects
    key = "nova::compute::reserved_host_memory"
    assert (effect.role, effect.hiera[:1]) == (
        "Compute",
        [("hiera", "Compute", (key,), 4096, 8192)],
    )
    assert effect.containers_redefined == ["nova_compute"]
    assert "nova_libvirt" in effect.containers_restarting
    assert not {"iscsid", "logrotate_crond"} & set(effect.containers_restarting)


def test_containers_that_go_and_secrets_that_flow():
    save("old.yaml", f"parameter_defaults: {{NovaPassword: {SECRET}1}}")
    save(
        "new.yaml",
        f"parameter_defaults: {{NovaPassword: {SECRET}2}}\n"
        "resource_registry: {'OS::TripleO::Services::Iscsid': OS::Heat::None}",
    )
    result = run(f"diff old.yaml new.yaml --templates {published_tree('train')} --format json")
    assert SECRET not in result.output
    compute = json.loads(result.stdout)["effects"][1]
    assert (compute["role"], compute["containers_removed"]) == ("Compute", ["iscsid"])
    assert ["<hidden>"] * 2 in ([each["old"], each["new"]] for each in compute["hiera"])


def test_no_effect_is_claimed_for_a_stack_that_heat_refuses():
    found = compared("", "NovaReservedHostMemory: 1", templates=published_tree("train"))
    assert (len(found.changes), found.effects) == (1, [])
    assert "as Heat would fail" in found.coverage.text()

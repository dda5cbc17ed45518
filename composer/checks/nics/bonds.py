"""The options of Linux bonds and of Open vSwitch's, which are two languages."""

from collections.abc import Iterator, Mapping

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.blame import bare
from composer.checks.rule import Problem, checks
from composer.overcloud.nics.layout import Device
from composer.overcloud.overcloud import Overcloud

BOND_OPTIONS = Rule(
    "bond-options",
    "error",
    """A bond's options are not those of its kind. A Linux bond takes `bonding_options` such as
    `mode=802.3ad`, and drops what it does not know, so it runs round-robin against a switch that
    expects LACP. An Open vSwitch bond takes `ovs_options` such as `bond_mode=balance-slb`, and is
    not made if one is wrong. A Linux bond with no mode is a warning.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - type: linux_bond
        name: bond0
        use_dhcp: true
    -   bonding_options: 802.3ad miimon=100
    +   bonding_options: mode=802.3ad miimon=100
        members: [{type: interface, name: nic1}, {type: interface, name: nic2}]
    """,
)

# Each option, with its words if it has a closed set. The kernel also takes a word's number.
_LINUX: Mapping[str, str] = {
    "mode": "balance-rr active-backup balance-xor broadcast 802.3ad balance-tlb balance-alb",
    "lacp_rate": "slow fast",
    "xmit_hash_policy": "layer2 layer3+4 layer2+3 encap2+3 encap3+4 vlan+srcmac",
    "ad_select": "stable bandwidth count",
    "fail_over_mac": "none active follow",
    "primary_reselect": "always better failure",
    **dict.fromkeys(
        """active_slave ad_actor_sys_prio ad_actor_system ad_user_port_key all_slaves_active
        arp_all_targets arp_interval arp_ip_target arp_missed_max arp_validate downdelay lacp_active
        lp_interval max_bonds miimon min_links ns_ip6_target num_grat_arp num_unsol_na
        packets_per_slave peer_notif_delay primary queue_id resend_igmp tlb_dynamic_lb tx_queues
        updelay use_carrier""".split(),  # noqa: SIM905
        "",
    ),
}
_OVS: Mapping[str, str] = {
    "bond_mode": "active-backup balance-slb balance-tcp",
    "lacp": "active passive off",
    "vlan_mode": "access dot1q-tunnel native-tagged native-untagged trunk",
    **dict.fromkeys(("bond_updelay", "bond_downdelay", "bond_fake_iface", "tag", "trunks"), ""),
    **dict.fromkeys(("bond_active_slave", "mac", "qos", "other_config", "external_ids"), ""),
}
_NUMBERS = ("arp_interval", "bond_downdelay", "bond_updelay", "downdelay", "miimon", "updelay")
_KEYS = {"linux_bond": "bonding_options", "ovs_bond": "ovs_options", "ovs_dpdk_bond": "ovs_options"}


@checks(BOND_OPTIONS)
def bond_options(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.distinct:
        for bond in (device for device in layout.devices if device.type in _KEYS):
            key = _KEYS[bond.type]
            other = bond["ovs_options" if key == "bonding_options" else "bonding_options"]
            if other.value and not bond[key].value and not layout.stock:
                message = f"The {bond.type} {bond} ignores {other.inside[-1]}."
                yield Problem(other.locate(value=False), bond.name, message, f"Write {key}.")
            elif bond.type == "linux_bond" and not layout.stock and _lacks_mode(bond):
                message = f"The Linux bond {bond} has no mode, so it runs round-robin."
                fix = "Give bonding_options a mode that the switch expects, such as mode=802.3ad."
                yield Problem(bond["name"].locate(value=False), bond.name, message, fix, "warning")
            written = layout.blame(bond[key])
            is_users = not layout.stock or written is not None
            if bond[key].value and bond[key].known and is_users:
                for word, message, fix in list(_faults(bond, str(bond[key].value)))[:1]:
                    yield Problem((written or bond[key]).locate(), word, message, fix)


def _lacks_mode(bond: Device) -> bool:
    """Options with a fault, or under a misspelt key, have a finding of their own."""
    given = bond["bonding_options"]
    text = str(given.value or "")
    is_misspelt = not text and nearest(
        "bonding_options", [k for k, _ in bond.entry.entries() if k != "bonding_options"], 0.8
    )
    return given.known and "mode=" not in text and not is_misspelt and not any(_faults(bond, text))


def _faults(bond: Device, text: str) -> Iterator[tuple[str, str, str]]:
    is_linux = bond.type == "linux_bond"
    known, foreign = (_LINUX, _OVS) if is_linux else (_OVS, _LINUX)
    subject = f"The {'Linux' if is_linux else 'Open vSwitch'} bond {bond}"
    options = {}
    for word in text.strip("\"' ").split():
        name, equals, value = word.partition("=")
        name = name.partition(":")[0] if is_linux else name.partition(":")[0].replace("-", "_")
        options[name] = value
        choices = known.get(name, "").split()
        if not equals:
            owner = next((key for key, words in known.items() if word in words.split()), None)
            fix = f"Write {owner}={word}." if owner else "Write each as name=value."
            yield bare(word), f"{subject} is given {bare(word)}, which names no option.", fix
        elif name not in known:
            meant = nearest(name, known, 0.6)
            theirs = f", which is for {'Open vSwitch' if is_linux else 'Linux'} bonds"
            message = f"{subject} has no option {bare(name)}{theirs if name in foreign else ''}."
            yield bare(name), message, f"Did you mean {meant}?" if meant else "Remove it."
        elif choices and value not in choices and not (is_linux and _is_index(value, choices)):
            fix = did_you_mean(value, choices, f"Write {listed(choices, 'or')}.")
            yield bare(value), f"{subject} has no {name} {bare(value)}.", fix
        elif name in _NUMBERS and not value.strip("\"'").isdecimal():
            message = f"{subject} takes a number for {name}, not {bare(value)}."
            yield bare(value), message, "Write only digits, with spaces between options."
    if options.get("bond_mode") == "balance-tcp" and options.get("lacp", "off") == "off":
        yield (
            "balance-tcp",
            f"{subject} drops all traffic: balance-tcp needs LACP.",
            "Add lacp=active.",
        )


def _is_index(value: str, choices: list[str]) -> bool:
    return value in map(str, range(len(choices)))

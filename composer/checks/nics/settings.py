"""Parameters that are meant for the NICs, and that no layout takes in."""

from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_key, at_value
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud

_ACTIONS = ("CREATE", "UPDATE", "DELETE", "SUSPEND", "RESUME")

UNUSED_NIC_SETTING = Rule(
    "unused-nic-setting",
    "warning",
    """A parameter for the NICs changes nothing. Under `--network-config` the layouts get their
    values from the baremetal file, and not from `BondInterfaceOvsOptions`. A layout without
    `dns_servers` takes no `DnsServers`. `NetworkDeploymentActions` knows only Heat's actions, each
    as an entry of its own.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NetworkDeploymentActions: [CREATE UPDATE]
    +   NetworkDeploymentActions: [CREATE, UPDATE]
    """,
)


@checks(UNUSED_NIC_SETTING)
def layouts_without_name_servers(overcloud: Overcloud) -> Iterator[Problem]:
    servers = overcloud.parameter("DnsServers")
    if servers.stock or not servers.words():
        return
    for layout in (each for each in overcloud.nic_layouts.own if each.is_applied and each.is_whole):
        keys = [key for device in layout.devices for key, _ in device.entry.entries()]
        is_static = not layout.uses_dhcp and not overcloud.is_set_up_by_owner(layout.role)
        if layout.content.entries and is_static and not nearest("dns_servers", keys, 0.8):
            message = f"No device of {layout.role.name} has dns_servers, so it gets no DnsServers."
            position = layout.content.entries.locate(value=False)
            yield Problem(position, "dns_servers", message, "Add it to the control plane's device.")


@checks(UNUSED_NIC_SETTING)
def settings_after_provisioning(overcloud: Overcloud) -> Iterator[Problem]:
    layouts = [each for each in overcloud.nic_layouts.distinct if each.is_applied]
    if not layouts or any(each.phase != "provisioning" or not each.is_whole for each in layouts):
        return
    given = overcloud.parameter("BondInterfaceOvsOptions")
    texts = (leaf for each in layouts for _, leaf in leaves(each.shown))
    if given.value and not given.stock and given.value not in texts:
        message = f"Provisioning sets up the NICs, and does not read {given.name}."
        yield at_key(given, message, "Set bond_interface_ovs_options in the baremetal file.")


@checks(UNUSED_NIC_SETTING)
def unknown_actions(overcloud: Overcloud) -> Iterator[Problem]:
    for prefix in ("", *(role.name for role in overcloud.roles)):
        given = overcloud.parameter(f"{prefix}NetworkDeploymentActions")
        for word in (each for each in given.words() if each.known and not each.stock):
            if word.value.strip("'\"[]") not in _ACTIONS:
                message = (
                    f"{word.shown} is none of Heat's actions, so the NICs are left as they are."
                )
                yield at_value(word, message, f"List {listed(_ACTIONS[:2])}.")

"""Virtual IPs against the nodes that must hold them."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.checks.blame import at_value, bare, blamed
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.vips import control_plane_vip_subnet, has_vip, vip_subnet
from composer.templates.names import CONTROL_PLANE

VIP_OFF_ITS_NODES = Rule(
    "vip-off-its-nodes",
    "warning",
    """A virtual IP lies on a network or a leaf that the nodes with HAProxy are not on. Pacemaker
    finds no interface for it, and nothing answers there. Nodes that announce it with FRR are left
    alone.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ControllerControlPlaneSubnet: leaf0
    +   VipSubnetMap: {ctlplane: leaf0}
    """,
)

# The keys in ServiceNetMap of the endpoints that every overcloud has.
_ENDPOINTS = ("PublicNetwork", "KeystonePublicApiNetwork", "MysqlNetwork")


@checks(VIP_OFF_ITS_NODES)
def vips_off_their_nodes(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.counts_are_known or not overcloud.networks_are_known:
        return
    for role in overcloud.roles:
        if role.count > 0 and "HAproxy" in role.running and "Frr" not in role.running:
            yield from _off_the_network(overcloud, role)
            yield from _off_the_leaf(overcloud, role)
            yield from _off_the_control_plane_leaf(overcloud, role)


def _off_the_network(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for home in dict.fromkeys(map(overcloud.service_networks.home, _ENDPOINTS)):
        network = overcloud.networks_by_lower.get(home or "")
        if not network or network in role.subnets or not has_vip(overcloud, network):
            continue
        # role-lacks-network speaks for the role's own services.
        if not role.maps_port(network) and not role.uses(network.lower):
            message = (
                f"{role.name} runs HAProxy, but is not on {network.name}, where a virtual IP lies."
            )
            fix = f"Add {network.name} to the role's networks and to its NIC layout."
            yield Problem(role.locate_networks(), network.name, message, fix)


def _off_the_leaf(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for network, own in role.subnets.items():
        held = vip_subnet(overcloud, network) if len(network.subnet_names) > 1 else None
        if own and held and own.name != held.name:
            written = overcloud.parameter("VipSubnetMap").part(network.name)
            named = role.definition.part("networks").part(network.name).part("subnet")
            message = (
                f"The virtual IP of {network.name} is on {bare(held.name)}, "
                f"but {role.name}, which runs HAProxy, is on {bare(own.name)}."
            )
            fix = f"Set {network.name} to {bare(own.name)} in VipSubnetMap."
            yield at_value(blamed(written, named), message, fix)


def _off_the_control_plane_leaf(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    held = control_plane_vip_subnet(overcloud)
    own = overcloud.parameter(f"{role.name}ControlPlaneSubnet")
    if held and isinstance(own.value, str) and own.value != held.value:
        message = (
            f"The virtual IP of {CONTROL_PLANE} is on {bare(str(held.value))}, "
            f"but {role.name}, which runs HAProxy, is on {bare(own.value)}."
        )
        has_map = overcloud.parameters.declarations("VipSubnetMap")
        setting = f"{CONTROL_PLANE} in VipSubnetMap" if has_map else "ControlPlaneSubnet"
        yield at_value(blamed(held, own), message, f"Set {setting} to {bare(own.value)}.")

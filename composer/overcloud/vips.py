"""The virtual IPs: which there are, their subnets, and the addresses that the files fix."""

from collections.abc import Iterator

from composer.base.record import Record
from composer.overcloud.networks import Network, Subnet
from composer.overcloud.value import Value
from composer.templates.names import (
    CONTROL_PLANE,
    CONTROL_PLANE_NAME,
    SERVICES_WITH_VIPS,
    vip_parameter,
    vip_port_type,
)
lazy from composer.overcloud.overcloud import Overcloud


class Vip(Record):
    # The network or service, as the registry names it: ControlPlane, External or Redis.
    owner: str
    # None for ctlplane, which the undercloud defines, and for unknown networks.
    network: Network | None
    address: Value

    @property
    def port_type(self) -> str:
        return vip_port_type(self.owner)


def fixed_vips(overcloud: Overcloud) -> list[Vip]:
    """Where both a port map and a FixedIPs parameter give one, the port map counts."""
    by_owner = {vip.owner: vip for vip in (*_requested(overcloud), *_provisioned(overcloud))}
    return [vip for vip in by_owner.values() if vip.address.known]


def vip_requests(overcloud: Overcloud) -> Iterator[tuple[str, Network | None, Value]]:
    """Each virtual IP's owner, the network of that name, and its FixedIPs parameter."""
    networks = {network.name: network for network in overcloud.networks}
    for owner in (CONTROL_PLANE_NAME, *networks, *SERVICES_WITH_VIPS):
        yield owner, networks.get(owner), overcloud.parameter(vip_parameter(owner))


def _requested(overcloud: Overcloud) -> Iterator[Vip]:
    for owner, named, given in vip_requests(overcloud):
        for first in given.items()[:1]:
            network = named
            if owner in SERVICES_WITH_VIPS:
                home = overcloud.service_networks.home(SERVICES_WITH_VIPS[owner])
                network = overcloud.networks_by_lower.get(home or "internal_api")
            yield Vip(owner, network, first.part("ip_address"))


def _provisioned(overcloud: Overcloud) -> Iterator[Vip]:
    for first in overcloud.parameter("ControlPlaneVipData").part("fixed_ips").items()[:1]:
        yield Vip(CONTROL_PLANE_NAME, None, first.part("ip_address"))
    for lower, port in overcloud.parameter("VipPortMap").entries():
        if network := overcloud.networks_by_lower.get(lower):
            yield Vip(network.name, network, port.part("ip_address"))


def has_vip(overcloud: Overcloud, network: Network) -> bool:
    """Whether it has a virtual IP of its own. Otherwise that of ctlplane stands in."""
    if not network.isolated or not network.definition.part("vip").value:
        return False
    port = overcloud.deployment.registry.resolve(vip_port_type(network.name)).location
    return port is not None and not port.path.endswith("noop.yaml")


def vip_subnet(overcloud: Overcloud, network: Network) -> Subnet | None:
    """The subnet whose pools give its virtual IP. None if that is fixed, or made elsewhere."""
    if not has_vip(overcloud, network) or _is_fixed(overcloud, network.name):
        return None
    if network.version_2:
        is_asked_for = network.lower in overcloud.deployment.provisioning.vips
        return network.subnet(None) if is_asked_for and len(network.subnet_names) == 1 else None
    port = overcloud.deployment.registry.resolve(vip_port_type(network.name)).location
    if not (network.created and port and port.path.startswith(f"network/ports/{network.lower}")):
        return None
    return network.subnet(overcloud.parameter("VipSubnetMap").part(network.name).value)


def control_plane_vip_subnet(overcloud: Overcloud) -> Value | None:
    """The name of the subnet where Heat asks for the virtual IP of ctlplane, if it does."""
    if overcloud.has_deployed_servers or _is_fixed(overcloud, CONTROL_PLANE_NAME):
        return None
    mapped = overcloud.parameter("VipSubnetMap").part(CONTROL_PLANE)
    name = mapped if mapped.value else overcloud.parameter("ControlPlaneSubnet")
    return name if name.value else None


def _is_fixed(overcloud: Overcloud, owner: str) -> bool:
    is_requested = bool(overcloud.parameter(vip_parameter(owner)).items())
    return is_requested or any(vip.owner == owner and vip.address.value for vip in overcloud.vips)

"""The virtual IPs whose addresses the files fix."""

from collections.abc import Iterator
from typing import NamedTuple

from composer.overcloud.networks import Network
from composer.overcloud.value import Value
from composer.templates.names import (
    CONTROL_PLANE_NAME,
    SERVICES_WITH_VIPS,
    vip_parameter,
    vip_port_type,
)
lazy from composer.overcloud.overcloud import Overcloud


class Vip(NamedTuple):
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


def _requested(overcloud: Overcloud) -> Iterator[Vip]:
    networks = {network.name: network for network in overcloud.networks}
    for owner in (CONTROL_PLANE_NAME, *networks, *SERVICES_WITH_VIPS):
        for first in overcloud.parameter(vip_parameter(owner)).items()[:1]:
            network = networks.get(owner)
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

"""The virtual IPs whose addresses the files fix."""

from collections.abc import Iterator
from typing import NamedTuple

from composer.overcloud.networks import Network
from composer.overcloud.value import Value
from composer.templates.names import vip_port_type
lazy from composer.overcloud.overcloud import Overcloud

# Services with a virtual IP of their own, and their keys in ServiceNetMap.
_SERVICES = {"Redis": "RedisNetwork", "OVNDBs": "OvnDbsNetwork"}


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
    owners: dict[str, tuple[str, Network | None]] = {"ControlFixedIPs": ("ControlPlane", None)}
    for network in overcloud.networks:
        prefix = "Public" if network.name == "External" else network.name
        owners[f"{prefix}VirtualFixedIPs"] = network.name, network
    for service, key in _SERVICES.items():
        home = overcloud.parameter("ServiceNetMap").part(key).value or "internal_api"
        owners[f"{service}VirtualFixedIPs"] = service, overcloud.networks_by_lower.get(str(home))
    for name, (owner, within) in owners.items():
        for first in overcloud.parameter(name).items()[:1]:
            yield Vip(owner, within, first.part("ip_address"))


def _provisioned(overcloud: Overcloud) -> Iterator[Vip]:
    for first in overcloud.parameter("ControlPlaneVipData").part("fixed_ips").items()[:1]:
        yield Vip("ControlPlane", None, first.part("ip_address"))
    for lower, port in overcloud.parameter("VipPortMap").entries():
        if network := overcloud.networks_by_lower.get(lower):
            yield Vip(network.name, network, port.part("ip_address"))

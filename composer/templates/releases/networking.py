"""What the networks and Neutron can do, by release."""

from typing import NamedTuple

from composer.templates.releases.columns import Columns


class NetworkingFacts(NamedTuple):
    # Whether only the _v6 port templates put brackets around an IPv6 address in a URL.
    separate_ipv6_ports: bool
    # The tunnel types that the OVN driver carries.
    ovn_tunnels: tuple[str, ...]
    network_data_version_2: bool
    # Whether the routes that a Heat NIC layout is given include the default one.
    routes_hold_the_default: bool = False
    # Whether services learn of IPv6 from RabbitIPv6 and its like, not from their network.
    ipv6_switches: bool = True


NETWORKING = Columns(
    NetworkingFacts(
        separate_ipv6_ports=True, ovn_tunnels=("geneve",), network_data_version_2=False
    ),
    train={"separate_ipv6_ports": False},
    ussuri={"ipv6_switches": False},
    victoria={"ovn_tunnels": ("geneve", "vxlan"), "routes_hold_the_default": True},
    wallaby={"network_data_version_2": True},
)

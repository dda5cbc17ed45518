"""What the networks and Neutron can do, by release."""

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class NetworkingFacts(Record):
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


class Ipv6Switch(Record):
    # The network of its services, unless ServiceNetMap gives them another.
    network: str
    services: tuple[str, ...]
    hiera_key: str = ""


# What network-isolation-v6.yaml sets. A release's templates say which of these it still reads.
IPV6_SWITCHES = {
    "CephIPv6": Ipv6Switch("storage", ("CephMon",)),
    "CorosyncIPv6": Ipv6Switch("internal_api", ("Pacemaker",), "corosync_ipv6"),
    "ManilaIPv6": Ipv6Switch(
        "storage", ("ManilaShare",), "manila::network::neutron::network_plugin_ipv6_enabled"
    ),
    "MemcachedIPv6": Ipv6Switch("internal_api", ("Memcached",), "memcached_ipv6"),
    "MysqlIPv6": Ipv6Switch("internal_api", ("MySQL",), "mysql_ipv6"),
    "NovaIPv6": Ipv6Switch("internal_api", ("NovaApi",), "nova::use_ipv6"),
    "RabbitIPv6": Ipv6Switch("internal_api", ("RabbitMQ", "OsloMessagingRpc"), "rabbit_ipv6"),
    "RedisIPv6": Ipv6Switch("internal_api", ("Redis",), "redis_ipv6"),
}

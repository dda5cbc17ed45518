"""Services on an IPv6 network that older templates must be told of."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_value
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Subnet
from composer.overcloud.overcloud import Overcloud

# By service: its switch, and the hiera key that this fills.
_SWITCHES = {
    "CephMon": ("CephIPv6", ""),
    "Memcached": ("MemcachedIPv6", "memcached_ipv6"),
    "MySQL": ("MysqlIPv6", "mysql_ipv6"),
    "OsloMessagingRpc": ("RabbitIPv6", "rabbit_ipv6"),
    "Pacemaker": ("CorosyncIPv6", "corosync_ipv6"),
    "RabbitMQ": ("RabbitIPv6", "rabbit_ipv6"),
    "Redis": ("RedisIPv6", "redis_ipv6"),
}

IPV6_SWITCH_OFF = Rule(
    "ipv6-switch-off",
    "warning",
    """Up to Train, Ceph, Corosync, Memcached, MySQL, RabbitMQ and Redis each need a parameter that
    tells them of IPv6. `network-isolation-v6.yaml` sets these, and `ipv6: true` in the network data
    does not. Without it the service is set up for IPv4, on a network that has none.""",
    r"""
      $ compose-env check --release train \
    -     -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml \
    +     -e /usr/share/openstack-tripleo-heat-templates/environments/network-isolation-v6.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        InternalApiNetCidr: 'fd00:20::/64'
        InternalApiAllocationPools: [{start: 'fd00:20::10', end: 'fd00:20::99'}]
    """,
)


@checks(IPV6_SWITCH_OFF)
def switches_left_off(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.release.networking.ipv6_switches or not overcloud.deployment.complete:
        return
    lacking: dict[str, Subnet] = {}
    for role in (each for each in overcloud.roles if each.count > 0):
        on_ipv6 = {
            network.lower: subnet
            for network, subnet in role.subnets.items()
            if network.isolated and subnet and subnet.range and subnet.range.version == 6
            if role.has_port(network)
        }
        for service, home in overcloud.service_networks.of(role) if on_ipv6 else ():
            if service in _SWITCHES and (subnet := on_ipv6.get(str(home.value))):
                switch, hiera_key = _SWITCHES[service]
                if overcloud.parameter(switch).value is False and hiera_key not in role.hiera:
                    lacking.setdefault(switch, subnet)
    for subnet in dict.fromkeys(lacking.values()):
        switches = sorted(name for name in lacking if lacking[name] is subnet)
        message = f"{subnet} is IPv6, but its services are set up for IPv4."
        yield at_value(subnet.cidr, message, f"Set {listed(switches)} to true.")

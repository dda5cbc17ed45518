"""Services on an IPv6 network that older templates must be told of."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_value
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Subnet
from composer.overcloud.overcloud import Overcloud
from composer.templates.releases.networking import IPV6_SWITCHES

IPV6_SWITCH_OFF = Rule(
    "ipv6-switch-off",
    "warning",
    """Up to Train, Ceph, Corosync, Manila, Memcached, MySQL, RabbitMQ and Redis each need a
    parameter that tells them of IPv6, and in Queens so does Nova. `network-isolation-v6.yaml` sets
    these, and `ipv6: true` in the network data does not. Without it the service is set up for IPv4,
    on a network that has none.""",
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
        homes = dict(overcloud.service_networks.of(role)) if on_ipv6 else {}
        for switch, (usual, services, hiera_key) in IPV6_SWITCHES.items():
            for service in role.running.keys() & services:
                subnet = on_ipv6.get(str(homes[service].value) if service in homes else usual)
                if subnet and _is_off(overcloud, switch) and hiera_key not in role.hiera:
                    lacking.setdefault(switch, subnet)
    for subnet in dict.fromkeys(lacking.values()):
        switches = sorted(name for name in lacking if lacking[name] is subnet)
        message = f"{subnet} is IPv6, but its services are set up for IPv4."
        yield at_value(subnet.cidr, message, f"Set {listed(switches)} to true.")


def _is_off(overcloud: Overcloud, switch: str) -> bool:
    is_read = any(not each.deprecated for each in overcloud.parameters.declarations(switch))
    return is_read and overcloud.parameter(switch).value is False

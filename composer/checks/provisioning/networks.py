"""Network data that provisioning cannot make networks of, or has made others of."""

import itertools
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import faults_by_schema
from composer.base.wording import listed
from composer.checks.blame import at_value
from composer.checks.provisioning.shape import own_faults, subject
from composer.checks.rule import Problem, checks
from composer.deployment.place import Placed
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
lazy from composer.deployment.provisioning.networks import version_1_entry

# The keys of a subnet that go with each kind of range.
_WITH_RANGE = {
    "ip_subnet": ("gateway_ip", "allocation_pools", "routes"),
    "ipv6_subnet": (
        "gateway_ipv6",
        "ipv6_allocation_pools",
        "routes_ipv6",
        "ipv6_address_mode",
        "ipv6_ra_mode",
    ),
}
_OF_SUBNETS = {"vlan", *(key for keys in _WITH_RANGE.values() for key in keys)}

UNPROVISIONABLE_NETWORK = Rule(
    "unprovisionable-network",
    "error",
    """Provisioning holds version 2 of the network data to more than rendering does
    (`schemas/networks-v2.json`): no key of version 1 such as `enabled`, no quoted number, and a
    range for each subnet. Wallaby fails on a subnet with both IP versions, and Zed makes only
    those of the version that `ipv6` picks. Without `-b` it is a warning, since the networks may
    have been made from another file. It is a warning too if one of Ceph's networks has only IPv6
    and lacks `ipv6: true`, which stops `overcloud ceph deploy`.""",
    """
      $ compose-env check --release wallaby -n networks.yaml -b baremetal.yaml
      # networks.yaml
      - name: Management
    -   enabled: true
        subnets:
          management_subnet: {ip_subnet: 10.0.1.0/24}
      # baremetal.yaml
      - name: Controller
      - name: Compute
    """,
)


@checks(UNPROVISIONABLE_NETWORK)
def refused_networks(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    data, source = deployment.network_data, deployment.network_data.source
    if overcloud.release.client.provisions != "all" or deployment.is_standalone or data.stock:
        return
    if not data.entries or version_1_entry(source):
        return
    severity: Severity = "error" if deployment.provisioning.gives("networks") else "warning"
    faults = own_faults(source, "networks-v2")
    # What rendering objects to as well is reported once, by the rules on all network data.
    loose = faults_by_schema(source, "networks") if faults else ()
    told = {f.position for f in loose if f.kind != "unknown key" or f.meant}
    for fault in faults:
        misplaced = len(fault.path) == 1 and fault.key in _OF_SUBNETS
        if fault.position not in told and not misplaced:
            cause = fault.message(subject(source, fault.path))
            fix = "Remove it." if fault.kind == "unknown key" else fault.fix
            message = f"{cause} Provisioning refuses that."
            yield Problem(fault.position, fault.key, message, fix, severity)
    for network in Placed.whole(source).items():
        for name, subnet in network.part("subnets").entries().items():
            if isinstance(subnet.value, dict) and (
                found := _ranges(overcloud, network, name, subnet)
            ):
                yield found._replace(severity=severity)


def _ranges(overcloud: Overcloud, network: Placed, name: str, subnet: Placed) -> Problem | None:
    written = subnet.entries()
    ranges = [key for key in _WITH_RANGE if key in written]
    if not ranges:
        message = f"{name} has no range, so provisioning refuses it."
        return Problem(subnet.place.position, name, message, "Add ip_subnet or ipv6_subnet.")
    for key in _WITH_RANGE.keys() - ranges:
        for stray in (other for other in _WITH_RANGE[key] if other in written):
            message = f"Provisioning refuses {stray} in a subnet that has no {key}."
            return Problem(
                written[stray].place.position, stray, message, f"Remove it, or add {key}."
            )
    last = written[ranges[-1]].place.position
    if not overcloud.release.client.picks_subnet_family and len(ranges) > 1:
        message = f"Provisioning in {overcloud.release.title} fails on a subnet with two ranges."
        return Problem(last, name, message, "Keep the range of one IP version.")
    ipv6 = network.part("ipv6").value is True
    if overcloud.release.client.picks_subnet_family and list(_WITH_RANGE)[ipv6] not in ranges:
        message = f"Provisioning leaves {name} out, since its network is IPv{6 if ipv6 else 4}."
        return Problem(last, name, message, f"Set ipv6: {str(not ipv6).lower()} on the network.")
    return None


@checks(UNPROVISIONABLE_NETWORK)
def unmarked_ceph_networks(overcloud: Overcloud) -> Iterator[Problem]:
    if "CephMon" not in overcloud.running or overcloud.release.client.picks_subnet_family:
        return
    for network in (each for each in overcloud.networks if each.version_2):
        names = (network.lower, network.definition.part("service_net_map_replace").value)
        is_for_ceph = any(name in ("storage", "storage_mgmt") for name in names)
        versions = {subnet.range.version for subnet in network.subnets if subnet.range}
        if is_for_ceph and versions == {6} and not network.definition.part("ipv6").value:
            message = f"{network.name} has only IPv6, but `ceph deploy` looks for its IPv4 range."
            fix = "Set ipv6: true on the network."
            yield at_value(network.subnets[0].cidr, message, fix, "warning")


STALE_NETWORKS = Rule(
    "stale-networks",
    "warning",
    """The file that `network provision` wrote gives a network another range or MTU than the network
    data does. The stack takes these from that file, for the firewall and for Ceph among others, so
    a later change to the network data is lost.""",
    """
      $ compose-env check --release wallaby -n networks.yaml -e deployed.yaml
      # networks.yaml
      - name: Tenant
        subnets: {tenant_subnet: {ip_subnet: 172.16.0.0/22}}
      # deployed.yaml
      resource_registry:
        OS::TripleO::Network:
          /usr/share/openstack-tripleo-heat-templates/network/deployed_networks.yaml
      parameter_defaults:
        DeployedNetworkEnvironment:
    -     net_cidr_map: {tenant: [172.16.0.0/24]}
    +     net_cidr_map: {tenant: [172.16.0.0/22]}
    """,
)


@checks(STALE_NETWORKS)
def stale_networks(overcloud: Overcloud) -> Iterator[Problem]:
    deployed = overcloud.parameter("DeployedNetworkEnvironment")
    for network in overcloud.networks if deployed.entries() else ():
        if network.version_2 and network.ranges_are_known and not network.definition.stock:
            # One finding a network, as the file says each thing twice.
            for given, stated in itertools.islice(_differences(network, deployed), 1):
                message = (
                    f"{network.name} has {given.shown} here, but {stated} in the network data."
                )
                fix = "Provision the networks again, or correct the network data."
                yield at_value(given, message, fix)


def _differences(network: Network, deployed: Value) -> Iterator[tuple[Value, str]]:
    attributes = deployed.part("net_attributes_map").part(network.lower)
    ranges = [subnet.range for subnet in network.subnets]
    written = [each.part("cidr") for _, each in attributes.part("subnets").entries()]
    for cidr in (*written, *deployed.part("net_cidr_map").part(network.lower).items()):
        if cidr.range and cidr.range not in ranges and not cidr.generated:
            yield cidr, listed(map(str, ranges), most=3)
    mtu = attributes.part("network").part("mtu")
    if mtu.number not in (None, network.mtu) and not mtu.generated:
        yield mtu, f"the MTU {network.mtu}"

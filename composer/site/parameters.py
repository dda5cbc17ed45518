"""What an environment says of a site's nodes and addresses."""

from typing import Any

from composer.base.yaml_writer import Inline
from composer.site.network_data import stated
from composer.site.records import Site, SiteRole, SiteSubnet
from composer.templates.names import CONTROL_PLANE, CONTROL_SUBNET, base_subnet

DEFAULT_BRIDGE, DEFAULT_PHYSNET = "br-ex", "datacentre"
# The word by which operators keep a removed node's place in <Role>IPs.
_REMOVED = "DELETED"


def placement_parameters(role: SiteRole) -> dict[str, Any]:
    """The role's place on the control plane, and the indexes that it no longer uses."""
    subnet = role.subnets[CONTROL_PLANE]
    retired = [index for index, host in enumerate(role.hosts) if host.retired]
    return stated(
        {
            f"{role.name}ControlPlaneSubnet": None if subnet == CONTROL_SUBNET else subnet,
            f"{role.name}RemovalPolicies": retired and [{"resource_list": Inline(retired)}],
        }
    )


def fixed_address_lists(site: Site, role: SiteRole) -> dict[str, Inline]:
    """The value of <Role>IPs, for releases whose Heat creates the ports."""
    lists = {}
    for name in role.subnets:
        is_fixed = any(name in host.addresses for host in role.live_hosts)
        if is_fixed and not (name == CONTROL_PLANE and site.preprovisioned):
            each = [_REMOVED if x.retired else x.addresses.get(name, "") for x in role.hosts]
            while each[-1] in ("", _REMOVED):
                each.pop()
            lists[site.networks[name].name_lower] = Inline(each)
    return lists


def vip_subnets(site: Site) -> dict[str, str]:
    """The value of VipSubnetMap: where it must differ from the templates' default."""
    subnets = {}
    for network in site.networks.values():
        if network.vip and network.vip.subnet != base_subnet(network.name_lower):
            subnets[network.name] = network.vip.subnet
    carriers = (x for x in site.isolated if "internal_api" in (x.name_lower, x.replaces))
    internal = next(carriers, site.control_plane)
    # Redis and OVN have addresses of their own, which the templates put on internal_api_subnet.
    is_missing = bool(site.isolated) and internal is site.control_plane
    if internal.vip and (internal.name in subnets or is_missing):
        subnets["redis"] = subnets["ovn_dbs"] = internal.vip.subnet
    return subnets


def deployed_server_ports(site: Site) -> dict[str, Any]:
    """The value of DeployedServerPortMap, which stands in for Neutron's answers."""
    ports = {}
    for role in site.roles:
        subnet = site.subnet_of(role, CONTROL_PLANE)
        for host in (host for host in role.live_hosts if CONTROL_PLANE in host.addresses):
            address = host.addresses[CONTROL_PLANE]
            ports[f"{host.name}-{CONTROL_PLANE}"] = {
                "fixed_ips": [Inline({"ip_address": address})],
                "subnets": [Inline(_as_neutron_shows(subnet, address))],
            }
    return ports


def _as_neutron_shows(subnet: SiteSubnet, address: str) -> dict[str, Any]:
    # The templates need some prefix length, even where no layout will apply it.
    cidr = subnet.cidr or f"{address}/{128 if ':' in address else 32}"
    routes = [route._asdict() for route in subnet.routes]
    known = {"gateway_ip": subnet.gateway, "dns_nameservers": list(subnet.name_servers)}
    return stated({"cidr": cidr, **known, "host_routes": routes})


def bridge_mappings(role: SiteRole) -> list[str]:
    """`datacentre` lies behind br-ex, else behind the bridge that carries External."""
    bridged = [nic for nic in role.nics if nic.bridge]
    mappings = {nic.physnet: nic.bridge for nic in bridged if nic.physnet}
    unnamed = [nic for nic in bridged if not nic.physnet]
    usual = [nic for nic in unnamed if nic.bridge == DEFAULT_BRIDGE]
    for nic in usual or [nic for nic in unnamed if "External" in nic.networks]:
        mappings.setdefault(DEFAULT_PHYSNET, nic.bridge)
    return [f"{physnet}:{bridge}" for physnet, bridge in mappings.items()]


def device_mappings(role: SiteRole) -> list[str]:
    return [f"{x.physnet}:{x.devices[0]}" for x in role.nics if x.kind == "sriov" and x.physnet]

"""The baremetal file and the VIP file."""

from collections.abc import Mapping
from typing import Any

from composer.base.yaml_writer import Inline
from composer.site.network_data import stated
from composer.site.records import Site, SiteHost, SiteRole
from composer.templates.names import CONTROL_PLANE, CONTROL_SUBNET

PLAYBOOKS = "ansible_playbooks"


def baremetal_data(site: Site, layouts: Mapping[str, str]) -> list[dict[str, Any]]:
    """`layouts` gives a role's NIC template, as Ansible will find it."""
    return [_role(site, role, layouts.get(role.name)) for role in site.roles]


def vip_data(site: Site) -> list[dict[str, Any]]:
    entries = []
    for network in site.networks.values():
        if network.vip:
            is_plain = len(network.subnets) == 1 and network.vip.subnet == CONTROL_SUBNET
            subnet = None if is_plain else network.vip.subnet
            entry = {"network": network.name_lower, "subnet": subnet}
            entries.append(stated({**entry, "ip_address": network.vip.address, **network.vip.port}))
    return entries


def _role(site: Site, role: SiteRole, layout: str | None) -> dict[str, Any]:
    # Provisioning adds a second port on the control plane unless it is written just like this.
    networks = [] if site.preprovisioned else [{"network": CONTROL_PLANE, "vif": True}]
    isolated = [name for name in role.subnets if name != CONTROL_PLANE]
    for name in isolated:
        networks.append({"network": site.networks[name].name_lower, "subnet": role.subnets[name]})
    gateways = [site.networks[name].name_lower for name in role.default_route if isolated]
    more = {key: value for key, value in role.baremetal.items() if key != PLAYBOOKS}
    network_config = {
        "template": layout,
        "default_route_network": Inline(gateways) if gateways else None,
        **more.pop("network_config", {}),
    }
    defaults = {
        "managed": False if site.preprovisioned else None,
        **more,
        "networks": [Inline(network) for network in networks],
        "network_config": stated(network_config),
    }
    is_listed = _names_control_subnet(site) or any(
        host != SiteHost(host.default_name, host.default_name) for host in role.hosts
    )
    return stated(
        {
            "name": role.name,
            "count": len(role.live_hosts),
            "hostname_format": role.hostname_format,
            "defaults": stated(defaults),
            "instances": [_instance(site, role, host) for host in role.hosts if is_listed],
            PLAYBOOKS: role.baremetal.get(PLAYBOOKS),
        }
    )


def _names_control_subnet(site: Site) -> bool:
    """Else a node may get an address in another leaf. Only an instance can say it."""
    return len(site.control_plane.subnets) > 1 and not site.preprovisioned


def _instance(site: Site, role: SiteRole, host: SiteHost) -> dict[str, Any]:
    networks = []
    for name in (name for name in role.subnets if name in host.addresses):
        vif = {"vif": True} if name == CONTROL_PLANE and not site.preprovisioned else {}
        port = {"network": site.networks[name].name_lower, **vif, "fixed_ip": host.addresses[name]}
        networks.append(Inline(port))
    if _names_control_subnet(site) and CONTROL_PLANE not in host.addresses:
        port = {"network": CONTROL_PLANE, "vif": True, "subnet": role.subnets[CONTROL_PLANE]}
        networks.append(Inline(port))
    provisioned = False if host.retired else None
    return stated(
        {"hostname": host.name, "provisioned": provisioned, **host.baremetal, "networks": networks}
    )

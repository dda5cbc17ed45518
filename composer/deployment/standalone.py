"""What `openstack tripleo deploy` writes for the one machine that it runs on."""

import ipaddress
import os
import re
from collections.abc import Sequence
from typing import Any

from composer.base.document import Source
from composer.base.unknown import unknown
from composer.command.model import DeployCommand, PathArgument
from composer.deployment.additions import flag_text
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, Layer
from composer.deployment.place import GeneratedSource, Placed
from composer.templates.catalog import Definitions
from composer.templates.names import CONTROL_SUBNET, DEFAULT_MTU, SERVICES_WITH_VIPS, vip_parameter
from composer.templates.releases.client import ClientFacts

NOOP_CONTROL_PLANE = "environments/deployed-server-noop-ctlplane.yaml"
_PORT_MAPS = Location("tripleoclient-hosts-portmaps.yaml", True)


def port_maps_layer(
    command: DeployCommand, client: ClientFacts, roles: Definitions, named: Sequence[Layer]
) -> Layer:
    host = unknown("host name of this machine")
    address, network, length, version = _local_interface(command)
    cidr = f"{network}/{length}"
    control = flag_text(command, "--control-virtual-ip") or address
    public = flag_text(command, "--public-virtual-ip") or address
    domain = flag_text(command, "--local-domain") or "localdomain"
    primary = next((role for role in roles if "primary" in role.get("tags", ())), roles[0])
    given = {key: value for layer in named for key, value in layer.section(DEFAULTS).items()}
    subnet: dict[str, Any] = {"cidr": cidr, "host_routes": []}
    attributes: dict[str, Any] = {"subnets": {CONTROL_SUBNET: subnet}}
    ports = {
        f"{host}-ctlplane": address,
        "control_virtual_ip": control,
        "public_virtual_ip": public,
    }
    values: dict[str, Any] = {
        "CloudName": public,
        "CloudDomain": domain,
        "CloudNameInternal": f"{host}.internalapi.{domain}",
        "CloudNameStorage": f"{host}.storage.{domain}",
        "CloudNameStorageManagement": f"{host}.storagemgmt.{domain}",
        "CloudNameCtlplane": f"{host}.ctlplane.{domain}",
        "HostnameMap": {f"{command.stack}-{primary['name']}-0".lower(): host},
        "IPPool": {"external": [public]},
        "ExternalNetCidr": f"{public}/{length}",
        "CtlplaneNetworkAttributes": attributes,
        "DeployedServerPortMap": {
            name: {
                "fixed_ips": [{"ip_address": own}],
                "subnets": [{"cidr": cidr, "ip_version": version}],
                "network": {"tags": [cidr]},
            }
            for name, own in ports.items()
        },
    }
    if "service-vips" in client.refused_mappings:
        attributes["network"] = {"mtu": given.get("InterfaceLocalMtu", DEFAULT_MTU)}
        subnet |= {
            "host_routes": given.get("ControlPlaneStaticRoutes", []),
            "ip_version": str(version),
        }
        for name in map(vip_parameter, SERVICES_WITH_VIPS):
            values[name] = [{"ip_address": control, "use_neutron": False}]
        if not given.get("OVNStaticBridgeMacMappings"):
            mappings = given.get("NeutronBridgeMappings", "datacentre:br-ex")
            values["OVNStaticBridgeMacMappings"] = {host: _bridge_macs(mappings)}
    position = command.locate_flag("--local-ip")
    return Layer(GeneratedSource({DEFAULTS: values}, position), _PORT_MAPS, position, "parameters")


def hiera_layer(command: DeployCommand, file: PathArgument, source: Source) -> Layer:
    """The file of --hieradata-override: an environment, or else the hiera of one role."""
    name = f"{command.flags.get('--standalone-role', 'Standalone')}ExtraConfig"
    whole = Placed.whole(source)
    if name in whole.part(DEFAULTS).entries():
        return Layer(source, Location(os.path.abspath(file.path), False), file.position)
    causes = {(DEFAULTS, name, key): part for key, part in whole.entries().items()}
    wrapped = GeneratedSource({DEFAULTS: {name: source.data}}, whole.place.position, causes)
    return Layer(wrapped, Location(os.path.abspath(file.path), False), file.position)


def _local_interface(command: DeployCommand) -> tuple[str, str, str, int]:
    """Its address, its network's address, the prefix length and the IP version."""
    try:
        interface = ipaddress.ip_interface(command.flags.get("--local-ip", ""))
    except ValueError:
        return unknown("local address"), unknown("local network"), unknown("local prefix length"), 4
    network = interface.network
    return str(interface.ip), str(network.network_address), str(network.prefixlen), network.version


def _bridge_macs(mappings: Any) -> dict[str, str]:
    text = ",".join(map(str, mappings)) if isinstance(mappings, list) else str(mappings or "")
    physical = re.findall(r"([^,:]+)[^,]*", text)
    return {name: f"fa:16:3a:00:53:{index:02X}" for index, name in enumerate(physical)}

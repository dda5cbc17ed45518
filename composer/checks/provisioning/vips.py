"""Whether each service gets the virtual IP at which it is reached."""

from collections.abc import Iterator

from composer.base.findings import Position
from composer.base.rule import Rule
from composer.base.spelling import letters_of
from composer.base.wording import listed, nearest
from composer.checks.provisioning.port_types import (
    lacks_control_plane_vip,
    port_template,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE, vip_port_type

# The services that others reach at a virtual IP, and their keys in ServiceNetMap.
_BEHIND_VIPS = {
    "AodhApi": ("AodhApi",),
    "BarbicanApi": ("BarbicanApi",),
    "CephGrafana": ("CephDashboard", "CephGrafana"),
    "CephNfs": ("Ganesha",),
    "CephRgw": ("CephRgw",),
    "CinderApi": ("CinderApi",),
    "DesignateApi": ("DesignateApi",),
    "GlanceApi": ("GlanceApi",),
    "GnocchiApi": ("GnocchiApi",),
    "HeatApi": ("HeatApi",),
    "HeatApiCfn": ("HeatApiCfn",),
    "IronicApi": ("IronicApi",),
    "IronicInspector": ("IronicInspector",),
    "Keystone": ("Public", "KeystonePublicApi", "KeystoneAdminApi"),
    "ManilaApi": ("ManilaApi",),
    "MySQL": ("Mysql",),
    "NeutronApi": ("NeutronApi",),
    "NovaApi": ("NovaApi",),
    "OctaviaApi": ("OctaviaApi",),
    "PlacementApi": ("Placement",),
    "SwiftProxy": ("SwiftProxy",),
}

MISSING_VIP = Rule(
    "missing-vip",
    "error",
    """A service is reached at the virtual IP of a network that gets none: the VIP file or
    `VipPortMap` lacks the network, or the network data does not say `vip: true`. The service's
    endpoint is then the control plane's address, or empty. A virtual IP that only one of the files
    asks for, and that no service needs, is a warning.""",
    """
      $ compose-env check --release wallaby --files-only -n networks.yaml --vip-file vips.yaml
      # networks.yaml
      - name: External
        vip: true
        subnets: {external_subnet: {ip_subnet: 10.0.0.0/24}}
      # vips.yaml
      - network: ctlplane
    + - network: external
    """,
)


@checks(MISSING_VIP, even_in_stock=True)
def missing_vips(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, provisioning = overcloud.deployment, overcloud.deployment.provisioning
    if not deployment.network_data.readable or not provisioning.readable:
        return
    from_file = provisioning.makes_networks and (provisioning.runs or provisioning.vip_data)
    strays = set(map(letters_of, provisioning.vips.keys() - provisioning.networks.keys()))
    unnamed = provisioning.vip_data and len(provisioning.vips) < len(provisioning.vip_data.data)
    meant = unnamed or CONTROL_PLANE in provisioning.vips or nearest(CONTROL_PLANE, strays, 0.7)
    if from_file and not meant and lacks_control_plane_vip(overcloud):
        message = "The file lacks ctlplane, whose virtual IP every overcloud needs."
        yield Problem(_vip_list(overcloud), CONTROL_PLANE, message, "Add - network: ctlplane.")
    for network in overcloud.networks:
        if not network.isolated:
            continue
        wanted = network.definition.part("vip")
        if not wanted.value:
            yield from _not_declared(overcloud, network)
        elif _lacks_vip(overcloud, network, bool(from_file)) and not unnamed:
            if nearest(letters_of(network.lower), strays, 0.85):
                continue
            users = _services_behind_vip(overcloud, network)
            source = "The VIP file" if from_file else "VipPortMap"
            message = f"{source} lacks {network.lower}, which has vip: true{_needed_by(users)}."
            fix = f"Add - network: {network.lower} to the file given with --vip-file."
            if not from_file:
                fix = "Add it to the VIP file, and provision the virtual IPs again."
            yield Problem(
                _vip_list(overcloud), network.lower, message, fix, None if users else "warning"
            )


def _lacks_vip(overcloud: Overcloud, network: Network, from_file: bool) -> bool:
    deployment = overcloud.deployment
    port = port_template(deployment, vip_port_type(network.name))
    listed_vips = overcloud.parameter("VipPortMap").if_set
    if listed_vips.part(network.lower).value or not ("deployed_vip" in port or "noop" in port):
        return False
    if from_file:
        return network.lower not in deployment.provisioning.vips
    return listed_vips.value is not None and deployment.complete


def _not_declared(overcloud: Overcloud, network: Network) -> Iterator[Problem]:
    users = _services_behind_vip(overcloud, network) if overcloud.deployment.complete else []
    vip = overcloud.deployment.provisioning.vips.get(network.lower)
    if users or vip:
        message = (
            f"{network.name} lacks vip: true, so Heat uses no virtual IP on it{_needed_by(users)}."
        )
        position = network.definition.part("vip").locate(value=False)
        fix = (
            "Set vip: true."
            if vip or not users
            else "Set vip: true, or move the service in ServiceNetMap."
        )
        yield Problem(position, network.lower, message, fix, None if users else "warning")


def _needed_by(services: list[str]) -> str:
    verb = "is" if len(services) == 1 else "are"
    return f"; {listed(services, most=3)} {verb} reached there" if services else ""


def _services_behind_vip(overcloud: Overcloud, network: Network) -> list[str]:
    home = overcloud.service_networks.home
    return [
        service
        for service, keys in _BEHIND_VIPS.items()
        if service in overcloud.running
        and any(home(f"{key}Network") == network.lower for key in keys)
    ]


def _vip_list(overcloud: Overcloud) -> Position:
    deployment = overcloud.deployment
    if vip_data := deployment.provisioning.vip_data:
        return vip_data.locate(())
    setting = deployment.setting("VipPortMap")
    return setting.position if setting else deployment.command.position

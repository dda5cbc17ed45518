"""Where the registry takes the ports of nodes and virtual IPs from."""

from composer.deployment.deployment import Deployment
from composer.deployment.provisioning.records import (
    VIP_PORT,
)
from composer.overcloud.overcloud import Overcloud

OUT_OF_REACH = ("OS::Neutron::", "OS::Nova::")


def port_template(deployment: Deployment, port_type: str) -> str:
    """The file in the tree that the type leads to, else the type that it ends at."""
    resolution = deployment.registry.resolve(port_type)
    location = resolution.location
    return location.path if location and location.in_tree else "" if location else resolution.type


def lacks_control_plane_vip(overcloud: Overcloud) -> bool:
    deployment = overcloud.deployment
    port = port_template(deployment, VIP_PORT)
    if port.endswith("deployed_vip_ctlplane.yaml"):
        return not deployment.value("ControlPlaneVipData")
    if reads_port_map(port):
        return overcloud.parameter("DeployedServerPortMap").part("control_virtual_ip").value is None
    return port.startswith(OUT_OF_REACH)


def reads_port_map(template: str) -> bool:
    return template.endswith("deployed-neutron-port.yaml")

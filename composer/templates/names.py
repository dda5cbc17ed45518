"""Names that every TripleO tree shares."""

import re

from composer.base.record import Record

PROJECT = "tripleo-heat-templates"
SERVICE_PREFIX = "OS::TripleO::Services::"
NONE = "OS::Heat::None"
ROOT_TEMPLATE = "overcloud.yaml"
BASE_REGISTRY = "overcloud-resource-registry-puppet.yaml"
PLAN_ENVIRONMENT = "plan-environment.yaml"
DEFAULT_ROLES = "roles_data.yaml"
# The first that a tree has is its default.
DEFAULT_NETWORKS = ("network_data_default.yaml", "network_data.yaml")
JINJA_EXCLUDES = "j2_excludes.yaml"
# Keys of a role that give an older name to one of its parameters, and that parameter's own name.
NAMING_KEYS = {
    "deprecated_param_extraconfig": "{role}ExtraConfig",
    "deprecated_param_flavor": "Overcloud{role}Flavor",
    "deprecated_param_image": "{role}Image",
    "deprecated_param_ips": "{role}IPs",
    "deprecated_param_metadata": "{role}ServerMetadata",
    "deprecated_param_scheduler_hints": "{role}SchedulerHints",
}
ENVIRONMENT_FOLDERS = ("environments/", "ci/environments/")
# The undercloud's network, and its subnet unless undercloud.conf names others.
CONTROL_PLANE = "ctlplane"
CONTROL_SUBNET = "ctlplane-subnet"
# What roles data and the registry call it.
CONTROL_PLANE_NAME = "ControlPlane"
DEFAULT_MTU = 1500
# The services that have a virtual IP of their own, and their keys in ServiceNetMap.
SERVICES_WITH_VIPS = {"Redis": "RedisNetwork", "OVNDBs": "OvnDbsNetwork"}
# The hiera keys that hold rules for Puppet's firewall. The group is the service.
FIREWALL_HIERA_KEY = re.compile(r"tripleo(?:::|\.)(\w+)(?:::|\.)firewall_rules")
NETWORK_ISOLATION = "environments/network-isolation.yaml"
DEPLOYED_SERVERS = "environments/deployed-server-environment.yaml"
# The Heat layout that leaves a node's NICs as they are.
NO_LAYOUT = "net-config-noop.yaml"
# What a host name format has in place of the node's index.
INDEX = "%index%"


class SubnetKeys(Record):
    """What network data calls the parts of a subnet."""

    cidr: str
    gateway: str
    routes: str
    pools: str


# By IP version.
SUBNET_KEYS = {
    4: SubnetKeys("ip_subnet", "gateway_ip", "routes", "allocation_pools"),
    6: SubnetKeys("ipv6_subnet", "gateway_ipv6", "routes_ipv6", "ipv6_allocation_pools"),
}


# After a network's name, the parameters that override what version 1 of network data says of it.
NETWORK_OVERRIDES = (
    "NetCidr",
    "AllocationPools",
    "NetworkVlanID",
    "Mtu",
    "InterfaceDefaultRoute",
    "Routes",
)


def full_name(service: str) -> str:
    return service if service.startswith("OS::") else SERVICE_PREFIX + service


def short_name(service: str) -> str:
    return service.removeprefix(SERVICE_PREFIX)


def is_type(target: str) -> bool:
    """Whether a registry value or a resource's type names a type rather than a file."""
    return "::" in target


def role_type(role: str) -> str:
    return f"OS::TripleO::{role}"


def network_type(network: str) -> str:
    return f"OS::TripleO::Network::{network}"


def node_port_type(role: str, network: str) -> str:
    return f"OS::TripleO::{role}::Ports::{network}Port"


def vip_port_type(owner: str) -> str:
    """`owner` is a network, or a service with a virtual IP of its own."""
    return f"OS::TripleO::Network::Ports::{owner}VipPort"


def vip_parameter(owner: str) -> str:
    """The one that fixes the virtual IP of a network or a service."""
    if owner in (CONTROL_PLANE, CONTROL_PLANE_NAME):
        return "ControlFixedIPs"
    return f"{'Public' if owner == 'External' else owner}VirtualFixedIPs"


def base_subnet(name_lower: str) -> str:
    """The subnet that a role is on unless it names another."""
    return CONTROL_SUBNET if name_lower == CONTROL_PLANE else f"{name_lower}_subnet"


def heat_layout_type(role: str) -> str:
    return f"OS::TripleO::{role}::Net::SoftwareConfig"


def jinja_layout_parameter(role: str) -> str:
    return f"{role}NetworkConfigTemplate"


def default_hostname_format(role: str) -> str:
    return f"%stackname%-{role.lower()}-{INDEX}"


def generated_hostname(hostname_format: str, stack: str, index: int) -> str:
    return hostname_format.replace(INDEX, str(index)).replace("%stackname%", stack)

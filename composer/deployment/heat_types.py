"""The resource types that Heat itself provides."""

from __future__ import annotations

_DEPLOYMENT = "actions config input_values input_values_validate name signal_transport"
_CONFIG = "config group inputs options outputs"

# The properties of the types that operators' own templates are mostly made of.
PROPERTIES = {
    "OS::Heat::CloudConfig": "cloud_config",
    "OS::Heat::MultipartMime": "group parts",
    "OS::Heat::SoftwareConfig": _CONFIG,
    "OS::Heat::SoftwareDeployment": f"{_DEPLOYMENT} server",
    "OS::Heat::StructuredConfig": _CONFIG,
    "OS::Heat::StructuredDeployment": f"{_DEPLOYMENT} input_key server",
    "OS::Heat::Value": "type value",
}
_OTHER_NAMES = """
    AccessPolicy AutoScalingGroup Delay DeployedServer InstanceGroup None RandomString
    ResourceChain ResourceGroup ScalingPolicy SoftwareComponent SoftwareDeploymentGroup
    SoftwareDeployments Stack StructuredDeploymentGroup StructuredDeployments SwiftSignal
    SwiftSignalHandle TestResource UpdateWaitConditionHandle WaitCondition WaitConditionHandle
"""
CORE_TYPES = frozenset([*PROPERTIES, *(f"OS::Heat::{name}" for name in _OTHER_NAMES.split())])

# Which of these services' types exist depends on the undercloud, so all are taken on trust.
_SERVICES = """
    Aodh Barbican Blazar Ceilometer Cinder Designate Glance Ironic Keystone Magnum Manila Mistral
    Monasca Neutron Nova Octavia Sahara Senlin Swift Trove Vitrage Zaqar Zun
"""
_PREFIXES = ("AWS::", *(f"OS::{name}::" for name in _SERVICES.split()))


def is_heat_type(name: str) -> bool:
    return name in CORE_TYPES or name.startswith(_PREFIXES)

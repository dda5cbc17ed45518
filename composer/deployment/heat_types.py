"""The resource types that Heat itself provides."""

from __future__ import annotations

from collections.abc import Mapping

_CONFIG = {"group": str, "config": str, "options": dict, "inputs": list, "outputs": list}
_DEPLOYMENT = {
    "actions": list,
    "config": str,
    "input_values": dict,
    "name": str,
    "signal_transport": str,
}
_STRUCTURED = {**_DEPLOYMENT, "input_key": str, "input_values_validate": str}

# The properties of the types that operators' own templates are mostly made of.
PROPERTIES: Mapping[str, Mapping[str, type]] = {
    "OS::Heat::CloudConfig": {"cloud_config": dict},
    "OS::Heat::MultipartMime": {"group": str, "parts": list},
    "OS::Heat::SoftwareConfig": _CONFIG,
    "OS::Heat::SoftwareDeployment": {**_DEPLOYMENT, "server": str},
    "OS::Heat::SoftwareDeploymentGroup": {**_DEPLOYMENT, "servers": dict},
    "OS::Heat::SoftwareDeployments": {**_DEPLOYMENT, "servers": dict},
    "OS::Heat::StructuredConfig": {**_CONFIG, "config": dict},
    "OS::Heat::StructuredDeployment": {**_STRUCTURED, "server": str},
    "OS::Heat::StructuredDeploymentGroup": {**_STRUCTURED, "servers": dict},
    "OS::Heat::StructuredDeployments": {**_STRUCTURED, "servers": dict},
    "OS::Heat::Value": {"type": str, "value": object},
}
# Each of those types that has one of these properties requires it.
REQUIRED_PROPERTIES = ("server", "servers", "value")

_OTHER_NAMES = """
    AccessPolicy AutoScalingGroup Delay DeployedServer HARestarter InstanceGroup None RandomString
    ResourceChain ResourceGroup ScalingPolicy SoftwareComponent Stack SwiftSignal SwiftSignalHandle
    TestResource UpdateWaitConditionHandle WaitCondition WaitConditionHandle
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

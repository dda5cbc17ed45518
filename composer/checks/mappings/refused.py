"""Mappings that the client refuses before it calls Heat."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from composer.checks.rule import Problem
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, Setting
from composer.templates.names import NONE

_SERVICE_VIPS = {
    "OS::TripleO::Network::Ports::RedisVipPort": "RedisVirtualFixedIPs",
    "OS::TripleO::Network::Ports::OVNDBsVipPort": "OVNDBsVirtualFixedIPs",
}
# Keys that the client's own environments map, and the flag that makes it write each.
_PROTECTED = {
    "OS::TripleO::DeployedServer::ControlPlanePort": "--baremetal-deployment",
    "OS::TripleO::Network::Ports::ControlPlaneVipPort": "--vip-file",
}

# Why the client refuses a mapping and what to do, if it does.
_Objection = Callable[[Deployment, Setting], "tuple[str, str] | None"]


def refused_mappings(deployment: Deployment) -> Iterator[Problem]:
    objections = _OBJECTIONS.get(deployment.release.name, ())
    for key, setting in deployment.registry.mappings.items() if objections else ():
        if setting.layer.added:
            continue
        found = (objection(deployment, setting) for objection in objections)
        if objected := next(filter(None, found), None):
            message = f"The {deployment.release.title} client refuses {key}: {objected[0]}."
            yield Problem(setting.position, key, message, objected[1])


def _service_vip(_: Deployment, setting: Setting) -> tuple[str, str] | None:
    if setting.key not in _SERVICE_VIPS or setting.value == NONE:
        return None
    fix = f"Remove the mapping. For a fixed address, set {_SERVICE_VIPS[setting.key]}."
    return "the service now makes its own port", fix


def _heat_nic_config(deployment: Deployment, setting: Setting) -> tuple[str, str] | None:
    if not setting.key.endswith("Net::SoftwareConfig") or setting.value == NONE:
        return None
    with_ansible = deployment.merged[DEFAULTS].values.get("NetworkConfigWithAnsible", True)
    if not with_ansible or not deployment.complete:
        return None
    role = setting.key.removeprefix("OS::TripleO::").partition("::")[0]
    fix = f"Set {role}NetworkConfigTemplate instead, or set NetworkConfigWithAnsible to false."
    return "NIC layouts are now Ansible templates", fix


def _neutron_type(_: Deployment, setting: Setting) -> tuple[str, str] | None:
    if not setting.value.startswith("OS::Neutron"):
        return None
    fix = "Use the environments that provisioning the networks and nodes writes."
    return f"it leads to {setting.value}, and Heat cannot reach Neutron", fix


def _protected(deployment: Deployment, setting: Setting) -> tuple[str, str] | None:
    flags = deployment.command.flags
    provisions = "--baremetal-deployment" in flags and _PROTECTED.get(setting.key) in flags
    if not provisions or "--disable-protected-resource-types" in flags:
        return None
    fix = "Remove the mapping, or pass --disable-protected-resource-types."
    return f"with {_PROTECTED[setting.key]} it maps this type itself", fix


_OBJECTIONS: dict[str, tuple[_Objection, ...]] = {
    "victoria": (_heat_nic_config,),
    "wallaby": (_service_vip, _heat_nic_config, _protected),
    "zed": (_service_vip, _neutron_type, _protected),
}

"""Renames that no comparison of two trees can show. Each counts if the later tree has it."""

from collections.abc import Iterator

from composer.templates.names import SERVICE_PREFIX, full_name, short_name
from composer.templates.releases import Release

_TYPES = {
    f"{SERVICE_PREFIX}NeutronServer": f"{SERVICE_PREFIX}NeutronApi",
    f"{SERVICE_PREFIX}NovaPlacement": f"{SERVICE_PREFIX}PlacementApi",
    f"{SERVICE_PREFIX}Logging::NovaPlacement": f"{SERVICE_PREFIX}Logging::PlacementApi",
    "OS::TripleO::Docker::NeutronMl2PluginBase": f"{SERVICE_PREFIX}NeutronMl2PluginBase",
}
# Parts of the paths of stock environments.
_FILES = {
    "environments/services-docker/": "environments/services/",
    "metrics/collect-read-rabbitmq.yaml": "metrics/collectd-read-rabbitmq.yaml",
    "services/cinder-backup.yaml": "cinder-backup.yaml",
}

# What takes over, where more than the name changes. Keys are the ends of names and paths.
_NETWORK_PROVISION = (
    "Provision the networks, virtual addresses and nodes, and pass what that writes."
)
_ADVICE = {
    "NetworkDeploymentActions": "Use NetworkConfigUpdate, or <Role>NetworkConfigUpdate.",
    "NeutronSriovNumVFs": "Give numvfs to a sriov_pf entry of the NIC layout.",
    "::NeutronSriovHostConfig": "A sriov_pf entry of the NIC layout makes the virtual functions.",
    "ServiceNetMapDefaults": "Set ServiceNetMap.",
    "Ports::RedisVipPort": "For a fixed address, set RedisVirtualFixedIPs.",
    "Ports::OVNDBsVipPort": "For a fixed address, set OVNDBsVirtualFixedIPs.",
    "CinderBackendDellEMCXTREMIOISCSI": "CinderBackendDellEMCXtremio takes over.",
    "::Keepalived": "Pacemaker holds the virtual addresses.",
    "network-isolation.yaml": _NETWORK_PROVISION,
    "network-isolation-v6.yaml": _NETWORK_PROVISION,
    "run-os-net-config.sh": "Rewrite the layout for Ansible, as <Role>NetworkConfigTemplate.",
}


def type_renames(key: str, release: Release) -> Iterator[str]:
    if key in _TYPES:
        yield _TYPES[key]
    if short_name(key) in release.composing.replacements:
        yield full_name(release.composing.replacements[short_name(key)])


def file_renames(path: str) -> Iterator[str]:
    return (path.replace(old, new) for old, new in _FILES.items() if old in path)


def advice(name: str) -> str | None:
    return next((text for ending, text in _ADVICE.items() if name.endswith(ending)), None)

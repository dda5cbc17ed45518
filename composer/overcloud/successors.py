"""The parameters that take over from deprecated or dropped ones. No tree states these."""

from collections.abc import Iterator

# Only the name changes.
_RENAMED = {
    "CinderSCStorageProtocol": "CinderScStorageProtocol",
    "HostCpusList": "OvsDpdkCoreList",
    "InotifyIntancesMax": "InotifyInstancesMax",
    "MonitoringSubscriptionNovaPlacement": "MonitoringSubscriptionPlacement",
    "NeutronDpdkCoreList": "OvsPmdCoreList",
    "NeutronDpdkDriverType": "OvsDpdkDriverType",
    "NeutronDpdkMemoryChannels": "OvsDpdkMemoryChannels",
    "NeutronDpdkSocketMemory": "OvsDpdkSocketMemory",
    "NovaCronDBArchivedMaxDelay": "NovaCronArchiveDeleteRowsMaxDelay",
    "NovaPlacementAPIInterface": "PlacementAPIInterface",
    "NovaPlacementLoggingSource": "PlacementLoggingSource",
    "NovaSchedulerDefaultFilters": "NovaSchedulerEnabledFilters",
}
# The value may need rewriting too. Keys are the starts of names.
_REPLACED = {
    "CephAnsibleDisksConfig": "CephOsdSpec",
    "CinderDellSc": "CinderSc",
    "CinderEnableDellScBackend": "CinderEnableScBackend",
    "CinderEnableScaleIOBackend": "CinderEnablePowerFlexBackend",
    "CinderEnableVxFlexOSBackend": "CinderEnablePowerFlexBackend",
    "CinderScaleIO": "CinderPowerFlex",
    "CinderVxFlexOS": "CinderPowerFlex",
    "DeployedServerPortMap": "NodePortMap",
    "ExternalAdminUrl": "ExternalSwiftAdminUrl",
    "ExternalInternalUrl": "ExternalSwiftInternalUrl",
    "ExternalPublicUrl": "ExternalSwiftPublicUrl",
    "IronicInspectorIpRange": "IronicInspectorSubnets",
    "IronicInspectorUseSwift": "IronicInspectorStorageBackend",
    "KeystoneFernetKey0": "KeystoneFernetKeys",
    "KeystoneFernetKey1": "KeystoneFernetKeys",
    "KeystoneNotificationDriver": "NotificationDriver",
    "ManilaCephFSDataPoolPGNum": "CephPools",
    "ManilaCephFSMetadataPoolPGNum": "CephPools",
    "NovaVcpuPinSet": "NovaComputeCpuDedicatedSet",
    "RabbitClientPort": "RpcPort",
    "RabbitClientUseSSL": "RpcUseSSL",
    "RabbitPassword": "RpcPassword",
    "RabbitUserName": "RpcUserName",
    "SshServerOptionsOverrides": "SshServerOptions",
}


def parameter_renames(name: str) -> Iterator[str]:
    """Names that take the same value. Each counts only if the tree has it."""
    if name in _RENAMED:
        yield _RENAMED[name]
    if "Docker" in name:
        yield name.replace("Docker", "Container", 1)


def parameter_successors(name: str) -> Iterator[str]:
    """The renames, and names that do the same job. Each counts only if the tree has it."""
    yield from parameter_renames(name)
    yield from (new + name[len(old) :] for old, new in _REPLACED.items() if name.startswith(old))

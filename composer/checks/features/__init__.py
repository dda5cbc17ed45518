"""Rules on what Heat passes on unread, and Ceph, Nova, the kernel or HAProxy then refuses."""

from collections.abc import Iterator

from composer.checks.rule import unmentioned
from composer.overcloud.overcloud import Overcloud

_NFV = "Cpu cpu CoreList Dpdk Sriov KernelArgs PCI PhysicalDev NUMA Tuned nova:: ansible_playbooks"
_NEUTRON = "Driver Plugins Extensions TunnelTypes"
_FORMED = """AclRules AuditdRules CAFile Cachemodes CephClientUser CephCrush CephExt
    DnfStreams DomainChoices ExtraKernel HugePages Hugepages IdM ImportMethods Insecure Ironic
    MachineType MountOptions MultiConfig Multistore Netapp NfsOptions NfsShare NumVFs Octavia
    OpenIdc OptVolumes Policies Qdr RawDisks ShareProtocols Sysctl TrustedDash Ulimit VGPU
    WebSSO _host_memory _queue_size _ratio _cachemodes AllowedCIDRs AllowedHosts AllowedOrigin
    Bandwidths CinderPassword ComputeAvailabilityZone Cron CryptoKek CustomConfigFile
    CustomProvider DaysInactive EncryptionKey Expire FernetKeys GlancePassword HostFileEntries
    InjectMetadata InnodbBuffer InstanceName IpSubnet ISCSIHelper KeystoneCredential Lockout
    Maxsize MaxMemory MigrationSsh NasSecure NetworkMtus NeutronPassword NovaPassword NSRecords
    PasswordAge PasswordRegex PasswordValidator PciePorts PMEM Quota ShutdownTimeout StagingUri
    SyslogFacility Uplinks ExtraFlags _extra_flags _override _server_options MacMappings
    MySQLServerOptions SanIp Hour Minute"""
_NEEDING = """Backup Barbican GlanceImageCache InstanceHA Keystone LVMFilter
    MetadataNetwork Multipathd Octavia QdrPublish RequiredForTenants Signatures
    VolumeCluster VTPM CinderDell CinderNetapp CinderPower CinderPure CinderSc CinderXtremio
    CinderVxFlex LoneDatabases"""
# Each module has work only where a service or a setting has one of these in its name.
_SUBJECTS = {
    "agreements": "Octavia Keystone Qdr NoTimeServer Blacklist FileBacked",
    "ceph_settings": "Ceph",
    "ceph_sizing": "Ceph",
    "choices": f"Filters TimeZone LibvirtType DiskFormats HardwareTypes {_NEUTRON} {_NFV}",
    "cloud_names": "EnableInternalTLS",
    "cpu_models": "LibvirtCPU nova::",
    "cpus": _NFV,
    "fencing": "Fencing",
    "images": "ContainerImage Image'",
    "indented": "Ceph ContainerImage LDAP NUMA PCI Rhsm Fencing Sysctl ExtraKernel RawDisks CAMap",
    "ironic": "Ironic",
    "kernel": _NFV,
    "ldap": "LDAP",
    "needs": _NEEDING,
    "nfs": "Nfs",
    "pci": f"MechanismDrivers {_NFV}",
    "storage": "cinder Iscsi GlanceBackend Multistore MultiConfig LocalDir MountCheck",
    "subscription": "RhsmVars",
    "tls": "SSL CAMap EndpointMap",
    "value_forms": _FORMED,
}


def idle_modules(overcloud: Overcloud) -> list[str]:
    idle = unmentioned(_SUBJECTS, _names_in_use(overcloud))
    # These hold no rule.
    return [*idle, "form_table", "forms", "reading", "releases"]


def _names_in_use(overcloud: Overcloud) -> Iterator[object]:
    # Every role runs Tuned, so only these count among the services.
    yield from (s for s in overcloud.running if any(x in s for x in ("Ceph", "Dpdk", "Sriov")))
    if overcloud.parameter("EnableInternalTLS").value is True:
        yield "EnableInternalTLS"
    if overcloud.parameter("NtpServer").value in ([], [""], ""):
        yield "NoTimeServer"
    if "Pacemaker" not in overcloud.running:
        yield from (
            "LoneDatabases" for r in overcloud.roles if r.count > 1 and "MySQL" in r.running
        )
    if not overcloud.parameter("EndpointMap").is_default:
        yield "EndpointMap"
    provisioned = overcloud.deployment.provisioning.roles
    if any(role.entry.part("ansible_playbooks").value for role in provisioned):
        yield "ansible_playbooks"
    maps = {*overcloud.role_parameter_maps, *overcloud.hiera_maps}
    for setting in (each for each in overcloud.parameter_names.settings() if not each.layer.stock):
        is_map = setting.key in maps and isinstance(setting.value, dict)
        yield list(setting.value) if is_map else setting.key
    for role in (each for each in overcloud.roles if not each.definition.stock):
        defaults = role.definition.part("RoleParametersDefault").entries()
        # Copies of the stock roles all name a profile, so only an environment's counts.
        yield from (key for key, _ in defaults if key != "TunedProfileName")

"""The forms that Puppet, Ansible or a service needs of values that Heat passes on unread."""

import re
import warnings

from composer.base.addresses import parse_address, parse_range
from composer.checks.features.forms import (
    Form,
    anything,
    list_of,
    map_of,
    mildly,
    one_of,
    record,
    text,
    words,
)
from composer.checks.features.reading import MOUNTABLE_SHARE, names_an_option
from composer.overcloud.physical_networks import ENTRY_FORMS

_NAME = r"[\w-]+(\.[\w-]+)*\.?"


def _is_host(written: str) -> bool:
    is_name = re.fullmatch(_NAME, written) and not re.fullmatch(r"[0-9.]+", written)
    return bool(is_name or parse_address(written.strip("[]")))


def _is_reservation(written: str) -> bool:
    """A text is cut at its commas, so the parts are judged together."""
    parts = re.findall(r"[^\s,'\[\]]+", re.sub(r" *: *", ":", written))
    names = [part.partition(":")[0] for part in parts]
    sound = r"(node|count|size):\d+|size:\d*\.?\d+([KMGT]i?)?(B|b|bit)"
    are_sound = all(re.fullmatch(sound, part) for part in parts)
    return are_sound and names.count("node") == names.count("size") == names.count("count")


def _is_pattern(written: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            # Older Pythons take flags anywhere.
            re.compile(re.sub(r"\(\?[aiLmsux]+\)", "", written))
        except re.PatternError, OverflowError, RecursionError:
            return False
    return True


def _is_policy(written: str) -> bool:
    """oslo.policy denies everyone where it cannot parse a rule."""
    if written.startswith("["):
        return True
    tokens = re.findall(r"[()]|[^\s()]+", re.sub(r"%\([^()]*\)", "", written.lower()))
    known = {"(": "(", ")": ")", "and": "&", "or": "&", "not": "!"}
    shape, changes = "".join(known.get(token, "c") for token in tokens), 1
    while changes:
        shape, changes = re.subn(r"!c|c&c|\(c\)", "c", shape)
    return shape in ("c", "")


def _up_to(most: int, example: int) -> Form:
    """Cron's lists and steps are left alone."""
    return text(lambda it: not it.isdecimal() or float(it) <= most, f"at most {most}", str(example))


_HOST = text(_is_host, "a host's name or address alone", "cloud.example.org")
_DOMAIN = text(_NAME, "a domain's name alone", "example.org")
_URL = text(r"https?://[^\s/]\S*", "a URL", "https://host.example.org/path")
_PATH = text(r"/[^\n]*", "the whole path of a file", "/etc/pki/ca-trust/source/anchors/ca.pem")
_SHARE = text(MOUNTABLE_SHARE, "an NFS share", "server:/path")
_MOUNT_OPTIONS = text(r"""(\S|"[^"]*")+""", "mount options with no spaces", "rw,vers=4")
_COUNT = text(r"\d+", "a whole number with no unit", "4096")
_RATIO = text(r"\d+\.?\d*|\.\d+", "a number", "4.0")
# dnsmasq gets it as it is, so a netmask, a prefix length or a mode may follow.
_RANGE = text(r"[0-9a-fA-F.:]+( *, *[\w.:-]+)+", "two addresses", "192.0.2.100,192.0.2.120")
_CEPH_USER = text(r"(?!client\.)\S+", "a name without `client.`", "openstack")
_CEPH_ENTITY = text(r"(client|mds|mgr|mon|osd)\.\S*", "a type and a name", "client.glance")
_CEPH_KEYS = list_of(record("", "name caps key mode", {"name": _CEPH_ENTITY}))
_PCI_ADDRESS = text(r"(?i)[0-9a-f]{4}(:[0-9a-f]{2}){2}\.[0-7]", "a PCI address", "'0000:84:00.0'")
_PAIR = text(r"\['[^']*', .*]", "a list of two texts", "[myidp, openid]")
_CEPH_CLIENT = "CephClusterName CephClientUserName"
_FERNET_KEY = text(r"[\w+/-]{43}=", "32 bytes in base64", "the output of `openssl rand -base64 32`")
_NETWORK = text(lambda it: parse_range(it, strict=False), "an address range", "192.0.2.0/24")
_PATTERN = text(_is_pattern, "a regular expression", "'^.{8,}$'")
_QUOTA = text(r"-?\d+", "a whole number", "100, or -1 for no limit")
_BANDWIDTHS = words(text(r"[^:\s]+:\d*:\d*", "a name and two rates in kbps", "br-ex:1000:1000"))
_CACHING = "default|none|writethrough|writeback|directsync|unsafe"
_CACHE_MODES = words(text(rf"(file|block|network)=({_CACHING})", "a mode", "network=writeback"))
_MYSQL_SECTIONS = map_of(map_of(anything))
_CPU_FLAGS = words(text(r"\S+", "flags with commas between", "pcid,ssbd"))
_PEM = text(r"(?s).*-----BEGIN .*", "the PEM text itself", "the whole file's content, after `|`")
_MAC = text(r"(?i)([0-9a-f]{2}:){5}[0-9a-f]{2}", "a MAC address", "'fa:16:3a:00:53:01'")
_AUTO_OR_SWITCH = text(r"(?i)auto|true|false", "auto, true or false", "'false'")
_HOSTS_LINE = text(
    lambda it: it[:1] in "#" or parse_address(it.split()[0]),
    "an address, then names",
    "192.0.2.9 host",
)
# Keystone gets it as it is written, so an escaped $ is no cure.
_SERVICE_PASSWORD = text(
    lambda it: not names_an_option(it) and "$$" not in it and "\\$" not in it,
    "free of $, which the service expands",
    "a generated one, in letters and digits",
)
_ARRAY_PASSWORD = text(lambda it: not names_an_option(it), "written with $$ for each $", "ab$$cd")
_LIBVIRT = "nova::compute::libvirt::"

# Each by a parameter or a hiera key. With these the deploy, or the service, stops.
_FATAL: dict[str, Form] = {
    "AuditdRules": map_of(record("content order")),
    "CephCrushRules": list_of(record("name root type", "class default")),
    "CephExtraKeys": _CEPH_KEYS,
    "CinderBackupNfsShare": _SHARE,
    "CinderImageConversionNfsShare": _SHARE,
    "DnfStreams": list_of(record("module stream", "profile distribution_version")),
    "ExtraKernelModules": map_of(anything, text(r"[\w-]+", "a module's name alone", "vfio-pci")),
    "ExtraKernelPackages": map_of(anything),
    "ExtraSysctlSettings": map_of(record("value"), text(r"[^=]+", "a name alone", "vm.swappiness")),
    "GlanceMultistoreConfig": map_of(
        record(
            "GlanceBackend",
            f"{_CEPH_CLIENT} GlanceStoreDescription GlanceRbdPoolName GlanceCinderVolumeType",
            {
                "GlanceBackend": one_of("cinder file rbd swift"),
                "CephClientUserName": mildly(_CEPH_USER),
            },
        )
    ),
    "GlanceStagingNfsShare": _SHARE,
    "HeatAuthEncryptionKey": text(
        r"(?s).{16}|.{24}|.{32}",
        "16, 24 or 32 characters long",
        "the output of `openssl rand -hex 16`",
    ),
    "Hugepages": map_of(record("count", "default"), text(r"\d+", "a size in kB", "1048576")),
    "IronicCleaningDiskErase": one_of("full metadata none"),
    "IronicDefaultBootMode": one_of("bios uefi"),
    "IronicDefaultBootOption": one_of("local netboot"),
    "IronicInspectorIpRange": _RANGE,
    "IronicInspectorSubnets": list_of(
        record("ip_range", "tag netmask gateway", {"ip_range": _RANGE})
    ),
    "MetricsQdrConnectors": list_of(
        record(
            "host",
            "port role sslProfile verifyHostname saslUsername",
            {"host": _HOST, "role": mildly(one_of("normal inter-router route-container edge"))},
        )
    ),
    "NeutronSriovNumVFs": words(
        text(r"[\w-]+:\d+(:(legacy|switchdev))?", "a card and a number", "ens1f0:8")
    ),
    "NovaLibvirtNumPciePorts": _up_to(28, 16),
    "NovaReservedHugePages": text(
        _is_reservation, "a list of reservations", "['node:0,size:1GB,count:4']"
    ),
    "OctaviaLoadBalancerTopology": one_of("SINGLE ACTIVE_STANDBY"),
    "SwiftRawDisks": map_of(anything, text(r"(?!/?dev/).*", "a name under /dev", "sdb")),
    "nova::compute::reserved_host_memory": _COUNT,
    "nova::cpu_allocation_ratio": _RATIO,
    "nova::disk_allocation_ratio": _RATIO,
    "nova::ram_allocation_ratio": _RATIO,
    f"{_LIBVIRT}rx_queue_size": one_of("256 512 1024"),
    f"{_LIBVIRT}tx_queue_size": one_of("256 512 1024"),
}
# With these a setting is lost, or only some uses fail.
LOSSY: dict[str, Form] = {
    "BarbicanSimpleCryptoKek": _FERNET_KEY,
    "CephClientUserName": _CEPH_USER,
    "CephExternalMultiConfig": list_of(record("", "", {"keys": _CEPH_KEYS})),
    "ChronyAclRules": words(text(r"(cmd)?(allow|deny)\b.*", "a rule", "allow 192.0.2.0/24")),
    "CinderISCSIHelper": one_of("lioadm tgtadm scstadmin iscsictl ietadm nvmet spdk-nvmeof fake"),
    "CinderNasSecureFileOperations": _AUTO_OR_SWITCH,
    "CinderNasSecureFilePermissions": _AUTO_OR_SWITCH,
    "CinderNetappNfsShares": words(
        text(rf"(?=.+:/.){MOUNTABLE_SHARE}", "an NFS share", "server:/path")
    ),
    "CinderNetappPassword": _ARRAY_PASSWORD,
    "CinderNetappServerHostname": _HOST,
    "CinderNetappStorageFamily": one_of("ontap_cluster ontap_7mode eseries"),
    "CinderNetappStorageProtocol": one_of("nfs iscsi fc nvme"),
    "CinderNetappTransportType": one_of("http https"),
    "CinderNfsMountOptions": _MOUNT_OPTIONS,
    "CinderRbdMultiConfig": map_of(
        record(
            "",
            f"{_CEPH_CLIENT} CephClusterFSID CinderRbdAvailabilityZone CinderRbdPoolName "
            "CinderRbdExtraPools CinderRbdFlattenVolumeFromSnapshot",
            {"CephClientUserName": _CEPH_USER},
        )
    ),
    "CustomProviderInventories": list_of(
        record(
            "",
            "name uuid inventories traits",
            {"traits": list_of(text(r"CUSTOM_[A-Z0-9_]+", "a custom trait", "CUSTOM_FAST"))},
        )
    ),
    "DesignateBindNSRecords": words(
        text(r"\S+\.", "a name that ends in a dot", "'ns1.example.org.'")
    ),
    "DockerInsecureRegistryAddress": words(
        text(r"(?!\w+://)\S+", "a registry with no scheme", "registry.example.org:8787")
    ),
    "ExtraHostFileEntries": words(_HOSTS_LINE),
    "FrrBgpUplinks": words(text(r"\S+", "one interface", "[nic2, nic3]")),
    "GlanceEnabledImportMethods": words(
        one_of("glance-direct web-download copy-image glance-download")
    ),
    "GlanceInjectMetadataProperties": words(
        text(r".+:.*", "a name and a value", "hw_disk_bus:scsi")
    ),
    "GlanceNfsOptions": _MOUNT_OPTIONS,
    "GlanceNodeStagingUri": text(r"file://.+", "a file:// URL", "file:///var/lib/glance/staging"),
    "HAProxySyslogFacility": text(
        r"local[0-7]|auth2?|cron2?|kern|user|mail|daemon|syslog|lpr|news|uucp|ftp|ntp|audit|alert",
        "a facility of syslog",
        "local0",
    ),
    "HorizonAllowedHosts": words(text(r"[^/\s]+", "a host with no scheme", "cloud.example.org")),
    "HorizonDomainChoices": list_of(record("name display")),
    "HorizonPasswordValidator": _PATTERN,
    "IdMDomain": _DOMAIN,
    "IdMServer": words(_HOST),
    "InstanceNameTemplate": text(
        r".*%(\(\w+\))?[\d.#-]*[disuxX].*", "a format with the instance's ID", "instance-%08x"
    ),
    "InternalTLSCAFile": _PATH,
    "IronicEnabledHardwareTypes": words(
        text(r"(?!(pxe|agent|iscsi)_)\S+", "a hardware type, not a classic driver", "ipmi")
    ),
    "KeystoneCredential0": _FERNET_KEY,
    "KeystoneCredential1": _FERNET_KEY,
    "KeystoneDisableUserAccountDaysInactive": _COUNT,
    "KeystoneFernetKeys": map_of(record("content", "", {"content": _FERNET_KEY})),
    "KeystoneLockoutDuration": _COUNT,
    "KeystoneLockoutFailureAttempts": _COUNT,
    "KeystoneMinimumPasswordAge": _COUNT,
    "KeystoneOpenIdcIntrospectionEndpoint": _URL,
    "KeystoneOpenIdcProviderMetadataUrl": _URL,
    "KeystonePasswordExpiresDays": _COUNT,
    "KeystonePasswordRegex": _PATTERN,
    "KeystoneTrustedDashboards": words(_URL),
    "LogrotateMaxsize": text(r"\d+[kKMG]?", "a size in k, M or G", "10M"),
    "ManilaEnabledShareProtocols": words(
        text(r"(?i)nfs|cifs|cephfs|glusterfs|hdfs|maprfs", "one of Manila's protocols", "NFS")
    ),
    "MemcachedIpSubnet": _NETWORK,
    "MemcachedMaxMemory": text(
        r"\d+( ?[Mm][Bb]?)?|[\d.]+ ?%", "megabytes or a share", "4096 or 50%"
    ),
    "MigrationSshKey": record("public_key private_key"),
    "MySQLServerOptions": _MYSQL_SECTIONS,
    "MultipathdCustomConfigFile": _PATH,
    "MysqlInnodbBufferPoolSize": text(r"(?i)\d+([KMGT]\w*)?", "a whole size", "1536M"),
    "NeutronML2PhysicalNetworkMtus": words(
        text(
            ENTRY_FORMS["NeutronML2PhysicalNetworkMtus"], "a network and its MTU", "datacentre:1500"
        )
    ),
    "NeutronOvsResourceProviderBandwidths": _BANDWIDTHS,
    "NeutronPortQuota": _QUOTA,
    "NeutronSecurityGroupQuota": _QUOTA,
    "NeutronSriovResourceProviderBandwidths": _BANDWIDTHS,
    "NovaComputeAvailabilityZone": text(r"[^:]+", "a name with no colon", "az1"),
    "NovaHWMachineType": words(text(r"\w+=\S+", "an architecture and its type", "x86_64=q35")),
    "NovaLibvirtCPUModelExtraFlags": _CPU_FLAGS,
    "NovaNfsOptions": _MOUNT_OPTIONS,
    "NovaPMEMMappings": words(text(r"\w+:[^:]+", "a label and its namespaces", "6GB:ns0|ns1")),
    "NovaPMEMNamespaces": words(text(r"\d+[kKmMgGtT]?:\S+", "a size and a name", "6G:ns0")),
    "NovaResumeGuestsShutdownTimeout": _COUNT,
    "NovaVGPUTypesDeviceAddressesMapping": map_of(list_of(_PCI_ADDRESS)),
    "OctaviaAmphoraSshKeyFile": text(
        r"(?!ssh-|.*/id_[a-z0-9]+$)\S+", "the path of a public key", "/home/stack/.ssh/id_rsa.pub"
    ),
    "OctaviaCaCert": _PEM,
    "OctaviaCaKey": _PEM,
    "OctaviaClientCert": _PEM,
    "OctaviaFlavorProperties": record(
        "", "ram disk vcpus", dict.fromkeys(("ram", "disk", "vcpus"), _COUNT)
    ),
    "OVNStaticBridgeMacMappings": map_of(map_of(_MAC)),
    "PublicTLSCAFile": _PATH,
    "RbdDiskCachemodes": _CACHE_MODES,
    "SnmpdIpSubnet": _NETWORK,
    "UnboundAllowedCIDRs": words(_NETWORK),
    "WebSSOChoices": list_of(_PAIR),
    "WebSSOIDPMapping": map_of(_PAIR),
    f"{_LIBVIRT}disk_cachemodes": _CACHE_MODES,
    f"{_LIBVIRT}libvirt_disk_cachemodes": _CACHE_MODES,
    f"{_LIBVIRT}cpu_model_extra_flags": _CPU_FLAGS,
    f"{_LIBVIRT}libvirt_cpu_model_extra_flags": _CPU_FLAGS,
    "tripleo::haproxy::haproxy_defaults_override": map_of(anything),
    "tripleo::haproxy::haproxy_globals_override": map_of(anything),
    "tripleo::profile::base::database::mysql::mysql_server_options": _MYSQL_SECTIONS,
    **dict.fromkeys(
        (f"{name}Password" for name in ("Cinder", "Glance", "Neutron", "Nova")),
        _SERVICE_PASSWORD,
    ),
}
FORMS = _FATAL | LOSSY
# Each service has its own of these.
_BY_ENDING = {
    "CorsAllowedOrigin": mildly(
        words(text(r"\*|\w+://[^\s/]+", "a scheme and a host", "https://example.org"))
    ),
    "Hour": _up_to(23, 0),
    "Minute": _up_to(59, 0),
    "Policies": map_of(
        record(
            "key", "value", {"value": mildly(text(_is_policy, "a whole rule", "role:a or role:b"))}
        )
    ),
    "OptVolumes": list_of(text(r"[^\s:]+(:/[^\s:]*(:\S+)?)?", "a mount", "/on/host:/inside:ro")),
    "SanIp": mildly(words(_HOST)),
    "Ulimit": words(text(r"[a-z]+=-?\d+(:-?\d+)?|host", "a name and a limit", "nofile=131072")),
}
_ENDINGS = tuple(_BY_ENDING)


def form_of(name: str, template: str = "") -> Form | None:
    """`template` is the path of one that declares the parameter."""
    if name == "AuditdRules" and "puppet" in template:
        # Puppet has a default for each key, which Ansible lacks.
        return map_of(anything)
    if not name.endswith(_ENDINGS) or name.endswith("RemovalPolicies"):
        return FORMS.get(name)
    return next(form for ending, form in _BY_ENDING.items() if name.endswith(ending))

"""The forms that Puppet, Ansible or a service needs of values that Heat passes on unread."""

import re
from collections.abc import Iterator

from composer.base.addresses import parse_address
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.features.forms import (
    Form,
    anything,
    list_of,
    map_of,
    one_of,
    record,
    text,
    words,
)
from composer.checks.features.reading import on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

_NAME = r"[\w-]+(\.[\w-]+)*\.?"


def _is_host(written: str) -> bool:
    is_name = re.fullmatch(_NAME, written) and not re.fullmatch(r"[0-9.]+", written)
    return bool(is_name or parse_address(written.strip("[]")))


def _is_reservation(written: str) -> bool:
    """A text is cut at its commas, so the parts are judged together."""
    parts = re.findall(r"[^\s,'\[\]]+", written)
    names = [part.partition(":")[0] for part in parts]
    are_sound = all(re.fullmatch(r"(node|count):\d+|size:\d+[A-Za-z]{0,3}", p) for p in parts)
    return are_sound and names.count("node") == names.count("size") == names.count("count")


_HOST = text(_is_host, "a host's name or address alone", "cloud.example.org")
_DOMAIN = text(_NAME, "a domain's name alone", "example.org")
_URL = text(r"https?://[^\s/]\S*", "a URL", "https://host.example.org/path")
_PATH = text(r"/[^\n]*", "the whole path of a file", "/etc/pki/ca-trust/source/anchors/ca.pem")
_SHARE = text(r"(\[[^]]+]|[^\s:/]+):/(?!/).*", "an NFS share", "server:/path")
_MOUNT_OPTIONS = text(r"""(\S|"[^"]*")+""", "mount options with no spaces", "rw,vers=4")
_COUNT = text(r"\d+", "a whole number with no unit", "4096")
_RATIO = text(r"\d+\.?\d*", "a number", "4.0")
_RANGE = text(r"[0-9a-fA-F.:]+, ?[0-9a-fA-F.:]+", "two addresses", "192.0.2.100,192.0.2.120")
_CEPH_USER = text(r"(?!client\.)\S+", "a name without `client.`", "openstack")
_CEPH_ENTITY = text(r"(client|mds|mgr|mon|osd)\.\S*", "a type and a name", "client.glance")
_CEPH_KEYS = list_of(record("", "name caps key mode", {"name": _CEPH_ENTITY}))
_PCI_ADDRESS = text(r"(?i)[0-9a-f]{4}(:[0-9a-f]{2}){2}\.[0-7]", "a PCI address", "'0000:84:00.0'")
_PAIR = text(r"\['[^']*', .*]", "a list of two texts", "[myidp, openid]")
_CEPH_CLIENT = "CephClusterName CephClientUserName"
_LIBVIRT = "nova::compute::libvirt::"

# Each by a parameter or a hiera key. With these the deploy, or the service, stops.
_FATAL: dict[str, Form] = {
    "AuditdRules": map_of(record("content", "order")),
    "CephCrushRules": list_of(record("name root type", "class default")),
    "CephExtraKeys": _CEPH_KEYS,
    "CinderBackupNfsShare": _SHARE,
    "CinderImageConversionNfsShare": _SHARE,
    "DnfStreams": list_of(record("module stream", "profile distribution_version")),
    "ExtraKernelModules": map_of(anything),
    "ExtraKernelPackages": map_of(anything),
    "ExtraSysctlSettings": map_of(record("value")),
    "GlanceMultistoreConfig": map_of(
        record(
            "GlanceBackend",
            f"{_CEPH_CLIENT} GlanceStoreDescription GlanceRbdPoolName GlanceCinderVolumeType",
            {"GlanceBackend": one_of("cinder file rbd swift"), "CephClientUserName": _CEPH_USER},
        )
    ),
    "GlanceStagingNfsShare": _SHARE,
    "Hugepages": map_of(record("count", "default"), text(r"\d+", "a size in kB", "1048576")),
    "IronicInspectorIpRange": _RANGE,
    "IronicInspectorSubnets": list_of(
        record("ip_range", "tag netmask gateway", {"ip_range": _RANGE})
    ),
    "MetricsQdrConnectors": list_of(
        record("host", "port role sslProfile verifyHostname saslUsername", {"host": _HOST})
    ),
    "NeutronSriovNumVFs": words(
        text(r"[\w-]+:\d+(:(legacy|switchdev))?", "a card and a number", "ens1f0:8")
    ),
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
_LOSSY: dict[str, Form] = {
    "CephClientUserName": _CEPH_USER,
    "CephExternalMultiConfig": list_of(record("", "", {"keys": _CEPH_KEYS})),
    "ChronyAclRules": words(text(r"(cmd)?(allow|deny)\b.*", "a rule", "allow 192.0.2.0/24")),
    "CinderNetappNfsShares": words(_SHARE),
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
    "DockerInsecureRegistryAddress": words(
        text(r"(?!\w+://)\S+", "a registry with no scheme", "registry.example.org:8787")
    ),
    "GlanceEnabledImportMethods": words(
        one_of("glance-direct web-download copy-image glance-download")
    ),
    "GlanceNfsOptions": _MOUNT_OPTIONS,
    "HorizonDomainChoices": list_of(record("name display")),
    "IdMDomain": _DOMAIN,
    "IdMServer": words(_HOST),
    "InternalTLSCAFile": _PATH,
    "IronicEnabledHardwareTypes": words(
        text(r"(?!(pxe|agent|iscsi)_)\S+", "a hardware type, not a classic driver", "ipmi")
    ),
    "KeystoneOpenIdcIntrospectionEndpoint": _URL,
    "KeystoneOpenIdcProviderMetadataUrl": _URL,
    "KeystoneTrustedDashboards": words(_URL),
    "ManilaEnabledShareProtocols": words(
        text(r"(?i)nfs|cifs|cephfs|glusterfs|hdfs|maprfs", "one of Manila's protocols", "NFS")
    ),
    "NovaHWMachineType": words(text(r"\w+=\S+", "an architecture and its type", "x86_64=q35")),
    "NovaNfsOptions": _MOUNT_OPTIONS,
    "NovaVGPUTypesDeviceAddressesMapping": map_of(list_of(_PCI_ADDRESS)),
    "PublicTLSCAFile": _PATH,
    "RbdDiskCachemodes": words(text(r"(file|block|network)=\w+", "a mode", "network=writeback")),
    "WebSSOChoices": list_of(_PAIR),
    "WebSSOIDPMapping": map_of(_PAIR),
}
FORMS = _FATAL | _LOSSY
# Each service has its own of these. All stop the deploy.
_BY_ENDING = {
    "Policies": map_of(record("key", "value")),
    "OptVolumes": list_of(text(r"[^\s:]+(:/[^\s:]*(:\S+)?)?", "a mount", "/on/host:/inside:ro")),
    "Ulimit": words(text(r"[a-z]+=-?\d+(:-?\d+)?|host", "a name and a limit", "nofile=131072")),
}

VALUE_FORM = Rule(
    "value-form",
    "error",
    """Heat takes any map, list or text here, but what reads the value needs a certain form: a
    `value` under each of `ExtraSysctlSettings`, a bare name in `SwiftRawDisks`, a path in
    `PublicTLSCAFile`. It is a warning where the deploy goes on, and the setting is lost or fails
    later.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ExtraSysctlSettings:
    -     vm.swappiness: 10
    +     vm.swappiness: {value: 10}
    """,
)


@checks(VALUE_FORM)
def malformed_values(overcloud: Overcloud) -> Iterator[Problem]:
    # A template of the site's own may take anything under such a name.
    forms = {
        name: form
        for name, declarations in overcloud.parameter_names.active.items()
        if (form := _form_of(name)) and any(at.in_tree for at, _ in declarations)
    }

    def malformed(_: Overcloud, role: Role) -> Iterator[Problem]:
        given = [(role.parameter(name), form) for name, form in forms.items()]
        given += [
            (value, FORMS[key]) for key, value in role.hiera.items() if "::" in key and key in FORMS
        ]
        for value, form in given:
            usual: Severity = "warning" if value.name in _LOSSY else "error"
            for problem in () if value.is_default or value.stock else form(value):
                yield problem._replace(severity=problem.severity or usual)

    return on_each_role(overcloud, malformed)


def _form_of(name: str) -> Form | None:
    by_ending = (form for ending, form in _BY_ENDING.items() if name.endswith(ending))
    return None if name.endswith("RemovalPolicies") else next(by_ending, FORMS.get(name))

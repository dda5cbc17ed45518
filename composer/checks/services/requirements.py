"""What no template tree states: which services need or exclude each other."""

from composer.base.findings import Severity
from composer.base.record import Record

# Stand for any service whose template is of that kind, as the tree tells.
CONTAINER = "(container)"
PACEMAKER_MANAGED = "(pacemaker)"
TLS_AWARE = "(tls)"


class Need(Record):
    """Each of `services` needs one of `any_of`. Names are separated by spaces."""

    services: str
    any_of: str
    # Completes "<service> needs <any_of> ...".
    reason: str
    severity: Severity = "warning"
    same_role: bool = True
    # Whether it also counts when all of `any_of` are off, which often means "done elsewhere".
    even_if_off: bool = False
    # Whether listing one is enough, even if it is off.
    listing_is_enough: bool = False
    # The need holds only for a template of this kind.
    kind: str | None = None
    # The need holds only on a role that also runs this service.
    beside: str | None = None
    # The need holds only while the parameter has this value.
    when: tuple[str, object] | None = None
    # The need does not hold while this parameter is false.
    unless_off: str | None = None
    # An undercloud, which has no NovaCompute, does without.
    for_instances: bool = False
    # Edge and cell stacks, which have no Keystone, get it from the central stack.
    central_only: bool = False


class Exclusion(Record):
    """None of `these` goes with any of `those`."""

    these: str
    those: str
    # Completes "both ...".
    reason: str
    severity: Severity = "warning"
    same_role: bool = True


_OVS_AGENTS = "NeutronOvsAgent ComputeNeutronOvsAgent"
_SWITCHES = (
    f"{_OVS_AGENTS} ComputeNeutronOvsDpdk OVNController NeutronLinuxbridgeAgent NeutronVppAgent "
    "OpenDaylightOvs LiquidioCompute"
)
_CEPH = "CephClient CephExternal CephMon CephOSD"
_CEPH_REASON = "for Ceph's configuration and keys"
_TLS = ("EnableInternalTLS", True)
# The services behind each API. One that is off is left alone.
_WORKERS = {
    "AodhApi": "AodhEvaluator AodhListener AodhNotifier",
    "CinderApi": "CinderScheduler",
    "DesignateApi": "DesignateCentral DesignateMDNS DesignateProducer DesignateWorker",
    "GnocchiApi": "GnocchiMetricd",
    "HeatApi": "HeatEngine",
    "IronicApi": "IronicConductor",
    "ManilaApi": "ManilaScheduler ManilaShare",
    "OctaviaApi": "OctaviaHealthManager OctaviaHousekeeping OctaviaWorker",
}

NEEDS = (
    Need(
        PACEMAKER_MANAGED,
        "Pacemaker PacemakerRemote",
        "to start it, as its template is the Pacemaker one",
        "error",
        even_if_off=True,
    ),
    Need(CONTAINER, "Podman Docker", "to run its containers", listing_is_enough=True),
    Need(
        CONTAINER,
        "ContainerImagePrepare",
        "to fetch its images",
        same_role=False,
        central_only=True,
    ),
    Need(TLS_AWARE, "CertmongerUser", "to request certificates for internal TLS", when=_TLS),
    Need(
        "MySQL",
        "Clustercheck",
        "or HAProxy takes the database for dead",
        "error",
        kind=PACEMAKER_MANAGED,
    ),
    Need("Clustercheck", "MySQL", "as it checks only the local database"),
    Need("NovaCompute", "NovaLibvirt NovaLibvirtAlt", "to run instances"),
    Need("NovaCompute", "NovaMigrationTarget", "to receive migrated and resized instances"),
    Need("NovaCompute", _SWITCHES, "to connect its instances"),
    Need("NeutronDhcpAgent NeutronL3Agent OctaviaHealthManager", _SWITCHES, "to connect its ports"),
    Need(
        "NovaCompute",
        "OVNMetadataAgent",
        "to serve its instances' metadata",
        even_if_off=True,
        beside="OVNController",
    ),
    Need("OVNMetadataAgent", "OVNController", "to connect its ports"),
    Need("NeutronApi", "NeutronCorePlugin", "to configure its plugin"),
    # The stock Networker role does without, so most sites can.
    Need(
        _OVS_AGENTS,
        "NeutronCorePlugin ComputeNeutronCorePlugin",
        "to get the ML2 settings",
        "note",
        listing_is_enough=True,
    ),
    Need("SwiftProxy SwiftStorage", "SwiftRingBuilder", "to get the rings"),
    Need(
        "SwiftDispersion", "SwiftProxy", "to report on", "note", same_role=False, even_if_off=True
    ),
    Need("HAproxy", "Pacemaker Keepalived", "to hold the virtual IPs", even_if_off=True),
    Need("CinderVolume BlockStorageCinderVolume", "Iscsid", "to attach volumes"),
    Need("IronicConductor", "IronicPxe", "to boot nodes"),
    Need("NovaCompute", _CEPH, _CEPH_REASON, when=("NovaEnableRbdBackend", True)),
    Need(
        "CinderVolume BlockStorageCinderVolume NovaCompute",
        _CEPH,
        _CEPH_REASON,
        when=("CinderEnableRbdBackend", True),
    ),
    Need("GlanceApi", _CEPH, _CEPH_REASON, when=("GlanceBackend", "rbd")),
    Need("GnocchiApi GnocchiMetricd", _CEPH, _CEPH_REASON, when=("GnocchiBackend", "rbd")),
    Need("CephMon", "CephMgr", "to manage the cluster", same_role=False),
    Need("NovaApi", "PlacementApi NovaPlacement", "to place instances", same_role=False),
    Need("NovaApi", "NovaScheduler", "to place instances", same_role=False),
    Need("NovaApi", "NovaConductor", "to build instances", same_role=False),
    Need("NovaApi", "NeutronApi NeutronServer", "to give instances their ports", same_role=False),
    Need("NovaApi", "GlanceApi", "for images", same_role=False),
    Need("NovaConductor", "OsloMessagingRpc RabbitMQ Qdr", "for its messages", same_role=False),
    Need("NeutronApi", "OVNDBs", "to store the OVN configuration", same_role=False),
    Need("Keystone", "MySQL", "for its data", same_role=False),
    Need("Keystone Horizon", "Memcached", "for its cache", same_role=False),
    Need(
        "Keystone",
        "HAproxy",
        "to answer on the virtual IPs",
        same_role=False,
        unless_off="EnableLoadBalancer",
        for_instances=True,
    ),
    Need("NovaApi CinderApi HeatApi Horizon", "Keystone", "to know its users", same_role=False),
    Need(
        "NovaApi",
        "NovaMetadata",
        "to serve instances' metadata",
        same_role=False,
        for_instances=True,
    ),
    Need("NovaLibvirt", "NovaCompute", "to be given instances"),
    Need("NovaCompute", "Iscsid", "to attach volumes"),
    Need(
        "NeutronDhcpAgent NeutronL3Agent",
        "NeutronMetadataAgent",
        "to pass on metadata requests",
        for_instances=True,
    ),
    Need(
        "NeutronApi",
        "NeutronDhcpAgent",
        "to give instances addresses",
        same_role=False,
        beside="NeutronOvsAgent",
    ),
    Need(
        "NeutronApi", "NeutronL3Agent", "to run routers", same_role=False, beside="NeutronOvsAgent"
    ),
    Need("SwiftProxy", "SwiftStorage", "to hold its objects", same_role=False),
    Need(
        "GnocchiApi CeilometerAgentCentral",
        "Redis",
        "to share out its work",
        same_role=False,
        even_if_off=True,
    ),
    *(
        Need(api, part, "to carry out its requests", same_role=False)
        for api, parts in _WORKERS.items()
        for part in parts.split()
    ),
)

EXCLUSIONS = (
    Exclusion("Pacemaker", "PacemakerRemote", "make the node a member of the cluster", "error"),
    Exclusion("NovaCompute", "NovaIronic", "write the configuration of nova-compute"),
    Exclusion("OVNController OpenDaylightOvs", _OVS_AGENTS, "program the bridge br-int"),
    Exclusion("ComputeNeutronOvsDpdk", _OVS_AGENTS, "run the Open vSwitch agent"),
    Exclusion("Ntp", "Chrony Timesync", "set the clock"),
    Exclusion("TimeMaster Ptp", "Ntp Chrony Timesync", "set the clock"),
    Exclusion("SwiftProxy", "CephRgw", "register the object-store endpoint", same_role=False),
)

# Stock roles carry more on every node, but without these a node is unsafe or unmanaged.
ESSENTIAL = frozenset({"CACerts", "Kernel", "Ntp", "Sshd", "Timesync", "TripleoFirewall"})

"""Services whose role is not on the network where their storage listens."""

from collections.abc import Iterator

from composer.base.record import Record
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud


class _Backend(Record):
    clients: tuple[str, ...]
    parameter: str
    value: object
    server: str


_GNOCCHI = ("GnocchiApi", "GnocchiMetricd")
_BACKENDS = (
    _Backend(_GNOCCHI, "GnocchiBackend", "swift", "SwiftProxy"),
    _Backend(_GNOCCHI, "GnocchiBackend", "rbd", "CephMon"),
    _Backend(("GlanceApi",), "GlanceBackend", "swift", "SwiftProxy"),
    _Backend(("GlanceApi",), "GlanceBackend", "rbd", "CephMon"),
    _Backend(("CinderBackup",), "CinderBackupBackend", "swift", "SwiftProxy"),
    _Backend(("CinderBackup",), "CinderBackupBackend", "ceph", "CephMon"),
    _Backend(("CinderVolume",), "CinderEnableRbdBackend", value=True, server="CephMon"),
    _Backend(("NovaCompute",), "NovaEnableRbdBackend", value=True, server="CephMon"),
    _Backend(("NovaCompute",), "CinderEnableRbdBackend", value=True, server="CephMon"),
)

BACKEND_OUT_OF_REACH = Rule(
    "backend-out-of-reach",
    "warning",
    """A service keeps its data in Swift or Ceph, and its role is not on the isolated network where
    they listen. Unless a router joins the networks, it cannot store anything.""",
    """
      $ compose-env check --release wallaby -n networks.yaml -r roles.yaml
      # networks.yaml
      - name: Storage
        name_lower: storage
        vip: true
        subnets: {storage_subnet: {ip_subnet: 172.16.1.0/24}}
      # roles.yaml
      - name: Proxy
        CountDefault: 1
        networks: {Storage: {subnet: storage_subnet}}
        ServicesDefault:
          - OS::TripleO::Services::Podman
          - OS::TripleO::Services::SwiftProxy
          - OS::TripleO::Services::SwiftRingBuilder
          - OS::TripleO::Services::SwiftStorage
      - name: Images
        CountDefault: 1
    +   networks: {Storage: {subnet: storage_subnet}}
        ServicesDefault: [OS::TripleO::Services::Podman, OS::TripleO::Services::GlanceApi]
    """,
)


@checks(BACKEND_OUT_OF_REACH)
def unreachable_backends(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.deployment.complete:
        return
    homes = _homes(overcloud)
    for role in (each for each in overcloud.roles if each.count > 0):
        lacking = {
            network: (client, backend.server)
            for backend in _BACKENDS
            if (network := homes.get(backend.server)) and network not in role.subnets
            for client in backend.clients
            if client in role.running and role.parameter(backend.parameter).value == backend.value
        }
        for network, (client, server) in lacking.items():
            message = (
                f"{client} on {role.name} stores its data through {server}, "
                f"but {role.name} is not on {network.name}, where that listens."
            )
            fix = f"Add {network.name} to the role's networks and to its NIC layout."
            yield Problem(role.locate_networks(), network.name, message, fix)


def _homes(overcloud: Overcloud) -> dict[str, Network]:
    servers = {backend.server for backend in _BACKENDS}
    return {
        service: network
        for role in overcloud.roles
        if role.count > 0 and servers & role.running.keys()
        for service, home in overcloud.service_networks.of(role)
        if service in servers
        for network in role.subnets
        if network.lower == home.value and network.isolated and role.has_port(network)
    }

"""Which network each service uses, by ServiceNetMap."""

import functools
from collections.abc import Iterator, Mapping

from composer.base.spelling import letters_of
from composer.deployment.layer import DEFAULTS
from composer.overcloud.roles import Role, service_name_of
from composer.overcloud.value import Value
lazy from composer.overcloud.overcloud import Overcloud

# Networks that a service needs under other keys than its own name.
_FURTHER_KEYS = {"ceph_osd": ("ceph_cluster", "ceph_mon"), "ovn_controller": ("neutron_tenant",)}
_TUNNEL_AGENTS = ("neutron_ovs_agent", "neutron_ovs_dpdk_agent")


class ServiceNetworks:
    def __init__(self, overcloud: Overcloud) -> None:
        self._overcloud = overcloud

    @functools.cached_property
    def stock(self) -> Mapping[str, Value]:
        """The templates' own map, as it is rendered for these networks."""
        defaults = self._overcloud.parameter("ServiceNetMapDefaults")
        base = self._overcloud.deployment.layers[0].section(DEFAULTS)
        whole = defaults if defaults.value else defaults._replace(value=base.get("ServiceNetMap"))
        return dict(whole.entries())

    @functools.cached_property
    def written(self) -> list[tuple[str, Value]]:
        """The entries that environments give, for all roles or for one."""
        names = ["ServiceNetMap", *(f"{role.name}ServiceNetMap" for role in self._overcloud.roles)]
        return [entry for name in names for entry in self._overcloud.parameter(name).entries()]

    def home(self, key: str) -> str | None:
        """The lower-case name of the network under a key, for the overcloud as a whole."""
        network = self._shared.get(letters_of(key))
        return str(network.value) if network and network.value else None

    def of(self, role: Role) -> Iterator[tuple[str, Value]]:
        """Each service of the role that needs a network, with that network's lower-case name."""
        own = self._overcloud.parameter(f"{role.name}ServiceNetMap").entries()
        homes = {**self._shared, **{letters_of(key): value for key, value in own}}
        for service in role.running:
            name = service_name_of(self._overcloud.deployment, service)
            further = ("neutron_tenant",) if name in _TUNNEL_AGENTS else _FURTHER_KEYS.get(name, ())
            keys = (letters_of(f"{key}_network") for key in (name, *further))
            yield from ((service, homes[key]) for key in keys if key in homes)
        if "MySQLClient" in role.running and not role.network_names() and "mysqlnetwork" in homes:
            yield "MySQLClient's database", homes["mysqlnetwork"]

    @functools.cached_property
    def _shared(self) -> Mapping[str, Value]:
        entries = (*self.stock.items(), *self._overcloud.parameter("ServiceNetMap").entries())
        return {letters_of(key): value for key, value in entries}

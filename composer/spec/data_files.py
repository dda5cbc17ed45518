"""Roles data, network data and the provisioning files, with each place traced to the spec."""

from collections.abc import Mapping, Sequence
from typing import Any

from composer.base.document import KeyPath
from composer.base.findings import Position
from composer.base.record import Record
from composer.base.yaml_writer import plain
from composer.site.network_data import network_data
from composer.site.records import Site, SiteNetwork
from composer.spec.hosts import address_path, host_path
from composer.spec.networks import SECTION, subnet_path
from composer.spec.source import Spec, SpecPath
lazy from composer.site.provisioning import PLAYBOOKS, baremetal_data, vip_data


class DataFileKind(Record):
    # For --emit.
    kind: str
    file: str
    flag: str
    # Its field in a DeployCommand.
    field: str


ROLES = DataFileKind("roles-data", "roles_data.yaml", "-r", "roles_file")
NETWORKS = DataFileKind("network-data", "network_data.yaml", "-n", "networks_file")
VIPS = DataFileKind("vips", "vip_data.yaml", "--vip-file", "vip_file")
BAREMETAL = DataFileKind("baremetal", "baremetal_deployment.yaml", "-b", "baremetal_file")
DATA_FILE_KINDS = (ROLES, NETWORKS, VIPS, BAREMETAL)

# Keys of these files, and the spec's words for them.
_SPEC_KEYS = {
    "allocation_pools": "pools",
    "default_route_networks": "default_route",
    "gateway_ip": "gateway",
    "gateway_ipv6": "gateway",
    "hostname": "name",
    "ip_address": "vip",
    "ip_subnet": "cidr",
    "ipv6_allocation_pools": "pools",
    "ipv6_subnet": "cidr",
    "routes_ipv6": "routes",
}


class ComposedFile:
    """`origins` gives, for some paths in the data, the path in the spec that they come from."""

    def __init__(self, spec: Spec, written: Any, origins: Mapping[SpecPath, SpecPath]) -> None:
        self._spec = spec
        self._origins = origins
        # With the marks that the YAML writer takes.
        self.written = written
        self.data = plain(written)

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        for length in range(len(path), 0, -1):
            if origin := self._origins.get(tuple(path[:length])):
                rest = (_SPEC_KEYS.get(step, step) for step in path[length:])
                return self._spec.locate((*origin, *rest), value=value)
        return self._spec.locate(())


def roles_file(spec: Spec, roles: Sequence[Mapping[str, Any]]) -> ComposedFile:
    roles = _one_primary(roles)
    return ComposedFile(
        spec, roles, {(n,): ("roles", role["name"]) for n, role in enumerate(roles)}
    )


def networks_file(spec: Spec, networks: Sequence[SiteNetwork], version_2: bool) -> ComposedFile:
    origins: dict[SpecPath, SpecPath] = {}
    for index, network in enumerate(networks):
        origins[(index,)] = (SECTION, network.name)
        origins.update(
            ((index, "subnets", x.name), subnet_path(network, x)) for x in network.subnets
        )
    return ComposedFile(spec, network_data(networks, version_2=version_2), origins)


def vips_file(spec: Spec, site: Site) -> ComposedFile:
    names = [name for name, network in site.networks.items() if network.vip]
    return ComposedFile(spec, vip_data(site), {(n,): (SECTION, x) for n, x in enumerate(names)})


def baremetal_file(spec: Spec, site: Site, layouts: Mapping[str, str]) -> ComposedFile:
    origins: dict[SpecPath, SpecPath] = {}
    for number, role in enumerate(site.roles):
        at = origins[(number,)] = ("roles", role.name)
        origins[number, "defaults"] = (*at, "baremetal")
        origins[number, PLAYBOOKS] = (*at, "baremetal", PLAYBOOKS)
        for index, host in enumerate(role.hosts):
            instance, path = (number, "instances", index), host_path(spec, role.name, index)
            origins[instance] = path
            origins.update(((*instance, x), (*path, "baremetal", x)) for x in host.baremetal)
            fixed = (site.networks[name] for name in role.subnets if name in host.addresses)
            for port, network in enumerate(fixed):
                origins[(*instance, "networks", port)] = address_path(
                    spec, role.name, index, network
                )
    return ComposedFile(spec, baremetal_data(site, layouts), origins)


def _one_primary(roles: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """The templates take the last primary role, which would be the copy and not its original."""
    first = next((role for role in roles if "primary" in role.get("tags", ())), None)
    return [
        {**role, "tags": [tag for tag in role["tags"] if tag != "primary"]}
        if role is not first and "primary" in role.get("tags", ())
        else role
        for role in roles
    ]

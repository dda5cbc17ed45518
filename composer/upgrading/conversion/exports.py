"""The files in which the undercloud's upgrade describes the running stack."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from composer.base.addresses import parse_address
from composer.base.document import Document
from composer.base.errors import CannotRunError
from composer.base.wording import listed
from composer.deployment.place import Placed
from composer.overcloud.nodes import INDEX
from composer.site.records import Site, SiteHost, SiteNetwork, SiteRole, SiteVip

_KINDS = ("network-data", "virtual-ips", "baremetal-deployment")
# Keys of an instance that the conversion writes itself.
_REWRITTEN = ("hostname", "networks", "network_config", "provisioned")


class Exports(NamedTuple):
    networks: Document | None = None
    vips: Document | None = None
    nodes: Document | None = None

    @property
    def paths(self) -> list[str]:
        return [document.file for document in self if document]


def read_exports(folder: str, stack: str) -> Exports:
    """Raises InputError for a file that is no YAML."""
    names = [f"tripleo-{stack}-{kind}.yaml" for kind in _KINDS]
    paths = [os.path.abspath(os.path.join(folder, name)) for name in names]
    exports = Exports(*(Document.read(path) if os.path.exists(path) else None for path in paths))
    if not exports.paths:
        raise CannotRunError(
            f"{folder} holds none of {listed(names)}. "
            f"Give --exports the undercloud's ~/overcloud-deploy/{stack}, or a copy of it."
        )
    for document in filter(None, exports):
        data = document.data
        if not (data and isinstance(data, list) and all(isinstance(x, dict) for x in data)):
            raise CannotRunError(f"{document.file} is not a list of entries. Export it again.")
    return exports


def with_exports(site: Site, exports: Exports) -> Site:
    """Where the running stack and the files differ, the stack is right."""
    vips = {entry.text("network"): entry for entry in _entries(exports.vips)}
    networks = {
        name: _with_vip(network, vips.get(network.name_lower))
        for name, network in site.networks.items()
    }
    names = {network.name_lower: name for name, network in networks.items()}
    nodes = {entry.text("name"): entry for entry in _entries(exports.nodes)}
    if unknown := sorted(map(str, nodes.keys() - {role.name for role in site.roles})):
        raise CannotRunError(
            f"The exported nodes have the role {listed(unknown)}, which the roles data lacks. "
            "Give the files that this stack was deployed from."
        )
    roles = (
        role._replace(hosts=tuple(_hosts(role, nodes[role.name], names)))
        if role.name in nodes
        else role
        for role in site.roles
    )
    return site._replace(networks=networks, roles=tuple(roles))


def _entries(document: Document | None) -> list[Placed]:
    return list(Placed.whole(document).items()) if document else []


def _with_vip(network: SiteNetwork, entry: Placed | None) -> SiteNetwork:
    if entry is None or not (address := _address(entry, "ip_address")):
        return network
    subnet = entry.text("subnet") or (network.vip.subnet if network.vip else None)
    return network._replace(vip=SiteVip(subnet or network.subnets[0].name, address))


def _hosts(role: SiteRole, entry: Placed, names: Mapping[str, str]) -> Iterator[SiteHost]:
    ours = {host.name: host for host in role.live_hosts}
    for index, instance in enumerate(entry.part("instances").items()):
        generated = role.hostname_format.replace(INDEX, str(index))
        name = instance.text("hostname") or generated
        known = ours.get(name, SiteHost(name, generated))
        addresses = {
            names[network]: address
            for port in instance.part("networks").items()
            if (network := port.text("network") or "") in names
            if (address := _address(port, "fixed_ip"))
        }
        more: dict[str, Any] = {
            key: each.value for key, each in instance.entries().items() if key not in _REWRITTEN
        }
        retired = instance.part("provisioned").value is False
        yield SiteHost(
            name, generated, {**known.addresses, **addresses}, retired, more or known.baremetal
        )


def _address(entry: Placed, key: str) -> str | None:
    text = entry.text(key)
    return text if text and parse_address(text) else None

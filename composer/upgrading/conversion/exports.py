"""The files in which the undercloud's upgrade describes the running stack."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from composer.base.addresses import parse_address
from composer.base.document import Document
from composer.base.errors import CannotRunError
from composer.base.record import Record
from composer.base.wording import listed
from composer.deployment.place import Placed
from composer.overcloud.overcloud import Overcloud
from composer.site.records import Site, SiteHost, SiteNetwork, SiteRole, SiteVip
from composer.templates.names import INDEX

_KINDS = ("network-data", "virtual-ips", "baremetal-deployment")
# Keys of an instance that the conversion writes itself.
_REWRITTEN = ("hostname", "networks", "network_config", "provisioned")
_SHAPES: Mapping[str, tuple[str, Callable[[Any], object]]] = {
    **dict.fromkeys(
        ("name", "hostname", "network"), ("a name", lambda value: isinstance(value, str))
    ),
    **dict.fromkeys(
        ("ip_address", "fixed_ip"),
        ("an address", lambda value: isinstance(value, str) and parse_address(value)),
    ),
    **dict.fromkeys(
        ("instances", "networks"),
        ("a list of maps", lambda value: type(value) is list and {*map(type, value)} <= {dict}),
    ),
    "provisioned": ("true or false", lambda value: isinstance(value, bool)),
}


class Exports(Record):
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
    found = [Document.read(path) if os.path.exists(path) else None for path in paths]
    if not any(found):
        raise CannotRunError(
            f"{folder} holds none of {listed(names)}. "
            f"Give --exports the undercloud's ~/overcloud-deploy/{stack}, or a copy of it."
        )
    for document in filter(None, found):
        data = document.data
        if not (isinstance(data, list) and all(isinstance(x, dict) for x in data)):
            raise CannotRunError(f"{document.file} is not a list of entries. Export it again.")
        for entry in _entries(document):
            _refuse_misshapen(entry)
    # A stack with no isolated network, or no port of its own, is exported as an empty list.
    return Exports(*(each if each and each.data else None for each in found))


def _refuse_misshapen(entry: Placed) -> None:
    """A part that could not be used would lose a machine or an address in silence."""
    for key, part in entry.entries().items():
        wanted, fits = _SHAPES.get(key, ("", lambda _: True))
        if not fits(part.value):
            message = f"{part.place.value_position}: {key} must be {wanted}."
            raise CannotRunError(f"{message} Correct it, or export the file again.")
        if key in ("defaults", "instances", "networks"):
            for each in (part, *part.items()):
                _refuse_misshapen(each)


def with_exports(site: Site, exports: Exports, today: Overcloud) -> Site:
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
    renamed = {str(name.value): key for key, name in today.parameter("HostnameMap").entries()}
    roles = (
        _role(role, nodes.get(role.name), names, renamed) if nodes else role for role in site.roles
    )
    return site._replace(networks=networks, roles=tuple(roles))


def _entries(document: Document | None) -> list[Placed]:
    return list(Placed.whole(document).items()) if document else []


def _with_vip(network: SiteNetwork, entry: Placed | None) -> SiteNetwork:
    if entry is None or not (address := _address(entry, "ip_address")):
        return network
    subnet = entry.text("subnet") or (network.vip.subnet if network.vip else None)
    # Provisioning renames a port to its defaults unless the entry has these.
    port = {key: text for key in ("name", "dns_name") if (text := entry.text(key))}
    return network._replace(vip=SiteVip(subnet or network.subnets[0].name, address, port))


def _role(
    role: SiteRole, entry: Placed | None, names: Mapping[str, str], renamed: Mapping[str, str]
) -> SiteRole:
    """`renamed` is HostnameMap the other way round."""
    if entry is None:
        # The export leaves out each role that has no nodes.
        return role._replace(hosts=())
    subnets = dict(role.subnets)
    for port in entry.part("defaults").part("networks").items():
        if (name := names.get(port.text("network") or "")) in subnets:
            subnets[name] = port.text("subnet") or subnets[name]
    instances = _by_index(role, list(entry.part("instances").items()), renamed)
    return role._replace(hosts=tuple(_hosts(role, instances, names)), subnets=subnets)


def _by_index(
    role: SiteRole, instances: list[Placed], renamed: Mapping[str, str]
) -> dict[int, Placed]:
    """The export misplaces each node that lies behind a second removed one. A host's name tells
    its index; only where a name does not is the order of the list taken.
    """
    pattern = re.escape(role.hostname_format).replace(re.escape(INDEX), "([0-9]{1,4})")
    live = [each for each in instances if each.part("provisioned").value is not False]
    told = {}
    for instance in live:
        name = instance.text("hostname") or ""
        if (found := re.fullmatch(pattern, renamed.get(name, name))) and found.groups():
            told[int(found[1])] = instance
    return told if len(told) == len(live) else dict(enumerate(instances))


def _hosts(
    role: SiteRole, instances: Mapping[int, Placed], names: Mapping[str, str]
) -> Iterator[SiteHost]:
    ours = {host.name: host for host in role.live_hosts}
    for index in range(max(instances, default=-1) + 1):
        generated = role.hostname_format.replace(INDEX, str(index))
        if (instance := instances.get(index)) is None:
            yield SiteHost(generated, generated, retired=True)
            continue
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

"""Differences in what the baremetal file and the VIP file mean."""

import os
from collections.abc import Iterator
from typing import Any

from composer.analysis.diff.change import Change, stated
from composer.analysis.diff.layouts import LayoutComparison
from composer.analysis.diff.sides import Side, Sides, Target
from composer.deployment.files import Location
from composer.deployment.named_files import beside_baremetal_file
from composer.deployment.provisioning.records import Port, ProvisionedNode, ProvisionedRole
from composer.site.provisioning import PLAYBOOKS
from composer.templates.names import CONTROL_PLANE

_OF_EACH_NODE = ("name", "count", "defaults", "hostname_format", "instances", PLAYBOOKS)
_TAKEN_APART = ("hostname", "network_config", "networks", "provisioned")


def baremetal_changes(sides: Sides, name: str, layouts: LayoutComparison) -> Iterator[Change]:
    old, new = (_role_named(side, name) for side in sides)
    was, now = (_rest(side, role) for side, role in zip(sides, (old, new)))
    yield from sides.between("baremetal", name, (), was, now)
    yield from _playbook_changes(sides, name, old, new)
    before, after = (
        {node.hostname: node for node in role.nodes} if role else {} for role in (old, new)
    )
    for host in sorted(before.keys() ^ after.keys()):
        yield Change("baremetal", name, (host,), host in before or None, host in after or None)
    by_host = {
        host: list(_node_changes(sides, before[host], node, layouts))
        for host, node in after.items()
        if host in before
    }
    shared = [c for c in next(iter(by_host.values()), ()) if all(c in x for x in by_host.values())]
    shared = shared if len(by_host) > 1 else []
    yield from (change._replace(path=("each node", *change.path)) for change in shared)
    for host, changes in by_host.items():
        yield from (c._replace(path=(host, *c.path)) for c in changes if c not in shared)


def vip_changes(sides: Sides) -> Iterator[Change]:
    was, now = (
        {name: _vip(name, port) for name, port in side.deployment.provisioning.vips.items()}
        for side in sides
    )
    yield from sides.between("vip", None, (), was, now)


def _role_named(side: Side, name: str) -> ProvisionedRole | None:
    return next((role for role in side.deployment.provisioning.roles if role.name == name), None)


def _rest(side: Side, role: ProvisionedRole | None) -> dict[str, Any]:
    if role is None:
        return {}
    written = role.entry.value
    playbooks = [
        {key: x for key, x in each.value.items() if key != "playbook"}
        if isinstance(each.value, dict)
        else each.value
        for each in role.entry.part(PLAYBOOKS).items()
    ]
    rest = {key: value for key, value in written.items() if key not in _OF_EACH_NODE}
    removed = sorted(node.hostname for node in role.removed)
    times = sum(each.name == role.name for each in side.deployment.provisioning.roles)
    more = {PLAYBOOKS: playbooks, "unprovisioned": removed, "entries": times > 1 and times}
    return {**rest, **{key: value for key, value in more.items() if value}}


def _playbook_changes(sides: Sides, name: str, *roles: ProvisionedRole | None) -> Iterator[Change]:
    lists = (
        [_file(side, each.text("playbook")) for each in role.entry.part(PLAYBOOKS).items()]
        if role
        else []
        for side, role in zip(sides, roles)
    )
    for old, new in zip(*lists):
        yield from sides.retargeted("baremetal", name, "playbook", old, new)


def _node_changes(
    sides: Sides, old: ProvisionedNode, new: ProvisionedNode, layouts: LayoutComparison
) -> Iterator[Change]:
    yield from sides.between("baremetal", new.role, (), _node(old), _node(new))
    templates = (node.network_config.get("template") for node in (old, new))
    was, now = (_file(side, each and each.value) for side, each in zip(sides, templates))
    if not (was and now and layouts.render_alike(new.role, was.name, now.name)):
        yield from sides.retargeted("baremetal", new.role, "template", was, now)


def _node(node: ProvisionedNode) -> dict[str, Any]:
    settings = {key: each.value for key, each in node.settings.items() if key not in _TAKEN_APART}
    config = {key: each.value for key, each in node.network_config.items() if key != "template"}
    usual = {"default_route_network": [CONTROL_PLANE], "network_config_update": False}
    attached = [name for name, port in node.ports.items() if port.vif]
    entry = {
        **settings,
        "index": node.index,
        "networks": {name: _port(port) for name, port in node.ports.items()},
        "network_config": stated(config, usual),
        # Ironic attaches them in this order.
        "vifs": attached if len(attached) > 1 else None,
    }
    return stated(entry, {"managed": True})


def _port(port: Port) -> dict[str, Any]:
    written = {key: each.value for key, each in port.entry.entries().items() if key != "network"}
    if port.subnet and written.get("subnet") in (None, port.subnet.name):
        written["subnet"] = port.subnet.name
    return stated(written, {"vif": False})


def _vip(network: str, port: Port) -> dict[str, Any]:
    name = "control_virtual_ip" if network == CONTROL_PLANE else f"{network}_virtual_ip"
    return stated(_port(port), {"dns_name": "overcloud", "name": name})


def _file(side: Side, written: Any) -> Target | None:
    """One that is not here, such as tripleo-ansible's own, is known by its name alone."""
    if not isinstance(written, str):
        return None
    location = Location(os.path.abspath(beside_baremetal_file(side.deployment, written)), False)
    if not os.path.isabs(written) and not side.deployment.files.exists(location):
        return Target(written, written)
    return side.text(location)

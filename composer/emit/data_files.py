"""Roles data, network data, the VIP file and the baremetal file, as text."""

from collections.abc import Mapping
from typing import Any

from composer.base.errors import InputError
from composer.base.yaml_writer import comment_block, dump
from composer.cluster.faults import CANNOT_EMIT
from composer.emit.environment import title
from composer.emit.layout import DeployPaths
from composer.site.provisioning import baremetal_data, vip_data
from composer.spec.data_files import BAREMETAL, NETWORKS, ROLES, VIPS, DataFileKind
from composer.spec.planned import SpecDeployment
from composer.spec.provisioning import jinja_layouts

_FIRST_KEYS = ("name", "CountDefault", "tags", "networks", "default_route_networks")


def render(planned: SpecDeployment, kind: DataFileKind, paths: DeployPaths) -> str:
    """Raises InputError if the spec's deploy takes no such file."""
    texts = (dump([entry]) for entry in _entries(planned, kind, paths))
    header = [*title(planned), f"For the deploy command's {kind.flag}."]
    return "\n".join([comment_block(header), *texts])


def _entries(planned: SpecDeployment, kind: DataFileKind, paths: DeployPaths) -> list[Any]:
    site, files = planned.resolved.site, planned.data_files
    if kind == ROLES:
        return [_ordered(role) for role in planned.roles_data.written]
    if kind == BAREMETAL and kind in files:
        layouts = jinja_layouts(site, planned.entries)
        return baremetal_data(site, {role: paths.absolute(x) for role, x in layouts.items()})
    if kind == VIPS and (kind in files or BAREMETAL in files):
        return vip_data(site)
    if kind in files:
        return list(files[kind].written)
    raise _refusal(planned, kind)


def _refusal(planned: SpecDeployment, kind: DataFileKind) -> InputError:
    release, key = planned.resolved.release, "roles"
    if getattr(planned.given, kind.field):
        message, fix = f"The deploy takes the file that {kind.flag} names.", "Leave that out."
    elif kind == NETWORKS:
        key, message = "networks", "The spec states no network but the undercloud's own."
        fix = "Add some under networks. Without them the deploy needs no network data."
    elif release.composing.provisions_by_file:
        message = "The spec's own environments or parameters already give the nodes' ports."
        fix = "Remove those, or go on provisioning before the deploy."
    else:
        key, message = "release", f"A deploy of {release.label} takes no such file."
        fix = "The environment holds the nodes' and VIPs' addresses."
    return CANNOT_EMIT.refusal(planned.spec.locate((key,)), key, message, fix)


def _ordered(role: Mapping[str, Any]) -> dict[str, Any]:
    keys = [*_FIRST_KEYS, *sorted(role.keys() - {"description", "ServicesDefault"})]
    return {key: role[key] for key in (*keys, "ServicesDefault") if key in role}

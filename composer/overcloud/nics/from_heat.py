"""A layout that is a Heat template, evaluated with what the role's template passes it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from composer.base.document import Document, KeyPath, leaves
from composer.base.findings import Position
from composer.base.jinja import holds_jinja
from composer.base.nested import map_leaves
from composer.base.record import Record
from composer.deployment.files import Location
from composer.deployment.stack import ROOT
from composer.overcloud.nics.attachments import CONTROL_PLANE_MTU, Attachment
from composer.overcloud.nics.layout import LEFT_TO_ANSIBLE, Content, Obstacle
from composer.overcloud.nics.variables import host_routes
from composer.overcloud.roles import Role
from composer.overcloud.value import Origin, Value
from composer.templates.names import CONTROL_PLANE, role_type
lazy from composer.hot.evaluation import Evaluation
lazy from composer.overcloud.overcloud import Overcloud


class _Evaluated(Record):
    """The layout's value, whose parts lie where the template has the same parts."""

    data: Any
    document: Document
    path: KeyPath

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return self.document.locate((*self.path, *path), value=value)


def heat_content(
    overcloud: Overcloud,
    role: Role,
    location: Location,
    on: Mapping[str, Attachment],
    evaluation: Callable[[], Evaluation],
) -> Content:
    """Other rules speak of a template, or network data, that cannot be read or evaluated."""
    deployment = overcloud.deployment
    if deployment.files.template(location) is None or not deployment.network_data.readable:
        return Content()
    document = deployment.files.user_templates.get(location)
    if document is None and deployment.catalog.has_text and not overcloud.quick:
        document = deployment.catalog.document(location.path)
    path = next(_paths_to_layout(document.data.get("resources")), None) if document else None
    if document is None or path is None:
        return Content()
    passed = _passed(overcloud, role)
    properties = {name: each for name, each in _properties(overcloud, on) if name in passed}
    value = evaluation().value_at(location, properties, path)
    if evaluation().stopped:
        return _unfinished(overcloud, document.locate(path))
    source = _Evaluated(
        map_leaves(lambda leaf: _as_on_the_node(overcloud, leaf), value), document, path
    )
    named = (text for at, text in leaves(document.data) if at[-1:] == ("get_param",))
    settings = [overcloud.parameter(str(name)) for name in dict.fromkeys(named)]
    name = location.path.rpartition("/")[2]
    return Content(
        Value(name, source.data, (Origin(source, (), location.in_tree),)), settings=settings
    )


def _unfinished(overcloud: Overcloud, position: Position) -> Content:
    """A template may run away only with a node's own values, which no other rule gives it."""
    if any(judged.failure.kind == "limit" for judged in overcloud.evaluation_failures):
        return Content()
    message = "This layout was not checked, as it or an earlier one takes too long to work out."
    return Content(obstacle=Obstacle("undecided", position, message, "Make it simpler."))


def _paths_to_layout(value: Any, path: KeyPath = ("resources",)) -> Iterator[KeyPath]:
    for key, item in value.items() if isinstance(value, dict) else ():
        if key == "network_config":
            yield (*path, key)
        yield from _paths_to_layout(item, (*path, key))


def _passed(overcloud: Overcloud, role: Role) -> set[str]:
    """Each release passes more. A layout takes the others from parameter_defaults."""
    deployment = overcloud.deployment
    parents = (ROOT, deployment.registry.resolve(role_type(role.name)).location)
    uses = (edge.use for parent in parents if parent for edge in deployment.stack.edges(parent))
    return {name for use in uses if use.type == role.heat_layout_type for name in use.properties}


def _properties(overcloud: Overcloud, on: Mapping[str, Attachment]) -> Iterator[tuple[str, Any]]:
    from_neutron = overcloud.release.networking.routes_hold_the_default

    def routes(each: Attachment) -> Any:
        return host_routes(each, "next_hop") if from_neutron else each.routes

    def stated(name: str, otherwise: Any) -> tuple[str, Any]:
        value = None if from_neutron else overcloud.parameter(name).if_set.value
        return name, value or otherwise

    control = on[CONTROL_PLANE]
    yield "ControlPlaneIp", control.address
    yield "ControlPlaneMtu", control.mtu
    yield "DnsServers", overcloud.parameter("DnsServers").value or list(control.name_servers)
    yield stated("ControlPlaneSubnetCidr", control.prefix)
    yield stated("ControlPlaneDefaultRoute", control.gateway)
    yield stated("ControlPlaneStaticRoutes", routes(control))
    for each in (each for each in on.values() if each is not control):
        yield (
            f"{each.name}IpSubnet",
            f"{each.address}/{(each if each.has_port else control).prefix}",
        )
        yield f"{each.name}Mtu", each.mtu if each.has_port else CONTROL_PLANE_MTU
        yield f"{each.name}NetworkVlanID", each.vlan
        yield f"{each.name}InterfaceDefaultRoute", each.gateway or ""
        yield stated(f"{each.name}InterfaceRoutes", routes(each) if each.has_port else [])


def _as_on_the_node(overcloud: Overcloud, value: Any) -> Any:
    """run-os-net-config.sh fills in two names, and Ansible renders what Jinja is left."""
    if holds_jinja(value):
        return LEFT_TO_ANSIBLE
    if isinstance(value, str) and "_name" in value:
        bridge = str(overcloud.parameter("NeutronPhysicalBridge").value or "br-ex")
        interface = str(overcloud.parameter("NeutronPublicInterface").value or "nic1")
        value = bridge + value.removeprefix("bridge_name") if value[:11] == "bridge_name" else value
        return value.replace("interface_name", interface)
    return value

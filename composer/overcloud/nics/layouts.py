"""Which layout each node gets, and when."""

import functools
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.wording import nearest
from composer.deployment.files import Location
from composer.deployment.usage import file_name
from composer.overcloud.nics import attachments, stock, variables
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nics.from_heat import heat_content
from composer.overcloud.nics.layout import Content, NicLayout, Obstacle, Phase
from composer.overcloud.nodes import Node
from composer.overcloud.value import Origin, Value
lazy from composer.deployment.place import Placed
lazy from composer.deployment.provisioning.records import ProvisionedNode
lazy from composer.hot.evaluation import Evaluation
lazy from composer.overcloud.nics.from_jinja import Allowance, JinjaLayout
lazy from composer.overcloud.overcloud import Overcloud

_AT_PROVISIONING = "templates/net_config_bridge.j2"


class NicLayouts:
    def __init__(self, overcloud: Overcloud) -> None:
        self._overcloud = overcloud
        self._deployment = overcloud.deployment
        self._files: dict[str, JinjaLayout] = {}
        # By identity, as a node has no hash. Keeping the node keeps its id its own.
        self._given: dict[int, tuple[Node, list[NicLayout]]] = {}

    def applied(self, node: Node) -> NicLayout | None:
        """The layout that a new node has when the deploy is over."""
        return next(reversed(self.of(node)), None)

    def of(self, node: Node) -> list[NicLayout]:
        """Each layout that a new node is given, in order."""
        if id(node) not in self._given:
            self._given[id(node)] = node, self._worked_out(node)
        return self._given[id(node)][1]

    def _worked_out(self, node: Node) -> list[NicLayout]:
        provisioned = self._provisioned.get(node.hostname)
        if provisioned is None:
            return list(filter(None, [self._at_deploy(node)]))
        first = self._at_provisioning(node, provisioned)
        again = self._at_deploy(node) if self.is_applied_again(node, "deploy") else None
        return [first, again] if again else [first]

    def is_applied_again(self, node: Node, phase: Phase) -> bool:
        """Whether a node that has a layout already is given the present one."""
        provisioned = self._provisioned.get(node.hostname)
        if phase == "provisioning":
            update = (
                provisioned.network_config.get("network_config_update") if provisioned else None
            )
            return bool(update and update.value is True)
        parameter, role = self._overcloud.parameter, node.role.name
        actions = parameter(f"{role}NetworkDeploymentActions").value
        actions = actions or parameter("NetworkDeploymentActions").value or ()
        return parameter(f"{role}NetworkConfigUpdate").value is True or "UPDATE" in actions

    @functools.cached_property
    def distinct(self) -> Sequence[NicLayout]:
        """Those of one node of each kind. Nodes that differ only in their addresses are alike."""
        alike: dict[object, list[Node]] = {}
        for node in self._overcloud.nodes:
            alike.setdefault((node.role.name, self._kind(node)), []).append(node)
        found = []
        for first, *others in alike.values():
            found += (layouts := self.of(first))
            found += self._waiting(first, layouts)
            if any(layout.content.by_node for layout in layouts):
                found += (layout for node in others for layout in self.of(node))
        return found

    @functools.cached_property
    def own(self) -> Sequence[NicLayout]:
        """Those among `distinct` that are not known to be sound."""
        return [layout for layout in self.distinct if not layout.stock or layout.stock.is_broken]

    @property
    def missing_outside_the_stack(self) -> Iterator[Obstacle]:
        """Provisioning also sets up the nodes of a role that Heat does not know."""
        deployed = {node.hostname for node in self._overcloud.nodes}
        others = (node for name, node in self._provisioned.items() if name not in deployed)
        for written in filter(None, (node.network_config.get("template") for node in others)):
            named_by = _value("template", written)
            obstacle = None if self._found(named_by) else self._missing(named_by)
            if obstacle and obstacle.kind == "missing":
                yield obstacle

    def _waiting(self, node: Node, given: Sequence[NicLayout]) -> Iterator[NicLayout]:
        """A layout of the user's that the parameters name, and that only an update would apply."""
        if [layout.phase for layout in given] == ["provisioning"]:
            layout = self._at_deploy(node)
            if layout and layout.stock is None and layout.name != given[0].name:
                layout.is_applied = False
                yield layout

    @functools.cached_property
    def _evaluation(self) -> Evaluation:
        return Evaluation(self._deployment)

    @functools.cached_property
    def _allowance(self) -> Allowance:
        return Allowance()

    @functools.cached_property
    def _provisioned(self) -> Mapping[str, ProvisionedNode]:
        """The nodes whose NICs provisioning sets up."""
        if "--network-config" not in self._deployment.command.flags:
            return {}
        return {node.hostname: node for node in self._deployment.provisioning.nodes}

    def _kind(self, node: Node) -> str:
        own = self._overcloud.parameter("ExtraAnsibleHostVars").part(node.hostname).value
        if (provisioned := self._provisioned.get(node.hostname)) is None:
            return repr(own)
        ports = [
            (name, port.subnet and port.subnet.name) for name, port in provisioned.ports.items()
        ]
        return repr((own, ports, {k: each.value for k, each in provisioned.network_config.items()}))

    def _at_provisioning(self, node: Node, provisioned: ProvisionedNode) -> NicLayout:
        on = attachments.at_provisioning(self._overcloud, node, provisioned)
        given = variables.at_provisioning(self._overcloud, node, on, provisioned)
        settings = {key: _value(key, each) for key, each in provisioned.network_config.items()}
        place = provisioned.place
        unnamed = Value("template", _AT_PROVISIONING, (Origin(place.source, place.path, False),))
        named_by = settings.get("template", unnamed._replace(is_default=True))
        return self._from_jinja(node, "provisioning", named_by, on, given, [*settings.values()])

    def _at_deploy(self, node: Node) -> NicLayout | None:
        overcloud, role = self._overcloud, node.role
        on = attachments.at_deploy(overcloud, node)
        override = overcloud.parameter(f"{role.name}NetConfigOverride")
        if entries := override.part("network_config").value and override.part("network_config"):
            named_by = override._replace(value=override.name)
            return NicLayout(node, "deploy", named_by, on, Content(entries), None, {})
        named_by = overcloud.parameter(f"{role.name}NetworkConfigTemplate")
        given = variables.at_deploy(overcloud, node, on)
        by_ansible = overcloud.parameter("NetworkConfigWithAnsible").value is not False
        if by_ansible and overcloud.parameters.declarations(named_by.name):
            if not named_by.value:
                return None
            settings = [overcloud.parameter(name) for name in variables.FROM_PARAMETERS.values()]
            return self._from_jinja(node, "deploy", named_by, on, given, settings)
        location = self._deployment.registry.resolve(role.heat_layout_type).location
        if location is None:
            return None
        known = stock.heat_layout(location.path) if location.in_tree else None
        content = heat_content(overcloud, role, location, on, lambda: self._evaluation)
        return NicLayout(node, "deploy", role.heat_layout, on, content, known, given)

    def _from_jinja(
        self,
        node: Node,
        phase: Phase,
        named_by: Value,
        on: Mapping[str, Attachment],
        given: Mapping[str, Any],
        settings: Sequence[Value],
    ) -> NicLayout:
        written = str(named_by.value)
        known = stock.JINJA_LAYOUTS.get(written.removeprefix(f"{stock.ANSIBLE_ROLE}/"))
        path = self._found(named_by)
        if path is None and known and known.is_broken:
            message = f"A deploy fails on {written} as upstream left it."
            fix = "Use a corrected copy of it, or another layout."
            content = Content(obstacle=Obstacle("doubtful", named_by.locate(), message, fix))
        elif path is None:
            content = Content(obstacle=self._missing(named_by))
        else:
            new = JinjaLayout(path, self._deployment.files, self._allowance)
            file = self._files.setdefault(path, new)
            content = file.content(given, phase, settings)._replace(file=path)
        return NicLayout(node, phase, named_by, on, content, known, given)

    def _found(self, named_by: Value) -> str | None:
        exists = self._deployment.files.exists
        return next((at for at in self._places(named_by) if exists(Location(at, False))), None)

    def _places(self, named_by: Value) -> Iterator[str]:
        """Where the file may lie here. Ansible looks in its role for a relative path."""
        files, written = self._deployment.files, str(named_by.value)
        beside = Location(os.path.abspath(named_by.locate().file), False)
        if not os.path.isabs(written):
            for folder in (stock.ANSIBLE_ROLE, f"{stock.ANSIBLE_ROLE}/templates"):
                yield files.absolute(files.locate(f"{folder}/{written}", beside))
        if written not in stock.JINJA_LAYOUTS:
            yield files.absolute(files.locate(written, beside))

    def _missing(self, named_by: Value) -> Obstacle | None:
        written = str(named_by.value)
        relative = written.removeprefix(f"{stock.ANSIBLE_ROLE}/")
        if {relative, f"templates/{relative}"} & stock.JINJA_LAYOUTS.keys() or not named_by.known:
            return None
        if os.path.isabs(relative):
            location = Location([*self._places(named_by)][-1], False)
            if self._deployment.files.is_declared_absent(location):
                return None
            message = f"{named_by.name} names {file_name(location)}, which does not exist."
            fix = self._deployment.files.fix_for_missing(location)
        else:
            message = f"{named_by.name} names none of tripleo-ansible's layouts."
            meant = nearest(relative, stock.JINJA_LAYOUTS, 0.9)
            if meant is None:
                fix = "Write its whole path on the undercloud, unless your vendor ships it."
                return Obstacle("undecided", named_by.locate(), message, fix)
            fix = f"Did you mean {meant}?"
        return Obstacle("missing", named_by.locate(), message, fix)


def _value(name: str, placed: Placed) -> Value:
    return Value(name, placed.value, (Origin(placed.place.source, placed.place.path, False),))

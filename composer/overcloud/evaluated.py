"""What each role and host will get, read from the evaluated stack."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.errors import CannotRunError
from composer.base.nested import as_map
from composer.base.record import Record
from composer.hot.evaluation import Evaluation
from composer.hot.failure import MisuseError, NotDecidedError
from composer.hot.nodes import select
from composer.hot.resources.base import Resource
from composer.hot.stack import NestedStack
from composer.overcloud.evaluated_hiera import Hiera
from composer.templates.names import CONTROL_PLANE
from composer.templates.releases import INSTALLED_TREE
lazy from composer.hot.tracing import Tracer
lazy from composer.overcloud.overcloud import Overcloud


class EvaluatedHost(Record):
    name: str
    role: EvaluatedRole
    # Heat's index. Those of removed nodes are skipped.
    number: int
    # Both by the network's lower-case name. `fqdns` also has "canonical".
    addresses: Mapping[str, str]
    fqdns: Mapping[str, str]
    # The stack of the role's template for this host.
    stack: NestedStack


class EvaluatedOvercloud:
    """Where `evaluation.failures` is not empty, Heat would fail, and parts are missing here."""

    def __init__(self, overcloud: Overcloud) -> None:
        """Raises CannotRunError without a tree."""
        deployment = overcloud.deployment
        if not deployment.catalog.has_text:
            release = deployment.release
            raise CannotRunError(
                f"The built-in catalog of {release.label} holds facts about the templates, and "
                "not their text, so it cannot say what nodes will get. Give a tree: "
                f"--templates DIR for a copy of the undercloud's {INSTALLED_TREE}, or "
                f"--templates {release.version} to download that published version, which is "
                "older and may lack what you use."
            )
        self.overcloud = overcloud
        self.evaluation = Evaluation(deployment)
        self.evaluation.create_overcloud()
        # The stack's outputs, as Heat names them.
        self.outputs = self.evaluation.outputs

    @functools.cached_property
    def roles(self) -> Mapping[str, EvaluatedRole]:
        return {name: EvaluatedRole(self, name) for name in as_map(self.outputs.get("RoleData"))}

    @functools.cached_property
    def hosts(self) -> Mapping[str, EvaluatedHost]:
        return {host.name: host for role in self.roles.values() for host in role.hosts}

    @functools.cached_property
    def vips(self) -> Mapping[str, str]:
        """By the network's lower-case name, and for the services that have their own."""
        given = as_map(self.outputs.get("VipMap"))
        return {
            name: address
            for name, address in given.items()
            if address
            and not (name.endswith(("_subnet", "_uri")) and name.rpartition("_")[0] in given)
        }

    @functools.cached_property
    def tracer(self) -> Tracer:
        return Tracer()


class EvaluatedRole:
    def __init__(self, evaluated: EvaluatedOvercloud, name: str) -> None:
        self.evaluated = evaluated
        self.name = name
        # Its entry in the output RoleData: puppet_config, kolla_config, the tasks and the rest.
        self.role_data = as_map(evaluated.outputs["RoleData"][name])
        # Its Ansible variables, from Stein on.
        self.group_vars = as_map(select(evaluated.outputs, ("RoleGroupVars", name)))

    @functools.cached_property
    def services(self) -> list[str]:
        """The templates' `service_name`s."""
        names = self.role_data.get("service_names")
        return list(dict.fromkeys(map(str, names))) if isinstance(names, list) else []

    @functools.cached_property
    def containers(self) -> Mapping[str, Mapping[str, Any]]:
        """The definition of each container by its name, for each step that has any, in order."""
        steps = as_map(self.role_data.get("docker_config"))
        return {step: steps[step] for step in sorted(steps) if as_map(steps[step])}

    @functools.cached_property
    def container_names(self) -> list[str]:
        return list(dict.fromkeys(name for step in self.containers.values() for name in step))

    @functools.cached_property
    def hiera(self) -> Hiera:
        return Hiera(self)

    @functools.cached_property
    def firewall(self) -> Mapping[str, Any]:
        """The rules by name, without those that HAProxy's Puppet code adds on the node."""
        if self.evaluated.overcloud.release.nodes.firewall == "puppet":
            names = (
                f"tripleo{dot}{x}{dot}firewall_rules" for x in self.services for dot in (".", "::")
            )
            maps = [
                self.hiera.values.get(key) for key in (*names, "tripleo::firewall::firewall_rules")
            ]
        else:
            first_task = ("host_prep_tasks", 0, "vars", "tripleo_firewall_rules")
            found = self.role_data.get("firewall_rules") or select(self.role_data, first_task)
            maps = [self.group_vars.get("tripleo_firewall_rules", found)]
        return {name: rule for rules in maps for name, rule in as_map(rules).items()}

    @functools.cached_property
    def hosts(self) -> list[EvaluatedHost]:
        return [self._host(member, stack) for member, stack in self._members()]

    def _members(self) -> Iterator[tuple[Resource, NestedStack]]:
        root = self.evaluated.evaluation.root
        try:
            group = root.resource(self.name).nested() if root else None
        except MisuseError, NotDecidedError:
            return
        for member in group.resources() if group else ():
            if stack := member.nested():
                yield member, stack

    def _host(self, member: Resource, stack: NestedStack) -> EvaluatedHost:
        def output(name: str) -> Any:
            known = name in stack.template.outputs
            return stack.evaluation.output(stack, name) if known else None

        fqdns = as_map(output("hostname_map"))
        addresses = {CONTROL_PLANE: output("ip_address")}
        addresses.update({name: x for name in fqdns if (x := output(f"{name}_ip_address"))})
        name = str(output("hostname") or member.full_name)
        return EvaluatedHost(name, self, int(member.name), addresses, fqdns, stack)

"""What a change does to running nodes that cannot be taken back, or that stops a service."""

import itertools
from collections.abc import Iterator
from typing import Any, Literal

from composer.analysis.diff import Comparison
from composer.analysis.diff.layouts import NodeLayouts
from composer.analysis.diff.sides import Side, Sides
from composer.base.document import leaves
from composer.base.nested import same
from composer.base.record import Record
from composer.base.wording import listed
from composer.deployment.layer import PARAMETERS
from composer.overcloud.networks import Network
from composer.overcloud.nodes import Node, free_indexes
from composer.overcloud.roles import Role
from composer.templates.names import CONTROL_PLANE, jinja_layout_parameter, short_name

type DangerKind = Literal[
    "stack",
    "deleted",
    "renamed",
    "replaced",
    "address",
    "vip",
    "subnet",
    "domain",
    "service",
    "reboot",
    "layout",
]
# Heat cannot change these on a server that Nova has booted.
_REBUILDING = ("{}Image", "{}SchedulerHints", "Overcloud{}Flavor")


class Danger(Record):
    kind: DangerKind
    role: str | None
    # The nodes that it befalls, by their present names.
    hosts: list[str]
    message: str


def dangers(comparison: Comparison) -> list[Danger]:
    sides = comparison.sides
    was, now = (side.overcloud.stack_name for side in sides)
    if was != now:
        message = (
            f"The stack is {now}, not {was}: this deploys a second overcloud beside the first."
        )
        return [Danger("stack", None, [], message)]
    if not comparison.changes:
        return []
    found: list[Danger] = []
    for old in sides.old.roles.values():
        found += _RoleDangers(comparison, old).all()
    return [*found, *_vips(sides), *_subnets(sides), *_domains(comparison)]


class _RoleDangers:
    def __init__(self, comparison: Comparison, old: Role) -> None:
        self._comparison = comparison
        self._sides = comparison.sides
        self._old = old
        self._name = old.name
        new = self._sides.new.roles.get(old.name)
        self._after = {node.number: node for node in new.nodes} if new else {}
        numbers = _numbers_after(self._sides, old, new) if new else set()
        self._staying = [node for node in old.nodes if node.number in numbers]
        self._deleted = [node.hostname for node in old.nodes if node.number not in numbers]

    def all(self) -> Iterator[Danger]:
        if self._deleted:
            message = f"{listed(self._deleted, most=10)} would be deleted."
            yield Danger("deleted", self._name, self._deleted, message)
        if self._staying:
            new = self._sides.new.roles[self._name]
            yield from self._renamed()
            yield from self._replaced(new)
            yield from self._addresses(new)
            yield from self._services(new)
            yield from self._reboots(new)
            yield from self._layouts()

    def _of_all(self, kind: DangerKind, message: str) -> Danger:
        return Danger(kind, self._name, [node.hostname for node in self._staying], message)

    def _pairs(self) -> Iterator[tuple[Node, Node]]:
        return ((n, self._after[n.number]) for n in self._staying if n.number in self._after)

    def _renamed(self) -> Iterator[Danger]:
        names = {node.hostname for node in self._old.nodes}
        for old, new in self._pairs():
            if new.hostname in names - {old.hostname}:
                message = (
                    f"{new.hostname} would take the place of {old.hostname}, at index "
                    f"{old.number} of {self._name}."
                )
                yield Danger("replaced", self._name, [old.hostname], message)
            elif new.hostname != old.hostname:
                message = f"{old.hostname} would be renamed {new.hostname}."
                yield Danger("renamed", self._name, [old.hostname], message)

    def _replaced(self, new: Role) -> Iterator[Danger]:
        before, after = (
            {node.hostname: node.name for node in side.deployment.provisioning.nodes}
            for side in self._sides
        )
        for host in (node.hostname for node in self._staying):
            if before.get(host) and after.get(host) not in (None, before[host]):
                message = f"{host} would be the machine {after[host]}, not {before[host]}."
                yield Danger("replaced", self._name, [host], message)
        if self._sides.new.overcloud.has_deployed_servers:
            return
        for pattern in _REBUILDING:
            for now in new.under_both_names(pattern.format(new.name)):
                name = now.name
                if not same(self._sides.old.overcloud.parameter(name).value, now.value):
                    message = (
                        f"{name} changes, so Heat may replace or rebuild each {new.name} node."
                    )
                    yield self._of_all("replaced", message)

    def _addresses(self, new: Role) -> Iterator[Danger]:
        for old, node in self._pairs():
            for network in sorted({*old.addresses, *node.addresses}):
                was, now = (_address(each.addresses.get(network)) for each in (old, node))
                if was != now:
                    message = (
                        f"The address of {old.hostname} on {network} changes from {was} to {now}."
                    )
                    yield Danger("address", self._name, [old.hostname], message)
        before, after = _subnets_of(self._old), _subnets_of(new)
        for network, subnet in before.items():
            if network not in after:
                yield self._of_all("address", f"{self._name} leaves the network {network}.")
            elif after[network] != subnet:
                message = f"{self._name} moves from {subnet} to {after[network]} on {network}."
                yield self._of_all("address", message)

    def _services(self, new: Role) -> Iterator[Danger]:
        kept = self._sides.new.services(new)
        gone = [
            short_name(name) for name in self._sides.old.services(self._old) if name not in kept
        ]
        if gone:
            message = f"{listed(gone, most=12)} would be taken off {self._name}, which runs"
            yield self._of_all("service", f"{message} {'it' if len(gone) == 1 else 'them'}.")

    def _reboots(self, new: Role) -> Iterator[Danger]:
        was, now = (_kernel_arguments(s, role) for s, role in zip(self._sides, (self._old, new)))
        if was != now:
            deferred = new.parameter("KernelArgsDeferReboot").value is True
            effect = "need a reboot, which is deferred" if deferred else "may be rebooted"
            yield self._of_all(
                "reboot", f"The kernel arguments of {self._name} change, so its nodes {effect}."
            )

    def _layouts(self) -> Iterator[Danger]:
        changes = self._comparison.changes
        heat_type, parameter = self._old.heat_layout_type, jinja_layout_parameter(self._name)
        by_deploy = any(each.path[:1] in ((heat_type,), (parameter,)) for each in changes)
        by_provisioning = any(
            each[:2] == ("baremetal", self._name) and each.path[-1:] == ("template",)
            for each in changes
        )
        outcomes: dict[bool, NodeLayouts] = {}
        for layouts in self._comparison.layouts.by_role.get(self._name, ()):
            is_read = all(each and each[-1].is_whole for each in layouts[1:])
            phase = layouts.new[-1].phase if layouts.new else "deploy"
            is_named_anew = by_deploy if phase == "deploy" else by_provisioning
            if any(self._comparison.layouts.of_node(layouts)) or (is_named_anew and not is_read):
                again = self._sides.new.overcloud.nic_layouts.is_applied_again(layouts.node, phase)
                outcomes.setdefault(again, layouts)
            elif by_deploy and phase == "provisioning":
                outcomes.setdefault(False, layouts._replace(new=[]))
        for again, layouts in outcomes.items():
            effect = (
                "this deploy applies it to running nodes, which may cut them off"
                if again
                else f"this deploy leaves running nodes as they are unless {self._switch(layouts)}"
            )
            yield self._of_all("layout", f"The NIC layout of {self._name} changes, and {effect}.")

    def _switch(self, layouts: NodeLayouts) -> str:
        if layouts.new and layouts.new[-1].phase == "provisioning":
            return "the baremetal file sets network_config_update"
        name = f"{self._name}NetworkConfigUpdate"
        if self._sides.new.overcloud.parameters.declarations(name):
            return f"{name} is true"
        return "NetworkDeploymentActions has UPDATE"


def _numbers_after(sides: Sides, old: Role, new: Role) -> set[int]:
    """A stack that lasts remembers the indexes that earlier removal policies named."""
    overcloud = sides.new.overcloud
    forgets = overcloud.parameter(f"{new.name}RemovalPoliciesMode").value == "update"
    if forgets or overcloud.release.client.ephemeral_heat:
        return {node.number for node in new.nodes}
    numbers = free_indexes(old.removed_indexes | new.removed_indexes)
    return set(itertools.islice(numbers, len(new.nodes)))


def _address(fixed: Any) -> str:
    return str(fixed.address or "another") if fixed else "one from the pool"


def _subnets_of(role: Role) -> dict[str, str]:
    return {CONTROL_PLANE: role.control_plane_subnet, **role.isolated_subnets}


def _kernel_arguments(side: Side, role: Role) -> list[Any]:
    """By the parameter, and by the playbook that provisioning runs."""
    entries = (each.entry for each in side.deployment.provisioning.roles if each.name == role.name)
    playbooks = [each.part("ansible_playbooks").value for each in entries]
    given = [value for path, value in leaves(playbooks) if path[-1] == "kernel_args"]
    return [str(each).split() for each in (role.parameter("KernelArgs").value, *given) if each]


def _vips(sides: Sides) -> Iterator[Danger]:
    before, after = ({vip.owner: vip.address for vip in s.overcloud.vips} for s in sides)
    for owner in sorted({*before, *after}):
        was, now = _address(before.get(owner)), _address(after.get(owner))
        if was != now:
            yield Danger("vip", None, [], f"The VIP of {owner} changes from {was} to {now}.")


def _subnets(sides: Sides) -> Iterator[Danger]:
    before, after = ({n.name: n for n in s.overcloud.networks if n.isolated} for s in sides)
    for name in sorted(after.keys() - before.keys()) if not before else ():
        yield Danger("subnet", None, [], f"The traffic of {name} moves off the control plane.")
    for name, network in before.items():
        if name not in after:
            yield Danger("subnet", None, [], f"The network {name} is gone.")
            continue
        kept = _subnet_facts(after[name])
        for subnet, facts in _subnet_facts(network).items():
            if subnet not in kept:
                yield Danger("subnet", None, [], f"The subnet {subnet[0]} of {name} is gone.")
            for what, was in facts.items() if subnet in kept else ():
                if was != (now := kept[subnet][what]):
                    message = f"The {what} of {subnet[0]} changes from {was} to {now}."
                    yield Danger("subnet", None, [], message)


def _subnet_facts(network: Network) -> dict[tuple[str, int], dict[str, str]]:
    return {
        (subnet.name, subnet.range.version if network.version_2 and subnet.range else 0): {
            "range": str(subnet.range or "none"),
            "gateway": str(subnet.gateway.address or "none"),
            "VLAN": "none" if subnet.vlan.number is None else str(subnet.vlan.number),
        }
        for subnet in network.subnets
    }


def _domains(comparison: Comparison) -> Iterator[Danger]:
    sides, told = comparison.sides, set()
    for kind, _, path, was, now in comparison.changes:
        name = str(path[-1]) if kind == "parameter" and path[:-1] in ((), (PARAMETERS,)) else ""
        if name.startswith(("CloudDomain", "CloudName")) and name not in told:
            told.add(name)
            was, now = (value or "its default" for value in (was, now))
            yield Danger("domain", None, [], f"{name} changes from {was} to {now}.")
    before, after = (side.deployment.provisioning.networks for side in sides)
    for name in (name for name in before if name in after):
        was, now = before[name].dns_domain, after[name].dns_domain
        if was != now:
            was, now = (sides.concealer.shown("dns_domain", value) for value in (was, now))
            yield Danger("domain", None, [], f"The domain of {name} changes from {was} to {now}.")

"""Reads a converted set back, and compares each of its nodes with today's."""

import ipaddress
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import leaves
from composer.base.findings import Finding, Position, Severity
from composer.base.secrets import shown
from composer.base.unknown import with_placeholders
from composer.base.wording import listed
from composer.deployment.control_plane import ControlPlane, ControlPlaneSubnet
from composer.deployment.deployment import Deployment
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE, CONTROL_SUBNET
from composer.upgrading.conversion.layouts import RoleLayout, with_control_plane
from composer.upgrading.conversion.rules import INEXACT_CONVERSION
from composer.upgrading.conversion.sriov import cards_of, with_cards

# No usual value is among these, so a layout that fails to take one from Neutron differs.
_TRIAL_SUBNET = ControlPlaneSubnet(
    CONTROL_SUBNET,
    ipaddress.ip_network("198.18.0.0/17"),
    ipaddress.ip_address("198.18.0.77"),
    (),
    None,
    (),
    ({"destination": "198.19.0.0/17", "nexthop": "198.18.0.78"},),
    ("198.18.0.79",),
    {},
)
_TRIAL = ControlPlane("", {CONTROL_SUBNET: _TRIAL_SUBNET}, (), 1507, "")


class Proof:
    def __init__(
        self, old: Deployment, new: Deployment, layouts: Mapping[str, RoleLayout], exported: bool
    ) -> None:
        self._before, self._after = (Overcloud(with_control_plane(d, _TRIAL)) for d in (old, new))
        self._layouts = layouts
        self._exported = exported
        self._roles = {role.name: role for role in self._before.roles}
        # The hosts whose layout is shown to be the same.
        self.unchanged: list[str] = []
        self.findings = [*self._nodes(), *self._nics()]

    def _nodes(self) -> Iterator[Finding]:
        after = {(node.role.name, node.hostname): node for node in self._after.nodes}
        for role in self._before.roles:
            changed = [
                f"{node.hostname} {change}"
                for node in role.nodes
                if (change := _change(node, after.get((role.name, node.hostname))))
            ]
            if not changed:
                continue
            message = f"In the new baremetal file, {listed(changed, most=3)}."
            fix, at = "Correct that file.", self._before.deployment.command.position
            severity: Severity = "warning" if self._exported else "error"
            if self._exported:
                fix = "The exported files say so. See that they are of this stack, and current."
            yield INEXACT_CONVERSION.finding(at, role.name, message, fix, severity)

    def _nics(self) -> Iterator[Finding]:
        for role in self._after.roles:
            converted = self._layouts.get(role.name)
            if not converted or not converted.text or role.name not in self._roles:
                continue
            differing = {}
            for node in role.nodes:
                if difference := self._difference(node):
                    differing[node.hostname] = difference
                else:
                    self.unchanged.append(node.hostname)
            if differing and not any(f.severity == "error" for f in converted.findings):
                at, text = next(iter(differing.values()))
                message = f"On {listed(differing, most=3)}, the new NIC layout differs: {text}."
                fix = f"Correct the .j2 file of {role.name} by hand."
                yield INEXACT_CONVERSION.finding(at, role.name, message, fix)

    def _difference(self, node: Node) -> tuple[Position, str] | None:
        role = self._roles[node.role.name]
        old = self._before.nic_layouts.applied(node._replace(role=role))
        new = self._after.nic_layouts.applied(node)
        if old is None or old.content.entries is None or new is None or new.shown is None:
            obstacle = new and new.content.obstacle
            cause = obstacle.message.rstrip(".") if obstacle else "it cannot be worked out"
            return role.heat_layout.locate(), cause
        was, now = _flat(with_cards(old.shown, cards_of(role))[0]), _flat(new.shown)
        path = next((path for path in {**was, **now} if was.get(path) != now.get(path)), None)
        if path is None:
            return None
        place = old.content.entries._replace(inside=path)
        if str(was.get(path)).startswith(("198.18.", "198.19.")):
            return (
                place.locate(),
                "it lacks what Neutron gives the control plane, such as its routes",
            )
        key = next(
            str(step) for step in reversed(("network_config", *path)) if isinstance(step, str)
        )
        before, after = (
            shown("", with_placeholders(side[path])) if path in side else "missing"
            for side in (was, now)
        )
        return place.locate(), f"{key} was {before}, and is {after}"


def _flat(entries: Any) -> dict[tuple[Any, ...], str]:
    """To os-net-config, 20 and "20" are alike."""
    return {path: str(value) for path, value in leaves(entries)}


def _change(before: Node, after: Node | None) -> str | None:
    if after is None:
        return "is missing"
    if before.number != after.number:
        return f"has the index {after.number}, not {before.number}"
    ported = {network.lower for network in before.role.subnets if before.role.has_port(network)}
    for network, address in before.addresses.items():
        now = after.addresses.get(network)
        is_used = address.address and (network in ported or network == CONTROL_PLANE)
        if is_used and (now is None or now.address != address.address):
            return f"lacks its address {address.value}"
    return None

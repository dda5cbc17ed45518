"""The subnets that each role is on, and where its default route goes."""

from collections.abc import Iterator, Mapping

from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.wording import did_you_mean, listed
from composer.site.records import SiteNetwork
from composer.spec.networks import SPEC_NETWORK, network_named, subnet_path
from composer.spec.roles import DraftRole
from composer.spec.source import Spec, SpecPath
from composer.templates.names import CONTROL_PLANE, CONTROL_PLANE_NAME
lazy from composer.overcloud.roles import Role

type Networks = Mapping[str, SiteNetwork]


class RoleAttachment(Record):
    # Subnet names by network name, the control plane first.
    subnets: Mapping[str, str]
    default_route: tuple[str, ...]


class Attachments:
    """Attaches roles to the networks that the spec states."""

    def __init__(self, spec: Spec, networks: Networks, findings: list[Finding]) -> None:
        self._spec = spec
        self._networks = networks
        self._findings = findings

    def of(self, draft: DraftRole) -> RoleAttachment:
        joined = {CONTROL_PLANE, *self._joined(draft)}
        names = [name for name in self._networks if name in joined]
        subnets = {name: self._subnet(draft, self._networks[name]) for name in names}
        leaf = draft.wiring.get("leaf")
        if leaf and all(len(self._networks[name].subnets) == 1 for name in names):
            message = f"{draft.name} lies in {leaf.value}, but none of its networks has leaves."
            self._refuse(leaf.path, message, "Add the leaf to its networks, under leaves.")
        self._refuse_shared_vlans(subnets)
        return RoleAttachment(subnets, self._default_route(draft, subnets))

    def _refuse_shared_vlans(self, subnets: Mapping[str, str]) -> None:
        """A node has one device for each VLAN, whichever link carries it."""
        owners: dict[int, str] = {}
        for name, each in subnets.items():
            subnet = self._networks[name].subnet(each)
            if subnet.vlan and (first := owners.setdefault(subnet.vlan, name)) != name:
                message = f"{name} has the VLAN of {first}, {subnet.vlan}, and a role is on both."
                path = (*subnet_path(self._networks[name], subnet), "vlan")
                self._refuse(path, message, "Give each its own.")

    def _joined(self, draft: DraftRole) -> Iterator[str | None]:
        if "networks" in draft.wiring:
            yield from self._named(draft, "networks")
            return
        yield from draft.base.get("networks", ())
        for nic in draft.wiring["nics"].value if "nics" in draft.wiring else ():
            yield from (network_named(self._networks, name) for name in nic.get("networks", ()))

    def _named(self, draft: DraftRole, key: str) -> Iterator[str]:
        names, path = draft.wiring[key]
        for index, written in enumerate(names):
            if name := network_named(self._networks, written):
                yield name
            else:
                fix = did_you_mean(written, self._networks, "Add it under networks.")
                self._refuse((*path, index), f"The spec has no network {written}.", fix)

    def _subnet(self, draft: DraftRole, network: SiteNetwork) -> str:
        """A network without leaves reaches into every leaf."""
        base, *others = network.subnets
        if not others or "leaf" not in draft.wiring:
            return base.name
        leaf, path = draft.wiring["leaf"]
        by_leaf = {str(subnet.leaf): subnet.name for subnet in others}
        if leaf not in by_leaf:
            message = f"{draft.name} is on {network.name}, which has no leaf {leaf}."
            fix = f"Add the leaf there, or name {listed(by_leaf, 'or')}."
            self._refuse(path, message, fix)
        return by_leaf.get(leaf, base.name)

    def _default_route(self, draft: DraftRole, subnets: Mapping[str, str]) -> tuple[str, ...]:
        on = {name: self._networks[name].subnet(subnet) for name, subnet in subnets.items()}
        # The undercloud knows the gateway of a control plane that the spec leaves out.
        routed = [name for name, subnet in on.items() if subnet.gateway or not subnet.cidr]
        if "default_route" not in draft.wiring:
            by_version = {on[x].is_ipv6: x for x in (CONTROL_PLANE, "External") if x in routed}
            return tuple(by_version.values()) or (CONTROL_PLANE,)
        chosen, path = (
            tuple(self._named(draft, "default_route")),
            draft.wiring["default_route"].path,
        )
        for name in (name for name in chosen if name not in routed and name != CONTROL_PLANE):
            cause = f"{on[name].cidr} has no gateway" if name in on else f"it is not on {name}"
            message = f"{draft.name} cannot have its default route there: {cause}."
            self._refuse(path, message, "Name one of its networks that has a gateway.")
        versions = [on[name].is_ipv6 for name in chosen if name in on]
        if len(set(versions)) < len(versions):
            message = f"{draft.name} would have two default routes of one IP version."
            self._refuse(path, message, "Keep one.")
        return chosen

    def _refuse(self, path: SpecPath, message: str, fix: str) -> None:
        self._findings.append(self._spec.fault(SPEC_NETWORK, path, message, fix))


def as_defined(role: Role, control_subnet: str) -> RoleAttachment:
    """What the roles data says, for networks that come from a file."""
    subnets = {CONTROL_PLANE: control_subnet, **role.isolated_subnets}
    routes = (CONTROL_PLANE if x == CONTROL_PLANE_NAME else x for x in role.default_route_networks)
    return RoleAttachment(subnets, tuple(x for x in routes if x in subnets) or (CONTROL_PLANE,))

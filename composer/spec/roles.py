"""Each role of a spec, with what it takes from other roles."""

from collections.abc import Mapping
from typing import Any

from composer.base.document import KeyPath
from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, nearest
from composer.spec.rules import SPEC_CONFLICT, SPEC_CYCLE
from composer.spec.services import RoleService, ServiceLists
from composer.spec.source import Spec, SpecPath
from composer.templates.catalog import Definitions, Tree
from composer.templates.names import full_name, short_name

UNKNOWN_ROLE = Rule(
    "unknown-role",
    "error",
    """A role starts from one that neither the spec nor the templates have, or is no stock role and
    has no services.""",
    """
      $ compose-env spec.yaml --emit roles-data
      # spec.yaml
      extends: k8s
    - roles: {Gpu: {from: Compte}}
    + roles: {Gpu: {from: Compute}}
    """,
)

# The keys that say where a role's nodes are and how they are cabled. `from` takes them.
_WIRING = ("networks", "leaf", "default_route", "nics", "nic_config", "baremetal")
_LAYOUTS = ("nics", "nic_config")
ROLE_FIREWALL = "RoleFirewall"
# What a role made from another must not share with it.
_PARTICULAR_KEYS = ("deprecated_", "uses_deprecated_params", "HostnameFormatDefault", "description")


class SpecValue(Record):
    value: Any
    path: SpecPath


class DraftRole(Record):
    """A role whose services are known by name, but not yet checked against the registry."""

    name: str
    nodes: int
    services: tuple[RoleService, ...]
    # Names under `remove` that matched nothing.
    not_removed: tuple[RoleService, ...]
    # Its entry in the roles data, before the spec's count and services.
    base: Mapping[str, Any]
    wiring: Mapping[str, SpecValue]
    parameters: Mapping[str, SpecValue]

    @property
    def is_controller(self) -> bool:
        return "controller" in self.base.get("tags", ())

    @property
    def definition(self) -> Mapping[str, Any]:
        services = [full_name(service.name) for service in self.services]
        return {**self.base, "CountDefault": self.nodes, "ServicesDefault": services}


class SpecRoles:
    """`known` is the roles data that the deploy would use without this spec."""

    def __init__(self, spec: Spec, tree: Tree, known: Definitions, findings: list[Finding]) -> None:
        self._spec = spec
        self._tree = tree
        self._known = {role["name"]: role for role in known}
        self._findings = findings
        self.lists = ServiceLists(spec, tree.release, findings)
        self._written: Mapping[str, Any] = spec.data["roles"]
        self._drafts: dict[str, DraftRole] = {}

    def all(self) -> list[DraftRole]:
        by_lower = {name.lower(): name for name in self._known}
        for name in self._written:
            if (other := by_lower.setdefault(name.lower(), name)) != name:
                message = f"{name} differs from the role {other} only in case."
                self._refuse(UNKNOWN_ROLE, ("roles", name), message, f"Did you mean {other}?")
        return [self._with_firewall(self._draft(name, ())) for name in self._written]

    def _draft(self, name: str, within: tuple[str, ...]) -> DraftRole:
        if name in self._drafts:
            return self._drafts[name]
        role, path = self._written[name], ("roles", name)
        start = self._start(name, within)
        services = {service.name: service for service in start.services}
        if "services" in role:
            services = {}
        for key in ("services", "add"):
            services.update((s.name, s) for s in self.lists.expand(role.get(key, []), (*path, key)))
        removed = self.lists.expand(role.get("remove", []), (*path, "remove"))
        not_removed = [s for s in removed if not services.keys() & {s.name, s.instead_of}]
        gone = {name for service in removed for name in (service.name, service.instead_of)}
        own = {
            key: SpecValue(value, (*path, "parameters", key))
            for key, value in role.get("parameters", {}).items()
        }
        live = [host for host in role.get("hosts", ()) if not host.get("retired")]
        self._drafts[name] = DraftRole(
            name,
            int(role.get("count", len(live) if "hosts" in role else 1)),
            tuple(service for service in services.values() if service.name not in gone),
            tuple(not_removed),
            self._known.get(name) or _renamed(start.base, name),
            self._wiring(role, path, start.wiring),
            {**start.parameters, **own},
        )
        return self._drafts[name]

    def _wiring(
        self, role: Mapping[str, Any], path: SpecPath, inherited: Mapping[str, SpecValue]
    ) -> dict[str, SpecValue]:
        own = {key: SpecValue(role[key], (*path, key)) for key in _WIRING if key in role}
        layouts = own.keys() & _LAYOUTS
        if len(layouts) > 1:
            message = f"{path[1]} has both nics and nic_config, and only one can count."
            self._refuse(SPEC_CONFLICT, (*path, "nic_config"), message, "Keep one.")
        kept = {key: each for key, each in inherited.items() if not (layouts and key in _LAYOUTS)}
        return {**kept, **own}

    def _start(self, name: str, within: tuple[str, ...]) -> DraftRole:
        role = self._written[name]
        origin = role.get("from", name)
        path = ("roles", name, "from") if "from" in role else ("roles", name)
        stock = None
        if origin in within:
            message = f"The role {name} starts from {origin}, which leads back to {name}."
            self._refuse(SPEC_CYCLE, path, message, "Start one of them from a stock role.")
        elif origin != name and origin in self._written:
            return self._draft(origin, (*within, name))
        elif not (stock := self._stock(origin)) and ("from" in role or "services" not in role):
            self._refuse_unknown(origin, path)
        position = self._spec.locate(path)
        inherited = (stock or {}).get("ServicesDefault", ())
        services = tuple(RoleService(short_name(str(s)), position, named=False) for s in inherited)
        return DraftRole(origin, 0, services, (), stock or self._plain_role(name), {}, {})

    def _stock(self, name: str) -> Mapping[str, Any] | None:
        if name in self._known:
            return self._known[name]
        if name not in self._tree.stock_role_names():
            return None
        return {**self._tree.stock_role(name), "name": name}

    def _plain_role(self, name: str) -> Mapping[str, Any]:
        """On the one network that host names resolve on, in the form that the tree writes."""
        sample = self._tree.default_roles.data[0].get("networks", [])
        networks: Any = [network for network in sample if network == "InternalApi"]
        if isinstance(sample, dict):
            networks = {network: sample[network] for network in networks}
        return {"name": name, "networks": networks, "tags": []}

    def _with_firewall(self, draft: DraftRole) -> DraftRole:
        rules = self._spec.data.get("firewall", {})
        named = [
            key for key, rule in rules.items() if draft.name in rule.get("roles", [draft.name])
        ]
        if not named or any(service.name == ROLE_FIREWALL for service in draft.services):
            return draft
        carrier = RoleService(ROLE_FIREWALL, self._spec.locate(("firewall", named[0])))
        return draft._replace(services=(*draft.services, carrier))

    def _refuse_unknown(self, origin: str, path: KeyPath) -> None:
        if any(tuple(cut[:2]) == tuple(path[:2]) for cut in self._spec.discarded):
            return
        others = [name for name in self._written if name != path[1]]
        known = [*others, *self._known, *self._tree.stock_role_names()]
        if len(path) == 3:
            message = f"There is no role {origin}, in this spec or in the templates."
            fix = did_you_mean(origin, known, "`openstack overcloud roles list` shows them.")
        else:
            message = f"{origin} is no stock role, and the spec gives it no services."
            match = nearest(origin, known[len(others) :])
            fix = f"Did you mean {match}?" if match else "Give it services or from."
        self._refuse(UNKNOWN_ROLE, path, message, fix)

    def _refuse(self, rule: Rule, path: KeyPath, message: str, fix: str) -> None:
        position = self._spec.locate(path, value=len(path) > 2)
        self._findings.append(rule.finding(position, path[1], message, fix))


def _renamed(base: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if base["name"] == name:
        return base
    kept = {key: value for key, value in base.items() if not key.startswith(_PARTICULAR_KEYS)}
    return {**kept, "name": name}

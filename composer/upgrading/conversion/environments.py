"""What leaves the environments for the provisioning files, and what a new one must hold."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.findings import Finding
from composer.base.nested import same
from composer.base.wording import listed
from composer.base.yaml_writer import Noted
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, Layer, Setting
from composer.deployment.merge import merge_as_client
from composer.deployment.usage import file_name
from composer.overcloud.nodes import Node
from composer.site.network_data import stated
from composer.site.records import Site
from composer.templates.names import NETWORK_OVERRIDES, NONE, jinja_layout_parameter
from composer.upgrading.conversion.rules import INEXACT_CONVERSION
from composer.upgrading.edits import Edit
from composer.upgrading.move import Move

_PROVISIONED_TYPE = re.compile(
    r"OS::TripleO::(Network(::\w+)?|\w+::Ports::\w+Port|\w+::Net::SoftwareConfig"
    r"|DeployedServer::ControlPlanePort|Server)"
)
# deployed-server-environment.yaml turns it off. The later client passes that file by itself.
_BOOTSTRAP = "OS::TripleO::DeployedServer::Bootstrap"
_OF_A_SUBNET = ("AllocationPools", "InterfaceDefaultRoute", "Routes", "NetworkVlanID", "SubnetCidr")
_OF_A_ROLE = ("IPs", "RemovalPolicies", "NetworkDeploymentActions", "SchedulerHints")
_OF_THE_SITE = (
    "ControlFixedIPs",
    "DeployedServerPortMap",
    "HostnameMap",
    "NetworkConfigWithAnsible",
    "NetworkDeploymentActions",
    "PublicVirtualFixedIPs",
)


class Folding:
    def __init__(self, move: Move, layouts: Sequence[Location]) -> None:
        """`layouts` are the Heat NIC templates that were converted."""
        self._move = move
        self.parameters = frozenset((*self._provisioned(), *self._only_in(set(layouts))))
        # Stock environments whose work provisioning takes over.
        self.superseded = [x for x in move.old.named_layers if self._is_superseded(x)]
        gone = (layer for layer, heir in move.lost.items() if heir is None)
        self.dropped = list(dict.fromkeys([*self.superseded, *gone]))

    def edits(self) -> Iterator[Edit]:
        own = self._move.own_settings
        gone = [s for s in own(REGISTRY) if _PROVISIONED_TYPE.fullmatch(s.key)]
        gone += (s for s in (*own(DEFAULTS), *own(PARAMETERS)) if s.key in self.parameters)
        return (Edit("remove", setting.position, setting.key) for setting in gone)

    def unmapped_layouts(self) -> Iterator[Location]:
        """The Heat NIC templates that nothing names any more, those of other stacks' roles too."""
        for setting in self._move.own_settings(REGISTRY):
            is_layout = setting.key.endswith("::Net::SoftwareConfig")
            if is_layout and (target := self._move.old.registry.target(setting)):
                yield target

    def own_port_templates(self) -> Iterator[Finding]:
        """Provisioning takes the place of the stock ones, and cannot know what these do."""
        by_file: dict[str, list[tuple[Setting, str]]] = {}
        for setting in self._move.own_settings(REGISTRY):
            target = self._move.old.registry.target(setting)
            is_port = _PROVISIONED_TYPE.fullmatch(setting.key) and "::Net::" not in setting.key
            if is_port and target and not target.in_tree:
                by_file.setdefault(setting.position.file, []).append((setting, file_name(target)))
        for mapped in by_file.values():
            first = mapped[0][0]
            templates = list(dict.fromkeys(name for _, name in mapped))
            message = (
                f"Provisioning makes {listed((each.key for each, _ in mapped), most=2)} now, "
                f"so {listed(templates, most=2)} {'are' if templates[1:] else 'is'} not used."
            )
            fix = "Say in the provisioning files whatever differs from the stock templates."
            yield INEXACT_CONVERSION.finding(first.position, first.key, message, fix, "warning")

    def environment(
        self, site: Site, templates: Mapping[str, str], merged: Mapping[str, Any]
    ) -> dict[str, Any]:
        """`templates` are the roles' layouts. `merged` are what Heat would merge otherwise."""
        groups: dict[str, Mapping[str, Any]] = {
            "The NIC layouts.": {jinja_layout_parameter(r): t for r, t in templates.items()},
            "Each deploy applies the layout again, as it does today.": self._updates(),
            "A role that only the baremetal file counts gets no services.": self._counts(site),
            **dict(self._kept()),
            "Whole, as the client used to merge them from several files.": merged,
        }
        values: dict[str, Any] = {}
        for remark, group in groups.items():
            for number, (name, value) in enumerate(group.items()):
                values[name] = value if number else Noted(value, f"\n{remark}")
        return stated({REGISTRY: dict(self._turned_off())}) | {DEFAULTS: values}

    def merged_as_today(self, names: set[str], layers: Sequence[Layer]) -> dict[str, Any]:
        """`layers` are the later release's, with the user's files as edited."""
        values = merge_as_client(layers)[DEFAULTS].values
        kept = sorted(names - self.parameters)
        return {name: values[name] for name in kept if values.get(name) is not None}

    def _provisioned(self) -> Iterator[str]:
        yield from _OF_THE_SITE
        for network in self._move.today.networks:
            words = [*NETWORK_OVERRIDES, "VirtualFixedIPs"]
            for subnet in network.subnet_names:
                words += (f"{word}_{subnet}" for word in _OF_A_SUBNET)
            names = (network.name + word for word in words)
            yield from (name for name in names if not self._own_readers(name) - self._layouts)
        for role in self._move.today.roles:
            yield from (role.name + word for word in _OF_A_ROLE)
            yield from (each.name for each in role.address_maps)

    def _only_in(self, layouts: set[Location]) -> Iterator[str]:
        """Parameters whose values the new layouts hold."""
        later = self._move.new.stack.declarations
        for name, declared in self._move.old.stack.declarations.items():
            is_used = any(at in layouts for at, _ in declared)
            if is_used and all(at in self._layouts for at, _ in later.get(name, ())):
                yield name

    def _own_readers(self, name: str) -> set[Location]:
        return {at for at, _ in self._move.old.stack.declarations.get(name, ()) if not at.in_tree}

    @functools.cached_property
    def _layouts(self) -> set[Location | None]:
        resolve = self._move.old.registry.resolve
        return {resolve(role.heat_layout_type).location for role in self._move.today.roles}

    def _is_superseded(self, layer: Layer) -> bool:
        types = [setting.key for setting in layer.settings(REGISTRY) if setting.key != _BOOTSTRAP]
        is_about_ports = bool(types) or bool(self.parameters & layer.section(DEFAULTS).keys())
        return (
            layer.location.in_tree
            and is_about_ports
            and all(map(_PROVISIONED_TYPE.fullmatch, types))
        )

    def _updates(self) -> dict[str, bool]:
        today = self._move.today
        return {
            f"{role.name}NetworkConfigUpdate": True
            for role in today.roles
            if today.nic_layouts.is_applied_again(Node(role, 0, "", "", {}), "deploy")
        }

    def _counts(self, site: Site) -> dict[str, int]:
        counts = {}
        later = {role.name: role for role in self._move.later.roles}
        for role in (each for each in site.roles if each.name in later):
            setting = self._move.old.setting(f"{role.name}Count")
            is_kept = setting and not setting.layer.added and setting.layer not in self.dropped
            default = later[role.name].definition.part("CountDefault").value or 0
            if len(role.live_hosts) != (later[role.name].count if is_kept else default):
                counts[f"{role.name}Count"] = len(role.live_hosts)
        return counts

    def _kept(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """What counts today of the stock environments that are left out."""
        merged = self._move.old.merged[DEFAULTS]
        for layer in self.dropped:
            yield (
                f"From {file_name(layer.location)}, which is no longer passed.",
                {
                    s.key: merged.values[s.key]
                    for s in layer.settings(DEFAULTS)
                    if s.key not in self.parameters and self._move.is_read_later(s.key)
                    if (winner := merged.winner(s.key)) and winner.layer is layer
                    if not same(s.value, []) or len(merged.history[s.key]) > 1
                },
            )

    def _turned_off(self) -> Iterator[tuple[str, str]]:
        old, new = self._move.old.registry, self._move.new.registry
        for setting in (each for layer in self.dropped for each in layer.settings(REGISTRY)):
            is_off = setting.value == NONE and not old.is_on(setting.key)
            if is_off and new.is_on(setting.key) and not _PROVISIONED_TYPE.fullmatch(setting.key):
                yield setting.key, NONE

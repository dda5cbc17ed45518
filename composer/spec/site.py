"""The spec's networks, nodes and NICs, once its environments have been read."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.findings import Finding
from composer.base.nested import as_map
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.overcloud.physical_networks import BRIDGE_AGENTS
from composer.site.provisioning import PLAYBOOKS
from composer.site.records import Site, SiteNetwork, SiteNic, SiteRole, SiteSubnet, SiteVip
from composer.spec.attachments import Networks, RoleAttachment, as_defined
from composer.spec.entries import ComposedEntry, with_entries
from composer.spec.hosts import HostReader
from composer.spec.layouts import has_layout
from composer.spec.paths import spec_path
from composer.spec.roles import DraftRole
from composer.spec.source import Spec
from composer.spec.stated import has_own_ports, runs_any, stated_value
from composer.templates.names import (
    CONTROL_PLANE,
    default_hostname_format,
    generated_hostname,
    network_type,
)
lazy from composer.overcloud.networks import Network
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.spec.nics import NicReader, default_nics


def _with_networks_from_files(spec: Spec, before: Deployment) -> Overcloud | None:
    """None unless network data that the spec does not state may have isolated networks."""
    data = before.network_data
    is_provisioned = before.release.composing.provisions_by_file and not data.stock
    is_on = (before.registry.is_on(network_type(name)) for name in data.indexes)
    if not is_provisioned and not any(is_on):
        return None
    own = spec.data.get("parameters", {})
    entries = [ComposedEntry(DEFAULTS, key, own[key], "", ("parameters", key)) for key in own]
    return Overcloud(with_entries(before, spec, entries), quick=True)


class SiteReader:
    """`attached` is by role name, for the networks that the spec states."""

    def __init__(
        self,
        spec: Spec,
        enabled: Deployment,
        stated: Networks,
        attached: Mapping[str, RoleAttachment],
        findings: list[Finding],
    ) -> None:
        self._spec = spec
        self._enabled = enabled
        self._attached = attached
        self._findings = findings
        self._states_networks = len(stated) > 1
        overcloud = None if self._states_networks else _with_networks_from_files(spec, enabled)
        networks = overcloud.networks if overcloud else ()
        self.from_files = [each for each in networks if each.isolated and each.subnets]
        roles = overcloud.roles if overcloud and self.from_files else ()
        self._defined = {role.name: role for role in roles}
        self._networks = {**stated, **{each.name: _network(each) for each in self.from_files}}
        by_file = enabled.release.composing.provisions_by_file
        self._hosts = HostReader(spec, self._networks, findings, removes_by_address=by_file)
        self._renamed = as_map(stated_value(spec, enabled, "HostnameMap"))

    def site(self, drafts: Sequence[DraftRole]) -> Site:
        is_stated = self._spec.is_preprovisioned
        server = self._enabled.registry.mappings.get("OS::TripleO::Server")
        by_environment = not self._enabled.release.composing.provisions_by_file and bool(
            server and server.value.endswith("/deployed-server.yaml")
        )
        roles = tuple(map(self._role, drafts))
        networks = dict(self._with_vips(roles, drafts))
        required = is_stated and not has_own_ports(self._spec, self._enabled)
        site = Site(networks, roles, is_stated or by_environment)
        return self._hosts.with_control_addresses(site, required=required)

    def _with_vips(
        self, roles: Sequence[SiteRole], drafts: Sequence[DraftRole]
    ) -> Iterator[tuple[str, SiteNetwork]]:
        """A VIP that the spec does not place lies where the controllers do."""
        subnets = next((r.subnets for r, d in zip(roles, drafts) if d.is_controller), {})
        with_vip = {x.name for x in self.from_files if x.definition.part("vip").value is True}
        for name, network in self._networks.items():
            if name in with_vip or (name == CONTROL_PLANE and not network.vip):
                network = network._replace(vip=SiteVip(subnets.get(name, network.subnets[0].name)))
            yield name, network

    def _role(self, draft: DraftRole) -> SiteRole:
        subnets, default_route = self._attached[draft.name]
        if defined := self._defined.get(draft.name):
            subnets, default_route = as_defined(defined, subnets[CONTROL_PLANE])
        pattern = str(
            stated_value(self._spec, self._enabled, f"{draft.name}HostnameFormat")
            or draft.base.get("HostnameFormatDefault")
            or default_hostname_format(draft.name)
        )
        stack = self._enabled.command.stack
        count = max(draft.nodes, len(self._spec.at(("roles", draft.name, "hosts")) or ()))
        defaults = (generated_hostname(pattern, stack, index) for index in range(count))
        names = [(name, str(self._renamed.get(name, name))) for name in defaults]
        if self._spec.is_preprovisioned:
            # Their ports are looked up by name, which only some of the deploy puts in lower case.
            names = [(default, name.lower()) for default, name in names]
        nics = self._nics(draft, subnets)
        role = SiteRole(draft.name, (), pattern, subnets, default_route, nics, self._more(draft))
        return self._hosts.hosts(role, draft.nodes, names)

    def _nics(self, draft: DraftRole, subnets: Mapping[str, str]) -> tuple[SiteNic, ...]:
        is_default = self._states_networks and len(subnets) > 1 and "nic_config" not in draft.wiring
        if "nics" not in draft.wiring and not is_default:
            return ()
        vlans = {name: self._networks[name].subnet(each).vlan for name, each in subnets.items()}
        if "nics" in draft.wiring:
            reader = NicReader(self._spec, draft.name, self._networks, vlans, self._findings)
            return reader.read(draft.wiring["nics"])
        if has_layout(self._spec, self._enabled, draft.name):
            return ()
        return default_nics(vlans, bridged=runs_any(self._enabled, draft, BRIDGE_AGENTS))

    def _more(self, draft: DraftRole) -> Mapping[str, Any]:
        if "baremetal" not in draft.wiring:
            return {}
        more, at = draft.wiring["baremetal"]
        root = self._enabled.catalog.tree.root
        playbooks = [
            {**each, "playbook": spec_path(self._spec, each["playbook"], (*at, PLAYBOOKS), root)}
            for each in more.get(PLAYBOOKS, ())
        ]
        return {**more, PLAYBOOKS: playbooks}


def _network(network: Network) -> SiteNetwork:
    subnets: dict[str, SiteSubnet] = {}
    for subnet in network.subnets:
        # A subnet with both IP versions has no one range for its addresses to lie in.
        cidr = str(subnet.range) if subnet.range and subnet.name not in subnets else None
        gateway = str(subnet.gateway.address) if subnet.gateway.address else None
        subnets[subnet.name] = SiteSubnet(subnet.name, cidr, gateway, subnet.vlan.number)
    mtu = network.definition.part("mtu").number
    return SiteNetwork(network.name, network.lower, tuple(subnets.values()), mtu)

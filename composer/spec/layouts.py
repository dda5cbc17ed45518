"""Each role's NIC layout, in the form that its release acts on."""

import os
from collections.abc import Iterator, Sequence

from composer.base.errors import InputError
from composer.base.files import MISSING_FILE
from composer.base.findings import Finding, Position, Severity
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.overcloud.physical_networks import BRIDGE_AGENTS
from composer.site.records import Site, SiteRole
from composer.spec.builtin import is_builtin
from composer.spec.entries import COMPOSED_FOLDER, ComposedEntry
from composer.spec.paths import TREE_VARIABLE, spec_path
from composer.spec.roles import DraftRole, SpecValue
from composer.spec.source import Spec
from composer.spec.stated import runs_any, stated_value
from composer.templates.names import (
    CONTROL_PLANE,
    NO_LAYOUT,
    heat_layout_type,
    jinja_layout_parameter,
)
from composer.templates.render import nic_file
lazy from composer.site.heat_layout import heat_layout
lazy from composer.site.jinja_layout import jinja_layout

NIC_CONFIG = Rule(
    "nic-config",
    "error",
    "`nic_config` names a Heat template where the deploy uses Ansible ones, or the reverse.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - release: train
    + release: wallaby
      roles: {Compute: {nic_config: templates/net_config_static.j2}}
    """,
)
UNKNOWN_CONTROL_PLANE = Rule(
    "unknown-control-plane",
    "warning",
    """Before Victoria, a node that already runs is told its prefix length and gateway by the
    environment. If the spec gives neither, the deploy leaves the node's NICs as they are, and
    creates no bridge. An error for a role whose layout needs them, as every composed one does up to
    Rocky.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      release: train
      provisioning: preprovisioned
      first_address: 192.0.2.30
    + networks: {ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}}
    """,
)

HEADING = "NIC layouts"
NICS_FOLDER = "nics"
_ANSIBLE_SWITCH = "NetworkConfigWithAnsible"
# Where tripleo-ansible keeps its own layouts, which are in no tree.
_ANSIBLE_FOLDER = "templates/"


def has_layout(spec: Spec, before: Deployment, role: str) -> bool:
    """Whether the spec's registry, parameters or environments choose one for the role."""
    own = spec.data.get("parameters", {}).keys() | spec.data.get("registry", {}).keys()
    keys = {heat_layout_type(role), jinja_layout_parameter(role), f"{role}NetConfigOverride"}
    usual = before.release.composing.preprovisioned_environments
    return bool(keys & own) or any(
        keys & (layer.section(REGISTRY).keys() | layer.section(DEFAULTS).keys())
        for layer in before.named_layers
        if layer.location.path not in usual
    )


class RoleLayouts:
    """`texts` gains each layout that compose-env writes, by its path within the folder."""

    def __init__(
        self, spec: Spec, enabled: Deployment, site: Site, tree_path: str, findings: list[Finding]
    ) -> None:
        self._spec = spec
        self._enabled = enabled
        self._site = site
        self._tree_path = tree_path
        self._findings = findings
        self._facts = enabled.release.composing
        switch = self._facts.jinja_layouts and stated_value(spec, enabled, _ANSIBLE_SWITCH)
        self._by_ansible = self._facts.jinja_layouts and switch is not False
        self.texts: dict[str, str] = {}
        # The place in the spec that each of them comes from.
        self.origins: dict[str, Position] = {}

    def entries(self, drafts: Sequence[DraftRole], *, defaults: bool) -> Iterator[ComposedEntry]:
        """With `defaults`, a role whose stock layout would not work gets one that does."""
        unplaced = []
        for draft, role in zip(drafts, self._site.roles):
            is_bare = not role.nics and not self._names_layout(draft) and len(role.subnets) == 1
            if defaults and role.live_hosts and self._lacks_control_plane(draft, role):
                unplaced.append((role.name, is_bare))
                if is_bare and not has_layout(self._spec, self._enabled, role.name):
                    yield self._stock(role, NO_LAYOUT, "Its NICs stay as they are.")
                    continue
            try:
                if entry := self._entry(draft, role, defaults):
                    yield entry
            except InputError as error:
                self._findings += error.findings
        if unplaced:
            self._findings.append(self._unknown_control_plane(dict(unplaced)))

    def _names_layout(self, draft: DraftRole) -> bool:
        """One that a built-in spec names goes with that spec's control plane."""
        named = draft.wiring.get("nic_config")
        return named is not None and not is_builtin(self._spec.locate(named.path).file)

    def _entry(self, draft: DraftRole, role: SiteRole, defaults: bool) -> ComposedEntry | None:
        if "nic_config" in draft.wiring:
            return self._own(role.name, draft.wiring["nic_config"])
        if role.nics:
            return self._written(draft, role)
        if not defaults or has_layout(self._spec, self._enabled, role.name):
            return None
        if len(role.subnets) > 1 and role.live_hosts:
            path = self._facts.single_nic_vlans
            path = path if self._facts.jinja_layouts else f"{path}/{nic_file(draft.base)}"
            return self._stock(role, path, "A default: every network is a VLAN on the first NIC.")
        # Until Train, the stock layout for nodes that already run has no bridge.
        is_unbridged = self._site.preprovisioned and self._facts.metadata_address
        if self._facts.layout_required or (
            is_unbridged and runs_any(self._enabled, draft, BRIDGE_AGENTS)
        ):
            remark = "A default: the control plane is on a bridge over the first NIC."
            return self._stock(role, self._facts.static_bridge, remark)
        return None

    def _lacks_control_plane(self, draft: DraftRole, role: SiteRole) -> bool:
        is_running = self._spec.is_preprovisioned
        is_untold = role.nics and not self._facts.layouts_are_told
        if not (is_running or is_untold) or self._facts.jinja_layouts:
            return False
        subnet = self._site.subnet_of(role, CONTROL_PLANE)
        given = self._spec.data.get("parameters", ())
        needs_gateway = CONTROL_PLANE in role.default_route and "nic_config" not in draft.wiring
        has_gateway = subnet.gateway or "ControlPlaneDefaultRoute" in given or not needs_gateway
        has_prefix = subnet.cidr or "ControlPlaneSubnetCidr" in given
        is_mapped = stated_value(self._spec, self._enabled, "DeployedServerPortMap")
        return not (has_gateway and has_prefix) and not is_mapped

    def _unknown_control_plane(self, bare: dict[str, bool]) -> Finding:
        laid_out = [name for name, is_bare in bare.items() if not is_bare]
        effect = f"which the layout of {listed(laid_out)} needs"
        effect = effect if laid_out else "so the deploy leaves the nodes' NICs as they are"
        message = f"The spec does not give the control plane's range and gateway, {effect}."
        fix = "Add networks.ctlplane, with cidr and gateway."
        severity: Severity | None = "error" if laid_out else None
        key = next((key for key in ("provisioning", "networks") if key in self._spec.data), "roles")
        return self._spec.fault(UNKNOWN_CONTROL_PLANE, (key,), message, fix, severity, at_key=True)

    def _stock(self, role: SiteRole, path: str, remark: str) -> ComposedEntry:
        position = self._spec.locate(("roles", role.name))
        value = path if self._facts.jinja_layouts else Location(path, True)
        entry = _entry(role.name, value, self._facts.jinja_layouts, position)
        return entry._replace(remarks=(f"{remark} Give {role.name} nics to change that.",))

    def _written(self, draft: DraftRole, role: SiteRole) -> ComposedEntry:
        is_stated = "nics" in draft.wiring
        position = self._spec.locate(
            draft.wiring["nics"].path if is_stated else ("roles", role.name)
        )
        if self._facts.jinja_layouts and not self._by_ansible:
            message = (
                f"This release's layouts are composed for Ansible, which {_ANSIBLE_SWITCH} stops."
            )
            fix = f"Remove {_ANSIBLE_SWITCH}, or give {role.name} a Heat template as nic_config."
            raise NIC_CONFIG.refusal(position, role.name, message, fix)
        default = f"A default, since the spec gives {role.name} no nics: VLANs on the first NIC."
        remarks = () if is_stated else (default,)
        header = [f"The NICs of the role {role.name}, composed by compose-env.", *remarks]
        if self._by_ansible:
            name, text = f"{role.name.lower()}.j2", jinja_layout(self._site, role, header)
        else:
            name = f"{role.name.lower()}.yaml"
            text = heat_layout(self._site, role, header, self._facts, self._tree_path)
        path = f"{NICS_FOLDER}/{name}"
        self.texts[path], self.origins[path] = text, position
        location = Location(f"{COMPOSED_FOLDER}/{path}", False)
        return _entry(role.name, location, self._by_ansible, position)._replace(remarks=remarks)

    def _own(self, role: str, nic_config: SpecValue) -> ComposedEntry:
        """Raises InputError if the file is missing, or of a kind that the deploy would ignore."""
        written, at = nic_config
        position = self._spec.locate(at, value=True)
        if written == "multinode":
            prefix = "" if self._facts.jinja_layouts else TREE_VARIABLE
            written = prefix + self._facts.multinode_nics
        path = spec_path(self._spec, written, at, self._enabled.catalog.tree.root)
        location = self._enabled.files.locate(path)
        is_jinja, exists = written.endswith(".j2"), self._enabled.files.exists(location)
        if not exists and not (is_jinja and written.startswith(_ANSIBLE_FOLDER)):
            fix = did_you_mean(written, ["multinode"], "Correct the path.")
            raise MISSING_FILE.refusal(position, written, f"{written} does not exist.", fix)
        if is_jinja != self._by_ansible:
            wanted = "a Heat template" if is_jinja else "an Ansible template (.j2)"
            name = os.path.basename(path)
            message = f"This deploy lays out NICs by {wanted}, and would ignore {name}."
            declarations = self._enabled.catalog.declarations(_ANSIBLE_SWITCH)
            other_way = f", or set {_ANSIBLE_SWITCH} to {str(is_jinja).lower()}"
            other_way = other_way if self._facts.jinja_layouts and any(declarations) else ""
            raise NIC_CONFIG.refusal(position, role, message, f"Name {wanted}{other_way}.")
        value = location if not is_jinja else path if exists else written
        return _entry(role, value, is_jinja, position)


def _entry(role: str, value: Location | str, is_jinja: bool, position: Position) -> ComposedEntry:
    section, key = (
        (DEFAULTS, jinja_layout_parameter(role)) if is_jinja else (REGISTRY, heat_layout_type(role))
    )
    return ComposedEntry(section, key, value, HEADING, position)

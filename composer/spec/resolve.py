"""A spec and a tree become roles, data files, and the entries of an environment."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.errors import InputError
from composer.base.findings import Finding, errors_in
from composer.command.model import DeployCommand, PathArgument
from composer.deployment.data_files import DataFile, data_file, read_data_files
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.deployment.load import assemble
from composer.site.network_data import role_network_keys
from composer.site.records import SiteRole
from composer.spec import data_files
from composer.spec.addressing import Addressing
from composer.spec.attachments import Attachments, Networks, RoleAttachment
from composer.spec.command import deploy_command
from composer.spec.data_files import NETWORKS, ROLES, ComposedFile, DataFileKind
from composer.spec.entries import COMPOSED_FOLDER, ComposedEntry, with_entries
from composer.spec.hosts import host_path, main_network
from composer.spec.layouts import RoleLayouts
from composer.spec.mappings import ServiceMapper, ServiceMapping, unneeded_services
from composer.spec.model import ResolvedSpec, SpecHost, SpecRole
from composer.spec.networks import SECTION, read_networks
from composer.spec.paths import spec_path
from composer.spec.planned import SpecDeployment
from composer.spec.provisioning import provisioning_files
from composer.spec.roles import DraftRole, SpecRoles
from composer.spec.rules import SPEC_CONFLICT, SPEC_UNUSED
from composer.spec.runtime import runtime_entries, runtime_environments
from composer.spec.site import SiteReader
from composer.spec.source import Spec
from composer.spec.stated import has_own_ports
from composer.templates.catalog import Tree
from composer.templates.names import CONTROL_PLANE, NONE, full_name, is_type, short_name
from composer.templates.render import lower_name
lazy from composer.spec.openshift import stock_environments, with_openshift


def resolve(
    spec: Spec, tree: Tree, command: DeployCommand, aliases: Sequence[str], findings: list[Finding]
) -> SpecDeployment:
    """`command` gives the user's data files. Faults are added to `findings`, or raised with them.

    The first of `aliases` is where the tree will lie. Unless `command.deploys`, nothing is added
    that only makes the deploy work: no baremetal file, default layout or container engine.
    """
    return _Resolver(spec, tree, command, aliases, findings).resolved()


class _Resolver:
    def __init__(
        self,
        spec: Spec,
        tree: Tree,
        given: DeployCommand,
        aliases: Sequence[str],
        findings: list[Finding],
    ) -> None:
        self._spec = spec
        self._tree = tree
        self._given = given._replace(stack=spec.data.get("stack", given.stack))
        self._aliases = aliases
        self._findings = findings
        self._facts = tree.release.composing
        self._known, self._network_data = read_data_files(given, tree, aliases, findings)
        self._roles_data = self._known
        self._files: dict[DataFileKind, ComposedFile] = {}

    def resolved(self) -> SpecDeployment:
        spec, findings = self._spec, self._findings
        roles = SpecRoles(spec, self._tree, self._known.entries, findings)
        drafts = roles.all()
        networks, attached = self._networks(drafts)
        drafts = [self._defined(draft, networks, attached[draft.name]) for draft in drafts]
        if any(map(self._is_changed, drafts)):
            self._files[ROLES] = self._roles_file(drafts)
            self._roles_data = data_file(self._files[ROLES], stock=False)

        before, openshift = self._assembled(drafts), None
        stock: Sequence[str] = ()
        if _has_openshift(spec, drafts, before):
            stock = stock_environments(self._tree.release)
            before = self._assembled(drafts, stock)
            drafts, openshift = with_openshift(spec, drafts, before, findings)
        if self._given.deploys and (runtime := runtime_environments(spec, before, drafts)):
            before = self._assembled(drafts, stock, runtime)

        by_spec = dict(_spec_registry(spec, before))
        mapper = ServiceMapper(before, by_spec, roles.lists.group_names)
        drafts = [_admitted(draft, mapper) for draft in drafts]
        findings += mapper.findings
        services = [
            *_mapped("Services of compose-env's own", mapper.own),
            *_mapped("Services that the spec names, which are off by default", mapper.turned_on),
        ]
        enabled = with_entries(before, spec, [*services, *by_spec.values()])

        # Roles that lost a key to the schema have faults here that are not the user's.
        faults = [] if any(cut[0] == "roles" for cut in spec.discarded) else findings
        reader = SiteReader(spec, enabled, networks, attached, faults)
        site = reader.site(drafts)
        faults += _keys_that_files_decide(spec, drafts) if reader.from_files else ()
        resolved = ResolvedSpec(
            spec.name,
            spec,
            self._tree.release,
            tuple(_role(spec, site.networks, *each, enabled) for each in zip(drafts, site.roles)),
            frozenset(map(short_name, mapper.own)),
            (CONTROL_PLANE, *_enabled_networks(self._network_data)),
            site,
            ChainMap(spec.data.get("parameters", {}), *_defaults_of(before)),
            openshift,
        )
        tree_path = self._aliases[0] if self._aliases else self._tree.root
        layouts = RoleLayouts(spec, enabled, site, tree_path, faults)
        addressing = Addressing(spec, enabled, site, faults)
        running = {service for role in resolved.roles if role.nodes for service in role.enabled}
        entries = [
            *layouts.entries(drafts, defaults=self._given.deploys),
            *addressing.entries(reader.from_files, running),
            *(runtime_entries(spec, enabled, drafts) if self._given.deploys else ()),
            *services,
        ]
        entries += addressing.layout_entries(entries)
        by_key = {entry.key: entry for entry in entries if entry.key not in by_spec}
        entries = [*by_key.values()]
        entries += self._turned_off(with_entries(enabled, spec, entries), drafts, by_spec)
        entries += by_spec.values()

        roles_data = self._roles_file(drafts)
        if ROLES in self._files:
            self._files[ROLES] = roles_data
        self._files.update(provisioning_files(spec, enabled, site, entries, faults))
        return SpecDeployment(
            spec,
            resolved,
            drafts,
            self._given,
            self._whole(before, layouts.texts),
            entries,
            self._files,
            layouts.texts,
            layouts.origins,
            list(self._known.indexes),
            [draft.name for draft in drafts if draft.name not in self._known.indexes],
            roles_data,
            has_own_ports(spec, before),
        )

    def _networks(self, drafts: Sequence[DraftRole]) -> tuple[Networks, dict[str, RoleAttachment]]:
        """Raises InputError if one is unusable, since all else would be judged by it."""
        spec, release = self._spec, self._tree.release
        leaves = (draft.wiring.get("leaf") for draft in drafts if draft.is_controller)
        leaf, faults = next(leaves, None), list[Finding]()
        networks = read_networks(spec, release, leaf.value if leaf else None, faults)
        if len(networks) > 1:
            isolated = [*networks.values()][1:]
            composed = data_files.networks_file(
                spec, isolated, release.networking.network_data_version_2
            )
            faults += self._use_networks(composed)
        if not errors_in(faults):
            attachments = Attachments(spec, networks, faults)
            attached = {draft.name: attachments.of(draft) for draft in drafts}
        if errors_in(faults):
            raise InputError([*self._findings, *faults])
        return networks, attached

    def _use_networks(self, composed: ComposedFile) -> Iterator[Finding]:
        given = self._given.networks_file
        if not given:
            self._files[NETWORKS], self._network_data = composed, data_file(composed, stock=False)
        elif self._network_data.source.data != composed.data:
            message = f"The spec states the networks, and {given.path} states others."
            fix = "Leave -n out, or remove all but ctlplane from the spec's networks."
            yield self._spec.fault(SPEC_CONFLICT, (SECTION,), message, fix, at_key=True)

    def _defined(
        self, draft: DraftRole, networks: Networks, attachment: RoleAttachment
    ) -> DraftRole:
        keys: dict[str, Any] = {}
        if len(networks) > 1:
            keys = role_network_keys(*attachment, with_subnets=self._facts.leaves)
        if self._spec.is_preprovisioned and self._facts.role_constraints:
            keys["disable_constraints"] = True
        return draft._replace(base={**draft.base, **keys}) if keys else draft

    def _is_changed(self, draft: DraftRole) -> bool:
        """Whether the roles data that the deploy would use lacks the role as it must be."""
        return draft.base not in self._known.entries

    def _roles_file(self, drafts: Sequence[DraftRole]) -> ComposedFile:
        theirs = {} if self._known.stock else {role["name"]: role for role in self._known.entries}
        ours = {draft.name: draft.definition for draft in drafts}
        return data_files.roles_file(self._spec, [*{**theirs, **ours}.values()])

    def _assembled(
        self, drafts: Sequence[DraftRole], stock: Sequence[str] = (), last: Sequence[str] = ()
    ) -> Deployment:
        command = deploy_command(self._spec, self._tree, self._given, drafts, stock, last)
        parts = (self._roles_data, self._network_data, self._aliases, ())
        return assemble(self._naming_files(command), self._tree, *parts)

    def _naming_files(self, command: DeployCommand) -> DeployCommand:
        position = self._spec.locate(())
        named: dict[str, Any] = {
            kind.field: PathArgument(f"{COMPOSED_FOLDER}/{kind.file}", position)
            for kind in self._files
        }
        return command._replace(**named)

    def _whole(self, before: Deployment, layouts: Mapping[str, str]) -> Deployment:
        """With every file that the command will name."""
        if not layouts and self._files.keys() <= {ROLES, NETWORKS}:
            return before
        return assemble(
            self._naming_files(before.command),
            self._tree,
            self._roles_data,
            self._network_data,
            self._aliases,
            (),
            baremetal=self._files.get(data_files.BAREMETAL),
            vips=self._files.get(data_files.VIPS),
            unwritten={f"{COMPOSED_FOLDER}/{path}": text for path, text in layouts.items()},
        )

    def _turned_off(
        self, enabled: Deployment, drafts: Sequence[DraftRole], by_spec: Mapping[str, Any]
    ) -> list[ComposedEntry]:
        """Roles of a user's own roles file stay as they are, even if the spec leaves them out."""
        needed = {*by_spec, *(full_name(each.name) for draft in drafts for each in draft.services)}
        if not self._known.stock:
            ours = {draft.name for draft in drafts}
            needed.update(
                s for role in enabled.roles if role.name not in ours for s in role.services
            )
        off = ServiceMapping(NONE, self._spec.locate(("roles",)))
        heading = "Services that are on by default, which no role needs"
        return _mapped(heading, dict.fromkeys(unneeded_services(enabled, needed), off))


def _keys_that_files_decide(spec: Spec, drafts: Sequence[DraftRole]) -> Iterator[Finding]:
    for draft in drafts:
        for key in draft.wiring.keys() & {"networks", "default_route"}:
            message = f"The networks come from files, so the roles data decides a role's {key}."
            fix = "Set it in a roles file, or state the networks in the spec."
            yield spec.fault(SPEC_UNUSED, draft.wiring[key].path, message, fix, at_key=True)


def _defaults_of(before: Deployment) -> Iterator[Any]:
    return (layer.section(DEFAULTS) for layer in reversed(before.named_layers))


def _enabled_networks(data: DataFile) -> Iterator[str]:
    return (lower_name(network) for network in data.entries if network.get("enabled") is not False)


def _has_openshift(spec: Spec, drafts: Sequence[DraftRole], before: Deployment) -> bool:
    """A spec with no section that maps OpenShift's services itself is left as it is."""
    services = (service.name for draft in drafts for service in draft.services)
    keys = {full_name(name) for name in services if name.startswith("OpenShift::")}
    by_hand = any(key in spec.mapped_types or before.registry.is_on(key) for key in keys)
    return "openshift" in spec.data or (bool(keys) and not by_hand)


def _spec_registry(spec: Spec, before: Deployment) -> Iterator[tuple[str, ComposedEntry]]:
    for written, value in spec.data.get("registry", {}).items():
        at, key = ("registry", written), full_name(written)
        if value is not None and not is_type(value):
            value = before.files.locate(spec_path(spec, value, at, before.catalog.tree.root))
        yield key, ComposedEntry(REGISTRY, key, value, "The spec's own mappings", at)


def _admitted(draft: DraftRole, mapper: ServiceMapper) -> DraftRole:
    for service in draft.not_removed:
        if not mapper.knows(service.name):
            mapper.refuse_unknown(service)
    names = ((mapper.admit(service), service) for service in draft.services)
    services = {name: service._replace(name=name) for name, service in names if name}
    return draft._replace(services=tuple(services.values()))


def _mapped(heading: str, mappings: Mapping[str, ServiceMapping]) -> list[ComposedEntry]:
    return [ComposedEntry(REGISTRY, key, to, heading, at) for key, (to, at) in mappings.items()]


def _role(
    spec: Spec, networks: Networks, draft: DraftRole, role: SiteRole, enabled: Deployment
) -> SpecRole:
    services = tuple(service.name for service in draft.services)
    main = main_network(spec, networks, role.subnets)
    return SpecRole(
        draft.name,
        draft.nodes,
        tuple(
            SpecHost(host.name, host.addresses.get(main), host_path(spec, role.name, index))
            for index, host in enumerate(role.hosts)
            if not host.retired
        ),
        tuple(host.addresses.get(CONTROL_PLANE) for host in role.live_hosts),
        services,
        frozenset(name for name in services if enabled.registry.is_on(full_name(name))),
        draft.definition,
    )

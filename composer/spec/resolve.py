"""A spec and a tree become roles, and the entries of an environment."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from composer.base.document import KeyPath
from composer.base.errors import InputError
from composer.base.findings import Finding
from composer.command.model import DeployCommand, PathArgument
from composer.deployment.deployment import DataFile, Deployment
from composer.deployment.layer import REGISTRY
from composer.deployment.load import assemble, data_file, read_data_files
from composer.spec.entries import Entry, with_entries
from composer.spec.mappings import Mapped, Switchboard, unneeded_services
from composer.spec.model import Host, ResolvedSpec, Role
from composer.spec.nics import nic_entry
from composer.spec.paths import TREE_VARIABLE, spec_path
from composer.spec.roles import Draft, Drafts
from composer.spec.services import group_environments
from composer.spec.source import Spec
from composer.templates.builtin import Summary
from composer.templates.catalog import Tree
from composer.templates.names import NONE, full_name, is_type, short_name
from composer.templates.render import lower_name

_INSTALLED_BY_ANSIBLE = ("Kubernetes::", "OpenShift::")


class Plan(NamedTuple):
    spec: Spec
    resolved: ResolvedSpec
    drafts: Sequence[Draft]
    # The deployment that the composed environment is added to.
    before: Deployment
    # The registry and the NIC layouts; the other parameters need the cluster first.
    entries: Sequence[Entry]
    # The names in the deploy's roles data, and the roles of the spec that it lacks.
    known_roles: Sequence[str]
    missing_roles: Sequence[str]


def resolve(
    spec: Spec, tree: Tree, command: DeployCommand, aliases: Sequence[str], findings: list[Finding]
) -> Plan:
    """`command` gives the roles and networks files. Faults are added to `findings`."""
    known, networks = read_data_files(command, tree, aliases, findings)
    drafting = Drafts(spec, tree, known.entries, findings)
    drafts = drafting.all()
    missing = [draft.name for draft in drafts if draft.name not in known.indexes]
    roles_data = _with_roles(spec, known, drafts) if missing else known
    command = command._replace(stack=spec.data.get("stack", command.stack))

    def assembled(*stock: str) -> Deployment:
        environments = _environments(spec, tree, drafts, stock)
        whole = command._replace(environments=environments)
        return assemble(whole, tree, roles_data, networks, aliases, ())

    before, openshift = assembled(), None
    if _has_openshift(spec, drafts, before):
        from composer.spec.openshift import stock_environments, with_openshift

        before = assembled(*stock_environments(tree.release))
        drafts, openshift = with_openshift(spec, drafts, before, findings)
    by_spec = dict(_spec_registry(spec, before))
    board = Switchboard(before, by_spec, drafting.lists.group_names)
    drafts = [_admitted(draft, board) for draft in drafts]
    findings += board.findings

    entries = [
        *_nic_entries(spec, before, drafts, findings),
        *_mapped("Services of compose-env's own", board.own),
        *_mapped("Services that the spec names, which are off by default", board.turned_on),
    ]
    enabled = with_entries(before, spec, [*entries, *by_spec.values()])
    kept = [*by_spec, *_needed(enabled, drafts, with_others=not known.stock)]
    off = dict.fromkeys(unneeded_services(enabled, kept), Mapped(NONE, spec.locate(("roles",))))
    entries += _mapped("Services that are on by default, which no role needs", off)
    entries = [e for e in entries if e.section != REGISTRY or e.key not in by_spec]
    resolved = ResolvedSpec(
        spec.name,
        spec,
        tree.release,
        tuple(_role(spec, draft, enabled) for draft in drafts),
        frozenset(map(short_name, board.own)),
        ("ctlplane", *(lower_name(n) for n in networks.entries if n.get("enabled") is not False)),
        openshift,
    )
    entries += by_spec.values()
    return Plan(spec, resolved, drafts, before, entries, list(known.indexes), missing)


def _with_roles(spec: Spec, known: DataFile, drafts: Sequence[Draft]) -> DataFile:
    """The roles data that `--emit roles-data` gives: the spec's roles, and a user's other ones."""
    ours = {draft.name: draft.definition for draft in drafts}
    theirs = {} if known.stock else {role["name"]: role for role in known.entries}
    source = Summary(spec.locate(()).file, list({**theirs, **ours}.values()))
    return data_file(source, stock=True)


def _has_openshift(spec: Spec, drafts: Sequence[Draft], before: Deployment) -> bool:
    """A spec with no section that maps OpenShift's services itself is left as it is."""
    services = (service.name for draft in drafts for service in draft.services)
    keys = {full_name(name) for name in services if name.startswith("OpenShift::")}
    mapped = set(map(full_name, spec.data.get("registry", {})))
    by_hand = any(key in mapped or before.registry.is_on(key) for key in keys)
    return "openshift" in spec.data or (bool(keys) and not by_hand)


def _environments(
    spec: Spec, tree: Tree, drafts: Sequence[Draft], stock: Sequence[str]
) -> tuple[PathArgument, ...]:
    """What the release needs, what groups bring, then the spec's own: the last has most say."""
    own = enumerate(spec.data.get("environments", ()))
    mapped = set(map(short_name, spec.data.get("registry", {})))
    services = {service.name for draft in drafts for service in draft.services} - mapped
    by_ansible = any(name.startswith(_INSTALLED_BY_ANSIBLE) for name in services)
    needed = (*(tree.release.composing.ansible_environments if by_ansible else ()), *stock)
    named: list[tuple[str, KeyPath]] = [
        *((TREE_VARIABLE + path, ()) for path in needed),
        *group_environments(spec),
        *((path, ("environments", index)) for index, path in own),
    ]
    arguments: dict[str, PathArgument] = {}
    for written, at in named:
        path = spec_path(spec, written, at, tree.root)
        arguments.pop(path, None)
        arguments[path] = PathArgument(path, spec.locate(at))
    return tuple(arguments.values())


def _spec_registry(spec: Spec, before: Deployment) -> Iterator[tuple[str, Entry]]:
    for written, value in spec.data.get("registry", {}).items():
        at, key = ("registry", written), full_name(written)
        if value is not None and not is_type(value):
            value = before.files.locate(spec_path(spec, value, at, before.catalog.tree.root))
        yield key, Entry(REGISTRY, key, value, "The spec's own mappings", at)


def _admitted(draft: Draft, board: Switchboard) -> Draft:
    for service in draft.not_removed:
        if not board.knows(service.name):
            board.refuse_unknown(service)
    names = ((board.admit(service), service) for service in draft.services)
    services = {name: service._replace(name=name) for name, service in names if name}
    return draft._replace(services=tuple(services.values()))


def _nic_entries(
    spec: Spec, before: Deployment, drafts: Sequence[Draft], findings: list[Finding]
) -> Iterator[Entry]:
    for draft in drafts:
        if draft.nic_config:
            try:
                yield nic_entry(spec, before, draft.name, draft.nic_config)
            except InputError as error:
                findings += error.findings


def _mapped(heading: str, mappings: Mapping[str, Mapped]) -> list[Entry]:
    return [Entry(REGISTRY, key, to, heading, at) for key, (to, at) in mappings.items()]


def _needed(enabled: Deployment, drafts: Sequence[Draft], *, with_others: bool) -> set[str]:
    """Roles of a user's own roles file stay as they are, even if the spec leaves them out."""
    needed = {full_name(service.name) for draft in drafts for service in draft.services}
    if with_others:
        ours = {draft.name for draft in drafts}
        needed.update(s for role in enabled.roles if role.name not in ours for s in role.services)
    return needed


def _role(spec: Spec, draft: Draft, enabled: Deployment) -> Role:
    key = f"{draft.name}HostnameFormat"
    pattern = (
        spec.data.get("parameters", {}).get(key)
        or _set_by_environments(enabled, key)
        or draft.base.get("HostnameFormatDefault")
        or f"%stackname%-{draft.name.lower()}-%index%"
    )
    pattern = str(pattern).replace("%stackname%", enabled.command.stack)
    services = tuple(service.name for service in draft.services)
    hosts = spec.data["roles"][draft.name].get("hosts", ())
    return Role(
        draft.name,
        draft.nodes,
        tuple(Host(host["name"], host.get("address")) for host in hosts),
        services,
        frozenset(name for name in services if enabled.registry.is_on(full_name(name))),
        tuple(pattern.replace("%index%", str(index)) for index in range(draft.nodes)),
        draft.definition,
    )


def _set_by_environments(deployment: Deployment, key: str) -> object:
    """Asks for the merge, which reads many templates from Wallaby on, only if it matters."""
    is_set = any(key in layer.section("parameter_defaults") for layer in deployment.layers)
    return deployment.value(key) if is_set else None

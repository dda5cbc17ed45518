"""The flags and -e files that a spec's deploy command has before the composed environment."""

from collections.abc import Sequence

from composer.base.document import KeyPath
from composer.command.model import DeployCommand, PathArgument
from composer.spec.networks import SECTION
from composer.spec.paths import TREE_VARIABLE, spec_path
from composer.spec.roles import DraftRole
from composer.spec.services import group_environments
from composer.spec.source import Spec
from composer.templates.catalog import Tree
from composer.templates.names import CONTROL_PLANE, NETWORK_ISOLATION, short_name

_INSTALLED_BY_ANSIBLE = ("Kubernetes::", "OpenShift::")


def deploy_command(
    spec: Spec,
    tree: Tree,
    given: DeployCommand,
    drafts: Sequence[DraftRole],
    first: Sequence[str],
    last: Sequence[str],
) -> DeployCommand:
    """What the release needs, what groups bring, then the spec's own: the last has most say.

    `first` and `last` are more files of the tree, to go before and after the spec's.
    """
    facts, is_running = tree.release.composing, spec.is_preprovisioned
    mapped = set(map(short_name, spec.mapped_types))
    services = {service.name for draft in drafts for service in draft.services} - mapped
    by_ansible = is_running or any(name.startswith(_INSTALLED_BY_ANSIBLE) for name in services)
    is_isolated = bool(spec.data.get(SECTION, {}).keys() - {CONTROL_PLANE})
    needed = (
        *(facts.ansible_environments if by_ansible else ()),
        *(facts.preprovisioned_environments if is_running else ()),
        *([NETWORK_ISOLATION] if is_isolated and not facts.provisions_by_file else ()),
        *first,
    )
    own = enumerate(spec.data.get("environments", ()))
    named: list[tuple[str, KeyPath]] = [
        *((TREE_VARIABLE + path, ()) for path in needed),
        *group_environments(spec),
        *((path, ("environments", index)) for index, path in own),
        *((TREE_VARIABLE + path, ()) for path in last),
    ]
    arguments: dict[str, PathArgument] = {}
    for written, at in named:
        path = spec_path(spec, written, at, tree.root)
        arguments.pop(path, None)
        arguments[path] = PathArgument(path, spec.locate(at))
    has_ansible = any(f"{tree.root}/{path}" in arguments for path in facts.ansible_environments)
    flags = (
        *(facts.ansible_flags if has_ansible else ()),
        *(facts.preprovisioned_flags if is_running else ()),
    )
    return given._replace(
        environments=tuple(arguments.values()), flags={**given.flags, **dict.fromkeys(flags, "")}
    )

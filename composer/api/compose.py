"""`compose`: from a role spec to a checked composition."""

import functools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence

from composer.api.composed_findings import composed_findings
from composer.api.composition import Composition
from composer.api.inputs import PathLike, read_path_map
from composer.base.errors import InputError, refuse_errors
from composer.base.findings import Finding, errors_in, in_order
from composer.base.progress import as_step
from composer.base.record import Record
from composer.base.rule import Rule
from composer.cluster.build import build_cluster
from composer.cluster.hosts import unprovisionable_names
from composer.command.model import DeployCommand, PathArgument, typed_path
from composer.deployment.layer import REGISTRY
from composer.emit.cluster_settings import cluster_settings
from composer.emit.layout import DeployPaths
from composer.emit.parameters import parameter_entries
from composer.overcloud.overcloud import Overcloud
from composer.spec.builtin import is_builtin
from composer.spec.data_files import BAREMETAL
from composer.spec.entries import with_entries
from composer.spec.load import load_spec, spec_from_text
from composer.spec.resolve import resolve
from composer.spec.roles import UNKNOWN_ROLE
from composer.spec.rules import SPEC_CYCLE
from composer.spec.source import Spec
from composer.templates.catalog import Tree
from composer.templates.releases import INSTALLED_TREE, Release, release_named
from composer.templates.select import named_tree
lazy from composer.spec.ci import for_ci, suits_ci
lazy from composer.templates.builtin import builtin_tree

SPEC_RELEASE = Rule(
    "spec-release",
    "error",
    """Nothing says which release to compose for. A warning if the spec names one release and the
    templates are of another: the templates win.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
    + release: "16.2"
      roles: {Controller: {count: 1}}
    """,
)


class Draft(Record):
    """A spec's overcloud before the rules, which are most of the work, have judged it."""

    overcloud: Overcloud
    # Raises InputError.
    checked: Callable[[], Composition]


@as_step("Composing")
def compose(
    spec: PathLike,
    *,
    release: str | None = None,
    templates: PathLike | None = None,
    templates_path: PathLike | None = None,
    deploy_path: PathLike | None = None,
    roles_file: PathLike | None = None,
    networks_file: PathLike | None = None,
    baremetal_file: PathLike | None = None,
    vip_file: PathLike | None = None,
    overrides: Sequence[str] = (),
    path_map: Mapping[str, PathLike] | None = None,
) -> Composition:
    """Compose a built-in spec or a spec file. The arguments are those of the command line.

    Raises InputError with every error in the input, or CannotRunError.
    """
    source, findings = load_spec(os.fspath(spec), overrides)
    named = named_tree(os.fspath(templates) if templates else None, release)
    if named is None and "release" not in source.data:
        raise InputError(findings or [_no_release(source)])
    tree = named or _release_of(source)
    if isinstance(tree, Release):
        tree = builtin_tree(tree, os.path.abspath(templates_path or INSTALLED_TREE))
    elif not release:
        findings += _other_release(source, tree)
    tree_path = os.path.abspath(templates_path) if templates_path else tree.deploy_root
    given = DeployCommand(
        roles_file=typed_path(roles_file),
        networks_file=typed_path(networks_file),
        baremetal_file=typed_path(baremetal_file),
        vip_file=typed_path(vip_file),
        path_map=read_path_map(path_map or {}),
        deploys=True,
    )
    where = os.fspath(deploy_path) if deploy_path else None
    return _drafted(source, findings, tree, given, tree_path, where).checked()


def draft_text(text: str, file: str, tree: Tree, given: DeployCommand) -> Draft:
    """Compose a spec that is yet to be saved as `file`. Raises InputError.

    `given` has what the spec cannot say: the data files, the path map, other flags, and where the
    templates lie. Unless `given.deploys`, nothing is added that only makes the deploy work.
    """
    source, findings = spec_from_text(text, file)
    tree_path = os.path.abspath(given.templates.path) if given.templates else tree.deploy_root
    return _drafted(source, findings, tree, given._replace(findings=()), tree_path, None)


def _drafted(
    source: Spec,
    findings: list[Finding],
    tree: Tree,
    given: DeployCommand,
    tree_path: str,
    deploy_path: str | None,
) -> Draft:
    position = source.locate(())
    given = given._replace(position=position, templates=PathArgument(tree_path, position))
    planned = resolve(source, tree, given, [tree_path], findings)
    cluster, cluster_findings = build_cluster(planned.resolved)
    # A cluster built from broken roles has faults that are not the user's.
    if not _roles_are_broken(source, findings):
        findings += cluster_findings
    platform = [] if errors_in(cluster_findings) else cluster_settings(cluster)
    entries = [entry for entry in planned.entries if entry.section == REGISTRY]
    entries += parameter_entries(planned, platform, findings)
    overcloud = Overcloud(with_entries(planned.before, source, entries), quick=True, notes=False)
    is_whole = not errors_in([*findings, *cluster_findings])

    @functools.cache
    def on_ci_nodes() -> Composition | None:
        if not suits_ci(planned):
            return None
        return _drafted(for_ci(planned), [], tree, given, tree_path, deploy_path).checked()

    def checked() -> Composition:
        by_file = BAREMETAL in planned.data_files
        obstacles = list(unprovisionable_names(planned.resolved)) if by_file else []
        known = [*findings, *obstacles]
        found = findings + composed_findings(planned, overcloud, known, is_whole=is_whole)
        refuse_errors(found)
        paths = DeployPaths(planned, tree_path, deploy_path)
        parts = (planned, cluster, entries, overcloud)
        return Composition(*parts, in_order(found), obstacles, paths, on_ci_nodes)

    if not is_whole:
        checked()
    return Draft(overcloud, checked)


def _roles_are_broken(spec: Spec, findings: list[Finding]) -> bool:
    cut = any(path[0] in ("roles", "groups", "firewall", "openshift") for path in spec.discarded)
    return cut or any(UNKNOWN_ROLE.made(each) or SPEC_CYCLE.made(each) for each in findings)


def _release_of(spec: Spec) -> Release:
    """YAML reads Red Hat's numbers as numbers unless they are quoted."""
    return release_named(str(spec.data["release"]))


def _no_release(spec: Spec) -> Finding:
    message = "The spec names no release, and no templates are installed."
    fix = "Add a line such as `release: train`, or give --release or --templates."
    return SPEC_RELEASE.finding(spec.locate(()), "release", message, fix)


def _other_release(spec: Spec, tree: Tree) -> Iterator[Finding]:
    position = spec.locate(("release",), value=True)
    wanted = _release_of(spec) if "release" in spec.data else tree.release
    if wanted.name != tree.release.name and not is_builtin(position.file):
        message = (
            f"The spec names {wanted.spelling}, but this is composed for {tree.release.spelling}, "
            f"the release of {tree.root}."
        )
        fix = f"Give --release {wanted.spelling} if you mean that one, or correct the spec."
        yield SPEC_RELEASE.finding(position, "release", message, fix, "warning")

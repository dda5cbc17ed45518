"""`compose`: from a role spec to a checked composition."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence

from composer.api.composition import Composition
from composer.api.inputs import PathLike, read_path_map
from composer.base.errors import InputError, refuse_errors
from composer.base.findings import Finding, Position, errors_in, in_order
from composer.checks.composed import composed_findings
from composer.cluster.build import build_cluster
from composer.command.model import COMMAND_LINE, DeployCommand, PathArgument
from composer.deployment.layer import REGISTRY
from composer.emit.cluster_settings import cluster_settings
from composer.emit.parameters import parameter_entries
from composer.spec.builtin import is_builtin
from composer.spec.entries import with_entries
from composer.spec.load import load_spec
from composer.spec.resolve import resolve
from composer.spec.source import Spec
from composer.templates.builtin import BuiltinTree
from composer.templates.catalog import Tree
from composer.templates.releases import INSTALLED_TREE, RELEASES, Release
from composer.templates.select import named_tree


def compose(
    spec: PathLike,
    *,
    release: str | None = None,
    templates: PathLike | None = None,
    templates_path: PathLike | None = None,
    roles_file: PathLike | None = None,
    networks_file: PathLike | None = None,
    overrides: Sequence[str] = (),
    path_map: Mapping[str, PathLike] | None = None,
) -> Composition:
    """Compose a built-in spec or a spec file. The arguments are those of the command line.

    Raises InputError with every error in the input, or CannotRunError.
    """
    source, findings = load_spec(os.fspath(spec), overrides)
    deploy_time = os.path.abspath(templates_path or templates or INSTALLED_TREE)
    named = named_tree(os.fspath(templates) if templates else None, release)
    if named is None and "release" not in source.data:
        raise InputError(findings or [_no_release(source)])
    tree = named or RELEASES[source.data["release"]]
    if isinstance(tree, Release):
        tree = BuiltinTree(tree, deploy_time)
    elif not release:
        findings += _other_release(source, tree)

    command = DeployCommand(
        source.locate(()),
        roles_file=_argument(roles_file),
        networks_file=_argument(networks_file),
        path_map=read_path_map(path_map or {}),
    )
    plan = resolve(source, tree, command, [deploy_time], findings)
    cluster, cluster_findings = build_cluster(plan.resolved)
    # A cluster built from broken roles has faults that are not the user's.
    if not _roles_are_broken(source, findings):
        findings += cluster_findings
    platform = [] if errors_in(cluster_findings) else cluster_settings(cluster)
    entries = [entry for entry in plan.entries if entry.section == REGISTRY]
    entries += parameter_entries(plan, platform, findings)
    deployment = with_entries(plan.before, source, entries)
    # Parameters may be missing only because an error kept them from being composed.
    whole = not errors_in([*findings, *cluster_findings])
    checked = composed_findings(deployment, findings)
    findings += (f for f in checked if whole or f.rule != "missing-parameter")
    refuse_errors(findings)
    return Composition(plan, cluster, entries, deployment, in_order(findings), deploy_time)


def _argument(path: PathLike | None) -> PathArgument | None:
    return PathArgument(os.fspath(path), Position(COMMAND_LINE)) if path else None


def _roles_are_broken(spec: Spec, findings: list[Finding]) -> bool:
    cut = any(path[0] in ("roles", "groups", "firewall", "openshift") for path in spec.discarded)
    return cut or any(finding.rule in ("unknown-role", "spec-cycle") for finding in findings)


def _no_release(spec: Spec) -> Finding:
    message = "The spec names no release, and no templates are installed."
    fix = "Add a line such as `release: train`, or give --release or --templates."
    return Finding("spec-release", "error", spec.locate(()), "release", message, fix)


def _other_release(spec: Spec, tree: Tree) -> Iterator[Finding]:
    wanted, position = spec.data.get("release"), spec.locate(("release",), value=True)
    if wanted and wanted != tree.release.name and not is_builtin(position.file):
        message = (
            f"The spec names {wanted}, but this is composed for {tree.release.name}, "
            f"the release of {tree.root}."
        )
        fix = f"Give --release {wanted} if you mean that one, or correct the spec."
        yield Finding("spec-release", "warning", position, "release", message, fix)

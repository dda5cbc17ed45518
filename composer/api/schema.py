"""`schema`: JSON Schemas for editors."""

import copy
import os
from typing import Any

from composer.analysis.schemas.environment import environment_schema
from composer.analysis.schemas.spec import spec_schema
from composer.base.errors import CannotRunError, refuse_errors
from composer.base.findings import Finding
from composer.base.schema import load_schema
from composer.base.wording import did_you_mean, listed
from composer.command.model import DeployCommand, typed_path
from composer.deployment.data_files import read_data_files
from composer.templates.builtin import builtin_tree
from composer.templates.releases import Release
from composer.templates.select import named_tree

_FROM_CATALOG = {"spec": spec_schema, "environment": environment_schema}
_KINDS = (*_FROM_CATALOG, "roles", "networks", "baremetal", "vips")


def schema(
    kind: str,
    *,
    release: str | None = None,
    templates: str | os.PathLike[str] | None = None,
    roles_file: str | os.PathLike[str] | None = None,
    networks_file: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Of a `spec`, an `environment`, or `roles`, `networks`, `baremetal` or `vips` data.

    The first two hold a tree's names if one is named or installed.
    """
    if kind not in _KINDS:
        fix = did_you_mean(kind, _KINDS, f"Name {listed(_KINDS, 'or')}.")
        raise CannotRunError(f"There is no schema {kind}. {fix}")
    tree = named_tree(os.fspath(templates) if templates else None, release)
    if kind not in _FROM_CATALOG:
        return dict(copy.deepcopy(load_schema(kind)))
    if tree is None and (roles_file or networks_file):
        raise CannotRunError("-r and -n need templates. Give --release or --templates.")
    if tree is None:
        return _FROM_CATALOG[kind](None)
    tree = builtin_tree(tree) if isinstance(tree, Release) else tree
    command = DeployCommand(
        roles_file=typed_path(roles_file), networks_file=typed_path(networks_file)
    )
    findings: list[Finding] = []
    roles, networks = read_data_files(command, tree, (), findings)
    refuse_errors(findings)
    catalog = tree.render(roles.entries, networks.entries)
    result = _FROM_CATALOG[kind](catalog)
    catalog.save()
    return copy.deepcopy(result)

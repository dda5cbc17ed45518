"""A deployment as a role spec that composes to the same effect."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from typing import NamedTuple

from composer.analysis.changes import changes
from composer.analysis.importing.overlay import (
    INEXPRESSIBLE,
    SECRET,
    Dropped,
    Overlay,
    files_to_keep,
)
from composer.analysis.importing.writing import UNSAVED_NAME, SpecWriter
from composer.analysis.parameters import holds_secret
from composer.analysis.reading import FLAGS, known_parameter_flags, require_whole, with_flags
from composer.base.document import Document
from composer.base.errors import CannotRunError, refuse_errors
from composer.base.findings import Finding, errors_in
from composer.base.schema import schema_findings
from composer.base.wording import listed
from composer.checks.composed import composed_findings
from composer.checks.engine import run_rules
from composer.command.model import DeployCommand
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY, Layer
from composer.emit.parameters import parameter_entries
from composer.spec.entries import with_entries
from composer.spec.resolve import resolve
from composer.spec.source import Spec
from composer.templates.names import full_name

_MERGED_WITH_SECRET = "sets a value that is merged with secrets"


class Imported(NamedTuple):
    text: str
    # The files that stay as -e files because of their secrets.
    secret_files: list[str]
    dropped: list[Dropped]


def as_spec(deployment: Deployment, saved_as: str | None = None) -> Imported:
    """The spec is composed and compared before it is given. Raises InputError."""
    deployment = with_flags(deployment)
    require_whole(deployment)
    _require_counts(deployment)
    kept = files_to_keep(deployment)
    # Each round keeps more files as they are, so this ends.
    while True:
        overlay = Overlay(deployment, kept)
        parameters = overlay.parameters()
        secrets = [key for key, value in parameters.items() if holds_secret(deployment, key, value)]
        if more := _setters(deployment, secrets, kept):
            kept.update(dict.fromkeys(more, _MERGED_WITH_SECRET))
            continue
        text = SpecWriter(overlay, kept, saved_as).text(parameters)
        errors, differing = _tried(deployment, text, saved_as or UNSAVED_NAME)
        dropped = list(overlay.dropped())
        if not errors and not differing:
            files = (layer.location for layer in overlay.kept if kept[layer] == SECRET)
            return Imported(text, [file.path for file in files], dropped)
        gone = {each.position for each in dropped}
        refuse_errors([f for f in errors_in(run_rules(deployment)) if f.position not in gone])
        more = _setters(deployment, [*differing, *(error.key for error in errors)], kept)
        if not more:
            raise _no_spec(errors, differing)
        kept.update(dict.fromkeys(more, INEXPRESSIBLE))


def _require_counts(deployment: Deployment) -> None:
    """A spec states each role's count, and would so win over one that only the deploy knows."""
    flags = deployment.command.flags.keys() - known_parameter_flags(deployment).keys()
    deciding = [f for f in sorted(flags) if f == "--baremetal-deployment" or f.endswith("-scale")]
    unset = [role.name for role in deployment.roles if not deployment.setting(f"{role.name}Count")]
    if deciding and unset:
        raise CannotRunError(
            f"{listed(deciding)} may decide how many nodes {listed(unset)} get, and a spec would "
            "override that. Add a file with -e that sets each <Role>Count."
        )


def _tried(deployment: Deployment, text: str, file: str) -> tuple[list[Finding], list[str]]:
    """The errors of composing the spec, and the names of what then differs."""
    spec = Spec("imported", [Document(os.path.abspath(file), text)])
    findings = schema_findings(spec, "spec", "spec-schema")
    if findings:
        return findings, []
    given = deployment.command
    command = DeployCommand(
        spec.locate(()),
        roles_file=given.roles_file,
        networks_file=given.networks_file,
        path_map=given.path_map,
    )
    aliases = [given.templates.path] if given.templates else []
    plan = resolve(spec, deployment.catalog.tree, command, aliases, findings)
    entries = [entry for entry in plan.entries if entry.section == REGISTRY]
    composed = with_entries(plan.before, spec, entries + parameter_entries(plan, [], findings))
    findings += composed_findings(composed, findings)
    if errors := errors_in(findings):
        return errors, []
    return [], [
        str(change.path[0]) if change.path else f"{change.role}Count"
        for change in changes(deployment, composed)
    ]


def _setters(deployment: Deployment, names: Iterable[str], kept: Collection[Layer]) -> list[Layer]:
    """The files, not yet kept, that have a say in any of `names`."""
    wanted = {form for name in names for form in (name, full_name(name))}
    return [
        layer
        for layer in deployment.layers[1:]
        if layer not in kept and layer.location != FLAGS
        for setting in (*layer.settings(REGISTRY), *layer.settings(DEFAULTS))
        if setting.key in wanted or (isinstance(setting.value, dict) and wanted & {*setting.value})
    ]


def _no_spec(errors: list[Finding], differing: list[str]) -> CannotRunError:
    cause = " ".join(dict.fromkeys(error.message for error in errors))
    cause = cause or f"A spec would change {listed(dict.fromkeys(differing))}."
    return CannotRunError(
        f"No spec gives this deployment. {cause} Correct that, or go on with the -e files."
    )

"""A spec that has passed its checks, ready to be written in any form."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding, in_order
from composer.base.wording import did_you_mean, listed, nearest
from composer.cluster.model import Cluster
from composer.deployment.deployment import Deployment
from composer.emit import companions, environment
from composer.emit.kinds import CLUSTER_KINDS, DEPLOY_KINDS, KINDS
from composer.emit.layout import Layout
from composer.spec.entries import Entry
from composer.spec.resolve import Plan

if TYPE_CHECKING:
    from composer.base.folder import File


class Composition:
    def __init__(
        self,
        plan: Plan,
        cluster: Cluster,
        entries: Sequence[Entry],
        deployment: Deployment,
        findings: list[Finding],
        tree_path: str,
    ) -> None:
        self._plan = plan
        self._entries = entries
        self._layout = Layout(plan, tree_path)
        self.cluster = cluster
        # What the deploy command will make of the composed environment.
        self.deployment = deployment
        # Warnings: with any error there is no Composition.
        self.findings = findings

    @property
    def environments(self) -> list[str]:
        """The files to pass with -e before the composed one."""
        return self._layout.environments()

    def emit(self, kind: str = "environment") -> str:
        """One output. Raises InputError if the spec lacks what that kind needs."""
        if kind in DEPLOY_KINDS and self.cluster.undeployable:
            *others, last = in_order(self.cluster.undeployable)
            fix = f"{last.fix} These still apply: --emit {listed(self._cluster_kinds())}."
            raise InputError([*others, last._replace(fix=fix)])
        if kind in CLUSTER_KINDS:
            return str(_emitter(kind).render(self.cluster))
        if kind == "roles-data":
            from composer.emit import roles_data

            return roles_data.render(self._plan)
        if kind != "environment":
            fix = did_you_mean(kind, KINDS, f"The kinds are {listed(KINDS)}.")
            raise CannotRunError(f"There is no output {kind}. {fix}")
        if self.cluster.openshift:
            from composer.emit.openshift_secrets import require_no_secrets

            require_no_secrets(self.cluster, self.cluster.openshift)
        if self._plan.missing_roles:
            raise InputError(missing_role_findings(self._plan))
        needs = companions.named_files(self._entries)
        return environment.render(self._plan, self._entries, self._layout, needs)

    def files(self) -> dict[str, File]:
        """What `write` writes, by path within the folder."""
        from composer.base.folder import File

        files = {} if self.cluster.undeployable else self._deploy_files()
        for kind in self._cluster_kinds():
            files[CLUSTER_KINDS[kind].file] = File(self.emit(kind).encode())
        return files

    def write(self, folder: str) -> list[str]:
        """Write the portable folder, all of it or nothing. Gives the paths within it.

        If it holds no environment, `findings` gains the reasons.
        """
        from composer.base.folder import write_folder

        files = self.files()
        write_folder(folder, files)
        reasons = (
            f._replace(severity="warning", message=f"The folder has no environment. {f.message}")
            for f in self.cluster.undeployable
        )
        self.findings = in_order([*self.findings, *reasons])
        return sorted(files)

    def _cluster_kinds(self) -> list[str]:
        return [kind for kind in CLUSTER_KINDS if _emitter(kind).applies(self.cluster)]

    def _deploy_files(self) -> dict[str, File]:
        from composer.emit.folder import deploy_files

        preamble = ""
        if self.cluster.openshift:
            from composer.emit.openshift_secrets import script_lines

            preamble = script_lines(self.cluster, self.cluster.openshift)
        return deploy_files(self._plan, self._entries, self._layout.tree_path, preamble)


def missing_role_findings(plan: Plan) -> list[Finding]:
    given = plan.before.command.roles_file
    holder = given.path if given else "The templates' default roles data"
    fix = "Write a roles file with --emit roles-data and give it with -r, or use -o DIR."
    findings = []
    for name in plan.missing_roles:
        message = f"{holder} has no role {name}, so the deploy would ignore it."
        match = nearest(name, plan.known_roles, cutoff=0.9)
        hint = f"Did you mean {match}? Else: " if match else ""
        position = plan.spec.locate(("roles", name))
        findings.append(Finding("needs-roles-file", "error", position, name, message, hint + fix))
    return findings


def _emitter(kind: str) -> Any:
    return importlib.import_module(f"composer.emit.{CLUSTER_KINDS[kind].module}")

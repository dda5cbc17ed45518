"""A spec that has passed its checks, ready to be written in any form."""

import contextlib
import functools
import os
from collections.abc import Callable, Mapping, Sequence

from composer.base.errors import CannotRunError, InputError, refuse_errors
from composer.base.findings import Finding, in_order
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed, nearest
from composer.cluster.model import Cluster
from composer.emit import companions, environment
from composer.emit.deploy_secrets import require_no_secrets, script_lines
from composer.emit.kinds import CI_KINDS, CLUSTER_KINDS, DEPLOY_KINDS, KINDS
from composer.emit.layout import DeployPaths
from composer.overcloud.overcloud import Overcloud
from composer.spec.data_files import DATA_FILE_KINDS, NETWORKS
from composer.spec.entries import ComposedEntry
from composer.spec.planned import SpecDeployment
lazy from composer.base.folder import File, write_folder
lazy from composer.emit import data_files
lazy from composer.emit.folder import (
    DeployFolder,
    FolderContents,
    copies,
    ignore_file,
    joined,
    text_file,
)
lazy from composer.emit.spec_secrets import SpecSecrets

NEEDS_ROLES_FILE = Rule(
    "needs-roles-file",
    "error",
    "The roles data lacks a role of the spec. A deploy ignores such a role without a word.",
    """
    - $ compose-env spec.yaml
    + $ compose-env spec.yaml -o overcloud
      # spec.yaml
      extends: k8s
      roles: {Gpu: {from: Compute}}
    """,
)


_CI_FOLDER = "ci"
# Where a direct run of Kubespray leaves the administrator's credentials.
_KUBESPRAY_LEAVES = ("artifacts/", "credentials/")


class Composition:
    """`obstacles` are errors for the deploy's own files alone.

    `on_ci_nodes` composes the same spec for a CI job, if that is another and can be made.
    """

    def __init__(
        self,
        planned: SpecDeployment,
        cluster: Cluster,
        entries: Sequence[ComposedEntry],
        overcloud: Overcloud,
        findings: list[Finding],
        obstacles: list[Finding],
        paths: DeployPaths,
        on_ci_nodes: Callable[[], Composition | None],
    ) -> None:
        self._planned = planned
        self._entries = entries
        self._obstacles = obstacles
        self._paths = paths
        self._on_ci_nodes = on_ci_nodes
        self.cluster = cluster
        # What the deploy command will make of the composed files.
        self.overcloud = overcloud
        self.deployment = overcloud.deployment
        # Warnings: with any error there is no Composition.
        self.findings = findings

    @property
    def environments(self) -> list[str]:
        """The files to pass with -e before the composed one."""
        return self._paths.environments()

    def emit(self, kind: str = "environment") -> str:
        """One output. Raises InputError if the spec lacks what that kind needs."""
        if kind not in KINDS:
            fix = did_you_mean(kind, KINDS, f"The kinds are {listed(KINDS, most=len(KINDS))}.")
            raise CannotRunError(f"There is no output {kind}. {fix}")
        if kind in DEPLOY_KINDS and self.cluster.undeployable:
            *others, last = in_order(self.cluster.undeployable)
            fix = f"{last.fix} These still apply: --emit {listed(self._cluster_kinds())}."
            raise InputError([*others, last._replace(fix=fix)])
        refuse_errors(self._obstacles if kind in DEPLOY_KINDS else [])
        if kind in CI_KINDS and (job := self._on_ci_nodes()):
            return str(CLUSTER_KINDS[kind].writer().render(job.cluster, _CI_FOLDER))
        if kind in CLUSTER_KINDS:
            return str(CLUSTER_KINDS[kind].writer().render(self.cluster))
        for data_kind in (each for each in DATA_FILE_KINDS if each.kind == kind):
            return data_files.render(self._planned, data_kind, self._paths)
        return self._environment()

    def files(self, folder: str | None = None) -> dict[str, File]:
        """What `write` writes, by path within the folder."""
        return self._folder(folder)[0]

    def write(self, folder: str) -> list[str]:
        """Write the portable folder, all of it or nothing. Gives the paths within it.

        If it holds no environment, `findings` gains the reasons.
        """
        files, inputs = self._folder(os.fspath(folder))
        inputs += (layer.file for layer in self._planned.spec.layers)
        write_folder(folder, files, [*inputs, *self.deployment.input_files])
        reasons = (
            f._replace(severity="warning", message=f"The folder has no environment. {f.message}")
            for f in self.cluster.undeployable
        )
        self.findings = in_order([*self.findings, *reasons])
        return sorted(files)

    def _environment(self) -> str:
        planned, paths = self._planned, self._paths
        require_no_secrets(self.cluster)
        # With networks of its own, a spec is one of several files whatever its roles are.
        if planned.missing_roles and NETWORKS not in planned.data_files:
            raise InputError(_missing_roles(planned))
        needs = companions.named_files(self._entries)
        header = environment.header(planned, paths.command(), needs, alone=True)
        return environment.render(self._entries, paths, header)

    def _cluster_kinds(self) -> list[str]:
        return [kind for kind, each in CLUSTER_KINDS.items() if each.writer().applies(self.cluster)]

    def _folder(self, folder: str | None) -> tuple[dict[str, File], list[str]]:
        """The files, and the paths of the user's own that were read for them."""
        refuse_errors(self._obstacles)
        beside = companions.Companions(self._planned, self._entries, folder)
        contents = FolderContents({}, [])
        if not self.cluster.undeployable:
            moved = {**beside.copied, **beside.in_place}
            contents = self._with_job(self._deploy(folder, moved), moved)
            contents.files.update(copies(beside.copied))
        contents.files.update(self._outputs(self._cluster_kinds()))
        contents.made_later.extend(_KUBESPRAY_LEAVES if self.cluster.kubespray else ())
        return {**contents.files, **ignore_file(contents, folder)}, beside.inputs

    def _deploy(self, folder: str | None, moved: Mapping[str, str]) -> FolderContents:
        parts = (self._planned, self._entries, self._secrets, self._paths)
        return DeployFolder(*parts, folder, moved).contents(script_lines(self.cluster))

    def _with_job(self, contents: FolderContents, moved: Mapping[str, str]) -> FolderContents:
        # The job is an extra, which must not keep the deploy from being written.
        with contextlib.suppress(InputError):
            if job := self._on_ci_nodes():
                outputs = job._outputs(CI_KINDS, _CI_FOLDER)
                inner = job._deploy(None, {path: f"../{name}" for path, name in moved.items()})
                contents = joined(contents, _CI_FOLDER, inner)
                contents.files.update(outputs)
        return contents

    def _outputs(self, kinds: Sequence[str], *arguments: str) -> dict[str, File]:
        files = {}
        for kind in kinds:
            writer, name, section = CLUSTER_KINDS[kind]
            text = writer().render(self.cluster, *arguments)
            is_private = self._secrets.in_text(text) or self._secrets.in_section(section)
            files[name] = text_file(text, private=is_private)
        return files

    @functools.cached_property
    def _secrets(self) -> SpecSecrets:
        return SpecSecrets(self._planned, self.cluster, self.deployment)


def _missing_roles(planned: SpecDeployment) -> list[Finding]:
    given = planned.given.roles_file
    holder = given.path if given else "The templates' default roles data"
    fix = "Write a roles file with --emit roles-data and give it with -r, or use -o DIR."
    findings = []
    for name in planned.missing_roles:
        message = f"{holder} has no role {name}, so the deploy would ignore it."
        match = nearest(name, planned.known_roles, cutoff=0.9)
        hint = f"Did you mean {match}? Else: " if match else ""
        position = planned.spec.locate(("roles", name))
        findings.append(NEEDS_ROLES_FILE.finding(position, name, message, hint + fix))
    return findings

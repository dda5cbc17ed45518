"""Checking a deploy command or script."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from composer.api.inputs import DeploymentOptions, PathLike, read_inputs
from composer.base.errors import InputError
from composer.base.findings import Finding, in_order
from composer.checks.engine import run_rules
from composer.command.model import short_path
from composer.deployment.deployment import Deployment
from composer.report.baseline import Baseline
from composer.report.formats import with_short_paths
from composer.report.suppression import apply_suppressions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Review(NamedTuple):
    """Findings after suppression by comment, and the template trees that they may point into."""

    findings: list[Finding]
    trees: list[str]

    def accept(self, baseline: PathLike) -> int:
        """Writes the baseline, and gives the number of findings in it."""
        if not self.trees:
            # Nothing was checked, and a baseline of that would pass every later check.
            raise InputError(self.findings)
        return Baseline(baseline, self.trees).write(self.findings)

    def beyond(self, baseline: PathLike | None) -> list[Finding]:
        if baseline is None:
            return self.findings
        return in_order(Baseline(baseline, self.trees).filter(self.findings))


def check(
    arguments: Sequence[PathLike] = (),
    *,
    baseline: PathLike | None = None,
    **options: Unpack[DeploymentOptions],
) -> list[Finding]:
    """What is wrong with a deployment, by file and line.

    `arguments` are the flags of `openstack overcloud deploy`; `script` is a shell script that runs
    it, which is read and never run. Faults in the input are findings. CannotRunError is raised
    when there are no templates to check against or the baseline cannot be read.
    """
    return review(arguments, **options).beyond(baseline)


def review(
    arguments: Sequence[PathLike] = (),
    *,
    rules: Callable[[Deployment], list[Finding]] = run_rules,
    **options: Unpack[DeploymentOptions],
) -> Review:
    try:
        inputs = read_inputs(arguments, **options)
    except InputError as error:
        return Review(with_short_paths(error.findings), [])
    findings: list[Finding] = []
    files, trees, complete = list(inputs.scripts), [], True
    for command in inputs.commands:
        try:
            deployment = inputs.load(command)
            trees.append(deployment.catalog.tree.root)
            findings += rules(deployment)
            files += deployment.user_files
            complete = complete and deployment.complete
        except InputError as error:
            findings += [*command.findings, *error.findings]
            complete = False
    commented = sorted({short_path(file) for file in files})
    findings = apply_suppressions(with_short_paths(findings), commented, complete)
    return Review(in_order(findings), trees)

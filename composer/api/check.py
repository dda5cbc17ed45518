"""Checking a deploy command or script."""

from collections.abc import Sequence
from typing import Unpack

from composer.api.inputs import DeploymentOptions, PathLike, read_inputs
from composer.base.errors import InputError
from composer.base.findings import Finding, errors_in, in_order
from composer.base.record import Record
from composer.checks.engine import RULE_CRASHED, run_rules
from composer.command.model import short_path
from composer.deployment.deployment import Deployment
from composer.report.coverage import Coverage, coverage_of
from composer.report.formats import presentable
from composer.report.suppression import apply_suppressions
from composer.report.verdict import says_unread
lazy from composer.report.baseline import Baseline


class Review(Record):
    """A check's findings after suppression by comment, and what it was a check of."""

    findings: list[Finding]
    # Errors that say that something was not read, which nothing accepts.
    unread: list[Finding]
    coverage: Coverage = Coverage()
    deployments: Sequence[Deployment] = ()
    scripts: Sequence[str] = ()

    def accept(self, baseline: PathLike) -> int:
        """Writes the baseline, and gives the number of findings in it."""
        if not self.deployments:
            # Nothing was checked, so the old baseline would be lost for nothing.
            raise InputError([*self.unread, *self.findings])
        inputs = [*self.scripts, *(file for each in self.deployments for file in each.input_files)]
        return self._baseline(baseline).write(self.findings, inputs)

    def beyond(self, baseline: PathLike | None) -> list[Finding]:
        if baseline is None:
            return in_order([*self.unread, *self.findings])
        return in_order(self._baseline(baseline).filter(self.findings, self.unread))

    def _baseline(self, path: PathLike) -> Baseline:
        return Baseline(path, [each.catalog.tree.root for each in self.deployments])


def check(
    arguments: Sequence[PathLike] = (),
    *,
    baseline: PathLike | None = None,
    quick: bool = False,
    **options: Unpack[DeploymentOptions],
) -> list[Finding]:
    """What is wrong with a deployment, by file and line.

    `arguments` are the flags of `openstack overcloud deploy`; `script` is a shell script that runs
    it, which is read and never run. `quick` leaves the stock templates unevaluated. Faults in the
    input are findings. CannotRunError is raised when there are no templates to check against or
    the baseline cannot be read.
    """
    return review(arguments, quick=quick, **options).beyond(baseline)


def review(
    arguments: Sequence[PathLike] = (), *, quick: bool = False, **options: Unpack[DeploymentOptions]
) -> Review:
    try:
        inputs = read_inputs(arguments, **options)
    except InputError as error:
        nothing = Coverage().lacking("anything, as the deploy command could not be read")
        return Review([], presentable(error.findings), nothing)
    findings: list[Finding] = []
    unread: list[Finding] = []
    deployments, gaps = [], []
    for command in inputs.commands:
        try:
            deployment = inputs.load(command)
            deployment.catalog.look_ahead()
            found = run_rules(deployment, quick=quick)
        except InputError as error:
            findings += [*command.findings, *error.findings]
            unread += errors_in(error.findings)
            gaps.append(f"the stack {command.stack}, whose templates could not be loaded")
        else:
            deployments.append(deployment)
            findings += found
            unread += _behind_unread(deployment, found)
    scripts = {*map(short_path, inputs.scripts)}
    commented = scripts | {short_path(file) for each in deployments for file in each.user_files}
    shown = presentable(findings)
    commented |= {f.position.file for f in shown if f.position.file.endswith(".j2")}
    complete = not (gaps or unread) and all(each.complete for each in deployments)
    refused = {*presentable(unread)}
    kept = apply_suppressions(shown, sorted(commented), complete, scripts=scripts, unread=refused)
    refused.update(filter(says_unread, kept))
    return Review(
        in_order({*kept} - refused),
        in_order(refused),
        coverage_of(deployments, quick=quick).lacking(*gaps),
        deployments,
        inputs.scripts,
    )


def _behind_unread(deployment: Deployment, findings: list[Finding]) -> list[Finding]:
    """The errors of a rule that stopped, and those that kept a data file from being used."""
    data_files = (deployment.roles_data, deployment.network_data)
    unused = {data.source.locate(()).file for data in data_files if not data.readable}
    return [f for f in errors_in(findings) if RULE_CRASHED.made(f) or f.position.file in unused]

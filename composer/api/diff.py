"""`diff`: what changes in effect between two specs, environments or deploy scripts."""

import copy
import os
from collections.abc import Mapping, Sequence

from composer.analysis.diff import Comparison
from composer.analysis.diff.change import Change
from composer.analysis.diff.dangers import Danger, dangers
from composer.analysis.reading import evaluation_gap
from composer.api.diff_sides import SideReader
from composer.api.inputs import DeploymentOptions, PathLike
from composer.base.record import Record
from composer.overcloud.overcloud import Overcloud
from composer.report.coverage import Coverage, coverage_of
lazy from composer.analysis.diff.effects import Effect, effects


class Difference(Record):
    changes: list[Change]
    # Parameters that differ, but that nothing reads.
    without_effect: list[str]
    dangers: list[Danger]
    # Empty without a tree.
    effects: list[Effect]
    coverage: Coverage

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.effects)


def diff(
    old: PathLike,
    new: PathLike,
    *,
    release: str | None = None,
    templates: PathLike | None = None,
    roles_file: PathLike | None = None,
    networks_file: PathLike | None = None,
    baremetal_file: PathLike | None = None,
    vip_file: PathLike | None = None,
    path_map: Mapping[str, PathLike] | None = None,
    stack: str | None = None,
    environments: Sequence[PathLike] = (),
    variables: Mapping[str, str] | None = None,
    absent: Mapping[str, str] | None = None,
    undercloud_conf: PathLike | None = None,
    files_only: bool = False,
    quick: bool = False,
    show_secrets: bool = False,
) -> Difference:
    """Each side is a spec, an environment file or a deploy script, which is never run.

    `environments` go before a side that is an environment file. `quick` leaves the effects out.
    Raises InputError if a side cannot be read in full, or CannotRunError.
    """
    flags = {"-r": roles_file, "-n": networks_file, "-b": baremetal_file, "--vip-file": vip_file}
    pairs = [(flag, os.fspath(x)) for flag, x in {**flags, "--stack": stack}.items() if x]
    options = DeploymentOptions(
        release=release,
        templates=templates or None,
        path_map=path_map,
        variables=variables,
        absent=absent,
        undercloud_conf=undercloud_conf,
        files_only=files_only,
    )
    reader = SideReader([word for pair in pairs for word in pair], environments, options)
    deployments = reader.both(os.fspath(old), os.fspath(new))
    overclouds = [Overcloud(deployment, quick=quick) for deployment in deployments]
    comparison = Comparison(*overclouds, show_secrets=show_secrets)
    gap = (
        "which --quick leaves out"
        if quick
        else next(filter(None, map(evaluation_gap, overclouds)), None)
    )
    gaps = [f"the effect on hiera and containers, {gap}"] if gap else []
    coverage = coverage_of(deployments, evaluates=False)
    difference = Difference(
        copy.deepcopy(comparison.changes),
        comparison.parameters.without_effect(),
        dangers(comparison),
        [] if gap else effects(comparison.sides),
        coverage.lacking(*gaps, *reader.lent),
    )
    for deployment in deployments:
        deployment.catalog.save()
    return difference

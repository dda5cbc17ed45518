"""What each host of a deployment will get."""

from collections.abc import Sequence
from typing import Unpack

from composer.analysis.preview import Preview
from composer.api.inputs import DeploymentOptions, PathLike, load_one_deployment
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import errors_in
from composer.deployment.usage import is_sound
from composer.overcloud.overcloud import Overcloud
lazy from composer.checks.engine import findings_in
lazy from composer.checks.evaluation.failures import problem_of, rule_of
lazy from composer.report.concealment import without_secrets


def preview(
    arguments: Sequence[PathLike] = (),
    *,
    host: str | None = None,
    role: str | None = None,
    show_secrets: bool = False,
    **options: Unpack[DeploymentOptions],
) -> Preview:
    """Evaluates the deployment, which needs a tree. The result has `hosts`, `vips` and `outputs`.

    Raises InputError if a file cannot be read or Heat would fail.
    """
    if host is not None and role is not None:
        raise CannotRunError("Give --host or --role, not both.")
    overcloud = Overcloud(load_one_deployment(arguments, **options))
    refuse_unless_evaluated(overcloud)
    return Preview(overcloud, host=host, role=role, show_secrets=show_secrets)


def refuse_unless_evaluated(overcloud: Overcloud) -> None:
    """Raises unless `overcloud.evaluated` is whole: all was read, and Heat would not fail."""
    deployment, evaluation = overcloud.deployment, overcloud.evaluated.evaluation
    deployment.catalog.save()
    was_read = (
        deployment.complete
        and not errors_in(deployment.findings)
        and all(map(is_sound, deployment.layers))
    )
    if not was_read or evaluation.stopped or evaluation.recorded:
        raise _refusal(overcloud)


def _refusal(overcloud: Overcloud) -> InputError | CannotRunError:
    """The rules name the user's own line, where evaluation may know only a template's."""
    errors = errors_in(findings_in(overcloud)) or [
        rule_of(failure).finding(*problem_of(overcloud, failure)[:4], "error")
        for failure in overcloud.evaluated.evaluation.failures
    ]
    if errors:
        return InputError(map(without_secrets, errors))
    return CannotRunError("The deployment was not read in full. `compose-env check` says why.")

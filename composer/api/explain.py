"""`explain`: where a parameter's value or a service's template comes from."""

import copy
from collections.abc import Sequence
from typing import Unpack

from composer.analysis.explain import UnknownKeyError, explanations
from composer.analysis.explain.hiera import is_hiera_key
from composer.analysis.explain.model import Explanation
from composer.analysis.reading import evaluation_gap
from composer.api.inputs import DeploymentOptions, PathLike, load_one_deployment
from composer.base.errors import InputError
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.command.model import COMMAND_LINE
from composer.overcloud.overcloud import Overcloud
from composer.report.concealment import without_secrets
from composer.report.coverage import Coverage, coverage_of
lazy from composer.checks.parameters.names import UNKNOWN_PARAMETER


class Explained(Record):
    # One for each meaning of the key.
    explanations: list[Explanation]
    # Files that could not be read. They may have a say too.
    findings: list[Finding]
    coverage: Coverage


def explain(
    key: str,
    arguments: Sequence[PathLike] = (),
    *,
    show_secrets: bool = False,
    **options: Unpack[DeploymentOptions],
) -> Explained:
    """`key` is a parameter, a service, another resource type, a hiera key, or a key inside a map.

    The other arguments are those of `check`. Raises InputError if nothing has that name.
    """
    deployment = load_one_deployment(arguments, **options)
    findings = [without_secrets(each) for each in deployment.findings if each.severity != "note"]
    overcloud, coverage = Overcloud(deployment), coverage_of([deployment], evaluates=False)
    try:
        found = explanations(overcloud, key, show_secrets=show_secrets)
        if is_hiera_key(key) and found[0].kind == "entry" and (gap := evaluation_gap(overcloud)):
            coverage = coverage.lacking(f"the hiera that the templates compute, {gap}")
        return Explained(copy.deepcopy(found), findings, coverage)
    except UnknownKeyError as error:
        refusal = UNKNOWN_PARAMETER.refusal(Position(COMMAND_LINE), key, *error.args)
        raise InputError([*findings, *refusal.findings]) from None
    except InputError as error:
        raise InputError([*findings, *error.findings]) from None
    finally:
        deployment.catalog.save()

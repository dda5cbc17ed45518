"""`explain`: where a parameter's value or a service's template comes from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from composer.analysis.explain import explanations
from composer.analysis.explain.model import Explanation
from composer.analysis.reading import with_flags
from composer.api.inputs import DeploymentOptions, PathLike, load_one_deployment
from composer.base.errors import InputError
from composer.base.findings import Finding

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Explained(NamedTuple):
    # One for each meaning of the key.
    explanations: list[Explanation]
    # Files that could not be read. They may have a say too.
    findings: list[Finding]


def explain(
    key: str,
    arguments: Sequence[PathLike] = (),
    **options: Unpack[DeploymentOptions],
) -> Explained:
    """`key` is a parameter, a service, another resource type, or a key inside a map.

    The other arguments are those of `check`. Raises InputError if nothing has that name.
    """
    deployment = load_one_deployment(arguments, **options)
    findings = [finding for finding in deployment.findings if finding.severity != "note"]
    try:
        return Explained(explanations(with_flags(deployment), key), findings)
    except InputError as error:
        raise InputError([*findings, *error.findings]) from None
    finally:
        deployment.catalog.save()

"""`explain`: where a parameter's value or a service's template comes from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from composer.analysis.explain import explanations
from composer.analysis.explain.model import Explanation
from composer.analysis.reading import with_flags
from composer.api.inputs import PathLike, load_one_deployment
from composer.base.errors import InputError
from composer.base.findings import Finding


class Explained(NamedTuple):
    # One for each meaning of the key.
    explanations: list[Explanation]
    # Files that could not be read. They may have a say too.
    findings: list[Finding]


def explain(
    key: str,
    arguments: Sequence[PathLike] = (),
    *,
    script: PathLike | None = None,
    release: str | None = None,
    templates: PathLike | None = None,
    path_map: Mapping[str, PathLike] | None = None,
) -> Explained:
    """`key` is a parameter, a service, another resource type, or a key inside a map.

    The other arguments are those of `check`. Raises InputError if nothing has that name.
    """
    deployment = load_one_deployment(
        arguments, script=script, release=release, templates=templates, path_map=path_map
    )
    findings = [finding for finding in deployment.findings if finding.severity != "note"]
    try:
        return Explained(explanations(with_flags(deployment), key), findings)
    except InputError as error:
        raise InputError([*findings, *error.findings]) from None
    finally:
        deployment.catalog.save()

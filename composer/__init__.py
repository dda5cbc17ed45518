"""Compose and check TripleO/Heat environments.

>>> import composer
>>> text = composer.compose("multinode-k8s", release="train").emit()
>>> findings = composer.check(["-e", "site.yaml"], release="train")
"""

lazy from composer.api.check import check
lazy from composer.api.compose import compose
lazy from composer.api.composition import Composition
lazy from composer.api.diff import diff
lazy from composer.api.explain import explain
lazy from composer.api.import_deployment import import_deployment
lazy from composer.api.preview import preview
lazy from composer.api.schema import schema
lazy from composer.api.upgrade import upgrade
lazy from composer.base.errors import CannotRunError, ComposeEnvError, InputError
lazy from composer.base.findings import Finding, Position

__all__ = [
    "CannotRunError",
    "ComposeEnvError",
    "Composition",
    "Finding",
    "InputError",
    "Position",
    "check",
    "compose",
    "diff",
    "explain",
    "import_deployment",
    "preview",
    "schema",
    "upgrade",
]

"""Compose and check TripleO/Heat environments.

>>> import composer
>>> text = composer.compose("multinode-k8s", release="train").emit()
>>> findings = composer.check(["-e", "site.yaml"], release="train")
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from composer.api.check import check as check
    from composer.api.compose import compose as compose
    from composer.api.composition import Composition as Composition
    from composer.api.diff import diff as diff
    from composer.api.explain import explain as explain
    from composer.api.import_deployment import import_deployment as import_deployment
    from composer.api.preview import preview as preview
    from composer.api.schema import schema as schema
    from composer.api.upgrade import upgrade as upgrade
    from composer.base.errors import CannotRunError as CannotRunError
    from composer.base.errors import ComposeEnvError as ComposeEnvError
    from composer.base.errors import InputError as InputError
    from composer.base.findings import Finding as Finding
    from composer.base.findings import Position as Position

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "check": "api.check",
    "compose": "api.compose",
    "Composition": "api.composition",
    "diff": "api.diff",
    "explain": "api.explain",
    "import_deployment": "api.import_deployment",
    "preview": "api.preview",
    "schema": "api.schema",
    "upgrade": "api.upgrade",
    "CannotRunError": "base.errors",
    "ComposeEnvError": "base.errors",
    "InputError": "base.errors",
    "Finding": "base.findings",
    "Position": "base.findings",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'composer' has no attribute {name!r}")
    return getattr(importlib.import_module(f"composer.{_HOMES[name]}"), name)

"""What a rule is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from composer.base.findings import Position, Severity

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment
    from composer.deployment.layer import Layer


class Problem(NamedTuple):
    position: Position
    key: str
    message: str
    fix: str
    # Where this case is not of the rule's usual severity.
    severity: Severity | None = None


class Rule(NamedTuple):
    id: str
    severity: Severity
    # For the docs: what is wrong, and what the deploy does with it.
    explanation: str
    # None for a rule that is applied while files are read.
    find: Callable[[Deployment], Iterable[Problem]] | None = None


def unless_stock(layer: Layer, severity: Severity | None = None) -> Severity | None:
    """A blemish in one of the tree's own files is only a note."""
    return "note" if layer.stock else severity

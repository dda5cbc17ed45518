"""Collects what is wrong with a spec, each at its line."""

from __future__ import annotations

from composer.base.document import KeyPath, Source
from composer.base.findings import Finding, Severity


class Faults:
    """A path that ends in a key is shown at that key's value, unless `at_key` is set."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.findings: list[Finding] = []

    def error(self, rule: str, path: KeyPath, message: str, fix: str, at_key: bool = False) -> None:
        self._add(rule, "error", path, message, fix, at_key)

    def warn(self, rule: str, path: KeyPath, message: str, fix: str, at_key: bool = False) -> None:
        self._add(rule, "warning", path, message, fix, at_key)

    def _add(
        self, rule: str, severity: Severity, path: KeyPath, message: str, fix: str, at_key: bool
    ) -> None:
        key = next((step for step in reversed(path) if isinstance(step, str)), "")
        position = self.source.locate(path, value=not at_key)
        self.findings.append(Finding(rule, severity, position, key, message, fix))

"""Collects what is wrong with a spec, each at its line."""

from __future__ import annotations

from composer.base.document import KeyPath, Source
from composer.base.findings import Finding, Severity
from composer.base.rule import Rule

NO_ENVIRONMENT = Rule(
    "no-environment",
    "error",
    "A TripleO deploy of this release cannot install the cluster. The outputs that stand alone "
    "still apply. A warning with `-o`, which writes those.",
    """
      $ compose-env spec.yaml
      # spec.yaml
    - release: train
    + release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
    """,
)
CANNOT_EMIT = Rule(
    "cannot-emit",
    "error",
    "The spec lacks what this kind of output is made from.",
    """
      $ compose-env spec.yaml --emit kubespray
      # spec.yaml
    - extends: overcloud-minimal
    + extends: k8s
    """,
)


class Faults:
    """A path that ends in a key is shown at that key's value, unless `at_key` is set."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.findings: list[Finding] = []

    def error(
        self, rule: Rule | str, path: KeyPath, message: str, fix: str, at_key: bool = False
    ) -> None:
        self._add(rule, "error", path, message, fix, at_key)

    def warn(
        self, rule: Rule | str, path: KeyPath, message: str, fix: str, at_key: bool = False
    ) -> None:
        self._add(rule, "warning", path, message, fix, at_key)

    def _add(
        self,
        rule: Rule | str,
        severity: Severity,
        path: KeyPath,
        message: str,
        fix: str,
        at_key: bool,
    ) -> None:
        key = next((step for step in reversed(path) if isinstance(step, str)), "")
        position = self.source.locate(path, value=not at_key)
        name = rule if isinstance(rule, str) else rule.id
        self.findings.append(Finding(name, severity, position, key, message, fix))

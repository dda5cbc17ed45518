"""Collects what is wrong with a spec, each at its line."""

from composer.base.document import KeyPath
from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.spec.source import Spec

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

    def __init__(self, source: Spec) -> None:
        self.source = source
        self.findings: list[Finding] = []

    def error(
        self, rule: Rule, path: KeyPath, message: str, fix: str, at_key: bool = False
    ) -> None:
        self.findings.append(self.source.fault(rule, path, message, fix, "error", at_key=at_key))

    def warn(self, rule: Rule, path: KeyPath, message: str, fix: str, at_key: bool = False) -> None:
        self.findings.append(self.source.fault(rule, path, message, fix, "warning", at_key=at_key))

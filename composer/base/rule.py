"""What a rule is. Every finding is made by one."""

import importlib
import sys
from collections.abc import Mapping
lazy import pkgutil

from composer.base.errors import InputError
from composer.base.findings import Finding, Position, Severity
from composer.base.secrets import without_url_secrets

_DEFINED: dict[str, Rule] = {}


class Rule:
    """`explanation` says what is wrong and what the deploy does with it.

    `example` is both the rule's test and its page. It is a command and its files, written as a
    diff: lines with `-` are only in the wrong version, and those with `+` only in the right one.

          $ compose-env check --release train -e site.yaml
          # site.yaml
          parameter_defaults:
        -   NtpServr: [ntp.example.org]
        +   NtpServer: [ntp.example.org]
    """

    def __init__(self, name: str, severity: Severity, explanation: str, example: str) -> None:
        self.id = name
        self.severity = severity
        self.explanation = " ".join(explanation.split())
        self.example = example
        self.module: str = sys._getframe(1).f_globals["__name__"]
        _DEFINED[name] = self

    def finding(
        self, position: Position, key: str, message: str, fix: str, severity: Severity | None = None
    ) -> Finding:
        texts = map(without_url_secrets, (key, message, fix))
        return Finding(self.id, severity or self.severity, position, *texts)

    def refusal(self, position: Position, key: str, message: str, fix: str) -> InputError:
        """To raise where the work cannot go on."""
        return InputError([self.finding(position, key, message, fix, "error")])

    def made(self, finding: Finding) -> bool:
        return finding.rule == self.id


def every_rule() -> Mapping[str, Rule]:
    """Rules stand beside the code that applies them, so finding them means importing it."""
    for module in pkgutil.walk_packages(importlib.import_module("composer").__path__, "composer."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    return _DEFINED


def rule_named(name: str) -> Rule | None:
    return _DEFINED.get(name) or every_rule().get(name)

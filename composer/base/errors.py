"""The two ways in which a command fails."""

from collections.abc import Iterable

from composer.base.findings import Finding, errors_in, in_order
from composer.base.secrets import without_generated, without_url_secrets


class ComposeEnvError(Exception):
    """Anything that compose-env raises on purpose."""


class InputError(ComposeEnvError):
    """The input has errors (exit 1)."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = in_order(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


class CannotRunError(ComposeEnvError):
    """The command could not do its work (exit 2). The message gives cause and fix."""

    def __init__(self, message: str) -> None:
        super().__init__(without_generated(without_url_secrets(message)))


def refuse_errors(findings: list[Finding]) -> None:
    if errors_in(findings):
        raise InputError(findings)

"""Commands that answer only for a deployment that was read whole."""

from composer.analysis.reading import is_read_whole, uses_remote_template
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding, errors_in
from composer.deployment.deployment import Deployment
from composer.report.concealment import without_secrets
lazy from composer.checks.engine import run_rules


def errors_of(deployment: Deployment) -> list[Finding]:
    return [without_secrets(each) for each in errors_in(run_rules(deployment, quick=True))]


def require_whole(deployment: Deployment) -> None:
    """Raises InputError if the command is faulty, or a file is unknown, unreadable or malformed."""
    if is_read_whole(deployment):
        return
    errors = errors_in(deployment.findings)
    if not errors and not deployment.complete:
        errors = [finding._replace(severity="error") for finding in deployment.findings]
    if errors := errors or errors_of(deployment):
        raise InputError(map(without_secrets, errors))
    if not uses_remote_template(deployment):
        raise CannotRunError("The deployment was not read in full. `compose-env check` says why.")

"""Whether enough of a deployment was read to say what it amounts to."""

from __future__ import annotations

from composer.base.errors import refuse_errors
from composer.base.findings import errors_in
from composer.checks.usage import Usage
from composer.deployment.deployment import Deployment


def require_whole(deployment: Deployment) -> None:
    """Raises InputError if a file that may have a say is unknown, unreadable or malformed."""
    if Usage(deployment).whole:
        return
    refuse_errors(errors_in(deployment.findings))
    if not deployment.complete:
        # `check` only warns of an argument that cannot be known without running the script.
        refuse_errors([finding._replace(severity="error") for finding in deployment.findings])
    from composer.checks.engine import run_rules

    refuse_errors(errors_in(run_rules(deployment)))

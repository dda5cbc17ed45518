"""Whether enough of a deployment was read to say what it amounts to."""

from __future__ import annotations

from composer.base.findings import errors_in
from composer.deployment.deployment import Deployment
from composer.overcloud.overcloud import Overcloud


def is_read_whole(deployment: Deployment) -> bool:
    is_sound = not errors_in(deployment.findings) and deployment.provisioning.readable
    return is_sound and deployment.usage.whole


def evaluation_gap(overcloud: Overcloud) -> str | None:
    """Why `overcloud.evaluated` cannot be relied on, as the end of a sentence. None if it can."""
    if not overcloud.deployment.catalog.has_text:
        return "which needs --templates"
    if not is_read_whole(overcloud.deployment):
        return "as not all files were read"
    evaluation = overcloud.evaluated.evaluation
    if evaluation.stopped or evaluation.recorded:
        return "as Heat would fail, and `compose-env check` says why"
    return None

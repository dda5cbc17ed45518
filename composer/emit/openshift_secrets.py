"""The old names of composer.emit.deploy_secrets."""

from __future__ import annotations

from composer.cluster.model import Cluster
from composer.emit import deploy_secrets


def script_lines(cluster: Cluster, openshift: object) -> str:
    return deploy_secrets.script_lines(cluster)


def require_no_secrets(cluster: Cluster, openshift: object) -> None:
    deploy_secrets.require_no_secrets(cluster)

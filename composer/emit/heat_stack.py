"""One Heat template that builds a cluster's servers on an OpenStack cloud."""

from __future__ import annotations

from composer.cluster.model import Cluster


def applies(cluster: Cluster) -> bool:
    return False

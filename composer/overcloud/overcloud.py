"""What a deployment comes to."""

from __future__ import annotations

from composer.deployment.deployment import Deployment


class Overcloud:
    def __init__(self, deployment: Deployment, *, quick: bool = False) -> None:
        """`quick` leaves the stock templates unevaluated, even where there is a tree."""
        self.quick = quick
        self.deployment = deployment
        self.release = deployment.release

"""Settings that nothing reads, and that stop the deploy all the same."""

from collections.abc import Iterator

from composer.analysis.diff.change import Change
from composer.analysis.diff.sides import Sides
from composer.deployment.deployment import Deployment


def refusal_changes(sides: Sides) -> Iterator[Change]:
    old, new = (dict(_refusals(side.deployment)) for side in sides)
    for key in sorted(old.keys() ^ new.keys()):
        name = sides.concealer.screen.masked("", key)
        yield Change("stack", None, (name,), old.get(key), new.get(key))


def _refusals(deployment: Deployment) -> Iterator[tuple[str, str]]:
    """The client opens the file of every mapping, in use or not."""
    registry, files = deployment.registry, deployment.files
    for key, settings in registry.history.items():
        for setting in (each for each in settings if not each.layer.stock):
            target = None if registry.is_remote(setting) else registry.target(setting)
            is_missing = target and not (files.exists(target) or files.is_declared_absent(target))
            if is_missing or not isinstance(setting.value, str):
                yield key, "is mapped to no file, which may stop the deploy"
    for merged in deployment.merged.values():
        for key, steps in merged.history.items():
            if any(step.failed for step in steps):
                yield key, "cannot be merged, which stops the deploy"
    is_empty = any(layer.source.data is None for layer in deployment.named_layers)
    if is_empty and deployment.command.deploys and deployment.stops_at_empty_file:
        yield "an environment", "is empty, which stops the client"

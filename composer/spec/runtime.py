"""One container engine, where a release's defaults install one and use another."""

from collections.abc import Iterator, Sequence

from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.spec.entries import ComposedEntry
from composer.spec.roles import DraftRole
from composer.spec.source import Spec
from composer.spec.stated import runs_any
from composer.templates.names import full_name

_PARAMETER = "ContainerCli"
_SERVICES = {"docker": "Docker", "podman": "Podman"}
_PODMAN_ENVIRONMENT = "environments/podman.yaml"


def runtime_environments(spec: Spec, before: Deployment, drafts: Sequence[DraftRole]) -> list[str]:
    """The stock file that turns Docker off and Podman on, if it has anything to change."""
    if before.release.composing.container_cli != "podman" or _is_chosen(spec, before):
        return []
    has_docker = any(runs_any(before, draft, ["Docker"]) for draft in drafts)
    return [_PODMAN_ENVIRONMENT] if has_docker or _set_to(before) == "docker" else []


def runtime_entries(
    spec: Spec, enabled: Deployment, drafts: Sequence[DraftRole]
) -> Iterator[ComposedEntry]:
    if enabled.release.composing.container_cli != "docker" or _is_chosen(spec, enabled):
        return
    installed = [
        command
        for command, service in _SERVICES.items()
        if any(runs_any(enabled, draft, [service]) for draft in drafts)
    ]
    if len(installed) == 1 and installed[0] != (_set_to(enabled) or "podman"):
        heading = "The container engine that the roles install"
        yield ComposedEntry(DEFAULTS, _PARAMETER, installed[0], heading, spec.locate(("roles",)))


def _set_to(deployment: Deployment) -> object:
    values = (layer.section(DEFAULTS).get(_PARAMETER) for layer in reversed(deployment.layers))
    return next(filter(None, values), None)


def _is_chosen(spec: Spec, before: Deployment) -> bool:
    """Whether the spec, or a file of the user's, says anything of the engine."""
    said = {*spec.data.get("parameters", ()), *spec.mapped_types}
    for layer in (layer for layer in before.named_layers if not layer.stock):
        said.update(layer.section(DEFAULTS), layer.section(REGISTRY))
    return bool(said & {_PARAMETER, *map(full_name, _SERVICES.values())})

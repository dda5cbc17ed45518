"""What a spec and its environments say together."""

from collections.abc import Iterable
from typing import Any

from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.spec.roles import DraftRole
from composer.spec.source import Spec
from composer.templates.names import full_name

_PORT_MAPS = ("DeployedServerPortMap", "NodePortMap")


def stated_value(spec: Spec, deployment: Deployment, key: str) -> Any:
    """What the spec's `parameters` or its environments give a parameter."""
    own = spec.at(("parameters", key))
    # The merge reads many templates from Wallaby on, so it is asked for only if it matters.
    is_set = any(key in layer.section(DEFAULTS) for layer in deployment.named_layers)
    return own if own is not None or not is_set else deployment.value(key)


def has_own_ports(spec: Spec, before: Deployment) -> bool:
    """Whether the nodes' ports come from the user's own files, and not from the spec's hosts."""
    is_mapped = any(stated_value(spec, before, key) for key in _PORT_MAPS)
    return is_mapped or before.command.baremetal_file is not None


def runs_any(enabled: Deployment, draft: DraftRole, services: Iterable[str]) -> bool:
    names = (service.name for service in draft.services if service.name in services)
    return any(enabled.registry.is_on(full_name(name)) for name in names)

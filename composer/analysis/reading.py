"""What a deployment amounts to with its flags, and whether enough was read to say so."""

from __future__ import annotations

from typing import Any, NamedTuple

from composer.base.document import KeyPath
from composer.base.errors import refuse_errors
from composer.base.findings import Position, errors_in
from composer.base.secrets import MASK
from composer.command.model import COMMAND_LINE
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, Layer

# The parameters that the client sets from a flag, before any of the user's files.
PARAMETER_FLAGS = {
    "--ntp-server": ("NtpServer",),
    "--libvirt-type": ("NovaComputeLibvirtType",),
    "--control-scale": ("ControllerCount",),
    "--compute-scale": ("ComputeCount",),
    "--block-storage-scale": ("BlockStorageCount",),
    "--ceph-storage-scale": ("CephStorageCount",),
    "--swift-storage-scale": ("ObjectStorageCount",),
    "--control-flavor": ("OvercloudControlFlavor", "OvercloudControllerFlavor"),
    "--compute-flavor": ("OvercloudComputeFlavor",),
    "--block-storage-flavor": ("OvercloudBlockStorageFlavor",),
    "--ceph-storage-flavor": ("OvercloudCephStorageFlavor",),
    "--swift-storage-flavor": ("OvercloudSwiftStorageFlavor", "OvercloudObjectStorageFlavor"),
}
# Of the layer that holds those parameters.
FLAGS = Location(COMMAND_LINE, False)


class _Flags(NamedTuple):
    data: Any
    position: Position

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return self.position


def known_parameter_flags(deployment: Deployment) -> dict[str, str]:
    """A `?` stands for text that only running the script would give."""
    flags = deployment.command.flags.items()
    return {f: v for f, v in flags if f in PARAMETER_FLAGS and "?" not in v and v != MASK}


def with_flags(deployment: Deployment) -> Deployment:
    """The deployment with the parameters that its flags set, as the weakest of its layers."""
    values = {
        name: int(text) if flag.endswith("-scale") else text
        for flag, text in known_parameter_flags(deployment).items()
        for name in PARAMETER_FLAGS[flag]
        if name in deployment.stack.declarations
    }
    if not values:
        return deployment
    command, (base, *rest) = deployment.command, deployment.layers
    layer = Layer(_Flags({DEFAULTS: values}, command.position), FLAGS, command.position)
    return deployment.made_of([base, layer, *rest])


def require_whole(deployment: Deployment) -> None:
    """Raises InputError if the command is faulty, or a file is unknown, unreadable or malformed."""
    refuse_errors(errors_in(deployment.findings))
    if deployment.usage.whole:
        return
    if not deployment.complete:
        # `check` only warns of an argument that cannot be known without running the script.
        refuse_errors([finding._replace(severity="error") for finding in deployment.findings])
    from composer.checks.engine import run_rules

    refuse_errors(errors_in(run_rules(deployment)))

"""The environments that the client adds to those that a command names."""

import re
from collections.abc import Mapping
from typing import Any

from composer.base.document import KeyPath, Source
from composer.base.findings import Position
from composer.base.secrets import MASK
from composer.base.unknown import unknown
from composer.command.model import DeployCommand
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, Layer
from composer.deployment.place import GeneratedSource, Placed
from composer.templates.releases.client import ClientFacts

PARAMETERS_FILE = Location("user-environments/tripleoclient-parameters.yaml", True)

# The parameters that the client sets from a flag. A release that refuses a flag says so elsewhere.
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


def action_environment(action: str) -> str | None:
    """What an update or upgrade puts before the -e files."""
    stage = re.fullmatch(r"overcloud ([\w-]+) (prepare|converge)", action)
    return f"environments/lifecycle/{stage[1]}-{stage[2]}.yaml" if stage else None


def adds_deployed_servers(client: ClientFacts, flags: Mapping[str, str]) -> bool:
    if client.adds_deployed_servers == "by default":
        return "--provision-nodes" not in flags
    return client.adds_deployed_servers == "on request" and "--deployed-server" in flags


def flag_text(command: DeployCommand, flag: str) -> str | None:
    """A `?` stands for text that only running the script would give."""
    text = command.flags.get(flag)
    return unknown(f"value of {flag}") if text and ("?" in text or text == MASK) else text


def flags_layer(command: DeployCommand) -> Layer | None:
    values: dict[str, Any] = {}
    causes: dict[tuple[Any, ...], Position] = {}
    for flag, names in PARAMETER_FLAGS.items():
        text = flag_text(command, flag)
        for name in names if text is not None else ():
            number = flag.endswith("-scale") and re.fullmatch(r"\s*[-+]?\d{1,9}\s*", text or "")
            values[name] = int(number[0]) if number else text
            causes[DEFAULTS, name] = command.locate_flag(flag)
    source = GeneratedSource({DEFAULTS: values}, command.position, causes)
    return Layer(source, PARAMETERS_FILE, command.position, "parameters") if values else None


def plan_environments(plan: Source) -> list[Placed]:
    """The paths in the tree that a plan environment lists."""
    entries = Placed.whole(plan).part("environments").items()
    return [entry.part("path") for entry in entries if entry.text("path")]


class PlanDefaults:
    """A plan environment's parameter_defaults, seen as an environment file."""

    def __init__(self, plan: Source) -> None:
        defaults = Placed.whole(plan).part(DEFAULTS).value
        self.data = {DEFAULTS: defaults} if defaults else {}
        self._plan = plan

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return self._plan.locate(path, value=value)

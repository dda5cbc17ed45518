"""What a deploy command lends to a spec or an environment file that stands for it."""

from collections.abc import Mapping
from typing import Any

from composer.analysis.diff.command import FILE_FLAGS, parameter_flags
from composer.command.model import DeployCommand
from composer.templates.names import CONTROL_PLANE


def borrowed(command: DeployCommand) -> DeployCommand:
    """Without the flags that an environment would have to say itself."""
    settings = parameter_flags(command)
    flags = {flag: value for flag, value in command.flags.items() if flag not in settings}
    return command._replace(flags=flags, findings=())


def without_files_of(spec: Mapping[str, Any], command: DeployCommand) -> DeployCommand:
    """Without the data files that the spec states itself."""
    networks = spec.get("networks", {})
    has_networks = bool(networks.keys() - {CONTROL_PLANE})
    keys = {key for role in spec.get("roles", {}).values() for key in role}
    has_nodes = has_networks or "provisioning" in spec or bool(keys & {"hosts", "baremetal"})
    stated = {
        "networks_file": has_networks,
        "vip_file": has_networks or "vip" in networks.get(CONTROL_PLANE, ()),
        "baremetal_file": has_nodes,
    }
    gone: dict[str, Any] = {field: None for field, is_stated in stated.items() if is_stated}
    flags = {flag: x for flag, x in command.flags.items() if FILE_FLAGS.get(flag) not in gone}
    return command._replace(flags=flags, **gone)

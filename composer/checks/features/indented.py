"""Heat parameters that were indented into the map above them."""

import re
from collections.abc import Iterator

from composer.checks.blame import at_key
from composer.checks.features.reading import with_role_values
from composer.checks.parameters.nested import MISPLACED_PARAMETER
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

_MAPS = [
    "CAMap", "CephAnsibleDisksConfig", "CephAnsibleEnvironmentVariables", "CephAnsibleExtraConfig",
    "CephConfigOverrides", "CephExternalMultiConfig", "CephExtraKeys", "CephOsdSpec", "CephPools",
    "ContainerImagePrepare", "ContainerImageRegistryCredentials", "KeystoneLDAPBackendConfigs",
    "NeutronPhysnetNUMANodesMapping", "NovaPCIPassthrough", "RhsmVars", "FencingConfig",
    "ExtraSysctlSettings", "ExtraKernelModules", "ExtraKernelPackages", "SwiftRawDisks",
]  # fmt: skip


def is_parameter(overcloud: Overcloud, key: str) -> bool:
    named_like_one = re.fullmatch(r"[A-Z]+[a-z]+[A-Z][A-Za-z0-9]+|SSL\w+", key)
    return bool(named_like_one and overcloud.parameter_names.declarer(key))


@checks(MISPLACED_PARAMETER)
def indented_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    for name in _MAPS:
        for given in with_role_values(overcloud, name):
            for key, value in _entries(given, 3):
                if is_parameter(overcloud, key):
                    message = f"{key} is a Heat parameter, but it lies inside {name}."
                    yield at_key(value, message, f"Indent it like {name}.")._replace(key=key)


def _entries(given: Value, depth: int) -> Iterator[tuple[str, Value]]:
    yield from given.entries()
    for part in (*given.items(), *(value for _, value in given.entries())) if depth > 1 else ():
        yield from _entries(part, depth - 1)

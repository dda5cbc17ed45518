"""Parameters that the deploy itself generates or reads. No template tree states them."""

from __future__ import annotations

import re

_IMAGE = re.compile(r"(Docker|Container)\w+Image|\w+ContainerImage")

# What the client passes to every stack, and what tripleo-common generated in earlier releases.
_GENERATED = """
    CtlplaneNetworkAttributes DeployIdentifier RootStackName StackAction UndercloudHostsEntries
    UpdateIdentifier
    AdminToken CephAdminKey CephMdsKey CephMonKey CongressPassword Ec2ApiPassword
    KeystoneFernetKey0 KeystoneFernetKey1 MistralPassword NovajoinPassword OpenDaylightPassword
    PankoPassword SaharaPassword TackerPassword TrovePassword ZaqarPassword
"""
_READ_BY_CLIENT = """
    AdditionalArchitectures ContainerCli ContainerImagePrepare ContainerImageRegistryCredentials
    DockerInsecureRegistryAddress DockerRegistryMirror ForceNoTsx KeystoneFernetMaxActiveKeys
    LocalContainerRegistry NetworkConfigWithAnsible PythonInterpreter UseTLSTransportForNbd
"""
READ_BY_CLIENT = frozenset(_READ_BY_CLIENT.split())


def is_image(name: str) -> bool:
    """Image preparation writes these, for more services than a deployment or a tree has."""
    return bool(_IMAGE.fullmatch(name))


def is_generated(name: str) -> bool:
    if is_image(name) or name in _GENERATED.split():
        return True
    from tripleo_common.constants import PASSWORD_PARAMETER_NAMES

    return name in PASSWORD_PARAMETER_NAMES

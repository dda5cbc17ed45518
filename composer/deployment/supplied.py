"""Parameters that the deploy itself generates or reads. No template tree states them."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

lazy from tripleo_common.constants import PASSWORD_PARAMETER_NAMES

from composer.base.unknown import unknown
from composer.deployment.additions import action_environment
from composer.deployment.layer import DEFAULTS
from composer.deployment.merge import deep_update
from composer.templates.names import CONTROL_PLANE, CONTROL_SUBNET, NONE
lazy from composer.deployment.deployment import Deployment
lazy from composer.deployment.provisioning.assumed import assumed_layers
lazy from composer.deployment.provisioning.environments import (
    control_plane_ranges,
    prefix_length,
    subnet_attributes,
)
lazy from composer.deployment.provisioning.networks import control_plane_network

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
    return name in PASSWORD_PARAMETER_NAMES


def parameter_defaults(deployment: Deployment) -> dict[str, Any]:
    """All that Heat holds under parameter_defaults. What the deploy makes up is unknown."""
    merged = deployment.merged[DEFAULTS].values
    declared = deployment.stack.declarations
    made = {name: _generated(deployment, name) for name in declared if is_generated(name)}
    values = {name: value for name, value in made.items() if value is not None}
    for name, value in merged.items():
        if deployment.merged_by == "client" and isinstance(values.get(name), dict):
            with contextlib.suppress(TypeError):
                value = deep_update(values[name], value)
        if value is not None or deployment.merged_by == "client":
            values[name] = value
    for name, declarations in declared.items():
        required = any(parameter.default is None for _, parameter in declarations)
        if required and values.get(name) is None and deployment.may_be_withheld(name):
            values[name] = unknown(f"{name}, from a file that is kept out of git")
    return values | dict(_services_as_sent(deployment))


def with_assumed_ports(deployment: Deployment) -> Deployment:
    """Files that are checked on their own, with the ports that provisioning will give them."""
    if not deployment.awaits_ports:
        return deployment
    layers = [layer for layer in deployment.layers if layer.added != "provisioning"]
    first = sum(not layer.is_chosen for layer in layers)
    return deployment.made_of([*layers[:first], *assumed_layers(deployment), *layers[first:]])


def _services_as_sent(deployment: Deployment) -> Iterator[tuple[str, list[str]]]:
    """The client that empties idle roles also drops the services that are off. Own lists win."""
    mappings = deployment.registry.mappings
    for role in deployment.roles if deployment.release.client.empties_idle_roles else ():
        setting = deployment.setting(name := f"{role.name}Services")
        if role.emptied:
            yield name, []
        elif setting and setting.layer.added == "plan" and not deployment.is_standalone:
            yield name, [x for x in role.services if x not in mappings or mappings[x].value != NONE]


def _generated(deployment: Deployment, name: str) -> Any:
    command = deployment.command
    if is_image(name):
        # Templates take an image's name apart at its slashes and its colon.
        return f"{unknown('registry')}/{unknown('namespace')}/{unknown(name)}:{unknown('tag')}"
    if name == "CtlplaneNetworkAttributes":
        return _control_plane_attributes(deployment)
    skips_identifier = "--skip-deploy-identifier" in command.flags
    files = (f"/etc/keystone/fernet-keys/{number}" for number in "01")
    shaped = {
        "DeployIdentifier": "" if skips_identifier else unknown("deploy identifier"),
        "KeystoneFernetKeys": {path: {"content": unknown(f"key in {path}")} for path in files},
        "MigrationSshKey": {
            "private_key": unknown("private MigrationSshKey"),
            "public_key": unknown("public MigrationSshKey"),
        },
        "RootStackName": command.stack,
        "StackAction": "UPDATE" if action_environment(command.action) else "CREATE",
        "UndercloudHostsEntries": [unknown("hosts entry of the undercloud")],
        "UpdateIdentifier": "",
    }
    return shaped.get(name, unknown(f"generated {name}"))


def _control_plane_attributes(deployment: Deployment) -> dict[str, Any]:
    conf = deployment.control_plane
    network = control_plane_network(conf)
    subnets = {
        name: {**subnet_attributes(subnet), "dns_nameservers": list(conf.subnets[name].nameservers)}
        for name, subnet in network.subnets.items()
        if conf
    }
    for name in () if conf else _subnets_in_use(deployment):
        label = CONTROL_PLANE if name == CONTROL_SUBNET else name
        subnets[name] = {
            "name": name,
            "cidr": f"{unknown(f'{label} network')}/{prefix_length(label)}",
            "gateway_ip": unknown(f"{label} gateway"),
            "host_routes": [],
            "dns_nameservers": [unknown("ctlplane name server")],
            "ip_version": 4,
        }
    own = {"name": network.name, "mtu": network.mtu, "dns_domain": network.dns_domain}
    return {"network": {**own, "tags": control_plane_ranges(network)}, "subnets": subnets}


def _subnets_in_use(deployment: Deployment) -> list[str]:
    """Without undercloud.conf, each subnet of the control plane that is named is taken to exist."""
    names = [deployment.value(f"{role.name}ControlPlaneSubnet") for role in deployment.roles]
    names.append(deployment.value("ControlPlaneSubnet"))
    if isinstance(by_network := deployment.value("VipSubnetMap"), dict):
        names.append(by_network.get(CONTROL_PLANE))
    return list(dict.fromkeys([CONTROL_SUBNET, *(n for n in names if isinstance(n, str))]))

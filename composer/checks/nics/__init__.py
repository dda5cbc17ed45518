"""Rules on NIC layouts. A bad one cuts a node off in the middle of a deploy."""

from composer.overcloud.overcloud import Overcloud


def applies(overcloud: Overcloud) -> bool:
    """TripleO's own layouts can be wrong only for isolated networks, or by their settings."""
    if any(network.isolated for network in overcloud.networks):
        return True
    if not overcloud.parameter("NetworkDeploymentActions").stock:
        return True
    if not all(role.parameter("NeutronBridgeMappings").stock for role in overcloud.roles):
        return True
    return "--network-config" in overcloud.deployment.command.flags or any(
        role.may_have_own_layout for role in overcloud.roles
    )

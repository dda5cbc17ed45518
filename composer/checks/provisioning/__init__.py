"""Rules on the baremetal, VIP and network files, and on the ports that come of them."""

from composer.overcloud.overcloud import Overcloud


def applies(overcloud: Overcloud) -> bool:
    """Up to Victoria, Heat makes the ports of a flat overcloud whose nodes are Nova's."""
    deployment = overcloud.deployment
    if overcloud.release.client.ephemeral_heat or deployment.value("DeployedServerPortMap"):
        return True
    files = deployment.provisioning.baremetal or deployment.provisioning.vip_data
    return bool(files) or any(network.isolated for network in overcloud.networks)


def idle_modules(overcloud: Overcloud) -> list[str]:
    deployment, provisioning = overcloud.deployment, overcloud.deployment.provisioning
    if provisioning.baremetal or provisioning.vip_data or deployment.command.vip_file:
        return []
    idle = ["instances", "playbooks", "ports", "roles", "shape"]
    idle += ["networks"] * deployment.network_data.stock
    return idle + ["node_ports"] * (not deployment.value("DeployedServerPortMap"))

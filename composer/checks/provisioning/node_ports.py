"""Whether each node gets the ports that the stack will look up."""

from collections.abc import Iterator

from composer.base.nested import as_map
from composer.base.rule import Rule
from composer.base.spelling import letters_of
from composer.base.wording import counted, listed, nearest
from composer.checks.provisioning.port_types import (
    port_template,
    reads_port_map,
)
from composer.checks.provisioning.roles import lacks_roles_data
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.deployment.provisioning.records import NODE_PORT, ProvisionedRole
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import CONTROL_PLANE

NODE_WITHOUT_PORT = Rule(
    "node-without-port",
    "error",
    """A node's host name is not among the ports in `DeployedServerPortMap` or `NodePortMap`, so it
    gets no address. The baremetal file may lack the role, or an environment may override the count
    or the host names that provisioning set. A key with capitals is never found. A port may also
    lack its address, or, as a warning, have one outside its subnet.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
    + - {name: Compute, count: 0}
    """,
)


@checks(NODE_WITHOUT_PORT, even_in_stock=True)
def nodes_without_ports(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    ports = deployment.value("DeployedServerPortMap")
    if not deployment.nodes_are_known or deployment.is_standalone or not isinstance(ports, dict):
        return
    if not ports or not reads_port_map(port_template(deployment, NODE_PORT)):
        return
    if "deployed-server" not in port_template(deployment, "OS::TripleO::Server"):
        return
    hosts = {str(key).lower().removesuffix(f"-{CONTROL_PLANE}") for key in ports}
    provisioned = {role.name: role for role in deployment.provisioning.roles}
    strays = provisioned.keys() - deployment.roles_data.indexes.keys()
    miscounted = {name for name, role in provisioned.items() if not role.count_is_known}
    for role in (each for each in overcloud.roles if each.name not in miscounted):
        if port_template(deployment, f"OS::TripleO::{role.name}Server") != port_template(
            deployment, "OS::TripleO::Server"
        ):
            continue
        yield from _under_capitals(overcloud, role)
        if lacking := [node for node in role.nodes if node.hostname.lower() not in hosts]:
            own = provisioned.get(role.name)
            # A misspelt role and a repeated host name have findings of their own.
            repeats = own and len({node.hostname for node in own.nodes}) < own.count
            renamed = nearest(role.name, strays) or (strays and lacks_roles_data(deployment))
            if not repeats and (own or not renamed):
                yield _without_control_plane(overcloud, role, lacking, own)
        else:
            yield from _without_other_ports(overcloud, role, provisioned.get(role.name))


def _under_capitals(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    """The role's template turns each host name to lower case before it is looked up."""
    suffixes = {"DeployedServerPortMap": f"-{CONTROL_PLANE}"}
    if any(_is_deployed(overcloud, role, network.name) for network in role.subnets):
        suffixes["NodePortMap"] = ""
    for name, suffix in suffixes.items():
        ports = overcloud.parameter(name)
        wanted = (node.hostname.lower() + suffix for node in role.nodes)
        unfound = {key for key in wanted if key not in as_map(ports.value)}
        for key, port in ports.entries() if unfound else ():
            if key.lower() in unfound:
                message = f"{name} is searched in lower case, so this port is never found."
                yield Problem(port.locate(value=False), name, message, f"Write {key.lower()}.")


def _is_deployed(overcloud: Overcloud, role: Role, network: str) -> bool:
    template = port_template(overcloud.deployment, role.port_type(network))
    return template.startswith("network/ports/deployed_")


def _some(nodes: list[Node]) -> str:
    more = f" and {counted(len(nodes) - 1, 'more node')}" if len(nodes) > 1 else ""
    return f"{nodes[0].hostname}{more}"


def _without_control_plane(
    overcloud: Overcloud, role: Role, lacking: list[Node], provisioned: ProvisionedRole | None
) -> Problem:
    deployment, count = overcloud.deployment, f"{role.name}Count"
    message = f"There is no port for {_some(lacking)}"
    baremetal, counted_by = deployment.provisioning.baremetal, deployment.setting(count)
    if provisioned and role.count > provisioned.count and counted_by:
        message += f": the baremetal file provisions {counted(provisioned.count, 'node')}."
        return Problem(counted_by.locate(value=True), count, message, "Make the counts equal.")
    for suffix in ("HostnameFormat", "RemovalPolicies"):
        names = ("HostnameMap", "DeployedServerPortMap", role.name + suffix)
        for setting in filter(None, map(deployment.setting, names)) if provisioned else ():
            if not setting.layer.added and _differs_from_provisioning(deployment, setting.key):
                message += f": this replaces the {setting.key} that provisioning writes."
                fix = "Remove it, and say it in the baremetal file."
                return Problem(setting.position, setting.key, message, fix)
    if baremetal and not provisioned:
        message += f": the baremetal file lacks {role.name}, whose count is {role.count}."
        fix = "Add the role to it, with count: 0 if it is to have no nodes."
        position = counted_by.locate(value=True) if counted_by else baremetal.locate(())
        return Problem(position, count, message, fix)
    ports = overcloud.parameter("DeployedServerPortMap")
    wanted = f"{lacking[0].hostname.lower()}-{CONTROL_PLANE}"
    fix = f"Add {wanted} to it, or give the node its real name in HostnameMap."
    return Problem(ports.locate(value=False), ports.name, f"{message} in {ports.name}.", fix)


def _differs_from_provisioning(deployment: Deployment, name: str) -> bool:
    generated = (layer for layer in deployment.layers if layer.added == "provisioning")
    return all(layer.section(DEFAULTS).get(name) != deployment.value(name) for layer in generated)


def _without_other_ports(
    overcloud: Overcloud, role: Role, provisioned: ProvisionedRole | None
) -> Iterator[Problem]:
    ports = overcloud.parameter("NodePortMap")
    by_host = {host.lower(): own.value for host, own in ports.entries()} if not provisioned else {}
    nodes = {node.hostname: node for node in provisioned.nodes} if provisioned else {}
    by_host |= {host.lower(): node.ports for host, node in nodes.items()}
    for network in role.subnets:
        if not _is_deployed(overcloud, role, network.name):
            continue
        own = ((node, by_host.get(node.hostname.lower())) for node in role.nodes)
        if lacking := [
            n for n, has in own if not isinstance(has, dict) or network.lower not in has
        ]:
            message = f"There is no port for {_some(lacking)} on {network.lower}."
            if first := nodes.get(lacking[0].hostname):
                fix = f"Add {network.lower} to the networks of the role's defaults."
                yield Problem(first.place.position, network.lower, message, fix)
            else:
                fix = f"Add {network.lower} under each host in NodePortMap."
                yield Problem(ports.locate(value=False), network.lower, message, fix)


NETWORK_WITHOUT_PORTS = Rule(
    "network-without-ports",
    "error",
    """The roles data puts a role on a network, and the baremetal file gives its nodes no port
    there. Nothing refuses that: each node's address on the network is its ctlplane address.""",
    """
      $ compose-env check --release wallaby -n networks.yaml -b baremetal.yaml
      # networks.yaml
      - name: Tenant
        subnets: {tenant_subnet: {ip_subnet: 172.16.0.0/24}}
      # baremetal.yaml
      - name: Controller
        defaults: {networks: [{network: tenant}]}
      - name: Compute
    +   defaults: {networks: [{network: tenant}]}
    """,
)


@checks(NETWORK_WITHOUT_PORTS)
def networks_without_ports(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, provisioning = overcloud.deployment, overcloud.deployment.provisioning
    if not provisioning.makes_networks or not provisioning.readable:
        return
    roles = {role.name: role for role in overcloud.roles}
    for provisioned in provisioning.roles:
        role = roles.get(provisioned.name)
        # A misspelt key or network has its own finding.
        keys = provisioned.entry.entries().keys()
        if not role or not provisioned.nodes or nearest("defaults", keys - {"defaults"}):
            continue
        asked = {name for node in provisioned.nodes for name in node.ports}
        strays = {letters_of(name) for name in asked - provisioning.networks.keys()}
        lacking = [
            network.lower
            for network in role.subnets
            if port_template(deployment, role.port_type(network.name)).endswith("noop.yaml")
            and network.lower not in asked
            and not nearest(letters_of(network.lower), strays, 0.85)
        ]
        if lacking:
            message = (
                f"{role.name} is on {listed(lacking)}, but its nodes get no port there, "
                "and use their ctlplane addresses."
            )
            fix = "List each under defaults.networks, or take the role off it in the roles data."
            position = provisioned.place.inside("defaults", "networks").position
            yield Problem(position, lacking[0], message, fix)


@checks(NODE_WITHOUT_PORT)
def incomplete_ports(overcloud: Overcloud) -> Iterator[Problem]:
    ports = overcloud.parameter("DeployedServerPortMap")
    if not reads_port_map(port_template(overcloud.deployment, NODE_PORT)) or not ports.known:
        return
    for node in overcloud.nodes if overcloud.has_deployed_servers else ():
        name = f"{node.hostname.lower()}-{CONTROL_PLANE}"
        port = ports.part(name)
        if port.value is None or port.generated or port.stock:
            continue
        address = next((each.part("ip_address") for each in port.part("fixed_ips").items()), None)
        cidr = next((each.part("cidr") for each in port.part("subnets").items()), None)
        if address is None or not address.value:
            message = f"This port gives {node.hostname} no address."
            fix = "Write fixed_ips: [{ip_address: ADDRESS}]."
            yield Problem(port.locate(value=False), name, message, fix)
        elif address.address and cidr and cidr.range and address.address not in cidr.range:
            message = (
                f"The port of {node.hostname} has {address.address}, outside its {cidr.range}."
            )
            yield Problem(cidr.locate(), name, message, "Correct one of them.", "warning")

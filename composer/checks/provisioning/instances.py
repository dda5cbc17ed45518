"""The nodes of the baremetal file: their names, and how they are reached."""

from collections.abc import Iterator

from composer.base.addresses import is_dns_name
from composer.base.rule import Rule
from composer.checks.networks.hostnames import REPEATED_HOSTNAME
from composer.checks.rule import Problem, checks
from composer.deployment.provisioning.records import ProvisionedNode
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE

REPEATED_NODE = Rule(
    "repeated-node",
    "error",
    """Two instances of the baremetal file ask for one Ironic node. Provisioning refuses the file,
    even if one of them is no longer provisioned, unless they are of different roles.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
        instances: [{hostname: control0, name: node1}]
      - name: Compute
    -   instances: [{hostname: compute0, name: node1}]
    +   instances: [{hostname: compute0, name: node2}]
    """,
)


@checks(REPEATED_NODE)
def repeated_nodes(overcloud: Overcloud) -> Iterator[Problem]:
    for first, node in _clashes(overcloud, "name"):
        message = f"The node {node.name} is also asked for on line {first.place.position.line}."
        position = node.settings["name"].place.value_position
        yield Problem(position, str(node.name), message, "Give each instance its own node.")


@checks(REPEATED_HOSTNAME)
def repeated_hostnames(overcloud: Overcloud) -> Iterator[Problem]:
    """Those that HostnameMap does not show: with one index, or on a node that is removed."""
    removed = {id(n) for role in overcloud.deployment.provisioning.roles for n in role.removed}
    for first, node in _clashes(overcloud, "hostname"):
        hidden = first.generated_name == node.generated_name or removed & {id(first), id(node)}
        if hidden and "hostname" in node.settings:
            line = first.hostname_place.position.line
            message = f"{node.hostname} is also the name of the instance on line {line}."
            position = node.hostname_place.value_position
            yield Problem(position, "HostnameMap", message, "Give each host its own name.")


def _clashes(overcloud: Overcloud, field: str) -> Iterator[tuple[ProvisionedNode, ProvisionedNode]]:
    """Provisioning compares all instances of a role, and the provisioned ones of all roles."""
    provisioning = overcloud.deployment.provisioning
    reported = set()
    for nodes in (*([*r.removed, *r.nodes] for r in provisioning.roles), provisioning.nodes):
        seen: dict[str, ProvisionedNode] = {}
        for node in nodes:
            first = seen.setdefault(value, node) if (value := getattr(node, field)) else node
            if first is not node and id(node) not in reported:
                reported.add(id(node))
                yield first, node


INVALID_NODE_NAME = Rule(
    "invalid-node-name",
    "error",
    """Provisioning gives each port its node's host name as its DNS name. Neutron refuses one with
    anything but letters, digits, hyphens and dots.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
    -   hostname_format: compute_%index%
    +   hostname_format: compute-%index%
    """,
)


@checks(INVALID_NODE_NAME)
def names_unfit_for_dns(overcloud: Overcloud) -> Iterator[Problem]:
    provisioning = overcloud.deployment.provisioning
    for role in provisioning.roles if overcloud.release.client.provisions == "all" else ():
        by_format = role.place.inside("hostname_format")
        unfit = {
            (
                node.hostname_place if node.settings.keys() & {"hostname", "name"} else by_format
            ).path: node
            for node in reversed(role.nodes)
            if not is_dns_name(f"{node.hostname.lower()}.example")
        }
        for path, node in unfit.items():
            message = f"Neutron refuses {node.hostname} as the DNS name of a port."
            fix = "Give the node a hostname of letters, digits and hyphens."
            yield Problem(by_format.source.locate(path, value=True), node.hostname, message, fix)


UNREACHABLE_NODE = Rule(
    "unreachable-node",
    "error",
    """A node with `managed: false` needs a `fixed_ip` on `ctlplane`, without `vif: true`, and a
    host name in lower case. With `management_ip` alone it passes the schema, and provisioning then
    fails.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
        instances:
          - hostname: compute0
            managed: false
    -       management_ip: 192.168.24.200
    +       networks: [{network: ctlplane, fixed_ip: 192.168.24.200}]
    """,
)


@checks(UNREACHABLE_NODE)
def unmanaged_nodes(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.release.client.provisions != "all":
        return
    fix = "Give the instance networks: [{network: ctlplane, fixed_ip: ADDRESS}]."
    for role in overcloud.deployment.provisioning.roles:
        for node in (node for node in role.removed if not node.managed):
            if not _has_address(node):
                message = f"{node.hostname} is not managed, so even removing it needs an address."
                yield Problem(node.place.position, node.hostname, message, fix)
        # The nodes that the count adds share one place, and one cause.
        unmanaged = {node.place.path: node for node in reversed(role.nodes) if not node.managed}
        for node in unmanaged.values():
            port, name = node.ports[CONTROL_PLANE], node.hostname
            if port.vif and port.entry.text("fixed_ip"):
                message = f"{name} is not managed, so Ironic makes no port for it on ctlplane."
                yield Problem(port.place.inside("vif").position, name, message, "Remove vif.")
            elif not port.entry.text("fixed_ip") and not port.entry.text("port"):
                message = f"{name} is not managed, and has no fixed address on ctlplane."
                # A pooled address passes, although the node is not there.
                passes = not port.vif and _has_address(node)
                yield Problem(
                    node.place.position, name, message, fix, "warning" if passes else None
                )
            elif name != name.lower():
                message = f"{name} has capitals and is not managed, so provisioning loses its port."
                yield Problem(
                    node.hostname_place.value_position, name, message, f"Write {name.lower()}."
                )


def _has_address(node: ProvisionedNode) -> bool:
    fixed = any(port.entry.text("fixed_ip") for port in node.ports.values())
    return fixed or "management_ip" in node.settings

"""A deploy whose Heat would have to make ports, and cannot."""

from collections.abc import Iterator

from composer.base.findings import Position
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.provisioning.port_types import (
    OUT_OF_REACH,
    lacks_control_plane_vip,
    port_template,
    reads_port_map,
)
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import Deployment
from composer.deployment.provisioning.records import (
    BAREMETAL_FLAG,
    NODE_PORT,
)
from composer.deployment.usage import DORMANT
from composer.overcloud.overcloud import Overcloud

NO_PORTS = Rule(
    "no-ports",
    "error",
    """From Wallaby on Heat can reach neither Neutron nor Nova, so the addresses of nodes and
    virtual IPs must come from `-b`, or from the environments that provisioning has written.
    Without them Wallaby's Heat refuses the stack, and Zed's fails while it creates it. Files that
    are checked with `--files-only` need none.""",
    """
      $ compose-env check --release wallaby --script deploy.sh
      # deploy.sh
    - openstack overcloud deploy --templates
    + openstack overcloud deploy --templates -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
    """,
)


def _is_judged(deployment: Deployment) -> bool:
    """Whether it is a whole deploy, and all that may give it ports was read."""
    read = deployment.complete and deployment.provisioning.readable
    return deployment.command.deploys and read and not deployment.is_standalone


def _lacks_node_ports(overcloud: Overcloud) -> bool:
    deployment = overcloud.deployment
    if not any(role.nodes > 0 for role in deployment.roles):
        return False
    if port_template(deployment, "OS::TripleO::Server").startswith(OUT_OF_REACH):
        return True
    port = port_template(deployment, NODE_PORT)
    empty = reads_port_map(port) and not deployment.value("DeployedServerPortMap")
    return port.startswith(OUT_OF_REACH) or empty


@checks(NO_PORTS, even_in_stock=True)
def unprovided_ports(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, provisioning = overcloud.deployment, overcloud.deployment.provisioning
    if not overcloud.release.client.ephemeral_heat or not _is_judged(deployment):
        return
    flag = deployment.command.locate_flag(BAREMETAL_FLAG)
    nodes = _lacks_node_ports(overcloud) and not provisioning.roles
    # A VIP file that lacks the entry, or that the client refuses, has a finding of its own.
    from_file = provisioning.gives("vips") and (
        provisioning.makes_networks or provisioning.vip_data
    )
    vip = lacks_control_plane_vip(overcloud) and not from_file
    if not nodes and not vip:
        yield from _types_out_of_reach(deployment)
        return
    lacking = listed(["the nodes"] * nodes + ["the control plane's virtual IP"] * vip)
    title = overcloud.release.title
    message = f"Nothing provides ports for {lacking}, and {title}'s Heat cannot make any."
    if not provisioning.runs:
        fix = (
            "Pass -b with the baremetal file, or -e with the environments that provisioning "
            "wrote. To check these files on their own, pass --files-only."
        )
    elif vip:
        fix = "Use version 2 of the network data: with version 1, -b provisions no virtual IPs."
    else:
        fix = "Give -b a baremetal file that lists the roles."
    yield Problem(flag, BAREMETAL_FLAG, message, fix)


def _types_out_of_reach(deployment: Deployment) -> Iterator[Problem]:
    told: set[Position] = set()
    refused = "neutron" in deployment.release.client.refused_mappings
    for nesting in deployment.usage.nestings:
        end, chain = nesting.resolution.type, nesting.resolution.chain
        if nesting.certainty >= DORMANT or nesting.resolution.outcome != "unmapped":
            continue
        if not end.startswith(OUT_OF_REACH) or not nesting.cause or nesting.cause.layer.generated:
            continue
        if nesting.cause.layer.added and nesting.type == NODE_PORT:
            continue
        if refused and chain and end.startswith("OS::Neutron"):
            continue
        if (position := deployment.usage.place_of(nesting, "type")) not in told:
            told.add(position)
            message = f"This leads to {end}, which {deployment.release.title}'s Heat does not have."
            fix = "Remove it: provisioning makes the networks, ports and nodes."
            yield Problem(position, nesting.cause.key, message, fix)

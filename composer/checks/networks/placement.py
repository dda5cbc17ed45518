"""Which machine a node gets, and which node leaves."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import at_key, at_value, bare
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import INDEX

_PINNED = "capabilities:node"

SCHEDULER_HINTS = Rule(
    "scheduler-hints",
    "warning",
    """`<Role>SchedulerHints` does not pin each node to a machine of its own: `capabilities:node` is
    misspelt, lacks `%index%` or is that of another role too, or Nova does not place the nodes.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeCount: 2
    -   ComputeSchedulerHints: {'capabilities:node': compute-0}
    +   ComputeSchedulerHints: {'capabilities:node': compute-%index%}
    """,
)


@checks(SCHEDULER_HINTS)
def scheduler_hints(overcloud: Overcloud) -> Iterator[Problem]:
    owners: dict[str, Role] = {}
    for role in (each for each in overcloud.roles if each.count > 0):
        named = role.under_both_names(f"{role.name}SchedulerHints")
        hints = next((each for each in named if each.value and not each.stock), None)
        if hints and overcloud.deployment.provisioning.runs:
            message = f"The baremetal file places the nodes, so nothing reads {hints.name}."
            yield at_key(hints, message, "Give each instance there its name or capabilities.")
        elif hints and not overcloud.has_deployed_servers:
            yield from _unpinned(role, hints, owners)


def _unpinned(role: Role, hints: Value, owners: dict[str, Role]) -> Iterator[Problem]:
    for key, given in hints.entries():
        text = str(given.value)
        if key != _PINNED:
            if nearest(key, [_PINNED], 0.85):
                message = f"No filter of Nova's reads the hint {bare(key)}."
                yield at_key(given, message, f"Did you mean {_PINNED}?")
        elif "%" in text.replace(INDEX, ""):
            message = (
                f"Heat fills in only {INDEX}, so Nova looks for a machine with a % in its tag."
            )
            yield at_value(given, message, f"Write it like node-{INDEX}.")
        elif INDEX not in text and role.count > 1:
            message = f"All {role.count} nodes of {role.name} ask for the machine {given.shown}."
            yield at_value(given, message, f"Put {INDEX} in it.")
        elif (first := owners.setdefault(text, role)) is not role:
            message = f"{first.name} and {role.name} both ask for the machines {given.shown}."
            yield at_value(given, message, "Give each role tags of its own.")


UNKNOWN_REMOVED_NODE = Rule(
    "unknown-removed-node",
    "error",
    """`<Role>RemovalPolicies` takes a node's index or its server's UUID. Heat passes over a host
    name there, and a lower count then removes the role's last node in its place.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeRemovalPolicies: [{resource_list: [overcloud-novacompute-0]}]
    +   ComputeRemovalPolicies: [{resource_list: ['0']}]
    """,
)


@checks(UNKNOWN_REMOVED_NODE)
def removed_by_name(overcloud: Overcloud) -> Iterator[Problem]:
    for role in overcloud.roles:
        for given in role.removals:
            if given.known and not re.fullmatch(r"\d+|[0-9a-f-]{36}", str(given.value)):
                message = f"{given.shown} is no index or UUID, so Heat removes no node for it."
                yield at_value(given, message, "Write each node's index as an entry of its own.")

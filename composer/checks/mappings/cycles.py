"""Templates that nest themselves."""

import itertools
from collections.abc import Iterator
lazy import graphlib

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.deployment.heat_types import is_heat_type
from composer.deployment.usage import file_name
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import is_type

NESTING_CYCLE = Rule(
    "nesting-cycle",
    "error",
    """One of your templates nests itself, directly or through others. The client or Heat fails on
    it. It is a warning if the way leads through a type, and nothing uses that.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      resources:
    -   part: {type: firstboot.yaml}
    +   part: {type: OS::Heat::CloudConfig}
    """,
)


@checks(NESTING_CYCLE, even_in_stock=True)
def nesting_cycles(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    usage, stack = deployment.usage, deployment.stack
    # A wrapper of one of Heat's types may use that type: inside it, Heat forgets the mapping.
    nested = {
        parent: {
            edge.resolution.location: edge.use.type
            for edge in stack.edges(parent)
            if edge.resolution.location and not is_heat_type(edge.use.type)
        }
        for parent in stack.reach(usage.user_templates)
    }
    ring = _ring(nested)
    own = next((location for location in ring if not location.in_tree), None)
    if own is None:
        return
    steps = {parent: nested[parent][child] for parent, child in itertools.pairwise(ring)}
    others = [file_name(location) for location in steps if location != own]
    through = f", through {listed(others, most=3)}" if others else ""
    # The client follows file names at once, whether or not anything uses the template.
    fatal = own in usage.needed or not any(map(is_type, steps.values()))
    yield Problem(
        usage.resource_in(own, steps[own], "type") or deployment.command.position,
        steps[own],
        f"{file_name(own)} nests itself{through}.",
        "Give this resource another type, or remove it.",
        None if fatal else "warning",
    )


def _ring(nested: dict[Location, dict[Location, str]]) -> list[Location]:
    """Templates that each nest the next, the last being the first again. Empty without a cycle."""
    try:
        graphlib.TopologicalSorter(nested).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []

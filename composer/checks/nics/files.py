"""Layouts that are not there, or cannot be rendered."""

import os
from collections.abc import Iterator

from composer.base.files import ReadingRule
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.blame import at_value
from composer.checks.rule import Problem, checks
from composer.checks.shape.environments import REPEATED_KEY
from composer.overcloud.nics.layout import NicLayout, Obstacle
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE

MISSING_NIC_LAYOUT = ReadingRule(
    "missing-nic-layout",
    "error",
    """<Role>NetworkConfigTemplate or the baremetal file names a layout that is not there. Nothing
    opens it before the nodes are configured, and the deploy fails then. A path that starts at the
    folder of the file that names it is a warning: Ansible does not look there.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeNetworkConfigTemplate: templates/net_config_brigde.j2
    +   ComputeNetworkConfigTemplate: templates/net_config_bridge.j2
    """,
)


@checks(MISSING_NIC_LAYOUT)
def missing_layouts(overcloud: Overcloud) -> Iterator[Problem]:
    for missing in overcloud.nic_layouts.missing_outside_the_stack:
        yield Problem(missing.position, "template", missing.message, missing.fix)
    for layout in overcloud.nic_layouts.distinct:
        obstacle, named_by = layout.content.obstacle, layout.named_by
        if obstacle and obstacle.kind == "missing":
            yield Problem(obstacle.position, named_by.name, obstacle.message, obstacle.fix)
        elif _lies_beside_its_setting(layout):
            message = f"Ansible does not look for {named_by.name} beside this file."
            yield at_value(named_by, message, "Write its whole path on the undercloud.", "warning")


def _lies_beside_its_setting(layout: NicLayout) -> bool:
    beside = os.path.join(os.path.dirname(layout.named_by.locate().file), layout.name)
    return not os.path.isabs(layout.name) and layout.file == os.path.abspath(beside)


BROKEN_NIC_LAYOUT = Rule(
    "broken-nic-layout",
    "error",
    """A `.j2` layout cannot be rendered with the variables that Ansible has at that phase, or does
    not render to YAML with a `network_config`. A variable that Ansible may have from elsewhere is
    a warning, and so is a layout that needs facts of the running node, which is not checked. A
    Heat layout is broken if it is in the `os-apply-config` form, misspells `$network_config`, or
    lacks the output `OS::stack_id`.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - type: interface
        name: nic1
        use_dhcp: true
    -   mtu: {{ ctlplane_mut }}
    +   mtu: {{ ctlplane_mtu }}
    """,
)


@checks(BROKEN_NIC_LAYOUT)
def broken_layouts(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.distinct:
        first, *later = (each.obstacle for each in layout.content.with_mended())
        if first and first.kind != "missing":
            yield _stopped(overcloud, layout, first)
        yield from (_stopped(overcloud, layout, each) for each in later if each and each.variable)


def _stopped(overcloud: Overcloud, layout: NicLayout, obstacle: Obstacle) -> Problem:
    severity: Severity = "error" if obstacle.kind == "broken" else "warning"
    if obstacle.variable and not layout.is_applied:
        severity = "warning"
    # Without the network data, no network's variables are known.
    if obstacle.variable and not overcloud.networks_are_known:
        severity = severity if obstacle.variable.startswith(CONTROL_PLANE) else "note"
    position = layout.named_by.locate() if layout.stock else obstacle.position
    key = obstacle.variable or os.path.basename(layout.name)
    whose = f"On {layout.role.name}, " if obstacle.variable or layout.stock else ""
    return Problem(position, key, whose + obstacle.message, obstacle.fix, severity)


@checks(REPEATED_KEY)
def repeated_keys(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        for path, first, last, same in layout.content.repeated_keys:
            if not same:
                message = (
                    f"{path[-1]} is written on line {first.line} too, and only this one counts."
                )
                fix = "Start each device with a dash, or remove one of the two."
                yield Problem(last, str(path[-1]), message, fix)

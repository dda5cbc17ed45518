"""What a deploy is asked, and what comes of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tests.heat.harness import Refusal

# How far to go. Zed validates stacks that have no addresses, so a verdict needs "creation".
STEPS = ("client", "validation", "creation", "layouts")


class Job(NamedTuple):
    site: str
    arguments: tuple = ()
    # A script in the site that gives the arguments instead.
    script: str | None = None
    until: str = "layouts"
    # The undercloud's subnets, as (name, CIDR). It is each one's first host, gateway and resolver.
    ctlplane: tuple = (("ctlplane-subnet", "192.168.24.0/24"),)
    ironic: bool = True

    def reaches(self, step):
        return STEPS.index(self.until) >= STEPS.index(step)


class Layout(NamedTuple):
    """A node's os-net-config file."""

    text: str
    # Its `network_config`, if it parses.
    config: list | None
    # Why os-net-config fails on it.
    error: str | None
    # What only the schema dislikes, which a deploy lets through.
    warnings: list


@dataclass
class Outcome:
    # The stage is "script", "client", "provisioning", "validation", "creation" or "layouts".
    refusal: Refusal | None = None
    # The files that provisioning writes, by name, such as baremetal-deployed.yaml.
    generated: dict = field(default_factory=dict)
    # Weakest first: what Heat is asked to merge, or on Train what the client merges.
    environment_files: list = field(default_factory=list)
    # As Heat holds it after merging.
    environment: dict = field(default_factory=dict)
    outputs: dict = field(default_factory=dict)
    # Outputs that fail in a stack that Heat calls complete, by name.
    output_errors: dict = field(default_factory=dict)
    # By host: what `--network-config` applies, and what config-download would.
    provisioned_layouts: dict = field(default_factory=dict)
    deployed_layouts: dict = field(default_factory=dict)
    cpu_seconds: float = field(default=0.0, compare=False)
    # From the request to Heat until its outputs, by the clock.
    creation_seconds: float = field(default=0.0, compare=False)
    log: str = field(default="", repr=False, compare=False)

    @property
    def layouts(self):
        """The layout that each host ends up with."""
        return {**self.provisioned_layouts, **self.deployed_layouts}

"""What a composed deployment must say, by release."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from composer.templates.releases.columns import Columns


class ComposingFacts(NamedTuple):
    # Services of other releases, and what stands for them in this one.
    replacements: Mapping[str, str]
    # The CI layout for NICs: a Heat template in the tree, or one of tripleo-ansible's.
    multinode_nics: str
    # What the deploy command needs before it runs our services' Ansible tasks.
    ansible_flags: tuple[str, ...]
    ansible_environments: tuple[str, ...]


COMPOSING = Columns(
    ComposingFacts(
        replacements={"Timesync": "Ntp", "Chrony": "Ntp", "Podman": "Docker"},
        multinode_nics="ci/common/net-config-multinode.yaml",
        ansible_flags=("--config-download",),
        ansible_environments=("environments/config-download-environment.yaml",),
    ),
    rocky={"ansible_flags": (), "ansible_environments": ()},
    stein={"replacements": {"Ntp": "Timesync"}},
    train={"replacements": {"Ntp": "Timesync", "Docker": "Podman"}},
    victoria={"multinode_nics": "templates/ci/multinode.j2"},
)
